#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/points/point_stamp.hpp"
#include "croft/core/hash_columns.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/node.hpp"
#include "croft/nodes/blank_attributes.hpp"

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

void declare_copies(const PointStamp& stamp, const PointStamp::Options& options, Layout& layout) {
  const Points& source = stamp.parts();
  Layout own;
  own.describe(source);
  const double growth = options.grows ? layout.spill.scale : 1;
  Metres furthest = 0;
  for (std::size_t part = 0; part < source.size; ++part) {
    const Vec3 at = source.position(part);
    furthest = std::max(furthest, options.turns ? length(at) : std::max(std::abs(at.x), std::abs(at.y)));
  }
  layout.spill.move_by(Region{}.grown(furthest * growth));
  layout.spill.radius = own.spill.radius;
  layout.spill.scale = own.spill.scale * growth;
  layout.density *= static_cast<double>(stamp.most_parts());
  layout.origins.resalt(options.salt);
  for (const auto& [name, type] : own.attributes) {
    layout.attributes[name] = type;
  }
}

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
  const PointStamp::Options options{setup.value_or(kMatch, {}), setup[kInheritRotation], setup[kInheritScale],
                                    setup.salt(), setup.place(kSource)};
  const auto stamp = std::make_shared<const PointStamp>(
      with_attributes(setup.all_points(kSource), setup[kSource].attributes), options);
  declare_copies(*stamp, options, setup[kCopies]);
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
