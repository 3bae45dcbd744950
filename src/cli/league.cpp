#include "league/league.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "cli/arena_flags.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "io/atomic_file.hpp"
#include "io/file_kind.hpp"
#include "league/entry.hpp"
#include "league/grading.hpp"
#include "league/league_run.hpp"
#include "league/league_standings.hpp"
#include "league/publish.hpp"
#include "show/text/csv.hpp"
#include "show/text/league_text.hpp"
#include "show/text/progress_bar.hpp"

namespace landgrab::cli {
namespace {

/// What every `league` command has.
struct LeagueCommand {
  void declare_folder(CLI::App& app) {
    app.add_option("DIR", folder, "the league's folder")->type_name("")->required();
  }
  League open() const { return {all_games(), folder}; }

  std::string folder;
};

void print_league(const League& league, bool all, bool json) {
  LeagueReport report = league_report(league, RunReader(all_games(), league.options().path));
  std::erase_if(report.standings, [&](const LeagueStanding& standing) {
    return !all && !standing.version.is_active();
  });
  if (!json) return print(league_text(report));
  Json object = to_json(report);
  Json& refusals = object["refusals"] = Json::array();
  for (const LeagueRefusal& refusal : report.refusals) refusals.push_back(to_json(refusal));
  print_json(object);
}

struct CreateLeague : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    game_flags.declare(app);
    launch_flags.declare(app);
    add_text_flag(app, "--players", players, "K,...", "players in a game (default: the fewest)");
    add_text_flag(app, "--seed", seed, "S", "(default: drawn)");
    add_text_flag(app, "--replays", replays, "none|failures|all",
                  "which to keep (default: failures, with each version's worst losses)");
  }

  void run() const {
    RunOptions options(game_flags.game());
    options.seed = seed_from(seed);
    options.launch = launch_flags.launch();
    if (replays) options.replays = replays_named(*replays);
    const GameInfo& info = options.game->info();
    const std::string list = players.value_or(std::to_string(info.min_players));
    std::vector<int> counts;
    for (const std::string_view count : split(list, ',')) {
      counts.push_back(
          whole_number("--players", std::string(count), info.min_players, info.max_players));
    }
    League::create(folder, options, game_flags.given(), counts);
    print(fmt::format("Created the {} league {}\n", info.title, printable(folder)));
  }

  GameFlags game_flags;
  LaunchFlags launch_flags;
  std::optional<std::string> players;
  std::optional<std::string> seed;
  std::optional<std::string> replays;
};

struct AddToLeague : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    app.add_option("NAME", entry.name, "the same name again is its next version")
        ->type_name("")
        ->required();
    app.add_option("BOT", entry.bot, "any bot; its files are copied")->type_name("")->required();
    add_text_flag(app, "--team", entry.team, "TEAM", "who may see its errors (default: NAME)");
    app.add_flag("--keep", entry.keeps_earlier, "lets the earlier versions of NAME play on");
  }

  void run() {
    const League league = open();
    entry.bot = league_bot(entry.bot);
    try {
      const AddedVersion added = add_version(league, entry);
      for (const std::string& warning : added.warnings) tell(warning);
      print(added.is_new
                ? fmt::format("Added {}\n", added.version.label())
                : fmt::format("Unchanged: that is {}, which is active\n", added.version.label()));
    } catch (const InputError& error) {
      throw InputError("{} is refused: {}", quote(entry.name), error.what());
    }
  }

  LeagueEntry entry;
};

struct RetireFromLeague : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    app.add_option("NAME", name, "NAME@VERSION, or NAME for all its versions")
        ->type_name("")
        ->required();
  }

  void run() const {
    const std::vector<BotVersion> retired = open().retire(name);
    for (const BotVersion& version : retired) print(fmt::format("Retired {}\n", version.label()));
    if (retired.empty()) print(fmt::format("{} was retired already\n", name));
  }

  std::string name;
};

struct RunLeague : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    add_text_flag(app, "--games", games, "N", "plays N more (default: until stopped)");
    CLI::Option* has_inbox = add_text_flag(app, "--inbox", inbox_folder, "FOLDER",
                                           "takes each sub-folder or .zip as that team's bot");
    add_text_flag(app, "--settle", settle, "SECONDS",
                  "how long a submission must stay unchanged (default: 3)")
        ->needs(has_inbox);
    execution.declare(app);
    app.add_flag("--json", json, "prints the standings as one JSON value");
  }

  void run() const {
    const League league = open();
    RunOptions options = league.options();
    execution.apply(options);
    std::optional<Inbox> inbox;
    if (inbox_folder) {
      const double seconds =
          Parameter::real("--settle", 3, 0, 3600, "").parse(settle.value_or("3"));
      inbox.emplace(league, *inbox_folder, seconds, tell);
    }
    LeagueRun plan{std::nullopt, inbox ? &*inbox : nullptr, tell};
    if (games) plan.games = whole_number("--games", *games, 0, most_games);
    run_games(options, League::spec(), [&](GameRunner& runner) { plan.play(league, runner); });
    print_league(league, false, json);
  }

  ExecutionFlags execution;
  std::optional<std::string> games;
  std::optional<std::string> inbox_folder;
  std::optional<std::string> settle;
  bool json = false;
};

struct ShowLeague : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    app.add_flag("--all", all, "lists the retired versions too");
    app.add_flag("--json", json, "prints one JSON value");
  }

  void run() const { print_league(open(), all, json); }

  bool all = false;
  bool json = false;
};

struct GradeLeague : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    app.add_option("-o,--out", out, "the marks")->type_name("FILE.csv")->required();
    add_text_flag(app, "--games", games, "N",
                  "for each player count, rounded up (default: every line-up in every variant)");
    app.add_option("--grid", grid, "a list that replaces the league's, as in days=50,100")
        ->type_name("OPTION=LIST")
        ->allow_extra_args(false);
    execution.declare(app);
  }

  void run() const {
    const League league = open();
    RunOptions options = league.options();
    execution.apply(options);
    Grading grading;
    if (games) grading.games = whole_number("--games", *games, 1, most_games);
    for (const std::string& text : grid) {
      const std::size_t equals = text.find('=');
      if (equals == std::string::npos) {
        throw InputError("--grid must be OPTION=LIST, not {}", quote(text));
      }
      grading.lists[league.game().options().parameter(text.substr(0, equals)).name] =
          text.substr(equals + 1);
    }
    if (kind_of_file(out) && extension_of(out) != ".csv") {
      throw InputError("{} is not a .csv file, and is not overwritten", quote(out));
    }
    { const AtomicFile fails_before_the_games(out, options.path); }
    const Grading::Outcome outcome = grading.play(league, options, run_games);
    std::string table = csv_heading(to_json(outcome.marks[0], 1));
    for (int rank = 0; const LeagueMark& mark : outcome.marks) {
      table += csv_line(to_json(mark, ++rank));
    }
    const AtomicFile file(out, options.path);
    file.write(table);
    file.publish();
    print(fmt::format("Wrote {}, from {} in {}\n", printable(out), counted(outcome.games, "game"),
                      printable(outcome.folder)));
  }

  ExecutionFlags execution;
  std::string out;
  std::optional<std::string> games;
  std::vector<std::string> grid;
};

struct PublishLeague : LeagueCommand {
  void declare(CLI::App& app) {
    declare_folder(app);
    app.add_option("-o,--out", site, "gets the folders public and teams")
        ->type_name("SITE")
        ->required();
  }

  void run() const {
    if (site.empty()) throw InputError("-o must not be empty");
    ProgressBar bar;
    const PublishedSite published = publish_league(open(), site, [&](int done, int total) {
      bar.show({done, done, total, false, "", "replays"});
    });
    bar.clear();
    print(fmt::format("Wrote {}/public and the pages of {}, with {}\n", printable(site),
                      counted(published.teams, "team"), counted(published.replays, "replay")));
  }

  std::string site;
};

void add_league(CLI::App& program) {
  CLI::App& league =
      *program.add_subcommand("league", "Rank bots that come, change and go, on one scale");
  league.require_subcommand(1);
  league.footer(
      "Examples:\n"
      "  landgrab league create week bttc --players 2,3,4\n"
      "  landgrab league add week mine bot.cpp\n"
      "  landgrab league add week baseline elbow\n"
      "  landgrab league run week --games 300");
  add_command<CreateLeague>(league, "create", "Make an empty league",
                            "  landgrab league create course voronoi --days 50,100 --sandbox");
  add_command<AddToLeague>(league, "add", "Check a bot, and add it as a name's next version",
                           "  landgrab league add course g1 submissions/g1.zip");
  add_command<RetireFromLeague>(league, "retire", "Stop a version from playing, and keep its games",
                                "  landgrab league retire course g1@2");
  add_command<RunLeague>(league, "run", "Play the games that tell the most",
                         "  landgrab league run course --inbox submissions --progress 600");
  add_command<ShowLeague>(league, "show", "Show the standings",
                          "  landgrab league show course --all");
  add_command<GradeLeague>(league, "grade", "Play a balanced tournament for marks",
                           "  landgrab league grade course -o marks.csv");
  add_command<PublishLeague>(league, "publish", "Write the public pages, and each team's own",
                             "  landgrab league publish course -o site");
}

const Registration league_registration(75, add_league);

}  // namespace
}  // namespace landgrab::cli
