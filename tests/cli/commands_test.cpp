#include <fcntl.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "croft/core/files.hpp"
#include "croft/formats/texture_image.hpp"
#include "support/croft_process.hpp"
#include "support/glb_contents.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using testing::StartsWith;
using testing::UnorderedElementsAre;

// Four trees, at 10 and 30 m on each axis.
constexpr std::string_view kGrove = R"toml(format = 1
world = { bounds = [0, 0, 40, 40], spacing = 2 }
params = { gap = 20, east = 1e8, kind = "pine" }
assets.pine = { primitive = "cone", size = [8, 8, 9], color = "#f00" }
[nodes]
ground = { type = "formula", value = "x / 4" }
land = { type = "terrain", height = "@ground" }
grid = { type = "scatter", surface = "@ground", pattern = "grid", spacing = "$gap" }
west = { type = "filter", points = "@grid", where = "x < $east" }
named = { type = "set", points = "@west", values = { kind = "if(x > 25, $kind, 'pine')", note = "'a, \"é\"'" } }
trees = { type = "spawn", points = "@named", by_attribute = "kind" }
step = { type = "value", value = "[$gap, 0, 0.5]" }
)toml";

class Command : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  Command() { write_file(folder / "world.toml", kGrove); }

  Ending run(Words words) const { return CroftProcess(folder.path(), std::move(words)).wait(); }

  std::string output_of(Words words) const {
    const Ending ending = run(std::move(words));
    EXPECT_EQ(ending.status, 0);
    EXPECT_EQ(ending.errors, "");
    return ending.output;
  }

  std::string refusal_of(Words words) const {
    const Ending ending = run(std::move(words));
    EXPECT_EQ(ending.status, 2);
    EXPECT_EQ(ending.output, "");
    return ending.errors;
  }

  Words files_in(const std::string& name) const {
    Words names;
    for (const auto& entry : std::filesystem::directory_iterator(folder / name)) {
      names.push_back(entry.path().filename());
    }
    return names;
  }

  std::size_t instances_in_glb() const {
    const GlbContents glb(read_file(folder / "out/world.glb"));
    std::size_t count = 0;
    for (std::size_t node = 0; node < glb.json["nodes"].size(); ++node) {
      if (glb.json["nodes"][node].contains("extensions")) {
        count += glb.instance_values(static_cast<int>(node), "TRANSLATION").size() / 3;
      }
    }
    return count;
  }

  ScratchFolder folder;
};

TEST_F(Command, NewWritesAWorldThatBuildsAndOverwritesNone) {
  output_of({"new", "my worlds/é"});
  EXPECT_GT(nlohmann::json::parse(output_of({"build", "my worlds/é", "--json"}))["instances"], 500);
  EXPECT_THAT(files_in("my worlds/é/out"), UnorderedElementsAre("world.glb"));
  EXPECT_THAT(refusal_of({"new", "."}), HasSubstr("already exists"));
  EXPECT_EQ(read_file(folder / "world.toml"), kGrove);
}

TEST_F(Command, NewWritesAnEmptyWorldIfAsked) {
  output_of({"new", "bare", "--empty"});
  EXPECT_THAT(read_file(folder / "bare/world.toml"), AllOf(HasSubstr("bounds = "), Not(HasSubstr("[nodes"))));
  const Ending built = run({"build", "bare", "--json"});
  EXPECT_EQ(nlohmann::json::parse(built.output)["instances"], 0);
  EXPECT_THAT(built.errors, HasSubstr("nothing is built"));
}

TEST_F(Command, LoadsNoLibraryFromTheCurrentFolder) {
  write_file(folder / "libz.so.1", "");
  EXPECT_EQ(CroftProcess(folder.path(), {"--version"}).wait().status, 0);
}

TEST_F(Command, BuildSummarisesEachNode) {
  EXPECT_THAT(output_of({"build", "world.toml"}), AllOf(ContainsRegex("trees +spawn +4 +points +[0-9.]+ ms"),
                                                        HasSubstr("Built 4 instances and 441 terrain samples")));
  EXPECT_EQ(instances_in_glb(), 4U);
  EXPECT_EQ(output_of({"build", ".", "--quiet"}), "");
}

TEST_F(Command, BuildWritesCsvWithAttributesAndARegionIsHalfOpen) {
  output_of({"build", ".", "-o", "a/b", "--format", "csv", "--region=10,10,30,30"});
  const std::string header = "id,asset,x,y,z,qx,qy,qz,qw,sx,sy,sz,kind,note\n";
  EXPECT_THAT(read_file(folder / "a/b/instances.csv"),
              MatchesRegex(header + R"([0-9a-f]{16},pine,10,10,2\.5,0,0,0,1,1,1,1,pine,"a, ""é""")" + "\n"));
  const Ending empty = run({"build", ".", "-o", "a/b", "--format", "csv", "--set", "east=0"});
  EXPECT_EQ(empty.status, 0);
  EXPECT_THAT(empty.errors, HasSubstr(R"(world.toml:9: warning: node "west")"));
  EXPECT_EQ(read_file(folder / "a/b/instances.csv"), header);
}

TEST_F(Command, TheDigestFollowsTheContentAlone) {
  const auto summary = [&](Words more) {
    more.insert(more.begin(), {"build", ".", "--json", "--no-cache"});
    return nlohmann::json::parse(output_of(more));
  };
  const nlohmann::json plain = summary({"--format", "none", "-o", "unused.glb"});
  EXPECT_THAT(files_in("."), UnorderedElementsAre("world.toml"));
  EXPECT_EQ(plain["instances"], 4);
  EXPECT_EQ(plain["cells"], 1);
  const nlohmann::json cut = summary({"--format", "glb, csv", "--cell-size", "10", "--threads", "3"});
  EXPECT_EQ(cut["cells"], 16);
  EXPECT_EQ(cut["digest"], plain["digest"]);
  EXPECT_NE(summary({"--set", "gap=10"})["digest"], plain["digest"]);
}

TEST_F(Command, ASeedGivenOnTheLineIsTheOneInTheFile) {
  const auto places = [&](const std::string& in_file, Words words) {
    write_file(folder / "world.toml",
               "format = 1\nnodes.it.type = 'scatter'\nworld.bounds = [0, 0, 40, 40]\nworld.seed = " + in_file);
    words.insert(words.begin(), {"inspect", ".", "--node", "it", "--csv"});
    return output_of(words);
  };
  EXPECT_NE(places("1", {"--seed", "2"}), places("1", {}));
  EXPECT_EQ(places("1", {"--seed", " +2"}), places("2", {}));
  EXPECT_EQ(places("1", {"--seed", "-3"}), places("-3", {}));
  EXPECT_EQ(places("1", {"--seed", "18446744073709551614"}), places("'18446744073709551614'", {}));
}

TEST_F(Command, BuildingAgainLeavesNoOldCopies) {
  output_of({"build", ".", "--format", "glb,csv", "--cell-size", "10", "--set", "gap=10"});
  EXPECT_EQ(instances_in_glb(), 16U);
  output_of({"build", ".", "--format", "glb,csv", "--cell-size", "10", "--set", "east=20"});
  EXPECT_EQ(instances_in_glb(), 2U);
  EXPECT_EQ(std::ranges::count(read_file(folder / "out/instances.csv"), '\n'), 3);
  EXPECT_THAT(files_in("out"), UnorderedElementsAre("world.glb", "instances.csv", "volumes.csv"));
}

TEST_F(Command, AFailureMidwayLeavesThePreviousOutputWhole) {
  output_of({"build", ".", "--format", "glb,csv"});
  const std::string before = read_file(folder / "out/world.glb") + read_file(folder / "out/instances.csv");
  EXPECT_THAT(refusal_of({"build", ".", "--format", "glb,csv", "--cell-size", "4", "--set", "kind=elm"}),
              HasSubstr(R"(world.toml:11: node "trees": there is no asset "elm")"));
  EXPECT_EQ(read_file(folder / "out/world.glb") + read_file(folder / "out/instances.csv"), before);
  EXPECT_THAT(files_in("out"), UnorderedElementsAre("world.glb", "instances.csv", "volumes.csv"));
}

// Both builds would take many seconds. The one with no terminal starts first, so it has had as long to draw.
TEST_F(Command, OnlyATerminalGetsAProgressBarAndAKillLosesNothing) {
  output_of({"build", ".", "--format", "csv"});
  const std::string before = read_file(folder / "out/instances.csv");
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  const Words build{"build", ".", "--format=csv", "--region=0,0,1e5,1e5", "--set=gap=500", "--threads=1"};
  CroftProcess redirected(folder.path(), build);
  CroftProcess watched(folder.path(), build, ptsname(terminal));
  std::string shown;
  std::array<char, 256> bytes{};
  for (pollfd ready{terminal, POLLIN}; std::ranges::count(shown, '%') < 2 && poll(&ready, 1, 30000) > 0;) {
    const ssize_t size = read(terminal, bytes.data(), bytes.size());
    ASSERT_GT(size, 0) << shown;
    shown.append(bytes.data(), size);
  }
  EXPECT_THAT(shown, ContainsRegex("^\r\\[[# ]{40}\\] +[0-9]+%\r\\["));
  EXPECT_EQ(watched.kill().status, -1);
  EXPECT_EQ(redirected.kill().errors, "");
  close(terminal);
  EXPECT_EQ(read_file(folder / "out/instances.csv"), before);
}

TEST_F(Command, InspectSummarisesOrListsAnyKindOfData) {
  EXPECT_THAT(
      output_of({"inspect", ".", "--node", "trees"}),
      AllOf(StartsWith("trees: 4 points\n"), ContainsRegex("\n +z +4 +2.5 +5 +7.5\n"), HasSubstr("4 \"pine\"")));
  EXPECT_THAT(output_of({"inspect", ".", "--node", "ground"}), ContainsRegex("value +400 +0 +4.75 +9.5\n"));
  EXPECT_EQ(output_of({"inspect", ".", "--node", "@ground", "--csv", "--region", "-2,0,3,1"}),
            "x,y,value\n-2,0,-0.5\n0,0,0\n2,0,0.5\n");
  EXPECT_EQ(output_of({"inspect", ".", "--node", "step", "--csv"}), "value.x,value.y,value.z\n20,0,0.5\n");
  EXPECT_THAT(output_of({"inspect", ".", "--node", "west.rest", "--set", "east=20"}), HasSubstr(": 2 points"));
  EXPECT_THAT(refusal_of({"inspect", ".", "--node", "tres"}), HasSubstr(R"(did you mean "trees"?)"));
}

TEST_F(Command, CheckTellsEveryProblemAndWritesNothing) {
  EXPECT_EQ(output_of({"check", "."}), "No problems in 7 nodes and 1 asset.\n");
  EXPECT_THAT(refusal_of({"check", ".", "--set", "gap=0.01", "--region=0,0,1e4,1e4"}), HasSubstr("lower the density"));
  write_file(folder / "world.toml", std::string(kGrove) + "a.type = \"\\u001b[2J\"\nb.type = 'slope'\n");
  EXPECT_THAT(refusal_of({"check", "world.toml"}),
              MatchesRegex("world.toml:13: [^\n]*\\\\x1b[^\n]*\nworld.toml:14: [^\n]*missing[^\n]*\n"));
  EXPECT_THAT(files_in("."), UnorderedElementsAre("world.toml"));
}

TEST_F(Command, NodesListsAndDescribesTheDeclarations) {
  const std::string list = output_of({"nodes"});
  const nlohmann::json all = nlohmann::json::parse(output_of({"nodes", "--json"}))["nodes"];
  EXPECT_GE(all.size(), 14U);
  for (const nlohmann::json& node : all) {
    EXPECT_THAT(list, HasSubstr(node["summary"].get<std::string>()));
  }
  const nlohmann::json filter = nlohmann::json::parse(output_of({"nodes", "filter", "--json"}))["nodes"].at(0);
  EXPECT_EQ(filter["inputs"][0]["name"], "points");
  EXPECT_EQ(filter["parameters"][0]["name"], "where");
  EXPECT_EQ(filter["outputs"][1]["name"], "rest");
  EXPECT_THAT(output_of({"nodes", "prune"}), HasSubstr("min_distance"));
}

TEST_F(Command, VerifyTriesOtherCellsRegionsAndThreads) {
  EXPECT_THAT(output_of({"verify", "."}),
              AllOf(MatchesRegex("(same [^\n]*\n)+"), HasSubstr("threads"), HasSubstr("cells"), HasSubstr("regions")));
}

TEST_F(Command, RenderDrawsTheTreesWhereTheyStand) {
  output_of({"render", ".", "--view", "map", "--width", "40", "--samples", "1", "--set", "east=20", "--sun=0,80"});
  const Image map = decode_texture(read_file(folder / "out/render.png")).value();
  ASSERT_EQ(std::pair(map.width, map.height), std::pair(40, 40));
  const auto is_red = [&](int x, int y) { return map.at(x, y).red > 2 * map.at(x, y).green; };
  EXPECT_TRUE(is_red(10, 10) && is_red(10, 30));
  EXPECT_FALSE(is_red(30, 10) || is_red(30, 30));
  for (const std::string node : {"ground", "grid"}) {
    output_of({"render", ".", "--node", node, "-o", node + ".png", "--width", "64", "--samples", "1"});
    EXPECT_EQ(decode_texture(read_file(folder / (node + ".png"))).value().height, 36);
  }
  EXPECT_NE(read_file(folder / "ground.png"), read_file(folder / "grid.png"));
}

TEST_F(Command, HelpIsGivenHoweverItIsAskedFor) {
  for (const Words& words : {Words{}, Words{"help"}, Words{"--help"}}) {
    EXPECT_THAT(output_of(words), HasSubstr("croft new DIR"));
  }
  EXPECT_EQ(output_of({"help", "build"}), output_of({"build", "--help"}));
  EXPECT_THAT(output_of({"--version"}), MatchesRegex("croft [0-9.]+\n"));
}

TEST_F(Command, ABadArgumentGetsARemedyAndWritesNothing) {
  for (const auto& [words, remedy] : std::vector<std::pair<Words, std::string>>{
           {{"biuld", "."}, R"(did you mean "build"?)"},
           {{"help", "biuld"}, R"(did you mean "build"?)"},
           {{"build"}, "see `croft build --help`"},
           {{"build", "lost"}, "make one with `croft new`"},
           {{"build", ".", "--treads=2"}, R"(did you mean "--threads"?)"},
           {{"build", ".", "--threads", "1.5"}, "give a whole number"},
           {{"build", ".", "--seed", "++1"}, "give a whole number"},
           {{"build", ".", "--cell-size", "nan"}, "give a number from"},
           {{"build", ".", "--region=0,0,9"}, "write --region=WEST,SOUTH,EAST,NORTH"},
           {{"build", ".", "--region=0,9,0,9"}, "with west < east"},
           {{"build", ".", "--format", "gbl"}, R"(did you mean "glb"?)"},
           {{"build", ".", "-o", "forest.glb"}, "name a folder"},
           {{"build", ".", "-o", "world.toml"}, "choose another path"},
           {{"build", ".", "--region=0,0,1e5,1e5"}, "--region"},
           {{"render", ".", "-o", "view.jpg"}, "ends in .png"},
           {{"render", ".", "--view", "mop"}, R"(did you mean "map"?)"},
           {{"render", ".", "--node", "step"}, "use `croft inspect`"},
           {{"nodes", "scater"}, R"(did you mean "scatter"?)"}}) {
    EXPECT_THAT(refusal_of(words), HasSubstr(remedy));
  }
  EXPECT_THAT(files_in("."), UnorderedElementsAre("world.toml"));
}

}  // namespace
}  // namespace croft::test
