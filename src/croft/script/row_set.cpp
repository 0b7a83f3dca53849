#include "croft/script/row_set.hpp"

#include <algorithm>

#include "croft/graph/built_ins.hpp"

namespace croft::script {
namespace {

bool serves_as(ValueType given, ValueType wanted) { return is_numeric(wanted) ? given <= wanted : given == wanted; }

}  // namespace

Schema::Schema(AttributeTypes attributes, bool of_points) : attributes_(std::move(attributes)), of_points_(of_points) {
  for (const BuiltIn& built_in : of_points ? built_ins() : std::span<const BuiltIn>()) {
    columns_[built_in.name] = {built_in.type, static_cast<std::size_t>(built_in.first)};
  }
  for (const auto& [name, type] : attributes_) {
    columns_[name] = {type, std::exchange(part_total_, part_total_ + part_count(type))};
  }
}

std::vector<std::string> Schema::names() const {
  std::vector<std::string> all;
  for (const auto& entry : columns_) {
    all.insert(all.end(), entry.first.empty() ? 0 : 1, std::string(entry.first));
  }
  std::ranges::sort(all);
  return all;
}

RowSet::RowSet(const Schema& schema, Points base)
    : schema_(schema),
      base_(std::move(base)),
      columns_(base_.fields.begin(), base_.fields.end()),
      lexicons_(schema.part_total()),
      changes_(schema.part_total()) {
  for (const auto& [name, type] : schema.attributes()) {
    const Values* given = base_.attributes.find(name);
    const Values values = given != nullptr && serves_as(given->type, type) ? *given : Values::blank(type);
    lexicons_[columns_.size()] = values.lexicon;
    columns_.insert(columns_.end(), values.parts.begin(), values.parts.begin() + part_count(type));
  }
}

std::uint64_t RowSet::seed(std::uint32_t row) const {
  if (get(row, Field::seed) == 0) {
    return id(row);
  }
  Points one{.size = 1};
  one[Field::seed] = get(row, Field::seed);
  return one.seeds()[0];
}

const std::string& RowSet::text(std::uint32_t row, std::size_t part) const {
  const double code = get(row, part);
  return (lexicons_[part] && !texts_->texts().contains(code) ? *lexicons_[part] : *texts_).text(code);
}

void RowSet::set(std::uint32_t row, std::size_t part, double number) {
  if (changes_[part].size() <= row) {
    changes_[part].resize(size(), NAN);
  }
  changes_[part][row] = number + 0.0;
}

std::uint32_t RowSet::add(std::uint32_t like, std::uint64_t id, std::uint64_t parent) {
  const auto row = static_cast<std::uint32_t>(size());
  added_.push_back({id, parent, origin(like)});
  for (std::size_t part = 0; part < changes_.size(); ++part) {
    if (like < changes_[part].size() && !std::isnan(changes_[part][like])) {
      set(row, part, changes_[part][like]);
    }
  }
  return row;
}

void RowSet::copy_values(std::uint32_t row, const RowSet& others, std::uint32_t other) {
  const auto copy = [&](std::size_t to, std::size_t from) {
    if (const double number = others.get(other, from); number != get(row, to)) {
      set(row, to, number);
    }
  };
  for (std::size_t part = 0; part < kFieldCount && others.schema_.is_of_points() && schema_.is_of_points(); ++part) {
    copy(part, part);
  }
  for (const auto& [name, type] : schema_.attributes()) {
    const Schema::Column* theirs = name.empty() ? nullptr : others.schema_.find(name);
    const std::size_t first = schema_.find(name)->first;
    for (std::size_t part = 0; theirs != nullptr && serves_as(theirs->type, type) && part < part_count(type); ++part) {
      type == ValueType::text ? set_text(row, first, others.text(other, theirs->first))
                              : copy(first + part, theirs->first + part);
    }
  }
}

// Without `origins`, the rows are those of the base.
Numbers RowSet::take_part(std::size_t part, std::span<const std::uint32_t> rows, const Rows* origins) const {
  if (changes_[part].empty()) {
    return origins != nullptr ? columns_[part].subset(*origins) : columns_[part];
  }
  Buffer<double> numbers(rows.size());
  std::ranges::transform(rows, numbers.begin(), [&](std::uint32_t row) { return get(row, part); });
  return numbers;
}

Points RowSet::take(std::span<const std::uint32_t> rows, const AttributeTypes& attributes) const {
  Points points{.size = rows.size(), .ids = base_.ids, .parents = base_.parents};
  const bool is_base = rows.size() == base_.size && (rows.empty() || rows.back() < base_.size);
  Rows origins(is_base ? 0 : rows.size());
  if (!is_base) {
    Buffer<std::uint64_t> ids(rows.size());
    Buffer<std::uint64_t> parents(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
      origins[at] = origin(rows[at]);
      ids[at] = id(rows[at]);
      parents[at] = parent(rows[at]);
    }
    points.ids = ids;
    points.parents = parents;
  }
  for (std::size_t part = 0; part < kFieldCount; ++part) {
    points.fields[part] = take_part(part, rows, is_base ? nullptr : &origins);
  }
  for (const auto& [name, type] : attributes) {
    const std::size_t first = schema_.find(name)->first;
    Values values{type, {}, type == ValueType::text ? merged(lexicons_[first], texts_) : nullptr};
    for (std::size_t part = 0; part < part_count(type); ++part) {
      values.parts[part] = take_part(first + part, rows, is_base ? nullptr : &origins);
    }
    points.attributes.set(name, std::move(values));
  }
  return points;
}

}  // namespace croft::script
