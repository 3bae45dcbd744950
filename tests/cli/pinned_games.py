"""Games whose scores are the same with every compiler, C++ library and processor."""

BANK = "--time-bank 1000000"
CLOCK = "--turn-ms 1000000 --first-turn-ms 1000000"
UNHURRIED = "stop_ms=1000000,budget=100"
PINNED_GAMES = {
    f"voronoi random fan raider squads --days 200 --spawn 3 {BANK}": [
        193976,
        570256,
        422286,
        806235,
    ],
    f"voronoi grandmaster:budget=8 wall champion:budget=300 squads --days 90 --size 40 {BANK}": [
        48455,
        23646,
        46163,
        23452,
    ],
    f"bttc random nearest rectangle elbow --start-cells 26:7/20:19/8:12/14:0 {CLOCK}": [
        96,
        152,
        256,
        196,
    ],
    f"bttc grandmaster:{UNHURRIED} champion:{UNHURRIED} minimax:budget=500 "
    f"--start-cells 26:7/16:19/10:4 {CLOCK}": [
        301,
        243,
        156,
    ],
}
