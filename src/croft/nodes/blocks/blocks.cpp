#include <algorithm>
#include <map>

#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/core/paths.hpp"
#include "croft/graph/block_models.hpp"
#include "croft/graph/setting_attributes.hpp"
#include "croft/nodes/kept_booleans.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes::blocks {
namespace {

constexpr Param<FilePath> kPath{
    "path", "A folder of block files, or one file.", {.otherwise = "the folder `blocks` beside this file"}};
constexpr Param<std::string> kBlock{
    "block",
    "Takes only this block or group, with its children, whatever its mode. Write FILE/NAME if several files have it.",
    {.otherwise = "all are taken"}};
constexpr Param<bool> kModels{"models", "Shows finished models in place of the blocks that have them.", {.initial = 1}};
constexpr Output<Meshes> kMeshes{"meshes",
                                 "A closed mesh for each connected part of each file, with the attributes `file` and "
                                 "`name`: that of the top block whose bounds overlap it most."};

Box added_bounds(const BooleanStep& step) {
  Box box = step.solid ? bounds_of(*step.solid) : Box{};
  for (const BooleanStep& inner : step.group) {
    if (const Box part = inner.operation == BooleanOperation::unite ? added_bounds(inner) : Box{}; !part.empty()) {
      box.include(part.min);
      box.include(part.max);
    }
  }
  return box;
}

double overlap_of(const Box& a, const Box& b) {
  double volume = 1;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    volume *= std::max(0.0, std::min(a.max.*axis, b.max.*axis) - std::max(a.min.*axis, b.min.*axis));
  }
  return volume;
}

// A mesh's id comes from its names, so it stays while blocks are edited.
class NamedMeshes {
 public:
  explicit NamedMeshes(std::uint64_t salt) : salt_(salt) {}

  void add(const BlockFile& file, const Block& block, Mesh mesh) {
    const std::string stem = utf8(file.path.stem());
    const std::uint64_t id = combine(combine(salt_, hash_text(stem)), hash_text(block.name));
    rows_.push_back(row_of(stem, block.name));
    meshes_.emplace_back(std::move(mesh), combine(id, uses_[id]++));
  }

  /// `steps` has one for each of `tops`.
  void add_chain(const BlockFile& file, const std::vector<const Block*>& tops, const std::vector<BooleanStep>& steps) {
    std::vector<Box> boxes(steps.size());
    std::ranges::transform(steps, boxes.begin(), [](const BooleanStep& step) {
      return step.operation == BooleanOperation::unite ? added_bounds(step) : Box{};
    });
    for (const Solid& part : connected_solids(boolean_again(combine(salt_, hash_text(utf8(file.path))), steps))) {
      const auto most =
          std::ranges::max_element(boxes, {}, [own = bounds_of(part)](const Box& box) { return overlap_of(own, box); });
      add(file, *tops[most - boxes.begin()], mesh_of(part));
    }
  }

  Meshes finish() {
    // One more, so that the attributes are there even while no mesh is.
    rows_.push_back(row_of("", ""));
    ShapesMaker<Mesh> maker(Points{.size = rows_.size(), .attributes = attributes_from(rows_)});
    double faces = 0;
    for (std::size_t row = 0; row < meshes_.size(); ++row) {
      faces += static_cast<double>(meshes_[row].first.face_count());
      maker.add(std::move(meshes_[row].first), row, meshes_[row].second);
    }
    check_face_count(faces, "use fewer or simpler blocks");
    return maker.finish();
  }

 private:
  static Setting row_of(const std::string& file, const std::string& name) {
    return {.items = {{.kind = Setting::Kind::text, .key = "file", .text = file},
                      {.kind = Setting::Kind::text, .key = "name", .text = name}}};
  }

  std::uint64_t salt_;
  std::vector<Setting> rows_;
  std::vector<std::pair<Mesh, std::uint64_t>> meshes_;
  std::map<std::uint64_t, std::uint64_t> uses_;
};

// A problem inside a block file keeps its own line. Any other is placed at the pin.
template <class Read>
auto read_for(const Setup& setup, const Pin& pin, const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    if (error.diagnostics()[0].where.line > 0) {
      throw;
    }
    setup.fail(pin, error.what());
  }
}

// All of a file, or only `top`.
void add_file(Setup& setup, const BlockFile& file, const Block* top, NamedMeshes& meshes) {
  const auto replaced = setup[kModels] ? replaced_blocks(file, top) : std::vector<const Block*>();
  const std::optional<BlockFile> fewer =
      replaced.empty() ? std::nullopt : std::optional(without_blocks(file, replaced));
  const BlockFile& rest = fewer ? *fewer : file;
  if (top != nullptr) {
    BooleanStep step = step_of(rest, rest.named(top->name), file.placement_of(*top));
    step.operation = BooleanOperation::unite;
    meshes.add_chain(file, {top}, {step});
  } else {
    meshes.add_chain(file, rest.children_of(""), steps_of(rest));
  }
  std::vector<Diagnostic> warnings;
  for (const Block* block : replaced) {
    if (Mesh mesh = replaced_mesh(setup.files(), file, *block, file.placement_of(*block), warnings); mesh.look) {
      meshes.add(file, *block, std::move(mesh));
    }
  }
  std::ranges::for_each(warnings, [&](const Diagnostic& warning) { setup.now().warn(warning); });
}

Evaluate prepare(Setup& setup) {
  const std::filesystem::path path =
      setup.given(kPath) ? utf8_path(setup[kPath].path) : utf8_path(setup.place(kPath).file).parent_path() / "blocks";
  const auto files = read_for(setup, kPath, [&] { return read_block_files(setup.files(), path); });
  NamedMeshes meshes(setup.salt());
  if (setup.given(kBlock)) {
    const FoundBlock found = read_for(setup, kBlock, [&] { return find_block(setup.files(), path, setup[kBlock]); });
    add_file(setup, *found.file, found.block, meshes);
    return setup.give({meshes.finish()});
  }
  for (const auto& file : files) {
    setup.now().check_cancelled();
    if (const auto tops = file->children_of(""); !tops.empty() && tops[0]->mode != BooleanOperation::unite) {
      setup.now().warn({tops[0]->keys.where,
                        "the first block of a file has nothing to act on; give it a parent, or put it after the blocks "
                        "that it is to cut"});
    }
    add_file(setup, *file, nullptr, meshes);
  }
  return setup.give({meshes.finish()});
}

}  // namespace

extern const NodeType kType{
    .name = "blocks",
    .family = "Greybox",
    .summary = "Builds files of blocks, each of which adds to or cuts those before it.",
    .pins = {kPath, kBlock, kModels, kMeshes},
    .example = R"(path = "blocks")",
    .prepare = prepare,
};

}  // namespace croft::nodes::blocks
