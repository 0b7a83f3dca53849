#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "croft/core/hash_columns.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::lookup {
namespace {

constexpr Input<Points, Table, Curves, Meshes> kPoints{
    "points", "The points; or rows, curves or meshes, which have only their attributes.", {.items = Items::each}};
constexpr Input<Table> kTable{"table", "The rows to take attributes from."};
constexpr Param<std::string> kKey{
    "key", "The column that must equal a point's `value`.", {.otherwise = "every row matches"}};
constexpr Param<Expression> kValue{
    "value", "What to look for in `key`.", {.otherwise = "the point's attribute of that name"}};
constexpr Param<std::string> kWeight{"weight",
                                     "The column with each row's chance of being drawn, where several match.",
                                     {.otherwise = "their chances are equal"}};
constexpr Output<Points, Table, Curves, Meshes> kMatched{
    "matched", "Those that found a row, with its columns as attributes, but for `key` and `weight`."};
constexpr Output<Points, Table, Curves, Meshes> kRest{"rest", "The others, as they were."};

// Rows with one key, and the running sum of their weights.
struct Candidates {
  std::vector<std::uint32_t> rows;
  std::vector<double> sums;

  std::uint32_t draw(double fraction) const {
    return rows[std::upper_bound(sums.begin(), sums.end() - 1, fraction * sums.back()) - sums.begin()];
  }
};

Numbers column_or(const Attributes& attributes, const std::string& name, double otherwise) {
  const Values* values = name.empty() ? nullptr : attributes.find(name);
  return values != nullptr ? values->parts[0] : otherwise;
}

std::map<double, Candidates> candidates_by_key(const Setup& setup, const Table& table, const std::string& key,
                                               const std::string& weight) {
  const Numbers keys = column_or(table.attributes, key, 0);
  const Numbers weights = column_or(table.attributes, weight, 1);
  std::map<double, Candidates> found;
  for (std::uint32_t row = 0; row < table.size; ++row) {
    if (weights[row] < 0 || weights[row] > 1e15) {
      setup.fail(kWeight, fmt::format("row {} of the table has a weight of {}; give a number from 0 to 1e15", row + 1,
                                      weights[row]));
    }
    if (weights[row] > 0) {
      auto& [rows, sums] = found[keys[row]];
      rows.push_back(row);
      sums.push_back(weights[row] + (sums.empty() ? 0 : sums.back()));
    }
  }
  return found;
}

// Nothing if the key is looked for in an attribute, or there is none.
std::optional<Formula> sought_formula(Setup& setup) {
  if (!setup.given(kKey)) {
    if (setup.given(kValue)) {
      setup.fail(kValue, R"("value" needs "key", the column to look for it in; add that)");
    }
    return std::nullopt;
  }
  const std::string key = setup[kKey];
  const ValueType held = setup.attribute_type(kKey, kTable, key);
  auto formula = setup.given(kValue) ? std::optional(setup.formula(setup.setting(kValue))) : std::nullopt;
  const ValueType sought = formula ? formula->type : setup.attribute_type(kKey, kPoints, key);
  if (part_count(held) > 1 || (held != sought && !(is_numeric(held) && is_numeric(sought)))) {
    setup.fail(kKey, fmt::format("column {} is a {}, and a {} is looked for in it; match numbers, or strings",
                                 in_quotes(key), type_name(held), type_name(sought)));
  }
  return formula;
}

Evaluate prepare(Setup& setup) {
  const std::optional<Formula> formula = sought_formula(setup);
  const std::string key = setup.value_or(kKey, {});
  const std::string weight = setup.given(kWeight) ? setup.attribute(kWeight, kTable, ValueType::number) : "";
  const auto table = setup.value<Table>(kTable);
  Points columns{.size = table.size};
  for (const auto& [name, type] : AttributeTypes(setup[kTable].attributes)) {
    if (name != key && name != weight) {
      const Values* values = table.attributes.find(name);
      setup.add_attribute(kTable, kMatched, name, type);
      columns.attributes.set(name, values != nullptr ? *values : Values::blank(type));
    }
  }
  setup.divides();
  return [=, by_key = candidates_by_key(setup, table, key, weight), random = setup.random("row")](Run& run) {
    const Points rows = rows_of(run[kPoints]);
    const Numbers sought = formula ? run.compute(*formula, rows).parts[0] : column_or(rows.attributes, key, 0);
    const Buffer<double> draws = random_numbers(random, rows.seeds().values());
    std::vector<std::uint32_t> matched;
    std::vector<std::uint32_t> chosen;
    std::vector<std::uint32_t> rest;
    for (std::uint32_t row = 0; row < rows.size; ++row) {
      if (const auto found = by_key.find(sought[row]); found != by_key.end()) {
        matched.push_back(row);
        chosen.push_back(found->second.draw(draws[row]));
      } else {
        rest.push_back(row);
      }
    }
    const Data kept = rest.empty() ? run[kPoints] : subset(run[kPoints], matched);
    Points filled = rows_of(kept);
    const Points taken = columns.subset(chosen);
    for (const auto& [name, values] : taken.attributes) {
      filled.attributes.set(name, values);
    }
    run.set(kMatched, with_rows(kept, std::move(filled)));
    run.set(kRest, subset(run[kPoints], rest));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "lookup",
    .family = "Tables",
    .summary = "Gives each point the attributes of a table's row: one that matches, or one drawn at random.",
    .pins = {kPoints, kTable, kKey, kValue, kWeight, kMatched, kRest},
    .example = R"(points = "@crowd"
table = "@kinds"
key = "kind"
weight = "share")",
    .prepare = prepare,
};

}  // namespace croft::nodes::lookup
