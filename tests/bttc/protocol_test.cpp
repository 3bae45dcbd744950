#include "bttc/protocol.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "support/recorded.hpp"

namespace landgrab::bttc {
namespace {

TEST(BttcProtocol, SendsTheRecordedGamesInputsToTheByte) {
  std::vector<std::filesystem::path> files;
  for (const auto& folder : recorded::all_folders())
    files.insert(files.end(), std::filesystem::directory_iterator(folder / "bttc"), {});
  int inputs = 0;
  for (const auto& file : files) {
    const std::vector<Json> lines = recorded::read(file);
    const recorded::BttcGame game = recorded::bttc_game(lines);
    Timeline timeline(game.starts);
    for (std::size_t turn = 0; turn < game.rounds.size(); ++turn, timeline.finish_round()) {
      for (int seat = 0; seat < timeline.state().seats; ++seat) {
        if (!timeline.state().players[seat].alive) continue;
        std::string text;
        RefereeSide::write_turn(view_of(timeline.state(), seat), text);
        ASSERT_EQ(checksum(text), lines[turn + 1]["input_crc32"][seat]) << file << '\n' << text;
        ++inputs;
        const auto& order = game.rounds[turn][seat];
        if (!order || timeline.submit(seat, *order)) timeline.eliminate(seat);
      }
    }
  }
  EXPECT_GT(inputs, 0);
}

}  // namespace
}  // namespace landgrab::bttc
