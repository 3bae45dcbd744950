#include "match/seed.hpp"

#include <random>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {

Seed seed_from(const std::optional<std::string>& text) {
  // Nine digits are short enough to type again, and exact in every JSON reader.
  if (!text) return std::random_device()() % 1'000'000'000;
  if (const auto seed = parse_integer(trimmed(*text))) return *seed;
  throw InputError("the seed must be a signed 64-bit whole number, not {}", quote(*text));
}

}  // namespace landgrab
