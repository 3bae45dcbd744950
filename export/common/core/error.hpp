#include <sstream>
#include <stdexcept>
#include <string>

namespace landgrab {

/// Bad input. Each "{}" in the message is replaced by the next value.
class InputError : public std::runtime_error {
 public:
  template <class... Values>
  explicit InputError(std::string message, const Values&... values)
      : std::runtime_error((fill_in(message, values), ..., message)) {}

 private:
  template <class Value>
  static void fill_in(std::string& message, const Value& value) {
    std::ostringstream text;
    text << value;
    message.replace(message.find("{}"), 2, text.str());
  }
};

}  // namespace landgrab
