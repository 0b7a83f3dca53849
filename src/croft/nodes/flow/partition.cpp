#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "croft/core/spelling.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::partition {
namespace {

constexpr Input<Points, Table, Curves, Meshes> kInputs{"inputs", "A wire, or a list of wires that are merged first."};
constexpr Param<std::string> kBy{"by", "An attribute: a string, a bool or a number."};
constexpr Param<Setting> kValues{
    "values", "The values that get an item.", {.otherwise = "all that occur", .form = "a list of values"}};
constexpr Param<Region> kArea{"area",
                              "For points, with no `values`: where to look for the values that occur.",
                              {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "the world's bounds"}};
constexpr Output<Points, Table, Curves, Meshes> kParts{"parts", "An item for each value, named and tagged after it."};
constexpr Output<Points, Table, Curves, Meshes> kRest{"rest", "All with other values."};

constexpr std::size_t kMostParts = 10'000;

// A value as a column holds it, and its name.
struct Part {
  double code = 0;
  std::string name;
};

std::string name_of(ValueType type, double number) {
  return type == ValueType::boolean ? fmt::to_string(number != 0) : fmt::to_string(number + 0.0);
}

std::vector<Part> listed_parts(const Routing& routing, ValueType type) {
  const Setting values = routing[kValues];
  std::set<double> codes;
  std::vector<Part> parts;
  for (const Setting& value : values.kind == Setting::Kind::list ? std::span(values.items) : std::span(&values, 1)) {
    if (value.is_text() != (type == ValueType::text) || !value.items.empty()) {
      routing.fail(kValues, fmt::format("{} is a {}, and {} is not; list values of its type", in_quotes(routing[kBy]),
                                        type_name(type), value.written()));
    }
    const Part part =
        value.is_text() ? Part{text_code(value.text), value.text} : Part{value.number, name_of(type, value.number)};
    if (codes.insert(part.code).second) {
      parts.push_back(part);
    }
  }
  return parts;
}

std::vector<Part> parts_that_occur(Routing& routing, Slot slot, ValueType type) {
  const Layout& layout = routing.reader().layout(slot);
  const Region area = layout.is_bounded() && !routing.given(kArea) ? layout.places() : routing.area(kArea);
  std::map<double, std::string> names;
  routing.reader().scan(slot, area, [&, by = routing[kBy]](const Data& data) {
    const Points rows = rows_of(data);
    const Values* values = rows.attributes.find(by);
    for (std::size_t row = 0; row < rows.size; ++row) {
      if (const double code = values->parts[0][row]; !names.contains(code)) {
        names[code] = type == ValueType::text ? values->text(row) : name_of(type, code);
      }
    }
    if (names.size() > kMostParts) {
      routing.fail(kBy,
                   fmt::format(R"({} has more than {} values; round it, or list "values")", in_quotes(by), kMostParts));
    }
  });
  std::vector<Part> parts;
  parts.reserve(names.size());
  for (const auto& [code, name] : names) {
    parts.push_back({code, name});
  }
  if (type == ValueType::text) {
    std::ranges::sort(parts, {}, &Part::name);
  }
  return parts;
}

ValueType type_to_part_by(const Routing& routing, const Layout& layout) {
  std::vector<std::string> known;
  for (const auto& [name, type] : layout.attributes) {
    if (part_count(type) == 1 && known.emplace_back(name) == routing[kBy]) {
      return type;
    }
  }
  routing.fail(kBy, fmt::format("there is no attribute {} to part by; {}", in_quotes(routing[kBy]),
                                known.empty() ? "write it first, with a `set` node" : suggest(routing[kBy], known)));
}

Evaluate sort_into(const std::vector<Part>& parts, const std::string& by) {
  std::map<double, std::size_t> outputs;
  for (const Part& part : parts) {
    outputs.emplace(part.code, outputs.size());
  }
  return [=](Run& run) {
    const Points rows = rows_of(run.inputs()[0]);
    const Values* values = rows.attributes.find(by);
    std::vector<std::vector<std::uint32_t>> sorted(outputs.size() + 1);
    for (std::uint32_t row = 0; row < rows.size; ++row) {
      const auto found = outputs.find(values->parts[0][row]);
      sorted[found != outputs.end() ? found->second : outputs.size()].push_back(row);
    }
    for (std::size_t output = 0; output < sorted.size(); ++output) {
      if (run.wants(output)) {
        run.set(output, subset(run.inputs()[0], sorted[output]));
      }
    }
  };
}

void route(Routing& routing) {
  const Wire& inputs = routing.input(kInputs);
  Wire made{inputs.kind};
  Wire rest{inputs.kind};
  if (!inputs.items.empty()) {
    const Slot all = routing.join(inputs);
    const ValueType type = type_to_part_by(routing, routing.reader().layout(all));
    const auto parts = routing.given(kValues) ? listed_parts(routing, type) : parts_that_occur(routing, all, type);
    Signature rule = Signature().add_text(routing[kBy]);
    for (const Part& part : parts) {
      rule.add_number(part.code);
    }
    Item item{routing.path(), routing.divide(all, parts.size() + 1, sort_into(parts, routing[kBy]), rule)};
    for (const Item& source : inputs.items) {
      item.tags.insert(source.tags.begin(), source.tags.end());
    }
    for (const Part& part : parts) {
      made.items.push_back({part.name, item.slot, item.tags});
      made.items.back().tags.insert(part.name);
      ++item.slot.output;
    }
    rest.items = {item};
  }
  routing.set(kParts, std::move(made));
  routing.set(kRest, std::move(rest));
}

}  // namespace

extern const NodeType kType{
    .name = "partition",
    .family = "Values and flow",
    .summary = "Sorts points, rows, curves or meshes into items by an attribute, to `loop` over or to tell apart.",
    .reach = "none; for points with no `values`, its whole `area`",
    .pins = {kInputs, kBy, kValues, kArea, kParts, kRest},
    .example = R"(inputs = "@crowd"
by = "kind")",
    .route = route,
};

}  // namespace croft::nodes::partition
