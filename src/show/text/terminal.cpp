#include "show/text/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include "process/command.hpp"

namespace landgrab {

Terminal Terminal::of(std::FILE* stream) {
  Terminal terminal;
  terminal.interactive = isatty(fileno(stream)) != 0;
  terminal.colour = terminal.interactive && environment_variable("NO_COLOR").empty() &&
                    environment_variable("TERM") != "dumb";
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    terminal.columns = size.ws_col;
    if (size.ws_row > 0) terminal.rows = size.ws_row;
  }
  return terminal;
}

}  // namespace landgrab
