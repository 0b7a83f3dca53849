#include <gmock/gmock.h>

#include "croft/data/mesh.hpp"
#include "croft/output/cells/stored_build.hpp"
#include "croft/world/world.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

// What users have stored must open, whole, in every later version. The digest was printed when the files were made.
constexpr std::string_view kFormat1Digest = "edac1996d46c2a4dc9f8138a4992f6f7";

TEST(FrozenFiles, AWorldOfFormat1GivesWhatItGave) {
  World world(read_document(source_folder() / "tests/frozen/format_1"), {});
  EXPECT_EQ(world.build(world.whole()).digest.text(), kFormat1Digest);
  EXPECT_THAT(world.evaluator().warnings(), testing::IsEmpty());
}

TEST(FrozenFiles, CellsOfFormat1HoldWhatTheyHeld) {
  const StoredBuild build(source_folder() / "tests/frozen/format_1/cells", {});
  Digest digest;
  for (const auto& entry : build.manifest().cells) {
    for (const Chunk& chunk : build.cell(entry.first).chunks) {
      std::ranges::for_each(chunk.instances, [&](const InstanceBatch& batch) { digest.add_instances(batch.points); });
      std::ranges::for_each(chunk.meshes, [&](const MeshBatch& batch) { digest.add_all(batch.meshes); });
      for (const TerrainPatch& patch : chunk.terrain) {
        EXPECT_EQ(patch.heights.at(8, 8), 32 / 4 + 32 * 32 / 64);
        EXPECT_EQ(patch.weights.at(1).second.at(8, 0), 1);
        digest.add_samples(patch.heights.cropped(patch.vertices));
      }
    }
  }
  EXPECT_EQ(digest.text(), "d41928044db1425f24480142a9fb772c");
  EXPECT_EQ(build.catalog()->assets.at(0).lods.size(), 1U);
}

TEST(FrozenFiles, BlocksOfFormat1GiveWhatTheyGave) {
  const std::filesystem::path folder = source_folder() / "tests/frozen/format_1/greybox";
  World world(read_document(folder), {});
  EXPECT_EQ(world.build(world.whole()).digest.text(), "0e204a0083b0d0aecef89ad2416a2655");
  const StoredBuild build(folder / "cells", {});
  const Meshes meshes = build.cell({256, 0, 0}).chunks.at(0).meshes.at(0).meshes;
  ASSERT_EQ(meshes.size(), 2U);
  EXPECT_EQ(meshes[0].collision.size() + meshes[1].collision.size(), 1U);
}

}  // namespace
}  // namespace croft::test
