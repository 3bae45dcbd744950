#include "show/page/viewer_data.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "match/bot_string.hpp"
#include "show/drawing/position_standing.hpp"
#include "show/page/base64.hpp"

namespace landgrab {
namespace {

constexpr std::size_t turns_in_chapter = 32;
constexpr std::size_t bytes_in_chapter = 800'000;

// A piece's exact coordinates take 16 bytes that do not compress. If more pieces than this move in
// a turn, each move is instead stored as a step in millionths of a cell, which takes about 5 bytes.
constexpr std::ptrdiff_t most_exact_moves = 256;
constexpr double steps_in_cell = 1e6;
/// In cells. A step, in millionths, must fit in three bytes.
constexpr double longest_step = 8;

enum class Placing { unmoved, exact, stepped };

int key_of(const Frame::Piece& piece) { return piece.seat << 16 | piece.id; }

void put_varint(std::string& stream, std::size_t value) {
  for (; value >= 0x80; value >>= 7) stream += static_cast<char>(value | 0x80);
  stream += static_cast<char>(value);
}

void put_double(std::string& stream, double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  for (int shift = 0; shift < 64; shift += 8) stream += static_cast<char>(bits >> shift);
}

void put_runs(std::string& stream, const std::vector<std::uint8_t>& cells) {
  for (auto start = cells.begin(); start != cells.end();) {
    const auto end = std::find_if(start, cells.end(), [&](auto cell) { return cell != *start; });
    stream += static_cast<char>(*start);
    put_varint(stream, end - start);
    start = end;
  }
}

/// One zlib stream, in which each part has a Huffman code of its own.
std::string deflated(std::span<std::string> parts) {
  z_stream stream{};
  if (deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK) throw std::bad_alloc();
  std::string packed;
  for (std::string& part : parts) {
    const std::size_t used = packed.size();
    packed.resize(used + deflateBound(&stream, part.size()) + 64);
    stream.next_in = reinterpret_cast<Bytef*>(part.data());
    stream.avail_in = static_cast<uInt>(part.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data() + used);
    stream.avail_out = static_cast<uInt>(packed.size() - used);
    deflate(&stream, &part == &parts.back() ? Z_FINISH : Z_BLOCK);
    packed.resize(packed.size() - stream.avail_out);
  }
  deflateEnd(&stream);
  return packed;
}

Json heading_json(const GameInfo& game, const Settings& options, const Result& result) {
  Json heading{{"game", game.name},
               {"title", game.title},
               {"turn", game.turn},
               {"options", options.to_json()},
               // JavaScript's numbers do not hold every seed.
               {"seed", std::to_string(result.seed)}};
  for (const PlayerResult& player : result.players) heading["players"].push_back(player.label());
  return heading;
}

}  // namespace

std::string viewer_heading(const ReplayReader& replay, const Result& shown, SeatSet private_seats) {
  Json heading = heading_json(replay.game().info(), replay.options(), shown);
  for (std::size_t seat = 0; const PlayerResult& player : replay.result().players) {
    heading["built_in"].push_back(built_in_index(replay.game().bots(), player.bot).has_value());
    heading["withheld"].push_back(!private_seats[seat++]);
  }
  return to_line(heading);
}

std::string viewer_ending(const Result& result) { return to_line(result.to_json()); }

void ChapterEncoder::add(const ReplayReader& replay) {
  add(replay.playback().frame(), replay.result().players, replay.answers());
}

void ChapterEncoder::add(const Frame& frame, std::span<const PlayerResult> players,
                         std::span<const Answer> answers) {
  add_summary(frame, players, answers);
  add_notes(frame, answers);
  for (const Frame::Layer& layer : frame.layers) put_runs(streams_[layers], layer.cells);
  add_pieces(frame.pieces);
  ++turn_;
}

void ChapterEncoder::add_summary(const Frame& frame, std::span<const PlayerResult> players,
                                 std::span<const Answer> answers) {
  const auto add_mark = [this](const Frame::Mark& mark, const std::string& reason = "") {
    marks_.push_back(fmt::format(R"([{},"{}",{},{},{}{}])", turn_, mark.kind, mark.seat,
                                 mark.amount, mark.since, reason));
  };
  for (const Frame::Mark& mark : frame.marks) add_mark(mark);
  PerSeat<int> units{};
  for (const Frame::Piece& piece : frame.pieces) units[piece.seat] += piece.lost ? 0 : 1;

  std::string row = fmt::format("[{}", frame.number);
  for (int seat = 0; seat < std::ssize(players); ++seat) {
    const Answer* answer = answers.empty() || !answers[seat].asked ? nullptr : &answers[seat];
    row += fmt::format(",[{},{},{},{}]", frame.cells[seat], players[seat].score, units[seat],
                       answer != nullptr ? fmt::to_string(in_milliseconds(answer->spent)) : "null");
    if (answer == nullptr) continue;
    if (answer->status != Status::ok) {
      add_mark({"failure", seat},
               fmt::format(R"(,"{}",{})", name_of(answer->status), to_line(answer->detail)));
    }
    if (!answer->notes.error.empty()) add_mark({"error", seat});
  }
  rows_.push_back(row + ']');
}

void ChapterEncoder::add_notes(const Frame& frame, std::span<const Answer> answers) {
  std::vector<std::string> names;
  std::vector<std::string> homes;
  std::vector<std::string> seats;
  for (const auto& layer : frame.layers) names.push_back(fmt::format("\"{}\"", layer.name));
  for (const auto& home : frame.homes) {
    homes.push_back(fmt::format(R"({{"x":{},"y":{},"lost":{}}})", home.x, home.y, home.lost));
  }
  for (const Answer& answer : answers) seats.push_back(to_line(answer.to_json()));
  streams_[notes] += fmt::format(
      R"({{"width":{},"height":{},"layers":[{}],"homes":[{}],"facts":{},"answers":[{}]}})"
      "\n",
      frame.width, frame.height, fmt::join(names, ","), fmt::join(homes, ","),
      frame.facts.empty() ? "{}" : frame.facts.c_str(), fmt::join(seats, ","));
}

void ChapterEncoder::add_pieces(const std::vector<Frame::Piece>& pieces) {
  std::vector<Placing> placings;
  std::vector<const Frame::Piece*> befores;
  for (auto old = previous_.begin(); const Frame::Piece& piece : pieces) {
    while (old != previous_.end() && key_of(*old) < key_of(piece)) ++old;
    const bool is_known = old != previous_.end() && key_of(*old) == key_of(piece);
    const double way =
        is_known ? std::max(std::abs(piece.x - old->x), std::abs(piece.y - old->y)) : longest_step;
    befores.push_back(is_known ? &*old : nullptr);
    placings.push_back(way == 0             ? Placing::unmoved
                       : way < longest_step ? Placing::stepped
                                            : Placing::exact);
  }
  if (std::ranges::count(placings, Placing::stepped) <= most_exact_moves) {
    std::ranges::replace(placings, Placing::stepped, Placing::exact);
  }

  put_varint(streams_[roster], pieces.size());
  int last_key = 0;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Frame::Piece& piece = pieces[index];
    const int gap = key_of(piece) - std::exchange(last_key, key_of(piece));
    put_varint(streams_[roster],
               gap << 3 | (piece.lost ? 4 : 0) | static_cast<int>(placings[index]));
    if (placings[index] == Placing::exact) {
      put_double(streams_[exact], piece.x);
      put_double(streams_[exact], piece.y);
    } else if (placings[index] == Placing::stepped) {
      add_step(befores[index]->x, piece.x);
      add_step(befores[index]->y, piece.y);
    }
  }
  previous_ = pieces;
}

// Rounding down keeps a piece in its cell.
void ChapterEncoder::add_step(double from, double to) {
  const auto step =
      static_cast<int>(std::floor(to * steps_in_cell) - std::floor(from * steps_in_cell));
  streams_[step_low] += static_cast<char>(step);
  streams_[step_middle] += static_cast<char>(step >> 8);
  streams_[step_high] += static_cast<char>(step >> 16);
}

bool ChapterEncoder::full() const {
  std::size_t bytes = 0;
  for (const std::string& stream : streams_) bytes += stream.size();
  return rows_.size() >= turns_in_chapter || bytes >= bytes_in_chapter;
}

std::string ChapterEncoder::cut() {
  std::array<std::size_t, stream_count> sizes{};
  std::ranges::transform(streams_, sizes.begin(), &std::string::size);
  std::string chapter =
      fmt::format(R"({{"rows":[{}],"marks":[{}],"sizes":[{}],"data":"{}"}})", fmt::join(rows_, ","),
                  fmt::join(marks_, ","), fmt::join(sizes, ","), to_base64(deflated(streams_)));
  if ((bytes_cut_ += chapter.size()) > max_viewer_data_bytes) {
    throw InputError(
        "the game is too large for a page, which holds {} MiB: it is full at turn {}; a video or "
        "`landgrab replay` can show it",
        max_viewer_data_bytes >> 20, turn_);
  }
  rows_.clear();
  marks_.clear();
  previous_.clear();
  streams_ = {};
  return chapter;
}

EncodedPosition encode_position(const Position& position) {
  const Result standing = standing_in(position);
  Json heading = heading_json(position.game->info(), position.options, standing);
  heading["seed"] = nullptr;
  heading["built_in"] = heading["withheld"] = std::vector<bool>(standing.players.size());
  ChapterEncoder encoder;
  encoder.add(position.playback->frame(), standing.players, {});
  return {to_line(heading), encoder.cut()};
}

}  // namespace landgrab
