#include <fmt/core.h>

#include <queue>

#include "croft/graph/node.hpp"

namespace croft::nodes::pick {
namespace {

constexpr Input<Points> kPoints{"points", "The points to pick from.", {.items = Items::together}};
constexpr Param<int> kCount{"count", "How many.", {.min = 0, .max = 1e7}};
constexpr Param<Region> kArea{
    "area", "Where to pick.", {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "the world's bounds"}};
constexpr Output<Points> kPicked{"picked", "Exactly that many, or all in the area if it holds fewer."};
constexpr Output<Points> kRest{"rest", "The others, also those outside the area."};

// The survey finds only the last rank that is picked, so no tile needs the others' points. A table holds doubles, so
// the rank is stored in halves; with none picked it has no row.
Table cut_at(const std::priority_queue<std::uint64_t>& lowest) {
  Table cut;
  if (!lowest.empty()) {
    cut.size = 1;
    cut.attributes.set(
        "rank",
        {ValueType::vector, {static_cast<double>(lowest.top() >> 32), static_cast<double>(lowest.top() & 0xffffffff)}});
  }
  return cut;
}

std::uint64_t last_rank(const Table& cut) {
  const auto& halves = cut.attributes.find("rank")->parts;
  return static_cast<std::uint64_t>(halves[0][0]) << 32 | static_cast<std::uint64_t>(halves[1][0]);
}

Evaluate prepare(Setup& setup) {
  const auto count = static_cast<std::size_t>(setup[kCount]);
  const Region area = setup.area(kArea);
  const Random rank = setup.random("rank");
  setup[kPicked].density = std::min(setup[kPoints].density, static_cast<double>(count) / area.area());
  setup[kPicked].extent = overlap(setup[kPoints].extent, anchors_of(area, setup[kPoints].spill));
  setup.divides();
  setup.survey([=, place = setup.place(kCount)](Survey& survey) {
    std::priority_queue<std::uint64_t> lowest;
    survey.scan(kPoints, area, [&](const Data& part) {
      const auto& points = std::get<Points>(part);
      for (std::size_t row = 0; row < points.size && count > 0; ++row) {
        if (const std::uint64_t bits = rank.bits(points.ids[row]); lowest.size() < count) {
          lowest.push(bits);
        } else if (bits < lowest.top()) {
          lowest.pop();
          lowest.push(bits);
        }
      }
    });
    if (lowest.size() < count) {
      survey.warn({place, fmt::format("its area holds only {} points, not {}; all are picked", lowest.size(), count)});
    }
    return std::vector<Data>{cut_at(lowest)};
  });
  return [=](Run& run) {
    const Points& points = run[kPoints];
    const bool any = run.surveyed<Table>().size > 0;
    const std::uint64_t last = any ? last_rank(run.surveyed<Table>()) : 0;
    run.split(points, kPicked, kRest, [&](std::size_t row) {
      return any && rank.bits(points.ids[row]) <= last && area.contains(points[Field::x][row], points[Field::y][row]);
    });
  };
}

}  // namespace

extern const NodeType kType{
    .name = "pick",
    .family = "Point selection",
    .summary = "Picks an exact number of points at random.",
    .reach = "its whole `area`",
    .pins = {kPoints, kCount, kArea, kPicked, kRest},
    .example = R"(points = "@crowd"
count = 10)",
    .prepare = prepare,
};

}  // namespace croft::nodes::pick
