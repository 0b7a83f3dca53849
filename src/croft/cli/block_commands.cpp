#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/blocks/block_shapes.hpp"
#include "croft/algorithms/blocks/solid_defects.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/cli/block_arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/cli/option_values.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/block_model_edits.hpp"

// The commands that work on whole blocks.

namespace croft::cli {
namespace {

constexpr Range kBlockAngles{-3600, 3600};

struct AddBlockArguments : BlockArguments {
  NewBlock block;
  BlockShape shape;
  bool is_group = false;
  Loop outline;
  Metres height = 3;
  std::string model;
};

Solid outline_solid(Loop outline, Metres height) {
  outline.erase(std::ranges::unique(outline).begin(), outline.end());
  if (outline.size() > 1 && outline.front() == outline.back()) {
    outline.pop_back();
  }
  if (outline.size() < 3) {
    throw Error(R"(--outline needs three corners or more; write --outline "0,0 4,0 4,3")");
  }
  if (volume_of(prism_solid({outline}, {0, height})) < 0) {
    std::ranges::reverse(outline);
  }
  Solid solid = prism_solid({outline}, {0, height});
  if (const auto defect = find_defect(solid) ? find_defect(solid) : find_crossing(solid)) {
    throw Error(fmt::format("--outline makes no solid: {}; give its corners in order, once round", defect->text()));
  }
  return solid;
}

// The file that is named, or else its parent's, or else main.toml.
std::filesystem::path file_for_new_block(const AddBlockArguments& arguments, const FileView& files, NewBlock& block) {
  const std::size_t slash = arguments.name.find('/');
  const std::string stem = slash != std::string::npos ? arguments.name.substr(0, slash) : "main";
  block.name = arguments.name.substr(slash + 1);
  if (stem.empty() || stem.starts_with('.')) {
    throw Error(fmt::format("{} names no file; write NAME or FILE/NAME", in_quotes(arguments.name)));
  }
  if (!block.parent.empty()) {
    const bool needs_file = slash != std::string::npos && block.parent.find('/') == std::string::npos;
    const FoundBlock parent =
        find_block(files, arguments.blocks_folder(), (needs_file ? stem + '/' : "") + block.parent);
    if (slash != std::string::npos && parent.file->path.stem() != utf8_path(stem)) {
      throw Error("a block is in the same file as its parent; give its name with no FILE/");
    }
    block.parent = parent.block->name;
    return parent.file->path;
  }
  const std::vector<std::filesystem::path> known = files.list(arguments.blocks_folder(), ".toml");
  const auto same =
      std::ranges::find_if(known, [&](const std::filesystem::path& file) { return file.stem() == utf8_path(stem); });
  return same != known.end() ? *same : arguments.blocks_folder() / (utf8_path(stem + ".toml"));
}

Status add_block_run(const AddBlockArguments& arguments) {
  NewBlock block = arguments.block;
  if (!arguments.is_group && arguments.model.empty()) {
    block.solid =
        arguments.outline.empty() ? solid_from(arguments.shape) : outline_solid(arguments.outline, arguments.height);
  }
  std::error_code unknown;
  const bool is_first = !std::filesystem::exists(arguments.blocks_folder(), unknown);
  std::vector<Diagnostic> warnings;
  change_block_files(arguments, "add", [&](const FileView& files) {
    const std::filesystem::path file = file_for_new_block(arguments, files, block);
    return arguments.model.empty() ? add_block(files, file, block)
                                   : add_blocks_from(files, file, block, utf8_path(arguments.model), warnings);
  });
  tell_warnings(warnings);
  if (is_first && !arguments.quiet) {
    tell("Blocks are built by a `blocks` node that is wired to an `output_mesh`");
  }
  return Status::done;
}

void add_shape_options(Command& command, AddBlockArguments& given) {
  command.option("--shape", "SHAPE", "box (default), cylinder, cone, sphere, ramp, stairs or arch",
                 [&](Text flag, Text text) {
                   given.shape.kind = static_cast<BlockShape::Kind>(word_option(flag, text, BlockShape::kNames));
                 });
  command.option("--size", "X,Y,Z", "Its full extents. Default: 1",
                 [&](Text flag, Text text) { given.shape.size = factors_option(flag, text); });
  command.option("--sides", "N", "Of a round shape. Default: 16", [&](Text flag, Text text) {
    given.shape.sides = whole_option(flag, text, {3, BlockShape::kMostSides});
  });
  command.option("--steps", "N", "Of stairs. Default: each about 0.18 m high", [&](Text flag, Text text) {
    given.shape.steps = whole_option(flag, text, {1, BlockShape::kMostSteps});
  });
  command.option("--thickness", "M", "What an arch leaves beside and above its opening",
                 [&](Text flag, Text text) { given.shape.thickness = number_option(flag, text, {0.001, 1e6}); });
  command
      .option("--outline", R"("X,Y X,Y ...")", "The corners of a plan, to raise in place of a shape",
              [&](Text flag, Text text) {
                given.outline.clear();
                for (std::size_t at = text.find_first_not_of(' '); at < text.size() || given.outline.empty();
                     at = text.find_first_not_of(' ', text.find(' ', at))) {
                  const auto corner =
                      numbers_option(flag, at < text.size() ? text.substr(at, text.find(' ', at) - at) : "", "X,Y");
                  given.outline.push_back({corner[0], corner[1]});
                }
              })
      .excludes("--shape")
      .excludes("--size");
  command
      .option("--height", "M", "Of an outline. Default: 3",
              [&](Text flag, Text text) { given.height = number_option(flag, text, {0.001, 1e6}); })
      .needs("--outline");
  command.flag("--group", "Make a group, which has no solid of its own", given.is_group)
      .excludes("--shape")
      .excludes("--size")
      .excludes("--outline");
  command.text("--model", "FILE", "An OBJ, an FBX or a glTF of closed solids, in place of a shape", given.model)
      .excludes("--shape")
      .excludes("--size")
      .excludes("--outline")
      .excludes("--group");
}

void add_adding(CommandLine& line) {
  auto added = add_block_command(line, "add", "Add a block or a group", add_block_run,
                                 "NAME, to go in its parent's file or main.toml; or FILE/NAME");
  Command& command = added.first;
  NewBlock& block = added.second.block;
  add_shape_options(command, added.second);
  command.option("--at", "X,Y,Z", "Its pivot, the middle of a shape's bottom, in its parent's axes",
                 [&](Text flag, Text text) { block.place.at = xyz_option(flag, text); });
  command.option("--yaw", "DEGREES", "Counter-clockwise from above",
                 [&](Text flag, Text text) { block.place.angles.z = number_option(flag, text, kBlockAngles); });
  command.text("--parent", "BLOCK", "The block that it acts on and moves with", block.parent);
  command.option("--mode", "MODE", "add (default), subtract or intersect", [&](Text flag, Text text) {
    block.mode = static_cast<BooleanOperation>(word_option(flag, text, kBlockModes));
  });
  command.text("--material", "NAME", "One of its file's. Default: its parent's", block.material);
}

struct ArrangeArguments : BlockArguments {
  Vec3 angles;
  Mirroring mirroring;
  Repetition repetition;
  BlockChange change;
  bool top = false, last = false;
  std::string material;
  std::optional<Setting> color;
};

void add_turning(CommandLine& line) {
  auto added = add_block_command<ArrangeArguments>(
      line, "turn", "Turn a block about its pivot", [](const ArrangeArguments& given) {
        return change_named_block(given, "turn", [&](const FileView& files, const FoundBlock& found) {
          return turn_block(files, found, given.angles);
        });
      });
  for (const auto& [name, summary, axis] : {std::tuple{"--yaw", "About Z: counter-clockwise from above", &Vec3::z},
                                            {"--pitch", "About Y: lowers its +X end", &Vec3::y},
                                            {"--roll", "About X: raises its +Y side", &Vec3::x}}) {
    added.first.option(name, "DEGREES", summary, [angle = &(added.second.angles.*axis)](Text flag, Text text) {
      *angle = number_option(flag, text, kBlockAngles);
    });
  }
}

void add_mirroring(CommandLine& line) {
  auto added = add_block_command<ArrangeArguments>(
      line, "mirror", "Mirror a block, or a copy of it", [](const ArrangeArguments& given) {
        return change_named_block(given, "mirror", [&](const FileView& files, const FoundBlock& found) {
          return mirror_block(files, found, given.mirroring);
        });
      });
  Mirroring& mirroring = added.second.mirroring;
  added.first
      .option("--axis", "AXIS", "x, y or z of its parent, which the mirror is square to",
              [&](Text flag, Text text) {
                mirroring.axis =
                    static_cast<int>(word_option(flag, text, std::to_array<std::string_view>({"x", "y", "z"})));
              })
      .required();
  added.first.option("--at", "M", "Where the mirror is on that axis. Default: at its pivot", [&](Text flag, Text text) {
    mirroring.at = number_option(flag, text, {-kWorldLimit, kWorldLimit});
  });
  added.first.text("--copy", "NAME", "Keep the block, and add its image under this name", mirroring.copy);
}

void add_repeating(CommandLine& line) {
  auto added = add_block_command<ArrangeArguments>(
      line, "array", "Add copies of a block in a row, an arc or a spiral", [](const ArrangeArguments& given) {
        return change_named_block(given, "array", [&](const FileView& files, const FoundBlock& found) {
          return array_block(files, found, given.repetition);
        });
      });
  Repetition& repetition = added.second.repetition;
  added.first.option("--count", "N", "With the block itself. Default: 2",
                     [&](Text flag, Text text) { repetition.count = whole_option(flag, text, {2, 1e6}); });
  added.first
      .option("--step", "X,Y,Z", "From each to the next",
              [&](Text flag, Text text) { repetition.step = xyz_option(flag, text); })
      .required();
  added.first.option("--turn", "DEGREES", "From each to the next. The step turns too",
                     [&](Text flag, Text text) { repetition.turn = number_option(flag, text, kBlockAngles); });
}

Status set_block_run(const ArrangeArguments& given) {
  BlockChange change = given.change;
  change.parent = given.top ? "" : change.parent;
  change.before = given.last ? "" : change.before;
  if (!change.mode && !change.parent && !change.before) {
    throw Error("say what to set: any of --mode, --parent, --no-parent, --before and --last");
  }
  return change_named_block(
      given, "set", [&](const FileView& files, const FoundBlock& found) { return change_block(files, found, change); });
}

void add_setting(CommandLine& line) {
  auto added = add_block_command(line, "set", "Change a block's mode, parent or place in the order", set_block_run);
  Command& command = added.first;
  BlockChange& change = added.second.change;
  command.option("--mode", "MODE", "add, subtract or intersect", [&](Text flag, Text text) {
    change.mode = static_cast<BooleanOperation>(word_option(flag, text, kBlockModes));
  });
  command.option("--parent", "BLOCK", "Another block of its file. It stays where it is",
                 [&](Text /*flag*/, Text text) { change.parent = text; });
  command.flag("--no-parent", "Put it at the top of its file", added.second.top).excludes("--parent");
  command.option("--before", "BLOCK", "Make it act just before that one",
                 [&](Text /*flag*/, Text text) { change.before = text; });
  command.flag("--last", "Make it act after all others", added.second.last).excludes("--before");
}

void add_painting(CommandLine& line) {
  auto added = add_block_command<ArrangeArguments>(
      line, "paint", "Give a material to a block, or to some of its faces", [](const ArrangeArguments& given) {
        return change_named_block(given, "paint", [&](const FileView& files, const FoundBlock& found) {
          return paint_block(files, found, given.selection.faces, given.material, given.color);
        });
      });
  added.first.text("--material", "NAME", "One of its file's", added.second.material).required();
  added.first.option("--color", "#RRGGBB", "Declare the material, or change its color",
                     [&color = added.second.color](Text /*flag*/, Text text) { color = Setting::of_text(text); });
  add_faces_option(added.first, added.second.selection);
}

}  // namespace

void add_block_commands(CommandLine& line) {
  line.add_group("block", "Add and edit the blocks of a greybox");
  for (const auto add : {add_adding, add_block_listing, add_block_reshaping, add_turning, add_mirroring, add_repeating,
                         add_setting, add_painting, add_block_exchange}) {
    add(line);
  }
  add_block_command<BlockArguments>(
      line, "delete", "Delete a block, with its children",
      [](const BlockArguments& given) { return change_named_block(given, "delete", delete_block); });
  add_block_command<BlockArguments>(
      line, "undo", "Take back the last of these edits",
      [](const BlockArguments& given) { return replay_block_edit(given, false); }, "");
  add_block_command<BlockArguments>(
      line, "redo", "Do again what was undone",
      [](const BlockArguments& given) { return replay_block_edit(given, true); }, "");
}

}  // namespace croft::cli
