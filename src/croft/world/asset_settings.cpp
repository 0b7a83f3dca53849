#include "croft/world/asset_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/algorithms/mesh/primitives.hpp"
#include "croft/algorithms/mesh/simplifying.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/signature.hpp"
#include "croft/core/spelling.hpp"
#include "croft/formats/models/model_files.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/setting_attributes.hpp"
#include "croft/graph/setting_color.hpp"
#include "croft/world/block_assets.hpp"
#include "croft/world/engine_settings.hpp"

namespace croft {
namespace {

constexpr std::array<std::string_view, 7> kPrimitives{"box", "cone", "cylinder", "sphere", "pyramid", "wedge", "rock"};

constexpr Param<FilePath> kModelFile{"file", ""};
constexpr Choice<Primitive> kPrimitive{"primitive", "", kPrimitives};
constexpr Param<Vec3> kSize{"size", "", {.initial = 1, .min = 1e-4, .max = 1e5, .unit = "m", .uniform = true}};
constexpr Param<Vec3> kScale{"scale", "", {.initial = 1, .min = -1e6, .max = 1e6, .uniform = true}};
constexpr Param<Vec3> kRotation{"rotation", "", {.initial = {0, 0, 0}, .min = -360, .max = 360, .unit = "degrees"}};
constexpr Param<Vec3> kPivot{"pivot", "", {.min = -1e7, .max = 1e7, .unit = "m"}};
constexpr Param<Vec3> kOffset{"offset", "", {.initial = {0, 0, 0}, .min = -1e7, .max = 1e7, .unit = "m"}};
constexpr Param<Metres> kCullDistance{"cull_distance", "", {.min = 0, .unit = "m", .otherwise = "it is always shown"}};
constexpr Param<bool> kShadows{"shadows", "", {.initial = 1}};
constexpr Param<Metres> kLodDistance{"distance", "", {.min = 0.01, .unit = "m"}};
constexpr Param<double> kLodTriangles{"triangles", "", {.min = 0, .max = 1}};
constexpr Param<std::string> kMarker{"marker", ""};
constexpr Choice<Collider> kCollider{"collider", "", kColliderNames};
constexpr Param<std::string> kSurfaceTag{"surface_tag", ""};

void tint(Model& model, Vec3 color) {
  for (ModelPart& part : model.parts) {
    part.material.color[0] *= color.x;
    part.material.color[1] *= color.y;
    part.material.color[2] *= color.z;
  }
}

void tag_materials(Model& model, const Setting& tags) {
  if (tags.kind != Setting::Kind::map || !std::ranges::all_of(tags.items, &Setting::is_text)) {
    throw Error(R"("surface_tags" must give materials their tags, as in { Moss = "grass" }; for one tag, use )"
                R"("surface_tag")");
  }
  std::vector<std::string> names;
  for (ModelPart& part : model.parts) {
    if (std::ranges::count(names, part.material.name) == 0) {
      names.push_back(part.material.name);
    }
    if (const Setting* tag = tags.find(part.material.name)) {
      part.material.surface = tag->text;
    }
  }
  for (const Setting& tag : tags.items) {
    if (!names.empty() && std::ranges::count(names, tag.key) == 0) {
      throw Error(tag.where, fmt::format("it has no material {}; {}", in_quotes(tag.key), suggest(tag.key, names)));
    }
  }
}

// `surface_tag` is for the faces that a file, a part or `surface_tags` gives none.
void tag_surfaces(Model& model, Section& section) {
  if (section.find(kSurfaceTag.name) != nullptr) {
    const std::string tag = section[kSurfaceTag].value_or("");
    for (ModelPart& part : model.parts) {
      part.material.surface = part.material.surface.empty() ? tag : part.material.surface;
    }
  }
  if (const Setting* tags = section.find("surface_tags")) {
    section.attempt(tags->where, [&] { tag_materials(model, *tags); });
  }
}

Vec3 pivot_of(const Setting& pivot, const Box& bounds) {
  if (!pivot.is_text()) {
    return read_setting(kPivot, pivot);
  }
  if (pivot.text != "bottom" && pivot.text != "center") {
    throw Error(pivot.where, fmt::format(R"("pivot" is {}; write "bottom", "center" or [x, y, z])", pivot.written()));
  }
  return {bounds.center().x, bounds.center().y, pivot.text == "bottom" ? bounds.min.z : bounds.center().z};
}

class ModelReader {
 public:
  ModelReader(const std::string& name, const FileView& files, std::vector<Diagnostic>& problems,
              std::vector<Diagnostic>& warnings)
      : name_(name), files_(files), problems_(problems), warnings_(warnings) {}

  Model read(const Setting& entry) {
    Section section(entry, "asset " + in_quotes(name_),
                    {"file",         "block", "primitive",     "parts",   "marker", "properties", "size",
                     "color",        "scale", "rotation",      "pivot",   "offset", "collider",   "surface_tag",
                     "surface_tags", "lods",  "cull_distance", "shadows", "godot",  "unity",      "unreal"},
                    problems_);
    Model model = shape(section, entry);
    tag_surfaces(model, section);
    if (const auto word = section.find(kCollider.name) != nullptr ? section.checked(kCollider) : std::nullopt) {
      collider = static_cast<Collider>(std::ranges::find(kColliderNames, word->text) - kColliderNames.begin());
    }
    if (const Setting* color = section.find("color")) {
      section.attempt(color->where, [&] { tint(model, linear_color(*color)); });
    }
    const Vec3 scale = section[kScale].value_or(Vec3{1, 1, 1});
    if (scale.x * scale.y * scale.z == 0) {
      section.report(section.find("scale")->where, R"("scale" is 0, which leaves nothing; give another number)");
      return model;
    }
    model = transformed(std::move(model), Affine::from({}, from_angles(section[kRotation].value_or(Vec3{})), scale));
    Vec3 shift = section[kOffset].value_or(Vec3{});
    if (const Setting* pivot = section.find("pivot"); pivot != nullptr && !model.parts.empty()) {
      section.attempt(pivot->where, [&] { shift = shift - pivot_of(*pivot, bounds_of(model)); });
    }
    return shift == Vec3{} ? model : transformed(std::move(model), {.shift = shift});
  }

  Collider collider = Collider::mesh;

 private:
  Model shape(Section& section, const Setting& entry) {
    const Setting* file = section.find("file");
    const Setting* parts = section.find("parts");
    const bool primitive = section.find("primitive") != nullptr;
    Model model;
    const Setting* block = section.find("block");
    if (int{file != nullptr || block != nullptr} + int{parts != nullptr} + int{primitive} != 1) {
      if (section.sound()) {
        section.report(entry.where, R"(give it exactly one of "file", "block", "primitive", "parts" and "marker")");
      }
    } else if (!primitive && section.find("size") != nullptr) {
      section.report(section.find("size")->where, R"("size" is for primitives; use "scale")");
    } else if (block != nullptr || (file != nullptr && names_block_file(*file))) {
      section.attempt(entry.where, [&] { model = block_model(files_, file, block, warnings_); });
    } else if (file != nullptr) {
      section.attempt(file->where, [&] {
        model = read_model_file(files_, utf8_path(read_setting(kModelFile, *file).path), warnings_);
      });
    } else if (primitive) {
      model = primitive_model(section);
    } else if (parts->kind != Setting::Kind::list || parts->items.empty()) {
      section.report(parts->where, R"("parts" must be a list such as [{ primitive = "box" }, { file = "roof.glb" }])");
    } else {
      for (const Setting& part : parts->items) {
        if (part.find("marker") != nullptr || part.find("properties") != nullptr) {
          section.report(part.where, R"(a part takes neither "marker" nor "properties"; give them to a whole asset)");
          continue;
        }
        constexpr std::array<std::string_view, 7> kOfWholeAssets{"collider", "lods",  "cull_distance", "shadows",
                                                                 "godot",    "unity", "unreal"};
        if (const auto own = std::ranges::find_first_of(part.items, kOfWholeAssets, {}, &Setting::key);
            own != part.items.end()) {
          section.report(own->where,
                         fmt::format("a part takes no {}; give it to the whole asset", in_quotes(own->key)));
          continue;
        }
        std::ranges::move(read(part).parts, std::back_inserter(model.parts));
      }
    }
    return model;
  }

  Model primitive_model(Section& section) const {
    const std::optional<Setting> word = section.checked(kPrimitive);
    const std::optional<Vec3> size = section[kSize];
    if (!word || !size) {
      return {};
    }
    const double grey = section.find("color") != nullptr ? 1 : 0.5;
    return make_primitive(static_cast<Primitive>(std::ranges::find(kPrimitives, word->text) - kPrimitives.begin()),
                          *size, {.name = name_, .color = {grey, grey, grey, 1}});
  }

  const std::string& name_;
  const FileView& files_;
  std::vector<Diagnostic>& problems_;
  std::vector<Diagnostic>& warnings_;
};

// A level with a model of its own takes the asset's scale, rotation and so on, unless it gives others.
Model lod_model(const Setting& level, const Setting& shape, ModelReader& reader) {
  Setting own = level;
  std::erase_if(own.items, [](const Setting& item) { return item.key == kLodDistance.name; });
  for (const std::string_view key : {"scale", "rotation", "pivot", "offset"}) {
    if (const Setting* inherited = shape.find(key); inherited != nullptr && own.find(key) == nullptr) {
      own.items.push_back(*inherited);
    }
  }
  return reader.read(own);
}

void read_levels(const Setting& levels, const Setting& shape, ModelReader& reader, Asset& asset,
                 std::vector<Diagnostic>& problems) {
  const std::string title = "asset " + in_quotes(asset.name);
  Section section(levels, title, {"lods", "cull_distance", "shadows"}, problems);
  asset.cull_distance = section[kCullDistance].value_or(kInfinity);
  asset.shadows = section[kShadows].value_or(true);
  const Setting* list = section.find("lods");
  if (list != nullptr && list->kind != Setting::Kind::list) {
    section.report(
        list->where,
        R"("lods" must be a list such as [{ distance = 50, triangles = 0.25 }, { distance = 200, file = "far.glb" }])");
    return;
  }
  for (const Setting& level : list != nullptr ? std::span(list->items) : std::span<const Setting>()) {
    const bool is_simplified = level.find(kLodTriangles.name) != nullptr;
    Section keys = is_simplified ? Section(level, title, {"distance", "triangles"}, problems)
                                 : Section(level, title,
                                           {"distance", "triangles", "file", "block", "primitive", "parts", "size",
                                            "color", "scale", "rotation", "pivot", "offset"},
                                           problems);
    const Metres distance = keys[kLodDistance].value_or(0);
    const double share = is_simplified ? keys[kLodTriangles].value_or(1) : 1;
    if (keys.sound() && !asset.lods.empty() && distance <= asset.lods.back().distance) {
      keys.report(level.where, R"(its "lods" are out of order; list them by rising "distance")");
    }
    if (keys.sound()) {
      asset.lods.push_back(
          {distance, is_simplified ? simplified(asset.model, share) : lod_model(level, shape, reader)});
    }
  }
}

std::string read_marker(const Setting& entry, std::vector<Diagnostic>& problems) {
  Section section(entry, "marker " + in_quotes(entry.key), {"marker", "properties"}, problems);
  const std::optional<std::string> marker = section[kMarker];
  if (marker == "") {
    section.report(entry.where, R"("marker" is empty; say what it is, as in marker = "sound")");
  }
  return marker.value_or("");
}

Attributes read_properties(const Setting& properties) {
  for (const std::string_view taken : {kMarker.name, kAssetAttribute}) {
    if (const Setting* property = properties.find(taken)) {
      throw Error(property->where, fmt::format("{} cannot be the name of a property; use another", in_quotes(taken)));
    }
  }
  return attributes_from({&properties, 1});
}

Asset asset_from(Setting entry, const FileView& files, std::vector<Diagnostic>& problems,
                 std::vector<Diagnostic>& warnings) {
  if (entry.key.empty()) {
    problems.push_back({entry.where, "an asset's name may not be empty; give it one"});
  }
  Asset asset{entry.key};
  take_engine_uses(entry, asset, problems);
  if (entry.find(kMarker.name) != nullptr) {
    asset.marker = read_marker(entry, problems);
  } else {
    Setting shape = entry;
    Setting levels{.where = entry.where};
    for (const Setting& item : std::exchange(shape.items, {})) {
      (item.key == "lods" || item.key == kCullDistance.name || item.key == kShadows.name ? levels : shape)
          .items.push_back(item);
    }
    ModelReader reader(entry.key, files, problems, warnings);
    asset.model = reader.read(shape);
    asset.collider = reader.collider;
    read_levels(levels, shape, reader, asset, problems);
  }
  if (const Setting* properties = entry.find("properties")) {
    try {
      asset.properties = read_properties(*properties);
    } catch (const Error& error) {
      const Diagnostic& problem = error.diagnostics()[0];
      problems.push_back({problem.where, fmt::format("asset {}: {}", in_quotes(entry.key), problem.message)});
    }
  }
  asset.bounds = asset.model.parts.empty() ? Box{{}, {}} : bounds_of(asset.model);
  return asset;
}

struct ReadAsset {
  Asset asset;
  std::vector<Diagnostic> problems, warnings;

  std::size_t bytes() const {
    std::size_t sum = 100 * triangle_count(asset.model);
    for (const ModelPart& part : asset.model.parts) {
      for (const TextureUse* map : part.material.maps()) {
        sum += map->texture ? map->texture->bytes.size() : 0;
      }
    }
    return sum;
  }
};

std::uint64_t hash_of_lines(const Setting& setting) {
  std::uint64_t hash = setting.where.line;
  std::ranges::for_each(setting.items, [&](const Setting& item) { hash = combine(hash, hash_of_lines(item)); });
  return hash;
}

}  // namespace

// Remembered, so that an edit elsewhere does not load and simplify every model again.
Asset read_asset(const Setting& entry, const FileView& files, std::vector<Diagnostic>& problems,
                 std::vector<Diagnostic>& warnings) {
  const std::uint64_t key =
      Signature().add_text(entry.key).add_text(entry.where.file).add(entry.hash()).add(hash_of_lines(entry)).low;
  const auto read = files.derived<ReadAsset>(key, [&](const FileView& noting) {
    ReadAsset made;
    made.asset = asset_from(entry, noting, made.problems, made.warnings);
    return made;
  });
  std::ranges::copy(read->problems, std::back_inserter(problems));
  std::ranges::copy(read->warnings, std::back_inserter(warnings));
  return read->asset;
}

}  // namespace croft
