// The interface between a game and everything above it. The turn loop, replays, tournaments and
// pages are written once, against these types and concepts.

#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frame.hpp"
#include "core/json.hpp"
#include "core/notes.hpp"
#include "core/random.hpp"
#include "core/seats.hpp"
#include "core/settings.hpp"

namespace landgrab {

/// What makes one result better than another: more points, or a better place.
enum class Measure { score, rank };

inline std::string_view name_of(Measure measure) {
  return measure == Measure::score ? "score" : "rank";
}

struct SetbackRules;

struct GameInfo {
  /// The game's name on the command line.
  std::string_view name;
  std::string_view title;
  /// The game's word for a turn: "day" or "round".
  std::string_view turn;
  int min_players = 0;
  int max_players = 0;
  std::vector<Parameter> options;
  /// Whether a .py file is a Player of Columbia's COMS 4444.
  bool takes_class_players = false;
  /// What decides a tournament.
  Measure measure = Measure::rank;
  /// Options that make the games of deterministic bots differ by seed, as "name=value", or empty.
  std::string_view variety;
  /// How a report counts each seat's losses by cause, or null. See core/setbacks.hpp.
  const SetbackRules* setbacks = nullptr;
  /// The options that only place the pieces at the start, and so cannot apply to a position.
  std::vector<std::string_view> start_options;
  /// Raised whenever the rules would play any game differently, so that stored runs do not mix the
  /// two.
  int rules_revision = 1;
  /// Whether an earlier revision of the rules played a game with these options differently. If so,
  /// it changes the options so that the game repeats. A game from a position has no seed. Null if
  /// there is one revision.
  bool (*restore_rules)(int revision, Settings& options, int players,
                        std::optional<Seed> referee_seed) = nullptr;
  /// Options without which the scores of two games do not compare, in the form of `variety`.
  std::string_view fair_scores;
  bool has_board = true;
};

struct SimulatedTurn;

/// A game in progress, as a spectator sees it.
class PublicState {
 public:
  virtual ~PublicState() = default;
  /// The board at the start, or what the last turn did to it: the game's part of a replay line.
  virtual Json record() const = 0;
  /// A frame with only the first layer and the pieces.
  virtual Frame board() const = 0;
  virtual PerSeat<Score> scores() const = 0;
  /// Tells games apart where boards and scores cannot.
  virtual std::int64_t digest() const { return 0; }
};

/// Applies the rules to orders that are given as JSON, for `landgrab simulate`.
class Simulation {
 public:
  virtual ~Simulation() = default;
  /// Plays one turn's orders and returns the outcome. Throws InputError.
  virtual Json step(const Json& line) = 0;
  /// What a replay records of the last step, or of the opening before the first. Null if the game
  /// does not offer that.
  virtual const SimulatedTurn* last_turn() const { return nullptr; }
};

/// Follows a game through the records of its replay.
class Playback {
 public:
  virtual ~Playback() = default;
  /// Takes the opening record, then each turn's. Throws InputError if one is damaged.
  virtual void apply(const Json& record) = 0;
  /// The notable events of the last record, one sentence each.
  virtual std::vector<std::string> events() const = 0;
  virtual Frame frame() const = 0;

  // These two throw InputError in a game that has no positions, as does its `start_from`.

  /// The game's own keys of a position file, for the board as it stands.
  virtual Json position() const = 0;
  /// Makes `frame` show a position. Throws InputError if the position is invalid.
  virtual void set_up(const Json& position) = 0;
  /// After `set_up`, each seat's score, in a game whose board determines the number of players and
  /// their scores. Otherwise empty.
  virtual std::vector<Score> position_scores() const { return {}; }
};

/// A bot's end of the line-based connection to its referee.
class LineChannel {
 public:
  virtual ~LineChannel() = default;
  /// Empty once the referee has hung up.
  virtual std::optional<std::string_view> read_line() = 0;
  virtual void write_line(std::string_view line) = 0;
};

/// A game's protocol. The referee's side is made from the options, the count of players and the
/// seat. Both sides throw InputError on reading what they cannot understand.
template <class G>
concept HasProtocol = requires(typename G::RefereeSide referee, typename G::BotSide bot,
                               const typename G::View& view, typename G::Order& order, Notes& notes,
                               std::string_view line, std::string& text) {
  { referee.greeting() } -> std::same_as<std::string>;
  /// If true, the bot's first line goes to `read_greeting_answer`.
  { G::RefereeSide::greeting_has_answer } -> std::convertible_to<bool>;
  { referee.wants_history() } -> std::same_as<bool>;
  referee.write_turn(view, text);
  /// Sets the order; or, if the line is a question, writes the reply to `text`.
  referee.read_answer(line, view, order, notes, text);
  { bot.read_turn() } -> std::same_as<std::optional<typename G::View>>;
  bot.write_answer(order, notes);
};

/// A referee applies the rules. Each turn, the turn loop calls `begin_turn`; then, for each seat
/// that the referee `awaits`, `view` and either `submit` or `retire`; and last `end_turn`.
template <class Referee, class View, class Order>
concept Referees = std::derived_from<Referee, PublicState> &&
    std::constructible_from<Referee, const Settings&, int, Seed> &&
    requires(Referee referee, int seat, const Order& order, Duration spent, const Json& position) {
  /// Before the first turn. Throws InputError if the position does not fit the options.
  referee.start_from(position);
  /// Why the game is over; empty while it goes on.
  { referee.ending() } -> std::same_as<std::string_view>;
  referee.begin_turn();
  { referee.awaits(seat) } -> std::same_as<bool>;
  { referee.view(seat) } -> std::same_as<View>;
  { referee.time_limit(seat) } -> std::same_as<Duration>;
  /// Returns the rule that the order broke, if any. The seat must then be retired.
  { referee.submit(seat, order, spent) } -> std::same_as<std::optional<std::string>>;
  /// The seat gives no more orders.
  referee.retire(seat);
  referee.end_turn();
  /// Asked for before the first turn, by a bot that needs every past turn in its view.
  referee.keep_history();
};

template <class G>
concept Game = HasProtocol<G> &&
    Referees<typename G::Referee, typename G::View, typename G::Order> &&
    requires(const Json& header, const Settings& options, int players) {
  { G::info() } -> std::same_as<const GameInfo&>;
  { G::simulation(header) } -> std::same_as<std::unique_ptr<Simulation>>;
  { G::playback(options, players) } -> std::same_as<std::unique_ptr<Playback>>;
  /// Whether no seat's view depends on another's order of the same turn.
  { G::simultaneous } -> std::convertible_to<bool>;
};

}  // namespace landgrab
