#include <fmt/core.h>

#include "croft/cli/block_arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/files.hpp"
#include "croft/core/float_mode.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/formats/models/model_files.hpp"
#include "croft/formats/models/obj_file.hpp"
#include "croft/graph/block_models.hpp"
#include "croft/world/block_model_edits.hpp"

// The commands that hand a block to an artist, and put the finished model in its place.

namespace croft::cli {
namespace {

struct ExchangeArguments : BlockArguments {
  std::string output;
  Replacement replacement;
  bool forget = false;
};

// The model itself, and for an OBJ its materials and pictures.
std::vector<std::filesystem::path> files_of_model(const std::filesystem::path& model) {
  const FileView files;
  try {
    read_mesh_file(files, model);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is told where the model is shown.
  }
  return files.asked_about();
}

void check_is_no_model(const std::filesystem::path& path, const std::filesystem::path& blocks_folder) {
  for (const auto& file : read_block_files({}, blocks_folder)) {
    for (const Block& block : file->blocks) {
      const std::optional<BlockModel> model = model_named_by(block);
      for (const std::filesystem::path& used :
           model ? files_of_model(model->path) : std::vector<std::filesystem::path>()) {
        if (std::error_code missing;
            std::filesystem::equivalent(used, path, missing) || (is_obj_name(path) && is_written_beside(path, used))) {
          throw Error(block.keys.find("model")->where,
                      fmt::format("{} belongs to the model of block {}, and would be overwritten; give -o another name",
                                  in_quotes(utf8(used)), in_quotes(block.name)));
        }
      }
    }
  }
}

Status export_block_run(const ExchangeArguments& given) {
  const StandardFloatMode mode;
  const FoundBlock found = find_block({}, given.blocks_folder(), given.name);
  const std::filesystem::path path =
      given.output.empty() ? given.world_folder() / "out" / (utf8_path(plain_name(found.block->name) + ".fbx"))
                           : utf8_path(given.output);
  check_is_no_model(path, given.blocks_folder());
  ModelObject object = object_of(*found.file, *found.block);
  const std::size_t triangles = object.mesh.face_count(), pieces = object.collision.size();
  write_model_file(path, {std::move(object)});
  if (!given.quiet) {
    tell(fmt::format("Wrote {}: {}, and {} of collision", utf8(path), counted(triangles, "triangle"),
                     counted(pieces, "convex piece")));
  }
  return Status::done;
}

Status replace_block_run(const ExchangeArguments& given) {
  std::vector<Diagnostic> warnings;
  change_named_block(given, "replace", [&](const FileView& files, const FoundBlock& found) {
    return replace_block(files, found, given.replacement, warnings);
  });
  tell_warnings(warnings);
  return Status::done;
}

}  // namespace

void add_block_exchange(CommandLine& line) {
  auto out = add_block_command(line, "export", "Write a block about its pivot, with collision", export_block_run);
  out.first.text("-o,--output", "FILE", "An .fbx, a .glb or an .obj. Default: out/NAME.fbx in the world's folder",
                 out.second.output);

  auto replace = add_block_command(line, "replace", "Show a finished model in a block's place", replace_block_run);
  Replacement& replacement = replace.second.replacement;
  replace.first.option("--model", "FILE", "An .fbx, a .glb, a .gltf or an .obj. Default: the one that it had",
                       [&](Text /*flag*/, Text text) { replacement.model = utf8_path(text); });
  replace.first.option("--scale", "FACTOR", "Of the model; 0.01 for centimetres. One factor, or X,Y,Z",
                       [&](Text flag, Text text) { replacement.scale = factors_option(flag, text); });
  replace.first.option("--collision", "WHOSE", "model (default) or blocks", [&](Text flag, Text text) {
    replacement.collides_as_blocks = word_option(flag, text, std::to_array<std::string_view>({"model", "blocks"})) == 1;
  });

  auto restore = add_block_command<ExchangeArguments>(
      line, "restore", "Show the blocks again, in place of the model", [](const ExchangeArguments& given) {
        return change_named_block(given, "restore", given.forget ? forget_model : restore_block);
      });
  restore.first.flag("--forget", "The block then names no model", restore.second.forget);
}

}  // namespace croft::cli
