#include "croft/script/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/script/geometry.hpp"
#include "croft/script/handles.hpp"
#include "croft/script/libraries.hpp"

namespace croft::script {
namespace {

// `params`, `inputs` and `outputs` hold all but those that are optional and left out.
template <auto List>
int find_absent(lua_State* lua) {
  const auto& all = Session::of(lua).job().declared().*List;
  const std::string name(text_at(lua, 2, "the name"));
  std::vector<std::string> known(all.size());
  std::ranges::transform(all, known.begin(), &Declared::name);
  if (std::ranges::count(known, name) == 0) {
    throw Error(fmt::format("no {} is declared; {}", in_quotes(name),
                            known.empty() ? "declare it, with node.param or node.input" : suggest(name, known)));
  }
  return 0;
}

// Leaves it on the stack.
void push_global_list(lua_State* lua, const char* name, lua_CFunction find) {
  lua_newtable(lua);
  lua_newtable(lua);
  add_functions(lua, {{"__index", find}});
  lua_setmetatable(lua, -2);
  lua_pushvalue(lua, -1);
  lua_setglobal(lua, name);
}

void push_parameter(lua_State* lua, ParamKind kind, const Setting& value) {
  if (kind == ParamKind::vec3) {
    push_vector(lua, parameter_value<Vec3>(value));
  } else if (kind == ParamKind::range) {
    const auto range = parameter_value<Range>(value);
    lua_newtable(lua);
    for (const auto& [key, end] : {std::pair("low", range.low), std::pair("high", range.high)}) {
      lua_pushnumber(lua, end);
      lua_setfield(lua, -2, key);
    }
  } else if (kind == ParamKind::boolean) {
    lua_pushboolean(lua, static_cast<int>(value.number != 0));
  } else if (kind == ParamKind::integer && std::abs(value.number) < 0x1p62) {
    lua_pushinteger(lua, static_cast<lua_Integer>(value.number));
  } else {
    value.is_text() ? push_text(lua, value.text) : lua_pushnumber(lua, value.number);
  }
}

// Pops the value.
void put_entry(lua_State* lua, int table, std::string_view key) {
  push_text(lua, key);
  lua_insert(lua, -2);
  lua_rawset(lua, table);
}

// They are the first three on the stack.
void fill_global_lists(lua_State* lua, const Job& job) {
  for (std::size_t index = 0; const DeclaredParameter& parameter : job.declared().parameters) {
    if (const std::optional<Setting>& value = job.parameters[index++]) {
      push_parameter(lua, parameter.kind, *value);
      put_entry(lua, 1, parameter.name);
    }
  }
  for (const DeclaredInput& input : job.declared().inputs) {
    lua_newtable(lua);
    for (std::uint32_t index = 0; index < job.inputs.size(); ++index) {
      if (&job.inputs[index].declared == &input) {
        push_input(lua, index);
        lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
      }
    }
    if (!input.many) {
      lua_rawgeti(lua, -1, 1);
      lua_remove(lua, -2);
    }
    put_entry(lua, 2, input.name);
  }
  for (std::uint32_t index = 0; const DeclaredOutput& output : job.declared().outputs) {
    push_output(lua, index++);
    put_entry(lua, 3, output.name);
  }
}

// The globals lead to these only if the script has left them there.
void push_roots(lua_State* lua, const Declaration& declared) {
  std::vector<int> functions{declared.work};
  std::ranges::transform(declared.amounts(), std::back_inserter(functions), &Amount::function);
  std::erase(functions, LUA_NOREF);
  lua_newtable(lua);
  lua_Integer count = 0;
  for (const int function : functions) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    lua_rawseti(lua, -2, ++count);
  }
  lua_pushliteral(lua, "");
  luaL_getmetafield(lua, -1, "__index");
  lua_rawseti(lua, -3, ++count);
  lua_pop(lua, 1);
}

}  // namespace

Session::Session(const Source& source, const Job* job) : Sandbox(source) {
  protect([&] {
    lua_State* state = lua();
    allow(kLimitsOfOne);
    open_basics(state);
    open_texts_and_lists(state);
    open_maths(state);
    open_geometry(state);
    open_declaring(state, declared_);
    open_rows(state);
    open_inputs(state);
    open_outputs(state);
    push_global_list(state, "params", guarded<find_absent<&Declaration::parameters>>);
    push_global_list(state, "inputs", guarded<find_absent<&Declaration::inputs>>);
    push_global_list(state, "outputs", guarded<find_absent<&Declaration::outputs>>);
    load();
    lua_call(state, 0, 0);
    declared_.close(source.file);
    usual_line = declared_.work_at.line;
    job_ = job;
    if (job != nullptr) {
      fill_global_lists(state, *job);
    }
    push_roots(state, declared_);
    frozen_.emplace(state);
  });
}

const Job& Session::job() const {
  if (job_ == nullptr) {
    throw Error("parameters, inputs and outputs are not known as the script is loaded; use them inside its function");
  }
  return *job_;
}

const InputData& Session::input(std::size_t index) const {
  if (index >= inputs.size()) {
    throw Error("inputs cannot be read yet; work this out from the parameters alone");
  }
  return *inputs[index];
}

double Session::value_of(const Amount& amount, double argument) {
  double value = 0;
  if (amount.function == LUA_NOREF) {
    value = job().plain_value(amount);
  } else {
    protect([&] {
      ++calls;
      draws.reset();
      allow(kLimitsOfOne);
      usual_line = amount.given.where.line;
      lua_rawgeti(lua(), LUA_REGISTRYINDEX, amount.function);
      lua_pushnumber(lua(), argument);
      call(1, 1);
      value = number_at(lua(), -1, in_quotes(amount.given.key));
      usual_line = declared_.work_at.line;
    });
  }
  if (value < 0 || value > kWorldLimit) {
    throw Error(amount.given.where, fmt::format("{} comes to {}; it must be from 0 to {}", in_quotes(amount.given.key),
                                                value, kWorldLimit));
  }
  return value;
}

void Session::begin(const Element& next) {
  ++calls;
  element = next;
  added.clear();
  keyed.clear();
  emitted = 0;
  draws = Random{job_->randoms.key}.bits(next.seed);
  allow(*declared_.form >= Form::whole ? kLimitsOfWhole : kLimitsOfOne);
  lua_rawgeti(lua(), LUA_REGISTRYINDEX, declared_.work);
}

void Session::call(int arguments, int result_count) {
  lua_call(lua(), arguments, std::max(result_count, 1));
  if (result_count == 0) {
    if (lua_istable(lua(), -1) || lua_isuserdata(lua(), -1) != 0) {
      // What add() and keep() give may be returned in passing.
      const RowHandle* row = find_row(lua(), -1);
      if (row == nullptr || row->input != RowHandle::kResults || row->row == element.row) {
        throw Error(
            fmt::format("the function returns {}, which nothing takes; give results with an output's add() or keep()",
                        described(lua(), -1)));
      }
    }
    lua_pop(lua(), 1);
  }
  frozen_->check();
}

std::vector<Diagnostic> Sessions::use(const std::function<void()>& check_cancelled,
                                      const std::function<void(Session&)>& work) {
  std::unique_ptr<Session> session;
  {
    const std::scoped_lock lock(mutex_);
    if (!idle_.empty()) {
      session = std::move(idle_.back());
      idle_.pop_back();
    }
  }
  session = session ? std::move(session) : std::make_unique<Session>(job_);
  session->check_cancelled = check_cancelled;
  work(*session);
  session->check_cancelled = nullptr;
  session->inputs = {};
  session->results = nullptr;
  std::vector<Diagnostic> printed = session->printed;
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(session));
  return printed;
}

}  // namespace croft::script
