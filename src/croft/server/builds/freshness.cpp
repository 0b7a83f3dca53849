#include "croft/server/builds/freshness.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/core/text.hpp"

namespace croft::server {

std::string SquareKeys::key() const {
  Signature all;
  std::ranges::for_each(states, [&](const farm::SquareState& state) { all.add(state.key); });
  return id_text(all.high) + id_text(all.low);
}

void Freshness::note(const SquareKeys& version, const Window& some, State state) {
  const Window& all = version.squares;
  for (std::int64_t j = some.south; j < some.north; ++j) {
    for (std::int64_t i = some.west; i < some.east; ++i) {
      outcomes_[{i, j}] = {version.states.at((j - all.south) * all.width() + i - all.west).key, state};
    }
  }
}

Json Freshness::json() const {
  const Window& squares = now_.squares;
  std::string letters(squares.size(), static_cast<char>(State::failed));
  for (std::int64_t index = 0; std::cmp_less(index, now_.states.size()); ++index) {
    const auto& [key, is_stored] = now_.states[index];
    const auto outcome =
        outcomes_.find({squares.west + index % squares.width(), squares.south + index / squares.width()});
    const bool is_known = outcome != outcomes_.end() && outcome->second.first == key;
    letters[index] = static_cast<char>(is_stored ? State::fresh : is_known ? outcome->second.second : State::stale);
  }
  return {{"cell_size", squares.spacing},
          {"first_cell", {squares.west, squares.south}},
          {"columns", squares.width()},
          {"rows", squares.height()},
          {"states", letters}};
}

}  // namespace croft::server
