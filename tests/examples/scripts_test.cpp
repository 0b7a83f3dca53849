#include <fmt/core.h>
#include <gmock/gmock.h>

#include "croft/core/files.hpp"
#include "support/project_paths.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::Pointwise;

class ExampleScripts : public TestWorld {
 public:
  explicit ExampleScripts(const std::string& nodes)
      : TestWorld(R"toml([nodes]
ground = { type = "formula", value = "x / 5" }
sown = { type = "scatter", surface = "@ground", density = 0.04 }
crowd = { type = "set", points = "@sown", values = { age = "random(0, 80)", bounds_min = "[-1, -1, -random(1, 4)]" } }
)toml" + nodes) {
    std::filesystem::copy(source_folder() / "examples/scripts/scripts", folder() / "scripts");
  }
};

TEST(ScriptsExample, PassThroughChangesNothing) {
  ExampleScripts world(R"(same = { type = "pass_through", points = "@crowd" })");
  Digest before;
  Digest after;
  before.add_exactly(world.points("crowd"));
  after.add_exactly(world.points("same"));
  EXPECT_EQ(after, before);
}

TEST(ScriptsExample, PickSomePicksWhatPickDoes) {
  ExampleScripts world(R"(scripted = { type = "pick_some", points = "@crowd", count = 25, seed = 1 }
built_in = { type = "pick", points = "@crowd", count = 25, seed = 1 })");
  EXPECT_EQ(world.points("scripted").size, 25U);
  EXPECT_EQ(ids_of(world.points("scripted")), ids_of(world.points("built_in")));
  EXPECT_EQ(ids_of(world.points("scripted.others")), ids_of(world.points("built_in.rest")));
  EXPECT_EQ(numbers_of(world.points("scripted"), "age"), numbers_of(world.points("built_in"), "age"));
}

TEST(ScriptsExample, SitBoundsAgreesWithAnExpression) {
  ExampleScripts world(R"(scripted = { type = "sit_bounds", points = "@crowd" }
built_in = { type = "set", points = "@crowd", values = { bounds_max = "bounds_max - [0, 0, bounds_min.z]" } })");
  EXPECT_THAT(numbers_of(world.points("scripted"), Field::min_z), Each(0));
  EXPECT_EQ(numbers_of(world.points("scripted"), Field::max_z), numbers_of(world.points("built_in"), Field::max_z));
}

TEST(ScriptsExample, MidpointsAreThePiecesOfFitAlongOnOpenAndClosedCurves) {
  for (const std::string closed : {"false", "true"}) {
    ExampleScripts world(
        fmt::format(R"(line = {{ type = "curve", through = [[10, 10, 0], [50, 12, 4], [40, 70, 1]], closed = {0} }}
joints = {{ type = "sample_curve", curves = "@line", spacing = 4 }}
scripted = {{ type = "midpoints", points = "@joints", closed = {0} }}
built_in = {{ type = "fit_along", curves = "@line", length = 4 }})",
                    closed));
    const auto pieces = [&](const char* node) {
      const Points points = world.points(node);
      std::vector<std::array<double, 4>> all;
      for (std::size_t row = 0; row < points.size; ++row) {
        const double length = node[0] == 's' ? numbers_of(points, "length")[row] : 4 * points.scale(row).x;
        const Vec3 end = points.position(row) + rotate(points.rotation(row), {length / 2, 0, 0});
        all.push_back({points.position(row).x + 1e-3 * points.position(row).y, end.x, end.y, end.z});
      }
      std::ranges::sort(all);
      return all;
    };
    const auto scripted = pieces("scripted");
    const auto built_in = pieces("built_in");
    ASSERT_EQ(scripted.size(), closed == "true" ? 42U : 25U);
    ASSERT_EQ(built_in.size(), scripted.size());
    for (std::size_t index = 0; index < scripted.size(); ++index) {
      EXPECT_THAT(scripted[index], Pointwise(DoubleNear(1e-9), built_in[index]));
    }
  }
}

TEST(ScriptsExample, DistancePenaltyAgreesWithDistanceAndSet) {
  ExampleScripts world(R"toml(sites = { type = "points", at = [[20, 30, 4], [70, 60, 14]] }
scripted = { type = "distance_penalty", points = "@crowd", to = "@sites", radius = 25, penalty = 0.8 }
measured = { type = "distance", points = "@crowd", to = "@sites", max_distance = 25 }
built_in = { type = "set", points = "@measured", values = { density = "density - 0.8 * (1 - distance / 25)" } })toml");
  const std::vector<double> densities = numbers_of(world.points("scripted"), Field::density);
  EXPECT_EQ(densities, numbers_of(world.points("built_in"), Field::density));
  EXPECT_LT(*std::ranges::min_element(densities), 0.4);
}

}  // namespace
}  // namespace croft::test
