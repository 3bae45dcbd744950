// What teams hand in. A submission is first recorded, with its time and a copy of its files, and
// checked afterwards. So a kill loses none, and a slow check makes no other submission late.

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "league/league.hpp"

namespace landgrab {

struct Submission {
  enum class Outcome {
    pending,
    accepted,
    /// Its bot is the same as the last version.
    unchanged,
    refused,
  };

  std::int64_t id = 0;
  /// The name that it is a version of, which is usually the team's.
  std::string name;
  /// What it was called where it was handed in.
  std::string source;
  /// Its files are in submissions/DIGEST, unless they could not be copied.
  std::string digest;
  /// When it was handed in, in seconds since 1970.
  std::int64_t time = 0;
  /// The latest time that its files claim, in nanoseconds. Anyone can set that.
  std::int64_t modified = 0;
  std::string note;
  Outcome outcome = Outcome::pending;
  /// The version that it is, or `nobody`.
  int entrant = nobody;
  /// Why it was refused, or else any warnings.
  std::string detail;

  /// Whether `time` is that of a bulk download, and so only the latest that it can have come.
  bool has_download_time() const;
  /// Whether it can have come by `end`, for all that the league knows.
  bool may_have_come_by(std::int64_t end) const;
};

std::string_view name_of(Submission::Outcome outcome);

/// In order of time. With a name, only that name's.
std::vector<Submission> submissions_of(const League& league,
                                       const std::optional<std::string>& name = {});
/// The names that have a submission still to be checked.
std::vector<std::string> names_with_pending(const League& league);

/// Files and folders that together are one submission.
struct Upload {
  struct Part {
    std::filesystem::path path;
    /// Its name within the submission. Empty for a folder whose contents are the submission.
    std::string name;
  };

  /// Its id, digest, outcome and entrant are not used.
  Submission about;
  std::vector<Part> parts;
  /// Whether the roster has no team for it. It is then refused, until a later roster has one.
  bool is_unmatched = false;
  /// If not empty, it is refused with this reason.
  std::string refusal;
  /// Whether staff gave its time. That is logged with `why`, and replaces a download's time in the
  /// same files' earlier record.
  bool has_stated_time = false;
  std::string why;
  /// Whether its time is only that of a bulk download.
  bool has_download_time = false;
  /// The deadline that Canvas says it missed.
  std::optional<std::int64_t> missed_deadline;
  /// Called with a record that has got the stated time.
  std::function<void(const Submission&)> on_timed = [](const Submission& /*timed*/) {};
  /// Called once its files have been read. It may throw to abandon the upload.
  std::function<void()> after_reading = [] {};
};

/// Records the upload, unless `only_if_new` and the league has seen the same contents before.
/// A stated time for the league's own copy of a submission corrects that submission instead.
/// Throws only if the fault is the machine's.
std::optional<Submission> receive(const League& league, const Upload& upload, bool only_if_new);

/// Checks a name's pending submissions, the oldest first, and calls `on_checked` with each. If
/// another process is checking them, it waits for that. What it throws is not the submission's
/// fault, which then stays pending.
void check_submissions(const League& league, const std::string& name,
                       const std::function<void(const Submission&)>& on_checked,
                       const std::function<void()>& check_cancelled = {});

/// The same for one submission, after any of its name that came before it. Returns it as it then
/// is. Throws InputError if there is none with that id.
Submission check_up_to(const League& league, std::int64_t id);

/// Makes each name's newest submission pending again, if it was refused. It keeps its time.
void reopen_refused(const League& league, const std::optional<std::string>& name,
                    std::string_view why);

/// What its team is told. `versions` are the league's, as they were after its check.
std::string receipt_text(const Submission& submission, const std::vector<BotVersion>& versions);
Json to_json(const Submission& submission, const League& league,
             const std::vector<BotVersion>& versions);

}  // namespace landgrab
