#include <gtest/gtest.h>

#include "croft/world/world.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

TEST(Examples, EveryNodeOfTheValleyGivesSomething) {
  const Document document = read_document(source_folder() / "examples/valley");
  World world(document, {});
  world.build(world.whole());
  const std::vector<NodeRecord> records = world.records();
  EXPECT_EQ(records.size(), document.nodes.items.size());
  for (const NodeRecord& record : records) {
    EXPECT_GT(record.count, 0U) << record.node;
  }
}

}  // namespace
}  // namespace croft::test
