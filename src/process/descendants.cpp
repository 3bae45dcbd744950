#include "process/descendants.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstddef>
#include <cstring>

#include "core/text.hpp"
#include "process/descriptor.hpp"

namespace landgrab {
namespace {

using Page = std::array<char, 4096>;

template <class... Args>
Descriptor open_path(fmt::format_string<Args...> format, Args&&... args) {
  std::array<char, 64> path{};
  fmt::format_to_n(path.data(), path.size() - 1, format, std::forward<Args>(args)...);
  return Descriptor(open(path.data(), O_RDONLY | O_CLOEXEC));
}

std::string_view read_page(const Descriptor& file, Page& page) {
  const ssize_t count = read(file.number(), page.data(), page.size());
  return {page.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

std::int64_t status_field(std::string_view status, std::string_view label) {
  const std::size_t at = status.find(label);
  if (at == std::string_view::npos) return 0;
  status.remove_prefix(at + label.size());
  return parse_integer(take_word(status)).value_or(0);
}

/// Visits the entries of a folder whose names are numbers.
template <class Visit>
void for_each_number_in(const Descriptor& folder, const Visit& visit) {
  alignas(dirent64) Page page{};
  for (ssize_t count = 0; (count = getdents64(folder.number(), page.data(), page.size())) > 0;) {
    for (ssize_t at = 0; at < count;) {
      const char* entry = &page[at];
      if (const auto number = parse_integer(entry + offsetof(dirent64, d_name))) {
        visit(static_cast<pid_t>(*number));
      }
      decltype(dirent64::d_reclen) length = 0;
      std::memcpy(&length, entry + offsetof(dirent64, d_reclen), sizeof length);
      at += length;
    }
  }
}

template <class Visit>
void for_each_child(pid_t parent, const Visit& visit) {
  Page page{};
  // Not every kernel lists children; then each process must be asked for its parent.
  if (access("/proc/thread-self/children", R_OK) != 0) {
    for_each_number_in(open_path("/proc"), [&](pid_t pid) {
      const std::string_view status = read_page(open_path("/proc/{}/status", pid), page);
      if (status_field(status, "\nPPid:") == parent) visit(pid);
    });
    return;
  }
  for_each_number_in(open_path("/proc/{}/task", parent), [&](pid_t thread) {
    std::string_view list = read_page(open_path("/proc/{}/task/{}/children", parent, thread), page);
    // Each number ends with a space; a long list may be cut inside one.
    list = list.substr(0, list.rfind(' ') + 1);
    while (const auto child = parse_integer(take_word(list))) visit(static_cast<pid_t>(*child));
  });
}

std::int64_t kilobytes_below(pid_t parent, int generations) {
  std::int64_t total = 0;
  if (generations == 0) return total;
  for_each_child(parent, [&](pid_t child) {
    Page page{};
    const std::string_view status = read_page(open_path("/proc/{}/status", child), page);
    total += status_field(status, "\nRssAnon:") + status_field(status, "\nRssShmem:") +
             status_field(status, "\nVmSwap:") + kilobytes_below(child, generations - 1);
  });
  return total;
}

}  // namespace

bool kill_children_of(pid_t parent) {
  bool any = false;
  for_each_child(parent, [&](pid_t child) { any |= kill(child, SIGKILL) == 0; });
  return any;
}

std::int64_t descendants_kilobytes(pid_t ancestor) { return kilobytes_below(ancestor, 32); }

}  // namespace landgrab
