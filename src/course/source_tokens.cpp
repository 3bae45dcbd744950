#include "course/source_tokens.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <string>

#include "core/random.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"

namespace landgrab {
namespace {

constexpr std::uint32_t number_token = 1;
constexpr std::uint32_t string_token = 2;

std::set<std::string_view> set_of_words(std::string_view words) {
  const std::vector<std::string_view> list = split(words, ' ');
  return {list.begin(), list.end()};
}

bool is_keyword(std::string_view word) {
  static const std::set<std::string_view> keywords = set_of_words(
      "and as assert auto bool break case catch char class const continue def del do double elif "
      "else enum except False false finally float fn for func function if impl in int is lambda "
      "let long match new None not or pass raise return sizeof static struct switch template throw "
      "True true try var void while with yield");
  return keywords.contains(word);
}

bool is_word_byte(unsigned char byte) {
  return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

class SourceScanner {
 public:
  SourceScanner(std::string_view text, bool is_script) : rest_(text), is_script_(is_script) {}

  std::vector<SourceToken> tokens() && {
    while (!rest_.empty()) {
      if (std::isspace(static_cast<unsigned char>(rest_[0])) != 0 || rest_[0] == '\\') {
        skip(1);
      } else if (is_at_ignored_line()) {
        skip(rest_.find('\n'));
      } else if (!is_script_ && rest_.starts_with("/*")) {
        skip_past("*/", 2);
      } else if (rest_[0] == '"' || rest_[0] == '\'') {
        take_string();
      } else {
        take_word_or_operator();
      }
    }
    return std::move(tokens_);
  }

 private:
  bool is_first_on_line() const { return tokens_.empty() || tokens_.back().line < line_; }

  bool is_at_ignored_line() const {
    if (rest_.starts_with(is_script_ ? "#" : "//")) return true;
    return is_first_on_line() && (rest_.starts_with("import ") || rest_.starts_with("from ") ||
                                  rest_.starts_with("#include") || rest_.starts_with("using "));
  }

  void skip(std::size_t bytes) {
    const std::string_view part = rest_.substr(0, bytes);
    line_ += static_cast<int>(std::ranges::count(part, '\n'));
    rest_.remove_prefix(part.size());
  }

  void skip_past(std::string_view end, std::size_t from) {
    const std::size_t found = rest_.find(end, from);
    skip(found == std::string_view::npos ? found : found + end.size());
  }

  void take_string() {
    const std::string three(3, rest_[0]);
    if (rest_.starts_with(three)) {
      // A docstring is a comment.
      if (!is_first_on_line()) tokens_.push_back({string_token, false, line_});
      return skip_past(three, 3);
    }
    tokens_.push_back({string_token, false, line_});
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != rest_[0] && rest_[end] != '\n') {
      end += rest_[end] == '\\' ? 2 : 1;
    }
    skip(end + 1);
  }

  void take_word_or_operator() {
    const bool is_number = std::isdigit(static_cast<unsigned char>(rest_[0])) != 0;
    const auto end = std::ranges::find_if_not(rest_, [&](char byte) {
      return is_word_byte(byte) || (is_number && (byte == '.' || byte == '\''));
    });
    const std::string_view word = rest_.substr(0, std::max<std::size_t>(1, end - rest_.begin()));
    // Braces round one statement, and a comma that ends a list, are a formatter's choice.
    if (word.find_first_of(")]}") == 0 && !tokens_.empty() &&
        tokens_.back().value == checksum(",")) {
      tokens_.pop_back();
    }
    if (is_script_ || (word != "{" && word != "}")) {
      tokens_.push_back({is_number ? number_token : checksum(word),
                         !is_number && is_word_byte(word[0]) && !is_keyword(word), line_});
    }
    skip(word.size());
  }

  std::string_view rest_;
  bool is_script_;
  int line_ = 1;
  std::vector<SourceToken> tokens_;
};

bool is_script(std::string_view file) {
  static const std::set<std::string_view> extensions = set_of_words(".py .sh .rb .jl");
  return extensions.contains(extension_of(std::string(file)));
}

}  // namespace

bool is_compared_source(std::string_view file) {
  static const std::set<std::string_view> extensions =
      set_of_words(".c .cc .cpp .cxx .h .hh .hpp .cs .go .java .js .kt .rs .scala .swift .ts");
  return is_script(file) || extensions.contains(extension_of(std::string(file)));
}

std::vector<SourceToken> source_tokens(std::string_view file, std::string_view text) {
  return SourceScanner(without_byte_order_mark(text), is_script(file)).tokens();
}

std::uint64_t shape_of(const SourceToken* first, int count) {
  std::uint64_t hash = 0;
  for (int index = 0; index < count; ++index) {
    std::uint64_t code = first[index].value;
    if (first[index].is_name) {
      int last = index - 1;
      while (last >= 0 && first[last].value != code) --last;
      code = (std::uint64_t{1} << 32) + (last < 0 ? 0 : index - last);
    }
    hash = Random(static_cast<Seed>(hash ^ code)).next();
  }
  return hash;
}

}  // namespace landgrab
