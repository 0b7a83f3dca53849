#include "croft/formats/drawings/dxf_records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/csv_records.hpp"

namespace croft {
namespace {

constexpr int kDxfComment = 999;

class DxfStream {
 public:
  explicit DxfStream(std::string_view text) : rest_(text) {
    while (!rest_.empty() && trimmed(rest_.substr(0, rest_.find_first_of("\r\n"))).empty()) {
      take_line(rest_);
      ++line_;
    }
    advance();
  }

  /// Nothing at the end.
  std::optional<DxfRecord> next() {
    if (!pair_ || pair_->text == "EOF") {
      return std::nullopt;
    }
    DxfRecord record{pair_->text, pair_->line};
    for (advance(); pair_ && pair_->code != 0; advance()) {
      record.pairs.push_back(*pair_);
    }
    return record;
  }
  int line() const { return line_; }

 private:
  void advance() {
    for (pair_.reset(); !pair_ && rest_.find_first_not_of(" \t\r\n\x1a") != std::string_view::npos;) {
      const std::string_view code = trimmed(take_line(rest_));
      DxfRecord::Pair pair{0, line_ += 2, trimmed(take_line(rest_))};
      if (const auto read = std::from_chars(code.data(), code.data() + code.size(), pair.code);
          read.ec != std::errc() || read.ptr != code.data() + code.size()) {
        throw Error({"", line_ - 1}, fmt::format("{} is not a group code, so a line is missing or spare; save the "
                                                 "drawing again as an ASCII DXF",
                                                 in_quotes(code.substr(0, 40))));
      }
      pair_ = pair.code != kDxfComment ? std::optional(pair) : std::nullopt;
    }
  }

  std::string_view rest_;
  int line_ = 0;
  std::optional<DxfRecord::Pair> pair_;
};

int units_in(const DxfRecord& header) {
  const auto name = std::ranges::find(header.pairs, "$INSUNITS", &DxfRecord::Pair::text);
  return header.pairs.end() - name > 1 ? static_cast<int>(std::clamp(name[1].number(), 0.0, 99.0)) : 0;
}

}  // namespace

double DxfRecord::Pair::number() const {
  if (const std::optional<double> value = csv_number(text, text.find(',') != std::string_view::npos)) {
    return *value;
  }
  throw Error({"", line},
              fmt::format("{} is not a number; correct it, or save the drawing again", in_quotes(text.substr(0, 40))));
}

std::string DxfRecord::text(int code) const {
  constexpr std::size_t kEscapeSize = 7;
  const auto pair = std::ranges::find(pairs, code, &Pair::code);
  std::string plain;
  for (std::string_view rest = pair != pairs.end() ? pair->text : ""; !rest.empty();) {
    std::uint16_t letter = 0;
    const bool is_escape =
        rest.size() >= kEscapeSize && rest.starts_with("\\U+") &&
        std::from_chars(rest.data() + 3, rest.data() + kEscapeSize, letter, 16).ptr == rest.data() + kEscapeSize &&
        letter >> 11 != 0x1b;
    plain += is_escape ? as_utf8(letter) : std::string(1, rest[0]);
    rest.remove_prefix(is_escape ? kEscapeSize : 1);
  }
  return plain;
}

double DxfRecord::number(int code, double otherwise) const {
  const auto pair = std::ranges::find(pairs, code, &Pair::code);
  return pair != pairs.end() ? pair->number() : otherwise;
}

bool DxfRecord::has_flag(int code, int flag) const {
  return (static_cast<int>(std::clamp(number(code), 0.0, 65535.0)) & flag) != 0;
}

Vec3 DxfRecord::place(int code, Vec3 otherwise) const {
  return {number(code, otherwise.x), number(code + 10, otherwise.y), number(code + 20, otherwise.z)};
}

std::vector<Vec3> DxfRecord::places(int code) const {
  std::vector<Vec3> all;
  for (const Pair& pair : pairs) {
    if (pair.code == code) {
      all.push_back({pair.number(), 0, 0});
    } else if (!all.empty() && (pair.code == code + 10 || pair.code == code + 20)) {
      (pair.code == code + 10 ? all.back().y : all.back().z) = pair.number();
    }
  }
  return all;
}

std::vector<double> DxfRecord::numbers(int code) const {
  std::vector<double> all;
  for (const Pair& pair : pairs) {
    if (pair.code == code) {
      all.push_back(pair.number());
    }
  }
  return all;
}

DxfFile::DxfFile(std::string_view text) {
  DxfStream stream(text);
  std::string section;
  std::vector<DxfRecord>* open = nullptr;
  bool has_entities = false;
  while (std::optional<DxfRecord> record = stream.next()) {
    if (record->type == "SECTION" || record->type == "ENDSEC") {
      has_entities |= section == "ENTITIES";
      section = record->text(2);
      units = section == "HEADER" ? units_in(*record) : units;
      open = section == "ENTITIES" ? &entities : nullptr;
    } else if (section == "TABLES" && record->type == "LAYER") {
      // Frozen, or switched off.
      layer_is_hidden[in_lower_case(record->text(2))] = record->has_flag(70, 1) || record->number(62) < 0;
    } else if (section == "BLOCKS" && record->type == "BLOCK") {
      open = &(blocks[in_lower_case(record->text(2))] = {record->place(10)}).entities;
    } else if (open != nullptr && record->type != "ENDBLK") {
      open->push_back(std::move(*record));
    }
  }
  if (!has_entities) {
    throw Error({"", stream.line()}, "it ends before its entities do; copy or save it again");
  }
}

}  // namespace croft
