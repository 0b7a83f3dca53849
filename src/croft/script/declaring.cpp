#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/parameters.hpp"
#include "croft/script/declaration.hpp"
#include "croft/script/stack.hpp"

namespace croft::script {
namespace {

constexpr char kDeclarationKey = 0;
constexpr std::size_t kMostDeclared = 64;

using Words = std::initializer_list<std::string_view>;

Declaration& open_declaration(lua_State* lua) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kDeclarationKey);
  Declaration& declaration = *static_cast<Declaration*>(lua_touserdata(lua, -1));
  lua_pop(lua, 1);
  if (declaration.is_closed) {
    throw Error("a node is declared once, as the script is loaded; move this out of the function");
  }
  if (std::max({declaration.inputs.size(), declaration.parameters.size(), declaration.outputs.size(),
                declaration.attributes.size()}) == kMostDeclared) {
    throw Error(fmt::format("a node has fewer than {} each of inputs, parameters, outputs and attributes; split it",
                            kMostDeclared));
  }
  return declaration;
}

std::size_t word_at(lua_State* lua, int index, std::string_view what, Words words) {
  const std::string_view word = text_at(lua, index, what);
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) {
    throw Error(fmt::format("{} is {}; {}", what, in_quotes(word), suggest(word, {words.begin(), words.end()})));
  }
  return found - words.begin();
}

DataKind kind_at(lua_State* lua, int index) {
  return static_cast<DataKind>(word_at(lua, index, "the type", {"points", "raster", "table", "curves", "meshes"}));
}

ValueType value_type_at(lua_State* lua, int index) {
  return static_cast<ValueType>(
      word_at(lua, index, "the type", {"bool", "int", "float", "vector", "rotation", "string"}));
}

int keep_function(lua_State* lua, int index) {
  lua_pushvalue(lua, index);
  return luaL_ref(lua, LUA_REGISTRYINDEX);
}

Amount amount_at(lua_State* lua, int index, std::string_view key) {
  Amount amount{{.where = Sandbox::of(lua).here()}};
  if (lua_isfunction(lua, index)) {
    amount.function = keep_function(lua, index);
  } else if (lua_isstring(lua, index) != 0) {
    amount.given = setting_at(lua, index, key);
  } else {
    throw Error(fmt::format("{} is {}; give a number, a parameter's name, or a function", in_quotes(key),
                            described(lua, index)));
  }
  amount.given.key = key;
  return amount;
}

// A table of options among a call's arguments, which may be left out.
class Options {
 public:
  Options(lua_State* lua, int index, Words keys) : lua_(lua), index_(index) {
    lua_settop(lua, std::max(lua_gettop(lua), index));
    if (lua_isnil(lua, index)) {
      lua_newtable(lua);
      lua_replace(lua, index);
    } else if (!lua_istable(lua, index)) {
      throw Error(fmt::format("the options are {}; give a table, such as {{ {} = ... }}", described(lua, index),
                              *keys.begin()));
    }
    for (lua_Integer left = push_sorted_keys(lua, index); left > 0; --left, lua_pop(lua, 1)) {
      lua_rawgeti(lua, -1, left);
      word_at(lua, -1, "an option's name", keys);
    }
    lua_pop(lua, 1);
  }

  /// What `read` makes of it, if it is given.
  template <class Read>
  auto find(const char* key, const Read& read) const {
    std::optional<decltype(read(lua_, 0))> value;
    if (lua_getfield(lua_, index_, key) != LUA_TNIL) {
      value = read(lua_, lua_gettop(lua_));
    }
    lua_pop(lua_, 1);
    return value;
  }
  std::optional<Setting> setting(const char* key) const {
    return find(key, [&](lua_State* lua, int index) { return setting_at(lua, index, in_quotes(key)); });
  }
  std::optional<Amount> amount(const char* key) const {
    return find(key, [&](lua_State* lua, int index) { return amount_at(lua, index, key); });
  }
  template <class T>
  T value_or(const char* key, const T& otherwise) const {
    const std::optional<Setting> given = setting(key);
    return given ? read_setting(Param<T>(key, "", {.min = -1e300, .max = 1e300}), *given) : otherwise;
  }

 private:
  lua_State* lua_;
  int index_;
};

Declared named(lua_State* lua, const Options& options) {
  const std::string name(text_at(lua, 1, "the name"));
  if (name.empty() || name.find_first_of(R"(./@$`" )") != std::string::npos) {
    throw Error(fmt::format("{} cannot be a name; use letters, digits and _", in_quotes(name)));
  }
  return {name, options.value_or<std::string>("doc", ""), Sandbox::of(lua).here()};
}

int declare_summary(lua_State* lua) {
  open_declaration(lua).summary = text_at(lua, 1, "the summary");
  return 0;
}

int declare_input(lua_State* lua) {
  Declaration& declaration = open_declaration(lua);
  const Options options(lua, 3, {"doc", "optional", "many", "reach"});
  DeclaredInput input{named(lua, options), kind_at(lua, 2), options.value_or("optional", false),
                      options.value_or("many", false)};
  input.reach = options.amount("reach");
  if (input.reach && input.reach->given.text == "whole") {
    input.whole = true;
    input.reach.reset();
  }
  declaration.inputs.push_back(std::move(input));
  return 0;
}

int declare_output(lua_State* lua) {
  Declaration& declaration = open_declaration(lua);
  const Options options(lua, 3, {"doc", "inherit"});
  declaration.outputs.push_back({named(lua, options), kind_at(lua, 2), options.value_or("inherit", true)});
  return 0;
}

int declare_parameter(lua_State* lua) {
  constexpr std::array kKinds{ParamKind::boolean, ParamKind::integer, ParamKind::number,
                              ParamKind::vec3,    ParamKind::range,   ParamKind::text,
                              ParamKind::choice,  ParamKind::text,    ParamKind::text};
  Declaration& declaration = open_declaration(lua);
  const ParamKind kind = kKinds.at(word_at(
      lua, 2, "the type", {"bool", "int", "float", "vector", "range", "string", "choice", "asset", "attribute"}));
  const std::string_view type = text_at(lua, 2, "");
  const Options options =
      type == "attribute"       ? Options(lua, 3, {"default", "doc", "optional", "of", "holds", "creates"})
      : type == "choice"        ? Options(lua, 3, {"choices", "doc"})
      : kind == ParamKind::text ? Options(lua, 3, {"default", "doc", "optional"})
                                : Options(lua, 3, {"default", "doc", "optional", "min", "max", "unit"});
  declaration.parameters.push_back({named(lua, options),
                                    kind,
                                    options.setting("default"),
                                    options.value_or("optional", false),
                                    {options.value_or("min", -1e9), options.value_or("max", 1e9)},
                                    options.value_or<std::string>("unit", ""),
                                    options.value_or<Texts>("choices", {}),
                                    type == "asset",
                                    options.value_or<std::string>("of", ""),
                                    options.find("holds", value_type_at),
                                    options.find("creates", value_type_at)});
  const DeclaredParameter& added = declaration.parameters.back();
  if (type == "attribute" && added.attribute_of.empty() != added.creates.has_value()) {
    throw Error(R"(say either which input has the attribute, as of = "points", or its type, as creates = "float")");
  }
  if (type == "choice" && added.choices.empty()) {
    throw Error(R"("choices" is missing; add it, as choices = { "flat", "pointed" }, with the default first)");
  }
  return 0;
}

int declare_attribute(lua_State* lua) {
  const std::string name(text_at(lua, 1, "the name"));
  check_attribute_name(name, {});
  open_declaration(lua).attributes[name] = value_type_at(lua, 2);
  return 0;
}

int declare_spill(lua_State* lua) {
  Declaration& declaration = open_declaration(lua);
  const Options options(lua, 1, {"move", "scale", "bounds"});
  for (const auto& [key, amount] : {std::pair("move", &declaration.move), std::pair("scale", &declaration.scale),
                                    std::pair("bounds", &declaration.bounds)}) {
    if (const std::optional<Amount> given = options.amount(key)) {
      *amount = given;
    }
  }
  return 0;
}

template <Form Chosen>
int declare_form(lua_State* lua) {
  Declaration& declaration = open_declaration(lua);
  if (declaration.form) {
    throw Error(fmt::format("the node has a function already, on line {}; remove one", declaration.work_at.line));
  }
  if (Chosen == Form::iterate) {
    declaration.count = amount_at(lua, 1, "count");
    lua_remove(lua, 1);
  }
  if (!lua_isfunction(lua, 1)) {
    throw Error(fmt::format("the node's function is {}; write function(...) ... end", described(lua, 1)));
  }
  if (Chosen == Form::each_point || Chosen == Form::each_pair) {
    declaration.emits = Options(lua, 2, {"emits"}).amount("emits");
  }
  declaration.form = Chosen;
  declaration.work = keep_function(lua, 1);
  lua_Debug about;
  lua_pushvalue(lua, 1);
  lua_getinfo(lua, ">S", &about);
  declaration.work_at = {Sandbox::of(lua).source().file, std::max(about.linedefined, 1)};
  return 0;
}

int refuse_unknown_declaration(lua_State* lua) {
  word_at(lua, 2, "what follows `node.`",
          {"summary", "input", "param", "output", "attribute", "spill", "each_point", "each_pair", "each_sample",
           "iterate", "whole", "prefab", "random"});
  return 0;
}

}  // namespace

void open_declaring(lua_State* lua, Declaration& declaration) {
  lua_pushlightuserdata(lua, &declaration);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kDeclarationKey);
  lua_newtable(lua);
  add_functions(lua, {{"summary", guarded<declare_summary>},
                      {"input", guarded<declare_input>},
                      {"param", guarded<declare_parameter>},
                      {"output", guarded<declare_output>},
                      {"attribute", guarded<declare_attribute>},
                      {"spill", guarded<declare_spill>},
                      {"each_point", guarded<declare_form<Form::each_point>>},
                      {"each_pair", guarded<declare_form<Form::each_pair>>},
                      {"each_sample", guarded<declare_form<Form::each_sample>>},
                      {"iterate", guarded<declare_form<Form::iterate>>},
                      {"whole", guarded<declare_form<Form::whole>>},
                      {"prefab", guarded<declare_form<Form::prefab>>}});
  lua_newtable(lua);
  add_functions(lua, {{"__index", guarded<refuse_unknown_declaration>}});
  lua_setmetatable(lua, -2);
  lua_setglobal(lua, "node");
}

}  // namespace croft::script
