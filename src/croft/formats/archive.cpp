#include "croft/formats/archive.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "croft/data/curve.hpp"
#include "croft/formats/packing.hpp"

namespace croft {
namespace {

enum class ColumnForm : std::uint8_t { constant, as_before, packed };

constexpr std::uint64_t kMostArchivedRows = std::uint64_t{1} << 31;

template <class T>
bool equal_rows(const Column<T>& a, const Column<T>& b, std::size_t rows) {
  for (std::size_t row = 0; row < rows && !a.is(b); ++row) {
    if (a[row] != b[row]) {
      return false;
    }
  }
  return true;
}

// By value, and not by how the column happens to be held.
template <class T>
void archive_column(ByteWriter& writer, const Column<T>& column, std::size_t rows, const Column<T>* before = nullptr) {
  if (const T first = rows > 0 ? column[0] : T{}; equal_rows<T>(column, first, rows)) {
    writer.put(ColumnForm::constant);
    writer.put(first);
  } else if (before != nullptr && equal_rows(column, *before, rows)) {
    writer.put(ColumnForm::as_before);
  } else {
    writer.put(ColumnForm::packed);
    pack_words(writer, column.values().first(rows));
  }
}

template <class T>
Column<T> restore_column(ByteReader& reader, std::size_t rows, const Column<T>* before = nullptr) {
  const auto form = reader.get<ColumnForm>();
  ByteReader::require(form == ColumnForm::constant || form == ColumnForm::packed ||
                      (form == ColumnForm::as_before && before));
  if (form == ColumnForm::as_before) {
    return *before;
  }
  Column<T> column = form == ColumnForm::constant ? Column<T>(reader.get<T>()) : unpack_words<T>(reader, rows);
  if constexpr (std::is_same_v<T, double>) {
    ByteReader::require(column.is_constant() ? std::isfinite(column[0])
                                             : std::ranges::all_of(column.values(), [](double number) {
                                                 return std::isfinite(number);
                                               }));
  }
  return column;
}

std::set<double> codes_in(const Numbers& column, std::size_t rows) {
  std::set<double> codes;
  std::array<double, 64> recent{};
  for (std::size_t row = 0; row < (column.is_constant() ? std::min<std::size_t>(rows, 1) : rows); ++row) {
    if (const double code = column[row];
        std::exchange(recent[std::bit_cast<std::uint64_t>(code) >> 8 & 63], code) != code) {
      codes.insert(code);
    }
  }
  codes.erase(0);
  return codes;
}

void archive_attributes(ByteWriter& writer, const Attributes& attributes, std::size_t rows) {
  writer.put_count(attributes.size());
  for (const auto& [name, values] : attributes) {
    writer.put_text(name);
    writer.put(static_cast<std::uint8_t>(values.type));
    for (std::size_t part = 0; part < part_count(values.type); ++part) {
      archive_column(writer, values.parts[part], rows);
    }
    if (values.type == ValueType::text) {
      const std::set<double> codes = codes_in(values.parts[0], rows);
      writer.put_count(codes.size());
      for (const double code : codes) {
        writer.put_text(values.lexicon->text(code));
      }
    }
  }
}

Attributes restore_attributes(ByteReader& reader, std::size_t rows) {
  Attributes attributes;
  for (std::size_t left = reader.get_count(); left > 0; --left) {
    const std::string_view name = reader.get_text();
    Values values{static_cast<ValueType>(reader.get<std::uint8_t>())};
    ByteReader::require(values.type <= ValueType::text);
    for (std::size_t part = 0; part < part_count(values.type); ++part) {
      values.parts[part] = restore_column<double>(reader, rows);
    }
    if (values.type == ValueType::text) {
      const auto lexicon = std::make_shared<Lexicon>();
      for (std::size_t texts = reader.get_count(); texts > 0; --texts) {
        lexicon->add(reader.get_text());
      }
      ByteReader::require(std::ranges::all_of(codes_in(values.parts[0], rows),
                                              [&](double code) { return lexicon->texts().contains(code); }));
      values.lexicon = lexicon;
    }
    attributes.set(name, std::move(values));
  }
  return attributes;
}

std::size_t restore_row_count(ByteReader& reader) {
  const auto rows = reader.get<std::uint64_t>();
  ByteReader::require(rows < kMostArchivedRows);
  return rows;
}

}  // namespace

void archive_points(ByteWriter& writer, const Points& points, Field last) {
  writer.put_count(points.size);
  archive_column(writer, points.ids, points.size);
  for (std::size_t field = 0; field <= static_cast<std::size_t>(last); ++field) {
    archive_column(writer, points.fields[field], points.size, field > 0 ? &points.fields[field - 1] : nullptr);
  }
  if (last == Field::surface) {
    archive_column(writer, points.parents, points.size);
  }
  archive_attributes(writer, points.attributes, points.size);
}

Points restore_points(ByteReader& reader, Field last) {
  Points points{.size = restore_row_count(reader)};
  points.ids = restore_column<std::uint64_t>(reader, points.size);
  ByteReader::require(points.size <= 1 || !points.ids.is_constant());
  for (std::size_t field = 0; field <= static_cast<std::size_t>(last); ++field) {
    points.fields[field] = restore_column(reader, points.size, field > 0 ? &points.fields[field - 1] : nullptr);
  }
  if (last == Field::surface) {
    points.parents = restore_column<std::uint64_t>(reader, points.size);
  }
  points.attributes = restore_attributes(reader, points.size);
  return points;
}

void archive_table(ByteWriter& writer, const Table& table) {
  writer.put_count(table.size);
  archive_attributes(writer, table.attributes, table.size);
}

Table restore_table(ByteReader& reader) {
  const std::size_t rows = restore_row_count(reader);
  return {rows, restore_attributes(reader, rows)};
}

void archive_curves(ByteWriter& writer, const Curves& curves) {
  archive_points(writer, curves.rows);
  for (std::size_t row = 0; row < curves.size(); ++row) {
    writer.put_count(curves[row].paths.size());
    for (const Path& path : curves[row].paths) {
      writer.put(path.closed);
      writer.put_count(path.vertices.size());
      for (const PathVertex& vertex : path.vertices) {
        writer.put(vertex.position);
        writer.put(std::array{vertex.left_width, vertex.right_width, vertex.roll});
        writer.put(vertex.control);
        writer.put(vertex.corner);
      }
      archive_attributes(writer, path.attributes, path.vertices.size());
    }
  }
}

Curves restore_curves(ByteReader& reader) {
  Points rows = restore_points(reader);
  Curves::List list;
  while (list.size() < rows.size) {
    Curve curve{std::vector<Path>(reader.get_count())};
    for (Path& path : curve.paths) {
      path.closed = reader.get_flag();
      path.vertices.resize(reader.get_count());
      for (PathVertex& vertex : path.vertices) {
        vertex = {reader.get<Vec3>(),   reader.get<double>(),        reader.get<double>(),
                  reader.get<double>(), reader.get<std::uint64_t>(), reader.get_flag()};
      }
      path.attributes = restore_attributes(reader, path.vertices.size());
    }
    ByteReader::require(!curve.paths.empty() && !find_defect(curve));
    list.push_back(std::make_shared<const Curve>(std::move(curve)));
  }
  return {std::move(list), std::move(rows)};
}

}  // namespace croft
