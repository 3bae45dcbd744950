#include "cli/output.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace landgrab::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_json(const Json& value) { print(to_line(value) + '\n'); }

}  // namespace landgrab::cli
