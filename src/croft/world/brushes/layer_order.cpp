#include "croft/world/brushes/layer_order.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/brushes/layer_edits.hpp"
#include "croft/world/toml_spans.hpp"

namespace croft {
namespace {

// From the one that gives way to all.
std::vector<std::string> ranking_in(const WrittenWorld& world, const std::string& group) {
  std::vector<const WrittenNode*> members;
  for (const WrittenNode& layer : world.layers()) {
    if (layer.text_of("group") == group && !layer.id.empty()) {
      members.push_back(&layer);
    }
  }
  std::ranges::stable_sort(members, {}, [](const WrittenNode* layer) { return priority_of(*layer); });
  std::vector<std::string> names(members.size());
  std::ranges::transform(members, names.begin(), &WrittenNode::id);
  return names;
}

bool is_within(const WrittenNode& inner, const WrittenNode& outer) {
  return std::ranges::any_of(inner.mentions, [&](const Mention& mention) {
    return mention.kind == Mention::Kind::layer && mention.name == outer.id;
  });
}

void check_group(const WrittenWorld& world, const WrittenNode& layer, const std::string& group) {
  for (const WrittenNode& other : world.layers()) {
    if (!group.empty() && other.text_of("group") == group && (is_within(layer, other) || is_within(other, layer))) {
      throw Error(fmt::format("one of {} and {} lies within the other, so they cannot share a group; choose another",
                              in_quotes(layer.id), in_quotes(other.id)));
    }
  }
}

void move_lines(TomlText& text, const WrittenNode& layer, TomlPath beside, bool is_after) {
  text.unfold(layer.path[0]);
  const std::string lines = text.cut(layer.path);
  if (const std::size_t index = std::stoul(beside[1]); index > std::stoul(layer.path[1])) {
    beside[1] = std::to_string(index - 1);
  }
  std::vector<TomlPlace> places = statements_in(text.text());
  std::erase_if(places, [&](const TomlPlace& place) { return !starts_with(place.path, beside); });
  const std::size_t at = is_after ? places.back().whole.end : places.front().note.begin;
  const std::string gap = is_after && text.text()[at - 1] != '\n' ? "\n\n" : "\n";
  std::string changed = text.text();
  changed.insert(at, with_line_ends_of(changed, is_after ? gap + lines : lines + gap));
  text = TomlText(std::move(changed), utf8(layer.file()));
}

void set_priority(Draft& draft, const WrittenNode& layer, double priority) {
  if (priority != priority_of(layer)) {
    layer.set(draft, {"priority"}, priority != 0 ? std::optional(Setting::of_number(priority)) : std::nullopt);
  }
}

FileView ranked_as(const WrittenWorld& world, const std::vector<std::string>& ranking) {
  const auto place_of = [&](const std::string& name) {
    return std::ranges::find(world.layers(), name, &WrittenNode::id);
  };
  Draft draft(world.files());
  double below = priority_of(*place_of(ranking[0]));
  for (std::size_t rank = 1; rank < ranking.size(); ++rank) {
    const auto layer = place_of(ranking[rank]);
    const double own = priority_of(*layer);
    below = own > below ? own : layer > place_of(ranking[rank - 1]) ? below : below + 1;
    set_priority(draft, *layer, below);
  }
  return draft.finished();
}

}  // namespace

FileView move_layer(const WrittenWorld& world, const std::string& name, const LayerPlace& place) {
  const WrittenNode& layer = layer_named(world, name);
  const WrittenNode& other = layer_named(world, place.beside);
  if (&layer == &other) {
    return world.files();
  }
  const std::string group = other.text_of("group");
  const bool shares_list = layer.file() == other.file() && layer.path[0] == other.path[0];
  check_group(world, layer, group);
  Draft draft(world.files());
  if (group != layer.text_of("group")) {
    layer.set(draft, {"group"}, group.empty() ? std::nullopt : std::optional(Setting::of_text(group)));
  }
  set_priority(draft, layer, priority_of(other));
  if (shares_list) {
    move_lines(draft.text(layer.file()), layer, other.path, place.is_above);
  }
  std::vector<std::string> ranking = ranking_in(world, group);
  std::erase(ranking, name);
  ranking.insert(std::ranges::find(ranking, other.id) + (place.is_above ? 1 : 0), name);
  return ranked_as(WrittenWorld(world.file(), draft.finished()), ranking);
}

}  // namespace croft
