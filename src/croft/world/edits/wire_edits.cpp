#include "croft/world/edits/wire_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "croft/core/spelling.hpp"
#include "croft/graph/expression/tokens.hpp"
#include "croft/graph/references.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/output_kinds.hpp"
#include "croft/world/edits/starting_settings.hpp"

namespace croft {
namespace {

constexpr unsigned kKindsInExpressions = kKindBits<Raster, Table>;

bool is_within(const WrittenNode& node, const TomlPath& key) {
  return node.role == WrittenNode::Role::layer && key[0] == "within";
}

// Of an input and a parameter with one name, it is the input.
const Pin& pin_to_wire(const WrittenNode& node, const TomlPath& key) {
  const auto [owner, depth] = node.owner_of(key);
  const Pin* pin = owner != nullptr ? owner->find_setting(key[depth - 1]) : nullptr;
  if (pin == nullptr) {
    throw Error(fmt::format("{} has no setting {} that takes a wire; {}", in_quotes(node.name()),
                            in_quotes(key[depth - 1]), owner == nullptr ? "correct its type first" : "choose another"));
  }
  return *pin;
}

bool stands_for(const WrittenGraph& graph, const Mention& mention, const TomlPath& key, std::string_view reference) {
  const WireName name = WireName::from(reference.substr(reference.starts_with('@') ? 1 : 0));
  const WrittenNode* source = graph.find(name.node);
  return mention.is_wire() && starts_with(mention.key, key) && mention.name == name.node &&
         (source == nullptr || source->output_for(name.member) == source->output_for(mention.member));
}

unsigned kinds_taken_for(const Mention& mention) {
  const bool is_term = mention.in_expression && mention.pin != nullptr && mention.pin->role == Pin::Role::input;
  return mention.kind == Mention::Kind::layer ? kKindBits<Raster>
         : is_term                            ? kKindsInExpressions
         : mention.pin != nullptr             ? kinds_taken_by(*mention.pin)
                                              : kAnyKind;
}

// A constant, such as a new node starts with, gives way.
std::string with_term(const Setting* old, const std::string& term) {
  using expression::Token;
  const std::vector<Token> tokens = expression::tokenize_loosely(old != nullptr ? old->text : "");
  if (tokens.size() == 1 ||
      (tokens.size() == 2 && (tokens[0].kind == Token::Kind::number || tokens[0].text == "true"))) {
    return term;
  }
  int depth = 0;
  const bool is_test = std::ranges::any_of(tokens, [&](const Token& token) {
    const std::string_view sign = token.kind == Token::Kind::sign ? std::string_view(token.text) : "";
    depth += sign == "(" || sign == "[" ? 1 : sign == ")" || sign == "]" ? -1 : 0;
    return depth == 0 && sign.find_first_of("<>=no") != std::string_view::npos;
  });
  return fmt::format("{} {} {}", old->text, is_test ? "and" : "+", term);
}

Setting with_item(const Setting* old, const std::string& text) {
  Setting list{.kind = Setting::Kind::list};
  if (old != nullptr) {
    list.items = old->kind == Setting::Kind::list ? old->items : std::vector{*old};
  }
  if (std::ranges::count(list.items, text, &Setting::text) == 0) {
    list.items.push_back(Setting::of_text(text));
  }
  return old != nullptr && old->is_text() && list.items.size() == 1 ? *old : list;
}

class Connection {
 public:
  Connection(const WrittenWorld& world, const WrittenGraph& graph, const WireEnds& wire)
      : world_(world),
        graph_(graph),
        source_(graph.node(wire.from.node)),
        node_(graph.node(wire.to.node)),
        key_(node_.path_of(wire.to.key)),
        kinds_(world),
        draft_(world.files()) {
    const Pin* output = source_.output_for(wire.from.output);
    if (source_.type != nullptr &&
        (output == nullptr || (!wire.from.output.empty() && output->name != wire.from.output))) {
      throw Error(
          fmt::format("{} has no output {}; wire another", in_quotes(source_.name()), in_quotes(wire.from.output)));
    }
    if (source_.id.empty() || source_.id.find_first_of("./") != std::string::npos) {
      throw Error(fmt::format("no wire can name {}; rename it first", in_quotes(source_.id)));
    }
    member_ = output == nullptr || output != source_.outputs()[0] ? wire.from.output : "";
    gives_ = output != nullptr ? kinds_.of(graph, source_, *output) : kAnyKind;
    check_kinds(kinds_taken_at(graph, wire.to));
    if (is_within(node_, key_) && source_.role != WrittenNode::Role::layer) {
      throw Error(fmt::format(R"("within" takes layers, and {} is none; wire it to "mask")", in_quotes(source_.id)));
    }
  }

  FileView replacing(const std::string& reference) {
    reword(draft_, node_, [&](const Mention& mention) -> std::optional<std::string> {
      if (!stands_for(graph_, mention, key_, reference)) {
        return std::nullopt;
      }
      // A column stays, where one table takes the place of another.
      const WrittenNode* old = graph_.find(mention.name);
      const Pin* read = old != nullptr ? old->output_for(mention.member) : nullptr;
      const bool is_column = mention.in_expression && read != nullptr && read->name != mention.member;
      return mention.kind == Mention::Kind::layer || (is_column && gives_ == kKindBits<Table> && member_.empty())
                 ? with_name(node_, mention, source_.id)
                 : wire_text(source_.id, member_, mention.in_expression);
    });
    return draft_.finished();
  }

  FileView attached(bool add) {
    const Setting* old = setting_at(node_.body, key_);
    if (is_within(node_, key_)) {
      node_.set(draft_, key_, with_item(add ? old : nullptr, source_.id));
      return draft_.finished();
    }
    const Pin& pin = pin_to_wire(node_, key_);
    drop_starting_place(draft_, world_, node_, pin.name);
    const bool is_whole = key_.size() == node_.owner_of(key_).second;
    const bool is_map = old != nullptr && old->kind == Setting::Kind::map;
    if ((pin.options.lazy && is_map) || (pin.param_kind == ParamKind::expressions && is_whole)) {
      key_.push_back(free_name(simple_name(source_.id),
                               [&](const std::string& name) { return is_map && old->find(name) != nullptr; }));
      old = nullptr;
    }
    node_.set(draft_, key_,
              pin.role == Pin::Role::input ? for_input(pin, add ? old : nullptr) : for_parameter(pin, old));
    return draft_.finished();
  }

 private:
  void check_kinds(unsigned takes) const {
    if ((takes & gives_) == 0) {
      throw Error(fmt::format("{} takes {}, but {} gives {}; wire it to another node", in_quotes(key_.back()),
                              takes == 0 ? "no wire" : kinds_in_words(takes), in_quotes(source_.name()),
                              kinds_in_words(gives_)));
    }
  }

  Setting for_input(const Pin& pin, const Setting* old) {
    const std::string text = wire_text(source_.id, member_, false);
    // An area that is written out gives way to curves.
    if (old == nullptr || (node_.pin_at(key_) != &pin && !old->items.empty())) {
      const bool holds_cases = pin.options.lazy && pin.is_required() && key_.size() == 1;
      return holds_cases ? with_item(nullptr, text) : Setting::of_text(text);
    }
    // Only a loop can do with several rasters.
    const bool takes_one =
        pin.kinds == kKindBits<Raster> && old->items.empty() && node_.body.find(kLoop.name) == nullptr;
    if ((takes_one || is_raster_expression(pin, *old)) && old->text != text) {
      const auto wire = std::ranges::find(node_.mentions, key_, &Mention::key);
      const bool is_plain = wire != node_.mentions.end() && wire->is_wire() && !wire->in_expression;
      const Setting terms = is_plain ? Setting::of_text(wire_text(wire->name, wire->member, true)) : *old;
      const std::string term = wire_text(source_.id, member_, true);
      const std::string sum = with_term(&terms, term);
      return Setting::of_text(sum == term ? text : sum);
    }
    for (const Mention& other : node_.mentions) {
      if (other.is_wire() && starts_with(other.key, key_) && !pin.options.lazy) {
        check_kinds(kinds_.of(graph_, other));
      }
    }
    return with_item(old, text);
  }

  Setting for_parameter(const Pin& pin, const Setting* old) const {
    const bool is_expression = pin.param_kind == ParamKind::expression || pin.param_kind == ParamKind::expressions;
    return Setting::of_text(with_term(is_expression ? old : nullptr, wire_text(source_.id, member_, true)));
  }

  const WrittenWorld& world_;
  const WrittenGraph& graph_;
  const WrittenNode& source_;
  const WrittenNode& node_;
  TomlPath key_;
  std::string member_;
  unsigned gives_ = 0;
  OutputKinds kinds_;
  Draft draft_;
};

bool is_wire_from(const WrittenGraph& graph, const Mention& mention, const WireStart& from) {
  const WrittenNode* source = graph.find(from.node);
  return mention.is_wire() && mention.name == from.node &&
         (source == nullptr || from.output.empty() ||
          source->output_for(mention.member) == source->output_for(from.output));
}

// One in a list of numbers cannot go without leaving a gap.
bool can_be_taken_away(const WrittenNode& node, const Mention& mention) {
  const Setting* holder = setting_at(node.body, {mention.key.begin(), mention.key.end() - 1});
  return !mention.in_expression || (mention.is_alone && holder->kind == Setting::Kind::map);
}

}  // namespace

unsigned kinds_taken_by(const Pin& pin) {
  if (pin.role == Pin::Role::input) {
    return pin.kinds;
  }
  const bool is_expression = pin.param_kind == ParamKind::expression || pin.param_kind == ParamKind::expressions;
  return is_expression ? kKindsInExpressions : kKindBits<Table>;
}

unsigned kinds_taken_at(const WrittenGraph& graph, const WireEnd& end) {
  const WrittenNode& node = graph.node(end.node);
  const TomlPath key = node.path_of(end.key);
  if (!end.reference.empty()) {
    const auto found = std::ranges::find_if(
        node.mentions, [&](const Mention& one) { return stands_for(graph, one, key, end.reference); });
    if (found == node.mentions.end()) {
      throw Error(fmt::format("{} does not read {}; wire another pin", in_quotes(end.key), in_quotes(end.reference)));
    }
    return kinds_taken_for(*found);
  }
  if (node.role == WrittenNode::Role::output && graph.subgraph != nullptr && end.key == "from") {
    const std::vector<const Pin*> outputs = graph.subgraph->type.pins_in_role(Pin::Role::output);
    return (*std::ranges::find(outputs, node.name(), &Pin::name))->kinds;
  }
  return is_within(node, key) ? kKindBits<Raster> : kinds_taken_by(pin_to_wire(node, key));
}

void refuse_new_cycle(const WrittenWorld& world, const WrittenGraph& graph, const FileView& changed,
                      const std::string& node, std::string_view remedy) {
  const WrittenWorld after(world.file(), changed);
  const std::vector<std::string> cycle = after.cycle_through(after.graph(graph.name), node);
  if (!cycle.empty() && world.cycle_through(graph, node).empty()) {
    std::string names;
    std::ranges::for_each(cycle, [&](const std::string& name) { names += in_quotes(name) + " reads "; });
    throw Error(fmt::format("the wires would form a cycle: {}{}; {}", names, in_quotes(node), remedy));
  }
}

FileView connect(const WrittenWorld& world, const WrittenGraph& graph, const WireEnds& wire, bool add) {
  Connection connection(world, graph, wire);
  FileView changed = wire.to.reference.empty() ? connection.attached(add) : connection.replacing(wire.to.reference);
  refuse_new_cycle(world, graph, changed, wire.from.node, "take one of them away first");
  return changed;
}

FileView disconnect(const WrittenWorld& world, const WrittenGraph& graph, const std::vector<WireEnds>& wires) {
  std::map<const WrittenNode*, std::set<const Mention*>> chosen;
  for (const auto& [from, to] : wires) {
    const WrittenNode& node = graph.node(to.node);
    const TomlPath key = node.path_of(to.key);
    for (const Mention& mention : node.mentions) {
      if (starts_with(mention.key, key) && is_wire_from(graph, mention, from)) {
        if (!can_be_taken_away(node, mention)) {
          throw Error(fmt::format("@{} is part of what {} works out; edit that setting to take it out", from.node,
                                  in_quotes(to.key)));
        }
        chosen[&node].insert(&mention);
      }
    }
    if (!chosen.contains(&node)) {
      throw Error(fmt::format("no wire leads from {} to {}; choose another", in_quotes(from.node), in_quotes(to.node)));
    }
  }
  Draft draft(world.files());
  for (const auto& entry : chosen) {
    const WrittenNode& node = *entry.first;
    // An expression that a node cannot do without goes back to a constant.
    const auto is_needed = [](const Mention& mention) {
      return mention.pin != nullptr && mention.pin->param_kind == ParamKind::expression && mention.pin->is_required();
    };
    reword(draft, node, [&](const Mention& mention) {
      const bool resets = entry.second.contains(&mention) && is_needed(mention);
      return resets ? std::optional<std::string>(mention.pin->name == "where" ? "true" : "0") : std::nullopt;
    });
    remove_mentions(draft, node, [&](const Mention& one) { return entry.second.contains(&one) && !is_needed(one); });
  }
  return draft.finished();
}

}  // namespace croft
