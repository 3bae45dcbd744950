#include "serve/http.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <thread>

#include "core/error.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "serve/timed_socket.hpp"

namespace landgrab::serve {
namespace {

namespace http = boost::beast::http;
using Tcp = boost::asio::ip::tcp;
using HttpRequest = http::request<http::string_body>;
using HttpResponse = http::response<http::string_body>;

constexpr const char* loopback = "127.0.0.1";
/// A page that waits for a turn holds one.
constexpr int server_threads = 24;
constexpr std::uint32_t max_header_bytes = 64 << 10;
constexpr std::string_view no_such_page = "there is no such page, or the request is malformed";

HttpResponse response_with(int status, const std::string& type, std::string body) {
  HttpResponse response;
  response.result(status);
  response.set("Content-Type", type);
  response.set("Cache-Control", "no-store");
  response.set("X-Content-Type-Options", "nosniff");
  response.set("X-Frame-Options", "DENY");
  // An idle connection would hold a thread.
  response.keep_alive(false);
  response.body() = std::move(body);
  response.prepare_payload();
  return response;
}

HttpResponse refusal(int status, std::string_view reason) {
  return response_with(status, "application/json; charset=utf-8", to_line({{"error", reason}}));
}

std::string_view header_of(const HttpRequest& request, const char* name) {
  const auto value = request[name];
  return {value.data(), value.size()};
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
std::string_view objection_to(const HttpRequest& request, std::string_view path) {
  const std::string_view host = header_of(request, "Host");
  if (request.count("Host") != 1 || !is_own_host(host)) {
    return "the Host must be 127.0.0.1 or localhost";
  }
  if (request.count("Origin") > 0 &&
      !equal_ignoring_case(header_of(request, "Origin"), fmt::format("http://{}", host))) {
    return "the Origin must be this server";
  }
  // A link may lead to the page, but no site may embed what is behind it.
  if (header_of(request, "Sec-Fetch-Site").ends_with("-site") && path != "/") {
    return "the request came from another site";
  }
  return {};
}

HttpResponse response_to(const HttpRequest& request, const std::vector<Route>& routes) {
  const auto parts = split({request.target().data(), request.target().size()}, '?');
  if (const auto objection = objection_to(request, parts.front()); !objection.empty()) {
    return refusal(403, objection);
  }
  const bool posts = request.method() == http::verb::post;
  const bool gets = request.method() == http::verb::get || request.method() == http::verb::head;
  const auto route = std::ranges::find_if(routes, [&](const Route& each) {
    return each.path == parts.front() && (each.method == Route::Method::post ? posts : gets);
  });
  if (route == routes.end()) return refusal(404, no_such_page);
  // A foreign site's form cannot send this content type.
  if (posts && !header_of(request, "Content-Type").starts_with("application/json")) {
    return refusal(415, "the body must be application/json");
  }
  Request question{{}, request.body()};
  for (const std::string_view pair : split(parts.size() > 1 ? parts[1] : "", '&')) {
    if (const auto sides = split(pair, '='); sides.size() == 2) {
      question.query.emplace(sides[0], sides[1]);
    }
  }
  try {
    return response_with(200, route->type, route->answer(question));
  } catch (const InputError& error) {
    return refusal(400, error.what());
  } catch (const std::exception& error) {
    return refusal(500, error.what());
  }
}

/// Reads one request, and answers it.
void answer_client(TimedSocket& socket, const std::vector<Route>& routes) {
  boost::beast::flat_buffer buffer;
  http::request_parser<http::string_body> parser;
  parser.header_limit(max_header_bytes);
  parser.body_limit(max_request_bytes);
  boost::system::error_code error;
  http::read_header(socket, buffer, parser, error);
  if (!error && equal_ignoring_case(header_of(parser.get(), "Expect"), "100-continue")) {
    http::write(socket, HttpResponse(http::status::continue_, 11), error);
  }
  if (!error) http::read(socket, buffer, parser, error);
  if (!parser.got_some()) return;

  HttpResponse response =
      error == http::error::body_limit
          ? refusal(413, fmt::format("a request may have {} MiB", max_request_bytes >> 20))
          : (error ? refusal(400, no_such_page) : response_to(parser.get(), routes));
  if (parser.get().method() == http::verb::head) response.body().clear();
  http::write(socket, response, error);
  socket.finish();
}

void take_port(Tcp::acceptor& acceptor, std::optional<int> port) {
  acceptor.open(Tcp::v4());
  acceptor.set_option(Tcp::acceptor::reuse_address(true));
  boost::system::error_code error;
  const auto bind_to = [&](int number) {
    // NOLINTNEXTLINE(bugprone-unused-return-value): it returns a copy of `error`.
    acceptor.bind({boost::asio::ip::make_address(loopback), static_cast<std::uint16_t>(number)},
                  error);
  };
  bind_to(port.value_or(usual_port));
  if (error && !port) bind_to(0);
  if (!error) return acceptor.listen();
  throw InputError("cannot listen on port {}: {}; try --port 0", port.value_or(0), error.message());
}

}  // namespace

void listen_on_loopback(const std::vector<Route>& routes, std::optional<int> port,
                        const std::function<void(const std::string&)>& ready) {
  boost::asio::io_context context;
  Tcp::acceptor acceptor(context);
  take_port(acceptor, port);
  ready(fmt::format("http://{}:{}/", loopback, acceptor.local_endpoint().port()));
  const auto answer_clients = [&] {
    for (;;) {
      boost::system::error_code error;
      TimedSocket socket(acceptor.accept(error));
      if (error) {
        // Such as a lack of descriptors, which ends when another connection does.
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
      } else {
        answer_client(socket, routes);
      }
    }
  };
  for (int count = 1; count < server_threads; ++count) std::thread(answer_clients).detach();
  answer_clients();
}

}  // namespace landgrab::serve
