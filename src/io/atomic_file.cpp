#include "io/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <random>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

/// Follows symbolic links, so that the file they point to is replaced and they are kept.
std::filesystem::path real_place(const std::string& name) {
  std::error_code error;
  auto place = std::filesystem::weakly_canonical(std::filesystem::absolute(name), error);
  if (error) throw InputError("cannot write {}: {}", quote(name), error.message());
  return place;
}

}  // namespace

AtomicFile::AtomicFile(const std::string& name, const std::string& source)
    : AtomicFile(name, source, kind_by_extension(name)) {}

AtomicFile::AtomicFile(const std::string& name, const std::string& source, FileKind kind)
    : name_(name),
      target_(real_place(name)),
      path_(target_.parent_path() / fmt::format(".landgrab-{:08x}.part", std::random_device()())),
      watch_([this] { unlink(path_.c_str()); }) {
  check_is_not_input(name, source);
  std::error_code ignored;
  if (exists(target_, ignored) && !is_regular_file(target_, ignored)) {
    throw InputError("cannot write {}: it is not a file", quote(name));
  }
  check_may_replace(name, kind);
  struct stat old {};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  file_ = Descriptor(
      open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666));
  if (!file_.is_open()) {
    const std::string reason = system_reason();
    throw InputError("cannot write {}: {}", quote(name), reason);
  }
  if (!replaces) return;
  // The same people may read it as before. Another group does not get the old one's rights.
  const bool same_group = fchown(file_.number(), static_cast<uid_t>(-1), old.st_gid) == 0;
  fchmod(file_.number(), old.st_mode & (same_group ? 0777 : 0707));
}

AtomicFile::~AtomicFile() { unlink(path_.c_str()); }

void AtomicFile::write(std::string_view bytes) const {
  if (!file_.write_all(bytes)) fail();
}

void AtomicFile::publish() const {
  if (std::rename(path_.c_str(), target_.c_str()) != 0) fail();
}

void AtomicFile::fail() const {
  const std::string reason = system_reason();
  throw std::runtime_error(fmt::format("cannot write {}: {}", quote(name_), reason));
}

std::string extension_of(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

}  // namespace landgrab
