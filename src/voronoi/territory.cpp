#include "voronoi/territory.hpp"

#include <cstring>

namespace landgrab::voronoi {
namespace {

constexpr std::uint64_t each_byte = 0x0101010101010101;

/// A byte of 0 or 1 for each of a row's first eight cells.
std::uint64_t spread(Row row) {
  static constexpr auto table = [] {
    std::array<std::array<std::uint8_t, 8>, 256> bytes{};
    for (int cells = 0; cells < 256; ++cells) {
      for (int y = 0; y < 8; ++y) bytes[cells][y] = (cells >> y) & 1;
    }
    return bytes;
  }();
  return std::bit_cast<std::uint64_t>(table[static_cast<std::uint8_t>(row)]);
}

}  // namespace

int Territory::owner(Cell cell) const {
  for (int seat = 0; seat < seats; ++seat) {
    if (controlled[seat].has(cell)) return seat;
  }
  return nobody;
}

void Territory::write_bytes(char* bytes, int size, char disputed) const {
  // Added in two parts, so that no byte carries into the next.
  const std::uint64_t low_bits = each_byte * (disputed & 0x7F);
  const std::uint64_t top_bits = each_byte * (disputed & 0x80);
  for (int x = 0; x < size; ++x, bytes += size) {
    const auto row = [&](int seat) { return controlled[seat].rows[x]; };
    // The binary digits of each cell's seat plus 1.
    const std::array<Row, 3> digits{row(0) | row(2), row(1) | row(2), row(3)};
    std::array<std::uint64_t, max_size / 8> words;  // NOLINT(*-member-init): the loop writes them.
#pragma GCC unroll 16
    for (int word = 0; word < max_size / 8; ++word) {
      if (8 * word >= size) break;
      const auto digit = [&](int place) { return spread(digits[place] >> 8 * word) << place; };
      words[word] = (digit(0) + digit(1) + digit(2) + low_bits) ^ top_bits;
    }
    std::memcpy(bytes, words.data(), size);
  }
}

std::string Territory::to_bytes(int size, char disputed) const {
  std::string bytes(static_cast<std::size_t>(size) * size, disputed);
  write_bytes(bytes.data(), size, disputed);
  return bytes;
}

}  // namespace landgrab::voronoi
