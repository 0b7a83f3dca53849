#include "croft/script/declaration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/spelling.hpp"

namespace croft::script {
namespace {

template <class List>
std::vector<std::string> names_in(const List& list) {
  std::vector<std::string> names(list.size());
  std::ranges::transform(list, names.begin(), &Declared::name);
  return names;
}

void check_names(const Declaration& all) {
  std::set<std::string> taken{"type", "seed", "bypass", "loop", "layers"};
  if (all.form == Form::iterate || all.form == Form::whole) {
    taken.insert("area");
  }
  const auto take = [&](const Declared& one) {
    if (!taken.insert(one.name).second) {
      throw Error(one.where, fmt::format("the node has something called {} already; rename this", in_quotes(one.name)));
    }
  };
  std::ranges::for_each(all.inputs, take);
  std::ranges::for_each(all.parameters, take);
  taken.clear();
  std::ranges::for_each(all.outputs, take);
}

void check_references(const Declaration& all) {
  for (const Amount* amount : all.amounts()) {
    const Setting& given = amount->given;
    const auto found = std::ranges::find(all.parameters, given.text, &Declared::name);
    if (given.is_text() && found == all.parameters.end()) {
      throw Error(given.where, fmt::format("{} names no parameter; {}", in_quotes(given.key),
                                           all.parameters.empty() ? "declare it with node.param"
                                                                  : suggest(given.text, names_in(all.parameters))));
    }
    if (given.is_text() && (found->kind > ParamKind::integer || (found->optional && !found->initial))) {
      throw Error(given.where, fmt::format("{} names {}, which may be no number; name a float or an int",
                                           in_quotes(given.key), in_quotes(given.text)));
    }
  }
  for (const DeclaredParameter& parameter : all.parameters) {
    const auto input = std::ranges::find(all.inputs, parameter.attribute_of, &Declared::name);
    if (!parameter.attribute_of.empty() && (input == all.inputs.end() || input->kind == DataKind::raster)) {
      throw Error(parameter.where,
                  fmt::format(R"("of" is {}; name an input that has attributes)", in_quotes(parameter.attribute_of)));
    }
  }
}

// The points that the function is called for.
void check_looped_inputs(Declaration& all) {
  const std::size_t count = all.form == Form::each_pair ? 2 : 1;
  if (all.inputs.empty() && count == 1) {
    all.inputs.push_back({{"points", "The points.", all.work_at}});
  }
  for (std::size_t index = 0; index < count; ++index) {
    const DeclaredInput* input = index < all.inputs.size() ? &all.inputs[index] : nullptr;
    if (input == nullptr || input->kind != DataKind::points || input->optional || input->many) {
      throw Error(
          input != nullptr ? input->where : all.work_at,
          fmt::format("the function is called for the first {}; declare {} as points, neither optional nor many",
                      count == 1 ? "input" : "two inputs", count == 1 ? "it" : "both"));
    }
  }
  if (all.inputs[0].whole) {
    throw Error(all.inputs[0].where, "the first input comes a tile at a time; give it a reach, or use node.whole");
  }
  if (count == 2 && !all.inputs[1].reach) {
    all.inputs[1].whole = true;
  }
}

void check_inputs(Declaration& all) {
  if (all.form == Form::each_point || all.form == Form::each_pair) {
    check_looped_inputs(all);
  }
  for (DeclaredInput& input : all.inputs) {
    const bool is_always_whole =
        !is_tiled(*all.form) || input.kind == DataKind::table || input.kind == DataKind::meshes;
    if (all.form == Form::prefab) {
      throw Error(input.where, "a prefab is built from its parameters alone; make this a parameter");
    }
    if (is_always_whole && input.reach) {
      throw Error(input.where, "this input is read whole; remove its reach");
    }
    if (input.whole && input.kind == DataKind::raster && is_tiled(*all.form)) {
      throw Error(input.where, "a raster has no end; give it a reach in metres, or use node.whole");
    }
    input.whole |= is_always_whole;
  }
}

void check_outputs(Declaration& all) {
  const DataKind usual = all.form == Form::each_sample ? DataKind::raster : DataKind::points;
  if (all.outputs.empty()) {
    all.outputs.push_back({usual == DataKind::raster  ? Declared{"result", "The values.", all.work_at}
                           : all.form == Form::prefab ? Declared{"parts", "Its parts, around the origin.", all.work_at}
                                                      : Declared{"points", "The points.", all.work_at},
                           usual});
  }
  const bool may_choose = all.form == Form::iterate || all.form == Form::whole;
  for (const DeclaredOutput& output : all.outputs) {
    if (may_choose ? output.kind == DataKind::raster : output.kind != usual) {
      throw Error(output.where, fmt::format("this form of node cannot give {}; use {}", kind_name(output.kind),
                                            output.kind == DataKind::raster ? "node.each_sample" : "node.whole"));
    }
    if (is_tiled(output.kind) != is_tiled(all.outputs[0].kind)) {
      throw Error(output.where, "a node gives either points, or curves, meshes and tables; write a script for each");
    }
  }
}

}  // namespace

std::vector<const Amount*> Declaration::amounts() const {
  std::vector<const std::optional<Amount>*> all{&move, &scale, &bounds, &count, &emits};
  std::ranges::for_each(inputs, [&](const DeclaredInput& input) { all.push_back(&input.reach); });
  std::vector<const Amount*> given;
  for (const std::optional<Amount>* amount : all) {
    given.insert(given.end(), amount->has_value() ? 1 : 0, amount->has_value() ? &**amount : nullptr);
  }
  return given;
}

void Declaration::close(const std::string& file) {
  is_closed = true;
  if (!form) {
    throw Error({file, 1},
                "the script gives its node no function; call node.each_point, each_pair, each_sample, "
                "iterate, whole or prefab");
  }
  if (form == Form::prefab) {
    attributes.try_emplace(std::string(kAssetAttribute), ValueType::text);
  }
  check_inputs(*this);
  check_outputs(*this);
  check_names(*this);
  check_references(*this);
}

}  // namespace croft::script
