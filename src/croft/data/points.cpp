#include "croft/data/points.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "croft/core/hash_columns.hpp"

namespace croft {
namespace {

// Every column of numbers, in an order that depends only on the attributes' names and types.
template <class SomePoints>
auto number_columns(SomePoints& points) {
  std::vector<decltype(&points.fields[0])> columns;
  columns.reserve(kFieldCount + 4 * points.attributes.size());
  for (auto& field : points.fields) {
    columns.push_back(&field);
  }
  for (auto& attribute : points.attributes) {
    for (std::size_t part = 0; part < part_count(attribute.values.type); ++part) {
      columns.push_back(&attribute.values.parts[part]);
    }
  }
  return columns;
}

// Columns often share their values (x and its anchor, the three scales), and then the work on them is shared too.
template <class Same>
std::size_t first_alike(std::size_t column, const Same& same) {
  std::size_t earlier = 0;
  while (earlier < column && !same(earlier)) {
    ++earlier;
  }
  return earlier;
}

template <class T, class ColumnOf>
Column<T> join_column(std::span<const Points> parts, std::size_t total, const ColumnOf& column_of) {
  bool constant = column_of(0).is_constant();
  for (std::size_t part = 1; constant && part < parts.size(); ++part) {
    constant = column_of(part).is(column_of(0));
  }
  if (constant) {
    return column_of(0);
  }
  Buffer<T> joined(total);
  T* to = joined.data();
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const Column<T>& from = column_of(part);
    to = from.is_constant() ? std::fill_n(to, parts[part].size, from[0])
                            : std::copy_n(from.values().data(), parts[part].size, to);
  }
  return joined;
}

// Blank values for every attribute that any part has.
Attributes common_attributes(std::span<const Points> parts) {
  Attributes all;
  for (const Points& part : parts) {
    for (const auto& [name, values] : part.attributes) {
      const Values* known = all.find(name);
      Values blank = Values::blank(known != nullptr ? std::max(known->type, values.type) : values.type);
      blank.lexicon = merged(known != nullptr ? known->lexicon : nullptr, values.lexicon);
      all.set(name, std::move(blank));
    }
  }
  return all;
}

Points within(const Points& points, Field first, const Region& region) {
  const Numbers xs = points[first].expanded(points.size);
  const Numbers ys = points[first + 1].expanded(points.size);
  const Rows rows = rows_where(points.size, [x = xs.values(), y = ys.values(), region](std::size_t row) {
    // Counted, since && would branch on each edge.
    return int{region.west <= x[row]} + int{x[row] < region.east} + int{region.south <= y[row]} +
               int{y[row] < region.north} ==
           4;
  });
  return rows.size() == points.size ? points : points.subset(rows);
}

}  // namespace

std::array<Numbers, kFieldCount> Points::blank_fields() {
  std::array<Numbers, kFieldCount> blank;
  const auto fill = [&](Field first, std::size_t count, double value) {
    std::fill_n(blank.begin() + static_cast<std::size_t>(first), count, Numbers(value));
  };
  fill(Field::qw, 1, 1);
  fill(Field::sx, 3, 1);
  fill(Field::min_x, 3, -0.5);
  fill(Field::max_x, 3, 0.5);
  fill(Field::density, 1, 1);
  fill(Field::steepness, 1, 1);
  fill(Field::red, 3, 1);
  return blank;
}

Points Points::born_at(Buffer<std::uint64_t> ids, const Numbers& x, const Numbers& y) {
  Points points;
  points.size = ids.size();
  points.ids = std::move(ids);
  points[Field::x] = points[Field::anchor_x] = x;
  points[Field::y] = points[Field::anchor_y] = y;
  return points;
}

Ids Points::seeds() const {
  const Numbers& seed = (*this)[Field::seed];
  if (seed.is(0.0)) {
    return ids.expanded(size);
  }
  Buffer<std::uint64_t> chosen(size);
  for (std::size_t row = 0; row < size; ++row) {
    chosen[row] = seed[row] == 0 ? ids[row] : mix(std::bit_cast<std::uint64_t>(seed[row]));
  }
  return chosen;
}

void Points::resalt(std::uint64_t salt) {
  ids = random_bits({salt}, ids.expanded(size).values());
  if (!parents.is(0)) {
    const Ids old = parents.expanded(size);
    Buffer<std::uint64_t> renamed = random_bits({salt}, old.values());
    for (std::size_t row = 0; row < size; ++row) {
      renamed[row] = old[row] == 0 ? 0 : renamed[row];
    }
    parents = renamed;
  }
}

Points Points::subset(std::span<const std::uint32_t> rows) const {
  Points picked = *this;
  picked.size = rows.size();
  picked.ids = ids.subset(rows);
  picked.parents = parents.subset(rows);
  const auto from = number_columns(*this);
  const auto to = number_columns(picked);
  for (std::size_t column = 0; column < from.size(); ++column) {
    if (!from[column]->is_constant()) {
      const std::size_t alike = first_alike(column, [&](std::size_t other) { return from[other]->is(*from[column]); });
      *to[column] = alike < column ? *to[alike] : from[column]->subset(rows);
    }
  }
  return picked;
}

Points Points::anchored_in(const Region& region) const { return within(*this, Field::anchor_x, region); }

Points Points::lying_in(const Region& region) const { return within(*this, Field::x, region); }

std::size_t Points::bytes() const {
  std::size_t values = ids.values().size() + parents.values().size();
  const auto columns = number_columns(*this);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (!columns[column]->is_constant() &&
        first_alike(column, [&](std::size_t other) { return columns[other]->is(*columns[column]); }) == column) {
      values += size;
    }
  }
  return sizeof(Points) + attributes.size() * sizeof(Attribute) + values * sizeof(double);
}

Points concatenate(std::span<const Points> parts) {
  if (parts.size() == 1) {
    return parts[0];
  }
  Points all;
  all.attributes = common_attributes(parts);
  std::vector<Points> filled;
  for (const Points& part : parts) {
    if (part.size > 0) {
      all.size += part.size;
      Points& copy = filled.emplace_back(part);
      for (const auto& [name, blank] : all.attributes) {
        if (copy.attributes.find(name) == nullptr) {
          copy.attributes.set(name, blank);
        }
      }
    }
  }
  if (filled.empty()) {
    return all;
  }
  all.ids = join_column<std::uint64_t>(filled, all.size, [&](std::size_t part) -> auto& { return filled[part].ids; });
  all.parents =
      join_column<std::uint64_t>(filled, all.size, [&](std::size_t part) -> auto& { return filled[part].parents; });
  std::vector<std::vector<Numbers*>> from(filled.size());
  std::ranges::transform(filled, from.begin(), number_columns<Points>);
  const auto to = number_columns(all);
  for (std::size_t column = 0; column < to.size(); ++column) {
    const std::size_t alike = first_alike(column, [&](std::size_t other) {
      return std::ranges::all_of(from, [&](const auto& part) { return part[other]->is(*part[column]); });
    });
    *to[column] =
        alike < column
            ? *to[alike]
            : join_column<double>(filled, all.size, [&](std::size_t part) -> auto& { return *from[part][column]; });
  }
  return all;
}

std::optional<std::string> find_defect(const Points& points) {
  const auto columns = number_columns(points);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const Numbers numbers = columns[column]->expanded(points.size);
    if (numbers.values().size() != points.size) {
      return fmt::format("column {} has {} rows, not {}", column, numbers.values().size(), points.size);
    }
    for (const double number : numbers.values()) {
      if (!std::isfinite(number) || (number == 0 && std::signbit(number))) {
        return fmt::format("column {} holds {}", column, number);
      }
    }
  }
  const Ids ids = points.ids.expanded(points.size);
  std::vector<std::uint64_t> sorted(ids.values().begin(), ids.values().end());
  if (sorted.size() != points.size) {
    return fmt::format("there are {} ids for {} points", sorted.size(), points.size);
  }
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    return fmt::format("id {:016x} is used twice", *twice);
  }
  return std::nullopt;
}

}  // namespace croft
