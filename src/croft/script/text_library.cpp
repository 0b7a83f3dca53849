#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "croft/script/libraries.hpp"
#include "croft/script/pattern_cost.hpp"
#include "croft/script/stack.hpp"

namespace croft::script {
namespace {

// Lua's own functions, which those here call once they have charged for them. They are the same in every state.
struct Stock {
  lua_CFunction byte, find, format, gmatch, gsub, match, rep, concat, insert, move, remove, unpack;

  static const Stock& get() {
    static const Stock stock = [] {
      lua_State* lua = luaL_newstate();
      const auto take = [&](const char* name) {
        lua_getfield(lua, -1, name);
        const lua_CFunction function = lua_tocfunction(lua, -1);
        lua_pop(lua, 1);
        return function;
      };
      luaopen_string(lua);
      Stock all{take("byte"), take("find"), take("format"), take("gmatch"), take("gsub"), take("match"), take("rep")};
      luaopen_table(lua);
      all.concat = take("concat");
      all.insert = take("insert");
      all.move = take("move");
      all.remove = take("remove");
      all.unpack = take("unpack");
      lua_close(lua);
      return all;
    }();
    return stock;
  }
};

std::string_view argument_text(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* letters = luaL_checklstring(lua, index, &size);
  return {letters, size};
}

// `Start` is the argument that says where to begin, if there is one. gmatch takes ^ as a letter.
template <int Start, bool Anchors>
double pattern_cost(lua_State* lua) {
  constexpr double kStepsOfAnInstruction = 16;
  std::string_view text = argument_text(lua, 1);
  const std::string_view pattern = argument_text(lua, 2);
  const auto size = static_cast<lua_Integer>(text.size());
  const lua_Integer start = Start > 0 ? luaL_optinteger(lua, Start, 1) : 1;
  text.remove_prefix(std::clamp<lua_Integer>(start < 0 ? size + start : start - 1, 0, size));
  const bool anchored = Anchors && pattern.starts_with('^');
  Sandbox& box = Sandbox::of(lua);
  box.charge(static_cast<double>(text.size() * pattern.size()) / kStepsOfAnInstruction);
  const double cost = steps_of_matching(text, pattern.substr(anchored ? 1 : 0), anchored) / kStepsOfAnInstruction;
  if (cost > kLimitsOfWhole.instructions) {
    box.stop(fmt::format("the pattern {} has too many ways to match; give it fewer repeats, or start it with ^",
                         described(lua, 2)));
  }
  return cost;
}

double search_cost(lua_State* lua) {
  const std::size_t size = argument_text(lua, 1).size();
  const auto steps = static_cast<double>(size * argument_text(lua, 2).size());
  return lua_toboolean(lua, 4) != 0 ? steps / 64 : pattern_cost<3, true>(lua);
}

double bytes_cost(lua_State* lua) {
  return lua_gettop(lua) > 2 ? static_cast<double>(argument_text(lua, 1).size()) : 0;
}

double repeat_cost(lua_State* lua) {
  const auto count = static_cast<double>(luaL_checkinteger(lua, 2));
  if (count * static_cast<double>(argument_text(lua, 1).size()) > kLongestText) {
    Sandbox::of(lua).stop(
        fmt::format("the script makes a text of more than {} bytes; keep texts shorter", kLongestText));
  }
  return count;
}

// Of the entries from the argument at `First` to the next, which are by default those of the whole list.
template <int First>
double span_cost(lua_State* lua) {
  const lua_Integer last = lua_isnoneornil(lua, First + 1) ? luaL_len(lua, 1) : luaL_checkinteger(lua, First + 1);
  return static_cast<double>(last) - static_cast<double>(luaL_optinteger(lua, First, 1));
}

// With that many arguments, the entries after a place are moved.
template <int Arguments>
double shift_cost(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (lua_gettop(lua) < Arguments || lua_isnil(lua, 2)) {
    return 0;
  }
  const auto size = static_cast<double>(luaL_len(lua, 1));
  return size - static_cast<double>(luaL_checkinteger(lua, 2));
}

double format_cost(lua_State* lua) {
  const std::string_view form = argument_text(lua, 1);
  for (std::size_t at = form.find('%'); at < form.size(); at = form.find('%', at + 1)) {
    at = std::min(form.find_first_not_of("-+ #.0123456789", at + 1), form.size());
    if (form.substr(at, 1) == "p") {
      throw Error("%p gives an address, which differs between runs; use %s");
    }
  }
  for (int index = 2; index <= lua_gettop(lua); ++index) {
    if (lua_type(lua, index) > LUA_TSTRING) {
      push_as_text(lua, index);
      lua_replace(lua, index);
    } else if (lua_type(lua, index) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index))) {
      // Its sign depends on the processor.
      lua_pushnumber(lua, std::numeric_limits<double>::quiet_NaN());
      lua_replace(lua, index);
    }
  }
  return static_cast<double>(form.size());
}

template <lua_CFunction Stock::* Function, double (*Cost)(lua_State*)>
int charged(lua_State* lua) {
  Sandbox::of(lua).charge(Cost(lua));
  return (Stock::get().*Function)(lua);
}

// The list is at 1, any comparison at 2, and a copy of the list at 3.
bool comes_before(lua_State* lua, std::uint32_t a, std::uint32_t b) {
  lua_pushvalue(lua, 2);
  lua_rawgeti(lua, 3, a);
  lua_rawgeti(lua, 3, b);
  if (!lua_isnil(lua, 2)) {
    lua_call(lua, 2, 1);
  }
  const bool before = (lua_isnil(lua, 2) ? lua_compare(lua, -2, -1, LUA_OPLT) : lua_toboolean(lua, -1)) != 0;
  lua_settop(lua, 3);
  return before;
}

// A merge sort of our own: with a comparison that is no strict order, the standard one may read out of bounds.
int stable_sort(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  const auto size = static_cast<std::size_t>(std::max<lua_Integer>(luaL_len(lua, 1), 0));
  Sandbox::of(lua).charge(static_cast<double>(size) * static_cast<double>(std::bit_width(size)));
  lua_createtable(lua, static_cast<int>(size), 0);
  std::vector<std::uint32_t> order(size);
  std::iota(order.begin(), order.end(), 1);
  for (const std::uint32_t at : order) {
    lua_geti(lua, 1, at);
    lua_rawseti(lua, 3, at);
  }
  std::vector<std::uint32_t> merged(size);
  for (std::size_t width = 1; width < size; width *= 2, order.swap(merged)) {
    for (std::size_t start = 0; start < size; start += 2 * width) {
      const std::size_t middle = std::min(start + width, size);
      const std::size_t end = std::min(middle + width, size);
      for (std::size_t to = start, left = start, right = middle; to < end; ++to) {
        const bool takes_right = left == middle || (right < end && comes_before(lua, order[right], order[left]));
        merged[to] = order[takes_right ? right++ : left++];
      }
    }
  }
  for (lua_Integer to = 0; const std::uint32_t from : order) {
    lua_rawgeti(lua, 3, from);
    lua_seti(lua, 1, ++to);
  }
  return 0;
}

}  // namespace

void open_texts_and_lists(lua_State* lua) {
  push_part_of(lua, luaopen_string, {"char", "len", "lower", "reverse", "sub", "upper"});
  add_functions(lua, {{"byte", guarded<charged<&Stock::byte, bytes_cost>>},
                      {"find", guarded<charged<&Stock::find, search_cost>>},
                      {"format", guarded<charged<&Stock::format, format_cost>>},
                      {"gmatch", guarded<charged<&Stock::gmatch, pattern_cost<3, false>>>},
                      {"gsub", guarded<charged<&Stock::gsub, pattern_cost<0, true>>>},
                      {"match", guarded<charged<&Stock::match, pattern_cost<3, true>>>},
                      {"rep", guarded<charged<&Stock::rep, repeat_cost>>}});
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_pop(lua, 2);
  lua_setglobal(lua, "string");

  push_part_of(lua, luaopen_table, {"pack"});
  add_functions(lua, {{"concat", guarded<charged<&Stock::concat, span_cost<3>>>},
                      {"insert", guarded<charged<&Stock::insert, shift_cost<3>>>},
                      {"move", guarded<charged<&Stock::move, span_cost<2>>>},
                      {"remove", guarded<charged<&Stock::remove, shift_cost<2>>>},
                      {"sort", guarded<stable_sort>},
                      {"unpack", guarded<charged<&Stock::unpack, span_cost<2>>>}});
  lua_setglobal(lua, "table");
}

}  // namespace croft::script
