#include "course/similar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <unordered_map>

#include "arena/store/stored_bots.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "match/external/package/bot_folder.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;
using BotRole = ComparedBot::Role;

/// The shortest run of tokens that counts as a match. It is two or three lines.
constexpr int match_tokens = 24;
/// A bot is taken to have at least this many tokens of its own.
constexpr int least_own_tokens = 60;
constexpr std::uintmax_t most_source_bytes = std::uintmax_t{2} << 20;
constexpr std::size_t most_passages = 30;
constexpr int most_lines_of_a_passage = 200;

/// A run of `match_tokens` tokens of one bot.
struct Window {
  std::uint64_t shape = 0;
  int file = 0;
  int token = 0;
};

std::vector<Window> windows_of(const ComparedBot& bot) {
  std::vector<Window> windows;
  for (int file = 0; file < std::ssize(bot.files); ++file) {
    const std::vector<SourceToken>& tokens = bot.files[file].tokens;
    for (int at = 0; at + match_tokens <= std::ssize(tokens); ++at) {
      // Any two tables of numbers look alike.
      const auto names = std::count_if(&tokens[at], &tokens[at] + match_tokens,
                                       [](const SourceToken& token) { return token.is_name; });
      if (names >= 3) windows.push_back({shape_of(&tokens[at], match_tokens), file, at});
    }
  }
  return windows;
}

/// Counts the tokens that some windows cover. They must come in order.
class Coverage {
 public:
  void add(const Window& window) {
    const int first = window.file == file_ ? std::max(end_, window.token) : window.token;
    file_ = window.file;
    end_ = window.token + match_tokens;
    tokens_ += end_ - first;
  }
  int tokens() const { return tokens_; }

 private:
  int file_ = -1;
  int end_ = 0;
  int tokens_ = 0;
};

/// Which bots have each shape.
class ShapeIndex {
 public:
  using Holder = std::pair<std::uint64_t, int>;

  explicit ShapeIndex(const std::vector<ComparedBot>& bots) : bots_(bots) {
    std::set<std::string> teams;
    for (int bot = 0; bot < std::ssize(bots); ++bot) {
      if (bots[bot].role == BotRole::team) teams.insert(bots[bot].team);
      for (const Window& window : windows_of(bots[bot])) holders_.emplace_back(window.shape, bot);
    }
    std::ranges::sort(holders_);
    holders_.erase(std::unique(holders_.begin(), holders_.end()), holders_.end());
    many_teams_ = std::max<std::ptrdiff_t>(4, std::ssize(teams) / 2 + 1);
  }

  std::span<const Holder> holders(std::uint64_t shape) const {
    return {std::ranges::lower_bound(holders_, shape, {}, &Holder::first),
            std::ranges::upper_bound(holders_, shape, {}, &Holder::first)};
  }

  /// The windows of a bot that count as its own, against a reference or against any other bot.
  std::vector<Window> own_windows(int bot, bool against_reference) const {
    std::vector<Window> windows = windows_of(bots_[bot]);
    std::erase_if(windows, [&](const Window& window) {
      const auto count = [&, found = holders(window.shape)](BotRole role) {
        return std::ranges::count(found, role,
                                  [&](const Holder& holder) { return bots_[holder.second].role; });
      };
      return count(BotRole::starter) > 0 || count(BotRole::team) >= many_teams_ ||
             (!against_reference && count(BotRole::reference) > 0);
    });
    return windows;
  }

 private:
  const std::vector<ComparedBot>& bots_;
  std::vector<Holder> holders_;
  std::ptrdiff_t many_teams_ = 0;
};

/// Goes through the first bot's windows, and follows each match for as long as it lasts.
std::vector<SimilarPair::Passage> passages_of(const std::array<const ComparedBot*, 2>& bots,
                                              const std::vector<Window>& left,
                                              const std::vector<Window>& right) {
  constexpr std::size_t most_places_tried = 16;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> places;
  for (std::size_t at = 0; at < right.size(); ++at) {
    std::vector<std::size_t>& known = places[right[at].shape];
    if (known.size() < most_places_tried) known.push_back(at);
  }
  const auto run_from = [&](std::size_t one, std::size_t other) {
    int length = 1;
    const auto goes_on = [&](const std::vector<Window>& windows, std::size_t first) {
      return first + length < windows.size() &&
             windows[first + length].file == windows[first].file &&
             windows[first + length].token == windows[first].token + length;
    };
    while (goes_on(left, one) && goes_on(right, other) &&
           left[one + length].shape == right[other + length].shape) {
      ++length;
    }
    return length;
  };
  std::vector<SimilarPair::Passage> passages;
  for (std::size_t at = 0; at < left.size(); ++at) {
    const auto found = places.find(left[at].shape);
    if (found == places.end()) continue;
    const std::size_t other =
        std::ranges::max(found->second, {}, [&](std::size_t place) { return run_from(at, place); });
    const int length = run_from(at, other);
    SimilarPair::Passage& passage = passages.emplace_back();
    passage.tokens = length + match_tokens - 1;
    for (const int side : {0, 1}) {
      const Window& window = side == 0 ? left[at] : right[other];
      const std::vector<SourceToken>& tokens = bots[side]->files[window.file].tokens;
      passage.file[side] = window.file;
      passage.first_line[side] = tokens[window.token].line;
      passage.last_line[side] = tokens[window.token + passage.tokens - 1].line;
    }
    at += length - 1;
  }
  std::ranges::stable_sort(passages, std::greater(), &SimilarPair::Passage::tokens);
  passages.resize(std::min(passages.size(), most_passages));
  return passages;
}

/// For each other bot: how many of this bot's own tokens it has too, and how many those are.
std::vector<std::pair<int, int>> shared_tokens(const std::vector<ComparedBot>& bots,
                                               const ShapeIndex& index, int bot) {
  std::vector<std::pair<int, int>> shared(bots.size());
  for (const bool against_reference : {false, true}) {
    Coverage own;
    std::vector<Coverage> covered(bots.size());
    for (const Window& window : index.own_windows(bot, against_reference)) {
      own.add(window);
      for (const auto& [shape, other] : index.holders(window.shape)) covered[other].add(window);
    }
    for (std::size_t other = 0; other < bots.size(); ++other) {
      const bool has_reference =
          bots[bot].role == BotRole::reference || bots[other].role == BotRole::reference;
      if (has_reference == against_reference)
        shared[other] = {covered[other].tokens(), own.tokens()};
    }
  }
  return shared;
}

std::string html_text(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    html += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return html;
}

std::string passage_cell(const ComparedBot& bot, const SimilarPair::Passage& passage, int side) {
  const ComparedBot::File& file = bot.files[passage.file[side]];
  const std::vector<std::string_view> lines = split(file.text, '\n');
  const int first = passage.first_line[side];
  const int last = passage.last_line[side];
  std::string code;
  for (int line = first; line <= std::min(last, first + most_lines_of_a_passage - 1); ++line) {
    code += fmt::format("{:5}  {}\n", line, html_text(clipped(lines.at(line - 1), 300)));
  }
  return fmt::format("<td><b>{}: {}, lines {} to {}</b><pre>{}</pre></td>", html_text(bot.label),
                     html_text(file.name), first, last, code);
}

}  // namespace

ComparedBot::ComparedBot(std::string team_name, std::string bot_label, Role its_role,
                         const std::vector<PackageFile>& sources,
                         std::vector<std::string>& warnings)
    : team(std::move(team_name)), label(std::move(bot_label)), role(its_role) {
  std::uintmax_t room = most_source_bytes;
  for (const PackageFile& source : sources) {
    if (!is_compared_source(source.name)) continue;
    const std::uintmax_t size = file_size(source.source);
    if (size > room) {
      warnings.push_back(fmt::format("{} of {} is not compared, as a bot's sources are past {} MiB",
                                     quote(source.name), label, most_source_bytes >> 20));
      continue;
    }
    room -= size;
    File& file = files.emplace_back(File{source.name, text_of_file(source.source)});
    file.tokens = source_tokens(file.name, file.text);
  }
  if (files.empty()) warnings.push_back(fmt::format("{} has no source code to compare", label));
}

std::vector<ComparedBot> bots_to_compare(const League& league, BotRole role,
                                         std::vector<std::string>& warnings) {
  std::map<std::string, BotVersion> latest;
  for (const BotVersion& version : league.versions()) {
    if (is_stored_bot(version.bot) && version.added >= latest[version.name].added) {
      latest[version.name] = version;
    }
  }
  const std::string origin =
      role == BotRole::earlier ? fs::path(league.folder()).filename().string() + '/' : "";
  std::vector<ComparedBot> bots;
  for (const auto& [name, version] : latest) {
    bots.emplace_back(origin + version.team, origin + version.label(),
                      version.is_reference ? BotRole::reference : role,
                      files_in_folder(located_in(league.folder(), version.bot)), warnings);
  }
  return bots;
}

std::vector<SimilarPair> similar_pairs(const std::vector<ComparedBot>& bots, std::size_t most) {
  const ShapeIndex index(bots);
  const auto count = static_cast<int>(bots.size());
  std::vector<std::vector<std::pair<int, int>>> shared;
  for (int bot = 0; bot < count; ++bot) shared.push_back(shared_tokens(bots, index, bot));
  std::vector<SimilarPair> pairs;
  for (int one = 0; one < count; ++one) {
    for (int other = 0; other < count && bots[one].role == BotRole::team; ++other) {
      const bool is_team = bots[other].role == BotRole::team;
      if (is_team && (other <= one || bots[other].team == bots[one].team)) continue;
      SimilarPair pair{{one, other}};
      for (const int side : {0, 1}) {
        const auto [tokens, own] = shared[pair.bots[side]][pair.bots[1 - side]];
        pair.shared[side] = static_cast<double>(tokens) / std::max(1, own);
        pair.similarity = std::max(pair.similarity,
                                   static_cast<double>(tokens) / std::max(least_own_tokens, own));
      }
      if (pair.similarity > 0) pairs.push_back(pair);
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &SimilarPair::similarity);
  pairs.resize(std::min(pairs.size(), most));
  for (SimilarPair& pair : pairs) {
    const auto [one, other] = pair.bots;
    const bool has_reference = bots[other].role == BotRole::reference;
    pair.passages = passages_of({&bots[one], &bots[other]}, index.own_windows(one, has_reference),
                                index.own_windows(other, has_reference));
  }
  return pairs;
}

std::string similar_page(const std::vector<ComparedBot>& bots,
                         const std::vector<SimilarPair>& pairs) {
  std::string page = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Similar code</title>
<style>
  :root { color-scheme: light dark; font: 15px system-ui, sans-serif }
  summary { padding: 6px 0; cursor: pointer }
  table { width: 100%; table-layout: fixed; border-collapse: collapse }
  td { padding: 8px; border: 1px solid #8888; vertical-align: top }
  pre { margin: 6px 0 0; overflow-x: auto; font-size: 12px }
</style>
<h1>Similar code</h1>
<p>The longest passages of each pair. Names, comments, strings and numbers may differ.</p>
)";
  for (const SimilarPair& pair : pairs) {
    const ComparedBot& one = bots[pair.bots[0]];
    const ComparedBot& other = bots[pair.bots[1]];
    page += fmt::format("<details{}><summary>{:.0f}%: {} and {}</summary><table>\n",
                        &pair == pairs.data() ? " open" : "", 100 * pair.similarity,
                        html_text(one.label), html_text(other.label));
    for (const SimilarPair::Passage& passage : pair.passages) {
      page += fmt::format("<tr>{}{}</tr>\n", passage_cell(one, passage, 0),
                          passage_cell(other, passage, 1));
    }
    page += "</table></details>\n";
  }
  return page + "</html>\n";
}

void export_sources(const std::vector<ComparedBot>& bots, const fs::path& folder) {
  if (exists(folder) && !(is_directory(folder) && fs::is_empty(folder))) {
    throw InputError("{} exists, and is not an empty folder", quote(folder.string()));
  }
  constexpr std::array role_folders{"teams", "earlier", "references", "starter"};
  // MOSS takes the files of one folder as one program, and no space in a path.
  const auto flat = [](std::string name) {
    std::ranges::replace_if(
        name, [](char letter) { return letter == '/' || letter == ' '; }, '_');
    return name;
  };
  std::error_code error;
  if (fs::create_directories(folder, error); error) {
    throw InputError("cannot make the folder {}: {}", quote(folder.string()), error.message());
  }
  fs::permissions(folder, fs::perms::owner_all);
  for (const ComparedBot& bot : bots) {
    const fs::path own =
        folder / role_folders.at(static_cast<std::size_t>(bot.role)) / flat(bot.label);
    fs::create_directories(own);
    for (const ComparedBot::File& file : bot.files) {
      if (std::ofstream(own / flat(file.name), std::ios::app) << file.text << std::flush) continue;
      throw std::runtime_error(fmt::format("cannot write to {}", quote(own.string())));
    }
  }
}

}  // namespace landgrab
