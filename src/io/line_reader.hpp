#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "process/descriptor.hpp"

struct z_stream_s;

namespace landgrab {

/// Reads a plain or gzipped text file line by line. It accepts any line ends, a byte order mark and
/// blank lines. It never waits for input beyond the line that it returns, so it works on a pipe.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = std::size_t{16} << 20;
  /// The most that all the blank lines of a file may take, with their line ends.
  static constexpr std::size_t max_blank_bytes = std::size_t{4} << 20;

  /// "-" is standard input. Throws InputError. With `wait`, it follows a file for as long as that
  /// is being written, and calls `wait` whenever it has caught up.
  explicit LineReader(const std::string& path, std::function<void()> wait = {});
  ~LineReader();
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;

  /// The next line that is not blank, without surrounding blanks. It is valid until the next call.
  /// Throws InputError.
  std::optional<std::string_view> next();
  /// The same, but the line keeps its indentation.
  std::optional<std::string_view> next_with_indent();

  std::int64_t line_number() const { return line_; }

  /// Whether the last line lacked its line end, or the compressed data broke off.
  bool ended_abruptly() const { return unterminated_ || broke_off(); }
  bool broke_off() const { return at_end_ && inside_gzip_member_; }

  /// Runs `work`, and puts the file and the current line in front of any InputError from it.
  template <class Work>
  decltype(auto) located(Work work) const {
    try {
      return work();
    } catch (const InputError& error) {
      if (line_ == 0) throw InputError("{}: {}", name_, error.what());
      throw InputError("{}, line {}: {}", name_, line_, error.what());
    }
  }

 private:
  std::optional<std::string_view> next_even_if_blank();
  bool read_raw();
  bool read_text();
  void inflate_some();

  std::string name_;
  Descriptor file_;
  std::function<void()> wait_;
  std::unique_ptr<z_stream_s> gzip_;
  std::string raw_;
  std::string text_;
  std::size_t start_ = 0;
  std::int64_t line_ = 0;
  bool sniffed_ = false;
  bool after_return_ = false;
  bool inflate_has_more_ = false;
  bool inside_gzip_member_ = false;
  bool at_end_ = false;
  bool unterminated_ = false;
  std::size_t blank_bytes_ = 0;
};

}  // namespace landgrab
