#include "croft/script/sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "croft/core/plain_locale.hpp"

namespace croft::script {
namespace {

constexpr int kInstructionsOfATick = 1000;
constexpr std::string_view kChunkPrefix = "script:";
// Memory over the limit is granted until the next instruction, which knows its line and may collect garbage.
constexpr std::size_t kOverdraft = std::size_t{256} << 20;
constexpr std::size_t kBytesOfAnInstruction = 16;
constexpr std::size_t kTextHeader = 32;

std::string too_much_memory(const Limits& limits) {
  return fmt::format(
      "the script needs more than {} MiB of memory; keep less at once, and look for a list that grows "
      "without end",
      limits.bytes >> 20);
}

int run_work(lua_State* lua) {
  const auto* work = static_cast<const std::function<void()>*>(lua_touserdata(lua, 1));
  lua_pop(lua, 1);
  (*work)();
  return 0;
}

}  // namespace

Sandbox::Sandbox(const Source& source) : source_(source) {
  lua_ = lua_newstate(allocate, this);  // NOLINT(cppcoreguidelines-prefer-member-initializer): it reads `lua_`.
  if (lua_ == nullptr) {
    throw std::bad_alloc();
  }
  *static_cast<Sandbox**>(lua_getextraspace(lua_)) = this;
}

Sandbox::~Sandbox() { lua_close(lua_); }

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& box = *static_cast<Sandbox*>(self);
  // For a new block, Lua gives its type in place of its old size.
  const bool is_text = block == nullptr && old_size == LUA_TSTRING;
  const std::size_t before = block != nullptr ? old_size : 0;
  if (size == 0) {
    box.bytes_ -= before;
    std::free(block);
    return nullptr;
  }
  const bool is_refused = size > before && size - before > box.limits_.bytes + kOverdraft - box.bytes_;
  void* moved = is_refused ? nullptr : std::realloc(block, size);
  if (moved == nullptr) {
    return nullptr;
  }
  box.bytes_ += size - before;
  // Short texts are shared with those of earlier calls, so their cost would depend on the tile.
  if (is_text && size > 8 * kTextHeader) {
    box.instructions_left_ -= static_cast<std::int64_t>(size / kBytesOfAnInstruction);
    box.has_long_text_ |= size > kLongestText + kTextHeader;
  }
  if (box.lua_ != nullptr && (box.bytes_ > box.limits_.bytes || box.has_long_text_)) {
    box.tick_every(1);
  }
  return moved;
}

void Sandbox::tick_every(int instructions) {
  lua_sethook(lua_, [](lua_State* lua, lua_Debug* /*event*/) { guarded<tick>(lua); }, LUA_MASKCOUNT, instructions);
}

int Sandbox::tick(lua_State* lua) {
  Sandbox& box = of(lua);
  if (box.is_stopped()) {
    std::rethrow_exception(box.stopped_by_);
  }
  box.last_line_ = box.here().line;
  if (box.has_long_text_) {
    box.stop(fmt::format("the script makes a text of more than {} bytes; keep texts shorter", kLongestText));
  }
  if (box.bytes_ > box.limits_.bytes) {
    lua_gc(lua, LUA_GCCOLLECT);
    // Any nearer to the limit, it would do little but collect.
    if (box.bytes_ > box.limits_.bytes - box.limits_.bytes / 8) {
      box.stop(too_much_memory(box.limits_));
    }
  }
  box.charge(lua_gethookcount(lua));
  if (lua_gethookcount(lua) != kInstructionsOfATick) {
    box.tick_every(kInstructionsOfATick);
  }
  if (box.check_cancelled) {
    box.check_cancelled();
  }
  return 0;
}

void Sandbox::allow(const Limits& limits) {
  limits_ = limits;
  instructions_left_ = limits.instructions;
  last_line_ = 0;
  tick_every(has_long_text_ ? 1 : kInstructionsOfATick);
}

void Sandbox::charge(double instructions) {
  if (instructions > static_cast<double>(instructions_left_)) {
    stop(
        fmt::format("the script runs for more than {} million instructions in one call; look for a loop that never "
                    "ends, or do less in each call",
                    limits_.instructions / 1'000'000));
  }
  instructions_left_ -= static_cast<std::int64_t>(std::max(instructions, 0.0));
}

Location Sandbox::here() const {
  lua_Debug frame;
  for (int level = 0; lua_getstack(lua_, level, &frame) != 0; ++level) {
    if (lua_getinfo(lua_, "l", &frame) != 0 && frame.currentline > 0) {
      return {source_.file, frame.currentline};
    }
  }
  return {source_.file, usual_line};
}

int Sandbox::raise() {
  try {
    throw;
  } catch (const Error& error) {
    if (error.diagnostics()[0].where.line == 0) {
      lua_pushstring(lua_, error.what());
      return lua_error(lua_);
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is kept below.
  }
  stopped_by_ = stopped_by_ ? stopped_by_ : std::current_exception();
  // So that nothing which runs as the stack unwinds can go on.
  tick_every(1);
  lua_pushnil(lua_);
  return lua_error(lua_);
}

int Sandbox::note_line(lua_State* lua) {
  of(lua).last_line_ = of(lua).here().line;
  return 1;
}

void Sandbox::load() {
  if (luaL_loadbufferx(lua_, source_.text.data(), source_.text.size(), "=script", "t") != LUA_OK) {
    lua_error(lua_);
  }
}

void Sandbox::protect(const std::function<void()>& work) {
  const PlainLocale locale;
  lua_pushcfunction(lua_, note_line);
  lua_pushcfunction(lua_, guarded<run_work>);
  lua_pushlightuserdata(lua_, const_cast<std::function<void()>*>(&work));
  const int status = lua_pcall(lua_, 1, 0, -3);
  if (stopped_by_) {
    std::rethrow_exception(stopped_by_);
  }
  if (status != LUA_OK) {
    throw error_on_stack(status);
  }
  lua_pop(lua_, 1);
}

Error Sandbox::error_on_stack(int status) const {
  Location place{source_.file, last_line_ > 0 ? last_line_ : usual_line};
  if (status == LUA_ERRMEM) {
    return {place, too_much_memory(limits_)};
  }
  if (lua_type(lua_, -1) != LUA_TSTRING) {
    return {place, fmt::format("the script raises an error with a {}; give error() a text", luaL_typename(lua_, -1))};
  }
  std::string_view text = lua_tostring(lua_, -1);
  if (text.starts_with(kChunkPrefix)) {
    const char* end = std::from_chars(text.data() + kChunkPrefix.size(), text.data() + text.size(), place.line).ptr;
    text.remove_prefix(std::min<std::size_t>(end - text.data() + 2, text.size()));
  }
  return {place, std::string(text) +
                     (text.ends_with("stack overflow") ? "; look for a function that calls itself for ever" : "")};
}

}  // namespace croft::script
