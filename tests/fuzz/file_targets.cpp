#include <fmt/core.h>

#include "croft/core/files.hpp"
#include "croft/engine/whole_result.hpp"
#include "croft/formats/drawings/drawing.hpp"
#include "croft/formats/gltf_assembly.hpp"
#include "croft/formats/heights/height_file.hpp"
#include "croft/formats/map_systems.hpp"
#include "croft/formats/models/model_files.hpp"
#include "croft/formats/point_sheet.hpp"
#include "croft/output/cells/cell_file.hpp"
#include "croft/output/cells/manifest.hpp"
#include "fuzz/targets.hpp"
#include "support/gltf_maker.hpp"
#include "support/project_paths.hpp"
#include "support/scratch_folder.hpp"

namespace croft::test {
namespace {

using Seeds = std::vector<std::string>;

void check_finite(const Drawing& drawing) {
  for (const DrawnShape& shape : drawing.shapes) {
    for (const DrawnPath& path : shape.paths) {
      for (const DrawnVertex& vertex : path) {
        ensure(std::isfinite(vertex.at.x) && std::isfinite(vertex.at.y) && std::isfinite(vertex.at.z),
               "a drawing's places are finite");
      }
    }
  }
}

void fuzz_drawing(std::string_view bytes) { check_finite(read_drawing(bytes, {"drawing"})); }

// A whole file, or the data of one path.
void fuzz_svg(std::string_view bytes) {
  fuzz_drawing(bytes.starts_with('<') ? bytes : fmt::format(R"(<svg viewBox="0 0 9 9"><path d="{}"/></svg>)", bytes));
}

Seeds svg_seeds() {
  return {"M5 5h20a10 10 0 0 1 0 20H5z m5 5h5v5h-5z",
          "m0,50c20 30 40 60 60 40s1-2 3.5.5Q1 2 3 4t1e1 2L3 4V1A1 2 30 011 1Z",
          R"svg(<svg width="20mm" height="1in" viewBox="0 0 60 60"><style>.a{display:none}</style><defs>
<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="2" r="3"/></symbol></defs>
<g id="g" transform="rotate(30 1 2) scale(2) skewX(3) matrix(1 0 0 1 2 3)"><use href="#s" x="3" width="50%"/>
<rect class="a" width="4" height="5" rx="1"/><ellipse rx="2" ry="1" style="fill-rule:evenodd"/></g>
<polygon points="0,0 1,0 1,1"/><polyline points="1 2 3 4"/><line x2="4"/><text>a</text></svg>)svg"};
}

Seeds dxf_seeds() {
  std::string words =
      "0 SECTION 2 HEADER 9 $INSUNITS 70 6 0 ENDSEC 0 SECTION 2 TABLES 0 TABLE 2 LAYER 0 LAYER 2 a 62 7 0 ENDTAB 0 "
      "ENDSEC 0 SECTION 2 BLOCKS 0 BLOCK 2 b 10 0 20 0 0 CIRCLE 8 0 10 1 20 1 40 2 0 ENDBLK 0 ENDSEC 0 SECTION 2 "
      "ENTITIES 0 INSERT 2 b 10 4 20 4 41 2 42 2 50 30 70 2 71 2 44 5 45 5 0 LINE 5 1F 8 a 10 0 20 0 11 3 21 4 0 ARC "
      "10 0 20 0 40 1 50 0 51 90 210 0 220 0 230 -1 0 LWPOLYLINE 90 3 70 1 10 0 20 0 42 0.5 10 4 20 0 10 4 20 4 0 "
      "POLYLINE 70 8 0 VERTEX 10 0 20 0 30 1 0 VERTEX 10 1 20 2 0 SEQEND 0 ELLIPSE 10 0 20 0 11 2 21 0 40 0.5 41 0 42 "
      "3 0 SPLINE 71 2 40 0 40 0 40 0 40 1 40 1 40 1 10 0 20 0 41 1 10 1 20 1 41 2 10 2 20 0 41 1 0 POINT 10 1 20 2 0 "
      "ENDSEC 0 EOF ";
  std::ranges::replace(words, ' ', '\n');
  return {words};
}

Seeds geojson_seeds() {
  return {R"({"type":"FeatureCollection","crs":{"type":"name","properties":{"name":"EPSG:32630"}},"features":[
{"type":"Feature","id":3,"properties":{"a":1,"b":"x","c":[true]},"geometry":{"type":"MultiPolygon","coordinates":
[[[[0,0],[4,0],[4,4],[0,0]],[[2,1],[3,1],[3,2],[2,1]]]]}},{"type":"Feature","geometry":{"type":"GeometryCollection",
"geometries":[{"type":"Point","coordinates":[1,2,3]},{"type":"LineString","coordinates":[[1,2],[3,4]]}]}}]})"};
}

void fuzz_asc(std::string_view bytes) {
  const HeightImage image = decode_height_file(bytes, fuzz_folder() / "ground.asc");
  ensure(std::ranges::all_of(image.samples, [](float sample) { return std::isfinite(sample); }), "heights are finite");
}

Seeds asc_seeds() {
  return {"ncols 3\nnrows 2\nxllcorner 10\nyllcorner -5\ncellsize 2\nNODATA_value -9999\n1 2.5 3\n-9999 1e2 6\n",
          "NCOLS 2\r\nNROWS 2\r\nXLLCENTER 0,5\r\nYLLCENTER 0\r\nDX 1\r\nDY 2\r\n1,5 2\r\n3 4\r\n"};
}

void fuzz_csv(std::string_view bytes) {
  const PointSheet sheet = read_point_sheet(bytes, "points.csv");
  ensure(sheet.lines.size() == sheet.places.size(), "each point has a line");
  for (const Vec3 place : sheet.places) {
    ensure(std::isfinite(place.x) && std::isfinite(place.y) && std::isfinite(place.z), "places are finite");
  }
}

Seeds csv_seeds() {
  using namespace std::string_literals;
  return {"id,x,y,z,kind,tall\na,-31.5,-12,1e1,\"o\"\"ak\",true\nb,3,4.25,0,\"pi\nne\",false\n",
          "\xEF\xBB\xBFsep=;\r\nA survey\r\n\r\nX;Y;Size\r\n1,5;2.000,25;3\r\n", "lon\tlat\tname\n1\t2\tCaf\xE9\n",
          "\xFF\xFEx\0,\0y\0\n\0001\0,\0002\0"s};
}

constexpr std::string_view kObj =
    "mtllib a.mtl\no a\nv 0 0 0\nv 1 0 0 1 0 0\nv 1 1 0\nv 0 1 \\\n0\nvt 0 1\nvn 0 0 1\ng b\nusemtl m\ns 1\n"
    "f 1/1/1 2/1/1 3/1/1 4/1/1\nf -1//1 -2//1 -3//1\nl 1 2\n";

// An FBX in either form, or else an OBJ.
void fuzz_model(std::string_view bytes) {
  const std::string name = bytes.starts_with("Kaydara") || bytes.starts_with(';') ? "a.fbx" : "a.obj";
  std::vector<Diagnostic> warnings;
  read_model_file(view_with(name, bytes), fuzz_folder() / name, warnings);
}

Seeds model_seeds() {
  const std::string obj(kObj);
  const ScratchFolder folder;
  write_model_file(
      folder / "a.fbx",
      {{.name = "a", .mesh = joined(read_mesh_file(view_with("a.obj", obj), fuzz_folder() / "a.obj").seen)}});
  return {obj, read_file(folder / "a.fbx"), R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
GlobalSettings: { Properties70: { P: "UpAxis", "int", "", "", 1
P: "UnitScaleFactor", "double", "", "", 100 } }
Objects: {
Geometry: 1, "Geometry::a", "Mesh" { Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
PolygonVertexIndex: *3 { a: 0,1,-3 }
LayerElementUV: 0 { MappingInformationType: "ByPolygonVertex"
ReferenceInformationType: "IndexToDirect"
UV: *2 { a: 0,1 }
UVIndex: *3 { a: 0,0,0 } } }
Model: 2, "Model::a", "Mesh" { Properties70: { P: "Lcl Rotation", "", "", "", 10,20,30 } } }
Connections: { C: "OO",1,2
C: "OO",2,0 }
)"};
}

// The small files that lie beside others: the materials of an OBJ, or a map's system.
void fuzz_beside(std::string_view bytes) {
  named_system(bytes);
  read_mesh_file(view_with("a.mtl", bytes).with(fuzz_folder() / "a.obj", std::string(kObj)), fuzz_folder() / "a.obj");
}

Seeds beside_seeds() {
  return {"newmtl m\nKd 0.5 0.25 1\nKe 0 0 1\nNs 20\nd 0.5\nTr 0\nPr 1\nPm 0\nmap_Kd -s 2 2 1 -clamp on a b.png\n",
          "urn:ogc:def:crs:EPSG::32611",
          R"(PROJCS["WGS_1984_UTM_Zone_11N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984"]],UNIT["Meter",1.0]])"};
}

// As an assembly, and as one model.
void fuzz_gltf(std::string_view bytes) {
  const FileView files = view_with("a.glb", bytes);
  read_gltf_assembly(fuzz_folder() / "a.glb", {.is_reserved = [](std::string_view name) { return name == "x"; }},
                     files);
  std::vector<Diagnostic> warnings;
  read_model_file(files, fuzz_folder() / "a.glb", warnings);
}

Seeds gltf_seeds() {
  GltfMaker maker;
  maker.primitive()["indices"] = maker.accessor<std::uint16_t>("SCALAR", 3, {0, 1, 2});
  maker.attributes()["COLOR_0"] = maker.accessor<std::uint8_t>("VEC4", 3, std::vector<std::uint8_t>(12, 9), true);
  maker.patch(R"({"nodes": [{"name": "hut.001", "children": [1], "scale": [1, -2, 1], "extras": {"size": [1, 2, 3]}},
      {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}]})");
  return {maker.glb(), read_file(source_folder() / "tests/frozen/format_1/baked/huts/000001.glb")};
}

// Libraries unpack the pixels, but headers and georeferences are checked and read here.
void fuzz_heights(std::string_view bytes) {
  HeightFile file(FileBytes::in_memory(bytes), fuzz_folder() / (bytes.starts_with('\x81') ? "a.raw" : "a.tif"), {});
  // A sparse TIFF of a few bytes may rightly have billions of samples.
  if (file.reads_parts()) {
    file.read(
        {1, 0, 0, std::min<std::int64_t>(file.header().width, 99), std::min<std::int64_t>(file.header().height, 99)});
    return;
  }
  HeightImage image = file.take_all();
  fill_nodata(image, {"heights"});
  ensure(std::ranges::all_of(image.samples, [](float sample) { return std::isfinite(sample); }), "heights are finite");
}

// Two samples by two, at 3 m, in UTM zone 11N.
std::string small_geotiff() {
  constexpr std::uint32_t kShort = 3, kDouble = 12, kAfterTags = 8 + 2 + 9 * 12 + 4;
  ByteWriter writer;
  writer.bytes() = std::string("II*\0\x08\0\0\0\x09\0", 10);
  for (const auto& [tag, type, count, value] : {std::array<std::uint32_t, 4>{256, kShort, 1, 2},
                                                {257, kShort, 1, 2},
                                                {258, kShort, 1, 16},
                                                {262, kShort, 1, 1},
                                                {273, kShort, 1, kAfterTags + 96},
                                                {279, kShort, 1, 8},
                                                {33550, kDouble, 3, kAfterTags},
                                                {33922, kDouble, 6, kAfterTags + 24},
                                                {34735, kShort, 12, kAfterTags + 72}}) {
    writer.put(std::array{tag | type << 16, count, value});
  }
  writer.put(std::uint32_t{0});
  writer.put(std::array<double, 9>{3, 3, 0, 0, 0, 0, 5e5, 4e6, 0});
  writer.put(std::array<std::uint16_t, 16>{1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32611, 5, 6, 7, 8});
  return writer.bytes();
}

Seeds heights_seeds() {
  const std::filesystem::path frozen = source_folder() / "tests/frozen/format_1";
  return {small_geotiff(), read_file(frozen / "baked/hills.exr"), read_file(frozen / "paint/stones/0_0.png"),
          std::string(32, '\x81')};
}

// A manifest, or a cell without its final hash, which is added here since no fuzzer would find it.
void fuzz_cell(std::string_view bytes) {
  if (bytes.starts_with('{')) {
    parse_manifest(bytes, "manifest.json").totals();
    return;
  }
  ByteWriter writer;
  writer.bytes() = bytes;
  MeshRestorer restorer([](std::uint64_t /*hash*/) { return std::string(); });
  const Cell cell = decode_cell(sealed(std::move(writer)), restorer);
  Digest digest;
  for (const Chunk& chunk : cell.chunks) {
    std::ranges::for_each(chunk.instances, [&](const InstanceBatch& batch) { digest.add_instances(batch.points); });
    std::ranges::for_each(chunk.meshes, [&](const MeshBatch& batch) { digest.add_all(batch.meshes); });
    for (const TerrainPatch& patch : chunk.terrain) {
      digest.add_samples(patch.heights.cropped(patch.vertices));
    }
  }
}

Seeds cell_seeds() {
  const std::filesystem::path frozen = source_folder() / "tests/frozen/format_1";
  Seeds seeds{read_file(frozen / "cells/manifest.json")};
  for (const char* folder : {"cells/cells/16", "cells/cells/32", "greybox/cells/cells/256"}) {
    for (const std::filesystem::path& file : files_in(frozen / folder, ".cell")) {
      const std::string bytes = read_file(file);
      seeds.push_back(bytes.substr(0, bytes.size() - sizeof(std::uint64_t)));
    }
  }
  return seeds;
}

// The cache's other entries are chunks, as in a cell.
void fuzz_cache(std::string_view bytes) {
  ByteReader reader(bytes);
  const WholeResult result(WholeResult::restore(reader));
  ByteWriter writer;
  if (result.can_be_archived()) {
    result.archive(writer);
  }
}

Seeds cache_seeds() {
  World world(read_document(source_folder() / "tests/frozen/format_1"), {});
  Seeds seeds;
  for (const char* node : {"ground", "path", "places", "hut"}) {
    ByteWriter writer;
    WholeResult({world.evaluator().read(world.wire(node).items.at(0).slot, {0, 0, 32, 32})}).archive(writer);
    seeds.push_back(std::move(writer.bytes()));
  }
  return seeds;
}

}  // namespace

std::vector<FuzzTarget> file_targets() {
  return {{"svg", fuzz_svg, svg_seeds},
          {"dxf", fuzz_drawing, dxf_seeds},
          {"geojson", fuzz_drawing, geojson_seeds},
          {"asc", fuzz_asc, asc_seeds},
          {"csv", fuzz_csv, csv_seeds},
          {"model", fuzz_model, model_seeds},
          {"beside", fuzz_beside, beside_seeds},
          {"gltf", fuzz_gltf, gltf_seeds},
          {"heights", fuzz_heights, heights_seeds},
          {"cell", fuzz_cell, cell_seeds},
          {"cache", fuzz_cache, cache_seeds}};
}

}  // namespace croft::test
