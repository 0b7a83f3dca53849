#include "croft/graph/subgraph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "croft/core/spelling.hpp"
#include "croft/graph/section.hpp"

namespace croft {
namespace {

constexpr std::size_t kDeepestSubgraph = 32;
constexpr unsigned kEveryKind = (1U << std::variant_size_v<Data>)-1;

constexpr Param<std::string> kPinDoc{"doc", "", {.otherwise = "none"}};
constexpr Param<std::string> kUseExample{"example", "", {.otherwise = "none"}};
constexpr Param<bool> kOptionalInput{"optional", "", {.initial = 0}};
constexpr Param<double> kInputDefault{"default", "", {.otherwise = "none"}};

unsigned kinds_named(const Setting& type) {
  std::vector<std::string> names;
  for (std::size_t kind = 0; kind < std::variant_size_v<Data>; ++kind) {
    if (names.emplace_back(kind_name(static_cast<DataKind>(kind))) == type.text) {
      return 1U << kind;
    }
  }
  if (names.emplace_back("any") != type.text) {
    throw Error(type.where, fmt::format(R"("type" is {}; {})", type.written(), suggest(type.text, names)));
  }
  return kEveryKind;
}

bool is_all_numbers(const Setting& value) {
  return value.is_number() || (!value.items.empty() && std::ranges::all_of(value.items, is_all_numbers));
}

// The default's form decides which texts in a use's setting are expressions.
ParamKind kind_like(const Setting& initial) {
  if (initial.is_number() || initial.kind == Setting::Kind::boolean) {
    return initial.is_number() ? ParamKind::number : ParamKind::boolean;
  }
  return initial.is_text() ? ParamKind::text : ParamKind::data;
}

// A bare value stands for a table with that one key.
Setting as_table(const Setting& entry, std::string_view key) {
  if (entry.kind == Setting::Kind::map) {
    return entry;
  }
  Setting table{.key = entry.key, .where = entry.where, .items = {entry}};
  table.items[0].key = key;
  return table;
}

std::uint64_t fingerprint_of(const Setting& contents, const Graph& graph) {
  std::uint64_t hash = contents.hash();
  for (const GraphNode& node : graph.nodes) {
    for (const NodeType* type : {node.type, node.prefab.type}) {
      hash = combine(hash, type != nullptr ? type->fingerprint : 0);
    }
  }
  return hash;
}

class SubgraphReader {
 public:
  SubgraphReader(Subgraph& subgraph, std::vector<Diagnostic>& problems) : subgraph_(subgraph), problems_(problems) {}

  GraphSource read(const std::string& name, const Setting& contents) {
    Section top(contents, "", {"format", "doc", "example", "inputs", "params", "outputs", "nodes"}, problems_);
    subgraph_.type = {.name = kept(name),
                      .summary = kept(top[kPinDoc].value_or("")),
                      .reach = "that of its nodes",
                      .example = kept(top[kUseExample].value_or(""))};
    GraphSource source{.nodes = top.table("nodes"), .inputs = top.table("inputs")};
    for (const Setting& entry : source.inputs.items) {
      read_input(as_table(entry, "type"));
    }
    subgraph_.parameters = read_parameters(top.table("params"), problems_);
    for (const ParameterDeclaration& declared : subgraph_.parameters) {
      source.parameters[declared.name] = declared.initial;
      add_parameter(declared);
    }
    for (const Setting& entry : top.table("outputs").items) {
      source.outputs.items.push_back(read_output(as_table(entry, "from")));
    }
    return source;
  }

 private:
  std::string_view kept(std::string text) { return subgraph_.texts.emplace_back(std::move(text)); }

  void add(const Pin& pin, const Location& place) {
    const bool taken = pin.name == "type" || pin.name == "seed" || pin.name == "layers" ||
                       subgraph_.type.find_setting(pin.name) != nullptr;
    if (taken && pin.role != Pin::Role::output) {
      problems_.push_back({place, fmt::format("a setting is called {} already; rename this one", in_quotes(pin.name))});
    }
    subgraph_.type.pins.emplace_back(subgraph_.pins.emplace_back(pin));
  }

  Pin wire_pin(Pin::Role role, const Setting& entry, Section& section) {
    Pin pin{role, kept(entry.key), kept(section[kPinDoc].value_or("")), {}, kEveryKind};
    if (const Setting* type = section.find("type")) {
      section.attempt(type->where, [&] { pin.kinds = kinds_named(*type); });
    }
    return pin;
  }

  void read_input(const Setting& entry) {
    Section section(entry, "input " + in_quotes(entry.key), {"type", "doc", "optional", "default"}, problems_);
    Pin pin = wire_pin(Pin::Role::input, entry, section);
    if (section.find("type") == nullptr && section.sound()) {
      section.report(entry.where, R"("type" is missing; add it, as in type = "points")");
    }
    if (section[kOptionalInput].value_or(false)) {
      pin.options.otherwise = "nothing";
    }
    if (const std::optional<double> level = section[kInputDefault]) {
      pin.options.initial = *level;
      if (pin.kinds != kKindBits<Raster>) {
        section.report(section.find("default")->where, "only a raster has a default; write optional = true");
      }
    }
    add(pin, entry.where);
  }

  void add_parameter(const ParameterDeclaration& declared) {
    constexpr double kLargest = std::numeric_limits<double>::max();
    add({Pin::Role::parameter,
         kept(declared.name),
         kept(declared.doc),
         {.min = std::max(declared.limits.low, -kLargest),
          .max = std::min(declared.limits.high, kLargest),
          .otherwise = kept(declared.initial.written()),
          .of_numbers = declared.initial.kind == Setting::Kind::list && is_all_numbers(declared.initial),
          .declared = &declared.initial},
         0,
         kind_like(declared.initial)},
        declared.initial.where);
  }

  // Returns its wires, under its name.
  Setting read_output(const Setting& entry) {
    Section section(entry, "output " + in_quotes(entry.key), {"from", "type", "doc"}, problems_);
    add(wire_pin(Pin::Role::output, entry, section), entry.where);
    const Setting* from = section.find("from");
    if (from == nullptr && section.sound()) {
      section.report(entry.where, R"("from" is missing; add it, as in from = "@node")");
    }
    Setting wires = from != nullptr ? *from : Setting{.kind = Setting::Kind::list, .where = entry.where};
    wires.key = entry.key;
    return wires;
  }

  Subgraph& subgraph_;
  std::vector<Diagnostic>& problems_;
};

}  // namespace

FoundType NodeLibrary::find(std::string_view name, std::vector<Diagnostic>& problems) {
  const auto file_named = [&](bool is_preset) {
    const auto found = std::ranges::find_if(
        files_, [&](const SubgraphFile& file) { return file.name == name && file.is_preset == is_preset; });
    return found != files_.end() ? &*found : nullptr;
  };
  const SubgraphFile* own = file_named(false);
  const SubgraphFile* preset = file_named(true);
  const auto node = std::ranges::find(standard_, name, &NodeType::name);
  const bool sees_past_own = own == nullptr || (!open_.empty() && (open_.back() == own || open_.back()->is_preset));
  if (const auto custom = std::ranges::find(custom_, name, &CustomType::name);
      sees_past_own && custom != custom_.end() && (open_.empty() || !open_.back()->is_preset)) {
    std::shared_ptr<const NodeType>& type = declared_[&*custom];
    type = type ? type : custom->declare();
    return {type.get()};
  }
  if (sees_past_own && (node != standard_.end() || preset != nullptr)) {
    return preset != nullptr ? checked(*preset, problems) : FoundType{*node};
  }
  if (own != nullptr) {
    return checked(*own, problems);
  }
  std::vector<std::string> names;
  std::ranges::transform(files_, std::back_inserter(names), &SubgraphFile::name);
  std::ranges::transform(custom_, std::back_inserter(names), &CustomType::name);
  std::ranges::transform(standard_, std::back_inserter(names),
                         [](const NodeType* type) { return std::string(type->name); });
  throw Error(fmt::format("there is no node type {}; {}", in_quotes(name), suggest(name, names)));
}

std::vector<const NodeType*> NodeLibrary::standard_types() {
  std::vector<const NodeType*> types(standard_.begin(), standard_.end());
  std::vector<Diagnostic> problems;
  for (const SubgraphFile& file : files_) {
    if (file.is_preset) {
      types.push_back(checked(file, problems).type);
    }
  }
  if (!problems.empty()) {
    throw Error(problems);
  }
  return types;
}

FoundType NodeLibrary::checked(const SubgraphFile& file, std::vector<Diagnostic>& problems) {
  if (const auto first = std::ranges::find(open_, &file); first != open_.end()) {
    std::string uses;
    std::for_each(first, open_.end(), [&](const SubgraphFile* user) { uses += user->name + " uses "; });
    throw Error(fmt::format("subgraphs use each other in a cycle: {}{}; remove one of the uses", uses, file.name));
  }
  const auto known = checked_.find(&file);
  if (open_.size() + (known != checked_.end() ? known->second->depth : 1) > kDeepestSubgraph) {
    throw Error(fmt::format("subgraphs are nested more than {} deep; flatten them", kDeepestSubgraph));
  }
  const Subgraph* subgraph = known != checked_.end() ? known->second.get() : nullptr;
  if (subgraph == nullptr) {
    std::unique_ptr<Subgraph> made = read(file, problems);
    subgraph = checked_.emplace(&file, std::move(made)).first->second.get();
  }
  return {&subgraph->type, subgraph};
}

std::unique_ptr<Subgraph> NodeLibrary::read(const SubgraphFile& file, std::vector<Diagnostic>& problems) {
  const Setting contents = file.read();
  auto subgraph = std::make_unique<Subgraph>();
  open_.push_back(&file);
  try {
    subgraph->graph = check_graph(SubgraphReader(*subgraph, problems).read(file.name, contents), *this, problems);
  } catch (const Error&) {
    open_.pop_back();
    throw;
  }
  open_.pop_back();
  subgraph->graph.is_preset = file.is_preset;
  subgraph->type.family = file.is_preset ? "Presets" : "Subgraphs";
  subgraph->type.fingerprint = fingerprint_of(contents, subgraph->graph);
  for (const GraphNode& node : subgraph->graph.nodes) {
    for (const Subgraph* inner : {node.subgraph, node.prefab.subgraph}) {
      subgraph->depth = std::max(subgraph->depth, inner != nullptr ? inner->depth + 1 : 1);
    }
  }
  return subgraph;
}

}  // namespace croft
