#include <cfenv>
#include <thread>

#include "croft/croft.h"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;
using Places = std::map<std::uint64_t, std::array<double, 3>>;
using CellId = std::tuple<double, std::int64_t, std::int64_t>;

std::string message_of(croft_error* error) {
  std::string message = croft_error_message(error);
  croft_error_free(error);
  return message;
}

// It frees the result.
Places places_in(croft_result* result) {
  Places places;
  for (std::size_t index = 0; const croft_instances* batch = croft_result_instances(result, index); ++index) {
    for (std::size_t row = 0; row < batch->count; ++row) {
      std::copy_n(batch->positions + 3 * row, 3, places[batch->ids[row]].begin());
    }
  }
  croft_result_free(result);
  return places;
}

class CApi : public testing::Test {
 protected:
  ~CApi() override {
    croft_world_free(world_);
    croft_streamer_free(streamer_);
  }

  void open(const std::string& inner = "") {
    ASSERT_EQ(message_of(croft_world_open((folder_ / inner).c_str(), nullptr, &world_)), "");
  }
  void stream(bool own_threads, bool follow_files = false) {
    const croft_streamer_options options{sizeof(options), own_threads, follow_files};
    ASSERT_EQ(message_of(croft_streamer_new(world_, &options, &streamer_)), "");
  }
  void view_from(double x, double y) {
    ASSERT_EQ(croft_streamer_set_viewers(streamer_, std::array{x, y}.data(), 1), nullptr);
  }

  Places generated(croft_region region = {0, 0, 256, 256}) {
    croft_result* result = nullptr;
    EXPECT_EQ(message_of(croft_world_generate(world_, region, &result)), "");
    return places_in(result);
  }

  // Does all the work, and returns the cells of each kind of event, in order.
  std::map<croft_event_kind, std::vector<CellId>> settle() {
    while (croft_streamer_work(streamer_, 1)) {
    }
    std::map<croft_event_kind, std::vector<CellId>> events;
    for (croft_event event; croft_streamer_poll(streamer_, &event);) {
      const CellId cell = events[event.kind].emplace_back(event.cell_size, event.cell_x, event.cell_y);
      if (event.kind <= CROFT_CELL_REPLACED) {
        EXPECT_EQ(held_.erase(cell), event.kind == CROFT_CELL_IN ? 0U : 1U);
      }
      if (event.result != nullptr) {
        held_[cell] = places_in(event.result);
      }
      errors_ += message_of(event.error);
    }
    return events;
  }

  std::map<croft_event_kind, std::vector<CellId>> wait_for(croft_event_kind kind) {
    auto events = settle();
    for (int wait = 0; wait < 3000 && !events.contains(kind); ++wait, events = settle()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return events;
  }

  Places all_held() const {
    Places all;
    for (const auto& cell : held_) {
      all.insert(cell.second.begin(), cell.second.end());
    }
    return all;
  }

  WorldFolder folder_;
  croft_world* world_ = nullptr;
  croft_streamer* streamer_ = nullptr;
  std::map<CellId, Places> held_;
  std::string errors_;
};

TEST_F(CApi, GeneratesWhatTheCommandLineBuildsOnAnyThreads) {
  open();
  const Places whole = generated();
  folder_.output_of({"build", ".", "--format", "csv"});
  EXPECT_EQ(whole.size() + 1, static_cast<std::size_t>(std::ranges::count(folder_.read("out/instances.csv"), '\n')));
  std::array<Places, 4> parts;
  {
    std::vector<std::jthread> threads;
    threads.reserve(parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part) {
      threads.emplace_back([&, part] {
        std::fesetround(FE_UPWARD);
        parts[part] = generated({64.0 * part, 0, 64.0 * part + 64, 256});
      });
    }
  }
  std::for_each(parts.begin() + 1, parts.end(), [&](Places& part) { parts[0].merge(part); });
  EXPECT_TRUE(parts[0] == whole);
}

TEST_F(CApi, GivesTerrainMeshesAttributesAndAssetsAsFlatArrays) {
  open();
  croft_result* result = nullptr;
  ASSERT_EQ(croft_world_generate(world_, {64, 64, 128, 128}, &result), nullptr);
  const croft_terrain* terrain = croft_result_terrain(result, 0);
  EXPECT_THAT(std::tuple(terrain->first_column, terrain->columns, terrain->material_count),
              testing::FieldsAre(32, 33, 2));
  EXPECT_NEAR(terrain->heights[1] - terrain->heights[0], 0.2, 1e-5);
  EXPECT_EQ(terrain->weights[0], 1);
  EXPECT_EQ(croft_terrain_level(terrain, 0)->index_count, 32U * 32 * 6);
  EXPECT_LT(croft_terrain_level(terrain, 3)->index_count, 32U * 32);
  EXPECT_EQ(croft_terrain_level(terrain, 9), nullptr);
  EXPECT_EQ(croft_result_terrain(result, 1), nullptr);
  EXPECT_EQ(croft_result_mesh(result, 0)->index_count, 36U);
  EXPECT_GT(croft_result_proxy(result, 0)->index_count, 0U);
  croft_result_free(result);

  ASSERT_EQ(croft_world_generate(world_, {0, 0, 256, 256}, &result), nullptr);
  const croft_instances* towers = croft_result_instances(result, 0);
  EXPECT_STREQ(towers->asset, "oak");
  EXPECT_STREQ(croft_instances_attribute(towers, 0)->name, "timber");
  EXPECT_EQ(croft_instances_attribute(towers, 0)->numbers[towers->count - 1], 3);
  croft_result_free(result);

  croft_catalog* catalog = nullptr;
  ASSERT_EQ(croft_world_catalog(world_, &catalog), nullptr);
  const croft_asset* pine = croft_catalog_asset(catalog, 0);
  EXPECT_THAT(std::vector(pine->lod_distances, pine->lod_distances + pine->lod_count), testing::ElementsAre(0, 40));
  EXPECT_LT(croft_asset_part(pine, 1, 0)->index_count, croft_asset_part(pine, 0, 0)->index_count);
  EXPECT_STREQ(croft_catalog_ground(catalog, 1)->name, "rock");
  croft_catalog_free(catalog);
}

TEST_F(CApi, ReturnsErrorsAndStaysAsItWas) {
  EXPECT_THAT(message_of(croft_world_open((folder_ / "none").c_str(), nullptr, &world_)), HasSubstr("no such file"));
  EXPECT_THAT(message_of(croft_world_open(nullptr, nullptr, &world_)), HasSubstr("`path` is NULL"));
  open();
  const Places before = generated();
  EXPECT_THAT(message_of(croft_world_set(world_, "amout", "1")), HasSubstr(R"(did you mean "amount")"));
  croft_result* result = nullptr;
  EXPECT_THAT(message_of(croft_world_generate(world_, {0, 0, NAN, 1}, &result)), HasSubstr("west < east"));
  EXPECT_TRUE(generated() == before);
  ASSERT_EQ(croft_world_set(world_, "amount", "0.04"), nullptr);
  EXPECT_GT(generated().size(), before.size() + 1000);
}

TEST_F(CApi, StreamsAWorldWithoutBoundsNearestFirst) {
  folder_.replace("bounds = [0, 0, 256, 256]\n", "");
  EXPECT_THAT(folder_.run({"build", "."}).errors, HasSubstr("--region"));
  open();
  stream(false);
  ASSERT_EQ(croft_streamer_set_radius(streamer_, 0, 0), nullptr);
  ASSERT_EQ(croft_streamer_set_radius(streamer_, 32, 40), nullptr);
  view_from(-3200016, 3200010);
  const std::vector<CellId> in = settle()[CROFT_CELL_IN];
  ASSERT_EQ(in.size(), 2U + 9);
  EXPECT_EQ(in[0], CellId(32, -100001, 100000));
  EXPECT_EQ(in[3], CellId(32, -100001, 99999));
  const Places all = generated({-3200032, 3200000, -3200000, 3200032});
  EXPECT_TRUE(std::ranges::includes(all, held_.at(in[0])));

  // The middle stop is left before any work is done on it.
  view_from(5000, 5000);
  view_from(16, 10);
  auto events = settle();
  EXPECT_EQ(events[CROFT_CELL_OUT].size(), in.size());
  EXPECT_EQ(events[CROFT_CELL_IN].size(), in.size());
}

TEST_F(CApi, FollowsSavedEditsAndReplacesOnlyWhatChanged) {
  open();
  stream(true, true);
  ASSERT_EQ(croft_streamer_set_radius(streamer_, 0, 1000), nullptr);
  view_from(0, 0);
  EXPECT_EQ(settle()[CROFT_CELL_IN].size(), 81U);
  EXPECT_TRUE(all_held() == generated());

  folder_.replace("[40, 24]", "[40, = 44]");
  wait_for(CROFT_FAILED);
  EXPECT_THAT(errors_, HasSubstr("world.toml:20"));
  folder_.replace("[40, = 44]", "[40, 44]");
  EXPECT_THAT(wait_for(CROFT_CELL_REPLACED)[CROFT_CELL_REPLACED],
              testing::ElementsAre(CellId(64, 0, 0), CellId(64, 1, 0)));
  EXPECT_TRUE(all_held() == generated());

  ASSERT_EQ(croft_world_set(world_, "amount", "0.01"), nullptr);
  EXPECT_EQ(settle()[CROFT_CELL_REPLACED].size(), 16U);
  EXPECT_TRUE(all_held() == generated());
}

TEST_F(CApi, StreamsAStoredBuildAndFollowsTheNext) {
  folder_.output_of({"build", ".", "--format", "cells"});
  open();
  const Places live = generated();
  croft_world_free(world_);
  open("out");
  EXPECT_THAT(message_of(croft_world_set_seed(world_, 3)), HasSubstr("finished build"));
  stream(true, true);
  ASSERT_EQ(croft_streamer_set_radius(streamer_, 0, 1000), nullptr);
  view_from(0, 0);
  settle();
  EXPECT_TRUE(all_held() == live);

  folder_.replace("12], size = 6", "12], size = 7");
  folder_.output_of({"build", ".", "--format", "cells"});
  EXPECT_THAT(wait_for(CROFT_CELL_REPLACED)[CROFT_CELL_REPLACED], testing::ElementsAre(CellId(64, 1, 1)));
}

}  // namespace
}  // namespace croft::test
