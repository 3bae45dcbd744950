#pragma once

#include <string>

namespace landgrab {

/// Shows a URL or an absolute path with $BROWSER, or else with the desktop's own opener. The
/// browser outlives this process. Returns false if none could be started.
bool open_in_browser(const std::string& address);

}  // namespace landgrab
