#include "search/weights_file.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

constexpr int weights_version = 1;
/// A network takes 65 KB at most.
constexpr std::uintmax_t max_weights_bytes = 1 << 20;

std::string weights_text(const std::string& path) {
  std::error_code error;
  // This refuses a pipe too, which a second game could not read again.
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw InputError("cannot read it: {}", error.message());
  if (size > max_weights_bytes) throw InputError("it is over 1 MiB, so it is no weights file");
  std::string text(size, ' ');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text)))
    throw InputError("cannot read it");
  return text;
}

}  // namespace

std::shared_ptr<const Network> parse_weights(std::string_view text, std::string_view game) {
  std::istringstream words{std::string(without_byte_order_mark(text))};
  std::string format;
  int version = 0;
  std::string its_game;
  if (!(words >> format >> version >> its_game) || !equal_ignoring_case(format, "landgrab-weights"))
    throw InputError("it does not start with \"landgrab-weights {} {}\"", weights_version, game);
  if (version != weights_version)
    throw InputError("it has version {}, and this landgrab reads {}", version, weights_version);
  if (!equal_ignoring_case(its_game, game))
    throw InputError("it is for {}, not for {}", quote(its_game), game);
  return std::make_shared<const Network>(words);
}

std::shared_ptr<const Network> read_weights(const std::string& path, std::string_view game) {
  try {
    return parse_weights(weights_text(path), game);
  } catch (const InputError& error) {
    throw InputError("the weights file {}: {}", quote(path), error.what());
  }
}

std::string tidy_weights(const std::string& path, std::string_view game) {
  read_weights(path, game);
  std::istringstream words{std::string(without_byte_order_mark(weights_text(path)))};
  std::string text;
  // Every line has three words, except the second, which has one.
  std::string word;
  for (int count = 1; words >> word; ++count) {
    text += word + (count == 3 || (count > 3 && count % 3 == 1) ? '\n' : ' ');
  }
  return text;
}

}  // namespace landgrab
