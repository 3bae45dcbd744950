// The libFuzzer target for `import`.

#include "catalog/catalog.hpp"
#include "catalog/contest_import.hpp"
#include "harness.hpp"
#include "replay/replay_reader.hpp"

namespace landgrab {
namespace {

/// A log that is accepted must give a replay that opens whole.
void import_log(std::string_view bytes) {
  static const Descriptor file(memfd_create("replay", 0));
  const std::string path = fmt::format("/proc/self/fd/{}", file.number());
  std::optional<ImportedGame> imported;
  unless_refused([&] { imported = import_contest_game(file_of(bytes), path); });
  if (!imported) return;
  ReplayReader replay(all_games(), path);
  while (replay.next_turn()) continue;
  if (replay.result().turns != imported->result.turns) std::abort();
}

}  // namespace

extern "C" int fuzz_contest_logs(const char* data, std::size_t size) {
  return run(import_log, data, size);
}

}  // namespace landgrab
