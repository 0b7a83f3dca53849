#include "croft/server/editor.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/world_folder.hpp"

namespace croft::server {
namespace {

using testing::HasSubstr;

// A page with no browser.
class ServedWorld : public testing::Test {
 protected:
  ServedWorld() {
    folder.replace(", cull_distance = 20", "");
    editor = std::make_unique<Editor>(EditorOptions{folder.path()});
    outbox = editor->open_page("page");
    look({{"eye", {128, 128, 60}}, {"focus", {128, 128, 10}}});
  }

  Json ask(const std::string& name, const Json& given) const {
    Arrays arrays;
    return editor->answer(name, given, arrays);
  }
  void look(const Json& change) {
    view.update(change);
    view["serial"] = view["serial"].get<int>() + 1;
    ask("view", view);
    settle();
  }
  void command(const Json& given) {
    revision = ask("command", given)["revision"];
    settle();
  }
  void replace_on_disk(std::string_view old_text, std::string_view new_text) {
    revision = latest["state"]["revision"].get<int>() + 1;
    folder.replace(old_text, new_text);
    settle();
  }

  bool is_settled() {
    const Json version = latest["state"]["version"];
    return latest["state"]["revision"] >= revision && latest["status"]["version"] == version &&
           latest["status"]["view"] == view["serial"] && latest["status"]["working"] == false &&
           latest["results"]["version"] == version && latest["results"]["progress"] == 1;
  }
  bool receive(std::chrono::seconds patience) {
    const Frame frame = outbox->take(patience);
    if (!frame) {
      return false;
    }
    std::uint32_t length = 0;
    frame->copy(reinterpret_cast<char*>(&length), sizeof length);
    const Json message = Json::parse(frame->substr(8, length));
    const auto kind = message["kind"].get<std::string>();
    arrived[kind].push_back(latest[kind] = message);
    if (kind == "things") {
      things[message["cell"].dump()] = message;
    }
    std::ranges::for_each(message.value("cells", Json::array()), [&](const Json& cell) { things.erase(cell.dump()); });
    return true;
  }
  void settle() {
    arrived.clear();
    while (!is_settled()) {
      ASSERT_TRUE(receive(std::chrono::seconds(60)));
    }
  }

  int instances_held() const {
    int sum = 0;
    for (const auto& cell : things) {
      std::ranges::for_each(cell.second["instances"],
                            [&](const Json& group) { sum += group["ids"]["$array"][2].get<int>(); });
    }
    return sum;
  }
  Json built() const {
    return Json::parse(folder.output_of({"build", ".", "--format", "none", "--no-cache", "--json"}));
  }
  Json result_of(const std::string& path) {
    const Json& nodes = latest["results"]["nodes"];
    const auto found = std::ranges::find_if(nodes, [&](const Json& node) { return node["path"] == path; });
    return found != nodes.end() ? *found : Json();
  }

  test::WorldFolder folder;
  std::unique_ptr<Editor> editor;
  std::shared_ptr<Outbox> outbox;
  Json view{{"page", "page"}, {"serial", 0}};
  int revision = 1;
  std::map<std::string, Json> latest, things;
  /// Since the last change.
  std::map<std::string, std::vector<Json>> arrived;
};

TEST_F(ServedWorld, APageIsSentWhatABuildGives) {
  const Json build = built();
  EXPECT_EQ(instances_held(), build["instances"]);
  EXPECT_EQ(latest["results"]["digest"], build["digest"]);
  for (const Json& node : build["nodes"]) {
    if (node["type"] == "scatter" || node["type"] == "spawn") {
      EXPECT_EQ(result_of(node["name"])["count"], node["count"]) << node["name"];
    }
  }
}

TEST_F(ServedWorld, OnlyWhatHasChangedIsSentAgain) {
  replace_on_disk("[40, 24]", "[40, 40]");
  EXPECT_EQ(arrived["ground"].size(), 0U);
  EXPECT_THAT(arrived["things"].size(), testing::AnyOf(1U, 2U));
  EXPECT_EQ(instances_held(), built()["instances"]);
  replace_on_disk("[nodes]", "[nodes] # a remark");
  EXPECT_EQ(arrived["ground"].size() + arrived["things"].size() + arrived["catalog"].size(), 0U);
}

TEST_F(ServedWorld, ADabIsSentBeforeItsAnswerAsTheExactWorldWillHaveIt) {
  replace_on_disk(R"(density = "$amount")", R"(density = "$amount", mask = "@ground < 16")");
  const int before = instances_held();
  const Json dab{{"do", "brush"}, {"target", "ground"}, {"kind", "raise"},    {"dabs", {{64, 64}, {70, 64}}},
                 {"radius", 20},  {"value", 15},        {"gesture", "stroke"}};
  ask("command", dab);
  while (receive(std::chrono::seconds(0))) {
  }
  EXPECT_LT(instances_held(), before - 10);
  const int previewed = instances_held();
  command({{"do", "end_gesture"}, {"gesture", "stroke"}});
  EXPECT_EQ(arrived["ground"].size(), 0U);
  command({{"do", "save"}});
  EXPECT_EQ(previewed, built()["instances"]);
}

TEST_F(ServedWorld, BeyondTheBudgetCellsComeAsProxiesUntilItIsRaised) {
  const int all = instances_held();
  look({{"budget", 600}});
  EXPECT_THAT(instances_held(), testing::AllOf(testing::Gt(0), testing::Le(600)));
  EXPECT_TRUE(std::ranges::any_of(things, [](const auto& cell) { return cell.second.contains("proxy"); }));
  look({{"budget", 1'000'000}});
  EXPECT_EQ(instances_held(), all);
}

TEST_F(ServedWorld, FarTerrainHasFewerVertices) {
  const int near = latest["ground"]["patches"][0]["xs"]["$array"][2];
  look({{"eye", {128, -3000, 60}}});
  EXPECT_LT(latest["ground"]["patches"][0]["xs"]["$array"][2].get<int>(), near / 2);
}

TEST_F(ServedWorld, AnUnfinishedNodeDoesNotHoldUpTheRest) {
  command({{"do", "add_node"}, {"graph", ""}, {"type", "spawn"}, {"name", "loose"}});
  const int before = instances_held();
  command({{"do", "set_parameter"}, {"graph", ""}, {"name", "amount"}, {"key", "default"}, {"value", 0.04}});
  command({{"do", "add_node"}, {"graph", ""}, {"type", "slope"}, {"name", "unwired"}});
  command({{"do", "set_parameter"}, {"graph", ""}, {"name", "amount"}, {"key", "default"}, {"value", 0.06}});
  EXPECT_EQ(latest["status"]["showing"], "without_unfinished");
  EXPECT_EQ(latest["status"]["problems"].back()["node"], "unwired");
  EXPECT_GT(instances_held(), before + 2000);
  EXPECT_FALSE(latest["results"].contains("digest"));
}

TEST_F(ServedWorld, ABrokenFileLeavesTheLastGoodWorld) {
  const int before = instances_held();
  for (const auto& [sound, broken] : {std::pair("[nodes]", "[nodes"), {R"(points = "@sunk")", R"(points = "@sank")"}}) {
    replace_on_disk(sound, broken);
    EXPECT_EQ(latest["status"]["showing"], "last_good");
    EXPECT_EQ(latest["status"]["problems"][0]["file"], "world.toml");
    look({{"budget", 600}});
    look({{"budget", 1'000'000}});
    EXPECT_EQ(instances_held(), before);
    replace_on_disk(broken, sound);
    EXPECT_EQ(latest["status"]["showing"], "current");
  }
}

TEST_F(ServedWorld, ANodeThatNothingReadsIsCountedAndWarnedOf) {
  replace_on_disk("[nodes]", R"([nodes]
east = { type = "filter", points = "@sites", where = "x > 90" }
none = { type = "filter", points = "@east", where = "false" })");
  const int east = result_of("east")["count"];
  const std::string rows = folder.output_of({"inspect", ".", "--node", "east", "--csv"});
  EXPECT_EQ(east, std::ranges::count(rows, '\n') - 1);
  EXPECT_EQ(latest["results"]["warnings"][0]["node"], "none");
  EXPECT_THAT(latest["results"]["warnings"][0]["message"], HasSubstr("from " + std::to_string(east) + " points to 0"));
}

TEST_F(ServedWorld, TheOpenGraphsCountsLeaveOutTheMarginThatABuildNeeds) {
  replace_on_disk("offset = [0, 0, -0.3]", "offset = [40, 0, 0]");
  look({{"scope", ""}});
  const std::string rows = folder.output_of({"inspect", ".", "--node", "seeds", "--csv"});
  while (result_of("seeds")["count"] != std::ranges::count(rows, '\n') - 1) {
    ASSERT_TRUE(receive(std::chrono::seconds(20)));
  }
  EXPECT_EQ(latest["thumbnail"]["kind"], "thumbnail");
}

TEST_F(ServedWorld, TheTableSortsNumbersOfBothSigns) {
  const Json page =
      ask("table", {{"wire", "hills"}, {"near", {0, 0}}, {"sort", "value"}, {"first", 0}, {"count", 2000}});
  EXPECT_EQ(page["total"], 128 * 128);
  std::vector<double> values;
  std::ranges::for_each(page["rows"], [&](const Json& row) { values.push_back(std::stod(row[2].get<std::string>())); });
  EXPECT_TRUE(std::ranges::is_sorted(values));
  EXPECT_NEAR(values.front(), -3, 0.01);
  EXPECT_GT(values.back(), 0);
}

TEST_F(ServedWorld, AWorldWithoutBoundsIsShownAroundTheView) {
  replace_on_disk("bounds = [0, 0, 256, 256]\nspacing = 2\ncell_size = 64", "spacing = 64\ncell_size = 2048");
  EXPECT_EQ(latest["status"]["showing"], "current");
  EXPECT_THAT(arrived["ground"].size(), testing::AllOf(testing::Gt(8U), testing::Lt(30U)));
  EXPECT_FALSE(latest["results"].contains("digest"));
}

}  // namespace
}  // namespace croft::server
