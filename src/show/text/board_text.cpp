#include "show/text/board_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace landgrab {
namespace {

// Of the 256 terminal colours, those nearest Okabe and Ito's colour-blind-safe palette.
constexpr PerSeat<int> ground_colours{25, 166, 29, 133};
constexpr PerSeat<int> piece_colours{153, 223, 158, 225};
constexpr int unowned_colour = 237;

struct Pixel {
  int owner = nobody;
  int piece = nobody;

  int colour() const {
    if (piece != nobody) return piece_colours[piece];
    return owner == nobody ? unowned_colour : ground_colours[owner];
  }
};

using Pixels = std::vector<std::vector<Pixel>>;

/// A character is two pixels, one above the other, which makes pixels about square.
Pixels to_pixels(const Frame& frame, int columns) {
  int wide = frame.width <= 40 ? 2 * frame.width : frame.width;
  while (wide > std::max(columns, 8)) wide = (wide + 1) / 2;
  const int high = (frame.height * wide / frame.width + 1) / 2 * 2;

  Pixels pixels(high, std::vector<Pixel>(wide));
  for (int row = 0; row < high; ++row) {
    for (int column = 0; column < wide; ++column) {
      const int x = column * frame.width / wide;
      const int y = row * frame.height / high;
      pixels[row][column].owner = frame.owner({x, y});
    }
  }
  const int side = std::max(1, wide / frame.width);
  for (const Frame::Piece& piece : frame.pieces) {
    if (piece.lost) continue;
    const Cell cell = piece.cell();
    for (int part = 0; part < side * side; ++part) {
      pixels[cell.y * high / frame.height + part / side][cell.x * wide / frame.width + part % side]
          .piece = piece.seat;
    }
  }
  return pixels;
}

char letter_for(Pixel upper, Pixel lower) {
  const int piece = std::max(upper.piece, lower.piece);
  if (piece != nobody) return static_cast<char>('A' + piece);
  return upper.owner == nobody ? '.' : static_cast<char>('0' + upper.owner);
}

}  // namespace

std::string board_text(const Frame& frame, const Terminal& terminal) {
  const Pixels pixels = to_pixels(frame, terminal.columns);
  std::string text;
  for (std::size_t row = 0; row < pixels.size(); row += 2) {
    std::pair<int, int> current{-1, -1};
    for (std::size_t column = 0; column < pixels[row].size(); ++column) {
      const Pixel upper = pixels[row][column];
      const Pixel lower = pixels[row + 1][column];
      if (!terminal.colour) {
        text += letter_for(upper, lower);
        continue;
      }
      const std::pair colours{upper.colour(), lower.colour()};
      if (std::exchange(current, colours) != colours) {
        text += fmt::format("\x1b[38;5;{};48;5;{}m", colours.first, colours.second);
      }
      text += "▀";
    }
    text += terminal.colour ? "\x1b[0m\n" : "\n";
  }
  return text;
}

std::string seat_key(int seat, const Terminal& terminal) {
  if (!terminal.colour) return fmt::format(" {}", seat);
  return fmt::format("\x1b[97;48;5;{}m {}\x1b[0m", ground_colours[seat], seat);
}

}  // namespace landgrab
