#include "arena/engine_identity.hpp"

namespace landgrab {

std::string_view engine_identity() { return LANDGRAB_VERSION "+" LANDGRAB_ENGINE_DIGEST; }

}  // namespace landgrab
