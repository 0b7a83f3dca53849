#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/spelling.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/nodes/along_curves.hpp"

namespace croft::nodes::set_along {
namespace {

using namespace along_curves;

constexpr Param<NamedExpressions> kValues{
    "values",
    "`z`, `width`, `left_width`, `right_width`, `roll`, or attributes along the curve. The expressions read the curve "
    "as it came in, as the points that `sample_curve` would give."};
constexpr Param<Metres> kSpacing{"spacing",
                                 "Values are computed at the curve's vertices, and at least this often between them.",
                                 {.min = 0.001, .max = 1e9, .unit = "m", .otherwise = "the world's spacing"}};
constexpr Output<Curves> kResult{"curves", "The curves, with those values."};

// In the order of writing, so that `left_width` beside `width` wins.
enum class Target { z, width, left_width, right_width, roll, attribute };
constexpr std::array<std::string_view, 5> kTargets{"z", "width", "left_width", "right_width", "roll"};
constexpr std::array<std::string_view, 3> kMeasured{"distance_along", "fraction_along", "curve_length"};

struct Writing {
  Target target;
  std::string name;
  Formula formula;
};

Writing writing_for(Setup& setup, const Setting& value, const Layout& subject) {
  Writing writing{static_cast<Target>(std::ranges::find(kTargets, value.key) - kTargets.begin()), value.key,
                  setup.formula(value, subject)};
  const ValueType type = writing.formula.type;
  if (writing.target != Target::attribute) {
    if (!is_numeric(type)) {
      throw Error(value.where,
                  fmt::format("{} is given a {}; it must be a number", in_quotes(value.key), type_name(type)));
    }
  } else if (value.key.empty() || is_reserved(value.key) || std::ranges::count(kMeasured, value.key) > 0) {
    throw Error(value.where, fmt::format("{} cannot be set along a curve; use another name", in_quotes(value.key)));
  } else {
    setup[kResult].path_attributes[value.key] = type == ValueType::integer ? ValueType::number : type;
  }
  return writing;
}

void write_number(Target target, double value, PathVertex& vertex) {
  const Metres width = std::max(value, 0.0) / (target == Target::width ? 2 : 1);
  if (target == Target::z || target == Target::roll) {
    (target == Target::z ? vertex.position.z : vertex.roll) = value;
  }
  if (target == Target::width || target == Target::left_width) {
    vertex.left_width = width;
  }
  if (target == Target::width || target == Target::right_width) {
    vertex.right_width = width;
  }
}

void write(const Writing& writing, Values values, Path& path) {
  if (writing.target == Target::attribute) {
    values.type = values.type == ValueType::integer ? ValueType::number : values.type;
    path.attributes.set(writing.name, std::move(values));
    return;
  }
  for (std::size_t vertex = 0; vertex < path.vertices.size(); ++vertex) {
    const double value = values.parts[0][vertex];
    if (std::abs(value) > kWorldLimit) {
      throw Error(writing.formula.where, fmt::format("{} comes to {:.3g}, which is beyond {}; guard it with clamp()",
                                                     in_quotes(writing.name), value, kWorldLimit));
    }
    write_number(writing.target, value, path.vertices[vertex]);
  }
}

Points vertex_points(const CurvePoints& maker, const Curves& curves, std::size_t curve, const Path& path) {
  const Frames frames(path);
  std::vector<Station> stations;
  std::vector<PointRow> rows;
  std::size_t control = 0;
  for (std::size_t vertex = 0; vertex < path.vertices.size(); ++vertex) {
    control = path.vertices[vertex].control != 0 ? vertex : control;
    stations.push_back(vertex < path.segment_count() ? Station{vertex, 0} : Station{vertex - 1, 1});
    rows.push_back({combine(combine(curves.rows.ids[curve], path.vertices[control].control), vertex - control),
                    path.vertices[vertex].position, frames.rotation(stations.back())});
  }
  return maker.on(curves, curve, path, stations, rows);
}

Evaluate prepare(Setup& setup) {
  const CurvePoints maker(setup[kCurves]);
  const Setting values = setup.setting(kValues);
  std::vector<Writing> writings;
  writings.reserve(values.items.size());
  for (const Setting& value : values.items) {
    writings.push_back(writing_for(setup, value, maker.subject()));
  }
  std::ranges::stable_sort(writings, {}, &Writing::target);
  return [=, spacing = setup.value_or(kSpacing, setup.world_spacing()), place = setup.place(kSpacing)](Run& run) {
    const Curves& curves = run[kCurves];
    limit_amount(total_length(curves) / spacing, place);
    run.set(kResult, reshaped(curves, [&](std::size_t curve, const Path& path) {
              Path fine = subdivided(path, spacing);
              const Points before = vertex_points(maker, curves, curve, fine);
              for (const Writing& writing : writings) {
                write(writing, run.compute(writing.formula, before), fine);
              }
              return tidied(std::move(fine));
            }));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "set_along",
    .family = "Curves",
    .summary = "Writes height, width, roll and attributes along curves, from expressions.",
    .pins = {kCurves, kValues, kSpacing, kResult},
    .example = R"toml(curves = "@road"
values = { width = "lerp(2, 8, fraction_along)", z = "max(z, @ground)", mud = "@patches" })toml",
    .prepare = prepare,
};

}  // namespace croft::nodes::set_along
