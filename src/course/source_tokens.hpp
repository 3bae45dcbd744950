// Source code without what a copier changes: comments, layout, the text of strings, and names.

#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace landgrab {

struct SourceToken {
  /// A hash of a keyword, operator or name. All numbers have one value, and all strings another.
  std::uint32_t value = 0;
  bool is_name = false;
  /// From 1.
  int line = 0;
};

/// Whether `source_tokens` knows the language of a file with this name.
bool is_compared_source(std::string_view file);

/// For Python and the shell, or else for a language with the comments and strings of C. Imports and
/// includes are left out, since all programs have the same.
std::vector<SourceToken> source_tokens(std::string_view file, std::string_view text);

/// A hash of some tokens that stays the same when names are changed consistently. Each name counts
/// only by how far back it was last used, as in Baker's parameterized matching.
std::uint64_t shape_of(const SourceToken* first, int count);

}  // namespace landgrab
