#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace httplib {
class Server;
}  // namespace httplib

namespace croft::server {

class BuildService;
class Editor;
class Members;

struct HttpOptions {
  /// 0 for any that is free.
  int port = 0;
  /// If it is not empty, the page is served from there and not from the program, for working on it.
  std::filesystem::path page_folder;
  std::string listen = "127.0.0.1";
  /// Of a proxy, as "https://host". Empty if there is none.
  std::string public_url;
  /// May be null.
  BuildService* builds = nullptr;
};

/// Serves an editor under its members' tokens.
class HttpServer {
 public:
  /// Connections wait from now on. Throws an Error if the port is taken.
  HttpServer(Editor& editor, Members& members, const HttpOptions& options);
  ~HttpServer();
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;

  /// With the token, if there is only one.
  const std::string& address() const { return address_; }
  /// Answers until the process ends.
  void serve();

 private:
  std::unique_ptr<httplib::Server> server_;
  std::string address_;
};

}  // namespace croft::server
