#pragma once

#include <httplib.h>

#include <algorithm>
#include <array>

namespace croft::server {

#ifndef CROFT_BOUND_HEADS

// Later versions of the library have changed the members that are used below.
using BoundedServer = httplib::Server;

#else

/// cpp-httplib's server holds all of a request's head, however long, before any handler sees it. This one stops
/// reading.
class BoundedServer : public httplib::Server {
 public:
  static constexpr std::size_t kLongestHead = 64 << 10;

 private:
  /// It ends after `allowed` more bytes.
  class Ration : public httplib::Stream {
   public:
    explicit Ration(httplib::Stream& whole) : whole_(whole) {}

    ssize_t read(char* bytes, std::size_t size) override {
      const ssize_t count = allowed > 0 ? whole_.read(bytes, std::min<std::uint64_t>(size, allowed)) : 0;
      allowed -= std::max<ssize_t>(count, 0);
      return count;
    }
    ssize_t write(const char* bytes, std::size_t size) override { return whole_.write(bytes, size); }
    bool is_readable() const override { return whole_.is_readable(); }
    bool is_writable() const override { return whole_.is_writable(); }
    void get_remote_ip_and_port(std::string& ip, int& port) const override { whole_.get_remote_ip_and_port(ip, port); }
    void get_local_ip_and_port(std::string& ip, int& port) const override { whole_.get_local_ip_and_port(ip, port); }
    socket_t socket() const override { return whole_.socket(); }

    std::uint64_t allowed = kLongestHead;

   private:
    httplib::Stream& whole_;
  };

  // Returns whether another may follow.
  bool answer_one(httplib::Stream& stream) {
    Ration ration(stream);
    bool is_last = false, has_known_end = false;
    const bool answered = process_request(ration, false, is_last, [&](const httplib::Request& request) {
      has_known_end = !request.has_header("Transfer-Encoding");
      ration.allowed = request.get_header_value<std::uint64_t>("Content-Length");
    });
    // The body of a refused request must not be taken for the next one.
    for (std::array<char, 4096> unread{}; has_known_end && ration.allowed > 0;) {
      has_known_end = ration.read(unread.data(), unread.size()) > 0;
    }
    return answered && has_known_end && !is_last;
  }

  bool process_and_close_socket(socket_t socket) override {
    httplib::detail::process_client_socket(socket, read_timeout_sec_, read_timeout_usec_, write_timeout_sec_,
                                           write_timeout_usec_, [this](httplib::Stream& stream) {
                                             while (svr_sock_ != INVALID_SOCKET && answer_one(stream)) {
                                             }
                                             return true;
                                           });
    return httplib::detail::close_socket(socket) == 0;
  }
};

#endif

}  // namespace croft::server
