#include "croft/nodes/assignments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/spelling.hpp"

namespace croft::nodes {
namespace {

Assignment assignment_for(Setup& setup, const Setting& value, const Layout& subject, Layout& output) {
  Assignment assignment{value.key, subject.kind == DataKind::points ? find_built_in(value.key) : nullptr,
                        setup.formula(value, subject)};
  const ValueType given = assignment.formula.type;
  if (const BuiltIn* built_in = assignment.built_in) {
    const bool spreads = built_in->first != Field::x && built_in->type == ValueType::vector;
    if (is_numeric(given) ? built_in->type != ValueType::number && !spreads : given != built_in->type) {
      throw Error(value.where, fmt::format("{} is built in as a {}, and is given a {}; convert it, or use another name",
                                           in_quotes(value.key), type_name(built_in->type), type_name(given)));
    }
  } else if (value.key.empty() || is_reserved(value.key)) {
    throw Error(value.where, fmt::format("{} cannot be set; use another name", in_quotes(value.key)));
  } else {
    output.attributes[value.key] = given;
  }
  return assignment;
}

Numbers within_unit(const Numbers& numbers) {
  if (numbers.is_constant()) {
    return std::clamp(numbers[0], 0.0, 1.0);
  }
  Buffer<double> clamped(numbers.values().size());
  std::ranges::transform(numbers.values(), clamped.begin(), [](double value) { return std::clamp(value, 0.0, 1.0); });
  return clamped;
}

void assign_one(const Assignment& assignment, Values values, Points& points) {
  if (assignment.built_in == nullptr) {
    points.attributes.set(assignment.name, std::move(values));
    return;
  }
  const Field first = assignment.built_in->first;
  for (std::size_t part = 0; part < part_count(assignment.built_in->type); ++part) {
    const Numbers& column = values.parts[part % part_count(values.type)];
    points[first + part] = first == Field::density || first == Field::steepness ? within_unit(column) : column;
  }
}

// No spill bounds a height, and exports hold it as a float.
void check_heights(const Points& points, const Location& place) {
  for (std::size_t row = 0; row < points.size; ++row) {
    if (const double z = points[Field::z][row]; std::abs(z) > kWorldLimit) {
      throw Error(place, fmt::format("it puts a point at z = {:.3g}, more than {} km from 0; guard it with clamp()", z,
                                     kWorldLimit / 1000));
    }
  }
}

}  // namespace

std::vector<Assignment> assignments_for(Setup& setup, const Setting& values, const Layout& subject, Layout& output) {
  std::vector<Assignment> assignments;
  assignments.reserve(values.items.size());
  for (const Setting& value : values.items) {
    assignments.push_back(assignment_for(setup, value, subject, output));
  }
  // Whole vectors first, so that `z` beside `position` wins however the two are written.
  std::ranges::stable_sort(assignments, std::greater<>(), [](const Assignment& assignment) {
    return assignment.built_in != nullptr ? part_count(assignment.built_in->type) : 0;
  });
  return assignments;
}

void assign(std::span<const Assignment> assignments, const Points& before, Points& points, Run& run,
            const Location& place) {
  bool lifts = false;
  for (const Assignment& assignment : assignments) {
    assign_one(assignment, run.compute(assignment.formula, before), points);
    lifts |= assignment.built_in != nullptr && assignment.built_in->first <= Field::z;
  }
  if (lifts) {
    check_heights(points, place);
  }
}

}  // namespace croft::nodes
