#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/notes.hpp"
#include "core/random.hpp"
#include "core/settings.hpp"

namespace landgrab {

/// A strategy for the game G. One instance plays one seat of one game.
template <class G>
class Bot {
 public:
  virtual ~Bot() = default;

  /// Sets `order`. On entry it holds the bot's previous order, so that its storage is reused.
  /// The view is valid only during the call.
  virtual void act(const typename G::View& view, typename G::Order& order, Notes& notes) = 0;

  /// Whether views must hold every past turn. That costs memory, so it is off unless asked for.
  virtual bool wants_history() const { return false; }
};

struct BotInfo {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  /// Raised whenever the bot would play any game differently.
  int revision = 1;
};

/// How to make a built-in bot. All its randomness must come from the seed.
template <class G>
struct BotRecipe {
  BotInfo info;
  std::function<std::unique_ptr<Bot<G>>(const Settings&, Seed)> make;
};

/// The recipe of a bot class whose constructor takes its settings and a seed.
template <class G, class Strategy>
BotRecipe<G> recipe_for(BotInfo info) {
  return {std::move(info), [](const Settings& settings, Seed seed) {
            return std::make_unique<Strategy>(settings, seed);
          }};
}

}  // namespace landgrab
