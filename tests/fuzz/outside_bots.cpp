// The libFuzzer targets for a bot's archive and bot.toml, and for rebuilding a seat's input.

#include <filesystem>

#include "catalog/catalog.hpp"
#include "harness.hpp"
#include "io/temporary_folder.hpp"
#include "match/external/package/bot_archive.hpp"
#include "match/external/package/bot_entry.hpp"
#include "replay/seat_input.hpp"

namespace landgrab {
namespace {

void read_bot_package(std::string_view bytes) {
  unless_refused([&] {
    const BotEntry entry = BotEntry::parse(bytes);
    if (!entry.run.empty() && BotEntry::parse(entry.to_toml()).run != entry.run) std::abort();
  });
  const std::filesystem::path outer = make_temporary_folder();
  create_directory(outer / "bot");
  unless_refused([&] { unpack_archive(file_of(bytes), outer / "bot"); });
  remove_all(outer / "bot");
  // This throws if anything was unpacked beside the folder.
  std::filesystem::remove(outer);
}

void read_seat_input(std::string_view bytes) {
  const auto ignore = [](std::string_view /*text*/) {};
  unless_refused([&] {
    ReplayReader replay(all_games(), file_of(bytes));
    write_seat_input(replay, 1, std::nullopt, ignore, ignore);
  });
}

}  // namespace

extern "C" {
int fuzz_bot_packages(const char* data, std::size_t size) {
  return run(read_bot_package, data, size);
}
int fuzz_seat_input(const char* data, std::size_t size) { return run(read_seat_input, data, size); }
}

}  // namespace landgrab
