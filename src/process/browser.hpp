#pragma once

#include <string>

namespace landgrab {

/// Shows a URL or an absolute path with $BROWSER, or else with xdg-open if there is a screen. The
/// browser outlives this process. Returns false if none could be started.
bool open_in_browser(const std::string& address);

}  // namespace landgrab
