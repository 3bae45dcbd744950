// The macros of tests/data/api-*.inc. Each uses a name as a user's program would.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdlib>
#include <type_traits>

/// Stands for an argument. The checks are compiled and linked, and never run.
template <class Type>
Type any() {
  std::abort();
}

#define JOIN_NOW(left, right) left##right
#define JOIN(left, right) JOIN_NOW(left, right)
#define UNIQUE JOIN(check_, __COUNTER__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define NAME(name)   \
  namespace UNIQUE { \
  using ::name;      \
  }
#define TYPE(...) using UNIQUE = __VA_ARGS__;
#define VALUE(type, name) constexpr type UNIQUE = name;
#define FIELD(type, field, ...)                                                \
  static_assert(std::is_same_v<std::remove_reference_t<decltype(type::field)>, \
                               std::remove_reference_t<__VA_ARGS__>>);
#define CALL(result, ...) \
  result UNIQUE() { return static_cast<result>(__VA_ARGS__); }
// NOLINTEND(bugprone-macro-parentheses)
