#include "core/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {

Parameter Parameter::integer(std::string name, int preset, int low, int high, std::string help) {
  Parameter parameter = real(std::move(name), preset, low, high, std::move(help));
  parameter.kind = Kind::integer;
  return parameter;
}

Parameter Parameter::real(std::string name, std::optional<double> preset, double low, double high,
                          std::string help) {
  return {std::move(name), Kind::real, preset, low, high, {}, std::move(help)};
}

Parameter Parameter::choice(std::string name, std::vector<std::string> choices, std::string help) {
  const auto last = static_cast<double>(choices.size() - 1);
  return {std::move(name), Kind::choice, 0, 0, last, std::move(choices), std::move(help)};
}

Parameter Parameter::written_as(std::string name, const Notation& notation, std::string help) {
  return {std::move(name), Kind::notation, std::nullopt, 0, 0, {}, std::move(help), &notation};
}

Parameter Parameter::file(std::string name, std::string help) {
  return {std::move(name), Kind::file, std::nullopt, 0, 0, {}, std::move(help)};
}

double Parameter::parse(std::string_view text) const {
  text = trimmed(text);
  if (kind == Kind::file) throw InputError("{} names a file, and is no number", name);
  if (kind == Kind::notation) {
    if (const auto value = notation->parse(text)) return *value;
    throw InputError("{} must be {} ({}), not {}", name, notation->form, help, quote(text));
  }
  if (kind == Kind::choice) {
    for (std::size_t index = 0; index < choices.size(); ++index) {
      if (equal_ignoring_case(text, choices[index])) return static_cast<double>(index);
    }
    throw InputError("{} must be {}, not {}", name, fmt::join(choices, " or "), quote(text));
  }
  const double value = parse_real(text).value_or(NAN);
  const bool whole = kind == Kind::integer;
  if (!(value >= low && value <= high) || (whole && value != std::floor(value))) {
    throw InputError("{} must be a {}number from {} to {}, not {}", name, whole ? "whole " : "",
                     low, high, quote(text));
  }
  return value;
}

std::string Parameter::text_of(double value) const {
  if (kind == Kind::notation) return notation->text_of(value);
  return kind == Kind::choice ? choices[static_cast<std::size_t>(value)] : fmt::format("{}", value);
}

Json Parameter::json_of(std::optional<double> value) const {
  if (!value || kind == Kind::file) return nullptr;
  if (kind == Kind::choice || kind == Kind::notation) return text_of(*value);
  return kind == Kind::integer ? Json(static_cast<int>(*value)) : Json(*value);
}

std::string Parameter::range() const {
  if (kind == Kind::file) return "FILE";
  if (kind == Kind::notation) return std::string(notation->form);
  return kind == Kind::choice ? fmt::format("{}", fmt::join(choices, "|"))
                              : fmt::format("{}..{}", low, high);
}

Settings::Settings(std::vector<Parameter> parameters)
    : parameters_(std::move(parameters)), paths_(parameters_.size()) {
  for (const Parameter& parameter : parameters_) values_.push_back(parameter.preset);
}

Settings& Settings::set(std::string_view name, std::string_view text) {
  const std::size_t index = index_of(name);
  const Parameter& parameter = parameters_[index];
  if (parameter.kind != Parameter::Kind::file) {
    values_[index] = parameter.parse(text);
  } else if (trimmed(text).empty() || text.find('\0') != std::string_view::npos) {
    throw InputError("{} must name a file", parameter.name);
  } else {
    paths_[index] = trimmed(text);
  }
  return *this;
}

Settings& Settings::set_list(std::string_view assignments) {
  std::set<std::size_t> seen;
  for (const std::string_view assignment : split(assignments, ',')) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
      throw InputError("a parameter is written name=value, not {}", quote(assignment));
    }
    const std::string_view name = trimmed(assignment.substr(0, equals));
    if (!seen.insert(index_of(name)).second) throw InputError("{} is set twice", quote(name));
    set(name, assignment.substr(equals + 1));
  }
  return *this;
}

Settings& Settings::set_all(const Json& object) {
  if (!object.is_object()) throw InputError("options must be an object of names and values");
  for (const auto& [name, value] : object.items()) {
    const std::string& known = parameter(name).name;
    set_known({{known, value}});
  }
  return *this;
}

Settings& Settings::set_known(const Json& object) {
  for (const Parameter& parameter : parameters_) {
    const auto found = object.find(parameter.name);
    if (found == object.end() || found->is_null()) continue;
    set(parameter.name, found->is_string() ? found->get<std::string>() : to_line(*found));
  }
  return *this;
}

std::vector<std::string> Settings::files() const {
  std::vector<std::string> files = paths_;
  std::erase(files, "");
  return files;
}

Json Settings::to_json() const {
  Json object = Json::object();
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    if (parameters_[index].kind == Parameter::Kind::notation && !values_[index]) continue;
    object[parameters_[index].name] =
        paths_[index].empty() ? parameters_[index].json_of(values_[index]) : Json(paths_[index]);
  }
  return object;
}

std::vector<std::pair<std::string, std::string>> Settings::changes() const {
  std::vector<std::pair<std::string, std::string>> result;
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    const Parameter& parameter = parameters_[index];
    if (!paths_[index].empty()) {
      result.emplace_back(parameter.name, paths_[index]);
    } else if (values_[index] != parameter.preset) {
      result.emplace_back(parameter.name, parameter.text_of(*values_[index]));
    }
  }
  return result;
}

std::size_t Settings::index_of(std::string_view name) const {
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    if (equal_ignoring_case(parameters_[index].name, name)) return index;
  }
  std::vector<std::string_view> names;
  for (const Parameter& parameter : parameters_) names.emplace_back(parameter.name);
  if (names.empty()) throw InputError("unknown parameter {}: there are none", quote(name));
  throw InputError("unknown parameter {}: choose from {}", quote(name), fmt::join(names, ", "));
}

}  // namespace landgrab
