// An advisory lock by which a reader tells a file that is still being written from one whose writer
// has gone. It belongs to the open file and ends when that is closed (POSIX.1-2024's F_OFD_SETLK).

#pragma once

#include <fcntl.h>

#include "process/descriptor.hpp"

namespace landgrab {

/// The first byte only: SQLite's own locks lie a gigabyte into the file.
inline struct flock lock_on_first_byte() {
  struct flock lock {};
  lock.l_type = F_WRLCK;
  lock.l_len = 1;
  return lock;
}

/// Returns false, with errno set, if another writer holds the lock or the file system has no locks.
inline bool announce_writing(int descriptor) {
  struct flock lock = lock_on_first_byte();
  return fcntl(descriptor, F_OFD_SETLK, &lock) == 0;
}

inline bool is_being_written(int descriptor) {
  struct flock lock = lock_on_first_byte();
  return fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

inline bool is_being_written(const char* path) {
  return is_being_written(Descriptor(open(path, O_RDONLY | O_CLOEXEC)).number());
}

}  // namespace landgrab
