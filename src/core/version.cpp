#include "core/version.hpp"

namespace landgrab {

std::string_view version() { return LANDGRAB_VERSION; }

}  // namespace landgrab
