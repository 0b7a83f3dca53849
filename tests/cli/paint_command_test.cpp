#include <gmock/gmock.h>

#include "croft/core/files.hpp"
#include "support/croft_process.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

TEST(PaintCommand, AppliesABrushAndSavesIt) {
  const ScratchFolder folder;
  write_file(folder / "world.toml",
             "format = 1\nworld.bounds = [-40, -40, 40, 40]\n"
             "nodes.ground = { type = 'sculpt', base = 10 }\n");
  const auto run = [&](std::vector<std::string> words) { return CroftProcess(folder.path(), std::move(words)).wait(); };

  const Ending raised = run({"paint", ".", "ground", "--brush", "raise", "--at=-20,10", "--at", "20,10", "--radius",
                             "4", "--value", "6", "--strength", "0.5", "--falloff", "1"});
  EXPECT_EQ(raised.errors, "");
  EXPECT_EQ(raised.output, "Changed 2 tiles in sculpt/ground, within -26,4,28,18\n");
  EXPECT_EQ(run({"inspect", ".", "--node", "ground", "--csv", "--region=0,10,1,13"}).output,
            "x,y,value\n0,10,13\n0,11,12.53125\n0,12,11.5\n");

  EXPECT_THAT(run({"paint", ".", "ground", "--brush", "erase", "--at=0,-20"}).errors, HasSubstr("changed nothing"));
  EXPECT_THAT(run({"paint", ".", "ground", "--brush", "lower", "--at=900,0"}).errors, HasSubstr("outside the world's"));
  const Ending misspelt = run({"paint", ".", "ground", "--brush", "rase", "--at=0,0"});
  EXPECT_EQ(misspelt.status, 2);
  EXPECT_THAT(misspelt.errors, HasSubstr("did you mean"));
}

}  // namespace
}  // namespace croft::test
