#include "core/notes.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

constexpr std::array<std::string_view, 4> shape_names{"point", "line", "cell", "label"};
constexpr std::size_t max_label_bytes = 80;

// Okabe and Ito's palette, which colour-blind readers can tell apart.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> named_colours{{
    {"red", "#d55e00"},
    {"orange", "#e69f00"},
    {"yellow", "#f0e442"},
    {"green", "#009e73"},
    {"blue", "#0072b2"},
    {"purple", "#cc79a7"},
    {"grey", "#999999"},
    {"black", "#000000"},
    {"white", "#ffffff"},
}};

std::optional<std::string> parse_colour(std::string_view word) {
  for (const auto& [name, code] : named_colours) {
    if (equal_ignoring_case(word, name)) return std::string(code);
  }
  const bool is_code = word.size() == 7 && word[0] == '#' &&
                       word.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
  return is_code ? std::optional(std::string(word)) : std::nullopt;
}

bool take_coordinate(std::string_view& text, double& coordinate) {
  coordinate = parse_real(take_word(text)).value_or(NAN);
  return std::abs(coordinate) <= 1e6;
}

std::optional<Drawing> parse_drawing(std::string_view text) {
  const std::string_view word = take_word(text);
  if (!word.starts_with('@')) return std::nullopt;
  const auto* name = std::ranges::find_if(shape_names, [&](std::string_view candidate) {
    return equal_ignoring_case(candidate, word.substr(1));
  });
  if (name == shape_names.end()) return std::nullopt;

  Drawing drawing;
  drawing.shape = static_cast<Drawing::Shape>(name - shape_names.begin());
  if (!take_coordinate(text, drawing.x) || !take_coordinate(text, drawing.y)) return std::nullopt;
  if (drawing.shape == Drawing::Shape::line &&
      !(take_coordinate(text, drawing.to_x) && take_coordinate(text, drawing.to_y))) {
    return std::nullopt;
  }

  const bool is_label = drawing.shape == Drawing::Shape::label;
  std::string_view rest = text;
  const auto colour = parse_colour(take_word(rest));
  // A label's only word is its text, even if that word is "red".
  if (colour && !(is_label && trimmed(rest).empty())) {
    drawing.colour = *colour;
    text = rest;
  }
  drawing.text = clipped(trimmed(text), max_label_bytes);
  if (drawing.text.empty() == is_label) return std::nullopt;
  return drawing;
}

Json drawing_to_json(const Drawing& drawing) {
  Json object{{"shape", shape_names[static_cast<std::size_t>(drawing.shape)]},
              {"at", {drawing.x, drawing.y}}};
  if (drawing.shape == Drawing::Shape::line) object["to"] = {drawing.to_x, drawing.to_y};
  if (!drawing.colour.empty()) object["colour"] = drawing.colour;
  if (!drawing.text.empty()) object["text"] = drawing.text;
  return object;
}

Drawing drawing_from_json(const Json& object) {
  const auto text = [&](const char* key) {
    return object.contains(key) ? as_text(object[key], key) : std::string();
  };
  const auto place = [&](const char* key) {
    const Json& pair = as_list(member(object, key), key, 2);
    return std::pair(as_real(pair[0], "x"), as_real(pair[1], "y"));
  };
  const auto* name = std::ranges::find(shape_names, text("shape"));
  if (name == shape_names.end()) throw InputError("unknown shape {}", quote(text("shape")));
  Drawing drawing{static_cast<Drawing::Shape>(name - shape_names.begin())};
  std::tie(drawing.x, drawing.y) = place("at");
  if (drawing.shape == Drawing::Shape::line) std::tie(drawing.to_x, drawing.to_y) = place("to");
  drawing.colour = parse_colour(text("colour")).value_or("");
  drawing.text = text("text");
  return drawing;
}

}  // namespace

void Notes::say(std::string_view message) {
  message_ = clipped(trimmed(message), max_message_bytes);
}

bool Notes::draw(std::string_view command) {
  if (drawings_.size() == max_drawings) return false;
  auto drawing = parse_drawing(command);
  if (drawing) drawings_.push_back(std::move(*drawing));
  return drawing.has_value();
}

void Notes::write_to(Json& object) const {
  if (!message_.empty()) object["message"] = message_;
  if (!log.empty()) object["stderr"] = log;
  if (!error.empty()) object["error"] = error;
  if (!warning.empty()) object["warning"] = warning;
  if (search_cut_short) object["search_cut_short"] = true;
  for (const Drawing& drawing : drawings_) object["drawings"].push_back(drawing_to_json(drawing));
}

void Notes::read_drawings(const Json& list) {
  for (const Json& object : as_list(list, "drawings")) {
    if (drawings_.size() < max_drawings) drawings_.push_back(drawing_from_json(object));
  }
}

std::string to_command(const Drawing& drawing) {
  std::string command = fmt::format(
      "@{} {} {}", shape_names[static_cast<std::size_t>(drawing.shape)], drawing.x, drawing.y);
  if (drawing.shape == Drawing::Shape::line) {
    command += fmt::format(" {} {}", drawing.to_x, drawing.to_y);
  }
  for (const std::string& word : {drawing.colour, drawing.text}) {
    if (!word.empty()) command += ' ' + word;
  }
  return command;
}

}  // namespace landgrab
