#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace landgrab::serve {

struct Request {
  std::map<std::string, std::string> query;
  std::string body;
};

struct Route {
  enum class Method { get, post };

  Method method = Method::get;
  std::string path;
  /// Runs on many threads at once. An InputError is answered with status 400.
  std::function<std::string(const Request&)> answer;
  std::string type = "application/json";
};

inline constexpr int usual_port = 4444;
inline constexpr std::size_t max_request_bytes = std::size_t{16} << 20;

/// Answers for as long as the process lives, and only to those who have its key. `ready` gets its
/// address, with the key in it. Throws InputError if the port cannot be had.
void listen_on_loopback(const std::vector<Route>& routes, std::optional<int> port,
                        const std::function<void(const std::string&)>& ready);

}  // namespace landgrab::serve
