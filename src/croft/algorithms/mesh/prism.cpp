#include "croft/algorithms/mesh/prism.hpp"

#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/algorithms/mesh/plan_filling.hpp"

namespace croft {

Mesh prism_of(const Polygon& polygon, Range heights) {
  MeshBuilder builder({Material{}});
  const auto low = [&](Vec2 place) { return Corner{{place.x, place.y, heights.low}}; };
  const auto high = [&](Vec2 place) { return Corner{{place.x, place.y, heights.high}}; };
  Loop places;
  for (const Loop& loop : polygon) {
    places.insert(places.end(), loop.begin(), loop.end());
  }
  for (const auto& [a, b, c] : fill_loops(polygon)) {
    builder.add_polygon(std::array{high(places[a]), high(places[b]), high(places[c])});
    builder.add_polygon(std::array{low(places[c]), low(places[b]), low(places[a])});
  }
  for (const Loop& loop : polygon) {
    for (std::size_t edge = 0; edge < loop.size(); ++edge) {
      const Vec2 from = loop[edge], to = loop[(edge + 1) % loop.size()];
      builder.add_polygon(std::array{low(from), low(to), high(to), high(from)});
    }
  }
  Mesh mesh = builder.finish();
  mesh.normals.clear();
  mesh.uvs.clear();
  return mesh;
}

}  // namespace croft
