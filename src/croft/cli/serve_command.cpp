#include <fmt/core.h>

#include <algorithm>

#include "croft/cli/build_arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/programs.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/output/export.hpp"
#include "croft/server/builds/build_service.hpp"
#include "croft/server/editor.hpp"
#include "croft/server/http.hpp"

namespace croft::cli {
namespace {

struct ServeArguments : BuildArguments {
  std::string users;
  server::EditorOptions editor{.lease = std::chrono::seconds(30)};
  server::HttpOptions http;
  server::BuildOptions builds{.after_change = std::chrono::seconds(5)};
};

struct TokenArguments {
  std::string file;
  server::Member member;
};

std::chrono::milliseconds seconds_option(Text flag, Text text, double least) {
  return std::chrono::milliseconds(static_cast<std::int64_t>(1000 * number_option(flag, text, {least, 1e8})));
}

std::string public_url_from(Text text) {
  constexpr std::string_view kScheme = "https://";
  std::string url = in_lower_case(text.substr(0, text.find_last_not_of('/') + 1));
  if (!url.starts_with(kScheme) ||
      url.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-:", kScheme.size()) != std::string::npos) {
    throw Error(
        fmt::format("--public-url is {}; give the address of a TLS proxy with no path, as in https://croft.example.org",
                    in_quotes(text)));
  }
  // A browser leaves it out.
  return url.ends_with(":443") ? url.substr(0, url.rfind(':')) : url;
}

void check_is_guarded(const ServeArguments& arguments) {
  if (arguments.http.listen != server::HttpOptions().listen && arguments.http.public_url.empty()) {
    throw Error("beyond 127.0.0.1, tokens must travel by TLS; put a proxy in front, and give its --public-url");
  }
  if (!arguments.http.public_url.empty() && arguments.users.empty()) {
    throw Error("beyond this machine, each user needs a token; make them with `croft token`, and give --users");
  }
}

server::Members members_for(const ServeArguments& arguments, const server::Editor& editor) {
  if (arguments.users.empty()) {
    return server::Members(server::Member{"owner"});
  }
  if (std::ranges::any_of(editor.folders(),
                          [&](const auto& folder) { return lies_in(real_path(utf8_path(arguments.users)), folder); })) {
    throw Error({arguments.users}, "lies where every user could read it; move it out of the world's folders");
  }
  return {utf8_path(arguments.users), [](const Error& error) {
            tell_error(error);
            tell("Nobody is let in until that is mended.");
          }};
}

server::BuildOptions build_options(const ServeArguments& arguments) {
  server::BuildOptions options = arguments.builds;
  options.request = arguments.plan_request();
  if (arguments.output.empty()) {
    options.request.order.output.replace_filename("builds");
  }
  options.asset_folders = arguments.editor.asset_folders;
  options.slurm = arguments.on_slurm ? std::optional(arguments.slurm_options()) : std::nullopt;
  std::vector<std::string> formats = arguments.formats;
  formats.emplace_back("cells");
  check_formats(formats, arguments.settings);
  return options;
}

Status serve_command(const ServeArguments& arguments) {
  check_is_guarded(arguments);
  server::EditorOptions options = arguments.editor;
  const server::BuildOptions building = build_options(arguments);
  options.world = utf8_path(arguments.world);
  options.builds_folder = real_path(building.request.order.output);
  options.threads = arguments.options.evaluation.threads;
  server::Editor editor(options);
  server::Members members = members_for(arguments, editor);
  // Only when the builds have stopped, and so have cancelled their jobs, does Ctrl-C take effect.
  const InterruptWatch interrupts;
  server::BuildService builds(building, editor.folders());
  server::HttpOptions http_options = arguments.http;
  http_options.builds = &builds;
  server::HttpServer http(editor, members, http_options);
  print(http.address() + "\n");
  tell(fmt::format("The builds are at {}builds.html. Press Ctrl-C to stop.", http.address()));
  const std::jthread stopper([&](const std::stop_token& stop) {
    while (!stop.stop_requested() && !InterruptWatch::was_interrupted()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    builds.stop();
    InterruptWatch::give_way();
  });
  http.serve();
  throw Error("the server can take no more connections; start it again");
}

Status token_command(const TokenArguments& arguments) {
  print(server::add_member(utf8_path(arguments.file), arguments.member) + "\n");
  return Status::done;
}

void add_serving_options(Command& command, ServeArguments& arguments) {
  command.text("--users", "FILE", "Those who may come in, from `croft token`; by default, one address is printed",
               arguments.users);
  command.option("--port", "N", "By default, 7641 or else any that is free",
                 [&](Text flag, Text text) { arguments.http.port = whole_option(flag, text, {0, 65535}); });
  command.option("--public-url", "URL", "The https address of the proxy that leads here",
                 [&](Text /*flag*/, Text text) { arguments.http.public_url = public_url_from(text); });
  command.text("--listen", "ADDRESS", "For a proxy on another machine; by default, 127.0.0.1", arguments.http.listen);
  add_assets_option(command, arguments.editor.asset_folders);
  command.option("--lease", "SECONDS", "How long a file stays with its last editor; 30 by default",
                 [&](Text flag, Text text) { arguments.editor.lease = seconds_option(flag, text, 0); });
  command.option("--on-change", "SECONDS", "Build once the files have rested that long, or `never`; 5 by default",
                 [&](Text flag, Text text) {
                   arguments.builds.after_change =
                       text == "never" ? std::nullopt : std::optional(seconds_option(flag, text, 0));
                 });
  command.option("--every", "SECONDS", "Build what has changed at least that often; 3600 by default",
                 [&](Text flag, Text text) { arguments.builds.every = seconds_option(flag, text, 1); });
  command.option("--keep", "N", "How many builds to keep; 5 by default",
                 [&](Text flag, Text text) { arguments.builds.kept = whole_option(flag, text, {1, 10'000}); });
}

}  // namespace

void add_serve(CommandLine& line) {
  auto [command, given] =
      add_command(line, "serve", "Serve the editor to a team, and keep the world built", serve_command);
  ServeArguments& arguments = given;
  add_world_argument(command, arguments.world);
  add_serving_options(command, arguments);
  command.text("-o,--output", "DIR", "The folder to publish in; by default, builds in the world's folder",
               arguments.output);
  add_format_option(command, "Formats to write beside cells, as for `croft build`", arguments.formats);
  add_farm_options(command, arguments);
  add_threads_option(command, arguments.options.evaluation.threads);

  auto [token, token_given] =
      add_command(line, "token", "Let a user into `croft serve`, and print their token", token_command);
  TokenArguments& user = token_given;
  token.text("FILE", "", "The file of users, outside the world's folder", user.file).required();
  token.text("NAME", "", "What the others see", user.member.name).required();
  token.option("--role", "edit|view", "By default, edit", [&](Text /*flag*/, Text text) {
    if (text != "edit" && text != "view") {
      throw Error(fmt::format("there is no role {}; write edit or view", in_quotes(text)));
    }
    user.member.may_edit = text == "edit";
  });
}

}  // namespace croft::cli
