#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/graph/pins.hpp"
#include "croft/script/sandbox.hpp"

namespace croft::script {

enum class Form { each_point, each_pair, each_sample, iterate, whole, prefab };

constexpr bool is_tiled(Form form) { return form <= Form::each_sample; }

/// A number, a parameter's name, or a function.
struct Amount {
  Setting given;
  /// In the registry of the state that declared it.
  int function = LUA_NOREF;
};

struct Declared {
  std::string name, doc;
  Location where;
};

struct DeclaredInput : Declared {
  DataKind kind = DataKind::points;
  bool optional = false, many = false;
  /// Whether the script sees all of it, and not only what is within `reach`.
  bool whole = false;
  std::optional<Amount> reach;
};

struct DeclaredOutput : Declared {
  DataKind kind = DataKind::points;
  bool inherits = true;
};

struct DeclaredParameter : Declared {
  ParamKind kind = ParamKind::number;
  std::optional<Setting> initial;
  bool optional = false;
  Range limits{-1e9, 1e9};
  std::string unit;
  std::vector<std::string> choices;
  bool names_asset = false;
  /// If it names an attribute: either the input that has it and perhaps its type, or the type to create it with.
  std::string attribute_of;
  std::optional<ValueType> holds, creates;
};

/// What a script says of its node, by calling the functions of `node` as it is loaded.
struct Declaration {
  std::string summary;
  std::vector<DeclaredInput> inputs;
  std::vector<DeclaredParameter> parameters;
  std::vector<DeclaredOutput> outputs;
  AttributeTypes attributes;
  std::optional<Amount> move, scale, bounds;

  std::optional<Form> form;
  /// The form's function, in the registry.
  int work = LUA_NOREF;
  Location work_at;
  std::optional<Amount> count, emits;

  /// Whether the script has run to its end.
  bool is_closed = false;

  /// Fills in what was left out. Throws an Error if the parts do not fit together.
  void close(const std::string& file);
  std::vector<const Amount*> amounts() const;
};

/// The table `node`. The declaration must last as long as the state.
void open_declaring(lua_State* lua, Declaration& declaration);

}  // namespace croft::script
