#include "croft/algorithms/ways/thinned_mask.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <set>

namespace croft {
namespace {

class Peeler {
 public:
  Peeler(const Raster& mask, double level)
      : window_(mask.window().grown(1)),
        steps_{1,  window_.width() + 1,  window_.width(),  window_.width() - 1,
               -1, -window_.width() - 1, -window_.width(), -window_.width() + 1},
        states_(window_.size(), State::clear) {
    for (std::int64_t j = mask.window().south; j < mask.window().north; ++j) {
      std::ranges::transform(mask.row(j), states_.begin() + (j - window_.south) * window_.width() + 1,
                             [&](float value) { return value >= level ? State::inner : State::clear; });
    }
    for (std::ptrdiff_t at = 0; at < std::ssize(states_); ++at) {
      if (states_[at] == State::inner && neighbours(at) != 0xFF) {
        expose(at);
      }
    }
  }

  void peel() {
    for (unsigned side = 0, idle = 0; idle < 4; side = (side + 1) % 4) {
      constexpr std::array kSides{0U, 4U, 2U, 6U};
      std::vector<std::ptrdiff_t> going;
      for (const std::ptrdiff_t at : rim_) {
        if (const unsigned around = neighbours(at); (around >> kSides[side] & 1) == 0 && can_go(around)) {
          going.push_back(at);
        }
      }
      for (const std::ptrdiff_t at : going) {
        states_[at] = State::clear;
        std::ranges::for_each(steps_, [&](std::ptrdiff_t step) { expose(at + step); });
      }
      std::erase_if(rim_, [&](std::ptrdiff_t at) { return states_[at] == State::clear; });
      idle = going.empty() ? idle + 1 : 0;
    }
    std::ranges::sort(rim_);
  }

  std::vector<std::vector<Vec2>> lines() {
    std::vector<std::vector<Vec2>> found;
    for (const bool rings : {false, true}) {
      for (const std::ptrdiff_t start : rim_) {
        for (const std::ptrdiff_t next : links(start)) {
          if ((rings || links(start).size() != 2) && !walked_.contains(std::minmax(start, next))) {
            found.push_back(line_from(start, next));
          }
        }
      }
    }
    return found;
  }

 private:
  enum class State : std::uint8_t { clear, inner, on_rim };

  // A bit for each, counter-clockwise from the east.
  unsigned neighbours(std::ptrdiff_t at) const {
    unsigned bits = 0;
    for (unsigned way = 0; way < steps_.size(); ++way) {
      bits |= states_[at + steps_[way]] != State::clear ? 1U << way : 0;
    }
    return bits;
  }

  // It is no end, and its neighbours are one group without it (Yokoi's connectivity number is 1).
  static bool can_go(unsigned around) {
    const unsigned twice = around | around << 8;
    int groups = 0;
    for (unsigned way = 0; way < 8; way += 2) {
      groups += (twice >> way & 1) == 0 && (twice >> way & 6) != 0 ? 1 : 0;
    }
    return groups == 1 && std::popcount(around) > 1;
  }

  void expose(std::ptrdiff_t at) {
    if (states_[at] == State::inner) {
      states_[at] = State::on_rim;
      rim_.push_back(at);
    }
  }

  // A diagonal counts only where there is no way round by a side.
  std::vector<std::ptrdiff_t> links(std::ptrdiff_t at) const {
    const unsigned twice = neighbours(at) * 0x101;
    std::vector<std::ptrdiff_t> found;
    for (unsigned way = 0; way < steps_.size(); ++way) {
      if (way % 2 == 0 ? (twice >> way & 1) != 0 : (twice >> (way - 1) & 7) == 2) {
        found.push_back(at + steps_[way]);
      }
    }
    return found;
  }

  Vec2 place_of(std::ptrdiff_t at) const {
    return {window_.place(window_.west + at % window_.width()), window_.place(window_.south + at / window_.width())};
  }

  std::vector<Vec2> line_from(std::ptrdiff_t from, std::ptrdiff_t to) {
    std::vector<Vec2> line{place_of(from)};
    while (walked_.insert(std::minmax(from, to)).second) {
      line.push_back(place_of(to));
      const std::vector<std::ptrdiff_t> onward = links(to);
      if (onward.size() != 2) {
        break;
      }
      from = std::exchange(to, onward[onward[0] == from ? 1 : 0]);
    }
    return line;
  }

  Window window_;
  std::array<std::ptrdiff_t, 8> steps_;
  std::vector<State> states_;
  std::vector<std::ptrdiff_t> rim_;
  std::set<std::pair<std::ptrdiff_t, std::ptrdiff_t>> walked_;
};

}  // namespace

std::vector<std::vector<Vec2>> thinned_lines(const Raster& mask, double level) {
  Peeler peeler(mask, level);
  peeler.peel();
  return peeler.lines();
}

}  // namespace croft
