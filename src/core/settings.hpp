#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.hpp"

namespace landgrab {

/// One named, bounded value that a user may set: an option of a game or a parameter of a bot.
struct Parameter {
  enum class Kind { integer, real, choice, notation, file };

  /// How a value that is not a number is written, and packed into a double.
  struct Notation {
    /// For help texts, such as "X:Y/X:Y".
    std::string_view form;
    /// Returns nothing if the text is malformed.
    std::optional<double> (*parse)(std::string_view text) = nullptr;
    /// The text must hold no comma, which separates the values in a list.
    std::string (*text_of)(double value) = nullptr;
  };

  static Parameter integer(std::string name, int preset, int low, int high, std::string help);
  static Parameter real(std::string name, std::optional<double> preset, double low, double high,
                        std::string help);
  /// The first choice is the default.
  static Parameter choice(std::string name, std::vector<std::string> choices, std::string help);
  /// It has no default, and JSON leaves it out unless it is set. `notation` must outlive it.
  static Parameter written_as(std::string name, const Notation& notation, std::string help);
  /// The path of a file that a bot reads. It has no default, and no number stands for it.
  static Parameter file(std::string name, std::string help);

  /// Throws InputError. A choice parses to its index.
  double parse(std::string_view text) const;
  std::string text_of(double value) const;
  Json json_of(std::optional<double> value) const;
  /// "1..100" or "statement|2022".
  std::string range() const;

  std::string name;
  Kind kind = Kind::real;
  std::optional<double> preset;
  double low = 0;
  double high = 0;
  std::vector<std::string> choices;
  std::string help;
  const Notation* notation = nullptr;
};

/// Values for a list of parameters; each starts at its default. Names ignore letter case.
class Settings {
 public:
  Settings() = default;
  explicit Settings(std::vector<Parameter> parameters);

  // Each throws InputError for an unknown name or a value that does not fit.
  Settings& set(std::string_view name, std::string_view text);
  /// From "name=value,name=value".
  Settings& set_list(std::string_view assignments);
  /// From those keys of a JSON object that name a parameter.
  Settings& set_known(const Json& object);
  /// From a JSON object in which every key must name a parameter.
  Settings& set_all(const Json& object);

  int integer(std::string_view name) const { return static_cast<int>(real(name)); }
  double real(std::string_view name) const { return find(name).value(); }
  /// `Enum` lists its values in the order of the parameter's choices.
  template <class Enum>
  Enum choice(std::string_view name) const {
    return static_cast<Enum>(integer(name));
  }
  /// Empty for a parameter that has no default and was not set.
  std::optional<double> find(std::string_view name) const { return values_[index_of(name)]; }
  /// Empty for a file that was not set.
  const std::string& file(std::string_view name) const { return paths_[index_of(name)]; }
  /// The paths of all the files that are set. Setting one does not open it.
  std::vector<std::string> files() const;

  const std::vector<Parameter>& parameters() const { return parameters_; }
  const Parameter& parameter(std::string_view name) const { return parameters_[index_of(name)]; }
  Json to_json() const;
  /// The values that differ from their defaults, as pairs of name and text.
  std::vector<std::pair<std::string, std::string>> changes() const;

 private:
  std::size_t index_of(std::string_view name) const;

  std::vector<Parameter> parameters_;
  std::vector<std::optional<double>> values_;
  std::vector<std::string> paths_;
};

}  // namespace landgrab
