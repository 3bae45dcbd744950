#include "serve/http.hpp"

#include <httplib.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>
#include <random>

#include "core/error.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "process/descriptor.hpp"

namespace landgrab::serve {
namespace {

constexpr const char* loopback = "127.0.0.1";
/// A page that waits for a turn holds one.
constexpr int server_threads = 24;

/// The secret that keeps out the machine's other users.
class AccessKey {
 public:
  /// Browsers share cookies between ports, so each server names its own.
  explicit AccessKey(int port) : cookie_prefix_(fmt::format("landgrab-{}=", port)) {
    std::random_device entropy("/dev/urandom");
    for (int word = 0; word < 4; ++word) key_ += fmt::format("{:08x}", entropy());
  }

  const std::string& text() const { return key_; }
  std::string cookie() const { return cookie_prefix_ + key_ + "; Path=/; HttpOnly; SameSite=Lax"; }

  bool is_in(const httplib::Request& request) const {
    const std::string cookies = request.get_header_value("Cookie");
    return matches(request.get_param_value("key"), key_) ||
           std::ranges::any_of(split(cookies, ';'), [this](std::string_view cookie) {
             return matches(trimmed(cookie), cookie_prefix_ + key_);
           });
  }

 private:
  /// Takes the same time wherever they differ.
  static bool matches(std::string_view guess, std::string_view secret) {
    if (guess.size() != secret.size()) return false;
    int difference = 0;
    for (std::size_t at = 0; at < guess.size(); ++at) difference |= guess[at] ^ secret[at];
    return difference == 0;
  }

  std::string cookie_prefix_;
  std::string key_;
};

void refuse(httplib::Response& response, int status, std::string_view reason) {
  response.status = status;
  response.set_content(to_line({{"error", reason}}), "application/json; charset=utf-8");
}

/// Any other name belongs to a foreign site, even if it resolves to this machine (DNS rebinding).
/// Any port is accepted, so that the server works through an SSH tunnel.
bool is_own_host(std::string_view host) {
  const std::size_t colon = host.find(':');
  if (colon != std::string_view::npos && !parse_integer(host.substr(colon + 1))) return false;
  host = host.substr(0, colon);
  return host == loopback || equal_ignoring_case(host, "localhost");
}

/// The reason to refuse a request that may come from another user or site, or else empty.
std::string_view objection_to(const httplib::Request& request, const AccessKey& key) {
  const std::string host = request.get_header_value("Host");
  if (request.get_header_value_count("Host") != 1 || !is_own_host(host)) {
    return "the Host must be 127.0.0.1 or localhost";
  }
  if (request.has_header("Origin") &&
      !equal_ignoring_case(request.get_header_value("Origin"), "http://" + host)) {
    return "the Origin must be this server";
  }
  // A link may lead to the page, but no site may embed what is behind it.
  if (request.get_header_value("Sec-Fetch-Site").ends_with("-site") && request.path != "/") {
    return "the request came from another site";
  }
  if (key.is_in(request)) return {};
  return "the key is missing or out of date: open the address that `landgrab serve` printed";
}

void answer(const Route& route, const httplib::Request& request, httplib::Response& response) {
  // A foreign site's form cannot send this content type.
  if (route.method == Route::Method::post &&
      !request.get_header_value("Content-Type").starts_with("application/json")) {
    return refuse(response, 415, "the body must be application/json");
  }
  try {
    const auto body = std::make_shared<std::string>(
        route.answer({{request.params.begin(), request.params.end()}, request.body}));
    if (body->empty()) return;
    // Through a provider, because httplib would spend seconds compressing an ordinary body.
    response.set_content_provider(
        body->size(), route.type,
        [body](std::size_t start, std::size_t size, httplib::DataSink& sink) {
          return sink.write(body->data() + start, size);
        });
  } catch (const InputError& error) {
    refuse(response, 400, error.what());
  } catch (const std::exception& error) {
    refuse(response, 500, error.what());
  }
}

void explain_status(const httplib::Request& /*request*/, httplib::Response& response) {
  if (!response.body.empty()) return;
  refuse(response, response.status,
         response.status == 413 ? fmt::format("a request may have {} MiB", max_request_bytes >> 20)
                                : "there is no such page, or the request is malformed");
}

int take_port(httplib::Server& server, std::optional<int> port) {
  // Its default, SO_REUSEPORT, would silently share a port with another server.
  server.set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  const int wanted = port.value_or(usual_port);
  if (wanted != 0 && server.bind_to_port(loopback, wanted)) return wanted;
  const int any = port.value_or(0) == 0 ? server.bind_to_any_port(loopback) : -1;
  if (any > 0) return any;
  const std::string reason = system_reason();
  throw InputError("cannot listen on port {}: {}; try --port 0", wanted, reason);
}

}  // namespace

void listen_on_loopback(const std::vector<Route>& routes, std::optional<int> port,
                        const std::function<void(const std::string&)>& ready) {
  httplib::Server server;
  // An idle connection would hold a thread.
  server.set_keep_alive_max_count(1);
  server.new_task_queue = [] { return new httplib::ThreadPool(server_threads); };
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(max_request_bytes);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"}});
  server.set_error_handler(explain_status);
  const int taken = take_port(server, port);
  const AccessKey key(taken);
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    // Ranges are of no use here, and httplib does not hold them to a provider's length.
    const_cast<httplib::Request&>(request).ranges.clear();
    if (const std::string_view objection = objection_to(request, key); !objection.empty()) {
      refuse(response, 403, objection);
      return httplib::Server::HandlerResponse::Handled;
    }
    if (request.has_param("key")) response.set_header("Set-Cookie", key.cookie());
    return httplib::Server::HandlerResponse::Unhandled;
  });
  for (const Route& route : routes) {
    const httplib::Server::Handler handler = [&route](const auto& request, auto& response) {
      answer(route, request, response);
    };
    if (route.method == Route::Method::get) {
      server.Get(route.path, handler);
    } else {
      server.Post(route.path, handler);
    }
  }
  ready(fmt::format("http://{}:{}/?key={}", loopback, taken, key.text()));
  if (!server.listen_after_bind()) throw std::runtime_error("the server's socket failed");
}

}  // namespace landgrab::serve
