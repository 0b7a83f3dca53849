#include <fmt/core.h>

#include "croft/cli/arguments.hpp"
#include "croft/cli/commands.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/programs.hpp"
#include "croft/world/document.hpp"
#include "croft/world/merging/git_setup.hpp"
#include "croft/world/merging/merge_file.hpp"

namespace croft::cli {
namespace {

struct MergeArguments {
  std::string base, ours, theirs, path;
};

Status merge_file_command(const MergeArguments& arguments) {
  const merging::MergedFile merged =
      merging::merge_file({read_file(utf8_path(arguments.base)), read_file(utf8_path(arguments.ours)),
                           read_file(utf8_path(arguments.theirs))},
                          utf8_path(arguments.path.empty() ? arguments.ours : arguments.path));
  write_file(utf8_path(arguments.ours), merged.bytes);
  tell_warnings(merged.warnings);
  for (const Diagnostic& conflict : merged.conflicts) {
    tell(conflict.text());
  }
  return merged.conflicts.empty() ? Status::done : Status::differs;
}

struct MergeSetupArguments {
  std::string world;
};

Status merge_setup_command(const MergeSetupArguments& arguments) {
  const std::filesystem::path file =
      (world_file(utf8_path(arguments.world)).parent_path() / merging::kAttributesFile).lexically_normal();
  std::error_code unknown;
  const std::string before = std::filesystem::exists(file, unknown) ? read_file(file) : "";
  if (const std::string after = merging::with_merge_attributes(before); after != before) {
    write_file(file, after);
    tell(fmt::format("Written to {}; commit it.", utf8(file)));
  }
  // Programs that run git for their user often have another PATH.
  const std::filesystem::path program = own_program();
  tell("Each clone needs this command once; piping this to `sh` runs it.");
  print(merging::driver_config_command(real_path(file).parent_path(), program.empty() ? "croft" : program) + '\n');
  return Status::done;
}

}  // namespace

void add_merge_commands(CommandLine& line) {
  auto [merge, files] =
      add_command(line, "merge-file", "Join two versions of a file, as git's merge driver", merge_file_command);
  merge.text("BASE", "", "Their common ancestor; an empty file if both added it", files.base).required();
  merge.text("OURS", "", "Our version, which the result replaces", files.ours).required();
  merge.text("THEIRS", "", "Their version", files.theirs).required();
  merge.text("--path", "PATH", "The file's own path, which tells its kind. Default: OURS", files.path);

  auto [setup, given] =
      add_command(line, "merge-setup", "Have git merge a world's files with Croft", merge_setup_command);
  add_world_argument(setup, given.world);
}

}  // namespace croft::cli
