#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace landgrab {

/// The name, type, shape and range of an array. It holds no values.
struct Tensor {
  template <class Value>
  static Tensor of(std::string_view name, std::vector<int> shape, double low, double high) {
    return {name, std::move(shape), low, high, Value()};
  }

  /// The number of values.
  std::size_t size() const {
    std::size_t product = 1;
    for (const int length : shape) product *= length;
    return product;
  }

  std::size_t bytes() const {
    return size() * std::visit([](auto value) { return sizeof value; }, zero);
  }

  std::string_view name;
  /// In row-major order.
  std::vector<int> shape;
  double low = 0;
  double high = 0;
  /// A value of the array's type.
  std::variant<std::int8_t, std::int32_t, std::int64_t, float> zero;
};

/// Moves each pointer on by one of its tensor.
inline void to_next_row(std::span<const Tensor> tensors, std::span<void*> row) {
  for (std::size_t index = 0; index < row.size(); ++index) {
    row[index] = static_cast<std::byte*>(row[index]) + tensors[index].bytes();
  }
}

}  // namespace landgrab
