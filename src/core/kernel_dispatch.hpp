// Calls the version of a Highway kernel that suits the machine. Include it after hwy/highway.h.
//
// Highway's own dispatch needs libhwy, and loading that calibrates a timer for several
// milliseconds. That is longer than the rest of the program takes to start.

#pragma once

#include <array>

#include "core/instruction_set.hpp"

/// Use it as `LANDGRAB_KERNEL(name)(arguments)`, in the namespace that encloses the versions.
#define LANDGRAB_KERNEL(name)                                                             \
  ([] {                                                                                   \
    static constexpr std::array<decltype(&HWY_STATIC_DISPATCH(name)), 4> versions{        \
        HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_SSE4(name),              \
        &HWY_STATIC_DISPATCH(name)};                                                      \
    const auto version = versions[static_cast<int>(::landgrab::kernel_version_in_use())]; \
    return version != nullptr ? version : versions.back();                                \
  }())
