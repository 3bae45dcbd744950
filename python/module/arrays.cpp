#include "arrays.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "core/error.hpp"
#include "show/drawing/palette.hpp"
#include "show/text/board_text.hpp"

namespace landgrab::python {
namespace {

Array<std::uint8_t> picture_of(const Frame& board) {
  // An even number of pixels to a cell, since video encoders want even sides.
  const int scale = 2 * std::max(1, 256 / std::max(board.width, board.height));
  const int width = scale * board.width;
  const int height = scale * board.height;
  Array<std::uint8_t> picture({height, width, 3});
  std::uint8_t* pixels = picture.mutable_data();
  const auto fill_square = [&](double centre_x, double centre_y, int radius, const Colour& colour) {
    const auto left = static_cast<int>(std::lround(centre_x * scale)) - radius;
    const auto top = static_cast<int>(std::lround(centre_y * scale)) - radius;
    for (int y = std::max(top, 0); y < std::min(top + 2 * radius, height); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + 2 * radius, width); ++x) {
        std::uint8_t* part = pixels + 3 * (y * width + x);
        for (const double share : {colour.red, colour.green, colour.blue}) {
          *part++ = static_cast<std::uint8_t>(255 * share);
        }
      }
    }
  };
  const Palette palette(Theme::light);
  for (int y = 0; y < board.height; ++y) {
    for (int x = 0; x < board.width; ++x) {
      const int owner = board.owner({x, y});
      fill_square(x + 0.5, y + 0.5, scale / 2,
                  owner == nobody ? palette.unowned : palette.grounds[owner]);
    }
  }
  for (const Frame::Piece& piece : board.pieces) {
    fill_square(piece.x, piece.y, std::max(3, scale / 3), palette.seats[piece.seat]);
  }
  return picture;
}

}  // namespace

py::dtype dtype_of(const Tensor& tensor) {
  return std::visit([](auto zero) { return py::dtype::of<decltype(zero)>(); }, tensor.zero);
}

py::array new_array(const Tensor& tensor, std::optional<int> rows) {
  std::vector<py::ssize_t> shape(tensor.shape.begin(), tensor.shape.end());
  if (rows) shape.insert(shape.begin(), *rows);
  return {dtype_of(tensor), shape};
}

py::array as_tensors(const py::array& given, const Tensor& tensor, std::size_t count) {
  if (static_cast<std::size_t>(given.size()) != count * tensor.size()) {
    throw InputError("{} needs {} numbers, not {}", tensor.name, count * tensor.size(),
                     given.size());
  }
  return std::visit([&](auto zero) -> py::array { return Array<decltype(zero)>(given); },
                    tensor.zero);
}

NamedArrays::NamedArrays(const std::vector<Tensor>& tensors, int rows) {
  for (const Tensor& tensor : tensors) {
    py::array array = new_array(tensor, rows);
    blocks.push_back(array.mutable_data());
    by_name[py::str(tensor.name)] = std::move(array);
  }
}

py::object render(const Frame& board, bool as_picture) {
  if (as_picture) return picture_of(board);
  return py::str(board_text(board, {}));
}

}  // namespace landgrab::python
