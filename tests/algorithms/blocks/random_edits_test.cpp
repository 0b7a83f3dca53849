#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <numeric>

#include "croft/algorithms/blocks/half_edges.hpp"
#include "croft/algorithms/blocks/solid_edits.hpp"
#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/algorithms/mesh/triangle_queries.hpp"
#include "croft/core/error.hpp"
#include "croft/core/maths.hpp"
#include "support/solid_checks.hpp"

namespace croft::test {
namespace {

// Half of the sequences keep to a grid, where faces meet exactly.
class RandomEditor {
 public:
  explicit RandomEditor(std::uint64_t seed) : dice_{mix(seed)}, on_grid_(seed % 2 == 0) {
    const Vec3 size{2 + amount(2), 2 + amount(2), 2 + amount(2)};
    const int sides = 3 + static_cast<int>(dice_.below(6));
    const std::array shapes{
        box_solid(size),
        cylinder_solid(size, sides),
        cone_solid(size, sides),
        sphere_solid(size, sides),
        ramp_solid(size),
        stairs_solid(size, sides),
        arch_solid(size, sides, 0.5),
        prism_solid({{{0, 0}, {4, 0}, {4, 4}, {0, 4}}, {{1, 1}, {1, 3}, {3, 3}, {3, 1}}}, {0, size.z})};
    solid = transformed(
        shapes.at(dice_.below(shapes.size())),
        Affine::from({seed % 5 == 0 ? 1e6 : 0, 0, 0}, on_grid_ ? Quat{} : from_angles(step(90)), {1, 1, 1}));
  }

  static constexpr std::array kKinds{"move", "push", "snap", "extrude", "inset", "slice", "cut", "bevel", "merge"};

  std::string_view next_kind() { return kKinds.at(dice_.below(kKinds.size())); }

  Solid edited(std::string_view kind) {
    const auto grouping = static_cast<FaceGrouping>(dice_.below(2));
    const Metres size = amount(1), distance = dice_.below(3) == 0 ? -size : size;
    if (kind == "slice" || kind == "cut") {
      return sliced(kind == "cut");
    }
    const Selection chosen = kind == "push" || kind == "extrude" || kind == "inset" ? faces() : parts();
    return kind == "move"      ? move_parts(solid, chosen, step(1), on_grid_ ? 0.25 : 0)
           : kind == "push"    ? push_faces(solid, chosen, distance)
           : kind == "snap"    ? snap_parts(solid, chosen, 0.25)
           : kind == "extrude" ? extrude_faces(solid, chosen, distance, grouping)
           : kind == "inset"   ? inset_faces(solid, chosen, size / 4, grouping)
           : kind == "bevel"   ? bevel_parts(solid, chosen, size / 4)
                               : merge_parts(solid, chosen);
  }

  /// By rays from random places, which owes nothing to the validator: none may be inside twice, or less than never.
  bool has_one_inside(const Mesh& mesh) {
    const Box box = bounds_of(mesh);
    for (int ray = 0; ray < 30; ++ray) {
      const Vec3 place = box.min + box.size() * Vec3{dice_.between(0, 1), dice_.between(0, 1), dice_.between(0, 1)};
      int winding = 0;
      for (std::size_t face = 0; face < mesh.face_count(); ++face) {
        winding += crossing_above(mesh.face(face), place);
      }
      if (winding != 0 && winding != 1) {
        return false;
      }
    }
    return true;
  }

  Solid solid;

 private:
  double amount(double most) { return on_grid_ ? most * (1 + dice_.below(4)) / 4 : dice_.between(0.02, most); }
  Vec3 step(double most) { return {amount(most) - most / 2, amount(most) - most / 2, amount(most) - most / 2}; }

  std::array<std::uint32_t, 2> edge() {
    const HalfEdges edges(solid);
    const std::uint32_t chosen = dice_.below(edges.size());
    return {edges.from(chosen), edges.to(chosen)};
  }

  Selection faces() {
    const HalfEdges edges(solid);
    const std::uint32_t first = dice_.below(edges.size());
    Selection chosen{.faces = {edges.face(first), edges.face(edges.twin(first)), dice_.below(solid.faces.size())}};
    chosen.faces.resize(1 + dice_.below(3));
    return chosen;
  }

  Selection parts() {
    switch (dice_.below(4)) {
      case 0:
        return {.vertices = {dice_.below(solid.vertices.size()), dice_.below(solid.vertices.size())}};
      case 1:
        return faces();
      default:
        return {.edges = {edge()}};
    }
  }

  Solid sliced(bool keeps_one_side) {
    const SlicePlane plane =
        dice_.below(2) == 0 ? bisector_of(solid, edge()) : SlicePlane{solid.vertices[edge()[0]], step(1)};
    if (!keeps_one_side) {
      return slice_solid(solid, plane);
    }
    Solid front = slice_solid(solid, plane, SliceKeep::front), back = slice_solid(solid, plane, SliceKeep::back);
    EXPECT_NEAR(volume_of(front) + volume_of(back), volume_of(solid), kSolidTolerance * area_of(solid));
    return volume_of(front) > volume_of(back) ? front : back;
  }

  Dice dice_;
  bool on_grid_;
};

// CROFT_EDIT_SEQUENCES=10000 runs the full set.
TEST(RandomEdits, LeaveASoundSolidOrAreRefused) {
  const char* wanted = std::getenv("CROFT_EDIT_SEQUENCES");
  const std::uint64_t sequences = wanted != nullptr ? std::stoull(wanted) : 150;
  std::map<std::string_view, int> tried, done;
  std::vector<std::uint64_t> seeds(sequences);
  std::iota(seeds.begin(), seeds.end(), 0);
  // These reach what the first ones do not: faces that all but touch themselves, and a bent face cut only at its hole.
  std::ranges::copy_if(std::array{857, 957, 1341, 2585, 2795, 2999}, std::back_inserter(seeds),
                       [&](std::uint64_t seed) { return seed >= sequences; });
  for (const std::uint64_t seed : seeds) {
    RandomEditor editor(seed);
    for (int turn = 0; turn < 12; ++turn) {
      const std::string_view kind = editor.next_kind();
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", edit " << turn << ": " << kind);
      ++tried[kind];
      Solid solid;
      try {
        solid = editor.edited(kind);
      } catch (const Error&) {
        continue;
      }
      ++done[kind];
      ASSERT_EQ(defect_text(solid), "none");
      const Mesh mesh = mesh_of(solid);
      ASSERT_TRUE(is_closed(mesh));
      ASSERT_TRUE(editor.has_one_inside(mesh));
      if (kind != "cut" && kind != "merge") {
        ASSERT_EQ(genus_of(solid), genus_of(editor.solid));
      }
      if (kind == "slice") {
        ASSERT_NEAR(volume_of(solid), volume_of(editor.solid), kSolidTolerance * area_of(solid));
      }
      editor.solid = std::move(solid);
    }
    const Solid again = solid_of(mesh_of(editor.solid));
    EXPECT_NEAR(volume_of(again), volume_of(editor.solid), kSolidTolerance * area_of(again)) << seed;
    EXPECT_EQ(defect_text(again), "none") << seed;
  }
  // Refusing everything would pass all of the above.
  for (const auto& [kind, count] : tried) {
    RecordProperty(std::string(kind), std::to_string(done[kind]) + " of " + std::to_string(count));
    EXPECT_GT(done[kind], count / 3) << kind;
  }
}

}  // namespace
}  // namespace croft::test
