#include "course/inbox.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <regex>
#include <set>
#include <thread>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/worker_pool.hpp"
#include "league/names.hpp"
#include "match/external/package/bot_archive.hpp"
#include "match/external/package/bot_folder.hpp"
#include "process/command.hpp"
#include "show/text/league_text.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// More than a bot may have, so a larger submission is refused whatever the rest holds.
constexpr int most_files_stamped = 50'000;
constexpr auto inbox_interval = 500ms;
/// A check that has taken this long no longer keeps another from starting.
constexpr auto slow_check = 3s;
constexpr std::size_t most_checks_at_once = 32;
constexpr auto retry_interval = 30s;
constexpr std::string_view receipt_suffix = ".receipt.txt";
constexpr std::string_view refusal_suffix = ".refused.txt";

struct ChangedMeanwhile : std::exception {};

bool is_inbox_clutter(const std::string& file) {
  return file.starts_with('.') || file.starts_with("__") || is_clutter(file) ||
         file.ends_with(receipt_suffix) || file.ends_with(refusal_suffix);
}

/// Others can write to the inbox, so a link that stands in the file's place is never followed. The
/// file can be read by the owner and group of the submission, if they can read that.
void leave_receipt(const fs::path& path, const std::string& text, const fs::path& submission) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  file.write_all(text);
  struct stat status {};
  if (lstat(submission.c_str(), &status) != 0 || S_ISLNK(status.st_mode)) return;
  if (status.st_uid == geteuid() && status.st_gid == getegid()) return;
  const bool is_theirs = fchown(file.number(), status.st_uid, status.st_gid) == 0;
  if (is_theirs || fchown(file.number(), geteuid(), status.st_gid) == 0) {
    fchmod(file.number(), 0600 | (status.st_mode & 0040));
  }
}

bool is_document(const Upload::Part& part) {
  return std::ranges::any_of(
      split(".doc .docx .htm .html .md .odt .pdf .ppt .pptx .rtf .txt", ' '), [&](auto known) {
        return equal_ignoring_case(known, fs::path(part.name).extension().string());
      });
}

std::optional<std::string> team_among(const std::vector<std::string>& owners,
                                      const TeamMatcher& matcher) {
  for (const std::string& owner : owners) {
    if (auto team = matcher.match(owner)) return team;
  }
  return std::nullopt;
}

std::string message_of(const std::exception_ptr& error) try {
  std::rethrow_exception(error);
} catch (const std::exception& thrown) {
  return thrown.what();
}

}  // namespace

InboxName InboxName::of(const std::string& file, bool is_folder) {
  // NAME_ID_assignsubmission_file, and then the file's name unless it is a folder.
  static const std::regex moodle(R"((.+?)(_\d+)?_assignsubmission_([a-z]+)_?(.*))");
  // NAME[_LATE]_USER_FILE_ and then the file's name.
  static const std::regex canvas(R"((.+?)(_LATE|_late)?_(\d{2,18})_(\d{2,18})_(.+))");
  // A link or a text that was entered in Canvas has no number of its own.
  static const std::regex canvas_page(R"((.+?)(_LATE|_late)?_(\d{1,18})_((link|text)\.html))");
  // Canvas adds -1, -2 and so on to a file that is uploaded again.
  static const std::regex repeat(R"(-\d{1,2}((\.tar)?\.\w+)$)");
  static const std::regex extension(R"((\.tar)?\.\w+$)", std::regex::icase);
  static const std::regex class_player(R"((.+)_player)");
  std::smatch parts;
  if (std::regex_match(file, parts, moodle)) {
    InboxName name{parts.str(1) + parts.str(2), {parts[1]}, is_folder ? "" : parts.str(4), true};
    // Older releases of Moodle name a group's submission GROUP-STUDENT.
    const std::string whole = parts[1];
    for (std::size_t at = 0; (at = whole.find('-', at + 1)) != std::string::npos;) {
      name.owners.push_back(whole.substr(at + 1));
    }
    if (parts[3] != "file") return {file, {}, "", true, false, 0, name.owners};
    return name;
  }
  if (!is_folder && std::regex_match(file, parts, canvas)) {
    return {fmt::format("{}_{}", parts.str(1), parts.str(3)),
            {parts[1], parts[3]},
            std::regex_replace(parts.str(5), repeat, "$1"),
            true,
            parts[2].matched,
            parse_integer(parts.str(4)).value_or(0)};
  }
  if (is_folder) return {file, {file}};
  if (std::regex_match(file, parts, canvas_page)) {
    return {fmt::format("{}_{}", parts.str(1), parts.str(3)),
            {parts[1], parts[3]},
            parts[4],
            true,
            parts[2].matched};
  }
  const std::string stem = std::regex_replace(file, extension, "");
  if (!is_archive(file) && !is_source_code(file)) {
    return {file, {}, "", false, false, 0, {stem, stem.substr(0, stem.rfind('_'))}};
  }
  if (!std::regex_match(stem, parts, class_player)) return {file, {stem}, file};
  return {file, {parts[1], stem}, file};
}

/// What the file system says of some files, without reading them.
struct Inbox::FileTimes {
  explicit FileTimes(const std::vector<Upload::Part>& parts) {
    for (const Upload::Part& part : parts) {
      std::error_code error;
      if (!add(part.path)) continue;
      for (fs::recursive_directory_iterator entry(part.path, error), end;
           !error && entry != end && files < most_files_stamped; entry.increment(error)) {
        // Clutter such as .git is no part of the bot, and must not make it late.
        if (is_clutter(entry->path())) {
          entry.disable_recursion_pending();
        } else {
          add(entry->path());
        }
      }
      if (error) ++files;  // So that it is refused with the reason.
    }
  }

  /// Returns whether it is a folder.
  bool add(const fs::path& path) {
    constexpr std::int64_t second = 1'000'000'000;
    const FileFacts facts = facts_of(path);
    if (facts.mode == 0) return false;
    changed = std::max(changed, facts.changed / second);
    if (S_ISDIR(facts.mode)) return true;
    ++files;
    modified = std::max(modified, std::min(facts.modified, (time_now() + 2) * second));
    sum += checksum(fmt::format("{} {} {}", path.string(), facts.size, facts.changed));
    return false;
  }

  /// Changes whenever a file does.
  std::string stamp() const { return fmt::format("{}-{:x}", files, sum); }

  std::int64_t files = 0;
  std::uint64_t sum = 0;
  /// The latest change, in seconds. Unlike `modified`, the files' owner cannot set it back.
  std::int64_t changed = 0;
  std::int64_t modified = 0;
};

struct Inbox::Entry {
  InboxName name;
  std::vector<Upload::Part> parts;
  FileTimes times{{}};
};

Inbox::Inbox(const League& league, const std::string& place, double settle_seconds, Notify notify,
             std::optional<std::int64_t> time, std::string why)
    : league_(league),
      place_(fs::path(".") / place),
      settle_time_(settle_seconds),
      notify_(std::move(notify)),
      time_(time),
      why_(std::move(why)) {
  std::error_code ignored;
  if (!is_directory(place_, ignored) && !(is_regular_file(place_, ignored) && is_archive(place_))) {
    throw InputError("the inbox {} is not a folder or an archive", quote(place));
  }
  if (is_inside(league.folder(), place_)) {
    throw InputError("the inbox {} holds the league itself: give it a folder of its own",
                     quote(place));
  }
}

/// The oldest first, so that a team's newest is the one that plays.
std::vector<Inbox::Entry> Inbox::entries_in(const fs::path& folder) const {
  std::vector<std::pair<InboxName, fs::path>> named;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    const std::string name = file.path().filename();
    std::error_code ignored;
    if (is_inbox_clutter(name)) continue;
    named.emplace_back(InboxName::of(name, file.is_directory(ignored)), file.path());
  }
  std::ranges::sort(named, {}, [](const auto& file) {
    return std::tie(file.first.source, file.first.upload, file.second);
  });
  std::vector<Entry> entries;
  for (const auto& file : named) {
    if (entries.empty() || entries.back().name.source != file.first.source) entries.emplace_back();
    Entry& entry = entries.back();
    entry.name = file.first;
    std::erase_if(entry.parts,
                  [&](const Upload::Part& part) { return part.name == entry.name.part; });
    entry.parts.push_back({file.second, entry.name.part});
  }
  for (Entry& entry : entries) {
    entry.times = FileTimes(entry.parts);
    if (std::ranges::all_of(entry.parts, is_document)) {
      entry.name.document_owners = std::exchange(entry.name.owners, {});
    }
  }
  std::ranges::stable_sort(entries, {}, [](const Entry& entry) {
    return std::pair(entry.name.upload, entry.times.modified);
  });
  return entries;
}

bool Inbox::collect() {
  const std::int64_t changes = league_.read().number("SELECT count(*) FROM log");
  if (std::exchange(changes_seen_, changes) != changes) taken_stamps_.clear();
  std::optional<TeamMatcher> matcher;
  if (!is_directory(place_)) {
    Entry download{{place_.filename()}, {{place_, ""}}};
    download.times = FileTimes(download.parts);
    if (std::exchange(taken_stamps_[""], download.times.stamp()) == download.times.stamp() ||
        take_bulk_download(download, matcher.emplace(league_))) {
      return false;
    }
    throw InputError(
        "{} is no download from Canvas or Moodle: unpack it, or use `landgrab league submit`",
        quote(download.name.source));
  }
  std::map<std::string, Sighting> unsettled;
  std::exception_ptr fault;
  const std::vector<Entry> entries = entries_in(place_);
  for (const Entry& entry : entries) {
    const std::string& source = entry.name.source;
    const std::string stamp = entry.times.stamp();
    if (stamp == taken_stamps_[source]) continue;
    Sighting sighting = unsettled_[source];
    if (sighting.stamp != stamp) sighting = {stamp, Clock::now()};
    unsettled[source] = sighting;
    if (Clock::now() - sighting.since < settle_time_) continue;
    try {
      if (!matcher) matcher.emplace(league_);
      // No team's own submission can stand for other teams'.
      const bool may_be_bulk = !entry.name.is_from_gradebook && !entry.name.owners.empty() &&
                               !matcher->match(entry.name.owners[0]);
      if (!may_be_bulk || !take_bulk_download(entry, *matcher)) take(entry, entries, *matcher);
      taken_stamps_[source] = stamp;
      unsettled.erase(source);
    } catch (const ChangedMeanwhile&) {
      unsettled[source] = {};
    } catch (const std::exception&) {
      fault = std::current_exception();
    }
  }
  unsettled_ = std::move(unsettled);
  if (fault) std::rethrow_exception(fault);
  return !unsettled_.empty();
}

bool Inbox::take_bulk_download(const Entry& entry, const TeamMatcher& matcher) {
  fs::path folder = entry.parts[0].path;
  if (is_symlink(folder)) return false;
  std::optional<StagingFolder> staging;
  std::vector<Entry> inner;
  try {
    if (!is_directory(folder)) {
      if (!is_archive(folder)) return false;
      unpack_archive(folder, staging.emplace(league_).path());
      folder = staging->path();
    }
    inner = entries_in(folder);
  } catch (const MachineError&) {
    throw;
  } catch (const InputError&) {
    if (entry.parts[0].path == place_) throw;
    return false;  // It is refused with that reason.
  } catch (const fs::filesystem_error&) {
    return false;
  }
  const auto from_gradebook =
      std::ranges::count_if(inner, [](const Entry& one) { return one.name.is_from_gradebook; });
  if (2 * from_gradebook <= std::ssize(inner)) return false;
  for (Entry& one : inner) {
    if (staging) one.times.changed = entry.times.changed;
    one.name.is_from_gradebook = true;
    take(one, inner, matcher);
  }
  return true;
}

void Inbox::take(const Entry& entry, const std::vector<Entry>& beside, const TeamMatcher& matcher) {
  const InboxName& name = entry.name;
  const auto pass_over = [&](std::string_view reason) {
    notify_(fmt::format("passed over {} in the inbox: {}", quote(name.source), reason));
  };
  if (entry.times.files == 0) return pass_over("it is empty");
  Upload upload{{}, entry.parts};
  Submission& about = upload.about;
  about.name =
      team_among(name.owners.empty() ? name.document_owners : name.owners, matcher).value_or("");
  if (name.owners.empty()) {
    const auto is_its_code = [&](const Entry& other) {
      if (other.name.owners.empty() || other.times.files == 0) return false;
      return team_among(other.name.owners, matcher) == about.name;
    };
    if (about.name.empty()) return pass_over("it is no code, and its name tells no team");
    if (std::ranges::any_of(beside, is_its_code)) {
      return pass_over(fmt::format("it is no code, and that of {} is beside it", about.name));
    }
    upload.refusal = "it is no code: hand in the bot as a source file, an archive or a folder";
    for (Upload::Part& part : upload.parts) {
      if (part.name.empty()) part.name = part.path.filename();
    }
  }
  if (about.name.empty()) {
    about.name = allowed_name(name.owners[0]);
    // Two teams that are new in one look at the inbox may be spellings of one.
    std::vector<std::string> known;
    for (const Submission& other : submissions_of(league_)) known.push_back(other.name);
    about.name = spelling_among(known, about.name).value_or(about.name);
    upload.is_unmatched = matcher.has_roster();
  }
  about.source = name.source;
  about.modified = entry.times.modified;
  upload.has_stated_time = time_ && name.is_from_gradebook && !name.is_marked_late;
  upload.has_download_time = name.is_from_gradebook && !upload.has_stated_time;
  if (name.is_marked_late) upload.missed_deadline = time_;
  if (upload.has_stated_time) upload.why = why_;
  upload.on_timed = [&](const Submission& timed) {
    notify_(fmt::format("{} of {} counts as handed in at {}", quote(timed.source),
                        printable(timed.name), utc_text(timed.time)));
  };
  about.time = upload.has_stated_time ? *time_ : std::min(entry.times.changed, time_now());
  // What is seen later is never older, whatever the order in which an inbox was copied.
  for (const Submission& other : submissions_of(league_, about.name)) {
    if (upload.has_stated_time || (other.has_download_time() && !name.is_from_gradebook)) continue;
    about.time = std::max(about.time, other.time);
  }
  upload.after_reading = [&] {
    if (FileTimes(entry.parts).stamp() != entry.times.stamp()) throw ChangedMeanwhile();
  };
  const auto received = receive(league_, upload, true);
  if (received && received->outcome == Submission::Outcome::refused) report(*received);
}

void Inbox::report(const Submission& submission) const {
  const std::vector<BotVersion> versions = league_.versions();
  const bool is_refused = submission.outcome == Submission::Outcome::refused;
  if (is_refused) {
    notify_(fmt::format("refused {} from the inbox: {}", quote(submission.source),
                        split(submission.detail, '\n').front()));
  } else {
    notify_(fmt::format(fmt::runtime(submission.outcome == Submission::Outcome::accepted
                                         ? "added {} from the inbox"
                                         : "{} came again, unchanged"),
                        versions.at(submission.entrant).label()));
  }
  if (!is_directory(place_)) return;
  const std::string stem = place_ / (submission.name.empty() ? submission.source : submission.name);
  for (const std::string_view suffix : {receipt_suffix, refusal_suffix}) {
    unlink((stem + std::string(suffix)).c_str());
  }
  leave_receipt(stem + std::string(is_refused ? refusal_suffix : receipt_suffix),
                receipt_text(submission, versions), place_ / submission.source);
}

SubmissionChecks::SubmissionChecks(const League& league, Report report, Notify notify)
    : league_(league), report_(std::move(report)), notify_(std::move(notify)) {}

bool SubmissionChecks::advance() {
  for (auto check = running_.begin(); check != running_.end();) {
    if (check->second.wait_for(0s) != std::future_status::ready) {
      ++check;
      continue;
    }
    try {
      check->second.get();
      faults_.erase(check->first);
    } catch (const std::exception& error) {
      if (!faults_.contains(check->first)) {
        notify_(fmt::format("the submission of {} is kept, and will be checked again: {}",
                            quote(check->first), error.what()));
      }
      faults_[check->first] = {std::current_exception(), Clock::now()};
    }
    check = running_.erase(check);
  }
  for (const std::string& name : names_with_pending(league_)) {
    const bool has_room =
        std::cmp_less(running_.size(), available_cores()) ||
        (Clock::now() - last_start_ > slow_check && running_.size() < most_checks_at_once);
    const bool rests = faults_.contains(name) && Clock::now() - faults_[name].time < retry_interval;
    if (!has_room || rests || running_.contains(name)) continue;
    last_start_ = Clock::now();
    running_[name] = std::async(std::launch::async, [this, name] {
      check_submissions(league_, name, report_, [this] {
        if (is_stopping_) throw std::runtime_error("stopped");
      });
    });
  }
  return !running_.empty();
}

void SubmissionChecks::finish() {
  while (advance()) std::this_thread::sleep_for(20ms);
  for (const std::string& name : names_with_pending(league_)) {
    if (faults_.contains(name)) std::rethrow_exception(faults_[name].error);
  }
}

InboxWatch::InboxWatch(const League& league, Inbox& inbox, const Notify& notify)
    : inbox_(inbox),
      notify_(notify),
      checks_(
          league, [&inbox](const Submission& submission) { inbox.report(submission); }, notify) {
  const auto now = std::chrono::steady_clock::now;
  for (const auto end = now() + 3 * inbox.settle_time(); collect() && now() < end;) {
    std::this_thread::sleep_for(100ms);
  }
  for (const auto end = now() + slow_check; checks_.advance() && now() < end;) {
    std::this_thread::sleep_for(20ms);
  }
  watching_ = std::async(std::launch::async, [this, now] {
    for (auto next = now() + inbox_interval; !is_stopping_; std::this_thread::sleep_for(20ms)) {
      if (now() < next) continue;
      collect();
      next = now() + inbox_interval;
    }
  });
}

bool InboxWatch::collect() {
  const std::exception_ptr before = std::exchange(fault_, nullptr);
  bool is_unsettled = false;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const std::exception&) {
      fault_ = std::current_exception();
    }
  };
  attempt([&] { is_unsettled = inbox_.collect(); });
  attempt([&] { checks_.advance(); });
  if (fault_ && !before) notify_("the inbox will be tried again: " + message_of(fault_));
  return is_unsettled;
}

void InboxWatch::finish() {
  is_stopping_ = true;
  watching_.get();
  checks_.finish();
  if (fault_) std::rethrow_exception(fault_);
}

}  // namespace landgrab
