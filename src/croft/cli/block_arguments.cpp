#include "croft/cli/block_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/cli/option_values.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/document.hpp"
#include "croft/world/edit_history.hpp"

namespace croft::cli {
namespace {

constexpr Range kPartNumbers{0, 1e9};

template <class Read>
auto listed_values(Text flag, Text text, const Read& read) {
  std::vector<decltype(read(flag, text))> values;
  for (const std::string& part : parts_between_commas(text)) {
    values.push_back(read(flag, part));
  }
  return values;
}

void add_numbers_option(Command& command, Text name, Text summary, std::vector<std::uint32_t>& numbers) {
  command.repeated(name, "N,N,...", summary, [&numbers](Text flag, Text text) {
    std::ranges::copy(
        listed_values(flag, text, [](Text option, Text one) { return whole_option(option, one, kPartNumbers); }),
        std::back_inserter(numbers));
  });
}

}  // namespace

std::filesystem::path BlockArguments::world_folder() const { return world_file(utf8_path(world)).parent_path(); }

std::filesystem::path BlockArguments::blocks_folder() const {
  const std::filesystem::path inside = utf8_path(folder).lexically_normal();
  if (inside.empty() || inside.is_absolute() || *inside.begin() == ".." || inside == ".") {
    throw Error(
        fmt::format("--folder is {}; name a folder inside the world's, such as --folder props", in_quotes(folder)));
  }
  return (world_folder() / inside).lexically_normal();
}

void add_block_options(Command& command, BlockArguments& arguments, Text name_summary) {
  command.text("world", "WORLD", "A folder that holds world.toml, or that file", arguments.world).required();
  if (!name_summary.empty()) {
    command.text("block", "BLOCK", name_summary, arguments.name).required();
  }
  command.text("--folder", "DIR", "Where the block files are, inside the world's folder. Default: blocks",
               arguments.folder);
  command.flag("-q,--quiet", "Do not tell what changed", arguments.quiet);
}

void add_faces_option(Command& command, Selection& selection) {
  add_numbers_option(command, "--faces", "By their numbers in `croft block show`", selection.faces);
}

void add_selection_options(Command& command, Selection& selection) {
  add_numbers_option(command, "--vertices", "By their numbers in `croft block show`", selection.vertices);
  command.repeated("--edges", "A-B,...", "Each by its two vertices", [&selection](Text flag, Text text) {
    std::ranges::copy(listed_values(flag, text, edge_option), std::back_inserter(selection.edges));
  });
  add_faces_option(command, selection);
}

Vec3 factors_option(Text flag, Text text) {
  return text.find(',') != std::string::npos ? xyz_option(flag, text)
                                             : Vec3{1, 1, 1} * numbers_option(flag, text, "N")[0];
}

std::array<std::uint32_t, 2> edge_option(Text flag, Text text) {
  const std::size_t dash = text.find('-');
  if (dash == std::string::npos) {
    throw Error(fmt::format("{} is {}; write an edge as its two vertices, such as 4-5", flag, in_quotes(text)));
  }
  return {static_cast<std::uint32_t>(whole_option(flag, text.substr(0, dash), kPartNumbers)),
          static_cast<std::uint32_t>(whole_option(flag, text.substr(dash + 1), kPartNumbers))};
}

Status change_block_files(const BlockArguments& arguments, Text verb,
                          const std::function<FileView(const FileView&)>& edit) {
  const std::filesystem::path folder = arguments.world_folder();
  const FolderLock lock = lock_for_editing(arguments.world);
  const FileView before, after = edit(before);
  EditHistory history = EditHistory::stored_in(folder, before);
  const bool has_changed = history.record(verb + " " + arguments.name, before, after);
  if (has_changed) {
    history.stored(after).saved();
  }
  for (const auto& [path, bytes] : arguments.quiet ? FileView::Changes() : after.unsaved()) {
    tell(fmt::format("{} {}", has_changed ? "Changed" : "Nothing changed in", utf8(path)));
  }
  return Status::done;
}

Status change_named_block(const BlockArguments& arguments, Text verb,
                          const std::function<FileView(const FileView&, const FoundBlock&)>& edit) {
  return change_block_files(arguments, verb, [&](const FileView& files) {
    return edit(files, find_block(files, arguments.blocks_folder(), arguments.name));
  });
}

Status replay_block_edit(const BlockArguments& arguments, bool forwards) {
  const std::filesystem::path folder = arguments.world_folder();
  const FolderLock lock = lock_for_editing(arguments.world);
  const FileView files;
  EditHistory history = EditHistory::stored_in(folder, files);
  const EditHistory::Replayed replayed = forwards ? history.redo(files) : history.undo(files);
  history.stored(replayed.files).saved();
  if (!arguments.quiet) {
    tell(fmt::format("{}: {}", forwards ? "Redone" : "Undone", replayed.label));
  }
  return Status::done;
}

}  // namespace croft::cli
