#include "croft/world/bake_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/formats/csv_assembly.hpp"
#include "croft/formats/csv_records.hpp"
#include "croft/formats/gltf_reader.hpp"
#include "croft/formats/height_file.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/setting_attributes.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/nodes/written_curves.hpp"

namespace croft {
namespace {

constexpr Param<std::string> kBakedNode{"node", ""};
constexpr Param<std::string> kBakedOutput{"output", ""};
constexpr Param<Region> kBakedRegion{"region", "", {.min = -kWorldLimit, .max = kWorldLimit, .otherwise = "all"}};
constexpr Param<FilePath> kBakedInstances{"instances", ""};
constexpr Param<FilePath> kBakedRaster{"raster", ""};
constexpr Param<FilePath> kBakedCurves{"curves", ""};
constexpr Param<Metres> kBakedSpacing{"spacing", "", {.min = 1e-6, .max = 1e7, .unit = "m"}};
constexpr Param<Metres> kBakedFalloff{"falloff", "", {.initial = 0, .min = 0, .unit = "m"}};
constexpr Param<FilePath> kBakedModel{"file", ""};
constexpr Param<Vec3> kBakedPivot{"at", "", {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};

// A sheet does not say whether 1 is a bool, a number or a text.
std::map<std::string, ValueType> declared_types(const Setting& table) {
  std::map<std::string, ValueType> types{{std::string(kGroundColumn), ValueType::text}};
  for (const Setting& entry : table.items) {
    int type = 0;
    while (type_name(static_cast<ValueType>(type)) != entry.text) {
      if (static_cast<ValueType>(type++) == ValueType::text) {
        throw Error(entry.where, "that is no type; write bool, int, float, vector, rotation or string, in quotes");
      }
    }
    types[entry.key] = static_cast<ValueType>(type);
  }
  return types;
}

std::vector<std::optional<Metres>> ground_heights(const Assembly& sheet, const std::string& file) {
  std::vector<std::optional<Metres>> heights(sheet.parts.size());
  const Values* column = sheet.attributes.find(kGroundColumn);
  for (std::size_t row = 0; column != nullptr && row < heights.size(); ++row) {
    const std::string& text = column->text(row);
    heights[row] = csv_number(text, text.find(',') != std::string::npos);
    if (!heights[row] && !text.empty()) {
      throw Error({file, sheet.parts[row].line},
                  fmt::format("{} is {}; write a number, or nothing", kGroundColumn, in_quotes(text)));
    }
  }
  return heights;
}

void read_instances(const std::string& file, const std::map<std::string, ValueType>& types, Bake& bake) {
  const auto is_text = [&](const std::string& name) {
    return types.contains(name) && types.at(name) == ValueType::text;
  };
  const Assembly sheet = read_csv_assembly(file, {.is_reserved = is_reserved, .is_text = is_text});
  const auto lexicon = std::make_shared<Lexicon>();
  std::vector<PointRow> rows;
  std::vector<double> assets;
  for (const Assembly::Part& part : sheet.parts) {
    const auto& [position, rotation, scale] = part.pose;
    if (std::max(std::abs(position.x), std::abs(position.y)) > kWorldLimit) {
      throw Error({file, part.line}, "this is beyond the world's limit of 100,000 km; correct x and y");
    }
    rows.push_back({part.id.value_or(part.key), position, rotation, scale});
    assets.push_back(lexicon->add(sheet.looks[part.look].names[0]));
  }
  bake.ground = ground_heights(sheet, file);
  Points points = points_from(rows);
  points.attributes = sheet.attributes;
  points.attributes.erase(kGroundColumn);
  for (auto& [name, values] : points.attributes) {
    if (const auto type = types.find(name); type != types.end() && is_numeric(type->second)) {
      values = is_numeric(values.type) ? Values{type->second, values.parts} : values;
    }
  }
  points.attributes.set(kAssetAttribute, {ValueType::text, {column_of(assets)}, lexicon});
  if (rows.empty()) {
    points.attributes = {};
  }
  bake.data = std::move(points);
}

Raster read_raster(const FileView& files, const std::string& file, const Window& window) {
  const HeightImage image = decode_height_file(files.read(file), file);
  if (image.width != window.width() || image.height != window.height() || image.full_scale != 1) {
    throw Error({file}, fmt::format("must have {} by {} pixels of floats, as when it was baked; undo the change",
                                    window.width(), window.height()));
  }
  Raster raster(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    const auto row = image.samples.begin() + (window.north - 1 - j) * window.width();
    std::transform(row, row + window.width(), raster.row(j).begin(), [](float value) { return value + 0.0F; });
  }
  return raster;
}

// A model has normals even where a mesh, being flat, had none.
Mesh without_flat_normals(Mesh mesh) {
  for (std::size_t corner = 0; corner < mesh.normals.size(); ++corner) {
    if (length(to_vec3(mesh.normals[corner]) - normal_of(mesh.face(corner / 3))) > 1e-4) {
      return mesh;
    }
  }
  mesh.normals.clear();
  return mesh;
}

Meshes read_meshes(const FileView& files, const Setting& table, std::vector<Diagnostic>& problems) {
  Meshes::List meshes;
  std::vector<Setting> attributes;
  std::vector<std::uint64_t> ids;
  for (const Setting& entry : table.items) {
    Section section(entry, "mesh " + entry.key, {"file", "at", "attributes"}, problems);
    const auto file = section[kBakedModel];
    if (const auto at = section[kBakedPivot]; file && at) {
      files.version(file->path);
      meshes.push_back(std::make_shared<const Mesh>(
          transformed(without_flat_normals(mesh_of(read_gltf(file->path))), {.shift = *at})));
      attributes.push_back(section.table("attributes"));
      ids.push_back(id_from(entry.key).value_or(hash_text(entry.key)));
    }
  }
  return {std::move(meshes),
          {.size = ids.size(), .ids = buffer_of<std::uint64_t>(ids), .attributes = attributes_from(attributes)}};
}

void read_bake(const FileView& files, const std::filesystem::path& file, Bakes& bakes,
               std::vector<Diagnostic>& problems) {
  const Setting root = read_versioned_toml(files, file, kBakeFormat);
  Section section(root, "",
                  {"format", "node", "output", "region", "instances", "attributes", "raster", "spacing", "falloff",
                   "curves", "meshes"},
                  problems);
  const std::string node = section[kBakedNode].value_or("");
  Bake bake{section[kBakedOutput].value_or(""), section[kBakedRegion].value_or(kEverywhere), {file.string(), 1}};
  if (section.find("meshes") != nullptr) {
    bake.data = read_meshes(files, section.table("meshes"), problems);
  } else if (section.find("curves") != nullptr) {
    if (const auto folder = section[kBakedCurves]) {
      std::vector<Diagnostic> slips;
      bake.data =
          nodes::written_curves::read_curve_files(files, files.list(folder->path, ".toml"), {.named = false}, slips);
    }
  } else if (section.find("region") == nullptr) {
    section.report(root.where, R"("region" is missing; write region = [west, south, east, north])");
  } else if (section.find("raster") != nullptr) {
    bake.falloff = section[kBakedFalloff].value_or(0);
    const auto image = section[kBakedRaster];
    if (const auto spacing = section[kBakedSpacing]; section.sound()) {
      bake.data = read_raster(files, image->path, Window::around(bake.region, *spacing));
    }
  } else if (const auto sheet = section[kBakedInstances]) {
    files.version(sheet->path);
    read_instances(sheet->path, declared_types(section.table("attributes")), bake);
  }
  if (section.sound()) {
    bakes[node].push_back(std::move(bake));
  }
}

}  // namespace

Bakes read_bakes(const FileView& files, const std::filesystem::path& world_folder, std::vector<Diagnostic>& problems) {
  std::vector<std::filesystem::path> found = files.list(world_folder / "baked", ".toml");
  // So that trees_10 comes after trees_9.
  std::ranges::stable_sort(found, {}, [](const std::filesystem::path& file) { return file.native().size(); });
  Bakes bakes;
  for (const std::filesystem::path& file : found) {
    try {
      read_bake(files, file, bakes, problems);
    } catch (const Error& error) {
      std::ranges::copy(error.diagnostics(), std::back_inserter(problems));
    }
  }
  return bakes;
}

}  // namespace croft
