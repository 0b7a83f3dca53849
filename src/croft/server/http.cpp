#include "croft/server/http.hpp"

#include <fmt/core.h>
#include <httplib.h>
// On Windows that brings in the system's header, which takes these names.
#undef near
#undef far

#include <nlohmann/json.hpp>

#include "croft/core/desktop.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/server/bounded_server.hpp"
#include "croft/server/builds/build_service.hpp"
#include "croft/server/editor.hpp"
#include "croft/server/guards.hpp"
#include "croft/server/page_files.hpp"

namespace croft::server {
namespace {

using httplib::Request;
using httplib::Response;

// The guards have checked the token.
constexpr const char* kRoot = R"(/\w+)";
// It is tried first, since a browser keeps the page's preferences by its port.
constexpr int kUsualPort = 7641;
// A browser keeps up to six connections open, and each holds a thread.
constexpr std::size_t kHttpThreads = 4 * kMostPages;
// Only a write shows that a page has gone.
constexpr std::chrono::milliseconds kHeartbeat{1000};
// A hidden page may be slow to read.
constexpr std::chrono::minutes kWritePatience{2};

// Through a provider, since the library would spend seconds on compressing a body.
void respond(Response& response, int status, std::string body, const std::string& type) {
  response.status = status;
  const auto bytes = std::make_shared<const std::string>(std::move(body));
  response.set_content_provider(
      bytes->size(), type, [bytes](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset <= bytes->size() && sink.write(bytes->data() + offset, std::min(length, bytes->size() - offset));
      });
}

void refuse(Response& response, int status, std::span<const Diagnostic> problems,
            const std::filesystem::path& folder = {}) {
  respond(response, status, json_text({{"problems", problems_json(problems, folder)}}), "application/json");
}

void refuse(Response& response, int status, std::string reason) {
  refuse(response, status, std::array{Diagnostic{{}, std::move(reason)}});
}

void answer(Editor& editor, Response& response, const std::function<void()>& work) {
  try {
    work();
  } catch (const Contested& error) {
    refuse(response, 423, error.diagnostics(), editor.folder());
  } catch (const Error& error) {
    refuse(response, 400, error.diagnostics(), editor.folder());
  } catch (const Json::exception& wrong) {
    refuse(response, 400, fmt::format("the request is of the wrong form ({}); see docs/editor-api.md", wrong.what()));
  } catch (const Cancelled&) {
    refuse(response, 409, "the world has changed meanwhile; ask again");
  } catch (const std::exception& bug) {
    refuse(response, 500, bug.what());
  }
}

// The guards have let them in, but they may have been shut out since.
Member member_of(Members& members, const Request& request) {
  const std::optional<Member> member = members.find(token_in(request.path));
  if (!member) {
    throw Error("the token is no longer good; ask for another");
  }
  return *member;
}

void stream_to_page(Editor& editor, Members& members, const Request& request, Response& response) {
  const std::string page = request.get_param_value("page"), token(token_in(request.path));
  const Member member = member_of(members, request);
  const auto write_next = [&members, token, member, outbox = editor.open_page(page, member)](std::size_t /*offset*/,
                                                                                             httplib::DataSink& sink) {
    constexpr std::array<char, 8> kEmptyFrame{};
    const Frame frame = outbox->take(kHeartbeat);
    return members.find(token) == member &&
           (frame ? sink.write(frame->data(), frame->size()) : sink.write(kEmptyFrame.data(), kEmptyFrame.size()));
  };
  response.set_chunked_content_provider(
      "application/octet-stream", write_next,
      [&editor, page, member](bool /*ended_well*/) { editor.close_page(page, member); });
}

void send_page_file(const std::string& name, const std::filesystem::path& folder, Response& response) {
  static const std::map<std::filesystem::path, std::string> types{{".html", "text/html; charset=utf-8"},
                                                                  {".js", "text/javascript; charset=utf-8"},
                                                                  {".css", "text/css; charset=utf-8"},
                                                                  {".svg", "image/svg+xml"},
                                                                  {".woff2", "font/woff2"}};
  const auto file = std::ranges::find(page_files(), name, &PageFile::name);
  if (file == page_files().end()) {
    refuse(response, 404, "there is no such page; use the address that the server printed");
    return;
  }
  respond(response, 200, folder.empty() ? std::string(file->bytes) : read_file(folder / utf8_path(name)),
          types.at(utf8_path(name).extension()));
}

void add_guards(httplib::Server& server, Members& members, const std::string& public_url) {
  server.set_default_headers({{"Content-Security-Policy",
                               "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
                               "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Referrer-Policy", "same-origin"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Cache-Control", "no-store"}});
  server.set_payload_max_length(kLongestRequest);
  server.set_pre_routing_handler([&members, public_url](const Request& request, Response& response) {
    const auto header = [&](const char* name) {
      return request.has_header(name) ? std::optional(request.get_header_value(name)) : std::nullopt;
    };
    const std::optional<Refusal> refusal =
        refusal_of({request.method, request.path, header}, members.find(token_in(request.path)), public_url);
    if (!refusal) {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    // Its body has not been read.
    response.set_header("Connection", "close");
    refuse(response, refusal->status, refusal->reason);
    return httplib::Server::HandlerResponse::Handled;
  });
}

void add_build_routes(httplib::Server& server, Editor& editor, Members& members, BuildService& builds) {
  const std::string root = kRoot;
  server.Post(root + "/api/(builds|build_region)", [&](const Request& request, Response& response) {
    answer(editor, response, [&] {
      if (request.matches[1] == "build_region") {
        builds.request(region_from(parse_request(request.body).at("region")), member_of(members, request).name);
      }
      respond(response, 200, json_text(builds.report(editor.conflicts())), "application/json");
    });
  });
  server.Get(root + R"(/api/diff/(\d{1,9}))", [&](const Request& request, Response& response) {
    answer(editor, response,
           [&] { respond(response, 200, builds.difference_picture(std::stoi(request.matches[1])), "image/png"); });
  });
}

void add_routes(httplib::Server& server, Editor& editor, Members& members, const std::filesystem::path& page_folder) {
  const std::string root = kRoot;
  server.Get(root, [](const Request& request, Response& response) { response.set_redirect(request.path + "/"); });
  server.Get(root + R"(/([\w.-]{0,64}))", [&editor, page_folder](const Request& request, Response& response) {
    const std::string name = request.matches[1];
    answer(editor, response, [&] { send_page_file(name.empty() ? "index.html" : name, page_folder, response); });
  });
  server.Get(root + "/api/stream", [&editor, &members](const Request& request, Response& response) {
    answer(editor, response, [&] { stream_to_page(editor, members, request, response); });
  });
  server.Get(root + R"(/api/image/(\w{16}))", [&editor](const Request& request, Response& response) {
    const std::shared_ptr<const Texture> image = editor.images().find(request.matches[1]);
    image ? respond(response, 200, image->bytes, image->media_type) : refuse(response, 404, "there is no such image");
  });
  server.Post(root + R"(/api/(\w{1,64}))", [&editor, &members](const Request& request, Response& response) {
    answer(editor, response, [&] {
      Arrays arrays;
      const Json json =
          editor.answer(request.matches[1], parse_request(request.body), arrays, member_of(members, request));
      arrays.empty() ? respond(response, 200, json_text(json), "application/json")
                     : respond(response, 200, *arrays.frame(json), "application/octet-stream");
    });
  });
}

}  // namespace

HttpServer::HttpServer(Editor& editor, Members& members, const HttpOptions& options)
    : server_(std::make_unique<BoundedServer>()) {
  server_->new_task_queue = [] { return new httplib::ThreadPool(kHttpThreads); };
  server_->set_tcp_nodelay(true).set_keep_alive_max_count(100'000).set_write_timeout(kWritePatience);
  // The library's own choice would let two servers share a port.
  server_->set_socket_options(allow_quick_restart);
  add_guards(*server_, members, options.public_url);
  if (options.builds != nullptr) {
    add_build_routes(*server_, editor, members, *options.builds);
  }
  add_routes(*server_, editor, members, options.page_folder);
  int port = options.port != 0 ? options.port : kUsualPort;
  if (!server_->bind_to_port(options.listen, port)) {
    port = options.port != 0 || !options.public_url.empty() ? -1 : server_->bind_to_any_port(options.listen);
  }
  if (port < 0) {
    throw Error(fmt::format("port {} cannot be listened on at {}; choose another with --port",
                            options.port != 0 ? options.port : kUsualPort, options.listen));
  }
  address_ = fmt::format(
      "{}/{}/", options.public_url.empty() ? fmt::format("http://{}:{}", options.listen, port) : options.public_url,
      members.own_token().empty() ? "TOKEN" : members.own_token());
}

HttpServer::~HttpServer() = default;

void HttpServer::serve() { server_->listen_after_bind(); }

}  // namespace croft::server
