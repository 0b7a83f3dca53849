#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "croft/core/spelling.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::remap {
namespace {

enum class Blend { linear, smooth, step };
constexpr std::array<std::string_view, 3> kBlends{"linear", "smooth", "step"};

constexpr AnyInput kInput{"input", "Points, a raster, rows, curves or meshes.", {.items = Items::each}};
constexpr Param<Expression> kValue{
    "value", "What goes into the ramp.", {.otherwise = "a raster's own sample, or a point's density"}};
constexpr Param<Ramp> kRamp{"ramp",
                            "Its stops, in order. Beyond the first and the last it stays level.",
                            {.min = -kWorldLimit, .max = kWorldLimit}};
constexpr Choice<Blend> kInterpolation{
    "interpolation", "Between stops: `smooth` eases in and out, and `step` holds the last one reached.", kBlends};
constexpr Param<std::string> kInto{
    "into",
    "The attribute to write, or a built-in column other than x, y, position and rotation. Not for a raster.",
    {.otherwise = "a point's density"}};
constexpr AnyOutput kResult{"result", "The input, with what came out of the ramp."};

// One part of a ramp.
class Profile {
 public:
  Profile(const Ramp& ramp, double Vec3::* part, Blend blend, Range limits) : blend_(blend), limits_(limits) {
    for (const Ramp::Stop& stop : ramp.stops) {
      from_.push_back(stop.from);
      to_.push_back(stop.to.*part);
    }
  }

  double operator()(double value) const { return std::clamp(unlimited(value), limits_.low, limits_.high) + 0.0; }
  Numbers operator()(const Numbers& values) const {
    if (values.is_constant()) {
      return (*this)(values[0]);
    }
    Buffer<double> results(values.values().size());
    std::ranges::transform(values.values(), results.begin(), [this](double value) { return (*this)(value); });
    return results;
  }

 private:
  double unlimited(double value) const {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(from_, value) - from_.begin());
    if (next == 0 || next == from_.size() || blend_ == Blend::step) {
      return to_[std::max<std::size_t>(next, 1) - 1];
    }
    const double share = (value - from_[next - 1]) / (from_[next] - from_[next - 1]);
    return Range{to_[next - 1], to_[next]}.at(blend_ == Blend::smooth ? share * share * (3 - 2 * share) : share);
  }

  std::vector<double> from_, to_;
  Blend blend_;
  Range limits_;
};

constexpr Range kUnlimited{-kInfinity, kInfinity};

Evaluate for_raster(Setup& setup, const std::optional<Formula>& formula) {
  if (setup[kRamp].of_vectors || setup.given(kInto)) {
    setup.fail(setup.given(kInto) ? static_cast<const Pin&>(kInto) : kRamp,
               R"(a raster holds one number at each place; give a ramp of numbers, and no "into")");
  }
  return [formula, profile = Profile(setup[kRamp], &Vec3::x, setup[kInterpolation], kUnlimited)](Run& run) {
    const Window window = run.window();
    const Raster values = formula ? run.compute(*formula, window) : std::get<Raster>(run[kInput]).cropped(window);
    Raster result(window);
    for (std::int64_t j = window.south; j < window.north; ++j) {
      std::ranges::transform(values.row(j), result.row(j).begin(),
                             [&](float value) { return static_cast<float>(profile(double{value})) + 0.0F; });
    }
    run.set(kResult, result);
  };
}

void declare_built_in(Setup& setup, const BuiltIn& column, const Ramp& ramp) {
  if (column.first == Field::x || column.first == Field::y || column.type == ValueType::rotation) {
    setup.fail(kInto, fmt::format("a ramp cannot write {}; write an attribute, and use that in a `set` node",
                                  in_quotes(column.name)));
  }
  if (ramp.of_vectors && column.type != ValueType::vector) {
    setup.fail(kRamp, fmt::format("{} is one number, and the ramp gives vectors; give a ramp of numbers",
                                  in_quotes(column.name)));
  }
  Spill& spill = setup[kResult].spill;
  const Spill before = spill;
  if (column.first == Field::sx && column.type == ValueType::vector) {
    spill.scale = 0;
  }
  Box written;
  std::ranges::for_each(ramp.stops, [&](const Ramp::Stop& stop) { written.include(stop.to); });
  if (Field::sx <= column.first && column.first <= Field::sz) {
    spill.scale = std::max(
        {spill.scale, written.max.x, written.max.y, written.max.z, -written.min.x, -written.min.y, -written.min.z});
  } else if (column.first == Field::min_x || column.first == Field::max_x) {
    spill.radius = length(Vec2{before.radius, radius_of(written)});
  }
}

Evaluate for_rows(Setup& setup, const std::optional<Formula>& formula) {
  const bool of_points = setup[kInput].kind == DataKind::points;
  if (!of_points && (!formula || !setup.given(kInto))) {
    setup.fail(kInput, R"(only points have a density; give both "value" and "into")");
  }
  const Ramp ramp = setup[kRamp];
  const std::string name = setup.value_or(kInto, std::string("density"));
  const BuiltIn* column = of_points ? find_built_in(name) : nullptr;
  const ValueType type = ramp.of_vectors ? ValueType::vector : ValueType::number;
  column != nullptr ? declare_built_in(setup, *column, ramp) : setup.add_attribute(kInto, kResult, name, type);
  const bool is_share = column != nullptr && (column->first == Field::density || column->first == Field::steepness);
  std::vector<Profile> profiles;
  for (const auto part : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    profiles.emplace_back(ramp, part, setup[kInterpolation], is_share ? Range{0, 1} : kUnlimited);
  }
  return [=](Run& run) {
    Points rows = rows_of(run[kInput]);
    const Numbers values = formula ? run.compute(*formula, rows).parts[0] : rows[Field::density];
    Values results{type};
    for (std::size_t part = 0; part < part_count(type); ++part) {
      results.parts[part] = profiles[part](values);
    }
    if (column == nullptr) {
      rows.attributes.set(name, results);
    }
    for (std::size_t part = 0; column != nullptr && part < part_count(column->type); ++part) {
      rows[column->first + part] = results.parts[part % part_count(type)];
    }
    run.set(kResult, with_rows(run[kInput], std::move(rows)));
  };
}

Evaluate prepare(Setup& setup) {
  const auto formula = setup.given(kValue) ? std::optional(setup.numeric_formula(kValue)) : std::nullopt;
  return setup[kInput].kind == DataKind::raster ? for_raster(setup, formula) : for_rows(setup, formula);
}

}  // namespace

extern const NodeType kType{
    .name = "remap",
    .family = "Point attributes",
    .summary = "Passes a number through a ramp, into an attribute, a built-in column or a raster.",
    .pins = {kInput, kValue, kRamp, kInterpolation, kInto, kResult},
    .example = R"(input = "@crowd"
value = "age"
ramp = [[0, 0.2], [30, 2.5], [80, 3]]
interpolation = "smooth"
into = "scale")",
    .prepare = prepare,
};

}  // namespace croft::nodes::remap
