#include "croft/cli/block_arguments.hpp"
#include "croft/cli/option_values.hpp"
#include "croft/world/blocks/block_arranging.hpp"

// The commands that work on a block's vertices, edges and faces.

namespace croft::cli {
namespace {

constexpr Range kEditDistances{-1e6, 1e6}, kEditWidths{0.001, 1e6};

struct ReshapeArguments : BlockArguments {
  Vec3 vector;
  std::optional<Metres> amount;
  Metres snap = 0;
  bool each = false;
  std::optional<std::array<std::uint32_t, 2>> edge;
  std::optional<Vec3> through, normal;
  SliceKeep keep = SliceKeep::both;

  FaceGrouping grouping() const { return each ? FaceGrouping::each : FaceGrouping::together; }
};

struct ReshapeCommand {
  using Edit = Solid (*)(const Solid&, const ReshapeArguments&);

  ReshapeCommand(CommandLine& line, Text verb, Text summary, Edit edit)
      : kept(std::make_shared<ReshapeArguments>()),
        given(*kept),
        command(line.add("block " + verb, summary,
                         [arguments = kept, verb, edit] { return run(*arguments, verb, edit); })) {
    add_block_options(command, given, "Its name; FILE/NAME if several files have it");
  }

  static Status run(const ReshapeArguments& arguments, Text verb, Edit edit) {
    return change_named_block(arguments, verb, [&](const FileView& files, const FoundBlock& found) {
      return edit_solid(files, found, [&](const Solid& solid) { return edit(solid, arguments); });
    });
  }

  Option amount(Text name, Text summary, Range limits) {
    return command.option(name, "M", summary, [&to = given.amount, limits](Text flag, Text text) {
      to = number_option(flag, text, limits);
    });
  }

  std::shared_ptr<ReshapeArguments> kept;
  ReshapeArguments& given;
  Command command;
};

void add_snap_option(Command& command, Metres& snap) {
  command.option("--snap", "M", "End on a grid of this size, along the axes that it moves along",
                 [&snap](Text flag, Text text) { snap = number_option(flag, text, kEditWidths); });
}

Status move_block_run(const ReshapeArguments& arguments) {
  if (arguments.selection.empty()) {
    return change_named_block(arguments, "move", [&](const FileView& files, const FoundBlock& found) {
      return move_block(files, found, arguments.vector, arguments.snap);
    });
  }
  return ReshapeCommand::run(arguments, "move", [](const Solid& solid, const ReshapeArguments& given) {
    return move_parts(solid, given.selection, given.vector, given.snap);
  });
}

void add_moving(CommandLine& line) {
  auto move = add_block_command(line, "move", "Move a block, or some of its vertices, edges and faces", move_block_run);
  move.first
      .option("--by", "X,Y,Z", "In its parent's axes; for parts of it, in its own",
              [&by = move.second.vector](Text flag, Text text) { by = xyz_option(flag, text); })
      .required();
  add_snap_option(move.first, move.second.snap);
  add_selection_options(move.first, move.second.selection);

  ReshapeCommand push(line, "push", "Move faces outwards or inwards",
                      [](const Solid& solid, const ReshapeArguments& given) {
                        return push_faces(solid, given.selection, *given.amount, given.snap);
                      });
  push.amount("--distance", "Outwards; negative for inwards", kEditDistances).required();
  add_snap_option(push.command, push.given.snap);
  add_faces_option(push.command, push.given.selection);

  ReshapeCommand snap(line, "snap", "Put vertices on a grid", [](const Solid& solid, const ReshapeArguments& given) {
    return snap_parts(solid, given.selection, *given.amount);
  });
  snap.amount("--grid", "Its size", kEditWidths).required();
  add_selection_options(snap.command, snap.given.selection);

  ReshapeCommand scale(line, "scale", "Scale a block's solid about its pivot, or parts of it about their middle",
                       [](const Solid& solid, const ReshapeArguments& given) {
                         return scale_parts(solid, given.selection, given.vector);
                       });
  scale.command
      .option("--by", "FACTOR", "One factor, or X,Y,Z",
              [&by = scale.given.vector](Text flag, Text text) { by = factors_option(flag, text); })
      .required();
  add_selection_options(scale.command, scale.given.selection);
}

void add_face_edits(CommandLine& line) {
  ReshapeCommand extrude(line, "extrude", "Draw faces out, or sink them in",
                         [](const Solid& solid, const ReshapeArguments& given) {
                           return extrude_faces(solid, given.selection, *given.amount, given.grouping());
                         });
  extrude.amount("--distance", "Outwards; negative for a recess", kEditDistances).required();
  ReshapeCommand inset(line, "inset", "Shrink faces, and leave a rim round them",
                       [](const Solid& solid, const ReshapeArguments& given) {
                         return inset_faces(solid, given.selection, *given.amount, given.grouping());
                       });
  inset.amount("--width", "Of the rim", kEditWidths).required();
  for (ReshapeCommand* one : {&extrude, &inset}) {
    add_faces_option(one->command, one->given.selection);
    one->command.flag("--each", "Take each face by itself", one->given.each);
  }
}

Solid sliced_as_given(const Solid& solid, const ReshapeArguments& given) {
  if (!given.edge && !given.normal) {
    throw Error("say where to slice: give --edge, or --through and --normal");
  }
  const SlicePlane usual = given.edge ? bisector_of(solid, *given.edge) : SlicePlane{};
  return slice_solid(solid, {given.through.value_or(usual.through), given.normal.value_or(usual.normal)}, given.keep);
}

void add_cutting(CommandLine& line) {
  ReshapeCommand slice(line, "slice", "Add edges where a plane crosses a block", sliced_as_given);
  ReshapeArguments& plane = slice.given;
  slice.command.option("--edge", "A-B", "The plane bisects this edge, with B in front",
                       [&](Text flag, Text text) { plane.edge = edge_option(flag, text); });
  slice.command.option("--through", "X,Y,Z", "A place on the plane, in the block's own axes",
                       [&](Text flag, Text text) { plane.through = xyz_option(flag, text); });
  slice.command.option("--normal", "X,Y,Z", "Square to the plane, towards its front",
                       [&](Text flag, Text text) { plane.normal = xyz_option(flag, text); });
  slice.command.option("--keep", "SIDE", "both (default), front or back", [&](Text flag, Text text) {
    plane.keep =
        static_cast<SliceKeep>(word_option(flag, text, std::to_array<std::string_view>({"both", "front", "back"})));
  });

  ReshapeCommand bevel(line, "bevel", "Cut off edges and corners; by default, all edges",
                       [](const Solid& solid, const ReshapeArguments& given) {
                         return bevel_parts(solid, given.selection, *given.amount);
                       });
  bevel.amount("--width", "Taken from each face beside them", kEditWidths).required();
  add_selection_options(bevel.command, bevel.given.selection);

  ReshapeCommand merge(
      line, "merge", "Make one vertex of several", [](const Solid& solid, const ReshapeArguments& given) {
        return given.amount ? merge_nearby(solid, given.selection, *given.amount) : merge_parts(solid, given.selection);
      });
  merge.amount("--distance", "Merge only those that are this near to each other", {0, 1e6});
  add_selection_options(merge.command, merge.given.selection);
}

}  // namespace

void add_block_reshaping(CommandLine& line) {
  add_moving(line);
  add_face_edits(line);
  add_cutting(line);
}

}  // namespace croft::cli
