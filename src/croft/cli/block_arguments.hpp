#pragma once

#include <filesystem>
#include <functional>

#include "croft/cli/commands.hpp"
#include "croft/world/block_edits.hpp"

// What the commands under `croft block` have in common.

namespace croft::cli {

/// Each command fills only those that it has options for.
struct BlockArguments {
  std::string world, name;
  std::string folder = "blocks";
  bool quiet = false;
  Selection selection;

  std::filesystem::path world_folder() const;
  /// Throws an Error if it is not inside the world's.
  std::filesystem::path blocks_folder() const;
};

/// The world and `--folder`; and with a `name_summary`, the block's name.
void add_block_options(Command& command, BlockArguments& arguments, Text name_summary);

template <class Given>
std::pair<Command, Given&> add_block_command(CommandLine& line, Text verb, Text summary, Status (*run)(const Given&),
                                             Text name_summary = "Its name; FILE/NAME if several files have it") {
  auto added = add_command(line, "block " + verb, summary, run);
  add_block_options(added.first, added.second, name_summary);
  return added;
}

void add_faces_option(Command& command, Selection& selection);
/// `--vertices`, `--edges` and `--faces`.
void add_selection_options(Command& command, Selection& selection);

// These read an option's text, and throw an Error that names the option.

/// One number stands for all three.
Vec3 factors_option(Text flag, Text text);
std::array<std::uint32_t, 2> edge_option(Text flag, Text text);

/// Saves what `edit` makes of the world's files, and notes it for `undo`, while other such commands wait.
Status change_block_files(const BlockArguments& arguments, Text verb,
                          const std::function<FileView(const FileView&)>& edit);
/// The same for the block that is named.
Status change_named_block(const BlockArguments& arguments, Text verb,
                          const std::function<FileView(const FileView&, const FoundBlock&)>& edit);
Status replay_block_edit(const BlockArguments& arguments, bool forwards);

void add_block_exchange(CommandLine& line);
void add_block_listing(CommandLine& line);
void add_block_reshaping(CommandLine& line);

}  // namespace croft::cli
