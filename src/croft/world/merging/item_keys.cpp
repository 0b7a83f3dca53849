#include "croft/world/merging/item_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "croft/world/toml_text.hpp"

namespace croft::merging {
namespace {

constexpr char kOldItem = '#';

// Named items and others never share one.
Names labels_of(const Setting* list) {
  Names labels;
  for (const Setting& item : list != nullptr ? std::span(list->items) : std::span<const Setting>()) {
    const Setting* name = name_of_item(item);
    labels.push_back(name != nullptr ? '@' + toml_value(*name) : '=' + toml_value(item));
  }
  return labels;
}

struct Descent {
  /// For each item that there is now, the one that it was.
  Matches origins;
  /// Old items that gave way to more or fewer others.
  std::set<std::size_t> replaced;
};

// What is left between two items that stayed has changed in place, if as many went as came.
void pair_leftovers(const Names& was, const Names& now, const Matches& stayed, const std::vector<bool>& is_found,
                    Descent& descent) {
  std::vector<std::size_t> gone;
  for (std::size_t index = 0, next = 0; index <= was.size(); ++index) {
    if (index < was.size() && !stayed[index]) {
      gone.insert(gone.end(), !is_found[index] && was[index][0] == '=' ? 1 : 0, index);
      continue;
    }
    std::vector<std::size_t> come;
    for (const std::size_t end = index < was.size() ? *stayed[index] : now.size(); next < end; ++next) {
      come.insert(come.end(), descent.origins[next] ? 0 : 1, next);
    }
    for (std::size_t nth = 0; nth < gone.size() && !come.empty(); ++nth) {
      if (gone.size() == come.size()) {
        descent.origins[come[nth]] = gone[nth];
      } else {
        descent.replaced.insert(gone[nth]);
      }
    }
    gone.clear();
  }
}

Descent descent_of(const Names& was, const Names& now) {
  const Matches stayed = matches_of(was, now);
  Descent descent{Matches(now.size())};
  std::vector<bool> is_found(was.size());
  std::multimap<std::string_view, std::size_t> missing;
  for (std::size_t index = 0; index < was.size(); ++index) {
    if (stayed[index]) {
      descent.origins[*stayed[index]] = index;
    } else {
      missing.emplace(was[index], index);
    }
  }
  for (std::size_t index = 0; index < now.size(); ++index) {
    const auto moved = missing.lower_bound(now[index]);
    if (!descent.origins[index] && moved != missing.end() && moved->first == now[index]) {
      descent.origins[index] = moved->second;
      is_found[moved->second] = true;
      missing.erase(moved);
    }
  }
  pair_leftovers(was, now, stayed, is_found, descent);
  return descent;
}

// New items, by the last item before them that both sides kept.
std::map<std::string, Names> additions_in(const Names& keys, const Names& others) {
  const std::set<std::string_view> kept(others.begin(), others.end());
  std::map<std::string, Names> additions;
  std::string after;
  for (const std::string& key : keys) {
    if (key[0] != kOldItem) {
      additions[after].push_back(key);
    } else if (kept.contains(key)) {
      after = key;
    }
  }
  return additions;
}

void mark_rivals(ItemKeys& items) {
  const Three<Names> keys = items.keys;
  for (const Side side : {kOurs, kTheirs}) {
    const Names& others = keys[other_side(side)];
    const auto others_additions = additions_in(others, keys[side]);
    for (const auto& [after, run] : additions_in(keys[side], others)) {
      const auto rival = others_additions.find(after);
      for (const std::string& key : run) {
        if (rival != others_additions.end() ? rival->second != run : std::ranges::count(others, key) > 0) {
          std::string& own = *std::ranges::find(items.keys[side], key);
          own += fmt::format(" of {}", side);
          items.rivals.insert(own);
        }
      }
    }
  }
}

}  // namespace

bool is_alike(const Setting* a, const Setting* b) {
  if (a == nullptr || b == nullptr || a->kind != b->kind || a->items.empty()) {
    return a != nullptr && b != nullptr ? same_value(*a, *b) : a == b;
  }
  if (a->items.size() != b->items.size()) {
    return false;
  }
  const auto is_pair = [](const Setting& one, const Setting& other) { return is_alike(&one, &other); };
  if (std::ranges::equal(a->items, b->items, {}, &Setting::key, &Setting::key)) {
    return std::ranges::equal(a->items, b->items, is_pair);
  }
  std::map<std::string_view, const Setting*> by_key;
  std::ranges::for_each(b->items, [&](const Setting& item) { by_key[item.key] = &item; });
  return a->key != "blocks" &&
         std::ranges::all_of(a->items, [&](const Setting& item) { return is_alike(&item, by_key[item.key]); });
}

const Setting* name_of_item(const Setting& item) {
  const Setting* id = item.find("id");
  return id != nullptr ? id : item.find("name");
}

ItemKeys keys_of_items(const Versions& lists, bool is_path) {
  const Names was = labels_of(lists[kBase]);
  ItemKeys items;
  for (std::size_t index = 0; index < was.size(); ++index) {
    items.keys[kBase].push_back(fmt::format("{}{}", kOldItem, index));
  }
  Three<Descent> descents;
  for (const Side side : {kOurs, kTheirs}) {
    const Names now = labels_of(lists[side]);
    descents[side] = descent_of(was, now);
    std::map<std::string_view, int> repeats;
    for (std::size_t index = 0; index < now.size(); ++index) {
      const std::optional<std::size_t> origin = descents[side].origins[index];
      items.keys[side].push_back(origin ? items.keys[kBase][*origin]
                                        : fmt::format("{} {}", now[index], repeats[now[index]]++));
    }
  }
  for (const Side side : {kOurs, kTheirs}) {
    const Names& others = items.keys[other_side(side)];
    for (const std::size_t index : descents[side].replaced) {
      const auto kept = std::ranges::find(others, items.keys[kBase][index]);
      items.is_unclear = items.is_unclear || kept == others.end() ||
                         !is_alike(&lists[other_side(side)]->items[kept - others.begin()], &lists[kBase]->items[index]);
    }
  }
  if (is_path) {
    mark_rivals(items);
  }
  return items;
}

}  // namespace croft::merging
