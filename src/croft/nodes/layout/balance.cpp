#include "croft/algorithms/layout/balance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "croft/core/maths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/nodes/layout_areas.hpp"
#include "croft/nodes/plan_circles.hpp"

namespace croft::nodes::balance {
namespace {

using namespace layout_areas;

constexpr Input<Points> kCandidates{"candidates", "Where the middles of things may go."};
constexpr Input<Points> kAmong{
    "among", "What is there already. It counts in the balance, and is kept clear of.", {.otherwise = "nothing"}};
constexpr Input<Points> kCenter{
    "center", "The reference point, in each area.", {.otherwise = "the middle of the floor"}};
constexpr Param<Weights> kAssets{"assets", "What to place, each in proportion to its weight.", {.min = 0}};
constexpr Param<int> kCount{"count",
                            "How many, in each area. It is an error if they do not fit.",
                            {.min = 0, .max = 1e6, .otherwise = "`share` decides"}};
constexpr Param<double> kShare{"share",
                               "In place of `count`: up to this share of the candidates is filled.",
                               {.initial = 0.5, .min = 0, .max = 1}};
constexpr Param<std::string> kOnly{
    "only",
    "A string attribute of the candidates. Each takes only assets whose names start with it.",
    {.otherwise = "any takes any", .attribute_of = "candidates"}};
constexpr Param<std::string> kWeight{"weight",
                                     "An attribute of `among`, and a property of the assets.",
                                     {.otherwise = "the area of each one's circle", .attribute_of = "among"}};
constexpr Param<Metres> kGap{
    "gap", "The least between two circles.", {.initial = 0, .min = 0, .max = 1e3, .unit = "m"}};
constexpr Param<Range> kYaw{"yaw",
                            "Each is turned at random within this.",
                            {.initial = {0, 360}, .min = -3600, .max = 3600, .unit = "degrees"}};
constexpr Param<bool> kLevel{"level", "Puts them at the area's height, and not at their candidate's.", {.initial = 0}};
constexpr Output<Points> kPlaced{"points",
                                 "With `asset`, its bounds, the `order` of placing, and their candidate's attributes."};

struct Thing {
  std::string name;
  double share = 0, weight = 0;
  Circle circle;
  Box bounds;
};

// Whole numbers in those proportions that add up to the total. The largest remainders are rounded up.
std::vector<std::size_t> shared_out(std::size_t total, std::span<const double> shares) {
  const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  std::vector<std::size_t> counts(shares.size());
  std::vector<double> lacks(shares.size());
  for (std::size_t index = 0; index < shares.size() && sum > 0; ++index) {
    const double exact = static_cast<double>(total) * shares[index] / sum;
    counts[index] = static_cast<std::size_t>(exact);
    lacks[index] = shares[index] > 0 ? exact - std::floor(exact) : -kInfinity;
  }
  for (std::size_t given = std::accumulate(counts.begin(), counts.end(), std::size_t{0}); given < total && sum > 0;
       ++given) {
    const auto most = std::ranges::max_element(lacks);
    ++counts[most - lacks.begin()];
    *most -= 1;
  }
  return counts;
}

Vec2 centroid_of(const std::vector<Polygon>& polygons, Vec2 near) {
  Vec2 moment;
  double twice_area = 0;
  for (const Polygon& polygon : polygons) {
    for (const Loop& loop : polygon) {
      for (std::size_t at = 0; at < loop.size(); ++at) {
        const Vec2 a = loop[at] - near;
        const Vec2 b = loop[(at + 1) % loop.size()] - near;
        twice_area += cross(a, b);
        moment = moment + (a + b) * cross(a, b);
      }
    }
  }
  return twice_area > 0 ? near + moment * (1 / (3 * twice_area)) : near;
}

std::vector<Thing> things_for(const Setup& setup) {
  std::vector<Thing> things;
  for (const Weight& entry : setup[kAssets]) {
    const Asset& asset = setup.asset(entry.name, entry.where);
    const Circle circle = circle_of(asset);
    const Values* own = setup.given(kWeight) ? asset.properties.find(setup[kWeight]) : nullptr;
    if (setup.given(kWeight) && (own == nullptr || !is_numeric(own->type))) {
      setup.fail(kWeight, fmt::format("the asset {} has no number {} among its properties; add it",
                                      in_quotes(asset.name), in_quotes(setup[kWeight])));
    }
    if (entry.weight > 0) {
      things.push_back({asset.name, entry.weight,
                        own != nullptr ? own->parts[0][0] : kPi * circle.radius * circle.radius, circle, asset.bounds});
    }
  }
  if (things.empty()) {
    setup.fail(kAssets, R"(it has nothing to place; give "assets" a weight above 0, as in assets = { crate = 1 })");
  }
  return things;
}

class Placer {
 public:
  explicit Placer(Setup& setup)
      : things_(things_for(setup)),
        among_(if_given(setup, kAmong)),
        floor_(if_given(setup, kOptionalFloor)),
        avoid_(if_given(setup, kAvoid)),
        center_(if_given(setup, kCenter)),
        circles_(setup, among_ != nullptr ? setup[kAmong] : Layout()),
        count_(setup.given(kCount) ? std::optional<std::size_t>(setup[kCount]) : std::nullopt),
        only_(setup.given(kOnly) ? setup.attribute(kOnly, kCandidates, ValueType::text) : ""),
        weight_(setup.given(kWeight) && among_ != nullptr ? setup.attribute(kWeight, kAmong, ValueType::number) : ""),
        share_(setup[kShare]),
        exponent_(setup[kExponent]),
        gap_(setup[kGap]),
        yaw_(setup[kYaw]),
        is_level_(setup[kLevel]),
        salt_(setup.salt()),
        rank_(setup.random("rank")),
        turn_(setup.random("yaw")),
        place_(setup.place(kCount)),
        assets_place_(setup.place(kAssets)) {}

  Metres largest(double (*measure)(const Thing&)) const { return measure(std::ranges::max(things_, {}, measure)); }

  std::vector<Data> operator()(Survey& survey, const Area& area) const {
    Points candidates = area.points_on(survey, kCandidates);
    Rows order = rows_where(candidates.size, [](std::size_t /*row*/) { return true; });
    std::ranges::sort(order, {}, [&](std::uint32_t row) { return rank_.bits(candidates.ids[row]); });
    candidates = candidates.subset(order);

    const Metres widest = largest([](const Thing& thing) { return thing.circle.radius; });
    const Room room(area.room_on(survey, floor_, avoid_));
    std::vector<BalanceSite> sites(candidates.size);
    for (std::size_t row = 0; row < sites.size(); ++row) {
      const Vec2 place = candidates.position(row).plan();
      sites[row] = {place, room.clearance(place, widest + 2 * kFloorSlack) - kFloorSlack};
    }
    std::vector<const Thing*> things;
    const std::vector<BalanceKind> kinds = stock_for(candidates, sites, things);
    BalanceTask task{{reference_in(survey, area), exponent_}, {}, sites, kinds, gap_,
                     [&] { survey.check_cancelled(); }};
    CircleSet taken(widest + gap_);
    const Points among = among_ != nullptr ? area.points_on(survey, kAmong) : Points();
    for (std::size_t row = 0; row < among.size; ++row) {
      const Circle circle = circles_.of(among, row);
      const double weight =
          weight_.empty() ? kPi * circle.radius * circle.radius : among.attributes.find(weight_)->parts[0][row];
      task.pull = task.pull + task.law.pull(circle.center) * weight;
      taken.add(circle);
    }
    const std::vector<BalancePlacing> placed = place_in_balance(task, taken);
    if (count_ && placed.size() < *count_ && !sites.empty()) {
      refuse(task, placed, things);
    }
    if (count_.value_or(0) > 0 && sites.empty()) {
      survey.warn({place_, "it has no candidates, so nothing is placed"});
    }
    return {points_for(candidates, placed, things, area)};
  }

 private:
  Vec2 reference_in(Survey& survey, const Area& area) const {
    const Points given = center_ != nullptr ? area.points_on(survey, kCenter) : Points();
    return given.size > 0 ? given.position(0).plan()
                          : centroid_of(area.room_on(survey, floor_, nullptr), area.bounds.center());
  }

  // Gives each site its group.
  std::vector<BalanceKind> stock_for(const Points& candidates, std::span<BalanceSite> sites,
                                     std::vector<const Thing*>& things) const {
    std::map<std::string, std::vector<std::uint32_t>> groups;
    for (std::uint32_t row = 0; row < sites.size(); ++row) {
      groups[only_.empty() ? "" : candidates.attributes.find(only_)->text(row)].push_back(row);
    }
    std::vector<double> sizes;
    std::ranges::transform(groups, std::back_inserter(sizes), [](const auto& group) { return group.second.size(); });
    const auto total = static_cast<std::size_t>(std::round(share_ * static_cast<double>(sites.size())));
    const std::vector<std::size_t> totals = shared_out(count_.value_or(total), sizes);
    std::vector<BalanceKind> kinds;
    for (std::uint32_t group = 0; const auto& [word, rows] : groups) {
      std::ranges::for_each(rows, [&](std::uint32_t row) { sites[row].group = group; });
      std::vector<double> shares;
      shares.reserve(things_.size());
      for (const Thing& thing : things_) {
        shares.push_back(thing.name.starts_with(word) ? thing.share : 0);
      }
      if (std::ranges::max(shares) == 0) {
        throw Error(assets_place_, fmt::format(R"(no name in "assets" starts with {}, as some candidates ask; add one)",
                                               in_quotes(word)));
      }
      for (std::size_t index = 0; const std::size_t count : shared_out(totals[group], shares)) {
        if (const Thing& thing = things_[index++]; count > 0) {
          kinds.push_back({thing.weight, thing.circle.radius, count, group});
          things.push_back(&thing);
        }
      }
      ++group;
    }
    return kinds;
  }

  // Blames the largest of those that are left over.
  [[noreturn]] void refuse(const BalanceTask& task, std::span<const BalancePlacing> placed,
                           std::span<const Thing* const> things) const {
    std::uint32_t worst = 0;
    for (std::uint32_t kind = 0, found = 0; kind < task.kinds.size(); ++kind) {
      const bool is_short =
          std::cmp_less(std::ranges::count(placed, kind, &BalancePlacing::kind), task.kinds[kind].count);
      worst = is_short && (found++ == 0 || task.kinds[kind].radius > task.kinds[worst].radius) ? kind : worst;
    }
    const BalanceKind& kind = task.kinds[worst];
    const auto roomy = static_cast<std::size_t>(std::ranges::count_if(
        task.sites, [&](const BalanceSite& site) { return site.group == kind.group && site.room >= kind.radius; }));
    const std::string cause =
        task.sites.size() < std::min(*count_, 2 * placed.size())
            ? fmt::format(R"(there are only {} "candidates"; give more, or lower "count")", task.sites.size())
        : roomy < kind.count && std::cmp_less_equal(roomy, 2 * std::ranges::count(placed, worst, &BalancePlacing::kind))
            ? fmt::format(
                  R"(the "floor" has room for {}, which is {:.3g} m across, at only {} candidates; enlarge it, )"
                  R"(or give smaller "assets")",
                  in_quotes(things[worst]->name), 2 * kind.radius, roomy)
            : fmt::format(
                  R"(at every candidate that is left, {} would come within "gap" of another thing; lower "count" )"
                  R"(or "gap", or give more "candidates")",
                  in_quotes(things[worst]->name));
    throw Error(place_, fmt::format("only {} of the {} things fit, because {}", placed.size(), *count_, cause));
  }

  Points points_for(const Points& candidates, std::span<const BalancePlacing> placed,
                    std::span<const Thing* const> things, const Area& area) const {
    std::vector<PointRow> rows;
    std::vector<std::uint32_t> sites;
    std::vector<std::string_view> names;
    for (const BalancePlacing& one : placed) {
      const Thing& thing = *things[one.kind];
      const std::uint64_t id = candidates.ids[sites.emplace_back(one.site)];
      const Quat turn = turn_about({0, 0, 1}, yaw_.at(turn_.fraction(id)));
      Vec3 position = candidates.position(one.site) - rotate(turn, {thing.circle.center.x, thing.circle.center.y, 0});
      position.z = is_level_ ? area.level : position.z;
      rows.push_back(
          {.id = combine(salt_, id), .position = position, .rotation = turn, .bounds = thing.bounds, .parent = id});
      names.push_back(thing.name);
    }
    Points points = points_from(rows);
    const Points chosen = candidates.subset(sites);
    points.attributes = chosen.attributes;
    points[Field::surface] = is_level_ ? Numbers() : chosen[Field::surface];
    std::vector<double> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    set_numbers(points, "order", ValueType::integer, order);
    set_texts(points, kAssetAttribute, names);
    return points;
  }

  std::vector<Thing> things_;
  const Pin *among_, *floor_, *avoid_, *center_;
  PlanCircles circles_;
  std::optional<std::size_t> count_;
  std::string only_, weight_;
  double share_, exponent_;
  Metres gap_;
  Range yaw_;
  bool is_level_;
  std::uint64_t salt_;
  Random rank_, turn_;
  Location place_, assets_place_;
};

Evaluate prepare(Setup& setup) {
  if (setup.given(kCount) && setup.given(kShare)) {
    setup.fail(kShare, R"(give either "count" or "share")");
  }
  const Placer placer(setup);
  Layout& layout = setup[kPlaced];
  layout.attributes = setup[kCandidates].attributes;
  layout.attributes["order"] = ValueType::integer;
  layout.attributes[std::string(kAssetAttribute)] = ValueType::text;
  layout.surfaces = setup[kCandidates].surfaces;
  layout.density = std::min(setup[kCandidates].density, 1.0);
  layout.spill.radius = placer.largest([](const Thing& thing) { return radius_of(thing.bounds); });
  return in_each_area(setup, placer.largest([](const Thing& thing) { return length(thing.circle.center); }), placer);
}

}  // namespace

extern const NodeType kType{
    .name = "balance",
    .family = "Layout",
    .summary = "Places things so that they balance each other about a point, and no two of their circles overlap.",
    .reach = "its whole `area`",
    .pins = {kCandidates, kAmong, kOptionalFloor, kAvoid, kCenter, kAreas, kRectangle, kAssets, kCount, kShare, kOnly,
             kWeight, kExponent, kGap, kYaw, kLevel, kPlaced},
    .example = R"(candidates = "@crowd"
among = "@landmarks"
assets = { pine = 3, oak = 1 }
count = 40)",
    .prepare = prepare,
};

}  // namespace croft::nodes::balance
