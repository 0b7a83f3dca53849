#include "croft/nodes/solid_editing.hpp"

#include <algorithm>
#include <numeric>

#include "croft/algorithms/blocks/edit_steps.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/formats/metre_grid.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes {
namespace {

constexpr std::string_view kPartNormal = "normal";

Solid sound_solid_of(const Mesh& mesh) {
  Solid solid = solid_of(mesh);
  std::optional<SolidDefect> defect = find_defect(solid);
  defect = defect ? defect : find_crossing(solid);
  if (defect) {
    throw Error("a mesh is no solid: " + defect->text() + "; mend it there");
  }
  return solid;
}

}  // namespace

Material greybox_material(const Setup& setup) {
  const Material material = material_from(setup);
  return setup[kMetreGrid] && !setup.given(kMeshMaterial) ? with_metre_grid(material) : material;
}

Meshes edited_solids(Run& run, const Meshes& meshes, const std::function<Solid(const Solid&, std::size_t)>& edit) {
  ShapesMaker<Mesh> maker(meshes.rows);
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    run.survey().check_cancelled();
    if (const Solid edited = edit(sound_solid_of(meshes[row]), row); !edited.faces.empty()) {
      maker.add(mesh_of(edited), row);
    }
  }
  return maker.finish();
}

PartChooser::PartChooser(Setup& setup, const Param<Expression>& where) {
  if (setup.given(where)) {
    Layout subject{.attributes = setup[kSolidsToEdit].attributes};
    subject.attributes[std::string(kPartNormal)] = ValueType::vector;
    where_ = setup.numeric_formula(where, subject);
  }
}

std::vector<std::uint32_t> PartChooser::passing(Run& run, std::size_t row, std::span<const Vec3> places,
                                                std::span<const Vec3> normals) const {
  std::vector<std::uint32_t> parts(places.size());
  std::iota(parts.begin(), parts.end(), 0);
  if (!where_) {
    return parts;
  }
  const Points& meshes = run[kSolidsToEdit].rows;
  std::vector<PointRow> rows;
  for (const Vec3 place : places) {
    // To the micrometre, so that z == 3 finds what was put there.
    const Vec3 at = to_micrometres(place);
    rows.push_back({combine_number(combine_number(combine_number(meshes.ids[row], at.x), at.y), at.z), at});
  }
  Points points = points_from(rows), ways;
  points.attributes = meshes.subset(std::vector<std::uint32_t>(places.size(), row)).attributes;
  set_vectors(ways, Field::x, normals);
  points.attributes.set(kPartNormal, {ValueType::vector, {ways[Field::x], ways[Field::y], ways[Field::z]}});
  const Numbers passes = run.compute(*where_, points).parts[0];
  std::erase_if(parts, [&](std::uint32_t part) { return passes[part] == 0; });
  return parts;
}

Selection PartChooser::vertices(Run& run, const Solid& solid, std::size_t row) const {
  const HalfEdges edges(solid);
  const std::vector<Vec3> of_faces = blocks::face_normals(solid);
  std::vector<Vec3> normals(solid.vertices.size());
  for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
    normals[edges.from(edge)] = normals[edges.from(edge)] + of_faces[edges.face(edge)];
  }
  std::ranges::transform(normals, normals.begin(), [](Vec3 sum) { return normalized(sum); });
  return {.vertices = passing(run, row, solid.vertices, normals)};
}

Selection PartChooser::edges(Run& run, const Solid& solid, std::size_t row, const Selection& among) const {
  const HalfEdges edges(solid);
  const std::vector<Vec3> of_faces = blocks::face_normals(solid);
  std::vector<Vec3> places, normals;
  for (const auto& [from, to] : among.edges) {
    const std::uint32_t edge = edges.between(from, to);
    places.push_back(lerp(solid.vertices[from], solid.vertices[to], 0.5));
    normals.push_back(normalized(of_faces[edges.face(edge)] + of_faces[edges.face(edges.twin(edge))]));
  }
  Selection chosen;
  std::ranges::for_each(passing(run, row, places, normals),
                        [&](auto part) { chosen.edges.push_back(among.edges[part]); });
  return chosen;
}

Selection PartChooser::faces(Run& run, const Solid& solid, std::size_t row) const {
  std::vector<Vec3> places(solid.faces.size());
  std::ranges::transform(solid.faces, places.begin(), [&](const Face& face) { return middle_of(solid, face); });
  return {.faces = passing(run, row, places, blocks::face_normals(solid))};
}

}  // namespace croft::nodes
