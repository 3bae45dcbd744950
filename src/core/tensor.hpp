#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace landgrab {

/// A named array with a part for each game of a batch, in one block of memory as numpy holds it.
/// With no values, it describes the type, shape and range of one game's part.
struct Tensor {
  /// A tensor with no values yet.
  template <class Value>
  static Tensor of(std::string_view name, std::vector<int> shape, double low, double high) {
    return {name, std::move(shape), low, high, std::vector<Value>()};
  }

  /// The number of values in one game's part.
  std::size_t size() const {
    std::size_t product = 1;
    for (const int length : shape) product *= length;
    return product;
  }

  template <class Value>
  std::span<Value> part(int game) {
    return std::span(std::get<std::vector<Value>>(values)).subspan(game * size(), size());
  }

  /// Copies the parts of games `first` to `end` - 1 to their places in a block like `values`.
  void copy_parts(std::size_t first, std::size_t end, void* block) const {
    const auto copy = [&]<class Value>(const std::vector<Value>& from) {
      std::copy_n(from.data() + first * size(), (end - first) * size(),
                  static_cast<Value*>(block) + first * size());
    };
    std::visit(copy, values);
  }

  std::string_view name;
  /// The shape of one game's part, in row-major order.
  std::vector<int> shape;
  double low = 0;
  double high = 0;
  std::variant<std::vector<std::int8_t>, std::vector<std::int32_t>, std::vector<std::int64_t>,
               std::vector<float>>
      values;
};

}  // namespace landgrab
