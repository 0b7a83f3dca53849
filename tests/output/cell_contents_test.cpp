#include "croft/output/folders/cell_contents.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

TEST(InstanceGroups, OfOneSpawnAndAssetKeepTheOrderOfTheirBatches) {
  constexpr std::size_t kBatches = 100;
  const std::vector<Asset> assets{{.name = "pine"}};
  Chunk chunk;
  for (std::size_t batch = 0; batch < kBatches; ++batch) {
    Points points{.size = 1};
    points[Field::x] = static_cast<double>(batch);
    points.attributes.set(kAssetAttribute, Values::of_text("pine"));
    chunk.instances.push_back({"trees", points});
  }
  const std::vector<InstanceGroup> groups = instance_groups(chunk, assets);
  ASSERT_EQ(groups.size(), kBatches);
  for (std::size_t batch = 0; batch < kBatches; ++batch) {
    EXPECT_EQ(groups[batch].points.position(0).x, static_cast<double>(batch));
  }
}

}  // namespace
}  // namespace croft
