#include <cstdlib>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/desktop.hpp"
#include "croft/core/paths.hpp"
#include "croft/server/editor.hpp"
#include "croft/server/http.hpp"

namespace croft::cli {
namespace {

struct EditArguments {
  std::string world;
  server::EditorOptions editor;
  int port = 0;
  bool no_browser = false;
};

Status edit_command(const EditArguments& arguments) {
  server::EditorOptions options = arguments.editor;
  options.world = utf8_path(arguments.world);
  server::Editor editor(options);
  server::Members members(server::Member{});
  server::HttpServer http(editor, members, {arguments.port, utf8_path(environment_variable("CROFT_EDITOR_FOLDER"))});
  print(http.address() + "\n");
  if (!arguments.no_browser && !open_in_browser(http.address())) {
    tell("warning: no browser could be started; open that address in one");
  }
  tell("Press Ctrl-C to stop. Unsaved work is kept for next time.");
  http.serve();
  throw Error("the editor can take no more connections; start it again");
}

}  // namespace

void add_edit(CommandLine& line) {
  auto [command, given] = add_command(line, "edit", "Open a world in the editor, in a browser", edit_command);
  EditArguments& arguments = given;
  add_world_argument(command, arguments.world);
  command.flag("--no-browser", "Only print the address", arguments.no_browser);
  add_assets_option(command, arguments.editor.asset_folders);
  command.option("--port", "N", "By default 7641, or else any that is free",
                 [&](Text flag, Text text) { arguments.port = whole_option(flag, text, {0, 65535}); });
  add_threads_option(command, arguments.editor.threads);
}

}  // namespace croft::cli
