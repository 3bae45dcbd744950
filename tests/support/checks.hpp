#pragma once

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "core/error.hpp"
#include "core/random.hpp"

namespace landgrab {

/// Checks `property(Random&)`, which uses RC_ASSERT, on many seeds. A failure prints its seed.
template <class Property>
bool holds_for_all_seeds(Property property) {
  return rc::check([&] {
    Random random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<Seed>())));
    property(random);
  });
}

/// Matches a call that throws an InputError whose message holds `words`.
inline auto is_refused_with(const std::string& words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

}  // namespace landgrab
