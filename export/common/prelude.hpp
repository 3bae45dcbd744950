// CodinGame compiles without -O. The pragma turns optimisation on, and it comes before the standard
// headers so that those are optimised too.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__OPTIMIZE__)
#pragma GCC optimize("O3,inline,omit-frame-pointer,no-stack-protector,fp-contract=off")
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

/// The parts of C++20's library that the code below uses, so that it also compiles as C++17.
namespace landgrab::cxx20 {

template <class Value>
class span {
 public:
  constexpr span(Value* data, std::size_t size) : data_(data), size_(size) {}
  template <class Range, class = decltype(std::declval<Range&>().data())>
  constexpr span(Range&& range) : data_(range.data()), size_(range.size()) {}

  constexpr Value* data() const { return data_; }
  constexpr Value* begin() const { return data_; }
  constexpr Value* end() const { return data_ + size_; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr Value& front() const { return data_[0]; }
  constexpr Value& back() const { return data_[size_ - 1]; }
  constexpr Value& operator[](std::size_t index) const { return data_[index]; }
  constexpr span first(std::size_t count) const { return {data_, count}; }

 private:
  Value* data_;
  std::size_t size_;
};

constexpr int popcount(std::uint64_t bits) { return __builtin_popcountll(bits); }
constexpr int countr_zero(std::uint64_t bits) { return bits == 0 ? 64 : __builtin_ctzll(bits); }
constexpr int countl_zero(std::uint64_t bits) { return bits == 0 ? 64 : __builtin_clzll(bits); }

constexpr std::uint64_t bit_floor(std::uint64_t bits) {
  return bits == 0 ? 0 : std::uint64_t{1} << (63 - countl_zero(bits));
}

}  // namespace landgrab::cxx20

#if __cplusplus < 202002L
namespace landgrab {
template <class Value>
auto operator!=(const Value& left, const Value& right) -> decltype(left == right) {
  return !(left == right);
}
namespace bttc {
using landgrab::operator!=;
}
}  // namespace landgrab
#endif
