// The few parts of the standard library that the games need on a GPU. NVRTC has none, so it is
// given this file for every standard header.

#ifndef LANDGRAB_DEVICE_LIBRARY
#define LANDGRAB_DEVICE_LIBRARY

#undef assert
#define assert(condition)

namespace std {

using uint8_t = unsigned char;
using int16_t = short;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using int64_t = long;
using uint64_t = unsigned long;

template <class Value, int count>
struct array {
  constexpr Value& operator[](int index) { return values[index]; }
  constexpr const Value& operator[](int index) const { return values[index]; }
  constexpr Value* begin() { return values; }
  constexpr Value* end() { return values + count; }
  constexpr const Value* begin() const { return values; }
  constexpr const Value* end() const { return values + count; }
  bool operator==(const array& other) const {
    for (int index = 0; index < count; ++index) {
      if (!(values[index] == other.values[index])) return false;
    }
    return true;
  }

  Value values[count];
};

template <class Value>
constexpr Value min(Value left, Value right) {
  return right < left ? right : left;
}
template <class Value>
constexpr Value max(Value left, Value right) {
  return left < right ? right : left;
}
template <class Value>
constexpr Value clamp(Value value, Value low, Value high) {
  return min(max(value, low), high);
}
template <class Value>
constexpr Value abs(Value value) {
  return value < 0 ? -value : value;
}

inline float sqrt(float value) { return sqrtf(value); }
inline float exp(float value) { return expf(value); }
inline float sin(float value) { return sinf(value); }
inline float cos(float value) { return cosf(value); }

inline int popcount(uint64_t bits) { return __popcll(bits); }
inline int countl_zero(uint64_t bits) { return __clzll(bits); }
inline int countr_zero(uint64_t bits) { return __clzll(__brevll(bits)); }
inline uint64_t bit_floor(uint64_t bits) { return bits == 0 ? 0 : 1UL << (63 - countl_zero(bits)); }

// These appear only in declarations and in functions that the games never call.
class string;
class string_view;
template <class>
class span;
class milli;
namespace chrono {
template <class Count, class Period = void>
struct duration {
  template <class Other>
  explicit duration(Other);
  Count count() const;
};
using nanoseconds = duration<int64_t>;
template <class To, class From>
To round(From);
}  // namespace chrono

}  // namespace std

#endif
