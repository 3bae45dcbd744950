#include "arena/store/engine_identity.hpp"

#include <fmt/format.h>

#include <string>

#include "core/version.hpp"

namespace landgrab {
namespace {

/// Release 0.1.0 has revision 1, but identified itself by a digest of its source.
constexpr std::string_view first_release = "0.1.0+56b167707c18";

std::string revision_suffix() { return fmt::format("+behaviour.{}", behaviour_revision); }

}  // namespace

std::string_view engine_identity() {
  static const std::string identity = std::string(version()) + revision_suffix();
  return identity;
}

bool has_same_behaviour(std::string_view identity) {
  if (identity == first_release) identity = "+behaviour.1";
  return identity.ends_with(revision_suffix());
}

}  // namespace landgrab
