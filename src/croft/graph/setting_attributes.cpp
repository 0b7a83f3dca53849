#include "croft/graph/setting_attributes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "croft/core/spelling.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/built_ins.hpp"

namespace croft {
namespace {

bool is_finite_number(const Setting& setting) { return setting.is_number() && std::isfinite(setting.number); }

ValueType type_written(const Setting& value) {
  if (value.kind == Setting::Kind::boolean || value.is_text()) {
    return value.is_text() ? ValueType::text : ValueType::boolean;
  }
  if (is_finite_number(value)) {
    return value.kind == Setting::Kind::integer ? ValueType::integer : ValueType::number;
  }
  const std::size_t count = value.kind == Setting::Kind::list ? value.items.size() : 0;
  if ((count != 3 && count != 4) || !std::ranges::all_of(value.items, is_finite_number)) {
    throw Error(value.where, fmt::format("{} is {}; an attribute must be a number, a text, true, false or [x, y, z]",
                                         in_quotes(value.key), value.written()));
  }
  return count == 3 ? ValueType::vector : ValueType::rotation;
}

class ColumnWriter {
 public:
  explicit ColumnWriter(std::size_t rows) : rows_(rows) {}

  void write(const std::string& name, std::size_t row, const Setting& value) {
    check_attribute_name(name, value.where);
    const ValueType type = type_written(value);
    Written& column = columns_.try_emplace(name, Written{type}).first->second;
    if (column.type != type && (!is_numeric(column.type) || !is_numeric(type))) {
      throw Error(value.where, fmt::format("{} is a {} here and a {} before; give it one type", in_quotes(name),
                                           type_name(type), type_name(column.type)));
    }
    column.type = std::max(column.type, type);
    for (std::size_t part = 0; part < part_count(type); ++part) {
      column.parts[part].resize(rows_, Values::blank(type).parts[part][0]);
      column.parts[part][row] =
          value.is_text() ? lexicon_->add(value.text) : (value.items.empty() ? value : value.items[part]).number;
    }
  }

  void write_tags(std::size_t row, const Setting& tags) {
    for (const Setting& tag : tags.kind == Setting::Kind::list ? std::span(tags.items) : std::span(&tags, 1)) {
      if (!tag.is_text()) {
        throw Error(tags.where, fmt::format(R"("tags" is {}; it must be a list such as ["road"])", tags.written()));
      }
      write(tag.text, row, {.kind = Setting::Kind::boolean, .where = tag.where, .number = 1});
    }
  }

  Attributes finish() const {
    Attributes attributes;
    for (const auto& [name, column] : columns_) {
      Values values{column.type, {}, column.type == ValueType::text ? lexicon_ : nullptr};
      std::ranges::transform(column.parts, values.parts.begin(), column_of);
      attributes.set(name, std::move(values));
    }
    return attributes;
  }

 private:
  struct Written {
    ValueType type;
    std::array<std::vector<double>, 4> parts;
  };

  std::size_t rows_;
  std::map<std::string, Written> columns_;
  std::shared_ptr<Lexicon> lexicon_ = std::make_shared<Lexicon>();
};

}  // namespace

Attributes attributes_from(std::span<const Setting> maps, std::initializer_list<std::string_view> skipped) {
  ColumnWriter writer(maps.size());
  for (std::size_t row = 0; row < maps.size(); ++row) {
    if (maps[row].kind != Setting::Kind::map) {
      throw Error(maps[row].where,
                  fmt::format("{} is not a table; write {{ name = value, ... }}", maps[row].written()));
    }
    for (const Setting& value : maps[row].items) {
      if (std::ranges::count(skipped, value.key) == 0) {
        value.key == "tags" ? writer.write_tags(row, value) : writer.write(value.key, row, value);
      }
    }
  }
  return writer.finish();
}

}  // namespace croft
