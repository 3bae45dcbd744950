// What Linux's /proc tells about a tree of processes. Only threads_below allocates.

#ifndef LANDGRAB_PLAIN_POSIX

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/vfs.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstddef>
#include <cstring>

#include "core/text.hpp"
#include "process/platform.hpp"

namespace landgrab::platform {
namespace {

using Page = std::array<char, 4096>;

/// Bounds the stack. Deeper chains of processes are counted as too many, and of folders as too big.
constexpr int max_tree_depth = 64;

template <class... Args>
Descriptor open_path(fmt::format_string<Args...> format, Args&&... args) {
  std::array<char, 96> path{};
  fmt::format_to_n(path.data(), path.size() - 1, format, std::forward<Args>(args)...);
  return Descriptor(open(path.data(), O_RDONLY | O_CLOEXEC));
}

std::string_view read_start(const Descriptor& file, std::span<char> buffer) {
  const ssize_t count = pread(file.number(), buffer.data(), buffer.size(), 0);
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

std::int64_t status_field(std::string_view status, std::string_view label) {
  const std::size_t at = status.find(label);
  if (at == std::string_view::npos) return 0;
  status.remove_prefix(at + label.size());
  return parse_integer(take_word(status)).value_or(0);
}

template <class Visit>
void for_each_name_in(const Descriptor& folder, const Visit& visit) {
  alignas(dirent64) Page page;  // NOLINT(*-member-init)
  for (ssize_t count = 0;
       (count = syscall(SYS_getdents64, folder.number(), page.data(), page.size())) > 0;) {
    for (ssize_t at = 0; at < count;) {
      const char* name = &page[at] + offsetof(dirent64, d_name);
      if (std::strcmp(name, ".") != 0 && std::strcmp(name, "..") != 0) visit(name);
      decltype(dirent64::d_reclen) length = 0;
      std::memcpy(&length, &page[at] + offsetof(dirent64, d_reclen), sizeof length);
      at += length;
    }
  }
}

template <class Visit>
void for_each_number_in(const Descriptor& folder, const Visit& visit) {
  for_each_name_in(folder, [&](const char* name) {
    if (const auto number = parse_integer(name)) visit(static_cast<pid_t>(*number));
  });
}

template <class Visit>
void for_each_thread(pid_t process, const Visit& visit) {
  for_each_number_in(open_path("/proc/{}/task", process), visit);
}

template <class Visit>
void for_each_child(pid_t parent, const Visit& visit) {
  Page page;  // NOLINT(*-member-init)
  // Not every kernel lists children; then each process must be asked for its parent.
  if (access("/proc/thread-self/children", R_OK) != 0) {
    for_each_number_in(open_path("/proc"), [&](pid_t pid) {
      const std::string_view status = read_start(open_path("/proc/{}/status", pid), page);
      if (status_field(status, "\nPPid:") == parent) visit(pid);
    });
    return;
  }
  for_each_thread(parent, [&](pid_t thread) {
    const Descriptor list = open_path("/proc/{}/task/{}/children", parent, thread);
    pid_t child = 0;
    // Each number ends with a space, and may span two reads.
    for (ssize_t count = 0; (count = read(list.number(), page.data(), page.size())) > 0;) {
      for (const char digit : std::span(page.data(), static_cast<std::size_t>(count))) {
        if (digit == ' ') {
          visit(std::exchange(child, 0));
        } else {
          child = 10 * child + (digit - '0');
        }
      }
    }
  });
}

/// Returns false if the tree is too deep to be visited whole.
template <class Visit>
bool for_each_descendant(pid_t parent, const Visit& visit, int depth = 0) {
  if (depth == max_tree_depth) return false;
  bool whole = true;
  for_each_child(parent, [&](pid_t child) {
    visit(child);
    whole &= for_each_descendant(child, visit, depth + 1);
  });
  return whole;
}

/// Adds up the memory of processes, and the files that they keep in memory.
class UsageCounter {
 public:
  void add(pid_t process) {
    bool counted = false;
    for_each_thread(process, [&](pid_t thread) {
      ++usage_.threads;
      // Threads share their memory, but a first thread that has ended no longer shows it.
      if (!counted) counted = add_memory(thread);
    });
  }

  TreeUsage total() const {
    TreeUsage usage = usage_;
    // A file in memory that is also mapped shows in both.
    usage.memory_kilobytes += std::max(shared_kilobytes_, file_kilobytes_);
    return usage;
  }

 private:
  bool add_memory(pid_t thread) {
    Page page;  // NOLINT(*-member-init)
    const std::string_view status = read_start(open_path("/proc/{}/status", thread), page);
    if (status.find("\nRssAnon:") == std::string_view::npos) return false;
    usage_.memory_kilobytes +=
        status_field(status, "\nRssAnon:") + status_field(status, "\nVmSwap:");
    shared_kilobytes_ += status_field(status, "\nRssShmem:");
    add_nameless_files(thread);
    for (const char* folder : {"/tmp", "/dev/shm"}) add_private_tmpfs(thread, folder);
    return true;
  }

  void add_nameless_files(pid_t thread) {
    const Descriptor folder = open_path("/proc/{}/fd", thread);
    for_each_name_in(folder, [&](const char* name) {
      struct stat file {};
      if (fstatat(folder.number(), name, &file, 0) != 0 || !S_ISREG(file.st_mode) ||
          file.st_nlink > 0 || !is_new(file)) {
        return;
      }
      std::array<char, 16> target{};
      const bool is_memfd =
          readlinkat(folder.number(), name, target.data(), target.size() - 1) > 0 &&
          std::string_view(target.data()).starts_with("/memfd:");
      (is_memfd ? file_kilobytes_ : usage_.deleted_kilobytes) += file.st_blocks / 2;
    });
  }

  void add_private_tmpfs(pid_t thread, const char* path) {
    const Descriptor folder = open_path("/proc/{}/root{}", thread, path);
    struct stat theirs {};
    struct stat ours {};
    struct statfs space {};
    if (fstat(folder.number(), &theirs) != 0 ||
        (stat(path, &ours) == 0 && ours.st_dev == theirs.st_dev) ||
        fstatfs(folder.number(), &space) != 0 || space.f_type != TMPFS_MAGIC || !is_new(theirs)) {
      return;
    }
    file_kilobytes_ +=
        static_cast<std::int64_t>(space.f_blocks - space.f_bfree) * space.f_bsize / 1024;
  }

  /// Once the list is full, a file that several processes hold counts for each.
  bool is_new(const struct stat& file) {
    const std::pair identity(file.st_dev, file.st_ino);
    if (std::ranges::count(std::span(seen_).first(seen_count_), identity) > 0) return false;
    if (seen_count_ < seen_.size()) seen_[seen_count_++] = identity;
    return true;
  }

  TreeUsage usage_;
  std::int64_t shared_kilobytes_ = 0;
  std::int64_t file_kilobytes_ = 0;
  std::array<std::pair<dev_t, ino_t>, 256> seen_{};
  std::size_t seen_count_ = 0;
};

void add_disk_use(int parent, const char* name, int depth, std::int64_t limit,
                  std::int64_t& total) {
  struct stat entry {};
  if (total > limit) return;
  if (fstatat(parent, name, &entry, depth == 0 ? 0 : AT_SYMLINK_NOFOLLOW) != 0) {
    if (errno == EACCES) total = limit + 1;
    return;
  }
  // Even an empty file takes an inode.
  total += std::max<std::int64_t>({entry.st_blocks / 2, entry.st_size / 1024, 4});
  if (!S_ISDIR(entry.st_mode)) return;
  const Descriptor folder(
      openat(parent, name, O_DIRECTORY | O_CLOEXEC | (depth == 0 ? 0 : O_NOFOLLOW)));
  if ((!folder.is_open() && errno == EACCES) || depth == max_tree_depth) total = limit + 1;
  for_each_name_in(folder, [&](const char* inner) {
    add_disk_use(folder.number(), inner, depth + 1, limit, total);
  });
}

}  // namespace

std::vector<ThreadId> threads_below(pid_t ancestor) {
  constexpr std::size_t max_threads = 4096;
  std::vector<ThreadId> threads;
  for_each_descendant(ancestor, [&](pid_t process) {
    for_each_thread(process, [&](pid_t thread) {
      if (threads.size() < max_threads) threads.push_back({process, thread});
    });
  });
  return threads;
}

Descriptor open_thread_times(ThreadId id) {
  return open_path("/proc/{}/task/{}/schedstat", id.process, id.thread);
}

bool read_thread_times(const Descriptor& file, ThreadTimes& times) {
  std::array<char, 80> buffer{};
  std::string_view text = read_start(file, buffer);
  const auto cpu = parse_integer(take_word(text));
  const auto core_wait = parse_integer(take_word(text));
  if (!cpu || !core_wait) return false;
  times = {Duration(*cpu), Duration(*core_wait)};
  return true;
}

bool is_runnable(ThreadId id) {
  std::array<char, 128> buffer{};
  // "12 (name) R ...", where the name may itself hold a bracket.
  const std::string_view text =
      read_start(open_path("/proc/{}/task/{}/stat", id.process, id.thread), buffer);
  const std::size_t name_end = text.rfind(')');
  return name_end != std::string_view::npos && text.substr(name_end).starts_with(") R");
}

void close_descriptors_from(int first) {
  // The same number on every processor. Old headers lack its name, and kernels before 5.9 the call.
  constexpr long close_range_call = 436;
  if (syscall(close_range_call, first, ~0U, 0) == 0) return;
  const Descriptor folder = open_path("/proc/self/fd");
  for_each_number_in(folder, [&](int number) {
    if (number >= first && number != folder.number()) close(number);
  });
}

bool kill_children(pid_t parent) {
  bool any = false;
  for_each_child(parent, [&](pid_t child) { any |= kill(child, SIGKILL) == 0; });
  return any;
}

TreeUsage usage_below(pid_t ancestor) {
  UsageCounter counter;
  const bool whole = for_each_descendant(ancestor, [&](pid_t process) { counter.add(process); });
  TreeUsage usage = counter.total();
  if (!whole) usage.threads = INT_MAX;
  return usage;
}

std::int64_t disk_kilobytes(const char* path, std::int64_t limit) {
  std::int64_t total = 0;
  add_disk_use(AT_FDCWD, path, 0, limit, total);
  return total;
}

}  // namespace landgrab::platform

#endif
