#include "croft/world/bake_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/formats/csv_assembly.hpp"
#include "croft/formats/csv_records.hpp"
#include "croft/formats/gltf_reader.hpp"
#include "croft/formats/heights/height_file.hpp"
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
Attributes declared_columns(const Setting& table) {
  Attributes columns = traits_of(Points());
  columns.set(kGroundColumn, {ValueType::number, {kInfinity}});
  columns.set(kParentColumn, Values::blank(ValueType::text));
  for (const Setting& entry : table.items) {
    int type = 0;
    while (type_name(static_cast<ValueType>(type)) != entry.text) {
      if (static_cast<ValueType>(type++) == ValueType::text) {
        throw Error(entry.where, "that is no type; write bool, int, float, vector, rotation or string, in quotes");
      }
    }
    if (!is_reserved(entry.key)) {
      columns.set(entry.key, Values::blank(static_cast<ValueType>(type)));
    }
  }
  return columns;
}

// One with no height stands on the ground.
std::optional<Metres> ground_under(const Assembly& sheet, std::size_t row) {
  const Values* column = sheet.attributes.find(kGroundColumn);
  if (!sheet.parts[row].has_height) {
    return 0;
  }
  return column != nullptr && column->parts[0][row] != kInfinity ? std::optional(column->parts[0][row]) : std::nullopt;
}

void read_instances(const FileView& files, const std::string& file, const Attributes& declared, Bake& bake) {
  const Assembly sheet = read_csv_assembly(utf8_path(file), {.is_reserved = is_reserved, .declared = declared}, files);
  const Values* parents = sheet.attributes.find(kParentColumn);
  bake.sheet = file;
  const auto lexicon = std::make_shared<Lexicon>();
  std::vector<PointRow> rows;
  std::vector<double> assets;
  for (const Assembly::Part& part : sheet.parts) {
    const auto& [position, rotation, scale] = part.pose;
    if (std::max(std::abs(position.x), std::abs(position.y)) > kWorldLimit) {
      throw Error({file, part.line}, "this is beyond the world's limit of 100,000 km; correct x and y");
    }
    bake.ground.push_back(ground_under(sheet, rows.size()));
    bake.lines.push_back(part.line);
    const std::uint64_t parent = parents != nullptr ? id_in_sheet(parents->text(rows.size())).value_or(0) : 0;
    rows.emplace_back(PointRow{part.id.value_or(part.key), position, rotation, scale}).parent = parent;
    assets.push_back(lexicon->add(sheet.looks[part.look].names[0]));
  }
  Points points = points_from(rows);
  points.attributes = sheet.attributes;
  points.attributes.erase(kGroundColumn);
  points.attributes.erase(kParentColumn);
  absorb_traits(points);
  points.attributes.set(kAssetAttribute, {ValueType::text, {column_of(assets)}, lexicon});
  if (rows.empty()) {
    points.attributes = {};
  }
  bake.data = std::move(points);
}

Raster read_raster(const FileView& files, const std::string& file, const Window& window) {
  const HeightImage image = decode_height_file(files.read(utf8_path(file)), utf8_path(file));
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
      meshes.push_back(std::make_shared<const Mesh>(
          transformed(without_flat_normals(mesh_of(read_gltf(utf8_path(file->path), files))), {.shift = *at})));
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
  Bake bake{section[kBakedOutput].value_or(""), section[kBakedRegion].value_or(kEverywhere), {utf8(file), 1}};
  if (section.find("meshes") != nullptr) {
    bake.data = read_meshes(files, section.table("meshes"), problems);
  } else if (section.find("curves") != nullptr) {
    if (const auto folder = section[kBakedCurves]) {
      if (std::error_code unknown; !std::filesystem::is_directory(utf8_path(folder->path), unknown)) {
        section.report(section.find("curves")->where,
                       "its folder of curves is missing; restore it, or delete this file");
      }
      std::vector<Diagnostic> slips;
      bake.data = nodes::written_curves::read_curve_files(files, files.list(utf8_path(folder->path), ".toml"),
                                                          {.named = false}, slips);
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
    read_instances(files, sheet->path, declared_columns(section.table("attributes")), bake);
  }
  if (section.sound()) {
    bakes[node].push_back(std::move(bake));
  }
}

}  // namespace

Bakes read_bakes(const FileView& files, const std::filesystem::path& world_folder, std::vector<Diagnostic>& problems) {
  std::vector<std::filesystem::path> found = files.list(world_folder / "baked", ".toml");
  // So that trees_10 comes after trees_9.
  std::ranges::stable_sort(found, {}, [](const std::filesystem::path& file) { return utf8(file).size(); });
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
