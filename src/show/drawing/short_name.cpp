#include "show/drawing/short_name.hpp"

#include <algorithm>
#include <cctype>
#include <functional>
#include <set>
#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace landgrab {
namespace {

/// One UTF-8 character each.
using Letters = std::vector<std::string>;

Letters letters_of(const std::string& name) {
  Letters letters;
  for (const char byte : printable(name)) {
    const bool continues = (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
    if (!continues) letters.emplace_back();
    letters.back() += byte;
  }
  return letters;
}

bool is_in_word(const std::string& letter) {
  return letter.size() > 1 || std::isalnum(static_cast<unsigned char>(letter[0])) != 0;
}

/// For each letter, whether it is in a word where the name first differs from one of the others.
std::vector<bool> telling_letters(const Letters& letters, std::span<const std::string> names) {
  constexpr int most_differences = 3;
  constexpr int context = 6;
  const auto length = static_cast<int>(letters.size());
  // The latest differences are those from the names that are most alike.
  std::set<int, std::greater<>> differences;
  for (const std::string& name : names) {
    const Letters other = letters_of(name);
    if (other == letters) continue;
    const auto at = static_cast<int>(std::ranges::mismatch(letters, other).in1 - letters.begin());
    differences.insert(std::min(at, length - 1));
  }
  std::vector<bool> kept(length);
  for (int count = 0; const int at : differences) {
    if (++count > most_differences) break;
    int first = at;
    int end = at + 1;
    while (first > std::max(0, at - context) && is_in_word(letters[first - 1])) --first;
    while (end < std::min(length, at + context + 1) && is_in_word(letters[end])) ++end;
    std::fill(kept.begin() + first, kept.begin() + end, true);
  }
  return kept;
}

/// Each run of letters that are not kept loses its middle, down to `most` letters.
Letters shortened(const Letters& letters, const std::vector<bool>& kept, std::ptrdiff_t most) {
  Letters shown;
  for (auto run = kept.begin(); run != kept.end();) {
    const auto run_end = std::find(run, kept.end(), !*run);
    const auto first = letters.begin() + (run - kept.begin());
    const auto end = first + (run_end - run);
    if (*run || end - first <= most + 1) {
      shown.insert(shown.end(), first, end);
    } else {
      shown.insert(shown.end(), first, first + most / 2);
      shown.emplace_back("…");
      shown.insert(shown.end(), end - (most + 1) / 2, end);
    }
    run = run_end;
  }
  return shown;
}

}  // namespace

std::string short_name(const std::string& name, std::span<const std::string> names,
                       std::size_t limit) {
  Letters shown = letters_of(name);
  if (shown.size() > limit) {
    const Letters letters = shown;
    const std::vector<bool> kept = telling_letters(letters, names);
    for (auto most = static_cast<std::ptrdiff_t>(limit); most >= 0 && shown.size() > limit;
         --most) {
      shown = shortened(letters, kept, most);
    }
  }
  std::string text;
  for (const std::string& letter : shown) text += letter;
  return text;
}

}  // namespace landgrab
