#include "support/random_booleans.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

#include "croft/algorithms/blocks/solid_defects.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/algorithms/blocks/solid_triangles.hpp"
#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/algorithms/booleans/face_tracing.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/maths.hpp"

namespace croft::test {
namespace {

class PairMaker {
 public:
  explicit PairMaker(std::uint64_t seed) : random_{mix(seed)} {}

  double between(double low, double high) { return Range{low, high}.at(random_.fraction(++draws_)); }
  int whole(int low, int high) { return static_cast<int>(std::floor(between(low, high + 1))); }
  Vec3 within(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }
  // Half metres, so that faces, edges and vertices often coincide.
  Vec3 on_grid(int low, int high) { return {0.5 * whole(low, high), 0.5 * whole(low, high), 0.5 * whole(low, high)}; }

  Solid primitive(Vec3 size) {
    switch (whole(0, 9)) {
      case 0:
        return cylinder_solid(size, 4 * whole(1, 6));
      case 1:
        return cone_solid(size, whole(3, 16));
      case 2:
        return sphere_solid(size, 4 * whole(1, 4));
      case 3:
        return ramp_solid(size);
      case 4:
        return stairs_solid(size, whole(2, 6));
      case 5:
        return arch_solid(size, whole(2, 8), std::min(size.x, size.z) / 4);
      default:
        return box_solid(size);
    }
  }

  Solid placed_on_grid() {
    const Solid shape = primitive(on_grid(1, 4) * 2);
    const Vec3 turns{90.0 * whole(0, 3), 0, 90.0 * whole(0, 3)};
    return transformed(shape, Affine::from(on_grid(-2, 2), from_angles(turns), {1, 1, 1}));
  }

  // One in four is itself the result of a boolean.
  Solid operand() {
    Solid shape = placed_on_grid();
    if (whole(0, 3) == 0) {
      const Solid other = placed_on_grid();
      Solid made = whole(0, 1) == 0 ? union_of(shape, other) : difference_of(shape, other);
      return made.faces.empty() ? shape : made;
    }
    return shape;
  }

  Affine any_turn() {
    const Vec3 angles = within(0, 360);
    return Affine::from({}, from_angles(whole(0, 1) == 0 ? angles : Vec3{0, 0, angles.z}), {1, 1, 1});
  }

 private:
  Random random_;
  std::uint64_t draws_ = 0;
};

void move_pair(RandomPair& pair, const Affine& map) {
  pair.first = transformed(std::move(pair.first), map);
  pair.second = transformed(std::move(pair.second), map);
  pair.origin = map.point(pair.origin);
}

// The second lies against a side of the first's bounds, or within a hair of it.
void make_touch(RandomPair& pair, PairMaker& maker) {
  const auto axis = booleans::kAxes[maker.whole(0, 2)];
  Vec3 shift = maker.whole(0, 1) == 0 ? maker.within(-5e-5, 5e-5) : Vec3{};
  shift.*axis += bounds_of(pair.first).max.*axis - bounds_of(pair.second).min.*axis;
  pair.second = transformed(std::move(pair.second), {.shift = shift});
}

// The second is within the first's bounds, or is the first again.
void make_nest(RandomPair& pair, PairMaker& maker) {
  pair.second = maker.whole(0, 2) == 0 ? pair.first : pair.second;
  const Box outer = bounds_of(pair.first);
  const Box inner = bounds_of(pair.second);
  const Vec3 size = outer.size() * (maker.whole(1, 4) / 4.0);
  Affine map = Affine::from({}, {}, {size.x / inner.size().x, size.y / inner.size().y, size.z / inner.size().z});
  map.shift = outer.center() - map.point(inner.center());
  pair.second = transformed(std::move(pair.second), map);
}

}  // namespace

RandomPair random_pair(std::uint64_t seed) {
  constexpr std::array<std::string_view, 6> kKinds{"grid-aligned", "turned", "free", "touching", "nested", "far"};
  PairMaker maker(seed);
  RandomPair pair{kKinds[seed % kKinds.size()], maker.operand(), maker.operand()};
  if (pair.kind == "free") {
    const Affine turn = maker.any_turn();
    pair.second = transformed(std::move(pair.second), Affine{.shift = maker.within(-0.5, 0.5)} * turn);
  } else if (pair.kind == "touching") {
    make_touch(pair, maker);
  } else if (pair.kind == "nested") {
    make_nest(pair, maker);
  }
  if (pair.kind == "turned" || (pair.kind != "grid-aligned" && maker.whole(0, 1) == 0)) {
    move_pair(pair, maker.any_turn());
  }
  if (pair.kind == "far") {
    move_pair(pair, {.shift = maker.within(-1e7, 1e7)});
  } else if (pair.kind == "turned" && maker.whole(0, 1) == 0) {
    // As a file would hold them.
    for (Solid* solid : {&pair.first, &pair.second}) {
      std::ranges::for_each(solid->vertices, [](Vec3& vertex) { vertex = to_vec3(to_float3(vertex)); });
    }
  }
  return pair;
}

std::string result_fault(const Solid& solid) {
  std::optional<SolidDefect> defect = find_defect(solid);
  defect = defect ? defect : find_crossing(solid);
  for (std::size_t face = 0; face < solid.faces.size() && !defect; ++face) {
    booleans::find_pinches(solid.faces[face].loops, solid.vertices, [&](std::uint32_t vertex, booleans::Arrow edge) {
      // Where a solid touches itself, it has two vertices in one place.
      const Vec3 place = solid.vertices[vertex];
      if (place != solid.vertices[edge.first] && place != solid.vertices[edge.second]) {
        defect = SolidDefect{"it has a sliver", place};
      }
    });
  }
  const SolidTriangles triangles = triangles_of(solid);
  std::set<std::pair<std::uint32_t, std::uint32_t>> sides;
  for (std::size_t corner = 0; corner < triangles.corners.size() && !defect; ++corner) {
    if (!sides.emplace(triangles.corners[corner], triangles.corners[corner % 3 == 2 ? corner - 2 : corner + 1])
             .second) {
      defect = SolidDefect{"an edge has four triangles", triangles.positions[triangles.corners[corner]]};
    }
  }
  return defect ? defect->text() : "";
}

PairVerdict judge(const RandomPair& pair) {
  PairVerdict verdict{.slack = (area_of(pair.first) + area_of(pair.second)) * kFlushDistance};
  const auto measure = [&](std::string_view name, const Solid& result) {
    if (const std::string fault = result_fault(result); !fault.empty()) {
      verdict.fault += fmt::format("{}: {}. ", name, fault);
    }
    return volume_of(result);
  };
  verdict.united = measure("union", union_of(pair.first, pair.second));
  verdict.subtracted = measure("difference", difference_of(pair.first, pair.second));
  verdict.intersected = measure("intersection", intersection_of(pair.first, pair.second));
  const double first = volume_of(pair.first);
  const double error = std::max(std::abs(verdict.united + verdict.intersected - first - volume_of(pair.second)),
                                std::abs(verdict.subtracted + verdict.intersected - first));
  if (!(error <= verdict.slack)) {
    verdict.fault += fmt::format("the volumes fail to add up by {} m3.", error);
  }
  return verdict;
}

}  // namespace croft::test
