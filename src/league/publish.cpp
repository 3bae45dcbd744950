#include "league/publish.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"
#include "league/league_pages.hpp"
#include "show/page/page.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t games_listed_on_a_site = 10;
/// Of each active version's listed games, and of its kinds of error.
constexpr std::size_t replays_of_a_version = 3;

/// One folder of the site: the public one, or a team's.
struct SitePart {
  fs::path folder;
  std::optional<std::string> team;
  std::set<std::int64_t> games;
};

void choose_replays(const LeaguePages& pages, SitePart& part) {
  for (const LeagueStanding& standing : pages.report().standings) {
    if (!standing.version.is_active() || (part.team && standing.version.team != *part.team))
      continue;
    const auto& games = pages.games_of(standing.entrant);
    const auto& errors = pages.errors_of(standing.entrant);
    for (std::size_t index = 0; index < replays_of_a_version; ++index) {
      if (index < games.size()) part.games.insert(games[index].game.number);
      if (index < errors.size() && part.team) part.games.insert(errors[index].first_game);
    }
  }
}

/// The path of the game's replay, or "". A game whose replay was not kept is played again, once,
/// and that replay is used only if it ends with the same scores.
std::string replay_for(const League& league, const RunReader& reader, const GameRow& game) {
  if (game.has_replay && fs::exists(reader.replay_path(game.number))) {
    return reader.replay_path(game.number);
  }
  const std::string stem = fmt::format("{}/replayed/{}", league.folder(), game.number);
  const std::string path = stem + ".jsonl.gz";
  if (!fs::exists(path) && !fs::exists(stem + ".differs")) {
    const Job job{game.number, reader.fixture(game), Replays::all, stem + ".part"};
    if (game_row(game, play_job(league.game(), job, false).value().result).scores == game.scores) {
      fs::rename(job.replay_path, path);
    } else {
      fs::rename(job.replay_path, stem + ".differs");
      fs::resize_file(stem + ".differs", 0);
    }
  }
  return fs::exists(path) ? path : "";
}

void write_site_file(const fs::path& path, std::string_view contents) {
  std::error_code error;
  if (fs::create_directories(path.parent_path(), error); error) {
    throw InputError("cannot make the folder {}: {}", quote(path.parent_path().string()),
                     error.message());
  }
  const AtomicFile file(path, "");
  file.write(contents);
  file.publish();
}

/// Empty if the replay is damaged, or too large for a page.
std::string replay_page_for(const League& league, const LeaguePages& pages, const SitePart& part,
                            const GameRow& game, const std::string& replay_path) {
  ReplayPageOptions options{std::nullopt, {}};
  for (int seat = 0; seat < game.players; ++seat) {
    const BotVersion& version =
        std::ranges::find(pages.report().standings, game.entrants[seat], &LeagueStanding::entrant)
            ->version;
    options.names.push_back(version.label());
    options.private_seats[seat] = version.team == part.team;
  }
  try {
    ReplayReader replay(std::array{&league.game()}, replay_path);
    return replay_page(replay, options);
  } catch (const InputError&) {
    return "";
  }
}

void remove_stale_replays(const SitePart& part) {
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(part.folder / "games", error)) {
    const auto number = parse_integer(file.path().stem().string());
    if (number && file.path().extension() == ".html" && !part.games.contains(*number)) {
      fs::remove(file);
    }
  }
}

/// A folder whose team has gone, as after `add --team`, must not go on showing its versions'
/// errors.
void remove_stale_teams(const fs::path& folder, const std::set<std::string>& teams) {
  std::error_code error;
  for (const fs::directory_entry& team : fs::directory_iterator(folder, error)) {
    if (teams.contains(team.path().filename()) || !exists(team.path() / "errors.txt")) continue;
    remove_stale_replays({team.path(), std::nullopt});
    for (const char* file : {"games", "index.html", "errors.txt", ""}) {
      fs::remove(team.path() / file, error);
    }
  }
}

}  // namespace

PublishedSite publish_league(const League& league, const std::string& site,
                             const std::function<void(int done, int total)>& on_progress) {
  const fs::path root(site);
  const LeaguePages pages(league, games_listed_on_a_site);
  const std::set<std::string> teams = pages.teams();
  std::vector<SitePart> parts{{root / "public", std::nullopt}};
  for (const std::string& team : teams) parts.push_back({root / "teams" / team, team});
  int total = 0;
  for (SitePart& part : parts) {
    check_may_replace(part.folder / "index.html", FileKind::page);
    choose_replays(pages, part);
    total += static_cast<int>(part.games.size());
  }

  PublishedSite published{static_cast<int>(teams.size())};
  Json page = pages.public_json();
  page["page"] = "league";
  int done = 0;
  for (SitePart& part : parts) {
    for (const std::int64_t number : std::exchange(part.games, {})) {
      on_progress(done++, total);
      const GameRow game = pages.reader().find(number).value();
      const std::string path = replay_for(league, pages.reader(), game);
      const std::string html = path.empty() ? "" : replay_page_for(league, pages, part, game, path);
      if (html.empty()) continue;
      write_site_file(part.folder / "games" / fmt::format("{}.html", number), html);
      part.games.insert(number);
      ++published.replays;
    }
    page["replays"] = part.games;
    page["own"] = part.team ? pages.private_json(part.team) : Json();
    write_site_file(part.folder / "index.html", page_of(to_line(page)));
    if (part.team) write_site_file(part.folder / "errors.txt", pages.private_text(*part.team));
    remove_stale_replays(part);
  }
  remove_stale_teams(root / "teams", teams);
  return published;
}

}  // namespace landgrab
