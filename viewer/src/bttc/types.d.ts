/** Written by src/bttc/record.cpp. */
interface BttcFacts {
  next_round: number;
  orders: (string | null)[];
  can_go_back: boolean[];
  longest_back: number;
}
