#include <string>
#include <string_view>

namespace landgrab {

inline std::string quote(std::string_view text) { return "'" + std::string(text) + "'"; }

}  // namespace landgrab
