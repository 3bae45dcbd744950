#include "show/page/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "show/drawing/palette.hpp"
#include "show/page/base64.hpp"
#include "show/page/viewer_data.hpp"
#include "show/page/viewer_files.hpp"

namespace landgrab {
namespace {

std::string style_sheet() {
  std::string style = palette_css();
  for (const auto& [path, text] : viewer_files()) {
    if (path.ends_with(".css")) style += text;
  }
  return style;
}

/// Browsers load no modules from files, but do from data: URLs, so no bundler is needed.
std::string import_map() {
  constexpr std::string_view folder = "src/";
  std::vector<std::string> entries;
  for (const auto& [path, text] : viewer_files()) {
    if (!path.starts_with(folder)) continue;
    const std::string named = fmt::format("{}//# sourceURL=viewer/{}\n", text, path);
    entries.push_back(fmt::format(R"("#viewer/{}":"data:text/javascript;base64,{}")",
                                  path.substr(folder.size()), to_base64(named)));
  }
  return fmt::format("{{\"imports\":{{\n{}\n}}}}", fmt::join(entries, ",\n"));
}

/// The same JSON, with nothing that could end its script element.
std::string inert(std::string_view json) {
  std::string text;
  for (std::size_t at = 0; (at = json.find('<')) != std::string_view::npos;) {
    text.append(json.substr(0, at)).append("\\u003c");
    json.remove_prefix(at + 1);
  }
  return text.append(json);
}

}  // namespace

std::string page_of(std::string_view data) {
  return fmt::format(fmt::runtime(viewer_file("page.html")), fmt::arg("style", style_sheet()),
                     fmt::arg("modules", import_map()), fmt::arg("data", inert(data)));
}

std::string replay_page(ReplayReader& replay, std::optional<int> turn) {
  ChapterEncoder cutter;
  std::vector<std::string> chapters;
  do {
    if (cutter.full()) chapters.push_back(cutter.cut());
    cutter.add(replay);
  } while (replay.next_turn());
  chapters.push_back(cutter.cut());
  if (turn) replay.go_to(*turn);
  return page_of(
      fmt::format(R"({{"page":"replay","turn":{},"heading":{},"ending":{},"chapters":[{}]}})",
                  turn ? std::to_string(*turn) : "null",
                  viewer_heading(replay.game().info(), replay.options(), replay.result()),
                  viewer_ending(replay.result()), fmt::join(chapters, ",\n")));
}

std::string report_page(const Json& report) {
  return page_of(fmt::format(R"({{"page":"report","report":{}}})", to_line(report)));
}

}  // namespace landgrab
