#include <list>

#include "support/greybox_folder.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(BlockCommand, EveryEditChangesTheWorldAndIsUndoneByteForByte) {
  const GreyboxFolder folder;
  const std::vector<std::string> edits{"add keep/wall --size 8,1,3 --at 0,5,0",
                                       "add door --parent wall --mode subtract --size 1,1,2",
                                       R"(add keep/hall --outline "0,0 0,4 4,4 4,0 0,0" --height 2 --at=-20,0,0)",
                                       "move wall --by 1.1,0,0 --snap 0.5",
                                       "turn wall --yaw 30",
                                       "array door --count 2 --step 2,0,0",
                                       "move hall --edges 4-5 --by 0,0,1",
                                       "push hall --faces 0 --distance 0.3",
                                       "snap hall --grid 0.5",
                                       "scale hall --by 2",
                                       "extrude hall --faces 0 --distance 1",
                                       "slice hall --through 0,0,1.5 --normal 0,0,1 --keep back",
                                       "bevel wall --edges 4-5 --width 0.1",
                                       "add keep/spire --at 20,0,0",
                                       "merge spire --faces 1",
                                       "mirror wall --axis y --at 0 --copy south",
                                       "paint wall --material brick --color #a53",
                                       "set door --mode intersect",
                                       "delete hall"};
  std::vector<std::string> texts, digests{""};
  for (const std::string& edit : edits) {
    const Ending ending = folder.block(edit);
    ASSERT_EQ(ending.status, 0) << edit << ": " << ending.errors;
    texts.push_back(folder.read("blocks/keep.toml"));
    EXPECT_NE(folder.digest(), digests.back()) << edit;
    digests.push_back(folder.digest("--no-cache"));
    EXPECT_EQ(folder.digest(), digests.back()) << edit;
  }
  const std::string first = texts[0];
  for (; !texts.empty(); texts.pop_back()) {
    EXPECT_EQ(folder.read("blocks/keep.toml"), texts.back());
    EXPECT_EQ(folder.block("undo").status, 0);
  }
  EXPECT_TRUE(folder.files_under("blocks").empty());
  EXPECT_EQ(folder.block("undo").status, 2);
  EXPECT_EQ(folder.block("redo").errors, "Redone: add keep/wall\n");
  EXPECT_EQ(folder.read("blocks/keep.toml"), first);
}

TEST(BlockCommand, ListsAndShowsWhatThereIs) {
  const GreyboxFolder folder;
  EXPECT_EQ(folder.block("list --json").output, "{\"blocks\":[]}\n");
  for (const char* edit : {"add yard --group", "add bin --parent yard --size 2", "inset bin --faces 1 --width 0.5",
                           "extrude bin --faces 1 --distance=-1"}) {
    EXPECT_EQ(folder.block(edit).status, 0) << edit;
  }
  EXPECT_THAT(folder.block("list").output,
              testing::ContainsRegex("yard +add +0,0,0 +0 +group.*\n.*  bin +add +0,0,0 +0 +14"));
  EXPECT_EQ(nlohmann::json::parse(folder.block("show bin --json").output)["volume"], 7);
  EXPECT_THAT(folder.block("show main/bin").output, testing::ContainsRegex("1 +0,0,1 +0,0,1 +grey"));
}

TEST(BlockCommand, ARefusedEditSaysWhyAndChangesNothing) {
  const GreyboxFolder folder;
  folder.block("add cube --size 2");
  const auto before = folder.files_under(".");
  for (const auto& [edit, words] :
       {std::pair{"push cube --faces 1 --distance=-3", R"(main.toml:3: block "cube": that would break)"},
        {"bevel cube --width 2", "smaller width"},
        {"slice cube --edge 0-6", "no edge joins"},
        {"slice cube", "say where to slice"},
        {"move cube --vertices 1,x --by 0,0,1", "whole number"},
        {"move cub --by 0,0,1", R"(did you mean "cube"?)"},
        {"move cube --by 0,0,1 --snp 1", R"(did you mean "--snap"?)"},
        {"extrud cube", R"(did you mean "extrude"?)"},
        {"add cube", "already"},
        {"add ../cube", "names no file"},
        {"add lid --folder ..", "inside the world's"},
        {"add lid --size 0", "larger size"},
        {"add lid --shape arch --thickness 3", "thickness between"},
        {R"(add lid --outline "0,0 5,0 1,2 2,2")", "crosses itself"},
        {"paint cube --material red --color rot", "color"}}) {
    const Ending ending = folder.block(edit);
    EXPECT_EQ(ending.status, 2) << edit;
    EXPECT_THAT(ending.errors, HasSubstr(words)) << edit;
  }
  EXPECT_EQ(folder.files_under("."), before);
}

TEST(BlockCommand, EditsMadeAtOnceAreAllKept) {
  const GreyboxFolder folder;
  folder.block("add cube");
  std::list<CroftProcess> processes;
  for (int process = 0; process < 6; ++process) {
    processes.emplace_back(folder.path(), std::vector<std::string>{"block", "move", ".", "cube", "--by", "1,0,0"});
  }
  std::ranges::for_each(processes, &CroftProcess::wait);
  EXPECT_THAT(folder.read("blocks/main.toml"), AllOf(HasSubstr("at = [6, 0, 0]"), HasSubstr("[blocks.cube]")));
}

}  // namespace
}  // namespace croft::test
