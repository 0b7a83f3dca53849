#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/data/model.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/formats/csv_assembly.hpp"
#include "croft/formats/gltf_assembly.hpp"
#include "croft/formats/models/model_files.hpp"
#include "croft/formats/models/obj_assembly.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/node.hpp"
#include "croft/graph/parts/part_file.hpp"

namespace croft::nodes::assembly {
namespace {

constexpr Param<FilePath> kFile{
    "file",
    "A .gltf, .glb, .obj or .fbx scene, a .toml file of parts, or the world.glb or instances.csv of a built world."};
constexpr Param<Setting> kPivot{"pivot",
                                "The place to move to the origin.",
                                {.otherwise = "the file's origin", .form = R"("bottom", "center" or [x, y, z])"}};
constexpr Param<Texts> kNameTags{
    "name_tags", "The words that become tags where a name holds them.", {.otherwise = "every word of every name"}};
constexpr Param<std::string> kAssetPrefix{
    "asset_prefix", "Its meshes become assets named PREFIX#MESH.", {.otherwise = "`file`, as it is written"}};
constexpr Output<Points> kParts{"points",
                                "A point for each node or instance, with `asset`, which a group leaves empty."};

constexpr Param<Vec3> kPivotPlace{"pivot", "", {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr char kPrefixEnd = '#';
constexpr double kMostScale = 1e9;

// The world's assets as they are now, by name. It stays good while more are added.
class KnownAssets {
 public:
  explicit KnownAssets(const Setup& setup) : assets_(setup.assets()) {
    for (std::size_t index = 0; index < assets_.size(); ++index) {
      places_.emplace(assets_[index].name, index);
    }
  }

  const Asset* find(const std::string& name) const {
    const auto found = places_.find(name);
    return found != places_.end() ? &assets_[found->second] : nullptr;
  }

  // Only what the world declares can stand in: what other assemblies add depends on the order of planning.
  const Asset* stand_in_for(const Assembly::Look& look) const {
    for (const std::string& name : look.names) {
      if (const Asset* found = find(name.substr(name.rfind(kPrefixEnd) + 1))) {
        return found;
      }
    }
    return nullptr;
  }

 private:
  const std::vector<Asset>& assets_;
  std::map<std::string, std::size_t> places_;
};

// A CSV only names its assets. Those that the world lacks may be in the GLB that was built with it.
void take_models_from_beside(const std::filesystem::path& csv, Assembly& file, const AssemblyOptions& options,
                             const Setup& setup) {
  const std::filesystem::path glb = csv.parent_path() / "world.glb";
  const KnownAssets known(setup);
  const auto is_met = [&](const Assembly::Look& look) { return known.stand_in_for(look) != nullptr; };
  if (std::ranges::all_of(file.looks, is_met) || !setup.files().version(glb)) {
    return;
  }
  file.assets = read_gltf_assembly(glb, options, setup.files()).assets;
  for (Assembly::Look& look : file.looks) {
    if (const auto found = std::ranges::find(file.assets, look.names[0], &Asset::name); found != file.assets.end()) {
      look.asset = found - file.assets.begin();
    }
  }
}

Assembly read_assembly(const Setup& setup) {
  AssemblyOptions options{.is_reserved = is_reserved};
  if (setup.given(kNameTags)) {
    options.name_tags = setup[kNameTags];
  }
  const std::filesystem::path path = utf8_path(setup[kFile].path);
  if (is_obj_name(path) || is_fbx_name(path)) {
    const MeshFile file = read_mesh_file(setup.files(), path);
    std::ranges::for_each(file.warnings, [&](const Diagnostic& warning) { setup.warn(kFile, warning.text()); });
    return assembly_of(file, options);
  }
  const std::string ending = in_lower_case(utf8(path.extension()));
  if (ending == ".toml") {
    return assembly_of(read_part_file(setup.files(), path));
  }
  if (ending != ".csv" && ending != ".tsv" && ending != ".txt") {
    return read_gltf_assembly(path, options, setup.files());
  }
  Assembly file = read_csv_assembly(path, options, setup.files());
  take_models_from_beside(path, file, options, setup);
  return file;
}

std::string prefix_for(const Setup& setup) {
  const std::string written = portable_path(setup.setting(kFile).text);
  const std::filesystem::path path = utf8_path(written).lexically_normal();
  // Where a world lies on disk must not reach its results.
  return setup.value_or(kAssetPrefix, utf8(path.is_absolute() ? path.filename() : path)) + kPrefixEnd;
}

bool look_alike(const Asset& a, const Asset& b) {
  const auto bytes = [](const TextureUse& use) { return use.texture ? std::string_view(use.texture->bytes) : ""; };
  return a.marker == b.marker &&
         std::ranges::equal(a.model.parts, b.model.parts, [&](const ModelPart& p, const ModelPart& q) {
           return p.positions == q.positions && p.indices == q.indices && p.uvs == q.uvs && p.colors == q.colors &&
                  p.material.name == q.material.name && p.material.color == q.material.color &&
                  bytes(p.material.color_map) == bytes(q.material.color_map);
         });
}

// The name of the world's asset for each look, or an empty one. Adds those that the world lacks.
Texts cast_assets(Setup& setup, Assembly& file) {
  const std::string prefix = prefix_for(setup);
  std::vector<bool> added(file.assets.size());
  std::ranges::for_each(file.assets, [&](Asset& asset) { asset.name.insert(0, prefix); });
  const KnownAssets known(setup);
  Texts names;
  for (const Assembly::Look& look : file.looks) {
    if (const Asset* stand_in = known.stand_in_for(look); stand_in != nullptr || !look.asset) {
      names.push_back(stand_in != nullptr ? stand_in->name : (look.is_named_asset ? look.names[0] : ""));
      continue;
    }
    const Asset& asset = file.assets[*look.asset];
    names.push_back(asset.name);
    if (!added[*look.asset]) {
      if (const Asset* other = known.find(asset.name); other != nullptr && !look_alike(*other, asset)) {
        setup.fail(kFile,
                   fmt::format(R"(the world has another asset named {}; give this node an "asset_prefix" of its own)",
                               in_quotes(asset.name)));
      }
      setup.add_asset(asset);
      added[*look.asset] = true;
    }
  }
  return names;
}

// Around every vertex; or around the parts' places, if none has a mesh.
Box bounds_of_all(const Assembly& file, std::span<const Asset* const> assets) {
  Box all;
  Box places;
  for (const Assembly::Part& part : file.parts) {
    places.include(part.pose.position);
    const Asset* asset = assets[part.look];
    if (asset == nullptr) {
      continue;
    }
    const Affine map = Affine::from(part.pose.position, part.pose.rotation, part.pose.scale);
    const Vec3 reach = Vec3{1, 1, 1} * (radius_of(asset->bounds) * length(part.pose.scale));
    Box widened = all;
    widened.include(map.shift - reach);
    widened.include(map.shift + reach);
    for (std::size_t piece = 0; widened != all && piece < asset->model.parts.size(); ++piece) {
      for (const auto& vertex : asset->model.parts[piece].positions) {
        all.include(map.point(to_vec3(vertex)));
      }
    }
  }
  return all.empty() ? places : all;
}

Vec3 pivot_for(const Setup& setup, const Assembly& file, std::span<const Asset* const> assets) {
  if (!setup.given(kPivot)) {
    return {};
  }
  const Setting pivot = setup[kPivot];
  if (!pivot.is_text()) {
    return read_setting(kPivotPlace, pivot);
  }
  if (pivot.text != "bottom" && pivot.text != "center") {
    setup.fail(kPivot, fmt::format(R"("pivot" is {}; write "bottom", "center" or [x, y, z])", pivot.written()));
  }
  const Box bounds = bounds_of_all(file, assets);
  return {bounds.center().x, bounds.center().y, pivot.text == "bottom" ? bounds.min.z : bounds.center().z};
}

Points points_for(const Setup& setup, const Assembly& file, const Texts& names) {
  const KnownAssets known(setup);
  std::vector<const Asset*> assets(names.size());
  std::ranges::transform(names, assets.begin(), [&](const std::string& name) { return known.find(name); });
  const Vec3 pivot = pivot_for(setup, file, assets);
  const auto lexicon = std::make_shared<Lexicon>();
  std::vector<PointRow> rows;
  std::vector<double> codes;
  std::vector<std::uint32_t> roots;
  for (const auto& [key, parent, pose, look, line, id, has_height] : file.parts) {
    const Vec3 position = pose.position - pivot;
    if (const bool sane = length(position) <= 2 * kWorldLimit && length(pose.scale) <= kMostScale; !sane) {
      setup.fail(kFile, "a part is absurdly far away or large; check the file's units, and export it again");
    }
    roots.push_back(parent ? roots[*parent] : static_cast<std::uint32_t>(roots.size()));
    rows.push_back({combine(setup.salt(), key), position, pose.rotation, pose.scale,
                    assets[look] != nullptr ? assets[look]->bounds : Box{{}, {}}, parent ? rows[*parent].id : 0});
    codes.push_back(lexicon->add(names[look]));
  }
  Points made = points_from(rows);
  made[Field::anchor_x] = made[Field::x].subset(roots);
  made[Field::anchor_y] = made[Field::y].subset(roots);
  made.attributes = file.attributes;
  made.attributes.set(kAssetAttribute, {ValueType::text, {column_of(codes)}, lexicon});
  return made;
}

Evaluate prepare(Setup& setup) {
  Assembly file = setup.reading(kFile, [&] { return read_assembly(setup); });
  if (file.parts.empty()) {
    setup.warn(kFile, "the file places nothing, so there are no points");
  }
  for (const std::string& tag : setup.value_or(kNameTags, {})) {
    setup.add_attribute(kNameTags, kParts, tag, ValueType::boolean);
    if (file.attributes.find(tag) == nullptr) {
      setup.warn(kNameTags, fmt::format("no name in the file holds the word {}", in_quotes(tag)));
      file.attributes.set(tag, Values::blank(ValueType::boolean));
    }
  }
  const Texts names = cast_assets(setup, file);
  return setup.give({points_for(setup, file, names)});
}

}  // namespace

extern const NodeType kType{
    .name = "assembly",
    .family = "Assemblies",
    .summary = "Reads a glTF scene, or a built world, as points with their hierarchy, assets, names and tags.",
    .pins = {kFile, kPivot, kNameTags, kAssetPrefix, kParts},
    .example = R"(file = "camp.gltf"
pivot = "bottom")",
    .prepare = prepare,
};

}  // namespace croft::nodes::assembly
