#pragma once

#include <cmath>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "croft/graph/layout.hpp"

namespace croft::script {

/// Numbers the parts of all that a script can read of a row: the built-in fields, and then the attributes.
class Schema {
 public:
  struct Column {
    ValueType type = ValueType::number;
    std::size_t first = 0;
  };

  /// Only points have the built-in fields.
  Schema(AttributeTypes attributes, bool of_points);
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;

  const AttributeTypes& attributes() const { return attributes_; }
  bool is_of_points() const { return of_points_; }
  std::size_t part_total() const { return part_total_; }
  const Column* find(std::string_view name) const {
    const auto found = columns_.find(name);
    return found != columns_.end() ? &found->second : nullptr;
  }
  std::vector<std::string> names() const;

 private:
  AttributeTypes attributes_;
  bool of_points_;
  std::unordered_map<std::string_view, Column> columns_;
  std::size_t part_total_ = kFieldCount;
};

/// Some rows, with changes on top and with more rows after them. Only columns that are written take any room.
class RowSet {
 public:
  /// An attribute that the rows lack, or have with another type, is blank.
  RowSet(const Schema& schema, Points base);

  const Schema& schema() const { return schema_; }
  const Points& base() const { return base_; }
  std::size_t size() const { return base_.size + added_.size(); }
  std::uint64_t id(std::uint32_t row) const { return row < base_.size ? base_.ids[row] : added(row).id; }
  std::uint64_t parent(std::uint32_t row) const { return row < base_.size ? base_.parents[row] : added(row).parent; }
  /// The row of the base that it started as.
  std::uint32_t origin(std::uint32_t row) const { return row < base_.size ? row : added(row).origin; }
  /// What its random numbers are drawn from.
  std::uint64_t seed(std::uint32_t row) const;

  double get(std::uint32_t row, std::size_t part) const {
    const std::vector<double>& changed = changes_[part];
    return row < changed.size() && !std::isnan(changed[row]) ? changed[row] : columns_[part][origin(row)];
  }
  double get(std::uint32_t row, Field field) const { return get(row, static_cast<std::size_t>(field)); }
  Vec3 vector(std::uint32_t row, Field first) const {
    return {get(row, first), get(row, first + 1), get(row, first + 2)};
  }
  const std::string& text(std::uint32_t row, std::size_t part) const;

  void set(std::uint32_t row, std::size_t part, double number);
  void set(std::uint32_t row, Field field, double number) { set(row, static_cast<std::size_t>(field), number); }
  void set_text(std::uint32_t row, std::size_t part, std::string_view text) { set(row, part, texts_->add(text)); }
  /// A copy of a row as it is now. Returns its number.
  std::uint32_t add(std::uint32_t like, std::uint64_t id, std::uint64_t parent);
  /// Takes over the fields, and the attributes that the two have in common.
  void copy_values(std::uint32_t row, const RowSet& others, std::uint32_t other);

  /// Those rows, which are in order, with those of the schema's attributes.
  Points take(std::span<const std::uint32_t> rows, const AttributeTypes& attributes) const;

 private:
  struct Added {
    std::uint64_t id = 0, parent = 0;
    std::uint32_t origin = 0;
  };

  const Added& added(std::uint32_t row) const { return added_[row - base_.size]; }
  Numbers take_part(std::size_t part, std::span<const std::uint32_t> rows, const Rows* origins) const;

  const Schema& schema_;
  Points base_;
  std::vector<Numbers> columns_;
  std::vector<SharedLexicon> lexicons_;
  /// For each part and row; NaN where it is as in the base.
  std::vector<std::vector<double>> changes_;
  std::vector<Added> added_;
  std::shared_ptr<Lexicon> texts_ = std::make_shared<Lexicon>();
};

}  // namespace croft::script
