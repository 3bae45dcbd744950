#include "league/inbox.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "io/atomic_file.hpp"
#include "league/entry.hpp"
#include "process/descriptor.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

/// More than a bot may have, so a larger submission is refused whatever the rest holds.
constexpr int most_files_stamped = 50'000;

struct ChangedMeanwhile : std::exception {};

/// Changes whenever a file of the submission does. It is empty for a folder without files.
std::string submission_stamp(const fs::path& submission) {
  std::int64_t files = 0;
  std::uint64_t sum = 0;
  const auto add = [&](const fs::path& path) {
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return;
    ++files;
    sum += checksum(fmt::format("{} {} {}.{}", path.lexically_relative(submission).string(),
                                status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec));
  };
  add(submission);
  std::error_code error;
  if (files == 0) {
    for (fs::recursive_directory_iterator entry(submission, error), end;
         !error && entry != end && files < most_files_stamped; entry.increment(error)) {
      add(entry->path());
    }
  }
  if (error) return error.message();
  return files == 0 ? "" : fmt::format("{}-{:x}", files, sum);
}

bool is_submission(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename();
  std::error_code ignored;
  return !name.starts_with('.') && !name.starts_with("__") &&
         (entry.is_directory(ignored) || extension_of(name) == ".zip");
}

/// Others can write to the inbox, so a link that stands in the file's place is never followed.
void leave_refusal(const fs::path& path, const std::string& text) {
  unlink(path.c_str());
  if (text.empty()) return;
  Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)).write_all(text);
}

}  // namespace

Inbox::Inbox(const League& league, const std::string& folder, double settle_seconds, Notify notify)
    : league_(league),
      folder_(fs::path(".") / folder),
      settle_time_(settle_seconds),
      notify_(std::move(notify)),
      taken_stamps_(league.submission_stamps()) {
  std::error_code ignored;
  if (!is_directory(folder_, ignored))
    throw InputError("--inbox {} is not a folder", quote(folder));
  const fs::path inbox = canonical(folder_);
  const fs::path home = league.folder();
  if (std::ranges::mismatch(inbox, home).in1 == inbox.end()) {
    throw InputError("--inbox {} holds the league itself: give it a folder of its own",
                     quote(folder));
  }
}

bool Inbox::collect() {
  std::set<fs::path> submissions;
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end;
       entry.increment(error)) {
    if (is_submission(*entry)) submissions.insert(entry->path());
  }
  std::map<std::string, Sighting> unsettled;
  for (const fs::path& path : submissions) {
    const std::string file = path.filename();
    const std::string stamp = submission_stamp(path);
    if (stamp.empty() || stamp == taken_stamps_[file]) continue;
    Sighting sighting = unsettled_[file];
    if (sighting.stamp != stamp) sighting = {stamp, Clock::now()};
    try {
      if (Clock::now() - sighting.since < settle_time_) {
        unsettled[file] = sighting;
      } else {
        take(path, stamp);
      }
    } catch (const ChangedMeanwhile&) {
      unsettled[file] = {};
    }
  }
  unsettled_ = std::move(unsettled);
  return !unsettled_.empty();
}

void Inbox::take(const fs::path& path, const std::string& stamp) {
  const auto check_unchanged = [&] {
    if (submission_stamp(path) != stamp) throw ChangedMeanwhile();
  };
  const std::string file = path.filename();
  std::error_code ignored;
  const std::string name = is_directory(path, ignored) ? file : path.stem().string();
  std::string refusal;
  std::string bots_stderr;
  try {
    if (is_symlink(path, ignored)) throw InputError("it is a link");
    const AddedVersion added =
        add_version(league_, {name, path, std::nullopt, false, false, check_unchanged});
    if (added.is_new) notify_(fmt::format("added {} from the inbox", added.version.label()));
  } catch (const FailedEntryCheck& failure) {
    refusal = failure.what();
    bots_stderr = failure.last_stderr;
  } catch (const InputError& error) {
    refusal = error.what();
  } catch (const fs::filesystem_error& error) {
    refusal = "it could not be copied: " + error.code().message();
  }
  if (!refusal.empty()) {
    check_unchanged();
    notify_(fmt::format("refused {} from the inbox: {}", quote(file), refusal));
    refusal += '\n' + bots_stderr;
  }
  league_.note_submission(file, stamp, name, refusal);
  leave_refusal(folder_ / (name + ".refused.txt"), refusal);
  taken_stamps_[file] = stamp;
}

}  // namespace landgrab
