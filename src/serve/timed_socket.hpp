#pragma once

#include <poll.h>

#include <boost/asio/ip/tcp.hpp>

#include <array>
#include <chrono>
#include <utility>

namespace landgrab::serve {

/// A connection that gives up on a silent client, which Asio's blocking calls never do. It is a
/// synchronous stream in Beast's sense.
class TimedSocket {
 public:
  using Error = boost::system::error_code;

  explicit TimedSocket(boost::asio::ip::tcp::socket socket) : socket_(std::move(socket)) {
    Error ignored;
    // NOLINTBEGIN(bugprone-unused-return-value): they return a copy of `ignored`.
    socket_.non_blocking(true, ignored);
    socket_.set_option(boost::asio::ip::tcp::no_delay(true), ignored);
    // NOLINTEND(bugprone-unused-return-value)
  }

  template <class Buffers>
  std::size_t read_some(const Buffers& buffers, Error& error) {
    return becomes_ready(POLLIN, error) ? socket_.read_some(buffers, error) : 0;
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, Error& error) {
    return becomes_ready(POLLOUT, error) ? socket_.write_some(buffers, error) : 0;
  }

  /// Beast requires these forms, but calls only those above.
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers);
  template <class Buffers>
  std::size_t write_some(const Buffers& buffers);

  /// Discards what the client still sends. Closing at once would reset the connection, and the
  /// client might not get the answer to a request that was too large.
  void finish() {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    Error error;
    // NOLINTNEXTLINE(bugprone-unused-return-value): it returns a copy of `error`.
    socket_.shutdown(boost::asio::socket_base::shutdown_send, error);
    std::array<char, 1 << 14> unread{};
    while (!error && std::chrono::steady_clock::now() < deadline) {
      read_some(boost::asio::buffer(unread), error);
    }
  }

 private:
  static constexpr std::chrono::milliseconds patience{5000};

  bool becomes_ready(short event, Error& error) {
    pollfd wanted{socket_.native_handle(), event, 0};
    int ready = 0;
    do {
      ready = poll(&wanted, 1, patience.count());
    } while (ready < 0 && errno == EINTR);
    if (ready <= 0) error = boost::asio::error::timed_out;
    return ready > 0;
  }

  boost::asio::ip::tcp::socket socket_;
};

}  // namespace landgrab::serve
