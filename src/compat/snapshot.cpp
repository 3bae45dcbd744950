#include "compat/snapshot.hpp"

#include "bttc/frame.hpp"
#include "core/game.hpp"
#include "show/text/board_text.hpp"
#include "voronoi/frame.hpp"

namespace landgrab {
namespace {

Snapshot to_snapshot(const Frame& frame) {
  auto snapshot =
      Snapshot::of(frame.width, frame.height, [&](Cell cell) { return frame.owner(cell); });
  for (const Frame::Piece& piece : frame.pieces) {
    if (!piece.lost) snapshot.pieces.push_back({piece.cell(), piece.seat});
  }
  return snapshot;
}

Frame to_frame(const Snapshot& snapshot) {
  Frame frame = Frame::of_owners(snapshot.width, snapshot.height, [&](Cell cell) {
    return snapshot.owners[cell.y * snapshot.width + cell.x];
  });
  for (const auto& [cell, seat] : snapshot.pieces)
    frame.pieces.push_back({seat, 0, cell.x + 0.5, cell.y + 0.5});
  return frame;
}

}  // namespace

// A game that was written against the release overrides `snapshot`, and any other `board`.
Frame PublicState::board() const { return to_frame(snapshot()); }
Snapshot PublicState::snapshot() const { return to_snapshot(board()); }

Snapshot Playback::snapshot() const { return to_snapshot(frame()); }
Snapshot bttc::snapshot_of(const State& state) { return to_snapshot(board_frame(state)); }
Snapshot voronoi::snapshot_of(const State& state) { return to_snapshot(board_frame(state)); }

std::string board_text(const Snapshot& snapshot, const Terminal& terminal) {
  return board_text(to_frame(snapshot), terminal);
}

}  // namespace landgrab
