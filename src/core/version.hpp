#pragma once

#include <string_view>

namespace landgrab {

std::string_view version();

}  // namespace landgrab
