#include "serve/http.hpp"

#include <httplib.h>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "process/descriptor.hpp"

namespace landgrab::serve {
namespace {

constexpr const char* loopback = "127.0.0.1";

/// Uses a content provider, because httplib would spend seconds compressing an ordinary body.
void set_body(httplib::Response& response, std::string body, const std::string& type) {
  const auto shared = std::make_shared<std::string>(std::move(body));
  response.set_content_provider(
      shared->size(), type, [shared](std::size_t start, std::size_t size, httplib::DataSink& sink) {
        return sink.write(shared->data() + start, size);
      });
}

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

/// The reason to refuse a request that may have come from a foreign site, or else empty.
std::string_view objection_to(const httplib::Request& request) {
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
  return {};
}

void answer(const Route& route, const httplib::Request& request, httplib::Response& response) {
  if (const std::string_view objection = objection_to(request); !objection.empty()) {
    return refuse(response, 403, objection);
  }
  // A foreign site's form cannot send this content type.
  if (route.method == Route::Method::post &&
      !request.get_header_value("Content-Type").starts_with("application/json")) {
    return refuse(response, 415, "the body must be application/json");
  }
  try {
    set_body(response, route.answer({{request.params.begin(), request.params.end()}, request.body}),
             route.type);
  } catch (const InputError& error) {
    refuse(response, 400, error.what());
  } catch (const std::exception& error) {
    refuse(response, 500, error.what());
  }
}

void explain_status(const httplib::Request& request, httplib::Response& response) {
  if (!response.body.empty()) return;
  if (const std::string_view objection = objection_to(request); !objection.empty()) {
    refuse(response, 403, objection);
  } else if (response.status == 413) {
    refuse(response, 413, fmt::format("a request may have {} MiB", max_request_bytes >> 20));
  } else {
    refuse(response, response.status, "there is no such page, or the request is malformed");
  }
}

int take_port(httplib::Server& server, std::optional<int> port) {
  if (port != 0 && server.bind_to_port(loopback, port.value_or(usual_port))) {
    return port.value_or(usual_port);
  }
  const int any = port.value_or(0) == 0 ? server.bind_to_any_port(loopback) : -1;
  if (any > 0) return any;
  const std::string reason = system_reason();
  throw InputError("cannot listen on port {}: {}; try --port 0", port.value_or(0), reason);
}

}  // namespace

void listen_on_loopback(const std::vector<Route>& routes, std::optional<int> port,
                        const std::function<void(const std::string&)>& ready) {
  httplib::Server server;
  // Its default, SO_REUSEPORT, would share a port with another server silently.
  server.set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  // An idle connection would hold a thread, as a page that waits for a turn does.
  server.set_keep_alive_max_count(1);
  server.new_task_queue = [] { return new httplib::ThreadPool(24); };
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(max_request_bytes);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"}});
  server.set_error_handler(explain_status);
  // Ranges are of no use here, and httplib does not hold them to a provider's length.
  server.set_pre_routing_handler([](const httplib::Request& request, httplib::Response&) {
    const_cast<httplib::Request&>(request).ranges.clear();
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
  ready(fmt::format("http://{}:{}/", loopback, take_port(server, port)));
  if (!server.listen_after_bind()) throw std::runtime_error("the server's socket failed");
}

}  // namespace landgrab::serve
