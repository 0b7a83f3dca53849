#include "croft/world/edits/names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"

namespace croft {
namespace {

constexpr std::size_t kLongestName = 100;
constexpr std::string_view kSignsInNoName = R"(./\`[]:*?"<>|@$=)";

void add_salts(const WrittenWorld& world, const WrittenNode& node, std::set<std::string>& salts,
               std::set<const WrittenGraph*>& seen) {
  const Setting* seed = node.body.find("seed");
  if (const WrittenGraph* inner = world.inside(node); inner != nullptr && is_see_through(node)) {
    if (seen.insert(inner).second) {
      std::ranges::for_each(inner->nodes, [&](const WrittenNode& one) { add_salts(world, one, salts, seen); });
    }
  } else if (node.role == WrittenNode::Role::node || node.role == WrittenNode::Role::layer) {
    if (seed == nullptr || (seed->is_text() && !seed->text.starts_with('$'))) {
      salts.insert(seed != nullptr ? seed->text : node.id);
    }
  }
}

}  // namespace

void check_new_name(std::string_view name) {
  if (name.empty() || name != trimmed(name) || name.size() > kLongestName) {
    throw Error(fmt::format("a name has 1 to {} letters, and no space at either end; choose another", kLongestName));
  }
  if (name.find_first_of(kSignsInNoName) != std::string_view::npos || printable(name) != name) {
    throw Error(fmt::format(R"({} cannot be a name, which holds none of {}; use letters, digits, spaces, "_" and "-")",
                            in_quotes(name), kSignsInNoName));
  }
}

void check_free_name(const WrittenGraph& graph, const std::string& name, std::string_view id_start) {
  check_new_name(name);
  if (graph.find(std::string(id_start) + name) != nullptr) {
    throw Error(fmt::format("the name {} is taken; choose another", in_quotes(name)));
  }
}

std::string free_name(std::string_view wanted, const std::function<bool(const std::string&)>& is_taken) {
  std::string name(wanted);
  const std::size_t last = wanted.find_last_not_of("0123456789");
  const bool is_numbered = last > 0 && last + 1 < wanted.size() && last < wanted.size() && wanted[last] == '_';
  for (int number = 2; is_taken(name); ++number) {
    name = fmt::format("{}_{}", is_numbered ? wanted.substr(0, last) : wanted, number);
  }
  return name;
}

std::string simple_name(std::string_view name) {
  std::string simple(name.empty() ? "_" : name);
  const auto is_sign = [](unsigned char letter) {
    const bool is_letter = (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
    return letter < 0x80 && !is_letter && (letter < '0' || letter > '9');
  };
  std::ranges::replace_if(simple, is_sign, '_');
  return simple;
}

bool is_reserved_key(std::string_view name) {
  return name == "type" || name == "seed" || name == "layers" || name == kBypass.name || name == kLoop.name;
}

bool is_see_through(const WrittenNode& node) {
  const Setting* seed = node.body.find("seed");
  return !node.inside.empty() && seed != nullptr && seed->is_text() && seed->text.empty() &&
         node.body.find(kLoop.name) == nullptr && node.body.find("layers") == nullptr;
}

std::set<std::string> salts_of(const WrittenWorld& world, const WrittenNode& node) {
  std::set<std::string> salts;
  std::set<const WrittenGraph*> seen;
  add_salts(world, node, salts, seen);
  return salts;
}

std::set<std::string> salts_in(const WrittenWorld& world, const WrittenGraph& graph) {
  std::set<std::string> salts;
  std::set<const WrittenGraph*> seen;
  // The nodes of a graph that is seen through share their salts with those around its uses.
  for (std::vector<const WrittenGraph*> open{&graph}; !open.empty();) {
    const WrittenGraph* next = open.back();
    open.pop_back();
    std::ranges::for_each(next->nodes, [&](const WrittenNode& node) { add_salts(world, node, salts, seen); });
    for (const WrittenGraph& user : world.graphs()) {
      const auto shows_it = [&](const WrittenNode& node) { return node.inside == next->name && is_see_through(node); };
      if (std::ranges::any_of(user.nodes, shows_it) && seen.insert(&user).second) {
        open.push_back(&user);
      }
    }
  }
  return salts;
}

std::set<std::string> names_in_use(const WrittenWorld& world, const WrittenGraph& graph) {
  std::set<std::string> names = salts_in(world, graph);
  for (const WrittenNode& node : graph.nodes) {
    names.insert(node.id);
    for (const Mention& mention : node.mentions) {
      if (mention.is_wire()) {
        names.insert(mention.name);
      }
    }
  }
  return names;
}

}  // namespace croft
