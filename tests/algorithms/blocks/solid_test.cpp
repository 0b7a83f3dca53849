#include <gmock/gmock.h>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/core/maths.hpp"
#include "support/error_text.hpp"
#include "support/solid_checks.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

Solid cube_at(Vec3 place, Vec3 size = {1, 1, 1}) { return transformed(box_solid(size), {.shift = place}); }

Solid frame_solid() {
  return prism_solid({{{0, 0}, {4, 0}, {4, 4}, {0, 4}}, {{1, 1}, {1, 3}, {3, 3}, {3, 1}}}, {0, 1});
}

TEST(SolidPrimitives, HaveTheVolumesOfTheirFormulas) {
  const Vec3 size{4, 2, 3};
  const double dodecagon = 3 * 2 * 1;
  EXPECT_TRUE(is_solid(box_solid(size), 24));
  EXPECT_TRUE(is_solid(cylinder_solid(size, 12), dodecagon * 3));
  EXPECT_TRUE(is_solid(cone_solid(size, 12), dodecagon));
  EXPECT_TRUE(is_solid(sphere_solid(size, 4), 24.0 / 6));
  EXPECT_NEAR(volume_of(sphere_solid(size, 128)), 24 * kPi / 6, 0.02);
  EXPECT_TRUE(is_solid(ramp_solid(size), 12));
  EXPECT_TRUE(is_solid(stairs_solid(size, 5), 24.0 * 15 / 25));
  EXPECT_TRUE(is_solid(arch_solid(size, 6, 1), 2 * (12 - 2 * 1 - 1.5)));
  EXPECT_TRUE(is_solid(arch_solid({8, 1, 2}, 6, 1), 16 - 1.5 * 3 * 1));
  EXPECT_TRUE(is_solid(frame_solid(), 12, 1));
  EXPECT_EQ(area_of(frame_solid()), 24 + 16 + 8);
}

TEST(SolidPrimitives, FillTheirBoxesWithFlatFaces) {
  const Vec3 size{4, 2, 3};
  for (const Solid& solid : {box_solid(size), cylinder_solid(size, 16), cone_solid(size, 8), sphere_solid(size, 16),
                             ramp_solid(size), stairs_solid(size, 7), arch_solid(size, 8, 0.5)}) {
    EXPECT_EQ(bounds_of(solid), (Box{{-2, -1, 0}, {2, 1, 3}}));
    EXPECT_EQ(defect_text(solid, FaceContact::refused), "none");
    EXPECT_EQ(with_flat_faces(solid).faces.size(), solid.faces.size());
  }
}

TEST(SolidDefects, AreNamedAndPlaced) {
  const auto spoilt = [](const std::function<void(Solid&)>& spoil) {
    Solid solid = box_solid({2, 2, 2});
    spoil(solid);
    return defect_text(solid);
  };
  EXPECT_EQ(spoilt([](Solid& box) { box.faces.pop_back(); }),
            "it is open: the edge from vertex 0 to 3 has only one face, at (-1, 0, 0)");
  EXPECT_THAT(spoilt([](Solid& box) { std::ranges::reverse(box.faces[1].loops[0]); }), HasSubstr("wrong way round"));
  EXPECT_THAT(spoilt([](Solid& box) { box.faces.push_back(box.faces[5]); }), HasSubstr("more than two faces"));
  EXPECT_THAT(spoilt([](Solid& box) { box.faces[2].loops[0][1] = 8; }), HasSubstr("face 2 names a vertex"));
  EXPECT_THAT(spoilt([](Solid& box) { box.faces[2].material = 1; }), HasSubstr("names a material"));
  EXPECT_THAT(spoilt([](Solid& box) { box.vertices[1] = box.vertices[0]; }), HasSubstr("has no length"));
  EXPECT_THAT(spoilt([](Solid& box) { box.vertices[3].x = kInfinity; }), HasSubstr("vertex 3 is not finite"));
  EXPECT_EQ(spoilt([](Solid& box) { box.vertices.push_back({7, 8, 9}); }), "vertex 8 is on no face, at (7, 8, 9)");
  EXPECT_THAT(spoilt([](Solid& box) { std::ranges::for_each(box.vertices, [](Vec3& at) { at.z *= -1; }); }),
              HasSubstr("inside out"));
  EXPECT_EQ(defect_text({}), "none");
}

TEST(SolidDefects, CrossingIsFoundButTouchingIsNot) {
  const Solid cube = cube_at({});
  for (const Vec3 place : {Vec3{0.3, 0.4, 0.5}, Vec3{0.5, 0, 0}, Vec3{0.999, 0.2, 0.2}, Vec3{}}) {
    EXPECT_THAT(defect_text(side_by_side(cube, cube_at(place))), HasSubstr("crosses itself"));
  }
  EXPECT_THAT(defect_text(side_by_side(cube, cube_at({0, 0, 0.3}, {0.2, 0.2, 0.2}))), HasSubstr("is inside it"));
  for (const Vec3 place : {Vec3{1, 1, 0}, Vec3{1, 1, 1}, Vec3{1, 0.3, 0}, Vec3{0.99999, 0.2, 0.2}}) {
    EXPECT_EQ(defect_text(side_by_side(cube, cube_at(place))), "none");
  }
  EXPECT_THAT(defect_text(side_by_side(cube, cube_at({1, 0.3, 0})), FaceContact::refused), HasSubstr("lies against"));
  EXPECT_THAT(defect_text(prism_solid({{{0, 0}, {5, 0}, {1, 2}, {2, 2}}}, {0, 1})), HasSubstr("crosses itself"));
}

TEST(SolidDefects, ACavityMustLieInside) {
  const auto cavity = [](Vec3 place) {
    Solid solid = cube_at(place);
    std::ranges::for_each(solid.faces, [](Face& face) { std::ranges::reverse(face.loops[0]); });
    return side_by_side(box_solid({3, 3, 3}), solid);
  };
  EXPECT_TRUE(is_solid(cavity({0, 0, 1}), 26));
  EXPECT_EQ(shell_count(cavity({0, 0, 1})), 2);
  EXPECT_THAT(defect_text(cavity({5, 0, 1})), HasSubstr("inside out"));
}

// Cubes on a grid, with the faces between them left out. They touch at many edges and corners.
Mesh random_cubes(Dice& dice, const Affine& place, int& count) {
  constexpr int kSide = 7;
  std::vector<Vec3> cubes;
  for (int cell = 0; cell < kSide * kSide * 2; ++cell) {
    if (dice.between(0, 1) < 0.75) {
      const int row = cell / kSide % kSide, storey = cell / (kSide * kSide);
      cubes.push_back({1.0 * (cell % kSide), 1.0 * row, 1.0 * storey});
    }
  }
  count = static_cast<int>(cubes.size());
  MeshBuilder builder({Material{}});
  for (const Vec3 at : cubes) {
    const Solid cube = cube_at(at);
    for (const Face& face : cube.faces) {
      std::vector<Corner> corners;
      std::ranges::for_each(face.loops[0],
                            [&](auto vertex) { corners.push_back({place.point(cube.vertices[vertex])}); });
      if (std::ranges::count(cubes, at + normal_of(cube, face)) == 0) {
        builder.add_polygon(corners);
      }
    }
  }
  return builder.finish();
}

TEST(SolidMeshes, RandomCubesGoToASolidAndBack) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Dice dice{seed};
    const Affine place = Affine::from({seed % 3 == 2 ? 1e7 : 0, 0, 0},
                                      seed % 3 == 0 ? Quat{} : from_angles({seed % 2 * 20.0, 0, 30}), {1, 1, 1});
    int count = 0;
    const Mesh cubes = random_cubes(dice, place, count);
    const Solid solid = solid_of(cubes);
    ASSERT_EQ(defect_text(solid), "none") << seed;
    ASSERT_NEAR(volume_of(solid), count, 1e-5) << seed;
    const Mesh mesh = mesh_of(solid);
    ASSERT_TRUE(is_closed(mesh)) << seed;
    ASSERT_NEAR(area_of(mesh), area_of(cubes), 1e-5) << seed;
    ASSERT_LT(mesh.face_count(), cubes.face_count());
    for (std::size_t face = 0; face < mesh.face_count(); ++face) {
      ASSERT_GT(area_of(mesh.face(face)), 0.1) << seed;
    }
    ASSERT_EQ(solid_of(mesh).faces.size(), solid.faces.size()) << seed;
  }
}

TEST(SolidMeshes, FacesWithManyHolesAreCoveredOnce) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Dice dice{seed};
    Polygon polygon{{{-1, -1}, {12, -1}, {12, 12}, {5, 11.5}, {-1, 12}}};
    for (int cell = 0; cell < 36; ++cell) {
      const int row = cell / 6;
      Loop& hole = polygon.emplace_back();
      for (int corner = 0, count = 4 + static_cast<int>(dice.below(6)); corner < count; ++corner) {
        const auto [sin, cos] = maths::sin_cos_degrees(-360.0 * corner / count);
        hole.push_back(Vec2{2.0 * (cell % 6), 2.0 * row} + Vec2{cos, sin} * dice.between(0.1, 0.95));
      }
    }
    const Solid solid = prism_solid(polygon, {0, 1});
    ASSERT_NEAR(area_of(mesh_of(solid)), area_of(solid), 1e-9) << seed;
    ASSERT_EQ(genus_of(solid_of(mesh_of(solid))), 36) << seed;
  }
}

TEST(SolidMeshes, LooseTrianglesAreWeldedAndMerged) {
  const Mesh whole = mesh_of(frame_solid());
  Mesh loose = whole;
  loose.positions.clear();
  for (std::uint32_t& corner : loose.corners) {
    loose.positions.push_back(whole.positions[corner] + Vec3{1e-7, 0, 0} * (loose.positions.size() % 3));
    corner = loose.positions.size() - 1;
  }
  const Solid solid = solid_of(loose);
  EXPECT_TRUE(is_solid(solid, 12, 1));
  EXPECT_EQ(solid.faces.size(), 10);
  EXPECT_EQ(solid.vertices.size(), 16);
  loose.corners.resize(loose.corners.size() - 3);
  loose.face_materials.pop_back();
  EXPECT_THAT(error_text([&] { solid_of(loose); }), HasSubstr("it is open: an edge has only one face, at ("));
}

TEST(SolidMeshes, TextureCoordinatesAreMetresAndLineUp) {
  for (const Vec3 place : {Vec3{0.25, 0, 0}, Vec3{1e7 + 0.25, -1e7, 0}}) {
    const Mesh mesh = mesh_of(transformed(ramp_solid({4, 2, 3}), {.shift = place}));
    for (std::size_t corner = 0; corner < mesh.corners.size(); ++corner) {
      const std::size_t next = corner % 3 == 2 ? corner - 2 : corner + 1;
      const Corner from = corner_of(mesh, corner), to = corner_of(mesh, next);
      EXPECT_NEAR(length(to.uv - from.uv), length(to.position - from.position), 1e-4);
      if (normal_of(mesh.face(corner / 3)).y == -1) {
        EXPECT_EQ(std::fmod(from.uv.x - from.position.x, 1), 0);
        EXPECT_EQ(from.uv.y, -from.position.z);
      }
    }
  }
}

}  // namespace
}  // namespace croft::test
