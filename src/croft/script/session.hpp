#pragma once

#include <map>
#include <mutex>
#include <set>

#include "croft/script/freezing.hpp"
#include "croft/script/results.hpp"

namespace croft::script {

/// What one call of a script's function is for.
struct Element {
  /// What the ids of new rows and the random numbers come from.
  std::uint64_t id = 0, seed = 0;
  /// What reaches are measured from, in a tiled form.
  Vec2 place;
  /// Of the point, among the results.
  std::uint32_t row = 0;
};

/// A Lua state with a script loaded into it, for one thread at a time.
class Session : public Sandbox {
 public:
  /// Runs the script, for its declaration alone.
  explicit Session(const Source& source) : Session(source, nullptr) {}
  /// Ready for calls.
  explicit Session(const Job& job) : Session(job.script.source, &job) {}

  static Session& of(lua_State* lua) { return static_cast<Session&>(Sandbox::of(lua)); }
  const Declaration& declared() const { return declared_; }
  /// These two throw an Error while the script is being loaded, and the second while a reach is worked out.
  const Job& job() const;
  const InputData& input(std::size_t index) const;

  /// A finite number, at least 0. A function is given `argument`. `amount` is one of this session's declaration.
  double value_of(const Amount& amount, double argument = 0);

  /// Inside `protect`: `begin` pushes the form's function, and `call` follows once its arguments have been pushed.
  void begin(const Element& next);
  void call(int arguments, int result_count);

  /// One for each of the job's inputs, or none.
  std::span<const InputData* const> inputs;
  Results* results = nullptr;

  /// Counts the calls. A handle serves only in the one that made it.
  std::uint64_t calls = 0;
  Element element;
  /// In this call: how many rows have been added from each parent, and the ids that keys have made.
  std::map<std::uint64_t, std::uint64_t> added;
  std::set<std::uint64_t> keyed;
  std::size_t emitted = 0;

 private:
  Session(const Source& source, const Job* job);

  Declaration declared_;
  const Job* job_ = nullptr;
  std::optional<Frozen> frozen_;
};

/// Lends a job's sessions to threads, so that each loads the script once.
class Sessions {
 public:
  explicit Sessions(const Job& job) : job_(job) {}

  /// Returns what the script has printed.
  std::vector<Diagnostic> use(const std::function<void()>& check_cancelled, const std::function<void(Session&)>& work);

 private:
  const Job& job_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Session>> idle_;
};

}  // namespace croft::script
