#include "croft/algorithms/points/point_stamp.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/hash_columns.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostPartsAtOnce = 50'000'000;

Numbers products(const Numbers& of_targets, const Numbers& of_parts, const Rows& targets, const Rows& parts) {
  if (of_targets.is(1) || of_parts.is(1)) {
    return of_targets.is(1) ? of_parts.subset(parts) : of_targets.subset(targets);
  }
  Buffer<double> result(parts.size());
  for (std::size_t row = 0; row < result.size(); ++row) {
    result[row] = of_targets[targets[row]] * of_parts[parts[row]] + 0.0;
  }
  return result;
}

}  // namespace

PointStamp::PointStamp(Points parts, Options options) : parts_(std::move(parts)), options_(std::move(options)) {
  const Values* keys = parts_.attributes.find(options_.match);
  std::set<std::uint64_t> ids;
  for (std::uint32_t part = 0; part < parts_.size; ++part) {
    groups_[keys != nullptr ? keys->parts[0][part] : 0].push_back(part);
    poses_.push_back(pose_of(parts_, part));
    ids.insert(parts_.ids[part]);
  }
  for (std::size_t part = 0; part < parts_.size; ++part) {
    parents_.push_back(ids.contains(parts_.parents[part]) ? parts_.parents[part] : 0);
  }
}

std::size_t PointStamp::most_parts() const {
  std::size_t most = 0;
  for (const auto& group : groups_) {
    most = std::max(most, group.second.size());
  }
  return most;
}

Points PointStamp::onto(const Points& targets) const {
  const Pairs pairs = pair_up(targets);
  Points copies = inherited(targets, pairs);
  place(targets, pairs, copies);
  identify(targets, pairs, copies);
  return copies;
}

PointStamp::Pairs PointStamp::pair_up(const Points& targets) const {
  const Values* keys = options_.match.empty() ? nullptr : targets.attributes.find(options_.match);
  std::vector<std::span<const std::uint32_t>> chosen(targets.size);
  std::size_t count = 0;
  for (std::size_t target = 0; target < targets.size; ++target) {
    if (const auto group = groups_.find(keys != nullptr ? keys->parts[0][target] : 0); group != groups_.end()) {
      chosen[target] = group->second;
      count += group->second.size();
    }
  }
  if (count > kMostPartsAtOnce) {
    throw Error(options_.place,
                fmt::format("{} targets close together would get {} points; use fewer, or a smaller source",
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
Points PointStamp::inherited(const Points& targets, const Pairs& pairs) const {
  Points given{.size = targets.size, .attributes = targets.attributes};
  for (const Attribute& own : parts_.attributes) {
    given.attributes.erase(own.name);
  }
  for (const Field field : {Field::anchor_x, Field::anchor_y, Field::surface}) {
    given[field] = targets[field];
  }
  Points copies = given.subset(pairs.targets);
  for (const Attribute& own : parts_.attributes) {
    Values values = own.values;
    std::ranges::for_each(values.parts, [&](Numbers& column) { column = column.subset(pairs.parts); });
    copies.attributes.set(own.name, std::move(values));
  }
  for (const Field field :
       {Field::min_x, Field::min_y, Field::min_z, Field::max_x, Field::max_y, Field::max_z, Field::steepness}) {
    copies[field] = parts_[field].subset(pairs.parts);
  }
  for (const Field field : {Field::density, Field::red, Field::green, Field::blue}) {
    copies[field] = products(targets[field], parts_[field], pairs.targets, pairs.parts);
  }
  return copies;
}

void PointStamp::place(const Points& targets, const Pairs& pairs, Points& copies) const {
  PoseColumns columns(copies.size);
  for (std::size_t row = 0; row < copies.size;) {
    const std::uint32_t target = pairs.targets[row];
    const Pose frame{targets.position(target), options_.turns ? targets.rotation(target) : Quat{},
                     options_.grows ? targets.scale(target) : Vec3{1, 1, 1}};
    for (; row < copies.size && pairs.targets[row] == target; ++row) {
      columns.set(row, placed_in(frame, poses_[pairs.parts[row]]));
    }
  }
  columns.give_to(copies);
}

void PointStamp::identify(const Points& targets, const Pairs& pairs, Points& copies) const {
  const Buffer<std::uint64_t> keys = random_bits({options_.salt}, targets.ids.expanded(targets.size).values());
  Buffer<std::uint64_t> ids(copies.size);
  Buffer<std::uint64_t> parents(copies.size);
  for (std::size_t row = 0; row < copies.size; ++row) {
    const std::uint32_t target = pairs.targets[row];
    const std::uint32_t part = pairs.parts[row];
    ids[row] = combine(keys[target], parts_.ids[part]);
    parents[row] = parents_[part] != 0 ? combine(keys[target], parents_[part]) : targets.ids[target];
  }
  copies.ids = ids;
  copies.parents = parents;
  if (targets[Field::seed].is(0) && parts_[Field::seed].is(0)) {
    return;
  }
  // Parts with one seed draw alike within each copy, and targets with one seed get copies that are alike.
  const Ids of_targets = targets.seeds();
  const Ids of_parts = parts_.seeds();
  Buffer<double> seeds(copies.size);
  for (std::size_t row = 0; row < copies.size; ++row) {
    const std::uint32_t target = pairs.targets[row];
    const std::uint32_t part = pairs.parts[row];
    const bool seeded = targets[Field::seed][target] != 0 || parts_[Field::seed][part] != 0;
    seeds[row] = seeded ? 1 + unit_fraction(combine(of_targets[target], of_parts[part])) : 0;
  }
  copies[Field::seed] = seeds;
}

}  // namespace croft
