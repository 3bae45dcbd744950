#include "show/text/bots_text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "show/text/text_table.hpp"

namespace landgrab {

std::string bots_text(Games games) {
  std::string text;
  for (const AnyGame* game : games) {
    TextTable table({{std::string(game->info().name)}, {""}, {""}});
    for (const BotInfo& bot : game->bots()) {
      table.add_row({"  " + bot.name, "", bot.summary});
      for (const Parameter& parameter : bot.parameters) {
        const std::string preset = parameter.preset ? parameter.text_of(*parameter.preset) : "";
        table.add_row(
            {fmt::format("    {}={}", parameter.name, preset), parameter.range(), parameter.help});
      }
    }
    text += table.text() + '\n';
  }
  return text + "Set parameters like this: NAME:PARAMETER=VALUE,PARAMETER=VALUE\n";
}

Json bots_json(Games games) {
  Json object;
  for (const AnyGame* game : games) {
    for (const BotInfo& bot : game->bots()) {
      Json parameters = Json::array();
      for (const Parameter& parameter : bot.parameters) {
        parameters.push_back({{"name", parameter.name},
                              {"default", parameter.json_of(parameter.preset)},
                              {"low", parameter.json_of(parameter.low)},
                              {"high", parameter.json_of(parameter.high)},
                              {"help", parameter.help}});
      }
      object[std::string(game->info().name)].push_back(
          {{"name", bot.name}, {"summary", bot.summary}, {"parameters", parameters}});
    }
  }
  return object;
}

}  // namespace landgrab
