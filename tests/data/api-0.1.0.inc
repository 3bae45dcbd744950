// Every public name in the headers of release 0.1.0, listed from their syntax tree.
// tests/compat/use_api.hpp defines the macros.

#include <landgrab/arena/archive.hpp>
// It includes arena/database.hpp arena/pairing.hpp match/any_game.hpp
namespace landgrab {
TYPE(Numbers)
FIELD(Numbers, first, std::int64_t)
FIELD(Numbers, end, std::int64_t)
TYPE(Entrant)
FIELD(Entrant, label, std::string)
FIELD(Entrant, bot, std::string)
TYPE(GameRow)
FIELD(GameRow, players, int)
FIELD(GameRow, turns, int)
FIELD(GameRow, fingerprint, std::int64_t)
FIELD(GameRow, has_replay, bool)
FIELD(GameRow, scores, PerSeat<Score>)
FIELD(GameRow, mean_ms, PerSeat<double>)
FIELD(GameRow, max_ms, PerSeat<double>)
CALL(double, any<const GameRow&>().total())
CALL(double, any<const GameRow&>().place(any<int>()))
CALL(double, any<const GameRow&>().merit(any<int>(), any<Measure>()))
TYPE(Archive)
CALL(void, Archive(any<Games>(), any<const std::string &>()))
CALL(const std::string &, any<const Archive&>().path())
CALL(const AnyGame &, any<const Archive&>().game())
CALL(const std::string &, any<const Archive&>().setting(any<const std::string &>()))
CALL(std::int64_t, any<const Archive&>().number_setting(any<const std::string &>()))
CALL(int, any<const Archive&>().players())
CALL(const std::vector<Settings> &, any<const Archive&>().variants())
CALL(const std::vector<Entrant> &, any<const Archive&>().entrants())
CALL(std::int64_t, any<const Archive&>().count())
CALL(std::optional<GameRow>, any<const Archive&>().find(any<std::int64_t>()))
CALL(void, any<const Archive&>().for_each_game(any<const std::function<void (const GameRow &)> &>()))
CALL(void, any<const Archive&>().for_each_trouble(any<Numbers>(), any<const std::function<void (const GameRow &, int, const PlayerResult &)> &>()))
CALL(std::vector<Numbers>, any<const Archive&>().missing(any<Numbers>()))
CALL(Result, any<const Archive&>().result(any<std::int64_t>()))
CALL(Fixture, any<const Archive&>().fixture(any<const Pairing &>()))
CALL(std::string, any<const Archive&>().replay_folder())
CALL(std::string, any<const Archive&>().replay_path(any<std::int64_t>()))
}

#include <landgrab/arena/bot_files.hpp>
// It includes match/any_game.hpp
namespace landgrab {
TYPE(BotFile)
FIELD(BotFile, bot, std::string)
FIELD(BotFile, path, std::string)
FIELD(BotFile, digest, std::string)
TYPE(BotFiles)
CALL(void, BotFiles(any<const AnyGame &>(), any<const std::vector<std::string> &>()))
CALL(const std::vector<BotFile> &, any<const BotFiles&>().all())
CALL(bool, any<const BotFiles&>().has(any<const BotFile &>()))
CALL(std::optional<BotFile>, any<BotFiles&>().changed())
}

#include <landgrab/arena/comparison.hpp>
// It includes arena/scales.hpp arena/season.hpp
namespace landgrab {
TYPE(Comparison)
FIELD(Comparison, new_bot, std::string)
FIELD(Comparison, old_bot, std::string)
FIELD(Comparison, field, std::vector<std::string>)
FIELD(Comparison, measure, Measure)
FIELD(Comparison, margin, std::optional<double>)
FIELD(Comparison, max_games, std::int64_t)
CALL(Charter, any<const Comparison&>().charter(any<int>()))
CALL(int, any<const Comparison&>().games_per_round(any<int>()))
CALL(Finding, any<const Comparison&>().play(any<Season &>()))
CALL(Finding, any<const Comparison&>().play(any<Season &>(), any<int>(), any<int>(), any<int>(), any<std::int64_t>()))
}

#include <landgrab/arena/dask_executor.hpp>
// It includes arena/executor.hpp arena/worker.hpp
namespace landgrab {
CALL(std::unique_ptr<Executor>, connect_to_dask(any<const std::string &>(), any<const Requirements &>(), any<std::function<void ()>>()))
}

#include <landgrab/arena/database.hpp>
namespace landgrab {
TYPE(Database)
TYPE(Database::Access)
VALUE(Database::Access, Database::Access::read)
VALUE(Database::Access, Database::Access::write)
CALL(void, Database(any<std::string>(), any<Database::Access>()))
CALL(const std::string &, any<const Database&>().path())
CALL(void, any<const Database&>().execute(any<const std::string &>()))
CALL(bool, any<const Database&>().attempt(any<const char *>()))
CALL(std::int64_t, any<const Database&>().number(any<std::string_view>()))
TYPE(Statement)
CALL(void, Statement(any<const Database &>(), any<std::string_view>()))
CALL(bool, any<Statement&>().step())
CALL(void, any<Statement&>().reset())
CALL(bool, any<const Statement&>().is_null(any<int>()))
CALL(std::int64_t, any<const Statement&>().integer(any<int>()))
CALL(double, any<const Statement&>().real(any<int>()))
CALL(std::string, any<const Statement&>().text(any<int>()))
}

#include <landgrab/arena/engine_identity.hpp>
namespace landgrab {
CALL(std::string_view, engine_identity())
}

#include <landgrab/arena/executor.hpp>
// It includes arena/job.hpp
namespace landgrab {
TYPE(Programme)
FIELD(Programme, count, std::int64_t)
FIELD(Programme, job, std::function<Job (std::int64_t)>)
FIELD(Programme, take, std::function<bool (const Played &)>)
TYPE(Executor)
CALL(void, any<Executor&>().play(any<const Programme &>()))
}

#include <landgrab/arena/fingerprint.hpp>
// It includes match/spectator.hpp
namespace landgrab {
TYPE(Fingerprint)
CALL(void, any<Fingerprint&>().started(any<const Scene &>()))
CALL(void, any<Fingerprint&>().turn_played(any<const Scene &>(), any<int>(), any<std::span<const Answer>>()))
CALL(void, any<Fingerprint&>().finished(any<const Scene &>(), any<const Result &>()))
CALL(void, any<Fingerprint&>().add(any<std::int64_t>()))
CALL(std::int64_t, any<const Fingerprint&>().value())
}

#include <landgrab/arena/illustrated_report.hpp>
// It includes arena/archive.hpp
namespace landgrab {
TYPE(decltype(worst_losses_of_a_bot))
CALL(Json, illustrated_report(any<const Archive &>()))
CALL(Json, latest_games(any<const Archive &>(), any<std::int64_t>(), any<std::optional<int>>(), any<std::size_t>()))
}

#include <landgrab/arena/job.hpp>
// It includes match/any_game.hpp
namespace landgrab {
TYPE(Replays)
VALUE(Replays, Replays::none)
VALUE(Replays, Replays::failures)
VALUE(Replays, Replays::all)
TYPE(Job)
FIELD(Job, number, std::int64_t)
FIELD(Job, fixture, Fixture)
FIELD(Job, replays, Replays)
FIELD(Job, replay_path, std::string)
FIELD(Job, wants_fingerprint, bool)
TYPE(Played)
FIELD(Played, number, std::int64_t)
FIELD(Played, result, Result)
FIELD(Played, fingerprint, std::optional<std::int64_t>)
FIELD(Played, has_replay, bool)
CALL(bool, any_outside(any<const AnyGame &>(), any<const std::vector<std::string> &>()))
CALL(std::optional<Played>, play_job(any<const AnyGame &>(), any<const Job &>(), any<const std::atomic<bool> &>()))
CALL(std::string, play_command(any<const AnyGame &>(), any<const Fixture &>()))
}

#include <landgrab/arena/launch_text.hpp>
// It includes match/launch.hpp
namespace landgrab {
CALL(std::string, shell_line(any<const std::vector<std::string> &>()))
CALL(decltype(any<std::vector<std::pair<std::string, std::string>>>()), launch_settings(any<const Launch &>()))
CALL(Launch, launch_from(any<const std::function<std::string (const std::string &)> &>()))
CALL(std::vector<std::string>, launch_arguments(any<const Launch &>()))
}

#include <landgrab/arena/line_ups.hpp>
// It includes arena/pairing.hpp
namespace landgrab {
TYPE(LineUps)
CALL(void, LineUps(any<int>(), any<int>()))
CALL(int, any<const LineUps&>().shifts())
CALL(std::int64_t, any<const LineUps&>().patterns())
CALL(PerSeat<int>, any<const LineUps&>().at(any<std::int64_t>(), any<std::int64_t>()))
TYPE(Field)
CALL(void, Field(any<int>(), any<int>(), any<int>()))
CALL(Field, Field::of(any<int>(), any<std::size_t>(), any<int>(), any<int>()))
CALL(int, any<const Field&>().size())
CALL(std::int64_t, any<const Field&>().arrangements())
CALL(PerSeat<int>, any<const Field&>().around(any<int>(), any<int>(), any<std::int64_t>()))
CALL(std::int64_t, turn_of(any<std::int64_t>(), any<int>()))
}

#include <landgrab/arena/means.hpp>
namespace landgrab {
TYPE(Estimate)
FIELD(Estimate, mean, double)
FIELD(Estimate, low, double)
FIELD(Estimate, high, double)
CALL(Estimate, any<const Estimate&>().within(any<double>(), any<double>()))
TYPE(RoundSums)
CALL(void, any<RoundSums&>().add(any<std::int64_t>(), any<double>()))
CALL(void, any<RoundSums&>().merge(any<RoundSums>()))
CALL(std::int64_t, any<const RoundSums&>().count())
CALL(Estimate, estimate_mean(any<std::span<const RoundSums>>()))
CALL(double, student_975(any<double>()))
}

#include <landgrab/arena/pairing.hpp>
// It includes core/random.hpp core/seats.hpp
namespace landgrab {
TYPE(decltype(most_games))
TYPE(decltype(max_entrants))
TYPE(Pairing)
FIELD(Pairing, number, std::int64_t)
FIELD(Pairing, round, std::int64_t)
FIELD(Pairing, variant, int)
FIELD(Pairing, seed, Seed)
FIELD(Pairing, entrants, PerSeat<int>)
TYPE(Schedule)
CALL(Pairing, pairing_in_round(any<std::int64_t>(), any<std::int64_t>(), any<int>(), any<Seed>()))
}

#include <landgrab/arena/rating.hpp>
// It includes arena/archive.hpp arena/means.hpp
namespace landgrab {
TYPE(GameSource)
CALL(std::vector<Estimate>, rate(any<int>(), any<const GameSource &>()))
NAME(landgrab::for_each_duel)
}

#include <landgrab/arena/report.hpp>
// It includes arena/archive.hpp
namespace landgrab {
CALL(Json, summary_json(any<const Archive &>()))
CALL(Json, report_json(any<const Archive &>()))
CALL(Json, report_with_heat_map(any<const Archive &>()))
TYPE(decltype(report_tables))
CALL(void, for_each_row(any<const Archive &>(), any<std::string_view>(), any<const std::function<void (const Json &)> &>()))
}

#include <landgrab/arena/scales.hpp>
// It includes arena/archive.hpp arena/fingerprint.hpp arena/sequential_test.hpp
namespace landgrab {
TYPE(Finding)
TYPE(Finding::Stop)
VALUE(Finding::Stop, Finding::Stop::verdict)
VALUE(Finding::Stop, Finding::Stop::max_games)
VALUE(Finding::Stop, Finding::Stop::copies)
FIELD(Finding, verdict, Verdict)
FIELD(Finding, stop, Finding::Stop)
FIELD(Finding, measure, Measure)
FIELD(Finding, difference, Estimate)
FIELD(Finding, margin, double)
FIELD(Finding, new_mean, double)
FIELD(Finding, old_mean, double)
FIELD(Finding, games, Numbers)
FIELD(Finding, rounds, std::int64_t)
FIELD(Finding, copies, std::int64_t)
CALL(Json, any<const Finding&>().to_json(any<const Archive &>()))
TYPE(Scales)
TYPE(Scales::Rules)
FIELD(Scales::Rules, games_per_round, int)
FIELD(Scales::Rules, measure, Measure)
FIELD(Scales::Rules, margin, std::optional<double>)
FIELD(Scales::Rules, first_look, std::int64_t)
FIELD(Scales::Rules, cycle, std::int64_t)
CALL(void, Scales(any<const Scales::Rules &>()))
CALL(bool, any<Scales&>().add(any<const GameRow &>()))
CALL(const Finding &, any<const Scales&>().finding())
}

#include <landgrab/arena/schema.hpp>
namespace landgrab {
TYPE(decltype(database_id))
TYPE(decltype(database_version))
TYPE(decltype(database_schema))
}

#include <landgrab/arena/season.hpp>
// It includes arena/executor.hpp arena/store.hpp arena/variants.hpp
namespace landgrab {
TYPE(Setup)
CALL(void, Setup(any<const AnyGame &>()))
FIELD(Setup, game, const AnyGame *)
FIELD(Setup, variants, Variants)
FIELD(Setup, players, int)
FIELD(Setup, seed, Seed)
FIELD(Setup, any_seed, bool)
FIELD(Setup, launch, Launch)
FIELD(Setup, path, std::string)
FIELD(Setup, replays, Replays)
FIELD(Setup, jobs, int)
FIELD(Setup, dask, std::string)
FIELD(Setup, on_no_workers, std::function<void ()>)
TYPE(Charter)
FIELD(Charter, command, std::string)
FIELD(Charter, bots, std::vector<std::string>)
FIELD(Charter, terms, std::vector<Term>)
TYPE(Progress)
FIELD(Progress, done, std::int64_t)
FIELD(Progress, played_now, std::int64_t)
FIELD(Progress, total, std::int64_t)
FIELD(Progress, at_most, bool)
FIELD(Progress, note, std::string)
TYPE(Season)
CALL(void, Season(any<const Setup &>(), any<const Charter &>()))
CALL(const Archive &, any<const Season&>().archive())
CALL(Seed, any<const Season&>().seed())
CALL(int, any<const Season&>().variants())
CALL(int, any<Season&>().enter(any<const std::string &>()))
CALL(void, any<Season&>().play(any<Numbers>(), any<const Schedule &>()))
CALL(void, any<Season&>().play(any<Numbers>(), any<const Schedule &>(), any<const std::function<bool (const GameRow &)> &>()))
CALL(void, any<Season&>().watch(any<std::function<void (const Progress &)>>()))
CALL(void, any<Season&>().begin_stage(any<std::int64_t>(), any<bool>()))
CALL(void, any<Season&>().set_note(any<std::string>()))
CALL(Progress, any<Season&>().interrupt())
}

#include <landgrab/arena/sequential_test.hpp>
// It includes arena/means.hpp
namespace landgrab {
TYPE(Verdict)
VALUE(Verdict, Verdict::undecided)
VALUE(Verdict, Verdict::better)
VALUE(Verdict, Verdict::worse)
VALUE(Verdict, Verdict::equal)
CALL(std::string_view, name_of(any<Verdict>()))
TYPE(SequentialTest)
CALL(void, SequentialTest())
CALL(void, SequentialTest(any<double>()))
CALL(void, any<SequentialTest&>().add(any<double>()))
CALL(std::int64_t, any<const SequentialTest&>().count())
CALL(Estimate, any<const SequentialTest&>().estimate())
CALL(Verdict, any<const SequentialTest&>().verdict(any<double>()))
}

#include <landgrab/arena/spsa.hpp>
// It includes core/random.hpp
namespace landgrab {
TYPE(Knob)
FIELD(Knob, low, double)
FIELD(Knob, high, double)
FIELD(Knob, start, double)
FIELD(Knob, whole, bool)
TYPE(Spsa)
TYPE(Spsa::Point)
TYPE(Spsa::Probe)
FIELD(Spsa::Probe, plus, Spsa::Point)
FIELD(Spsa::Probe, minus, Spsa::Point)
CALL(void, Spsa(any<std::vector<Knob>>(), any<Seed>()))
CALL(std::vector<Spsa::Probe>, any<Spsa&>().ask(any<int>()))
CALL(void, any<Spsa&>().tell(any<std::span<const double>>()))
CALL(Spsa::Point, any<const Spsa&>().best())
}

#include <landgrab/arena/standings.hpp>
// It includes arena/archive.hpp arena/means.hpp
namespace landgrab {
TYPE(Form)
CALL(void, Form(any<int>()))
CALL(void, any<Form&>().add(any<const GameRow &>(), any<int>()))
CALL(Form, any<const Form&>().only(any<const std::vector<bool> &>()))
CALL(std::int64_t, any<const Form&>().seats())
FIELD(Form, scores, std::vector<RoundSums>)
FIELD(Form, shares, std::vector<RoundSums>)
FIELD(Form, places, std::vector<RoundSums>)
TYPE(HeadToHead)
FIELD(HeadToHead, wins, std::int64_t)
FIELD(HeadToHead, draws, std::int64_t)
FIELD(HeadToHead, losses, std::int64_t)
FIELD(HeadToHead, leads, RoundSums)
TYPE(Standing)
CALL(void, Standing(any<int>(), any<int>(), any<int>(), any<int>()))
FIELD(Standing, entrant, int)
FIELD(Standing, games, std::int64_t)
FIELD(Standing, wins, std::int64_t)
FIELD(Standing, draws, std::int64_t)
FIELD(Standing, rating, Estimate)
FIELD(Standing, form, Form)
FIELD(Standing, by_seat, std::vector<Form>)
FIELD(Standing, against, std::vector<HeadToHead>)
FIELD(Standing, troubles, std::array<std::int64_t, 4>)
FIELD(Standing, sum_of_mean_ms, double)
FIELD(Standing, max_ms, double)
TYPE(Standings)
CALL(void, Standings(any<const Archive &>()))
FIELD(Standings, table, std::vector<Standing>)
FIELD(Standings, distinct, std::vector<Standing>)
FIELD(Standings, games, std::int64_t)
FIELD(Standings, largest_total, double)
FIELD(Standings, seed_is_idle, bool)
}

#include <landgrab/arena/store.hpp>
// It includes arena/archive.hpp arena/bot_files.hpp arena/job.hpp process/descriptor.hpp
namespace landgrab {
TYPE(Term)
FIELD(Term, name, std::string)
FIELD(Term, value, std::string)
FIELD(Term, binding, bool)
TYPE(WriterLock)
CALL(void, WriterLock(any<const std::string &>()))
TYPE(Store)
CALL(void, Store(any<const std::string &>(), any<const AnyGame &>(), any<const std::vector<Term> &>(), any<const std::vector<Settings> &>(), any<const BotFiles &>()))
CALL(int, any<Store&>().enter(any<const Entrant &>()))
CALL(void, any<Store&>().add(any<const Pairing &>(), any<const Played &>()))
CALL(void, any<Store&>().settle())
}

#include <landgrab/arena/thread_executor.hpp>
// It includes arena/executor.hpp
namespace landgrab {
TYPE(ThreadExecutor)
CALL(void, ThreadExecutor(any<const AnyGame &>(), any<int>()))
CALL(void, any<ThreadExecutor&>().play(any<const Programme &>()))
}

#include <landgrab/arena/tournament.hpp>
// It includes arena/season.hpp
namespace landgrab {
TYPE(Tournament)
FIELD(Tournament, bots, std::vector<std::string>)
FIELD(Tournament, gauntlet, bool)
FIELD(Tournament, games, std::int64_t)
CALL(Charter, any<const Tournament&>().charter())
CALL(Schedule, any<const Tournament&>().schedule(any<int>(), any<int>(), any<Seed>()))
CALL(void, any<const Tournament&>().play(any<Season &>()))
}

#include <landgrab/arena/troubles.hpp>
// It includes arena/archive.hpp
namespace landgrab {
TYPE(decltype(most_troubles_listed))
CALL(Json, trouble_json(any<const Archive &>(), any<const GameRow &>(), any<int>(), any<const PlayerResult &>()))
CALL(Json, failures_json(any<const Archive &>(), any<Numbers>()))
CALL(Json, game_json(any<const Archive &>(), any<std::int64_t>()))
}

#include <landgrab/arena/tunable_bot.hpp>
// It includes arena/spsa.hpp match/any_game.hpp match/bot_string.hpp
namespace landgrab {
TYPE(decltype(max_knobs))
TYPE(TunableBot)
CALL(void, TunableBot(any<const AnyGame &>(), any<std::string>(), any<const std::vector<std::string> &>()))
CALL(const std::vector<std::string> &, any<const TunableBot&>().names())
CALL(const std::vector<Knob> &, any<const TunableBot&>().knobs())
CALL(Spsa::Point, any<const TunableBot&>().start())
CALL(std::string, any<const TunableBot&>().text_of(any<std::size_t>(), any<double>()))
CALL(std::string, any<const TunableBot&>().with(any<const Spsa::Point &>()))
}

#include <landgrab/arena/tuning.hpp>
// It includes arena/comparison.hpp arena/tunable_bot.hpp
namespace landgrab {
TYPE(Tuning)
FIELD(Tuning, bot, TunableBot)
FIELD(Tuning, field, std::vector<std::string>)
FIELD(Tuning, measure, Measure)
FIELD(Tuning, games, std::int64_t)
FIELD(Tuning, batch, int)
FIELD(Tuning, check_games, std::int64_t)
CALL(Charter, any<const Tuning&>().charter(any<int>()))
CALL(Json, any<const Tuning&>().play(any<Season &>()))
}

#include <landgrab/arena/variants.hpp>
// It includes match/any_game.hpp
namespace landgrab {
TYPE(decltype(max_variants))
TYPE(Variants)
CALL(void, Variants(any<const AnyGame &>()))
CALL(void, Variants(any<const AnyGame &>(), any<const std::map<std::string, std::string> &>()))
CALL(int, any<const Variants&>().count())
CALL(const std::vector<Settings> &, any<const Variants&>().all())
CALL(decltype(any<const std::map<std::string, std::string> &>()), any<const Variants&>().lists())
}

#include <landgrab/arena/worker.hpp>
// It includes arena/bot_files.hpp arena/job.hpp
namespace landgrab {
TYPE(Requirements)
FIELD(Requirements, game, const AnyGame *)
FIELD(Requirements, bots, std::vector<std::string>)
FIELD(Requirements, files, std::vector<BotFile>)
FIELD(Requirements, launch, Launch)
CALL(Json, any<const Requirements&>().to_json())
CALL(Json, job_to_json(any<const Job &>()))
CALL(Played, played_from_json(any<const Json &>()))
CALL(void, work(any<Games>(), any<std::istream &>(), any<const std::function<void (const Json &)> &>()))
}

#include <landgrab/bots/bttc/champion.hpp>
// It includes bttc/game.hpp core/bot.hpp
namespace landgrab::bttc {
CALL(BotRecipe<BackToTheCode>, champion_bot())
}

#include <landgrab/bots/bttc/chronicle.hpp>
// It includes bots/bttc/walk.hpp
namespace landgrab::bttc {
TYPE(Chronicle)
CALL(void, any<Chronicle&>().observe(any<const State &>()))
CALL(bool, any<const Chronicle&>().just_rewound())
CALL(int, any<const Chronicle&>().length())
CALL(const State &, any<const Chronicle&>().ago(any<int>()))
CALL(Path, any<const Chronicle&>().last_steps(any<int>(), any<int>()))
CALL(const Path &, any<const Chronicle&>().undone_steps(any<int>()))
}

#include <landgrab/bots/bttc/elbow.hpp>
// It includes bots/bttc/walk.hpp bttc/game.hpp core/bot.hpp
namespace landgrab::bttc {
TYPE(Elbow)
FIELD(Elbow, target, Cell)
FIELD(Elbow, x_first, bool)
CALL(Cell, any<const Elbow&>().step_from(any<Cell>()))
CALL(Path, any<const Elbow&>().path_from(any<Cell>()))
CALL(int, any<const Elbow&>().cells_taken(any<const State &>(), any<int>()))
CALL(BotRecipe<BackToTheCode>, elbow_bot())
}

#include <landgrab/bots/bttc/endgame.hpp>
// It includes bttc/state.hpp
namespace landgrab::bttc {
TYPE(decltype(max_endgame_cells))
CALL(std::optional<Cell>, solve_race(any<const State &>(), any<int>()))
}

#include <landgrab/bots/bttc/forecast.hpp>
// It includes bots/bttc/route.hpp
namespace landgrab::bttc {
TYPE(Forecast)
TYPE(decltype(Forecast::guess_count))
TYPE(Forecast::Guesses)
TYPE(Forecast::End)
FIELD(Forecast::End, cell, Cell)
FIELD(Forecast::End, step, int)
CALL(void, any<Forecast&>().clear())
CALL(void, any<Forecast&>().add_guess(any<int>(), any<const State &>(), any<int>(), any<std::span<const Cell>>()))
CALL(const Bitboard &, any<const Forecast&>().touched())
CALL(decltype(any<std::span<const Forecast::End>>()), any<const Forecast&>().ends())
CALL(Forecast::Guesses, any<const Forecast&>().taken_by(any<Cell>(), any<int>()))
CALL(Forecast::Guesses, any<const Forecast&>().spoilt_by(any<Cell>(), any<int>()))
CALL(double, any<const Forecast&>().stake(any<Forecast::Guesses>()))
CALL(double, Forecast::share(any<Forecast::Guesses>()))
}

#include <landgrab/bots/bttc/minimax.hpp>
// It includes bttc/game.hpp core/bot.hpp
namespace landgrab::bttc {
TYPE(Minimax)
CALL(void, Minimax(any<double>(), any<int>()))
CALL(Cell, any<Minimax&>().choose(any<const State &>()))
CALL(int, any<const Minimax&>().depth())
CALL(std::vector<Parameter>, minimax_parameters(any<const std::string &>()))
CALL(BotRecipe<BackToTheCode>, minimax_bot())
}

#include <landgrab/bots/bttc/planner.hpp>
// It includes bots/bttc/forecast.hpp bots/bttc/route.hpp
namespace landgrab::bttc {
TYPE(Temperament)
FIELD(Temperament, overhead, double)
FIELD(Temperament, pace, double)
FIELD(Temperament, trust, double)
FIELD(Temperament, hostility, double)
FIELD(Temperament, reaction, double)
FIELD(Temperament, contest, double)
FIELD(Temperament, voronoi, double)
FIELD(Temperament, erosion, double)
FIELD(Temperament, commitment, double)
FIELD(Temperament, depth, double)
FIELD(Temperament, momentum, double)
FIELD(Temperament, ahead, Cell)
TYPE(Rival)
FIELD(Rival, pawn, Cell)
FIELD(Rival, forecast, const Forecast *)
FIELD(Rival, spite, double)
FIELD(Rival, undoing, double)
TYPE(Rating)
FIELD(Rating, score, double)
FIELD(Rating, cells, double)
FIELD(Rating, steps, int)
TYPE(Plan)
FIELD(Plan, route, Route)
FIELD(Plan, rating, Rating)
TYPE(Planner)
CALL(void, Planner(any<const State &>(), any<int>(), any<const Temperament &>(), any<std::vector<Rival>>()))
CALL(Plan, any<const Planner&>().search(any<const Route &>(), any<int>(), any<Random &>(), any<const std::function<bool ()> &>()))
CALL(Rating, any<const Planner&>().rate(any<std::span<const Cell>>()))
CALL(Rating, any<const Planner&>().rate(any<std::span<const Cell>>(), any<bool>()))
}

#include <landgrab/bots/bttc/portrait.hpp>
// It includes bots/bttc/planner.hpp
namespace landgrab::bttc {
TYPE(Portrait)
CALL(void, Portrait())
CALL(const Temperament &, any<const Portrait&>().temperament(any<int>()))
CALL(void, any<Portrait&>().foretell(any<int>(), any<Cell>()))
CALL(void, any<Portrait&>().learn(any<Cell>(), any<int>(), any<Random &>()))
}

#include <landgrab/bots/bttc/reach.hpp>
// It includes bttc/state.hpp
namespace landgrab::bttc {
CALL(int, distance(any<Cell>(), any<Cell>()))
CALL(int, distance(any<Cell>(), any<const Bitboard &>()))
CALL(Bitboard, reached_first(any<const State &>(), any<int>(), any<Cell>()))
CALL(int, voronoi_count(any<const State &>(), any<int>(), any<Cell>()))
CALL(Cell, nearest_neutral(any<const State &>()))
TYPE(Box)
CALL(Box, Box::around(any<const Bitboard &>()))
CALL(int, any<const Box&>().steps_from(any<Cell>()))
CALL(double, any<const Box&>().steps_to_middle(any<Cell>()))
FIELD(Box, low, Cell)
FIELD(Box, high, Cell)
}

#include <landgrab/bots/bttc/rectangle.hpp>
// It includes bttc/game.hpp core/bot.hpp
namespace landgrab::bttc {
CALL(BotRecipe<BackToTheCode>, rectangle_bot())
}

#include <landgrab/bots/bttc/rectangle_scan.hpp>
// It includes bots/bttc/walk.hpp
namespace landgrab::bttc {
TYPE(Closure)
FIELD(Closure, path, Path)
FIELD(Closure, inside, Bitboard)
FIELD(Closure, gain, int)
FIELD(Closure, score, double)
TYPE(ClosureRating)
FIELD(ClosureRating, approach, double)
FIELD(ClosureRating, overhead, double)
FIELD(ClosureRating, enough, int)
CALL(double, any<const ClosureRating&>().of(any<int>(), any<int>(), any<int>()))
CALL(Closure, best_rectangle(any<const State &>(), any<int>(), any<const ClosureRating &>()))
CALL(Closure, best_join(any<const State &>(), any<int>(), any<const ClosureRating &>()))
}

#include <landgrab/bots/bttc/route.hpp>
// It includes bttc/state.hpp core/random.hpp
namespace landgrab::bttc {
TYPE(decltype(horizon))
TYPE(Steps)
TYPE(Route)
CALL(Route, Route::random(any<Cell>(), any<const Bitboard &>(), any<Random &>()))
CALL(Route, Route::to(any<Cell>()))
CALL(Route, any<const Route&>().mutated(any<Cell>(), any<Random &>()))
CALL(std::span<const Cell>, any<const Route&>().trace(any<Cell>(), any<Steps &>()))
CALL(void, any<Route&>().follow(any<Cell>()))
CALL(void, any<Route&>().cut(any<Cell>(), any<int>()))
}

#include <landgrab/bots/bttc/simple.hpp>
// It includes bttc/game.hpp core/bot.hpp
namespace landgrab::bttc {
CALL(BotRecipe<BackToTheCode>, idle_bot())
CALL(BotRecipe<BackToTheCode>, random_bot())
CALL(BotRecipe<BackToTheCode>, nearest_bot())
}

#include <landgrab/bots/bttc/walk.hpp>
// It includes bttc/state.hpp bttc/surround.hpp core/notes.hpp
namespace landgrab::bttc {
TYPE(Path)
TYPE(Walk)
CALL(void, Walk(any<const State &>(), any<int>()))
CALL(int, any<Walk&>().step_on(any<Cell>()))
FIELD(Walk, own, Bitboard)
FIELD(Walk, neutral, Bitboard)
CALL(void, draw_path(any<Cell>(), any<std::span<const Cell>>(), any<Notes &>()))
CALL(void, draw_path(any<Cell>(), any<std::span<const Cell>>(), any<Notes &>(), any<std::string_view>()))
}

#include <landgrab/bots/voronoi/allowance.hpp>
// It includes voronoi/game.hpp
namespace landgrab::voronoi {
TYPE(Allowance)
CALL(bool, any<Allowance&>().covers_today(any<const View &>()))
CALL(void, any<Allowance&>().spend(any<Duration>()))
}

#include <landgrab/bots/voronoi/champion.hpp>
// It includes core/bot.hpp voronoi/game.hpp
namespace landgrab::voronoi {
CALL(BotRecipe<Voronoi>, champion_bot())
}

#include <landgrab/bots/voronoi/claim.hpp>
// It includes voronoi/bitboard.hpp
namespace landgrab::voronoi {
TYPE(DistanceField)
CALL(void, any<DistanceField&>().measure(any<const Bitboard &>(), any<int>()))
CALL(int, any<const DistanceField&>().size())
CALL(int, any<const DistanceField&>().squared(any<Cell>()))
CALL(double, any<const DistanceField&>().at(any<Cell>()))
TYPE(Stretch)
FIELD(Stretch, low, std::uint8_t)
FIELD(Stretch, high, std::uint8_t)
CALL(Row, any<const Stretch&>().cells())
TYPE(Claim)
FIELD(Claim, first, int)
FIELD(Claim, stretches, std::span<const Stretch>)
CALL(int, any<const Claim&>().end())
CALL(Row, any<const Claim&>().row(any<int>()))
CALL(bool, any<const Claim&>().has(any<Cell>()))
CALL(void, any<const Claim&>().add_to(any<Bitboard &>()))
TYPE(Claims)
TYPE(Claims::Ties)
VALUE(Claims::Ties, Claims::Ties::left)
VALUE(Claims::Ties, Claims::Ties::taken)
VALUE(Claims::Ties, Claims::Ties::taken_but_on_shared_cells)
CALL(void, any<Claims&>().reset(any<const DistanceField &>(), any<Claims::Ties>()))
CALL(Claim, any<Claims&>().of(any<Cell>()))
}

#include <landgrab/bots/voronoi/diplomacy.hpp>
// It includes bots/voronoi/point.hpp voronoi/game.hpp
namespace landgrab::voronoi {
TYPE(Diplomacy)
TYPE(Diplomacy::Stance)
VALUE(Diplomacy::Stance, Diplomacy::Stance::attack)
VALUE(Diplomacy::Stance, Diplomacy::Stance::answer)
VALUE(Diplomacy::Stance, Diplomacy::Stance::quiet)
CALL(void, any<Diplomacy&>().observe(any<const View &>()))
CALL(Diplomacy::Stance, any<const Diplomacy&>().towards(any<int>()))
}

#include <landgrab/bots/voronoi/formation.hpp>
// It includes bots/voronoi/network.hpp bots/voronoi/quarry.hpp
namespace landgrab::voronoi {
TYPE(Formation)
CALL(void, any<Formation&>().begin(any<const View &>(), any<Outlook &>(), any<const Stakes &>(), any<std::vector<std::optional<Cell>>>()))
CALL(void, any<Formation&>().lift())
CALL(double, any<Formation&>().gain(any<Cell>()))
CALL(void, any<Formation&>().place(any<std::optional<Cell>>()))
CALL(bool, any<const Formation&>().is_safe(any<Cell>()))
}

#include <landgrab/bots/voronoi/march.hpp>
// It includes bots/voronoi/formation.hpp bots/voronoi/roster.hpp
namespace landgrab::voronoi {
TYPE(March)
CALL(void, March(any<const Weights &>()))
CALL(std::vector<Point>, any<March&>().steps(any<const View &>(), any<Outlook &>(), any<const Stakes &>(), any<const Roster &>()))
}

#include <landgrab/bots/voronoi/network.hpp>
// It includes bots/voronoi/claim.hpp bots/voronoi/stakes.hpp
namespace landgrab::voronoi {
TYPE(Network)
TYPE(Network::Relief)
FIELD(Network::Relief, units, int)
FIELD(Network::Relief, cells, double)
CALL(void, any<Network&>().survey(any<const Bitboard &>(), any<std::span<const Cell>>(), any<Cell>(), any<int>(), any<const Stakes &>()))
CALL(Network::Relief, any<Network&>().relief(any<const Claim &>()))
CALL(bool, any<const Network&>().supplies(any<Cell>()))
}

#include <landgrab/bots/voronoi/opening.hpp>
// It includes bots/voronoi/formation.hpp bots/voronoi/roster.hpp core/random.hpp
namespace landgrab::voronoi {
TYPE(Opening)
CALL(void, Opening(any<const Weights &>(), any<Seed>()))
CALL(void, any<Opening&>().plan(any<const View &>(), any<const Tracker &>(), any<const Diplomacy &>(), any<const DistanceField &>(), any<Roster &>()))
}

#include <landgrab/bots/voronoi/outlook.hpp>
// It includes bots/voronoi/claim.hpp bots/voronoi/tracker.hpp bots/voronoi/weights.hpp voronoi/game.hpp
namespace landgrab::voronoi {
TYPE(Outlook)
CALL(void, any<Outlook&>().look_at_tomorrow(any<const View &>(), any<const Tracker &>(), any<const Weights &>()))
CALL(void, any<Outlook&>().look_further(any<const View &>(), any<const Tracker &>(), any<const Weights &>()))
CALL(void, any<Outlook&>().look_at_opening(any<const View &>(), any<const Tracker &>(), any<const Weights &>(), any<double>()))
FIELD(Outlook, enemies, Armies)
FIELD(Outlook, without_us, Territory)
FIELD(Outlook, expected_field, DistanceField)
FIELD(Outlook, possible_field, DistanceField)
FIELD(Outlook, won, Claims)
FIELD(Outlook, denied, Claims)
FIELD(Outlook, certain, Claims)
CALL(int, days_to_next_recruit(any<const State &>()))
CALL(Point, nearest_in(any<Cell>(), any<Point>()))
NAME(landgrab::voronoi::for_each_cell_in_reach)
}

#include <landgrab/bots/voronoi/point.hpp>
// It includes voronoi/army.hpp
namespace landgrab::voronoi {
TYPE(Point)
FIELD(Point, x, double)
FIELD(Point, y, double)
CALL(Cell, any<const Point&>().cell())
CALL(double, any<const Point&>().length())
CALL(Point, place_of(any<const Unit &>()))
CALL(Point, centre_of(any<Cell>()))
CALL(Point, heading(any<double>()))
CALL(Point, outwards(any<int>(), any<double>()))
CALL(double, distance(any<Point>(), any<Point>()))
CALL(double, distance(any<Cell>(), any<Cell>()))
CALL(Point, within_board(any<Point>(), any<int>()))
CALL(Point, advanced(any<Point>(), any<Point>()))
CALL(Point, advanced(any<Point>(), any<Point>(), any<double>()))
CALL(Move, move_towards(any<const Unit &>(), any<Point>()))
CALL(const Unit *, nearest_unit(any<std::span<const Unit>>(), any<Point>()))
}

#include <landgrab/bots/voronoi/quarry.hpp>
// It includes bots/voronoi/outlook.hpp bots/voronoi/stakes.hpp
namespace landgrab::voronoi {
TYPE(Quarry)
CALL(void, any<Quarry&>().survey(any<int>(), any<const Rules &>(), any<const Outlook &>(), any<const Bitboard &>(), any<const Stakes &>()))
CALL(double, any<Quarry&>().loss_to(any<Cell>(), any<const Claim &>()))
}

#include <landgrab/bots/voronoi/roster.hpp>
// It includes bots/voronoi/claim.hpp bots/voronoi/point.hpp
namespace landgrab::voronoi {
TYPE(Soldier)
FIELD(Soldier, id, int)
FIELD(Soldier, place, Point)
FIELD(Soldier, post, Cell)
FIELD(Soldier, gain, double)
FIELD(Soldier, is_reserve, bool)
FIELD(Soldier, course, std::optional<Point>)
TYPE(Roster)
CALL(void, any<Roster&>().muster(any<const Army &>(), any<const DistanceField &>(), any<Cell>()))
FIELD(Roster, soldiers, std::vector<Soldier>)
FIELD(Roster, searched, std::vector<int>)
FIELD(Roster, followers, std::vector<int>)
}

#include <landgrab/bots/voronoi/simple.hpp>
// It includes core/bot.hpp voronoi/game.hpp
namespace landgrab::voronoi {
CALL(BotRecipe<Voronoi>, idle_bot())
CALL(BotRecipe<Voronoi>, random_bot())
CALL(BotRecipe<Voronoi>, fan_bot())
}

#include <landgrab/bots/voronoi/sparring.hpp>
// It includes core/bot.hpp voronoi/game.hpp
namespace landgrab::voronoi {
CALL(BotRecipe<Voronoi>, wall_bot())
CALL(BotRecipe<Voronoi>, squads_bot())
CALL(BotRecipe<Voronoi>, raider_bot())
}

#include <landgrab/bots/voronoi/staff.hpp>
// It includes bots/voronoi/formation.hpp bots/voronoi/roster.hpp core/random.hpp
namespace landgrab::voronoi {
TYPE(Staff)
CALL(void, Staff(any<const Weights &>(), any<Seed>()))
CALL(void, any<Staff&>().plan(any<const View &>(), any<Outlook &>(), any<const Stakes &>(), any<int>(), any<Roster &>()))
}

#include <landgrab/bots/voronoi/stakes.hpp>
// It includes bots/voronoi/diplomacy.hpp bots/voronoi/tracker.hpp bots/voronoi/weights.hpp
namespace landgrab::voronoi {
TYPE(Stakes)
CALL(void, any<Stakes&>().appraise(any<const View &>(), any<const Weights &>(), any<const Diplomacy &>(), any<const Tracker &>()))
CALL(double, any<const Stakes&>().of(any<int>(), any<Row>()))
CALL(double, any<const Stakes&>().of_enemy(any<int>(), any<Cell>()))
FIELD(Stakes, unit, double)
FIELD(Stakes, risk, PerSeat<double>)
FIELD(Stakes, ties, double)
FIELD(Stakes, guard_range, double)
FIELD(Stakes, guard_cost, double)
}

#include <landgrab/bots/voronoi/tracker.hpp>
// It includes bots/voronoi/point.hpp voronoi/state.hpp
namespace landgrab::voronoi {
TYPE(Tracker)
TYPE(Tracker::Habit)
VALUE(Tracker::Habit, Tracker::Habit::keeps_going)
VALUE(Tracker::Habit, Tracker::Habit::stands)
VALUE(Tracker::Habit, Tracker::Habit::paces)
VALUE(Tracker::Habit, Tracker::Habit::charges)
VALUE(Tracker::Habit, Tracker::Habit::habit_count)
TYPE(Tracker::Track)
FIELD(Tracker::Track, id, int)
FIELD(Tracker::Track, place, Point)
FIELD(Tracker::Track, guesses, std::array<Point, 4>)
FIELD(Tracker::Track, errors, std::array<double, Tracker::habit_count>)
FIELD(Tracker::Track, tomorrow, Point)
FIELD(Tracker::Track, last_step, Point)
FIELD(Tracker::Track, drift, Point)
FIELD(Tracker::Track, range, double)
FIELD(Tracker::Track, is_new, bool)
CALL(void, Tracker(any<bool>()))
CALL(void, any<Tracker&>().observe(any<const State &>(), any<int>()))
CALL(const std::vector<Tracker::Track> &, any<const Tracker&>().tracks(any<int>()))
CALL(double, any<const Tracker&>().surprise(any<int>()))
}

#include <landgrab/bots/voronoi/weights.hpp>
// It includes core/settings.hpp
namespace landgrab::voronoi {
TYPE(Weights)
CALL(void, Weights(any<const Settings &>()))
CALL(std::vector<Parameter>, Weights::parameters())
FIELD(Weights, budget, double)
FIELD(Weights, unit, double)
FIELD(Weights, unit_floor, double)
FIELD(Weights, kill, double)
FIELD(Weights, caution, double)
FIELD(Weights, least_risk, double)
FIELD(Weights, opening, double)
FIELD(Weights, foresight, double)
FIELD(Weights, contact, double)
FIELD(Weights, advance, double)
FIELD(Weights, fan, double)
FIELD(Weights, resolve, double)
FIELD(Weights, lead, double)
FIELD(Weights, reach, double)
FIELD(Weights, patience, double)
FIELD(Weights, loyalty, double)
FIELD(Weights, momentum, double)
FIELD(Weights, pull, double)
FIELD(Weights, raid, double)
FIELD(Weights, raid_range, double)
FIELD(Weights, focus, double)
FIELD(Weights, hearth, double)
FIELD(Weights, guard, double)
FIELD(Weights, truce, double)
FIELD(Weights, ties, double)
FIELD(Weights, predict, double)
FIELD(Weights, inside, double)
}

#include <landgrab/bttc/bitboard.hpp>
// It includes core/seats.hpp
namespace landgrab::bttc {
TYPE(decltype(width))
TYPE(decltype(height))
TYPE(decltype(area))
CALL(bool, on_grid(any<Cell>()))
CALL(int, index_of(any<Cell>()))
TYPE(Row)
TYPE(decltype(full_row))
CALL(Row, widened(any<Row>()))
TYPE(Bitboard)
FIELD(Bitboard, rows, std::array<Row, height>)
CALL(Bitboard, Bitboard::full())
CALL(bool, any<const Bitboard&>().has(any<Cell>()))
CALL(void, any<Bitboard&>().add(any<Cell>()))
CALL(void, any<Bitboard&>().remove(any<Cell>()))
CALL(int, any<const Bitboard&>().count())
CALL(Bitboard, any<const Bitboard&>().grown())
}

#include <landgrab/bttc/encoding.hpp>
// It includes bttc/game.hpp core/tensor.hpp
namespace landgrab::bttc {
TYPE(Encoding)
TYPE(Encoding::Action)
CALL(Tensor, Encoding::action(any<const Settings &>()))
CALL(std::vector<Tensor>, Encoding::observations(any<const Settings &>(), any<int>()))
CALL(void, Encoding(any<std::span<Tensor>>(), any<int>()))
CALL(void, Encoding::decode(any<const Referee &>(), any<int>(), any<std::span<const Encoding::Action>>(), any<Order &>()))
CALL(void, any<Encoding&>().start())
CALL(void, any<Encoding&>().observe(any<const Referee &>()))
}

#include <landgrab/bttc/frame.hpp>
// It includes bttc/state.hpp core/frame.hpp
namespace landgrab::bttc {
CALL(Frame, frame_of(any<const State &>(), any<const State &>()))
}

#include <landgrab/bttc/game.hpp>
// It includes bttc/timeline.hpp core/game.hpp
namespace landgrab::bttc {
TYPE(View)
FIELD(View, state, State)
CALL(const Player &, any<const View&>().me())
CALL(View, view_of(any<const State &>(), any<int>()))
TYPE(Referee)
CALL(void, Referee(any<const Settings &>(), any<int>(), any<Seed>()))
CALL(void, any<Referee&>().start_from(any<const Json &>()))
CALL(std::string_view, any<const Referee&>().ending())
CALL(void, any<Referee&>().begin_turn())
CALL(bool, any<const Referee&>().awaits(any<int>()))
CALL(View, any<const Referee&>().view(any<int>()))
CALL(Duration, any<const Referee&>().time_limit(any<int>()))
CALL(std::optional<std::string>, any<Referee&>().submit(any<int>(), any<const Order &>(), any<Duration>()))
CALL(void, any<Referee&>().retire(any<int>()))
CALL(void, any<Referee&>().end_turn())
CALL(void, any<Referee&>().keep_history())
CALL(const State &, any<const Referee&>().state())
CALL(Json, any<const Referee&>().record())
CALL(Snapshot, any<const Referee&>().snapshot())
CALL(PerSeat<Score>, any<const Referee&>().scores())
TYPE(BackToTheCode)
TYPE(BackToTheCode::Referee)
TYPE(BackToTheCode::RefereeSide)
TYPE(BackToTheCode::BotSide)
TYPE(BackToTheCode::Encoding)
TYPE(BackToTheCode::View)
TYPE(BackToTheCode::Order)
TYPE(decltype(BackToTheCode::simultaneous))
CALL(const GameInfo &, BackToTheCode::info())
CALL(std::unique_ptr<Simulation>, BackToTheCode::simulation(any<const Json &>()))
CALL(std::unique_ptr<Playback>, BackToTheCode::playback(any<const Settings &>(), any<int>()))
CALL(Snapshot, snapshot_of(any<const State &>()))
}

#include <landgrab/bttc/order.hpp>
// It includes core/seats.hpp
namespace landgrab::bttc {
TYPE(Order)
CALL(Order, Order::towards(any<Cell>()))
CALL(Order, Order::back(any<int>()))
FIELD(Order, target, Cell)
FIELD(Order, goes_back, bool)
FIELD(Order, rounds, int)
CALL(std::optional<Order>, take_order(any<std::string_view &>()))
CALL(std::string, to_text(any<const Order &>()))
}

#include <landgrab/bttc/protocol.hpp>
// It includes bttc/game.hpp core/notes.hpp
namespace landgrab::bttc {
TYPE(RefereeSide)
TYPE(decltype(RefereeSide::greeting_has_answer))
CALL(void, RefereeSide(any<const Settings &>(), any<int>(), any<int>()))
CALL(std::string, any<const RefereeSide&>().greeting())
CALL(bool, RefereeSide::wants_history())
CALL(void, RefereeSide::write_turn(any<const View &>(), any<std::string &>()))
CALL(void, RefereeSide::read_answer(any<std::string_view>(), any<const View &>(), any<Order &>(), any<Notes &>(), any<std::string &>()))
TYPE(BotSide)
CALL(void, BotSide(any<Conversation &>(), any<bool>()))
CALL(std::optional<View>, any<BotSide&>().read_turn())
CALL(void, any<BotSide&>().write_answer(any<const Order &>(), any<const Notes &>()))
}

#include <landgrab/bttc/record.hpp>
// It includes bttc/state.hpp core/json.hpp
namespace landgrab::bttc {
CALL(Cell, cell_from(any<const Json &>()))
CALL(Json, positions_of(any<const State &>()))
}

#include <landgrab/bttc/start.hpp>
// It includes core/random.hpp core/seats.hpp
namespace landgrab::bttc {
TYPE(StartMode)
VALUE(StartMode, StartMode::symmetric)
VALUE(StartMode, StartMode::random)
VALUE(StartMode, StartMode::same)
CALL(std::vector<Cell>, draw_starts(any<StartMode>(), any<int>(), any<Random &>()))
CALL(std::vector<Cell>, symmetric_starts(any<Cell>(), any<int>()))
}

#include <landgrab/bttc/state.hpp>
// It includes bttc/bitboard.hpp
namespace landgrab::bttc {
TYPE(decltype(min_players))
TYPE(decltype(max_rewind))
CALL(int, last_round(any<int>()))
CALL(Cell, step_towards(any<Cell>(), any<Cell>()))
TYPE(Player)
FIELD(Player, pawn, Cell)
FIELD(Player, score, int)
FIELD(Player, alive, bool)
FIELD(Player, can_go_back, bool)
TYPE(State)
CALL(State, State::opening(any<std::span<const Cell>>()))
CALL(bool, any<State&>().step(any<const PerSeat<Cell> &>()))
CALL(int, any<const State&>().owner(any<Cell>()))
CALL(std::string, any<const State&>().board())
CALL(void, any<State&>().set_board(any<std::string_view>()))
CALL(void, any<const State&>().check())
FIELD(State, seats, int)
FIELD(State, round, int)
FIELD(State, players, PerSeat<Player>)
FIELD(State, neutral, Bitboard)
FIELD(State, owned, PerSeat<Bitboard>)
}

#include <landgrab/bttc/surround.hpp>
// It includes bttc/bitboard.hpp
namespace landgrab::bttc {
CALL(int, fill_surrounded(any<Cell>(), any<Bitboard &>(), any<Bitboard &>()))
}

#include <landgrab/bttc/timeline.hpp>
// It includes bttc/order.hpp bttc/state.hpp
namespace landgrab::bttc {
TYPE(Ending)
VALUE(Ending, Ending::none)
VALUE(Ending, Ending::ranking_settled)
VALUE(Ending, Ending::inactivity)
VALUE(Ending, Ending::all_out)
VALUE(Ending, Ending::round_limit)
CALL(std::string_view, name_of(any<Ending>()))
TYPE(Timeline)
CALL(void, Timeline(any<std::span<const Cell>>()))
CALL(void, Timeline(any<const State &>()))
CALL(std::optional<std::string>, any<Timeline&>().submit(any<int>(), any<const Order &>()))
CALL(std::optional<std::string>, any<const Timeline&>().foul_in(any<int>(), any<const Order &>()))
CALL(void, any<Timeline&>().eliminate(any<int>()))
CALL(void, any<Timeline&>().finish_round())
CALL(const State &, any<const Timeline&>().state())
CALL(Ending, any<const Timeline&>().ending())
}

#include <landgrab/catalog/catalog.hpp>
// It includes match/any_game.hpp
namespace landgrab {
CALL(Games, all_games())
CALL(const AnyGame &, game_named(any<std::string_view>()))
NAME(landgrab::known_game)
}

#include <landgrab/catalog/class_game.hpp>
// It includes match/launch.hpp voronoi/rules.hpp
namespace landgrab {
TYPE(ClassGame)
TYPE(ClassGame::Print)
TYPE(decltype(ClassGame::max_days))
CALL(std::string, any<const ClassGame&>().play(any<const ClassGame::Print &>(), any<const ClassGame::Print &>()))
FIELD(ClassGame, players, PerSeat<std::string>)
FIELD(ClassGame, spawn, int)
FIELD(ClassGame, last, int)
FIELD(ClassGame, seed, std::int64_t)
FIELD(ClassGame, log_path, std::string)
FIELD(ClassGame, logging, bool)
FIELD(ClassGame, timeouts, bool)
FIELD(ClassGame, wants_page, bool)
FIELD(ClassGame, launch, Launch)
}

#include <landgrab/catalog/self_benchmark.hpp>
namespace landgrab {
TYPE(SelfBenchmark)
TYPE(SelfBenchmark::Figure)
FIELD(SelfBenchmark::Figure, work, std::string)
FIELD(SelfBenchmark::Figure, microseconds, double)
CALL(SelfBenchmark, SelfBenchmark::run())
FIELD(SelfBenchmark, instruction_set, std::string)
FIELD(SelfBenchmark, figures, std::vector<SelfBenchmark::Figure>)
FIELD(SelfBenchmark, signature, std::uint32_t)
}

#include <landgrab/core/bot.hpp>
// It includes core/notes.hpp core/random.hpp core/settings.hpp
namespace landgrab {
NAME(landgrab::Bot)
TYPE(BotInfo)
FIELD(BotInfo, name, std::string)
FIELD(BotInfo, summary, std::string)
FIELD(BotInfo, parameters, std::vector<Parameter>)
NAME(landgrab::BotRecipe)
NAME(landgrab::recipe_for)
}

#include <landgrab/core/error.hpp>
namespace landgrab {
TYPE(InputError)
}

#include <landgrab/core/frame.hpp>
// It includes core/seats.hpp
namespace landgrab {
TYPE(Frame)
TYPE(Frame::Layer)
FIELD(Frame::Layer, name, std::string_view)
FIELD(Frame::Layer, cells, std::vector<std::uint8_t>)
TYPE(Frame::Piece)
FIELD(Frame::Piece, seat, int)
FIELD(Frame::Piece, id, int)
FIELD(Frame::Piece, x, double)
FIELD(Frame::Piece, y, double)
FIELD(Frame::Piece, lost, bool)
TYPE(Frame::Mark)
FIELD(Frame::Mark, kind, std::string_view)
FIELD(Frame::Mark, seat, int)
FIELD(Frame::Mark, amount, int)
FIELD(Frame::Mark, since, int)
FIELD(Frame, number, int)
FIELD(Frame, width, int)
FIELD(Frame, height, int)
FIELD(Frame, layers, std::vector<Frame::Layer>)
FIELD(Frame, pieces, std::vector<Frame::Piece>)
FIELD(Frame, homes, std::vector<Frame::Piece>)
FIELD(Frame, marks, std::vector<Frame::Mark>)
FIELD(Frame, cells, PerSeat<int>)
FIELD(Frame, facts, std::string)
}

#include <landgrab/core/game.hpp>
// It includes core/frame.hpp core/json.hpp core/notes.hpp core/random.hpp core/seats.hpp core/settings.hpp core/snapshot.hpp core/tensor.hpp
namespace landgrab {
TYPE(Measure)
VALUE(Measure, Measure::score)
VALUE(Measure, Measure::rank)
CALL(std::string_view, name_of(any<Measure>()))
TYPE(GameInfo)
FIELD(GameInfo, name, std::string_view)
FIELD(GameInfo, title, std::string_view)
FIELD(GameInfo, turn, std::string_view)
FIELD(GameInfo, min_players, int)
FIELD(GameInfo, max_players, int)
FIELD(GameInfo, options, std::vector<Parameter>)
FIELD(GameInfo, takes_class_players, bool)
FIELD(GameInfo, measure, Measure)
FIELD(GameInfo, variety, std::string_view)
TYPE(Scene)
CALL(Json, any<const Scene&>().record())
CALL(Snapshot, any<const Scene&>().snapshot())
CALL(PerSeat<Score>, any<const Scene&>().scores())
TYPE(Simulation)
CALL(Json, any<Simulation&>().step(any<const Json &>()))
TYPE(Playback)
CALL(void, any<Playback&>().apply(any<const Json &>()))
CALL(Snapshot, any<const Playback&>().snapshot())
CALL(std::vector<std::string>, any<const Playback&>().events())
CALL(Frame, any<const Playback&>().frame())
CALL(Json, any<const Playback&>().position())
CALL(void, any<Playback&>().set_up(any<const Json &>()))
TYPE(Conversation)
CALL(std::optional<std::string_view>, any<Conversation&>().read_line())
CALL(void, any<Conversation&>().write_line(any<std::string_view>()))
NAME(landgrab::HasProtocol)
NAME(landgrab::HasEncoding)
NAME(landgrab::Referees)
NAME(landgrab::Game)
}

#include <landgrab/core/instruction_set.hpp>
namespace landgrab {
TYPE(InstructionSet)
FIELD(InstructionSet, name, std::string)
FIELD(InstructionSet, id, std::int64_t)
CALL(std::vector<InstructionSet>, instruction_sets())
TYPE(ForcedInstructionSet)
CALL(void, ForcedInstructionSet(any<const InstructionSet &>()))
}

#include <landgrab/core/json.hpp>
namespace landgrab {
TYPE(Json)
TYPE(decltype(max_json_depth))
TYPE(decltype(max_json_keys))
CALL(Json, parse_json_object(any<std::string_view>()))
CALL(std::string, to_line(any<const Json &>()))
CALL(const Json &, member(any<const Json &>(), any<std::string_view>()))
CALL(const Json &, as_list(any<const Json &>(), any<std::string_view>()))
CALL(const Json &, as_list(any<const Json &>(), any<std::string_view>(), any<std::size_t>()))
CALL(const std::string &, as_text(any<const Json &>(), any<std::string_view>()))
CALL(double, as_real(any<const Json &>(), any<std::string_view>()))
CALL(std::int64_t, as_int64(any<const Json &>(), any<std::string_view>()))
CALL(int, as_int(any<const Json &>(), any<std::string_view>(), any<int>(), any<int>()))
}

#include <landgrab/core/notes.hpp>
// It includes core/json.hpp
namespace landgrab {
TYPE(Drawing)
TYPE(Drawing::Shape)
VALUE(Drawing::Shape, Drawing::Shape::point)
VALUE(Drawing::Shape, Drawing::Shape::line)
VALUE(Drawing::Shape, Drawing::Shape::cell)
VALUE(Drawing::Shape, Drawing::Shape::label)
FIELD(Drawing, shape, Drawing::Shape)
FIELD(Drawing, x, double)
FIELD(Drawing, y, double)
FIELD(Drawing, to_x, double)
FIELD(Drawing, to_y, double)
FIELD(Drawing, colour, std::string)
FIELD(Drawing, text, std::string)
TYPE(Notes)
TYPE(decltype(Notes::max_message_bytes))
TYPE(decltype(Notes::max_drawings))
FIELD(Notes, wanted, bool)
FIELD(Notes, log, std::string)
FIELD(Notes, error, std::string)
CALL(void, any<Notes&>().say(any<std::string_view>()))
CALL(bool, any<Notes&>().draw(any<std::string_view>()))
CALL(void, any<Notes&>().take_drawings_from(any<Notes &>()))
CALL(const std::string &, any<const Notes&>().message())
CALL(const std::vector<Drawing> &, any<const Notes&>().drawings())
CALL(void, any<Notes&>().clear())
CALL(void, any<const Notes&>().write_to(any<Json &>()))
CALL(void, any<Notes&>().read_drawings(any<const Json &>()))
CALL(std::string, to_command(any<const Drawing &>()))
}

#include <landgrab/core/random.hpp>
namespace landgrab {
TYPE(Seed)
TYPE(Random)
CALL(void, Random(any<Seed>()))
CALL(std::uint64_t, any<Random&>().next())
CALL(int, any<Random&>().below(any<int>()))
CALL(int, any<Random&>().between(any<int>(), any<int>()))
CALL(double, any<Random&>().fraction())
CALL(double, any<Random&>().uniform(any<double>(), any<double>()))
CALL(bool, any<Random&>().chance(any<double>()))
CALL(Seed, Random::derive(any<Seed>(), any<std::uint64_t>()))
}

#include <landgrab/core/seats.hpp>
namespace landgrab {
TYPE(decltype(max_seats))
TYPE(decltype(nobody))
TYPE(Score)
TYPE(Duration)
CALL(double, in_milliseconds(any<Duration>()))
CALL(Duration, from_milliseconds(any<double>()))
TYPE(Cell)
FIELD(Cell, x, int)
FIELD(Cell, y, int)
}

#include <landgrab/core/settings.hpp>
// It includes core/json.hpp
namespace landgrab {
TYPE(Parameter)
TYPE(Parameter::Kind)
VALUE(Parameter::Kind, Parameter::Kind::integer)
VALUE(Parameter::Kind, Parameter::Kind::real)
VALUE(Parameter::Kind, Parameter::Kind::choice)
CALL(Parameter, Parameter::integer(any<std::string>(), any<int>(), any<int>(), any<int>(), any<std::string>()))
CALL(Parameter, Parameter::real(any<std::string>(), any<std::optional<double>>(), any<double>(), any<double>(), any<std::string>()))
CALL(Parameter, Parameter::choice(any<std::string>(), any<std::vector<std::string>>(), any<std::string>()))
CALL(double, any<const Parameter&>().parse(any<std::string_view>()))
CALL(std::string, any<const Parameter&>().text_of(any<double>()))
CALL(Json, any<const Parameter&>().json_of(any<std::optional<double>>()))
CALL(std::string, any<const Parameter&>().range())
FIELD(Parameter, name, std::string)
FIELD(Parameter, kind, Parameter::Kind)
FIELD(Parameter, preset, std::optional<double>)
FIELD(Parameter, low, double)
FIELD(Parameter, high, double)
FIELD(Parameter, choices, std::vector<std::string>)
FIELD(Parameter, help, std::string)
TYPE(Settings)
CALL(void, Settings())
CALL(void, Settings(any<std::vector<Parameter>>()))
CALL(Settings &, any<Settings&>().set(any<std::string_view>(), any<std::string_view>()))
CALL(Settings &, any<Settings&>().set_list(any<std::string_view>()))
CALL(Settings &, any<Settings&>().set_known(any<const Json &>()))
CALL(Settings &, any<Settings&>().set_all(any<const Json &>()))
CALL(int, any<const Settings&>().integer(any<std::string_view>()))
CALL(double, any<const Settings&>().real(any<std::string_view>()))
CALL(std::optional<double>, any<const Settings&>().find(any<std::string_view>()))
CALL(const std::vector<Parameter> &, any<const Settings&>().parameters())
CALL(const Parameter &, any<const Settings&>().parameter(any<std::string_view>()))
CALL(Json, any<const Settings&>().to_json())
CALL(decltype(any<std::vector<std::pair<std::string, std::string>>>()), any<const Settings&>().changes())
}

#include <landgrab/core/snapshot.hpp>
// It includes core/seats.hpp
namespace landgrab {
TYPE(Snapshot)
TYPE(Snapshot::Piece)
FIELD(Snapshot::Piece, cell, Cell)
FIELD(Snapshot::Piece, seat, int)
FIELD(Snapshot, width, int)
FIELD(Snapshot, height, int)
FIELD(Snapshot, owners, std::vector<int>)
FIELD(Snapshot, pieces, std::vector<Snapshot::Piece>)
}

#include <landgrab/core/stopwatch.hpp>
// It includes core/seats.hpp
namespace landgrab {
TYPE(Stopwatch)
CALL(void, Stopwatch())
CALL(Duration, any<const Stopwatch&>().elapsed())
}

#include <landgrab/core/tensor.hpp>
namespace landgrab {
TYPE(Tensor)
CALL(std::size_t, any<const Tensor&>().size())
CALL(void, any<const Tensor&>().copy_parts(any<std::size_t>(), any<std::size_t>(), any<void *>()))
FIELD(Tensor, name, std::string_view)
FIELD(Tensor, shape, std::vector<int>)
FIELD(Tensor, low, double)
FIELD(Tensor, high, double)
FIELD(Tensor, values, std::variant<std::vector<std::int8_t>, std::vector<std::int32_t>, std::vector<std::int64_t>, std::vector<float>>)
}

#include <landgrab/core/text.hpp>
namespace landgrab {
CALL(std::string_view, trimmed(any<std::string_view>()))
CALL(std::string_view, take_word(any<std::string_view &>()))
CALL(std::vector<std::string_view>, split(any<std::string_view>(), any<char>()))
CALL(bool, equal_ignoring_case(any<std::string_view>(), any<std::string_view>()))
CALL(std::optional<std::int64_t>, parse_integer(any<std::string_view>()))
CALL(std::optional<double>, parse_real(any<std::string_view>()))
CALL(int, take_int(any<std::string_view &>(), any<std::string_view>(), any<int>(), any<int>()))
CALL(double, take_real(any<std::string_view &>(), any<std::string_view>()))
CALL(std::string, printable(any<std::string_view>()))
CALL(std::string_view, clipped(any<std::string_view>(), any<std::size_t>()))
CALL(std::string, quote(any<std::string_view>()))
CALL(std::string, counted(any<std::int64_t>(), any<std::string_view>()))
CALL(std::uint32_t, checksum(any<std::string_view>()))
}

#include <landgrab/core/version.hpp>
namespace landgrab {
CALL(std::string_view, version())
}

#include <landgrab/match/answer.hpp>
// It includes core/notes.hpp core/seats.hpp match/result.hpp
namespace landgrab {
TYPE(Answer)
FIELD(Answer, asked, bool)
FIELD(Answer, spent, Duration)
FIELD(Answer, status, Status)
FIELD(Answer, detail, std::string)
FIELD(Answer, notes, Notes)
CALL(void, any<Answer&>().fail(any<Status>(), any<std::string>()))
CALL(Json, any<const Answer&>().to_json())
CALL(void, any<Answer&>().clear())
CALL(std::string, too_late(any<Duration>()))
TYPE(Tally)
CALL(void, any<Tally&>().add(any<int>(), any<const Answer &>(), any<PlayerResult &>()))
}

#include <landgrab/match/any_game.hpp>
// It includes core/bot.hpp core/game.hpp match/batch.hpp match/fixture.hpp match/spectator.hpp
namespace landgrab {
TYPE(AnyGame)
CALL(const GameInfo &, any<const AnyGame&>().info())
CALL(const std::vector<BotInfo> &, any<const AnyGame&>().bots())
CALL(void, any<const AnyGame&>().check(any<const Fixture &>()))
CALL(Result, any<const AnyGame&>().play(any<const Fixture &>(), any<Spectators>()))
CALL(void, any<const AnyGame&>().play_as_program(any<std::string_view>(), any<Seed>()))
CALL(std::unique_ptr<Simulation>, any<const AnyGame&>().simulation(any<const Json &>()))
CALL(std::unique_ptr<Playback>, any<const AnyGame&>().playback(any<const Settings &>(), any<int>()))
CALL(std::unique_ptr<Batch>, any<const AnyGame&>().batch(any<const Batch::Setup &>()))
CALL(Settings, any<const AnyGame&>().options())
CALL(std::vector<std::string>, any<const AnyGame&>().files_of(any<std::string_view>()))
CALL(void, any<const AnyGame&>().check_player_count(any<std::size_t>()))
NAME(landgrab::KnownGame)
TYPE(Games)
CALL(const AnyGame &, find_game(any<Games>(), any<std::string_view>()))
}

#include <landgrab/match/batch.hpp>
// It includes core/game.hpp core/tensor.hpp
namespace landgrab {
TYPE(Batch)
TYPE(decltype(Batch::max_games))
TYPE(decltype(Batch::max_values))
TYPE(Batch::Setup)
FIELD(Batch::Setup, options, Settings)
FIELD(Batch::Setup, bots, std::vector<std::optional<std::string>>)
FIELD(Batch::Setup, games, int)
FIELD(Batch::Setup, threads, int)
CALL(void, any<Batch&>().reset(any<Seed>()))
CALL(void, any<Batch&>().step(any<std::span<void *const>>()))
CALL(const Scene &, any<const Batch&>().scene(any<int>()))
FIELD(Batch, actions, Tensor)
FIELD(Batch, rewards, Tensor)
FIELD(Batch, ended, Tensor)
FIELD(Batch, observations, std::vector<Tensor>)
}

#include <landgrab/match/batch_of.hpp>
// It includes core/bot.hpp core/error.hpp match/batch.hpp match/crew.hpp match/fixture.hpp
namespace landgrab {
NAME(landgrab::Table)
NAME(landgrab::BatchOf)
}

#include <landgrab/match/bot_process.hpp>
// It includes match/answer.hpp match/outside_bot.hpp match/stderr_capture.hpp process/child.hpp
namespace landgrab {
TYPE(BotProcess)
CALL(void, BotProcess(any<const OutsideBot &>(), any<std::string_view>()))
CALL(std::optional<std::string_view>, any<BotProcess&>().read_greeting_answer(any<Answer &>()))
CALL(void, any<BotProcess&>().wait_until_started())
CALL(std::optional<std::string_view>, any<BotProcess&>().ask(any<std::string_view>(), any<Duration>(), any<Answer &>()))
CALL(void, any<BotProcess&>().finish_turn(any<Answer &>()))
CALL(void, any<BotProcess&>().hang_up())
}

#include <landgrab/match/bot_program.hpp>
// It includes core/bot.hpp match/standard_streams.hpp
namespace landgrab {
NAME(landgrab::play_on_standard_streams)
}

#include <landgrab/match/bot_string.hpp>
// It includes core/bot.hpp
namespace landgrab {
TYPE(BuiltInChoice)
FIELD(BuiltInChoice, index, std::size_t)
FIELD(BuiltInChoice, settings, Settings)
CALL(std::optional<std::size_t>, built_in_index(any<std::span<const BotInfo>>(), any<std::string_view>()))
CALL(std::optional<BuiltInChoice>, find_built_in(any<std::span<const BotInfo>>(), any<std::string_view>()))
CALL(std::string, names_of(any<std::span<const BotInfo>>()))
}

#include <landgrab/match/class_player.hpp>
// It includes match/fixture.hpp process/command.hpp process/sandbox.hpp
namespace landgrab {
CALL(bool, names_class_player(any<const std::string &>()))
CALL(void, host_class_player(any<Command &>(), any<const Fixture &>(), any<int>(), any<Sandbox *>()))
}

#include <landgrab/match/crew.hpp>
namespace landgrab {
TYPE(Crew)
CALL(void, Crew(any<int>(), any<int>(), any<std::function<void (int)>>()))
CALL(void, any<Crew&>().run())
}

#include <landgrab/match/fixture.hpp>
// It includes core/random.hpp core/settings.hpp match/launch.hpp
namespace landgrab {
TYPE(Guest)
FIELD(Guest, seat, int)
FIELD(Guest, next_line, std::function<std::string ()>)
TYPE(Fixture)
FIELD(Fixture, options, Settings)
FIELD(Fixture, seed, Seed)
FIELD(Fixture, bots, std::vector<std::string>)
FIELD(Fixture, threads, int)
FIELD(Fixture, launch, Launch)
FIELD(Fixture, position, std::shared_ptr<const Json>)
FIELD(Fixture, guest, std::optional<Guest>)
CALL(Seed, any<const Fixture&>().referee_seed())
CALL(Seed, any<const Fixture&>().seat_seed(any<int>()))
}

#include <landgrab/match/game_of.hpp>
// It includes core/error.hpp core/text.hpp match/any_game.hpp match/batch_of.hpp match/bot_program.hpp match/bot_string.hpp match/guest_player.hpp match/match.hpp match/process_player.hpp
namespace landgrab {
NAME(landgrab::GameOf)
}

#include <landgrab/match/guest_player.hpp>
// It includes core/error.hpp core/game.hpp match/fixture.hpp match/player.hpp
namespace landgrab {
NAME(landgrab::GuestPlayer)
}

#include <landgrab/match/launch.hpp>
// It includes core/seats.hpp
namespace landgrab {
TYPE(ClassFiles)
FIELD(ClassFiles, precomp_folder, std::string)
FIELD(ClassFiles, log, std::string)
TYPE(Launch)
FIELD(Launch, python, std::string)
FIELD(Launch, memory_mb, int)
FIELD(Launch, sandbox, bool)
FIELD(Launch, sandbox_reads, std::vector<std::string>)
FIELD(Launch, start_seconds, std::optional<double>)
FIELD(Launch, class_files, PerSeat<ClassFiles>)
}

#include <landgrab/match/line_reader.hpp>
// It includes core/error.hpp process/descriptor.hpp
namespace landgrab {
TYPE(LineReader)
TYPE(decltype(LineReader::max_line_bytes))
CALL(void, LineReader(any<const std::string &>()))
CALL(void, LineReader(any<const std::string &>(), any<std::function<void ()>>()))
CALL(std::optional<std::string_view>, any<LineReader&>().next())
CALL(std::int64_t, any<const LineReader&>().line_number())
CALL(bool, any<const LineReader&>().ended_abruptly())
CALL(bool, any<const LineReader&>().broke_off())
}

#include <landgrab/match/match.hpp>
// It includes core/game.hpp match/fixture.hpp match/parallel.hpp match/player.hpp match/spectator.hpp
namespace landgrab {
NAME(landgrab::referee_for)
NAME(landgrab::Match)
}

#include <landgrab/match/outside_bot.hpp>
// It includes core/bot.hpp core/game.hpp match/fixture.hpp process/command.hpp
namespace landgrab {
TYPE(OutsideBot)
CALL(OutsideBot, OutsideBot::in_seat(any<int>(), any<const Fixture &>(), any<const GameInfo &>(), any<std::span<const BotInfo>>()))
CALL(std::vector<std::string>, OutsideBot::files_of(any<std::string_view>()))
CALL(std::vector<std::string>, OutsideBot::rivals_files(any<const Fixture &>(), any<int>()))
FIELD(OutsideBot, command, Command)
FIELD(OutsideBot, memory_mb, int)
FIELD(OutsideBot, start_limit, Duration)
CALL(void, check_is_no_bot(any<const std::string &>(), any<const Fixture &>()))
}

#include <landgrab/match/own_modules.hpp>
namespace landgrab {
CALL(std::vector<std::filesystem::path>, own_modules(any<const std::filesystem::path &>(), any<const std::vector<std::string> &>()))
CALL(std::string, source_of(any<const std::filesystem::path &>()))
}

#include <landgrab/match/parallel.hpp>
namespace landgrab {
CALL(int, available_cores())
CALL(void, run_in_parallel(any<int>(), any<int>(), any<const std::function<void (int)> &>()))
}

#include <landgrab/match/player.hpp>
// It includes core/bot.hpp core/stopwatch.hpp match/answer.hpp
namespace landgrab {
NAME(landgrab::Player)
NAME(landgrab::LocalPlayer)
}

#include <landgrab/match/position.hpp>
// It includes match/replay_reader.hpp
namespace landgrab {
TYPE(decltype(position_format))
TYPE(decltype(position_version))
TYPE(Position)
TYPE(Position::Overrides)
CALL(Position, Position::read(any<Games>(), any<const std::string &>()))
CALL(Position, Position::read(any<Games>(), any<const std::string &>(), any<const Position::Overrides &>()))
CALL(Position, Position::from_json(any<Games>(), any<const Json &>()))
CALL(Position, Position::from_json(any<Games>(), any<const Json &>(), any<const Position::Overrides &>()))
CALL(Position, Position::of(any<Games>(), any<const ReplayReader &>()))
CALL(void, any<const Position&>().start(any<const AnyGame &>(), any<Fixture &>()))
CALL(std::string, any<const Position&>().text())
FIELD(Position, game, const AnyGame *)
FIELD(Position, options, Settings)
FIELD(Position, board, std::shared_ptr<const Json>)
FIELD(Position, playback, std::unique_ptr<Playback>)
}

#include <landgrab/match/process_player.hpp>
// It includes core/error.hpp core/text.hpp match/bot_process.hpp match/player.hpp
namespace landgrab {
NAME(landgrab::ProcessPlayer)
}

#include <landgrab/match/replay_reader.hpp>
// It includes match/any_game.hpp match/line_reader.hpp
namespace landgrab {
TYPE(ReplayReader)
CALL(void, ReplayReader(any<Games>(), any<const std::string &>()))
CALL(void, ReplayReader(any<Games>(), any<const std::string &>(), any<std::function<void ()>>()))
CALL(bool, any<ReplayReader&>().next_turn())
CALL(void, any<ReplayReader&>().go_to(any<int>()))
CALL(const AnyGame &, any<const ReplayReader&>().game())
CALL(const Settings &, any<const ReplayReader&>().options())
CALL(const Playback &, any<const ReplayReader&>().playback())
CALL(const Json &, any<const ReplayReader&>().line())
CALL(const std::vector<Answer> &, any<const ReplayReader&>().answers())
CALL(const Result &, any<const ReplayReader&>().result())
CALL(bool, any<const ReplayReader&>().cut_short())
}

#include <landgrab/match/replay_writer.hpp>
// It includes match/fixture.hpp match/spectator.hpp
namespace landgrab {
TYPE(decltype(replay_format))
TYPE(decltype(replay_version))
TYPE(ReplayWriter)
CALL(void, ReplayWriter(any<std::string>(), any<std::string_view>(), any<Fixture>()))
CALL(bool, any<const ReplayWriter&>().reads_notes())
CALL(void, any<ReplayWriter&>().started(any<const Scene &>()))
CALL(void, any<ReplayWriter&>().turn_played(any<const Scene &>(), any<int>(), any<std::span<const Answer>>()))
CALL(void, any<ReplayWriter&>().finished(any<const Scene &>(), any<const Result &>()))
}

#include <landgrab/match/result.hpp>
// It includes core/json.hpp core/random.hpp core/seats.hpp
namespace landgrab {
TYPE(Status)
VALUE(Status, Status::ok)
VALUE(Status, Status::timeout)
VALUE(Status, Status::crashed)
VALUE(Status, Status::invalid)
CALL(std::string_view, name_of(any<Status>()))
CALL(Status, status_named(any<std::string_view>()))
TYPE(PlayerResult)
FIELD(PlayerResult, bot, std::string)
FIELD(PlayerResult, score, Score)
FIELD(PlayerResult, rank, int)
FIELD(PlayerResult, status, Status)
FIELD(PlayerResult, detail, std::string)
FIELD(PlayerResult, failed_turn, int)
FIELD(PlayerResult, last_stderr, std::string)
FIELD(PlayerResult, errors, int)
FIELD(PlayerResult, first_error, std::string)
FIELD(PlayerResult, think_mean_ms, double)
FIELD(PlayerResult, think_max_ms, double)
TYPE(Result)
FIELD(Result, game, std::string)
FIELD(Result, seed, Seed)
FIELD(Result, turns, int)
FIELD(Result, ending, std::string)
FIELD(Result, players, std::vector<PlayerResult>)
CALL(void, any<Result&>().set_scores(any<const PerSeat<Score> &>()))
CALL(Json, any<const Result&>().to_json())
CALL(Result, Result::from_json(any<const Json &>()))
}

#include <landgrab/match/seed.hpp>
// It includes core/random.hpp
namespace landgrab {
CALL(Seed, seed_from(any<const std::optional<std::string> &>()))
}

#include <landgrab/match/simulate.hpp>
// It includes match/any_game.hpp match/line_reader.hpp
namespace landgrab {
CALL(void, simulate(any<Games>(), any<LineReader &>(), any<const std::function<void (const Json &)> &>()))
}

#include <landgrab/match/spectator.hpp>
// It includes core/game.hpp match/answer.hpp match/result.hpp
namespace landgrab {
TYPE(Spectator)
CALL(bool, any<const Spectator&>().reads_notes())
CALL(void, any<Spectator&>().started(any<const Scene &>()))
CALL(void, any<Spectator&>().turn_played(any<const Scene &>(), any<int>(), any<std::span<const Answer>>()))
CALL(void, any<Spectator&>().finished(any<const Scene &>(), any<const Result &>()))
TYPE(Spectators)
}

#include <landgrab/match/standard_streams.hpp>
// It includes core/game.hpp core/notes.hpp match/line_reader.hpp
namespace landgrab {
TYPE(StandardStreams)
CALL(std::optional<std::string_view>, any<StandardStreams&>().read_line())
CALL(void, any<StandardStreams&>().write_line(any<std::string_view>()))
CALL(void, StandardStreams::write_drawings(any<const Notes &>()))
CALL(const LineReader &, any<const StandardStreams&>().input())
}

#include <landgrab/match/stderr_capture.hpp>
// It includes core/notes.hpp
namespace landgrab {
TYPE(Excerpt)
TYPE(decltype(Excerpt::half_bytes))
CALL(void, any<Excerpt&>().add(any<std::string_view>()))
CALL(std::string, any<Excerpt&>().take())
TYPE(StderrCapture)
CALL(void, any<StderrCapture&>().add(any<std::string_view>()))
CALL(void, any<StderrCapture&>().move_to(any<Notes &>()))
}

#include <landgrab/process/browser.hpp>
namespace landgrab {
CALL(bool, open_in_browser(any<const std::string &>()))
}

#include <landgrab/process/child.hpp>
// It includes core/seats.hpp process/command.hpp process/descriptor.hpp process/keeper.hpp
namespace landgrab {
TYPE(Child)
TYPE(decltype(Child::max_line_bytes))
TYPE(decltype(Child::max_unread_bytes))
TYPE(Child::Outcome)
VALUE(Child::Outcome, Child::Outcome::done)
VALUE(Child::Outcome, Child::Outcome::late)
VALUE(Child::Outcome, Child::Outcome::ended)
VALUE(Child::Outcome, Child::Outcome::line_too_long)
VALUE(Child::Outcome, Child::Outcome::not_reading)
TYPE(Child::Wait)
FIELD(Child::Wait, outcome, Child::Outcome)
FIELD(Child::Wait, spent, Duration)
FIELD(Child::Wait, line, std::string_view)
CALL(void, Child(any<const Command &>(), any<int>(), any<std::function<void (std::string_view)>>()))
CALL(void, any<Child&>().send(any<std::string_view>()))
CALL(Child::Wait, any<Child&>().read_line(any<Duration>()))
CALL(Child::Wait, any<Child&>().wait_until_reading(any<Duration>()))
CALL(Child::Wait, any<Child&>().flush(any<Duration>()))
CALL(bool, any<Child&>().finish(any<Duration>()))
CALL(void, any<Child&>().hang_up())
CALL(bool, any<const Child&>().has_read_all())
CALL(std::string_view, any<const Child&>().unfinished_line())
CALL(std::string, any<const Child&>().how_it_ended())
CALL(std::string, first_line_of(any<const Command &>()))
}

#include <landgrab/process/command.hpp>
namespace landgrab {
TYPE(Command)
FIELD(Command, words, std::vector<std::string>)
FIELD(Command, environment, std::vector<std::string>)
CALL(void, any<Command&>().set_variable(any<std::string_view>(), any<std::string_view>()))
CALL(std::vector<std::string>, inherited_environment())
CALL(std::string, environment_variable(any<const char *>()))
CALL(std::vector<std::string>, split_command(any<std::string_view>()))
CALL(std::string, shell_quoted(any<std::string_view>()))
CALL(std::vector<std::filesystem::path>, find_programs(any<std::string_view>(), any<std::string_view>()))
CALL(bool, is_source_code(any<const std::filesystem::path &>()))
CALL(void, check_runnable(any<const std::filesystem::path &>()))
}

#include <landgrab/process/descriptor.hpp>
namespace landgrab {
TYPE(Descriptor)
CALL(void, Descriptor())
CALL(void, Descriptor(any<int>()))
CALL(void, Descriptor(any<Descriptor &&>()))
CALL(int, any<const Descriptor&>().number())
CALL(bool, any<const Descriptor&>().is_open())
CALL(void, any<Descriptor&>().close())
CALL(bool, any<const Descriptor&>().write_all(any<std::string_view>()))
CALL(std::string, system_reason())
CALL(std::string, system_reason(any<int>()))
}

#include <landgrab/process/family.hpp>
namespace landgrab {
CALL(bool, kill_children_of(any<pid_t>()))
CALL(std::int64_t, descendants_kilobytes(any<pid_t>()))
}

#include <landgrab/process/interrupt_watch.hpp>
namespace landgrab {
TYPE(InterruptWatch)
CALL(void, InterruptWatch(any<std::function<void ()>>()))
}

#include <landgrab/process/keeper.hpp>
// It includes process/command.hpp
namespace landgrab {
TYPE(KeeperReport)
TYPE(KeeperReport::Event)
VALUE(KeeperReport::Event, KeeperReport::Event::started)
VALUE(KeeperReport::Event, KeeperReport::Event::not_started)
VALUE(KeeperReport::Event, KeeperReport::Event::exited)
VALUE(KeeperReport::Event, KeeperReport::Event::signalled)
VALUE(KeeperReport::Event, KeeperReport::Event::out_of_memory)
FIELD(KeeperReport, event, KeeperReport::Event)
FIELD(KeeperReport, code, int)
CALL(pid_t, start_keeper(any<const Command &>(), any<int>(), any<std::array<int, 4>>()))
}

#include <landgrab/process/sandbox.hpp>
// It includes process/command.hpp
namespace landgrab {
TYPE(Sandbox)
TYPE(decltype(Sandbox::search_path))
CALL(void, Sandbox())
CALL(bool, Sandbox::is_system_path(any<const std::filesystem::path &>()))
CALL(void, any<Sandbox&>().show(any<const std::filesystem::path &>(), any<const std::filesystem::path &>()))
CALL(void, any<Sandbox&>().show_writable(any<const std::filesystem::path &>(), any<const std::filesystem::path &>()))
CALL(Command, any<const Sandbox&>().confine(any<const Command &>()))
}

#include <landgrab/process/writer_lock.hpp>
// It includes process/descriptor.hpp
namespace landgrab {
CALL(struct flock, lock_on_first_byte())
CALL(bool, announce_writing(any<int>()))
CALL(bool, is_being_written(any<int>()))
CALL(bool, is_being_written(any<const char *>()))
}

#include <landgrab/show/animation.hpp>
// It includes match/fixture.hpp match/spectator.hpp process/interrupt_watch.hpp
namespace landgrab {
TYPE(Animation)
CALL(void, Animation(any<const GameInfo &>(), any<const Fixture &>(), any<int>()))
CALL(bool, any<const Animation&>().reads_notes())
CALL(void, any<Animation&>().started(any<const Scene &>()))
CALL(void, any<Animation&>().turn_played(any<const Scene &>(), any<int>(), any<std::span<const Answer>>()))
CALL(void, any<Animation&>().finished(any<const Scene &>(), any<const Result &>()))
}

#include <landgrab/show/base64.hpp>
namespace landgrab {
CALL(std::string, to_base64(any<std::string_view>()))
}

#include <landgrab/show/board_svg.hpp>
// It includes core/frame.hpp
namespace landgrab {
CALL(std::string, board_svg(any<const Frame &>()))
}

#include <landgrab/show/board_text.hpp>
// It includes core/snapshot.hpp show/terminal.hpp
namespace landgrab {
CALL(std::string, board_text(any<const Snapshot &>(), any<const Terminal &>()))
CALL(std::string, seat_key(any<int>(), any<const Terminal &>()))
}

#include <landgrab/show/bots_text.hpp>
// It includes match/any_game.hpp
namespace landgrab {
CALL(std::string, bots_text(any<Games>()))
CALL(Json, bots_json(any<Games>()))
}

#include <landgrab/show/csv.hpp>
// It includes core/json.hpp
namespace landgrab {
CALL(std::string, csv_heading(any<const Json &>()))
CALL(std::string, csv_line(any<const Json &>()))
}

#include <landgrab/show/draft.hpp>
// It includes process/descriptor.hpp process/interrupt_watch.hpp
namespace landgrab {
TYPE(Draft)
CALL(void, Draft(any<const std::string &>(), any<const std::string &>()))
CALL(const std::filesystem::path &, any<const Draft&>().path())
CALL(void, any<const Draft&>().write(any<std::string_view>()))
CALL(void, any<const Draft&>().publish())
CALL(std::string, extension_of(any<const std::string &>()))
CALL(bool, is_page_name(any<const std::string &>()))
}

#include <landgrab/show/film.hpp>
// It includes match/replay_reader.hpp
namespace landgrab {
TYPE(decltype(max_film_bytes))
CALL(std::string, film_heading(any<const GameInfo &>(), any<const Settings &>(), any<const Result &>()))
TYPE(FilmCutter)
CALL(void, any<FilmCutter&>().add(any<const ReplayReader &>()))
CALL(void, any<FilmCutter&>().add(any<const Frame &>(), any<std::span<const PlayerResult>>(), any<std::span<const Answer>>()))
CALL(bool, any<const FilmCutter&>().empty())
CALL(bool, any<const FilmCutter&>().full())
CALL(std::string, any<FilmCutter&>().cut())
CALL(std::string, film_ending(any<const Result &>()))
}

#include <landgrab/show/page.hpp>
// It includes match/replay_reader.hpp
namespace landgrab {
CALL(std::string, page_of(any<std::string_view>()))
CALL(std::string, replay_page(any<ReplayReader &>()))
CALL(std::string, replay_page(any<ReplayReader &>(), any<std::optional<int>>()))
CALL(std::string, report_page(any<const Json &>()))
}

#include <landgrab/show/palette.hpp>
// It includes core/seats.hpp
namespace landgrab {
TYPE(Theme)
VALUE(Theme, Theme::light)
VALUE(Theme, Theme::dark)
TYPE(Colour)
FIELD(Colour, red, double)
FIELD(Colour, green, double)
FIELD(Colour, blue, double)
CALL(Colour, any<const Colour&>().mixed(any<const Colour &>(), any<double>()))
TYPE(Palette)
CALL(void, Palette(any<Theme>()))
FIELD(Palette, paper, Colour)
FIELD(Palette, ink, Colour)
FIELD(Palette, faint_ink, Colour)
FIELD(Palette, rule, Colour)
FIELD(Palette, unowned, Colour)
FIELD(Palette, seats, PerSeat<Colour>)
FIELD(Palette, grounds, PerSeat<Colour>)
}

#include <landgrab/show/progress_bar.hpp>
// It includes show/terminal.hpp
namespace landgrab {
TYPE(ProgressBar)
TYPE(ProgressBar::State)
FIELD(ProgressBar::State, done, std::int64_t)
FIELD(ProgressBar::State, timed, std::int64_t)
FIELD(ProgressBar::State, total, std::int64_t)
FIELD(ProgressBar::State, at_most, bool)
FIELD(ProgressBar::State, note, std::string_view)
FIELD(ProgressBar::State, things, std::string_view)
CALL(void, ProgressBar())
CALL(void, any<ProgressBar&>().show(any<const ProgressBar::State &>()))
CALL(void, any<const ProgressBar&>().clear())
}

#include <landgrab/show/report_text.hpp>
// It includes core/game.hpp show/terminal.hpp
namespace landgrab {
CALL(std::string, report_text(any<const GameInfo &>(), any<const Json &>(), any<const Terminal &>()))
CALL(std::string, failures_text(any<const Json &>()))
CALL(std::string, variety_advice(any<const GameInfo &>()))
}

#include <landgrab/show/result_text.hpp>
// It includes core/game.hpp match/replay_reader.hpp match/result.hpp show/terminal.hpp
namespace landgrab {
CALL(std::string, result_text(any<const GameInfo &>(), any<const Result &>(), any<const Terminal &>()))
CALL(std::string, troubles_text(any<const Result &>()))
CALL(std::string, turn_text(any<const ReplayReader &>()))
}

#include <landgrab/show/runner_report.hpp>
// It includes match/spectator.hpp
namespace landgrab {
TYPE(RunnerReport)
TYPE(RunnerReport::Format)
VALUE(RunnerReport::Format, RunnerReport::Format::brutaltester)
VALUE(RunnerReport::Format, RunnerReport::Format::psyleague)
VALUE(RunnerReport::Format, RunnerReport::Format::cgarena)
TYPE(decltype(RunnerReport::max_log_bytes))
CALL(void, any<RunnerReport&>().turn_played(any<const Scene &>(), any<int>(), any<std::span<const Answer>>()))
CALL(void, any<RunnerReport&>().finished(any<const Scene &>(), any<const Result &>()))
CALL(std::string, any<const RunnerReport&>().text(any<RunnerReport::Format>()))
CALL(Json, any<const RunnerReport&>().log())
}

#include <landgrab/show/table.hpp>
namespace landgrab {
TYPE(landgrab::Table)
TYPE(landgrab::Table::Align)
VALUE(landgrab::Table::Align, landgrab::Table::Align::left)
VALUE(landgrab::Table::Align, landgrab::Table::Align::right)
TYPE(landgrab::Table::Column)
FIELD(landgrab::Table::Column, heading, std::string)
FIELD(landgrab::Table::Column, align, landgrab::Table::Align)
CALL(void, landgrab::Table(any<std::vector<landgrab::Table::Column>>()))
CALL(void, any<landgrab::Table&>().add_row(any<std::vector<std::string>>()))
CALL(std::string, any<const landgrab::Table&>().text())
}

#include <landgrab/show/terminal.hpp>
namespace landgrab {
TYPE(Terminal)
CALL(Terminal, Terminal::of(any<std::FILE *>()))
FIELD(Terminal, interactive, bool)
FIELD(Terminal, colour, bool)
FIELD(Terminal, columns, int)
FIELD(Terminal, rows, int)
}

#include <landgrab/show/token.hpp>
// It includes core/seats.hpp
namespace landgrab {
TYPE(Point)
FIELD(Point, x, double)
FIELD(Point, y, double)
CALL(std::vector<Point>, token_corners(any<int>(), any<Point>(), any<double>()))
}

#include <landgrab/show/verdict_text.hpp>
// It includes core/game.hpp
namespace landgrab {
CALL(std::string, verdict_text(any<const GameInfo &>(), any<const Json &>(), any<std::string_view>(), any<std::string_view>()))
CALL(std::string, tuning_text(any<const GameInfo &>(), any<const Json &>()))
}

#include <landgrab/show/viewer_files.hpp>
namespace landgrab {
TYPE(ViewerFile)
FIELD(ViewerFile, path, std::string_view)
FIELD(ViewerFile, text, std::string_view)
CALL(std::span<const ViewerFile>, viewer_files())
CALL(std::string_view, viewer_file(any<std::string_view>()))
}

#include <landgrab/voronoi/army.hpp>
// It includes core/seats.hpp
namespace landgrab::voronoi {
TYPE(Unit)
FIELD(Unit, id, int)
FIELD(Unit, x, double)
FIELD(Unit, y, double)
CALL(Cell, any<const Unit&>().cell())
TYPE(Army)
TYPE(Armies)
TYPE(Move)
FIELD(Move, distance, double)
FIELD(Move, angle, double)
TYPE(Moves)
CALL(void, check_on_board(any<const Unit &>(), any<int>()))
CALL(void, apply_move(any<Unit &>(), any<Move>(), any<int>()))
CALL(Move, move_towards(any<const Unit &>(), any<double>(), any<double>()))
}

#include <landgrab/voronoi/bitboard.hpp>
// It includes core/seats.hpp voronoi/rules.hpp
namespace landgrab::voronoi {
TYPE(Row)
CALL(Row, lowest_run(any<Row>()))
CALL(Row, widened(any<Row>()))
CALL(Row, runs_touching(any<Row>(), any<Row>()))
CALL(int, cell_count(any<Row>()))
CALL(int, first_cell(any<Row>()))
TYPE(Bitboard)
FIELD(Bitboard, rows, std::array<Row, max_size>)
CALL(bool, any<const Bitboard&>().has(any<Cell>()))
CALL(void, any<Bitboard&>().add(any<Cell>()))
CALL(void, any<Bitboard&>().remove(any<Cell>()))
}

#include <landgrab/voronoi/encoding.hpp>
// It includes core/tensor.hpp voronoi/game.hpp
namespace landgrab::voronoi {
TYPE(Encoding)
TYPE(Encoding::Action)
CALL(Tensor, Encoding::action(any<const Settings &>()))
CALL(std::vector<Tensor>, Encoding::observations(any<const Settings &>(), any<int>()))
CALL(void, Encoding(any<std::span<Tensor>>(), any<int>()))
CALL(void, Encoding::decode(any<const Referee &>(), any<int>(), any<std::span<const Encoding::Action>>(), any<Moves &>()))
CALL(void, any<Encoding&>().start())
CALL(void, any<Encoding&>().observe(any<const Referee &>()))
}

#include <landgrab/voronoi/frame.hpp>
// It includes core/frame.hpp voronoi/state.hpp
namespace landgrab::voronoi {
CALL(Frame, frame_of(any<const Rules &>(), any<const Armies &>(), any<const Day &>()))
}

#include <landgrab/voronoi/game.hpp>
// It includes core/game.hpp voronoi/state.hpp
namespace landgrab::voronoi {
TYPE(View)
FIELD(View, seat, int)
FIELD(View, state, const State &)
FIELD(View, yesterday, const Day &)
FIELD(View, history, std::span<const Day>)
FIELD(View, time_left, Duration)
CALL(const Army &, any<const View&>().army())
TYPE(Referee)
CALL(void, Referee(any<const Settings &>(), any<int>(), any<Seed>()))
CALL(void, any<Referee&>().start_from(any<const Json &>()))
CALL(std::string_view, any<const Referee&>().ending())
CALL(void, any<Referee&>().begin_turn())
CALL(bool, any<const Referee&>().awaits(any<int>()))
CALL(View, any<const Referee&>().view(any<int>()))
CALL(Duration, any<const Referee&>().time_limit(any<int>()))
CALL(std::optional<std::string>, any<Referee&>().submit(any<int>(), any<const Moves &>(), any<Duration>()))
CALL(void, any<Referee&>().retire(any<int>()))
CALL(void, any<Referee&>().end_turn())
CALL(void, any<Referee&>().keep_history())
CALL(const State &, any<const Referee&>().state())
CALL(Json, any<const Referee&>().record())
CALL(Snapshot, any<const Referee&>().snapshot())
CALL(PerSeat<Score>, any<const Referee&>().scores())
TYPE(Voronoi)
TYPE(Voronoi::Referee)
TYPE(Voronoi::RefereeSide)
TYPE(Voronoi::BotSide)
TYPE(Voronoi::Encoding)
TYPE(Voronoi::View)
TYPE(Voronoi::Order)
TYPE(decltype(Voronoi::simultaneous))
CALL(const GameInfo &, Voronoi::info())
CALL(std::unique_ptr<Simulation>, Voronoi::simulation(any<const Json &>()))
CALL(std::unique_ptr<Playback>, Voronoi::playback(any<const Settings &>(), any<int>()))
CALL(Rules, rules_from(any<const Settings &>()))
CALL(Snapshot, snapshot_of(any<const State &>()))
}

#include <landgrab/voronoi/position.hpp>
// It includes core/json.hpp voronoi/state.hpp
namespace landgrab::voronoi {
CALL(State, state_from(any<Rules>(), any<int>(), any<Armies>(), any<const PerSeat<Score> &>()))
CALL(State, state_from(any<Rules>(), any<const Json &>()))
CALL(Json, position_of(any<int>(), any<const Armies &>()))
}

#include <landgrab/voronoi/protocol.hpp>
// It includes core/notes.hpp voronoi/game.hpp
namespace landgrab::voronoi {
TYPE(decltype(protocol_version))
TYPE(RefereeSide)
TYPE(decltype(RefereeSide::greeting_has_answer))
CALL(void, RefereeSide(any<const Settings &>(), any<int>(), any<int>()))
CALL(std::string, any<const RefereeSide&>().greeting())
CALL(void, any<RefereeSide&>().read_greeting_answer(any<std::string_view>()))
CALL(bool, any<const RefereeSide&>().wants_history())
CALL(void, any<const RefereeSide&>().write_turn(any<const View &>(), any<std::string &>()))
CALL(void, any<const RefereeSide&>().read_answer(any<std::string_view>(), any<const View &>(), any<Moves &>(), any<Notes &>(), any<std::string &>()))
TYPE(BotSide)
CALL(void, BotSide(any<Conversation &>(), any<bool>()))
CALL(std::optional<View>, any<BotSide&>().read_turn())
CALL(void, any<BotSide&>().write_answer(any<const Moves &>(), any<const Notes &>()))
}

#include <landgrab/voronoi/record.hpp>
// It includes core/json.hpp voronoi/army.hpp
namespace landgrab::voronoi {
CALL(Unit, unit_from(any<const Json &>(), any<int>()))
}

#include <landgrab/voronoi/rules.hpp>
// It includes core/seats.hpp
namespace landgrab::voronoi {
TYPE(decltype(seats))
TYPE(decltype(min_size))
TYPE(decltype(max_size))
TYPE(decltype(max_days))
TYPE(decltype(max_units))
TYPE(RuleSet)
VALUE(RuleSet, RuleSet::statement)
VALUE(RuleSet, RuleSet::class_2022)
TYPE(Rules)
FIELD(Rules, days, int)
FIELD(Rules, spawn, int)
FIELD(Rules, size, int)
FIELD(Rules, set, RuleSet)
FIELD(Rules, skipped_ids, int)
CALL(Cell, any<const Rules&>().home(any<int>()))
CALL(bool, any<const Rules&>().spawns_on(any<int>()))
CALL(int, any<const Rules&>().spawned_by(any<int>()))
}

#include <landgrab/voronoi/state.hpp>
// It includes voronoi/army.hpp voronoi/rules.hpp voronoi/territory.hpp
namespace landgrab::voronoi {
TYPE(Cause)
VALUE(Cause, Cause::home_lost)
VALUE(Cause, Cause::disputed_cell)
VALUE(Cause, Cause::cut_off)
TYPE(decltype(cause_names))
CALL(Cause, cause_named(any<std::string_view>()))
TYPE(Loss)
FIELD(Loss, seat, int)
FIELD(Loss, id, int)
FIELD(Loss, cause, Cause)
TYPE(Day)
FIELD(Day, number, int)
FIELD(Day, moved, Armies)
FIELD(Day, losses, std::vector<Loss>)
FIELD(Day, cells_moved, PerSeat<int>)
FIELD(Day, cells_end, PerSeat<int>)
CALL(void, any<Day&>().reserve(any<const Rules &>()))
CALL(Armies, any<const Day&>().survivors())
CALL(void, skip_used_ids(any<Rules &>(), any<int>(), any<const Armies &>()))
TYPE(State)
CALL(void, State(any<const Rules &>()))
CALL(void, State(any<const Rules &>(), any<int>(), any<const Armies &>()))
CALL(void, State(any<const Rules &>(), any<int>(), any<const Armies &>(), any<const PerSeat<Score> &>()))
CALL(void, any<State&>().begin_day())
CALL(void, any<State&>().finish_day(any<const PerSeat<Moves> &>(), any<Day &>()))
CALL(const Rules &, any<const State&>().rules())
CALL(int, any<const State&>().day())
CALL(const Armies &, any<const State&>().armies())
CALL(const Territory &, any<const State&>().territory())
CALL(const PerSeat<Score> &, any<const State&>().totals())
}

#include <landgrab/voronoi/supply.hpp>
// It includes voronoi/bitboard.hpp voronoi/territory.hpp
namespace landgrab::voronoi {
CALL(bool, find_cut_off(any<const Bitboard &>(), any<Cell>(), any<int>(), any<Bitboard &>()))
CALL(Territory, supplied_part(any<const Territory &>(), any<const Rules &>()))
TYPE(decltype(no_supply))
CALL(std::vector<std::uint8_t>, supply_map(any<const Territory &>(), any<const Rules &>()))
}

#include <landgrab/voronoi/survey_tables.hpp>
// It includes voronoi/rules.hpp
namespace landgrab::voronoi::tiles {
TYPE(decltype(tile))
TYPE(decltype(max_strips))
TYPE(decltype(beyond))
CALL(std::uint16_t, squared(any<int>()))
NAME(landgrab::voronoi::tiles::tabulate)
NAME(landgrab::voronoi::tiles::least_over_bits)
TYPE(ByteTable)
FIELD(ByteTable, by_low_nibble, std::array<std::uint8_t, 16>)
FIELD(ByteTable, by_high_nibble, std::array<std::uint8_t, 16>)
TYPE(decltype(gap_to_next_strip))
TYPE(decltype(gap_to_previous_strip))
TYPE(decltype(gap_to_far_side))
TYPE(decltype(within_strip))
TYPE(decltype(rising))
TYPE(decltype(falling))
CALL(std::uint16_t, to_near_side(any<int>(), any<int>()))
CALL(std::uint16_t, to_far_side(any<int>(), any<int>()))
TYPE(PairTable)
TYPE(decltype(across_to_near_side))
TYPE(decltype(across_to_far_side))
TYPE(decltype(across_to_tile))
TYPE(decltype(across_to_rows))
CALL(std::uint64_t, tile_columns(any<int>()))
CALL(std::uint64_t, tile_rows(any<int>()))
}

#include <landgrab/voronoi/territory.hpp>
// It includes voronoi/army.hpp voronoi/bitboard.hpp voronoi/rules.hpp
namespace landgrab::voronoi {
TYPE(Territory)
FIELD(Territory, controlled, PerSeat<Bitboard>)
FIELD(Territory, cells, PerSeat<int>)
CALL(void, any<Territory&>().survey(any<const Armies &>(), any<const Rules &>()))
CALL(int, any<const Territory&>().owner(any<Cell>()))
CALL(std::string, any<const Territory&>().to_bytes(any<int>()))
CALL(std::string, any<const Territory&>().to_bytes(any<int>(), any<char>()))
CALL(void, any<const Territory&>().write_bytes(any<char *>(), any<int>(), any<char>()))
}
