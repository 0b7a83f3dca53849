#include <gtest/gtest.h>

#include "croft/world/world.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

class Examples : public testing::TestWithParam<const char*> {};

TEST_P(Examples, EveryNodeGivesSomething) {
  const Document document = read_document(source_folder() / "examples" / GetParam());
  World world(document, {});
  world.build(world.whole());
  const std::vector<NodeRecord> records = world.records();
  EXPECT_GE(records.size(), document.nodes.items.size());
  EXPECT_EQ(world.evaluator().warnings(), std::vector<Diagnostic>());
  for (const NodeRecord& record : records) {
    EXPECT_GT(record.count, 0U) << record.node;
  }
}

INSTANTIATE_TEST_SUITE_P(All, Examples,
                         testing::Values("valley", "fortress", "highlands", "blockout", "towers", "scripts", "factory"),
                         [](const auto& example) { return example.param; });

}  // namespace
}  // namespace croft::test
