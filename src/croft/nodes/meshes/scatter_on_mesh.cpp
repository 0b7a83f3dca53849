#include <memory>

#include "croft/algorithms/mesh/surface_points.hpp"
#include "croft/algorithms/points/turning.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/node.hpp"
#include "croft/nodes/indexed_meshes.hpp"

namespace croft::nodes::scatter_on_mesh {
namespace {

constexpr Input<Meshes> kMeshes{"meshes", "The meshes, on all their faces.", {.items = Items::each}};
constexpr Param<double> kDensity{"density",
                                 "Points for each square metre of surface. Raising it adds points and moves none.",
                                 {.initial = 1, .min = 0, .max = 10000, .unit = "per m²"}};
constexpr Param<double> kAlign{
    "align", "Leans each point from upright towards the normal, by this share.", {.initial = 0, .min = 0, .max = 1}};
constexpr Output<Points> kPoints{"points", "The points, with their meshes' attributes and the vector `normal`."};

constexpr std::string_view kNormal = "normal";

void describe(const MeshIndex& index, double density, Layout& layout) {
  double area = 0;
  for (std::size_t mesh = 0; mesh < index.meshes().size(); ++mesh) {
    area += area_of(index.meshes()[mesh]);
  }
  const Box& box = index.bounds();
  layout.extent =
      area * density > 0 ? Region{box.min.x, box.min.y, box.max.x, box.max.y}.grown(kRoundingSlack) : kNowhere;
  layout.density = area * density > 0 ? area * density / layout.extent.grown(kSurfacePatchSize).area() : 0;
  layout.attributes[std::string(kNormal)] = ValueType::vector;
}

Values vector_values(std::span<const Vec3> vectors) {
  Points columns;
  set_vectors(columns, Field::x, vectors);
  return {ValueType::vector, {columns[Field::x], columns[Field::y], columns[Field::z]}};
}

Evaluate prepare(Setup& setup) {
  const auto index = IndexedMeshes::index_on(setup, kMeshes);
  const double density = setup[kDensity];
  setup[kPoints].attributes = setup[kMeshes].attributes;
  describe(*index, density, setup[kPoints]);
  setup.halo(kSurfacePatchSize);
  setup.amount_is_set_by(kDensity);
  return [=, align = setup[kAlign], keys = PatternKeys{setup.salt(), setup.random("place")}](Run& run) {
    const SurfacePoints sown = surface_points(*index, run.region(), density, keys);
    const Values places = vector_values(sown.positions);
    Points points = Points::born_at(buffer_of<std::uint64_t>(sown.ids), places.parts[0], places.parts[1]);
    points[Field::z] = places.parts[2];
    points.attributes = index->meshes().rows.subset(sown.meshes).attributes;
    points.attributes.set(kNormal, vector_values(sown.normals));
    if (align > 0) {
      lean_to_normals(points, sown.normals, align);
    }
    run.set(kPoints, std::move(points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "scatter_on_mesh",
    .family = "Point sources",
    .summary = "Scatters points at random over the faces of meshes.",
    .pins = {kMeshes, kDensity, kAlign, kPoints},
    .example = R"(meshes = "@rock"
density = 0.3
align = 1)",
    .prepare = prepare,
};

}  // namespace croft::nodes::scatter_on_mesh
