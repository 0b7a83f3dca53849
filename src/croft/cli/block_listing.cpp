#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/cli/block_arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/output/json_text.hpp"

namespace croft::cli {
namespace {

struct ShowArguments : BlockArguments {
  bool json = false;
};

std::array<double, 3> shown_parts(Vec3 vector) {
  const Vec3 rounded = to_micrometres(vector);
  return {rounded.x, rounded.y, rounded.z};
}

std::string shown_vector(Vec3 vector) { return fmt::to_string(fmt::join(shown_parts(vector), ",")); }

std::string_view mode_word(const Block& block) { return kBlockModes.at(static_cast<std::size_t>(block.mode)); }

nlohmann::ordered_json block_json(const BlockFile& file, const Block& block) {
  return {{"file", utf8(file.path.stem())},
          {"name", block.name},
          {"parent", block.parent.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(block.parent)},
          {"mode", mode_word(block)},
          {"group", block.is_group()},
          {"at", shown_parts(block.place.at)},
          {"yaw", block.place.angles.z},
          {"pitch", block.place.angles.y},
          {"roll", block.place.angles.x},
          {"material", block.solid.materials[0].name}};
}

void print_block_json(const nlohmann::ordered_json& json) { print(json_text(json) + "\n"); }

void add_block_rows(const BlockFile& file, const std::string& parent, const std::string& indent,
                    std::vector<std::vector<std::string>>& rows) {
  for (const Block* block : file.children_of(parent)) {
    rows.push_back({utf8(file.path.stem()), indent + block->name, std::string(mode_word(*block)),
                    shown_vector(block->place.at), fmt::to_string(block->place.angles.z),
                    block->is_group() ? "group" : fmt::to_string(block->solid.faces.size()),
                    block->solid.materials[0].name});
    add_block_rows(file, block->name, indent + "  ", rows);
  }
}

Status list_blocks_run(const ShowArguments& arguments) {
  std::vector<std::vector<std::string>> rows{{"file", "block", "mode", "at", "yaw", "faces", "material"}};
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  std::error_code unknown;
  if (std::filesystem::exists(arguments.blocks_folder(), unknown)) {
    for (const auto& file : read_block_files({}, arguments.blocks_folder())) {
      add_block_rows(*file, "", "", rows);
      std::ranges::for_each(file->blocks, [&](const Block& block) { list.push_back(block_json(*file, block)); });
    }
  }
  arguments.json ? print_block_json({{"blocks", list}}) : print(text_table(rows, "llllrrl"));
  return Status::done;
}

Status show_block_run(const ShowArguments& arguments) {
  const FoundBlock found = find_block({}, arguments.blocks_folder(), arguments.name);
  const Solid& solid = own_solid(found);
  nlohmann::ordered_json json = block_json(*found.file, *found.block);
  json["volume"] = volume_of(solid);
  std::vector<std::vector<std::string>> vertices{{"vertex", "at"}},
      faces{{"face", "middle", "normal", "material", "vertices"}};
  for (const Vec3 vertex : solid.vertices) {
    json["vertices"].push_back({vertex.x, vertex.y, vertex.z});
    vertices.push_back({fmt::to_string(vertices.size() - 1), shown_vector(vertex)});
  }
  for (const Face& face : solid.faces) {
    std::vector<std::string> loops(face.loops.size());
    std::ranges::transform(face.loops, loops.begin(),
                           [](const auto& loop) { return fmt::to_string(fmt::join(loop, " ")); });
    const std::string& material = solid.materials[face.material].name;
    json["faces"].push_back(
        {{"loops", face.loops}, {"normal", shown_parts(normal_of(solid, face))}, {"material", material}});
    faces.push_back({fmt::to_string(faces.size() - 1), shown_vector(middle_of(solid, face)),
                     shown_vector(normal_of(solid, face)), material, fmt::to_string(fmt::join(loops, "; hole "))});
  }
  arguments.json ? print_block_json(json) : print(text_table(vertices, "rl") + "\n" + text_table(faces, "rllll"));
  return Status::done;
}

}  // namespace

void add_block_listing(CommandLine& line) {
  auto list = add_block_command(line, "list", "List the blocks, each under its parent", list_blocks_run, "");
  list.first.flag("--json", "Print JSON", list.second.json);
  auto show = add_block_command(line, "show", "List a block's vertices and faces, with their numbers", show_block_run);
  show.first.flag("--json", "Print JSON", show.second.json);
}

}  // namespace croft::cli
