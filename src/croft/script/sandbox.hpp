#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <lua.hpp>
#include <optional>
#include <string>
#include <vector>

#include "croft/core/error.hpp"
#include "croft/script/source.hpp"

namespace croft::script {

/// What one call of a script's function may use. Neither depends on the tile or the machine's speed.
struct Limits {
  std::int64_t instructions = 0;
  std::size_t bytes = 0;
};

constexpr Limits kLimitsOfOne{20'000'000, std::size_t{64} << 20};
constexpr Limits kLimitsOfWhole{500'000'000, std::size_t{512} << 20};
/// Comparing or joining texts is one instruction however long they are.
constexpr std::size_t kLongestText = std::size_t{1} << 16;

/// An empty Lua state that holds a script to its limits, and turns its errors into Croft's. For one thread at a time.
class Sandbox {
 public:
  explicit Sandbox(const Source& source);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
  lua_State* lua() const { return lua_; }
  const Source& source() const { return source_; }

  /// All use of the state goes inside this. Throws an Error at the script's line, after which the state is spent.
  void protect(const std::function<void()>& work);
  /// Pushes the script as a function.
  void load();

  /// Starts the count afresh.
  void allow(const Limits& limits);
  /// For work outside Lua's own instructions.
  void charge(double instructions);
  /// The script's line that is running, or else `usual_line`.
  Location here() const;

  /// Raises the exception that is being handled as an error in Lua. A script can catch only an Error with no place.
  int raise();
  /// Ends the script, whatever it catches.
  [[noreturn]] void stop(const std::string& problem) const { throw Error(here(), problem); }
  bool is_stopped() const { return stopped_by_ != nullptr; }

  /// Where errors are placed that no running line has caused.
  int usual_line = 1;
  std::function<void()> check_cancelled;
  /// The state of `math.random`, during a call that has one.
  std::optional<std::uint64_t> draws;
  std::vector<Diagnostic> printed;

 private:
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static int tick(lua_State* lua);
  static int note_line(lua_State* lua);
  void tick_every(int instructions);
  Error error_on_stack(int status) const;

  const Source& source_;
  Limits limits_ = kLimitsOfOne;
  std::int64_t instructions_left_ = 0;
  std::size_t bytes_ = 0;
  bool has_long_text_ = false;
  int last_line_ = 0;
  std::exception_ptr stopped_by_;
  lua_State* lua_ = nullptr;
};

/// Every function that Lua calls is wrapped in this, since Lua would swallow an exception.
template <int (*Work)(lua_State*)>
int guarded(lua_State* lua) {
  try {
    return Work(lua);
  } catch (const std::exception&) {
    return Sandbox::of(lua).raise();
  }
}

}  // namespace croft::script
