#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "croft/algorithms/points/poses.hpp"
#include "croft/core/hash_columns.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::copy_points {
namespace {

constexpr Input<Points> kSource{"source", "What to copy, around the origin. It must not go on for ever."};
constexpr Input<Points> kTargets{"targets", "Where the source's origin goes.", {.items = Items::each}};
constexpr Param<std::string> kMatch{"match",
                                    "An attribute of both. A target gets only the parts that have its value.",
                                    {.otherwise = "every target gets every part"}};
constexpr Param<bool> kInheritRotation{"inherit_rotation", "Whether a copy turns with its target.", {.initial = 1}};
constexpr Param<bool> kInheritScale{"inherit_scale", "Whether a copy grows with its target.", {.initial = 1}};
constexpr Param<std::string> kCopyRandom{
    "copy_random",
    "An attribute to write: one number from 0 to 1 for all parts of a copy. Set `seed` to it for more such draws.",
    {.otherwise = "none"}};
constexpr Output<Points> kCopies{"points",
                                 "The parts of every copy, with their own attributes and then their target's. "
                                 "Densities and colours are multiplied."};

constexpr std::size_t kMostPartsAtOnce = 50'000'000;

// The target and the part of the source that each new point comes from.
struct Pairs {
  Rows targets, parts;
};

Numbers products(const Numbers& of_targets, const Numbers& of_parts, const Pairs& pairs) {
  if (of_targets.is(1) || of_parts.is(1)) {
    return of_targets.is(1) ? of_parts.subset(pairs.parts) : of_targets.subset(pairs.targets);
  }
  Buffer<double> result(pairs.parts.size());
  for (std::size_t row = 0; row < result.size(); ++row) {
    result[row] = of_targets[pairs.targets[row]] * of_parts[pairs.parts[row]] + 0.0;
  }
  return result;
}

class Stamp {
 public:
  explicit Stamp(Setup& setup)
      : source_(setup.all_points(kSource)),
        match_(setup.value_or(kMatch, {})),
        turns_(setup[kInheritRotation]),
        grows_(setup[kInheritScale]),
        salt_(setup.salt()),
        place_(setup.place(kSource)) {
    const Values* keys = source_.attributes.find(match_);
    std::set<std::uint64_t> ids;
    for (std::uint32_t part = 0; part < source_.size; ++part) {
      groups_[keys != nullptr ? keys->parts[0][part] : 0].push_back(part);
      poses_.push_back(pose_of(source_, part));
      ids.insert(source_.ids[part]);
    }
    for (std::size_t part = 0; part < source_.size; ++part) {
      parents_.push_back(ids.contains(source_.parents[part]) ? source_.parents[part] : 0);
    }
    // An empty input may lack the columns that it declares.
    for (const auto& [name, type] : setup[kSource].attributes) {
      if (source_.attributes.find(name) == nullptr) {
        source_.attributes.set(name, Values::blank(type));
      }
    }
  }

  void declare(Layout& layout) const {
    Layout own;
    own.describe(source_);
    const double growth = grows_ ? layout.spill.scale : 1;
    Metres furthest = 0;
    for (const Pose& pose : poses_) {
      furthest = std::max(
          furthest, turns_ ? length(pose.position) : std::max(std::abs(pose.position.x), std::abs(pose.position.y)));
    }
    std::size_t most_parts = 0;
    for (const auto& group : groups_) {
      most_parts = std::max(most_parts, group.second.size());
    }
    layout.spill.move_by(Region{}.grown(furthest * growth));
    layout.spill.radius = own.spill.radius;
    layout.spill.scale = own.spill.scale * growth;
    layout.density *= static_cast<double>(most_parts);
    layout.origins.resalt(salt_);
    for (const auto& [name, type] : own.attributes) {
      layout.attributes[name] = type;
    }
  }

  Points onto(const Points& targets) const {
    const Pairs pairs = pair_up(targets);
    Points copies = inherited(targets, pairs);
    place(targets, pairs, copies);
    identify(targets, pairs, copies);
    return copies;
  }

 private:
  Pairs pair_up(const Points& targets) const {
    const Values* keys = match_.empty() ? nullptr : targets.attributes.find(match_);
    std::vector<std::span<const std::uint32_t>> chosen(targets.size);
    std::size_t count = 0;
    for (std::size_t target = 0; target < targets.size; ++target) {
      if (const auto group = groups_.find(keys != nullptr ? keys->parts[0][target] : 0); group != groups_.end()) {
        chosen[target] = group->second;
        count += group->second.size();
      }
    }
    if (count > kMostPartsAtOnce) {
      throw Error(place_, fmt::format("{} targets close together would get {} points; use fewer, or a smaller source",
                                      targets.size, count));
    }
    Pairs pairs{Rows(count), Rows(count)};
    for (std::uint32_t target = 0, row = 0; target < targets.size; ++target) {
      for (const std::uint32_t part : chosen[target]) {
        pairs.targets[row] = target;
        pairs.parts[row++] = part;
      }
    }
    return pairs;
  }

  // All that is taken over from one or the other.
  Points inherited(const Points& targets, const Pairs& pairs) const {
    Points given{.size = targets.size, .attributes = targets.attributes};
    for (const Attribute& own : source_.attributes) {
      given.attributes.erase(own.name);
    }
    for (const Field field : {Field::anchor_x, Field::anchor_y, Field::surface}) {
      given[field] = targets[field];
    }
    Points copies = given.subset(pairs.targets);
    for (const Attribute& own : source_.attributes) {
      Values values = own.values;
      std::ranges::for_each(values.parts, [&](Numbers& column) { column = column.subset(pairs.parts); });
      copies.attributes.set(own.name, std::move(values));
    }
    for (const Field field :
         {Field::min_x, Field::min_y, Field::min_z, Field::max_x, Field::max_y, Field::max_z, Field::steepness}) {
      copies[field] = source_[field].subset(pairs.parts);
    }
    for (const Field field : {Field::density, Field::red, Field::green, Field::blue}) {
      copies[field] = products(targets[field], source_[field], pairs);
    }
    return copies;
  }

  void place(const Points& targets, const Pairs& pairs, Points& copies) const {
    PoseColumns columns(copies.size);
    for (std::size_t row = 0; row < copies.size;) {
      const std::uint32_t target = pairs.targets[row];
      const Pose frame{targets.position(target), turns_ ? targets.rotation(target) : Quat{},
                       grows_ ? targets.scale(target) : Vec3{1, 1, 1}};
      for (; row < copies.size && pairs.targets[row] == target; ++row) {
        columns.set(row, placed_in(frame, poses_[pairs.parts[row]]));
      }
    }
    columns.give_to(copies);
  }

  void identify(const Points& targets, const Pairs& pairs, Points& copies) const {
    const Buffer<std::uint64_t> keys = random_bits({salt_}, targets.ids.expanded(targets.size).values());
    Buffer<std::uint64_t> ids(copies.size);
    Buffer<std::uint64_t> parents(copies.size);
    for (std::size_t row = 0; row < copies.size; ++row) {
      const std::uint32_t target = pairs.targets[row];
      const std::uint32_t part = pairs.parts[row];
      ids[row] = combine(keys[target], source_.ids[part]);
      parents[row] = parents_[part] != 0 ? combine(keys[target], parents_[part]) : targets.ids[target];
    }
    copies.ids = ids;
    copies.parents = parents;
    if (targets[Field::seed].is(0) && source_[Field::seed].is(0)) {
      return;
    }
    // Parts with one seed draw alike within each copy, and targets with one seed get copies that are alike.
    const Ids of_targets = targets.seeds();
    const Ids of_parts = source_.seeds();
    Buffer<double> seeds(copies.size);
    for (std::size_t row = 0; row < copies.size; ++row) {
      const std::uint32_t target = pairs.targets[row];
      const std::uint32_t part = pairs.parts[row];
      const bool seeded = targets[Field::seed][target] != 0 || source_[Field::seed][part] != 0;
      seeds[row] = seeded ? 1 + unit_fraction(combine(of_targets[target], of_parts[part])) : 0;
    }
    copies[Field::seed] = seeds;
  }

  Points source_;
  std::string match_;
  bool turns_, grows_;
  std::uint64_t salt_;
  Location place_;
  std::vector<Pose> poses_;
  /// 0 for a part whose parent is not in the source. It becomes a child of the target.
  std::vector<std::uint64_t> parents_;
  std::map<double, std::vector<std::uint32_t>> groups_;
};

void check_match(const Setup& setup) {
  const ValueType ours = setup.attribute_type(kMatch, kSource, setup[kMatch]);
  const ValueType theirs = setup.attribute_type(kMatch, kTargets, setup[kMatch]);
  if (part_count(ours) > 1 || (ours != theirs && !(is_numeric(ours) && is_numeric(theirs)))) {
    setup.fail(kMatch, fmt::format("{} is a {} on the source and a {} on the targets; match numbers, or strings",
                                   in_quotes(setup[kMatch]), type_name(ours), type_name(theirs)));
  }
}

Evaluate prepare(Setup& setup) {
  if (setup.given(kMatch)) {
    check_match(setup);
  }
  const std::string draw = setup.value_or(kCopyRandom, {});
  if (setup.given(kCopyRandom)) {
    if (setup[kSource].attributes.contains(draw) || draw == setup.value_or(kMatch, {})) {
      setup.fail(kCopyRandom, fmt::format("the source has an attribute {}; use another name", in_quotes(draw)));
    }
    setup.add_attribute(kCopyRandom, kCopies, draw, ValueType::number);
  }
  const auto stamp = std::make_shared<const Stamp>(setup);
  stamp->declare(setup[kCopies]);
  return [=, random = setup.random("copy")](Run& run) {
    Points targets = run[kTargets];
    if (!draw.empty()) {
      targets.attributes.set(draw, {ValueType::number, {random_numbers(random, targets.seeds().values())}});
    }
    run.set(kCopies, stamp->onto(targets));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "copy_points",
    .family = "Assemblies",
    .summary = "Stamps a copy of some points onto each target. A copy belongs whole to its target's cell.",
    .reach = "all of `source`",
    .pins = {kSource, kTargets, kMatch, kInheritRotation, kInheritScale, kCopyRandom, kCopies},
    .example = R"(source = "@sapling"
targets = "@crowd"
copy_random = "luck")",
    .prepare = prepare,
};

}  // namespace croft::nodes::copy_points
