// One game's setbacks as a database stores them: a JSON object with a key for each cause that
// occurred, then a list for each seat, then a count for each phase: {"cut_off":[[0,2,5],[0,0,1]]}.

#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/setbacks.hpp"
#include "match/spectator.hpp"

namespace landgrab {

class SetbackRecorder final : public Spectator {
 public:
  /// `rules` is null for a game that counts no setbacks.
  explicit SetbackRecorder(const SetbackRules* rules) : rules_(rules) {}

  void started(const PublicState& state) override;
  void turn_played(const PublicState& state, int turn, std::span<const Answer> answers) override;

  /// Empty if the game counts no setbacks.
  std::string text() const;

 private:
  const SetbackRules* rules_;
  std::unique_ptr<SetbackCounter> counter_;
  SetbackCounts counts_;
  std::size_t players_ = 0;
};

/// Reads a recorder's text, without any cause that `rules` does not have. Throws InputError.
SetbackCounts parse_setbacks(const SetbackRules& rules, std::string_view text, int players);

}  // namespace landgrab
