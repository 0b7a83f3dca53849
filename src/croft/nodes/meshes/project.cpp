#include <cmath>
#include <memory>

#include "croft/algorithms/mesh/mesh_index.hpp"
#include "croft/algorithms/points/turning.hpp"
#include "croft/algorithms/raster/raster_ray.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/node.hpp"
#include "croft/nodes/indexed_meshes.hpp"

namespace croft::nodes::project {
namespace {

constexpr Input<Points> kPoints{"points", "The points to move.", {.items = Items::each}};
constexpr Input<Raster> kSurface{"surface",
                                 "Ground to land on. With a ray straight down, a point that is under it rises onto it.",
                                 {.otherwise = "they land on `meshes`"}};
constexpr Input<Meshes> kMeshes{"meshes", "Meshes to land on.", {.otherwise = "they land on `surface`"}};
constexpr Param<Vec3> kDirection{"direction", "Of each point's ray, in the world's axes.", {.initial = {0, 0, -1}}};
constexpr Param<Metres> kMaxDistance{
    "max_distance",
    "The furthest that a point goes along its ray. A ray that is not vertical needs it.",
    {.min = 0, .max = 1e5, .unit = "m", .otherwise = "any distance"}};
constexpr Param<Metres> kBackDistance{
    "back_distance",
    "Starts each ray this far behind its point, so that points on the ground can find a roof over them.",
    {.initial = 0, .min = 0, .max = 1e5, .unit = "m"}};
constexpr Param<double> kAlign{
    "align", "Leans each point towards the normal where it lands, by this share.", {.initial = 0, .min = 0, .max = 1}};
constexpr Output<Points> kLanded{"points", "The points that hit something, where they first did."};
constexpr Output<Points> kRest{"rest", "The points that missed, where they were."};

// Rays start this much further back, so that rounding cannot hide the face that a point lies on.
constexpr Metres kRunUp = 1e-6;

// Where each point has landed so far.
struct Landings {
  std::vector<double> distances;  ///< From the point, and infinite for a miss.
  std::vector<Vec3> places, normals;
  Buffer<double> surfaces;

  explicit Landings(std::size_t size) : distances(size, kInfinity), places(size), normals(size), surfaces(size, 0.0) {}
};

struct Projector {
  Vec3 direction;
  Metres ahead = kInfinity, back = 0;
  double align = 0;
  double surface_code = 0;
  std::shared_ptr<const MeshIndex> index;

  bool is_vertical() const { return direction.plan() == Vec2{}; }
  Ray ray_through(Vec3 place) const { return {place - direction * back, direction}; }

  void operator()(Run& run) const {
    Points points = run[kPoints];
    const auto* ground = run.find<Raster>(kSurface);
    if (!index && direction == Vec3{0, 0, -1} && ahead == kInfinity) {
      drop_all(*ground, points);
      run.set(kRest, points.subset({}));
      run.set(kLanded, std::move(points));
      return;
    }
    Landings landings(points.size);
    if (ground != nullptr) {
      land_on_ground(*ground, points, landings);
    }
    if (index) {
      land_on_meshes(points, landings);
    }
    if (run.wants(kRest)) {
      run.set(kRest, points.subset(rows_where(points.size,
                                              [&](std::size_t row) { return landings.distances[row] == kInfinity; })));
    }
    set_vectors(points, Field::x, landings.places);
    points[Field::surface] = landings.surfaces;
    if (align > 0) {
      lean_to_normals(points, landings.normals, align);
    }
    run.set(kLanded, points.subset(rows_where(points.size,
                                              [&](std::size_t row) { return landings.distances[row] < kInfinity; })));
  }

  void drop_all(const Raster& ground, Points& points) const {
    points[Field::z] = sample(ground, points);
    points[Field::surface] = surface_code;
    if (align > 0) {
      const Gradients rise =
          sample_gradients(ground, points.expanded(Field::x).values(), points.expanded(Field::y).values());
      lean_to_ground(points, rise.east, rise.north, align);
    }
  }

  void land_on_ground(const Raster& ground, const Points& points, Landings& landings) const {
    Buffer<double> x(points.size);
    Buffer<double> y(points.size);
    for (std::size_t row = 0; row < points.size; ++row) {
      Vec3 place = points.position(row);
      if (const auto hit = is_vertical() ? std::nullopt : hit_raster(ground, ray_through(place), back + ahead)) {
        landings.distances[row] = *hit - back;
        place = ray_through(place).at(*hit);
      }
      x[row] = place.x;
      y[row] = place.y;
    }
    const Buffer<double> heights = sample(ground, x, y);
    const Gradients rise = align > 0 ? sample_gradients(ground, x, y) : Gradients{};
    for (std::size_t row = 0; row < points.size; ++row) {
      const Metres distance = (heights[row] - points[Field::z][row]) * direction.z;
      if (is_vertical() && distance <= ahead && distance >= (direction.z < 0 ? -std::max(ahead, back) : -back)) {
        landings.distances[row] = distance;
      }
      landings.places[row] = {x[row], y[row], heights[row]};
      landings.normals[row] = align > 0 ? Vec3{-rise.east[row], -rise.north[row], 1} : Vec3{};
      landings.surfaces[row] = surface_code;
    }
  }

  void land_on_meshes(const Points& points, Landings& landings) const {
    for (std::size_t row = 0; row < points.size; ++row) {
      const Vec3 place = points.position(row);
      const auto hit = index->first_hit(ray_through(place), back + std::min(ahead, landings.distances[row]));
      if (hit) {
        landings.distances[row] = hit->distance - back;
        landings.places[row] = is_vertical() ? Vec3{place.x, place.y, hit->position.z} : hit->position;
        landings.normals[row] = hit->normal;
        landings.surfaces[row] = 0;
      }
    }
  }
};

Evaluate prepare(Setup& setup) {
  Projector projector{normalized(setup[kDirection], {}), setup.value_or(kMaxDistance, kInfinity),
                      setup[kBackDistance] + kRunUp, setup[kAlign]};
  if (!setup.given(kSurface) && !setup.given(kMeshes)) {
    setup.fail(kSurface, R"(it has nothing to land on; wire "surface", "meshes" or both)");
  }
  if (projector.direction == Vec3{}) {
    setup.fail(kDirection, R"("direction" has no length; give one such as [0, 0, -1])");
  }
  setup.divides();
  if (!projector.is_vertical()) {
    if (!setup.given(kMaxDistance)) {
      setup.fail(kDirection, R"(a ray that is not vertical needs a limit; add "max_distance")");
    }
    const Vec3 first = projector.direction * -projector.back;
    const Vec3 last = projector.direction * projector.ahead;
    setup[kLanded].spill.move_by(
        hull({first.x, first.y, first.x, first.y}, {last.x, last.y, last.x, last.y}).grown(kRoundingSlack));
  }
  setup[kLanded].surfaces.clear();
  if (setup.given(kSurface)) {
    projector.surface_code = setup.stand_on(kSurface, kLanded);
    // The drift covers the rays' paths.
    setup.reach(kSurface, projector.align > 0 || !projector.is_vertical() ? setup[kSurface].spacing : 0);
  }
  if (setup.given(kMeshes)) {
    projector.index = IndexedMeshes::index_on(setup, kMeshes);
  }
  return projector;
}

}  // namespace

extern const NodeType kType{
    .name = "project",
    .family = "Point attributes",
    .summary = "Moves each point along a ray, onto the ground or meshes, whichever it meets first.",
    .reach = "none for a vertical ray, and else `max_distance` along it",
    .pins = {kPoints, kSurface, kMeshes, kDirection, kMaxDistance, kBackDistance, kAlign, kLanded, kRest},
    .example = R"(points = "@crowd"
surface = "@ground"
meshes = "@rock"
direction = [1, -0.5, -1]
back_distance = 12
max_distance = 5
align = 1)",
    .prepare = prepare,
};

}  // namespace croft::nodes::project
