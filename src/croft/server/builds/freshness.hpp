#pragma once

#include "croft/farm/cell_task.hpp"
#include "croft/server/json.hpp"

namespace croft::server {

/// The squares of one version of a world, by rows from the south.
struct SquareKeys {
  Window squares;
  std::vector<farm::SquareState> states;

  /// Of them all.
  std::string key() const;
};

/// Which squares have been built as the world now is. A build of an older version counts for those that have not
/// changed since. One call at a time.
class Freshness {
 public:
  enum class State : char { fresh = 'f', stale = 's', failed = 'x' };

  void show(SquareKeys now) { now_ = std::move(now); }
  /// The world cannot be planned, so none can be built.
  void show_broken() { now_.states.clear(); }
  /// How building some squares of that version has ended.
  void note(const SquareKeys& version, const Window& some, State state);

  Json json() const;

 private:
  SquareKeys now_;
  std::map<std::pair<std::int64_t, std::int64_t>, std::pair<Signature, State>> outcomes_;
};

}  // namespace croft::server
