#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/json.hpp"

namespace landgrab {

/// A mark that a bot puts on the board, in board coordinates.
struct Drawing {
  enum class Shape { point, line, cell, label };

  Shape shape = Shape::point;
  double x = 0;
  double y = 0;
  /// A line's other end.
  double to_x = 0;
  double to_y = 0;
  /// "#rrggbb", or empty for the bot's own colour.
  std::string colour;
  /// A label's words.
  std::string text;
};

/// What a bot reports in one turn, besides its order. Each part is limited in size.
class Notes {
 public:
  static constexpr std::size_t max_message_bytes = 256;
  static constexpr std::size_t max_drawings = 2000;

  /// Whether anyone will read the notes. If not, a bot need not make them.
  bool wanted = false;
  /// An outside bot's standard error.
  std::string log;
  /// An error that an outside bot reported and survived, such as a traceback.
  std::string error;
  /// Lines for the bot's author about something that is allowed, but probably a mistake.
  std::string warning;
  /// Set by a built-in bot whose search was stopped by its safety clock, and not by its budget of
  /// work. Such a game may not repeat, and its result says so.
  bool search_cut_short = false;

  void say(std::string_view message);

  /// Draws one line of the drawing syntax, such as "@line 1 2 30 40 red", and returns true. Any
  /// other text, or a drawing past the cap, returns false.
  bool draw(std::string_view command);

  void take_drawings_from(Notes& other) { drawings_ = std::exchange(other.drawings_, {}); }

  const std::string& message() const { return message_; }
  const std::vector<Drawing>& drawings() const { return drawings_; }

  void clear() {
    log.clear();
    error.clear();
    warning.clear();
    search_cut_short = false;
    message_.clear();
    drawings_.clear();
  }

  /// Adds the parts that are not empty to a JSON object.
  void write_to(Json& object) const;
  /// Takes the "drawings" of such an object. Throws InputError.
  void read_drawings(const Json& list);

 private:
  std::string message_;
  std::vector<Drawing> drawings_;
};

/// The drawing as a line that Notes::draw accepts.
std::string to_command(const Drawing& drawing);

}  // namespace landgrab
