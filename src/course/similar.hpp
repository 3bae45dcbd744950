// Finds code that two bots have in common.

#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "course/source_tokens.hpp"
#include "league/league.hpp"
#include "match/external/package/package_file.hpp"

namespace landgrab {

/// The source files of one bot.
struct ComparedBot {
  enum class Role {
    /// Its code is compared with that of every other team.
    team,
    /// From another league. It is compared only with this league's teams.
    earlier,
    /// Staff's. Its code does not count between teams.
    reference,
    /// Its code does not count at all.
    starter,
  };

  struct File {
    std::string name;
    std::string text;
    std::vector<SourceToken> tokens;
  };

  /// Reads the files that are source code. `warnings` gets those that are too large.
  ComparedBot(std::string team_name, std::string bot_label, Role its_role,
              const std::vector<PackageFile>& sources, std::vector<std::string>& warnings);

  std::string team;
  std::string label;
  Role role;
  std::vector<File> files;
};

/// Each name's latest version that is an outside bot, with that role unless it is a reference.
std::vector<ComparedBot> bots_to_compare(const League& league, ComparedBot::Role role,
                                         std::vector<std::string>& warnings);

struct SimilarPair {
  /// Lines, from 1, of a file of each bot.
  struct Passage {
    std::array<int, 2> file{};
    std::array<int, 2> first_line{};
    std::array<int, 2> last_line{};
    int tokens = 0;
  };

  /// Indices into the bots.
  std::array<int, 2> bots{};
  /// For each, the part of its own code that the other has too.
  std::array<double, 2> shared{};
  /// The greater of those. A few lines that are all of a tiny bot count for less.
  double similarity = 0;
  /// The longest first.
  std::vector<Passage> passages;
};

/// The `most` pairs that are most alike, best first. It takes the starter to include any code that
/// more than half of the teams have, if those are four or more.
std::vector<SimilarPair> similar_pairs(const std::vector<ComparedBot>& bots, std::size_t most);

/// An HTML page with the pairs' passages side by side.
std::string similar_page(const std::vector<ComparedBot>& bots,
                         const std::vector<SimilarPair>& pairs);

/// Writes the sources as MOSS and JPlag take them, into a folder that is new or empty: a folder for
/// each bot, below one for its role. Throws InputError.
void export_sources(const std::vector<ComparedBot>& bots, const std::filesystem::path& folder);

}  // namespace landgrab
