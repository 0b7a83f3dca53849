#pragma once

#include <string>
#include <vector>

#include "croft/script/sandbox.hpp"

namespace croft::script {

/// Keeps a script from carrying anything from one call to the next. Every table that it can reach becomes read-only.
/// Lua has no such lock for the locals at the top of a file, so those are compared after each call.
class Frozen {
 public:
  /// Freezes the globals, and all that the values in a list on top of the stack can reach. Pops the list.
  explicit Frozen(lua_State* lua);

  /// Stops the script if a local has changed.
  void check() const;

 private:
  struct Watched {
    int upvalue = 0;
    std::string name;
    Location assigned_at;
  };

  void visit_function(lua_State* lua);

  /// Its stack holds a function and a value for each that is watched.
  lua_State* store_;
  std::vector<Watched> watched_;
};

/// Pushes the table that holds a frozen table's entries, or else the table itself.
void push_contents(lua_State* lua, int table);

}  // namespace croft::script
