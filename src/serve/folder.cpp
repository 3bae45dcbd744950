#include "serve/folder.hpp"

#include <sys/stat.h>
#include <zlib.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "process/writer_lock.hpp"
#include "replay/position.hpp"
#include "replay/replay_writer.hpp"

namespace landgrab::serve {
namespace {

namespace fs = std::filesystem;

/// Unpacked, if it is gzipped.
std::string start_of(const fs::path& path) {
  std::string bytes(2048, '\0');
  gzFile file = gzopen(path.c_str(), "rbe");
  if (file == nullptr) return "";
  bytes.resize(std::max(0, gzread(file, bytes.data(), static_cast<unsigned>(bytes.size()))));
  gzclose(file);
  return bytes;
}

/// Empty for a file that is none of ours.
std::string_view kind_of(const fs::path& path) {
  const std::string start = start_of(path);
  constexpr std::size_t application_id_at = 68;
  if (start.starts_with("SQLite format 3") &&
      start.find("land", application_id_at) == application_id_at) {
    return "tournament";
  }
  const std::size_t first = start.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  if (first == std::string::npos || start[first] != '{') return "";
  const auto names = [&](std::string_view format) {
    return start.find(fmt::format("\"{}\"", format)) != std::string::npos;
  };
  if (names(replay_format)) return "replay";
  return names(position_format) ? "position" : "";
}

void add_replay_header(const fs::path& path, Json& entry) {
  try {
    LineReader input(path);
    const Json header = parse_json_object(input.next().value_or(""));
    entry["game"] = as_text(member(header, "game"), "game");
    for (const Json& bot : as_list(member(header, "players"), "players")) {
      entry["players"].push_back(as_text(bot, "a player"));
    }
  } catch (const InputError&) {
    // It stays in the list, and opening it says what is wrong.
  }
}

/// A tournament's replays are reached through the tournament.
bool is_passed_over(const std::string& name) {
  return name.starts_with('.') || name.ends_with(".replays") || name == "node_modules";
}

struct Found {
  fs::path path;
  std::string_view kind;
  struct stat status {};
};

}  // namespace

Folder::Folder(const std::string& path) {
  std::error_code error;
  root_ = fs::canonical(path, error);
  if (error) throw InputError("cannot serve {}: {}", quote(path), error.message());
  if (!is_directory(root_)) throw InputError("cannot serve {}: it is not a folder", quote(path));
}

std::string Folder::find(const std::string& name) const {
  std::error_code error;
  const fs::path path = fs::canonical(root_ / name, error);
  // One answer for all, so that nothing is learnt of what lies outside.
  if (error || name.find('\0') != std::string::npos || !is_regular_file(path, error) ||
      std::ranges::mismatch(root_, path).in1 != root_.end()) {
    throw InputError("there is no file {} in the served folder", quote(name));
  }
  return path;
}

Json Folder::list() const {
  std::vector<Found> files;
  std::vector<std::pair<fs::path, int>> folders{{root_, 1}};
  int searched = 0;
  // Breadth first, so that one huge folder does not hide the files at the top.
  for (std::size_t next = 0; next < folders.size(); ++next) {
    const auto [folder, depth] = folders[next];
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end;
         entry != end && ++searched <= max_searched; entry.increment(error)) {
      Found file{entry->path()};
      if (is_passed_over(file.path.filename()) || lstat(file.path.c_str(), &file.status) != 0)
        continue;
      if (S_ISDIR(file.status.st_mode) && depth < max_depth)
        folders.emplace_back(file.path, depth + 1);
      if (S_ISREG(file.status.st_mode)) file.kind = kind_of(file.path);
      if (!file.kind.empty()) files.push_back(file);
    }
  }
  std::ranges::sort(files, std::greater(),
                    [](const Found& file) { return std::tie(file.status.st_mtime, file.path); });

  Json listing{{"folder", root_},
               {"complete", searched <= max_searched && files.size() <= max_listed},
               {"files", Json::array()}};
  files.resize(std::min(files.size(), max_listed));
  for (const auto& [path, kind, status] : files) {
    Json entry{{"name", path.lexically_relative(root_)},
               {"kind", kind},
               {"modified", status.st_mtime},
               {"live", is_being_written(path.c_str())}};
    if (kind == "replay") add_replay_header(path, entry);
    listing["files"].push_back(std::move(entry));
  }
  return listing;
}

}  // namespace landgrab::serve
