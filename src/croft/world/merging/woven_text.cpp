#include "croft/world/merging/woven_text.hpp"

#include <algorithm>
#include <map>

#include "croft/core/line_merge.hpp"
#include "croft/world/merging/marked_lines.hpp"

namespace croft::merging {
namespace {

using Pieces = Three<const Piece*>;

bool has_remark(std::string_view space) { return space.find('#') != std::string_view::npos; }

// A side without the piece has not changed it.
Three<std::string> parts_of(const Pieces& pieces, std::string Piece::* part) {
  const std::string was = pieces[kBase] != nullptr ? pieces[kBase]->*part : "";
  return {was, pieces[kOurs] != nullptr ? pieces[kOurs]->*part : was,
          pieces[kTheirs] != nullptr ? pieces[kTheirs]->*part : was};
}

bool is_changed_twice(const Three<std::string>& texts) {
  return texts[kOurs] != texts[kBase] && texts[kTheirs] != texts[kBase] && texts[kOurs] != texts[kTheirs];
}

// Comments never conflict: where both have changed one, both stay.
std::string merged_lead(const Three<std::string>& leads) {
  if (!is_changed_twice(leads) || !has_remark(leads[kTheirs])) {
    return changed_one(leads);
  }
  if (!has_remark(leads[kOurs])) {
    return leads[kTheirs];
  }
  if (const auto merged = merged_lines(leads[kBase], leads[kOurs], leads[kTheirs])) {
    return *merged;
  }
  std::string both = leads[kOurs];
  const Names known = lines_in(leads[kBase] + '\n' + leads[kOurs]);
  for (const std::string& line : lines_in(leads[kTheirs])) {
    both.insert(both.rfind('\n') + 1, has_remark(line) && std::ranges::count(known, line) == 0 ? line : "");
  }
  return both;
}

std::string merged_tail(const Three<std::string>& tails) {
  if (!is_changed_twice(tails) || !has_remark(tails[kTheirs])) {
    return changed_one(tails);
  }
  return (has_remark(tails[kOurs]) ? tails[kOurs].substr(0, tails[kOurs].find_first_of("\r\n")) : "") + tails[kTheirs];
}

class Weaver {
 public:
  Weaver(const MergedValue& root, Side preferred, std::string_view line_end)
      : preferred_(preferred), line_end_(line_end) {
    for (const Side side : kSides) {
      list_values(root, side, {});
    }
  }

  std::string file(const Pieces& files) const {
    std::string text;
    for (const Strand& section : strands_in(files, *values_[kOurs].at({}))) {
      text += statement(section, "");
      for (const Strand& line : strands_in(section.pieces, *section.value)) {
        text += statement(line, value_text(line));
      }
    }
    return text + merged_lead(parts_of(files, &Piece::closing));
  }

 private:
  /// The pieces that stand for one value in one place.
  struct Strand {
    const MergedValue* value = nullptr;
    Pieces pieces{};
    /// The sorted table that it is an entry of.
    const MergedValue* sorter = nullptr;
  };

  void list_values(const MergedValue& value, Side side, const TomlPath& path) {
    values_[side][path] = &value;
    const Setting* whole = value.versions[side];
    for (const MergedValue& part : value.parts) {
      if (const Setting* own = part.versions[side]; own != nullptr && own != whole) {
        const bool is_item = whole->kind == Setting::Kind::list;
        list_values(part, side, joined(path, {is_item ? std::to_string(own - whole->items.data()) : own->key}));
      }
    }
  }

  // A side that still has the value, but not here, has either moved it away or not followed it here.
  static bool is_written_here(const Strand& strand) {
    const auto [base, ours, theirs] = strand.pieces;
    const bool is_elsewhere = strand.value->versions[ours != nullptr ? kTheirs : kOurs] != nullptr;
    return strand.value->stays && ((ours != nullptr && theirs != nullptr) || base == nullptr || !is_elsewhere);
  }

  std::vector<Strand> strands_in(const Pieces& holders, const MergedValue& holder) const {
    std::map<std::string, Strand> by_id;
    Three<Names> ids;
    for (const Side side : kSides) {
      for (const Piece& piece : holders[side] != nullptr ? std::span(holders[side]->inner) : std::span<const Piece>()) {
        const MergedValue* value = values_[side].at(piece.path);
        Strand& strand = by_id[ids[side].emplace_back(value->id)];
        strand.value = value;
        strand.pieces[side] = &piece;
        if (!piece.path.empty()) {
          const MergedValue* table = values_[side].at({piece.path.begin(), piece.path.end() - 1});
          strand.sorter = table->is_sorted ? table : nullptr;
        }
      }
    }
    Names order;
    if (std::ranges::any_of(holders, [](const Piece* one) { return one != nullptr && one->value.starts_with('['); })) {
      std::ranges::transform(holder.parts, std::back_inserter(order), &MergedValue::id);
    } else {
      order = merged_order(ids, preferred_);
    }
    std::vector<Strand> strands;
    for (const std::string& id : order) {
      if (const auto found = by_id.find(id); found != by_id.end() && is_written_here(found->second)) {
        strands.push_back(found->second);
      }
    }
    sort_entries(strands);
    return strands;
  }

  static void sort_entries(std::vector<Strand>& strands) {
    for (auto begin = strands.begin(), end = begin; begin != strands.end(); begin = end) {
      end = std::find_if(begin, strands.end(), [&](const Strand& one) { return one.sorter != begin->sorter; });
      if (begin->sorter != nullptr) {
        std::sort(begin, end, [](const Strand& a, const Strand& b) { return a.value->id < b.value->id; });
      }
    }
  }

  static std::string statement(const Strand& strand, const std::string& value) {
    return merged_lead(parts_of(strand.pieces, &Piece::lead)) + changed_one(parts_of(strand.pieces, &Piece::head)) +
           value + merged_tail(parts_of(strand.pieces, &Piece::tail));
  }

  std::string value_text(const Strand& strand) const {
    const Three<std::string> texts = parts_of(strand.pieces, &Piece::value);
    const Setting wanted = strand.value->value();
    const auto fits = [&](Side side) {
      return strand.pieces[side] != nullptr && is_alike(strand.value->versions[side], &wanted);
    };
    const Side changer = texts[kOurs] == texts[kBase] && strand.pieces[kTheirs] != nullptr ? kTheirs : kOurs;
    if (!is_changed_twice(texts) && fits(changer)) {
      return texts[changer];
    }
    const char opening = wanted.kind == Setting::Kind::list ? '[' : '{';
    Pieces brackets = strand.pieces;
    std::ranges::replace_if(
        brackets, [&](const Piece* one) { return one != nullptr && one->value[0] != opening; }, nullptr);
    if (!wanted.items.empty() && (brackets[kOurs] != nullptr || brackets[kTheirs] != nullptr)) {
      return opening + inside(brackets, *strand.value) + (opening == '[' ? ']' : '}');
    }
    return texts[fits(kOurs) ? kOurs : fits(kTheirs) ? kTheirs : changer];
  }

  std::string inside(const Pieces& brackets, const MergedValue& value) const {
    const Piece& model = *brackets[brackets[kOurs] != nullptr && !brackets[kOurs]->inner.empty() ? kOurs
                                   : brackets[kTheirs] != nullptr                                ? kTheirs
                                                                                                 : kOurs];
    const std::vector<Strand> strands = strands_in(brackets, value);
    std::string text;
    bool is_in_comment = false;
    const auto add_space = [&](const std::string& space) {
      text.append(is_in_comment && space.find('\n') == std::string::npos ? line_end_ : "") += space;
    };
    for (const Strand& item : strands) {
      const std::string lead = merged_lead(parts_of(item.pieces, &Piece::lead));
      const std::string tail = merged_tail(parts_of(item.pieces, &Piece::tail));
      const bool takes_first_place = &item == &strands.front() && lead.find('\n') == std::string::npos &&
                                     !model.inner.empty() && !has_remark(model.inner[0].lead);
      add_space(takes_first_place ? model.inner[0].lead : lead.empty() ? " " : lead);
      text += changed_one(parts_of(item.pieces, &Piece::head)) + value_text(item);
      text.append(&item != &strands.back() || model.has_last_comma ? "," : "") += tail;
      is_in_comment = !tail.empty();
    }
    add_space(merged_lead(parts_of(brackets, &Piece::closing)));
    return text;
  }

  Side preferred_;
  std::string_view line_end_;
  Three<std::map<TomlPath, const MergedValue*>> values_;
};

}  // namespace

std::string woven_text(const Three<Piece>& files, const MergedValue& root, Side preferred, std::string_view line_end) {
  return Weaver(root, preferred, line_end).file({&files[kBase], &files[kOurs], &files[kTheirs]});
}

}  // namespace croft::merging
