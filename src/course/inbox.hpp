// A folder that teams, or the bulk downloads of Canvas and Moodle, put submissions in.

#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <filesystem>
#include <future>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/roster.hpp"
#include "course/submissions.hpp"
#include "league/locks.hpp"

namespace landgrab {

/// What the name of an inbox's entry says.
struct InboxName {
  static InboxName of(const std::string& file, bool is_folder);

  /// The same for all files of one submission.
  std::string source;
  /// The names and ids that may tell whose it is, the likeliest first. None if it is no bot.
  std::vector<std::string> owners;
  /// The file's name within the submission. Empty for a folder.
  std::string part;
  /// Whether Canvas or Moodle gave it that name.
  bool is_from_gradebook = false;
  bool is_marked_late = false;
  /// Canvas numbers its files in the order of their upload.
  std::int64_t upload = 0;
  /// In place of `owners`, for what cannot be a bot, such as a report or a link.
  std::vector<std::string> document_owners;
};

/// Records what is new in an inbox as submissions.
class Inbox {
 public:
  /// `place` is a folder, or a bulk download. An entry is taken once it has not changed for
  /// `settle_seconds`. With `time`, that is when each entry of a bulk download was handed in,
  /// unless Canvas marked it late, and `why` is for the log. Throws InputError.
  Inbox(const League& league, const std::string& place, double settle_seconds, Notify notify,
        std::optional<std::int64_t> time = {}, std::string why = {});

  std::chrono::duration<double> settle_time() const { return settle_time_; }
  /// Returns whether any entries are still to settle. What it throws is the machine's fault, and
  /// the next call tries again.
  bool collect();
  /// Tells staff of an outcome, and leaves the team's receipt in the inbox.
  void report(const Submission& submission) const;

 private:
  using Clock = std::chrono::steady_clock;
  struct FileTimes;
  struct Entry;

  struct Sighting {
    std::string stamp;
    Clock::time_point since;
  };

  std::vector<Entry> entries_in(const std::filesystem::path& folder) const;
  bool take_bulk_download(const Entry& entry, const TeamMatcher& matcher);
  void take(const Entry& entry, const std::vector<Entry>& beside, const TeamMatcher& matcher);

  const League& league_;
  std::filesystem::path place_;
  std::chrono::duration<double> settle_time_;
  Notify notify_;
  std::optional<std::int64_t> time_;
  std::string why_;
  /// The length of the league's log, which grows when the roster or a name changes.
  std::int64_t changes_seen_ = 0;
  // Both are by source.
  std::map<std::string, std::string> taken_stamps_;
  std::map<std::string, Sighting> unsettled_;
};

/// Checks a league's pending submissions, each name's on a thread of its own.
class SubmissionChecks {
 public:
  using Report = std::function<void(const Submission&)>;

  SubmissionChecks(const League& league, Report report, Notify notify);
  SubmissionChecks(const SubmissionChecks&) = delete;
  SubmissionChecks& operator=(const SubmissionChecks&) = delete;
  /// Abandons the checks under way, which leaves their submissions pending.
  ~SubmissionChecks() { is_stopping_ = true; }

  /// Starts checks that are due, and returns whether any are under way.
  bool advance();
  /// Waits for all. Throws the machine's fault, if one left a submission pending.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  struct Fault {
    std::exception_ptr error;
    Clock::time_point time;
  };

  const League& league_;
  Report report_;
  Notify notify_;
  std::atomic<bool> is_stopping_ = false;
  Clock::time_point last_start_;
  // Both are by name.
  std::map<std::string, Fault> faults_;
  std::map<std::string, std::future<void>> running_;
};

/// Collects from an inbox and checks its submissions, while the caller plays games.
class InboxWatch {
 public:
  /// Waits a few seconds at most for what is there already, so that it plays from the first game.
  InboxWatch(const League& league, Inbox& inbox, const Notify& notify);
  InboxWatch(const InboxWatch&) = delete;
  InboxWatch& operator=(const InboxWatch&) = delete;
  ~InboxWatch() { is_stopping_ = true; }

  /// Stops collecting, and waits for the checks. Throws a fault that left a submission untaken.
  void finish();

 private:
  /// Returns whether any entries are still to settle.
  bool collect();

  Inbox& inbox_;
  Notify notify_;
  SubmissionChecks checks_;
  std::exception_ptr fault_;
  std::atomic<bool> is_stopping_ = false;
  std::future<void> watching_;
};

}  // namespace landgrab
