#include "io/file_kind.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <memory>
#include <string_view>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"

namespace landgrab {
namespace {

std::string_view description_of(FileKind kind) {
  static constexpr std::array<std::string_view, 9> descriptions{
      "a replay",     "a position",    "a database",
      "a web page",   "a PNG picture", "a GIF",
      "an MP4 video", "a text file",   "a file of another kind"};
  return descriptions[static_cast<std::size_t>(kind)];
}

/// Whether `head` holds the JSON member "format": "NAME". Both are in lower case.
bool declares_format(std::string_view head, std::string_view name) {
  constexpr std::string_view key = R"("format")";
  const std::size_t found = head.find(key);
  if (found == std::string_view::npos) return false;
  const std::size_t value = head.find_first_not_of(" \t\r\n:\"", found + key.size());
  return value != std::string_view::npos && head.substr(value).starts_with(name);
}

/// `head` is the start of a file, in lower case.
std::optional<FileKind> kind_by_signature(std::string_view head) {
  if (head.starts_with("sqlite format 3")) return FileKind::database;
  if (head.starts_with("\x89png")) return FileKind::png;
  if (head.starts_with("gif8")) return FileKind::gif;
  if (head.size() > 8 && head.substr(4, 4) == "ftyp") return FileKind::mp4;
  head = without_byte_order_mark(head);
  head = trimmed(head);
  if (head.starts_with("<!doctype html") || head.starts_with("<html")) return FileKind::page;
  if (!head.starts_with('{')) return std::nullopt;
  if (declares_format(head, "landgrab-replay")) return FileKind::replay;
  if (declares_format(head, "landgrab-position")) return FileKind::position;
  return std::nullopt;
}

}  // namespace

std::optional<FileKind> kind_of_file(const std::string& path) {
  std::error_code error;
  if (std::filesystem::file_size(path, error) == 0 || error) return std::nullopt;
  // zlib reads plain files too.
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) return FileKind::binary;
  std::string head(4096, '\0');
  head.resize(std::max(0, gzread(file.get(), head.data(), static_cast<unsigned>(head.size()))));
  std::ranges::transform(head, head.begin(), [](unsigned char byte) { return std::tolower(byte); });

  if (const auto kind = kind_by_signature(head)) return kind;
  if (gzdirect(file.get()) == 0 && !head.empty()) return FileKind::binary;
  // A file with no signature, such as a damaged one, is taken for what its name says.
  const FileKind named = kind_by_extension(path);
  const bool is_text = !head.empty() && head.find('\0') == std::string::npos;
  return named != FileKind::text || is_text ? named : FileKind::binary;
}

FileKind kind_by_extension(const std::string& path) {
  const std::string extension = extension_of(path);
  if (is_page_name(path)) return FileKind::page;
  if (extension == ".png") return FileKind::png;
  if (extension == ".gif") return FileKind::gif;
  if (extension == ".mp4") return FileKind::mp4;
  return extension == ".gz" ? FileKind::replay : FileKind::text;
}

void check_may_replace(const std::string& path, FileKind kind) {
  const auto found = kind_of_file(path);
  if (!found || *found == kind) return;
  throw InputError("{} is {}, and is not overwritten with {}: give another name, or delete it",
                   quote(path), description_of(*found), description_of(kind));
}

void check_is_not_input(const std::string& output, const std::string& input) {
  if (std::error_code ignored; std::filesystem::equivalent(output, input, ignored)) {
    throw InputError("{} is the input, and is not overwritten", quote(output));
  }
}

}  // namespace landgrab
