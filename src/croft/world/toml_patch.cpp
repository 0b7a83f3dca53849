#include "croft/world/toml_patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "croft/core/spelling.hpp"
#include "croft/world/toml_spans.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {
namespace {

using Form = TomlPlace::Form;

bool is_table(const Setting& value) { return value.kind == Setting::Kind::map; }

// Whether adding keys at the end, and taking some out, can make the one table of the other.
bool keeps_order(const Setting& was, const Setting& now) {
  auto next = now.items.begin();
  return std::ranges::all_of(
      was.items, [&](const Setting& old) { return now.find(old.key) == nullptr || old.key == next++->key; });
}

TomlPath first_keys(const TomlPath& path, std::size_t count) { return {path.begin(), path.begin() + count}; }

class TomlPatcher {
 public:
  TomlPatcher(std::string_view text, const Setting& root) : text_(text), root_(root), places_(places_in(text)) {
    for (const TomlPlace& place : places_) {
      by_path_.emplace(place.path, &place);
    }
  }

  void make(const TomlChange& change) {
    is_sorted_ = change.is_sorted;
    change.value ? put(change.path, *change.value) : erase(change.path, change.takes_comments);
  }

  std::string result() {
    std::ranges::stable_sort(splices_, {}, [](const Splice& one) { return std::pair(one.span.begin, one.span.end); });
    const std::string_view ending = line_end_of(text_);
    std::string changed;
    std::size_t copied = 0;
    for (const Splice& splice : splices_) {
      // One that lies within another is of something that has gone.
      if (splice.span.begin >= copied) {
        changed.append(text_, copied, splice.span.begin - copied);
        const bool lacks_line_end = splice.span.begin == text_.size() && !changed.empty() && !changed.ends_with('\n');
        changed += with_line_ends_of(ending, lacks_line_end ? '\n' + splice.text : splice.text);
      }
      copied = std::max(copied, splice.span.end);
    }
    return changed.append(text_.substr(copied));
  }

  std::vector<TomlChange> later;

 private:
  struct Splice {
    TextSpan span;
    std::string text;
  };

  const TomlPlace* place_of(const TomlPath& path) const {
    const auto found = by_path_.find(path);
    return found != by_path_.end() ? found->second : nullptr;
  }

  // In the order written.
  std::vector<const TomlPlace*> places_under(const TomlPath& path) const {
    std::vector<const TomlPlace*> found;
    for (auto at = by_path_.lower_bound(path); at != by_path_.end() && starts_with(at->first, path); ++at) {
      found.push_back(at->second);
    }
    std::ranges::sort(found);
    return found;
  }

  // Two changes to the commas of one table, or two new headings, would not know of each other.
  bool claim(const TomlPath& table, const TomlChange& otherwise) {
    const bool is_free = claimed_.insert(table).second;
    if (!is_free) {
      later.push_back(otherwise);
    }
    return is_free;
  }

  // Those within a value that is to go are put above its line.
  void save_comments(const TomlPlace& place) {
    if (std::string comments = comments_in(place.value.in(text_)); !comments.empty()) {
      const TomlPlace* line = &place;
      while (!line->is_statement()) {
        --line;
      }
      splices_.push_back({{line->whole.begin, line->whole.begin}, std::move(comments)});
    }
  }

  void put(const TomlPath& path, const Setting& value) {
    if (const Setting* old = setting_at(root_, path); old == nullptr) {
      insert(path, value);
    } else if (!same_value(*old, value)) {
      replace(path, *old, value);
    }
  }

  void replace(const TomlPath& path, const Setting& old, const Setting& value) {
    const TomlPlace* place = place_of(path);
    const bool is_value = place != nullptr && !place->is_heading();
    // What has no place of its own is there only through what it holds.
    const bool stays = old.kind == value.kind && (place != nullptr || !value.items.empty());
    const bool stays_a_list = stays && value.kind == Setting::Kind::list;
    if (stays && is_table(value) && keeps_order(old, value)) {
      put_keys(path, old, value);
    } else if (stays_a_list &&
               (is_value ? old.items.size() == value.items.size() : std::ranges::all_of(value.items, is_table))) {
      put_items(path, old, value);
    } else if (is_value) {
      if (!stays_a_list || value.items.empty() || old.items.empty()) {
        save_comments(*place);
      }
      splices_.push_back({place->value, patched_value(place->value.in(text_), old, value, "\n")});
    } else if (place != nullptr && is_table(value)) {
      put_keys(path, old, {});
      later.push_back({path, value});
    } else if (setting_at(root_, first_keys(path, path.size() - 1))->kind == Setting::Kind::list) {
      throw Error(old.where, fmt::format("{} cannot stand among tables; give a table", value.written()));
    } else {
      erase(path, false);
      later.push_back({path, value});
    }
  }

  void put_keys(const TomlPath& path, const Setting& old, const Setting& table) {
    for (const Setting& item : old.items) {
      if (table.find(item.key) == nullptr) {
        erase(joined(path, {item.key}), false);
      }
    }
    std::ranges::for_each(table.items, [&](const Setting& item) { put(joined(path, {item.key}), item); });
  }

  void put_items(const TomlPath& path, const Setting& old, const Setting& list) {
    for (std::size_t index = 0; index < std::max(old.items.size(), list.items.size()); ++index) {
      const TomlPath item = joined(path, {std::to_string(index)});
      if (index >= list.items.size()) {
        erase(item, false);
      } else if (index > old.items.size()) {
        later.push_back({item, list.items[index]});
      } else {
        put(item, list.items[index]);
      }
    }
  }

  void erase(const TomlPath& path, bool takes_comments) {
    const TomlPlace* previous = nullptr;
    for (const TomlPlace* place : places_under(path)) {
      if (place->form == Form::item && place->path == path) {
        Setting list = *setting_at(root_, first_keys(path, path.size() - 1));
        list.items.erase(list.items.begin() + std::stol(path.back()));
        return put(first_keys(path, path.size() - 1), list);
      }
      if (place->form == Form::pair && place->keys[0].depth < path.size()) {
        return erase_pair(*place, path);
      }
      if (place->is_statement()) {
        erase_statement(*place, previous, takes_comments);
        previous = place;
      }
    }
  }

  void erase_statement(const TomlPlace& place, const TomlPlace* previous, bool takes_comments) {
    TextSpan span{takes_comments ? place.note.begin : place.whole.begin, place.whole.end};
    const std::string kept = takes_comments ? "" : comments_in(span.in(text_));
    if (takes_comments && previous != nullptr && next_item(text_, previous->whole.end) >= place.whole.begin) {
      span.begin = previous->whole.end;
    } else if (place.form == Form::heading && kept.empty()) {
      const std::string_view above = text_.substr(0, span.begin);
      span.begin -= above.ends_with("\n\n") ? 1 : above.ends_with("\n\r\n") ? 2 : 0;
    }
    splices_.push_back({span, kept});
  }

  void erase_pair(const TomlPlace& pair, const TomlPath& path) {
    const TomlPlace& table = *place_of(first_keys(pair.path, pair.keys[0].depth));
    if (!claim(table.path, {path})) {
      return;
    }
    save_comments(pair);
    const std::size_t next = next_item(text_, pair.whole.end);
    const std::size_t before = text_.find_last_not_of(" \t", pair.whole.begin - 1);
    splices_.push_back(text_[next] != '}'     ? Splice{{pair.whole.begin, next}}
                       : text_[before] == ',' ? Splice{{before, pair.whole.end}}
                                              : Splice{table.value, "{}"});
    if (pair.path != path) {
      later.push_back({path});
    }
  }

  void insert(TomlPath path, Setting value) {
    const TomlChange asked{path, value, false, is_sorted_};
    std::size_t depth = path.size() - 1;
    while (setting_at(root_, first_keys(path, depth)) == nullptr) {
      --depth;
    }
    const TomlPath outer = first_keys(path, depth);
    if (depth == 0 && path.size() > 1) {
      value.key = path.back();
      return add_heading(outer, first_keys(path, path.size() - 1), {.items = {value}}, asked);
    }
    for (value.key = path.back(); path.size() > depth + 1; value.key = path.back()) {
      value = Setting{.items = {value}};
      path.pop_back();
    }
    const Setting& holder = *setting_at(root_, outer);
    if (is_table(holder)) {
      return add_key(outer, value, asked);
    }
    const TomlPlace* place = place_of(outer);
    if (holder.kind != Setting::Kind::list || value.key != std::to_string(holder.items.size()) ||
        (place == nullptr && !is_table(value))) {
      throw Error(holder.where, fmt::format("{} has no place for {}; set all of it instead", in_quotes(outer.back()),
                                            in_quotes(value.key)));
    }
    Setting longer = holder;
    longer.items.push_back(value);
    place != nullptr ? put(outer, longer) : add_heading(outer, path, value, asked);
  }

  void add_key(const TomlPath& table, const Setting& entry, const TomlChange& asked) {
    const TomlPlace* own = place_of(table);
    // The lines or pairs that make the table, either whole or through dotted keys.
    std::vector<const TomlPlace*> siblings = places_under(table);
    std::erase_if(siblings, [&](const TomlPlace* place) {
      return place == own || place->form == Form::heading || place->keys.empty() || place->keys[0].depth > table.size();
    });
    const TomlPlace* last = siblings.empty() ? own : siblings.back();
    if (last == nullptr && !table.empty()) {
      return is_table(entry) ? add_heading(table, joined(table, {entry.key}), entry, asked)
                             : add_heading(table, table, {.items = {entry}}, asked);
    }
    const std::size_t depth = siblings.empty() ? table.size() : last->keys[0].depth;
    const std::string written =
        toml_keys(joined({table.begin() + depth, table.end()}, {entry.key})) + " = " + toml_laid_out(entry);
    if (last != nullptr && (last == own ? !own->is_heading() : last->form == Form::pair)) {
      if (claim(first_keys(table, depth), asked)) {
        const TextSpan end{last->whole.end, last->whole.end};
        splices_.push_back(last == own ? Splice{own->value, "{ " + written + " }"} : Splice{end, ", " + written});
      }
    } else {
      const auto next = std::ranges::find_if(
          siblings, [&](const TomlPlace* place) { return is_sorted_ && place->path[table.size()] > entry.key; });
      const std::size_t at = next != siblings.end() ? (*next)->note.begin : last != nullptr ? last->whole.end : 0;
      const std::string_view model = siblings.empty() ? "" : last->whole.in(text_);
      splices_.push_back({{at, at}, fmt::format("{}{}\n", model.substr(0, model.find_first_not_of(" \t")), written)});
    }
  }

  // After all that is written of `outer`.
  void add_heading(const TomlPath& outer, const TomlPath& path, const Setting& table, const TomlChange& asked) {
    if (!claim({}, asked)) {
      return;
    }
    TomlPath keys;
    bool is_of_list = false;
    for (std::size_t depth = 0; depth < path.size(); ++depth) {
      const Setting* holder = setting_at(root_, first_keys(path, depth));
      is_of_list = holder != nullptr && holder->kind == Setting::Kind::list;
      keys.insert(keys.end(), is_of_list ? 0 : 1, path[depth]);
    }
    std::size_t at = outer.empty() ? text_.size() : 0;
    std::ranges::for_each(places_under(outer), [&](const TomlPlace* place) { at = std::max(at, place->whole.end); });
    const std::string heading = is_of_list ? "[" + toml_keys(keys) + "]" : toml_keys(keys);
    splices_.push_back({{at, at}, fmt::format("\n[{}]\n{}", heading, toml_lines(table))});
  }

  std::string_view text_;
  const Setting& root_;
  std::vector<TomlPlace> places_;
  std::map<TomlPath, const TomlPlace*> by_path_;
  std::set<TomlPath> claimed_;
  std::vector<Splice> splices_;
  bool is_sorted_ = false;
};

}  // namespace

bool same_value(const Setting& a, const Setting& b) {
  if (a.kind != b.kind) {
    return a.is_number() && b.is_number() && a.number == b.number && std::abs(a.number) < 0x1p53;
  }
  const auto same_item = [&](const Setting& one, const Setting& other) {
    return (!is_table(a) || one.key == other.key) && same_value(one, other);
  };
  return (a.number == b.number || (std::isnan(a.number) && std::isnan(b.number))) && a.integer == b.integer &&
         a.text == b.text && std::ranges::equal(a.items, b.items, same_item);
}

std::string patched_toml(std::string_view text, const Setting& root, std::vector<TomlChange>& changes) {
  TomlPatcher patcher(text, root);
  for (const TomlChange& change : changes) {
    ensure(!change.path.empty(), "a change is of something inside a file");
    patcher.make(change);
  }
  changes = std::move(patcher.later);
  return patcher.result();
}

}  // namespace croft
