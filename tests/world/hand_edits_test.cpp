#include "croft/world/hand_edits.hpp"

#include <deque>

#include "croft/core/maths.hpp"
#include "croft/core/text.hpp"
#include "croft/data/point_order.hpp"
#include "croft/world/explain.hpp"
#include "croft/world/override_files.hpp"
#include "support/error_text.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class HandEdits : public testing::Test {
 protected:
  World& open(std::vector<std::string> parameters = {}) {
    return world_.emplace(read_document(folder_.path()), WorldOptions{.parameters = std::move(parameters)});
  }
  Points points(std::string_view node = "trees", const Region& region = {0, 0, 256, 256}) {
    return sorted_by_id(std::get<Points>(world_->evaluator().read(world_->wire(node).items.at(0).slot, region)));
  }
  Points instance(std::uint64_t id, std::string_view node = "trees") {
    const Points all = points(node);
    return all.subset(rows_where(all.size, [&](std::size_t row) { return all.ids[row] == id; }));
  }
  void change(std::uint64_t id, const InstanceChange& how) {
    change_instance(open(), id, std::nullopt, how).saved();
    open();
  }
  std::vector<OverrideState> states() {
    std::vector<OverrideState> all;
    std::ranges::transform(report_overrides(*world_, kEverywhere), std::back_inserter(all), &OverrideReport::state);
    return all;
  }
  static double ground_at(Vec3 place) { return 0.1 * place.x + 3 * maths::sin(place.y / 20); }

  WorldFolder folder_;
  std::optional<World> world_;
  Points trees_ = (open(), points("trees", {100, 100, 160, 160}));
};

TEST_F(HandEdits, FollowTheGroundAndASunkThingStaysSunk) {
  change(trees_.ids[0], {.move = Vec3{-60, 30, 0.1}});
  const Placed placed = place_instance(*world_, {.asset = "oak", .pose = {{20, 200, -1}}});
  placed.files.saved();
  open({"lift=5"});
  const Vec3 moved = instance(trees_.ids[0]).position(0);
  EXPECT_EQ(moved.plan(), (trees_.position(0).plan() + Vec2{-60, 30}));
  EXPECT_NEAR(moved.z, 5 + ground_at(moved) - 0.3 + 0.1, 0.01);
  EXPECT_NEAR(instance(trees_.ids[1]).position(0).z, trees_.position(1).z + 5, 1e-4);
  EXPECT_NEAR(instance(placed.id, "by_hand").position(0).z, 5 + ground_at({20, 200, 0}) - 1, 1e-4);
  EXPECT_TRUE(folder_.read("world.toml").starts_with(WorldFolder::kWorld));
}

TEST_F(HandEdits, AddUpAndLeaveAllOthersAlone) {
  const Points before = points();
  const std::uint64_t id = trees_.ids[0];
  change(id, {.move = Vec3{1, 0, 0}, .turn = turn_about({0, 0, 1}, 30), .scale = Vec3{2, 2, 2}});
  change(id, {.move = Vec3{2, 0, 0}, .turn = turn_about({0, 0, 1}, 60), .scale = Vec3{1, 1, 3}, .asset = "oak"});
  const Points edited = instance(id);
  EXPECT_NEAR(edited.position(0).x, trees_.position(0).x + 3, 1e-9);
  EXPECT_NEAR(dot(rotate(edited.rotation(0), {1, 0, 0}), rotate(trees_.rotation(0), {0, 1, 0})), 1, 1e-9);
  EXPECT_EQ(edited.scale(0), (Vec3{2, 2, 6}));
  EXPECT_EQ(edited.attributes.find("asset")->text(0), "oak");
  EXPECT_EQ(edited.attributes.find("timber")->parts[0][0], 3);
  const Points after = points();
  ASSERT_EQ(after.size, before.size);
  for (std::size_t row = 0; row < after.size; ++row) {
    EXPECT_EQ(pose_of(after, row) == pose_of(before, row), after.ids[row] != id);
  }

  revert_instance(*world_, id).saved();
  open();
  EXPECT_EQ(pose_of(instance(id), 0), pose_of(trees_, 0));
  EXPECT_TRUE(folder_.files_under("overrides").empty());
}

TEST_F(HandEdits, AreOrphansWhileTheirInstanceIsGoneOrFarOffButAPinStays) {
  change(trees_.ids[0], {.move = Vec3{1, 1, 0}});
  change(trees_.ids[1], {.pin = true});
  EXPECT_THAT(states(), ElementsAre(OverrideState::applies, OverrideState::applies));

  open({"amount=0"});
  EXPECT_THAT(states(), ElementsAre(OverrideState::gone, OverrideState::applies));
  ASSERT_EQ(points().size, 1U);
  EXPECT_NEAR(length(points().position(0) - trees_.position(1)), 0, 1e-6);
  EXPECT_THAT(folder_.run({"build", ".", "--format", "none", "--set", "amount=0"}).errors,
              HasSubstr(id_text(trees_.ids[0]) + " is an orphan"));

  folder_.replace("offset = [0, 0,", "offset = [30, 0,");
  open();
  EXPECT_THAT(states(), ElementsAre(OverrideState::wandered, OverrideState::applies));
  EXPECT_EQ(instance(trees_.ids[0]).position(0).x, trees_.position(0).x + 30);
  ASSERT_EQ(instance(trees_.ids[1]).size, 1U);
  EXPECT_EQ(instance(trees_.ids[1]).position(0).x, trees_.position(1).x);

  folder_.replace("\ntrees =", "\npines =");
  open();
  EXPECT_THAT(states(), testing::Each(OverrideState::no_spawn));
}

TEST_F(HandEdits, AreSeenByTheRulesThatReadTheirSpawn) {
  folder_.write("world.toml",
                folder_.read("world.toml") +
                    "mine = { type = 'spawn', surface = '@ground' }\n"
                    "open = { type = 'difference', points = '@blades', volumes = '@mine', plan = true }\n");
  const Region spot{90, 90, 110, 110};
  open();
  ASSERT_GT(points("open", spot).size, 5U);
  const Placed placed =
      place_instance(*world_, {.asset = "oak", .pose = {.position = {100, 100, 0}, .scale = {6, 6, 6}}});
  EXPECT_EQ(placed.spawn, "mine");
  placed.files.saved();
  open();
  EXPECT_EQ(points("open", spot).size, 0U);
  change(placed.id, {.remove = true});
  EXPECT_GT(points("open", spot).size, 5U);
  EXPECT_THAT(states(), testing::IsEmpty());
}

TEST_F(HandEdits, KeepTheCommentsAndLineEndingsOfTheirFile) {
  const std::string start =
      "# Mine\r\nformat = 1\r\n\r\n# In the way of the gate\r\n[instances." + id_text(trees_.ids[1]) + "]\r\n";
  folder_.write("overrides/0_0.toml", start + "spawn = 'trees'\r\nfrom = [" + std::to_string(trees_.position(1).x) +
                                          ", " + std::to_string(trees_.position(1).y) + "]\r\ndelete = true\r\n");
  const std::string before = folder_.read("overrides/0_0.toml");
  for (const std::size_t row : {0, 2}) {
    change(trees_.ids[row], {.remove = true});
  }
  EXPECT_EQ(points("trees", {100, 100, 160, 160}).size, trees_.size - 3);
  EXPECT_THAT(folder_.read("overrides/0_0.toml"), HasSubstr(start.substr(start.find("# In"))));
  for (const std::size_t row : {0, 2}) {
    revert_instance(open(), trees_.ids[row]).saved();
  }
  EXPECT_EQ(folder_.read("overrides/0_0.toml"), before);
}

TEST_F(HandEdits, RefuseWhatIsNotThere) {
  EXPECT_THAT(error_text([&] { change(1, {.remove = true}); }), HasSubstr("there is no instance 0000000000000001"));
  EXPECT_THAT(error_text([&] { change(trees_.ids[0], {.asset = "oka"}); }), HasSubstr(R"(did you mean "oak")"));
  folder_.write("overrides/0_0.toml",
                "format = 1\n[instances.0000000000000001]\nspawn = 'trees'\nfrom = [1, 1]\ndelet = true\n");
  EXPECT_THAT(error_text([&] { open().products(); }), HasSubstr("0_0.toml:5: instance 0000000000000001"));
}

TEST_F(HandEdits, AndTheRulesAreExplained) {
  change(trees_.ids[0], {.remove = true});
  const Explanation deleted = explain_place(*world_, trees_.position(0).plan(), 1e-6);
  EXPECT_EQ(deleted.points.at(0).dropped_by.value().type, "hand edit");

  std::size_t on_the_road = 0;
  for (const Fate& fate : explain_place(*world_, {40, 22}, 30).points) {
    const bool is_seed = fate.path[0].node == "seeds";
    on_the_road += fate.dropped_by ? 1 : 0;
    EXPECT_EQ(fate.dropped_by ? fate.dropped_by->node : "", is_seed && fate.instances.empty() ? "clear" : "");
    EXPECT_TRUE(!fate.dropped_by || std::abs(fate.position.y - 22) < 6.1);
  }
  EXPECT_GT(on_the_road, 3U);

  std::vector<std::string> path;
  std::ranges::transform(explain_instance(*world_, trees_.ids[1], std::nullopt).path, std::back_inserter(path),
                         &Verdict::node);
  EXPECT_THAT(path, ElementsAre("seeds", "clear", "sunk", "trees"));
}

TEST_F(HandEdits, ExplainGivesTheValuesThatDecidedAtTheFurthestNode) {
  folder_.write("world.toml", folder_.read("world.toml") + R"(
spots = { type = "points", at = [{ at = [500, 0], age = 7 }] }
young = { type = "filter", points = "@spots", where = "age < 5" }
saplings = { type = "spawn", points = "@young", assets = "pine" }
low = { type = "filter", points = "@young.rest", where = "@ground < age" }
oaks = { type = "spawn", points = "@low", assets = "oak" }
)");
  const Verdict verdict = explain_place(open(), {500, 0}, 1e-6).points.at(0).dropped_by.value();
  EXPECT_EQ(verdict.node, "low");
  EXPECT_THAT(verdict.values, ElementsAre(testing::FieldsAre("age", "7"), testing::FieldsAre("@ground", "50")));
}

TEST_F(HandEdits, APinKeepsItsAttributesWhenTheRulesChangeOrDropIt) {
  folder_.replace(
      R"(trees = { type = "spawn", points = "@sunk")",
      R"(aged = { type = "set", points = "@sunk", values = { age = "2 + $lift", kind = "'old'", density = 0.25, color = "[1, 0, 0]" } }
trees = { type = "spawn", points = "@aged")");
  change(trees_.ids[0], {.pin = true});
  change(trees_.ids[0], {.move = Vec3{1, 0, 0}});
  for (const char* tuning : {"lift=5", "amount=0"}) {
    open({tuning});
    const Points pinned = instance(trees_.ids[0]);
    EXPECT_EQ(pinned.attributes.find("age")->parts[0][0], 2) << tuning;
    EXPECT_EQ(pinned.attributes.find("kind")->text(0), "old");
    EXPECT_EQ(pinned[Field::density][0], 0.25);
    EXPECT_EQ(pinned.vector(Field::red, 0), (Vec3{1, 0, 0}));
  }
}

TEST_F(HandEdits, CommentsInAnEntryStay) {
  change(trees_.ids[0], {.move = Vec3{1, 0, 0}});
  folder_.replace("spawn = \"trees\"\n", "spawn = \"trees\"  # keep\n# Off the path.\n", "overrides/0_0.toml");
  change(trees_.ids[0], {.move = Vec3{1, 0, 2}});
  EXPECT_THAT(folder_.read("overrides/0_0.toml"), HasSubstr("spawn = \"trees\"  # keep\n# Off the path.\nfrom"));
}

TEST_F(HandEdits, CommandsAtOnceTakeTurns) {
  std::deque<CroftProcess> commands;
  for (std::size_t row = 0; row < 8; ++row) {
    commands.emplace_back(folder_.path(),
                          std::vector<std::string>{"override", ".", id_text(trees_.ids[row]), "--delete"});
  }
  std::ranges::for_each(commands, [](CroftProcess& command) { EXPECT_EQ(command.wait().status, 0); });
  open();
  EXPECT_EQ(states().size(), 8U);
}

TEST_F(HandEdits, AnEditOfAnOutdatedFileIsNotSaved) {
  const FileView late = change_instance(*world_, trees_.ids[0], std::nullopt, {.remove = true});
  change(trees_.ids[1], {.remove = true});
  EXPECT_THAT(error_text([&] { late.saved(); }), HasSubstr("was changed by something else"));
  EXPECT_THAT(folder_.read("overrides/0_0.toml"), HasSubstr(id_text(trees_.ids[1])));
}

TEST_F(HandEdits, ExplainNamesTheEditOrTheBake) {
  const auto types = [](const Fate& fate) {
    std::vector<std::string_view> all;
    std::ranges::transform(fate.path, std::back_inserter(all), &Verdict::type);
    return all;
  };
  change(trees_.ids[0], {.move = Vec3{40, 0, 0}});
  change(trees_.ids[1], {.remove = true});
  const Fate moved = explain_instance(*world_, trees_.ids[0], std::nullopt);
  EXPECT_THAT(types(moved), ElementsAre("scatter", "difference", "transform", "spawn", "hand edit"));
  EXPECT_EQ(moved.path.back().position.x, trees_.position(0).x + 40);
  EXPECT_THAT(explain_instance(*world_, trees_.ids[1], std::nullopt).dropped_by.value().where.file,
              HasSubstr("0_0.toml"));
  EXPECT_THAT(explain_place(*world_, trees_.position(1).plan(), 0.001).points.at(0).dropped_by.value().where.file,
              HasSubstr("0_0.toml"));

  folder_.output_of({"bake", ".", "--node", "trees"});
  const Explanation baked = explain_place(open(), trees_.position(2).plan(), 0.001);
  ASSERT_EQ(baked.points.size(), 1U);
  EXPECT_EQ(types(baked.points[0]).back(), "bake");
  for (const std::size_t edited : {0, 1}) {
    EXPECT_EQ(explain_place(*world_, trees_.position(edited).plan(), 0.001).points.size(), 1U) << edited;
  }
}

}  // namespace
}  // namespace croft::test
