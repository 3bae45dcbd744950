#include "show/text/animation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "core/error.hpp"
#include "core/text.hpp"
#include "process/command.hpp"
#include "show/drawing/short_name.hpp"
#include "show/text/board_text.hpp"

namespace landgrab {
namespace {

// These switch to the terminal's alternate screen, with no cursor or line wrapping, and back.
constexpr std::string_view take_screen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view give_screen_back = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

void put_on_screen(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace

Animation::Animation(const GameInfo& game, const Fixture& fixture, int turns_a_second)
    : game_(game), bots_(fixture.bots), pause_(from_milliseconds(1000.0 / turns_a_second)) {
  if (!Terminal::of(stdout).interactive || environment_variable("TERM") == "dumb") {
    throw InputError("--watch needs a terminal: record with --replay and use `landgrab view`");
  }
}

Animation::~Animation() { leave_screen(); }

void Animation::started(const PublicState& state) {
  watch_.emplace([] {
    flockfile(stdout);  // Never unlocked, so that no frame can follow.
    put_on_screen(give_screen_back);
  });
  put_on_screen(take_screen);
  draw(state, 0);
  due_ = Clock::now();
}

void Animation::turn_played(const PublicState& state, int turn, std::span<const Answer> answers) {
  for (int seat = 0; const Answer& answer : answers) {
    const bool failed = answer.status != Status::ok;
    if (answer.asked) remarks_[seat] = failed ? "out: " + answer.detail : answer.notes.message();
    ++seat;
  }
  // After a slow turn, the next turns do not speed up to catch up.
  due_ = std::max(due_ + pause_, Clock::now());
  std::this_thread::sleep_until(due_);
  if (due_ - drawn_ < std::chrono::milliseconds(15)) return;
  drawn_ = due_;
  draw(state, turn);
}

void Animation::finished(const PublicState& /*state*/, const Result& /*result*/) { leave_screen(); }

void Animation::leave_screen() {
  if (watch_) put_on_screen(give_screen_back);
  watch_.reset();
}

void Animation::draw(const PublicState& state, int turn) const {
  const Frame board = state.board();
  Terminal terminal = Terminal::of(stdout);
  const int board_rows = terminal.rows - static_cast<int>(bots_.size()) - 3;
  terminal.columns = std::min(terminal.columns, 2 * board_rows * board.width / board.height);

  std::string text = fmt::format("{}: {} played\n{}\n", game_.title, counted(turn, game_.turn),
                                 board_text(board, terminal));
  for (int seat = 0; seat < std::ssize(bots_); ++seat) {
    text += fmt::format("{} {:<24} {:>9}  {}\n", seat_key(seat, terminal),
                        short_name(bots_[seat], bots_, 24), state.scores()[seat],
                        printable(remarks_[seat]));
  }
  text.pop_back();
  std::string screen = "\x1b[H";
  for (const char letter : text) screen += letter == '\n' ? "\x1b[K\n" : std::string(1, letter);
  put_on_screen(screen + "\x1b[J");
}

}  // namespace landgrab
