#include "show/pictures/turn_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "show/drawing/short_name.hpp"

namespace landgrab {
namespace {

constexpr double poster_margin = 24;
constexpr double board_width = 600;
constexpr double panel_left = board_width + 2 * poster_margin + 4;
constexpr double panel_right = 960 - poster_margin;
constexpr double scores_top = 100;
constexpr double score_height = 46;
constexpr double least_chart_height = 110;
constexpr std::size_t trail_turns = 6;

std::string with_commas(Score number) {
  std::string digits = std::to_string(number);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

double scores_bottom(const Result& result) {
  return scores_top + score_height * static_cast<double>(result.players.size());
}

}  // namespace

TurnPicture::TurnPicture(const GameInfo& game, Frame opening, const Result& standing, int width,
                         Theme theme)
    : game_(game),
      standing_(standing),
      palette_(theme),
      frame_(std::move(opening)),
      width_(width / 2 * 2),
      scale_(width_ / 960.0),
      cell_(board_width * scale_ / frame_.width),
      height_(2 *
              static_cast<int>(std::max(cell_ * frame_.height + poster_margin * scale_,
                                        (scores_bottom(standing) + least_chart_height) * scale_) /
                                   2 +
                               poster_margin * scale_ / 2)),
      canvas_(width_, height_) {}

void TurnPicture::follow(Frame frame, const Result& standing) {
  const int number_before = frame_.number;
  frame_ = std::move(frame);
  standing_ = standing;
  cells_.push_back(frame_.cells);
  if (frame_.number <= number_before) trails_.clear();
  trails_.push_front(frame_.pieces);
  if (trails_.size() > trail_turns) trails_.pop_back();
}

const Canvas& TurnPicture::draw(int turns) {
  draw_board(fmt::format("{} {} · seed {}", game_.turn, frame_.number, standing_.seed));
  draw_chart(turns);
  return canvas_;
}

const Canvas& TurnPicture::draw_position() {
  draw_board(fmt::format("position after {} {}", game_.turn, frame_.number));
  return canvas_;
}

void TurnPicture::draw_board(const std::string& caption) {
  canvas_.box({}, {1.0 * width_, 1.0 * height_}, palette_.paper);
  draw_ground();
  draw_pieces();
  draw_scores(caption);
}

const Canvas& TurnPicture::draw_swatches() {
  std::vector<std::pair<Colour, Colour>> blends{{palette_.paper, palette_.ink},
                                                {palette_.paper, palette_.faint_ink},
                                                {palette_.unowned, palette_.rule}};
  for (int seat = 0; seat < max_seats; ++seat) {
    blends.emplace_back(palette_.paper, palette_.seats[seat]);
    blends.emplace_back(palette_.paper, palette_.grounds[seat]);
    blends.emplace_back(palette_.grounds[seat], palette_.seats[seat]);
    blends.emplace_back(palette_.grounds[seat], palette_.ink);
  }
  // Few enough that a GIF's 255 colours hold them all exactly.
  constexpr int shades = 13;
  const Point size{1.0 * width_ / shades, height_ / static_cast<double>(blends.size())};
  for (int row = 0; const auto& [from, to] : blends) {
    for (int shade = 0; shade < shades; ++shade) {
      canvas_.box({shade * size.x, row * size.y}, size, from.mixed(to, shade / (shades - 1.0)));
    }
    ++row;
  }
  return canvas_;
}

Point TurnPicture::on_board(double x, double y) const {
  return {poster_margin * scale_ + x * cell_, height_ / 2.0 + (y - frame_.height / 2.0) * cell_};
}

void TurnPicture::draw_ground() {
  const std::vector<std::uint8_t>& owners = frame_.layers[0].cells;
  const auto owner = [&](int x, int y) {
    const bool inside = x >= 0 && x < frame_.width && y >= 0 && y < frame_.height;
    return inside ? owners[y * frame_.width + x] - 1 : nobody;
  };
  const double edge = std::max(1.0, std::round(std::min(cell_ / 5, 1.5 * scale_)));
  const double gap = cell_ > 12 * scale_ ? std::max(1.0, std::round(scale_)) : 0;
  for (int y = 0; y < frame_.height; ++y) {
    for (int x = 0; x < frame_.width; ++x) {
      const int seat = owner(x, y);
      const auto [left, top] = on_board(x, y);
      if (seat == nobody) {
        canvas_.box({left, top}, {cell_ - gap, cell_ - gap}, palette_.unowned);
        continue;
      }
      canvas_.box({left, top}, {cell_, cell_}, palette_.grounds[seat]);
      const Colour colour = palette_.seats[seat];
      if (owner(x - 1, y) != seat) canvas_.box({left, top}, {edge, cell_}, colour);
      if (owner(x, y - 1) != seat) canvas_.box({left, top}, {cell_, edge}, colour);
      if (owner(x + 1, y) != seat) canvas_.box({left + cell_ - edge, top}, {edge, cell_}, colour);
      if (owner(x, y + 1) != seat) canvas_.box({left, top + cell_ - edge}, {cell_, edge}, colour);
    }
  }
}

void TurnPicture::draw_pieces() {
  const double crowding = frame_.pieces.size() > 400 ? 0.7 : 1;
  const double radius = std::max(0.36 * cell_, 3.6 * scale_ * crowding);
  const auto key = [](const Frame::Piece& piece) { return std::pair(piece.seat, piece.id); };
  for (const Frame::Piece& piece : frame_.pieces) {
    std::vector<Point> trail;
    Point last{piece.x, piece.y};
    for (const auto& pieces : trails_) {
      const auto then = std::ranges::lower_bound(pieces, key(piece), {}, key);
      if (then == pieces.end() || key(*then) != key(piece)) break;
      if (std::hypot(then->x - last.x, then->y - last.y) > 1.5) break;  // A rewind.
      last = {then->x, then->y};
      trail.push_back(on_board(last.x, last.y));
    }
    canvas_.line(trail, radius / 2,
                 palette_.grounds[piece.seat].mixed(palette_.seats[piece.seat], 0.5));
  }
  for (const Frame::Piece& home : frame_.homes) {
    canvas_.ring(on_board(home.x, home.y), 9 * scale_, 3 * scale_, palette_.seats[home.seat],
                 home.lost);
  }
  for (const Frame::Piece& piece : frame_.pieces) {
    const auto [x, y] = on_board(piece.x, piece.y);
    if (piece.lost) {
      for (const double slope : {-radius, radius}) {
        canvas_.line(std::array<Point, 2>{{{x - radius, y - slope}, {x + radius, y + slope}}},
                     radius / 2, palette_.ink);
      }
    } else {
      canvas_.token(piece.seat, {x, y}, radius * 1.3, palette_.paper);
      canvas_.token(piece.seat, {x, y}, radius, palette_.seats[piece.seat]);
    }
  }
}

void TurnPicture::draw_scores(const std::string& caption) {
  std::vector<std::string> names;
  for (const PlayerResult& player : standing_.players) names.push_back(player.label());
  const double left = panel_left * scale_;
  const double right = panel_right * scale_;
  canvas_.text({left, 44 * scale_}, game_.title, {24 * scale_, palette_.ink, true});
  canvas_.text({left, 68 * scale_}, caption,
               {14 * scale_, palette_.faint_ink, false, false, right - left});

  const Score best = std::ranges::max(standing_.players, {}, &PlayerResult::score).score;
  for (int seat = 0; const PlayerResult& player : standing_.players) {
    const double base = (scores_top + score_height * seat + 12) * scale_;
    const double taken = canvas_.text({right, base}, with_commas(player.score),
                                      {16 * scale_, palette_.ink, true, true});
    const bool is_out = player.status != Status::ok;
    canvas_.token(seat, {left + 6 * scale_, base - 5.5 * scale_}, 5 * scale_, palette_.seats[seat]);
    canvas_.text({left + 20 * scale_, base},
                 (is_out ? "(out) " : "") + short_name(player.label(), names, is_out ? 20 : 26),
                 {16 * scale_, is_out ? palette_.faint_ink : palette_.ink, false, false,
                  right - left - taken - 30 * scale_});
    const double share =
        static_cast<double>(player.score) / std::max(1.0, static_cast<double>(best));
    const Point corner{left, base + 10 * scale_};
    canvas_.box(corner, {right - left, 5 * scale_}, palette_.rule);
    canvas_.box(corner, {(right - left) * share, 5 * scale_}, palette_.seats[seat++]);
  }
}

void TurnPicture::draw_chart(int turns) {
  const double left = panel_left * scale_;
  const double right = panel_right * scale_;
  const double bottom = height_ - poster_margin * scale_;
  const double top = std::max((scores_bottom(standing_) + 24) * scale_, bottom - 240 * scale_);
  int most = 1;
  for (const PerSeat<int>& cells : cells_) most = std::max(most, std::ranges::max(cells));

  const Canvas::Type caption{12 * scale_, palette_.faint_ink};
  canvas_.text({left, top - 8 * scale_}, "cells", caption);
  canvas_.text({right, top - 8 * scale_}, with_commas(most),
               {caption.size, caption.colour, false, true});
  for (const double y : {top, (top + bottom) / 2, bottom}) {
    canvas_.box({left, y}, {right - left, std::max(1.0, scale_)}, palette_.rule);
  }
  const int last = static_cast<int>(cells_.size()) - 1;
  const int first = last > 0 && cells_[0] == PerSeat<int>{} ? 1 : 0;  // An empty board.
  const int stride = 1 + turns / width_;
  for (int seat = 0; seat < std::ssize(standing_.players); ++seat) {
    std::vector<Point> points;
    for (int step = first; step < last + stride; step += stride) {
      const int turn = std::min(step, last);
      points.push_back({std::lerp(left, right, turn / std::max(1.0, 1.0 * turns)),
                        std::lerp(bottom, top, 1.0 * cells_[turn][seat] / most)});
    }
    canvas_.line(points, 2 * scale_, palette_.seats[seat]);
    canvas_.token(seat, points.back(), 3.5 * scale_, palette_.seats[seat]);
  }
}

}  // namespace landgrab
