#include "croft/algorithms/ways/skeleton.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/algorithms/ways/thinned_mask.hpp"

namespace croft {
namespace {

// Branches that turn by less than 50° at a fork may be one stroke.
constexpr double kInLine = 0.64;

Metres length_of(std::span<const StrokeDisc> discs) {
  Metres total = 0;
  for (std::size_t at = 1; at < discs.size(); ++at) {
    total += length(discs[at].center - discs[at - 1].center);
  }
  return total;
}

// The thinned lines as branches between forks. A loose end is a fork with one branch.
class Branches {
 public:
  Branches(const std::vector<std::vector<Vec2>>& lines, const std::function<Metres(Vec2)>& radius_at, Metres spacing)
      : spacing_(spacing) {
    std::map<std::pair<double, double>, std::size_t> known;
    for (const std::vector<Vec2>& line : lines) {
      Branch& branch = branches_.emplace_back();
      for (const Vec2 place : line) {
        branch.discs.push_back({place, radius_at(place)});
      }
      for (const std::size_t end : {0, 1}) {
        const StrokeDisc& disc = end == 0 ? branch.discs.front() : branch.discs.back();
        const auto [found, is_new] = known.try_emplace({disc.center.x, disc.center.y}, forks_.size());
        if (is_new) {
          forks_.push_back({disc});
        }
        branch.forks[end] = found->second;
        forks_[found->second].ends.push_back({branches_.size() - 1, end});
      }
    }
  }

  // Shortest first, so that of two twigs at the end of a stroke, one is left to be its end.
  void prune(Metres min_length) {
    for (bool changed = true; changed;) {
      changed = false;
      for (Fork& fork : forks_) {
        if (fork.ends.size() == 2 && fork.ends[0].branch != fork.ends[1].branch) {
          connect(fork.ends[0], fork.ends[1]);
        }
      }
      std::vector<std::pair<Metres, std::size_t>> order;
      for (std::size_t branch = 0; branch < branches_.size(); ++branch) {
        if (!branches_[branch].discs.empty()) {
          order.emplace_back(length_of(branches_[branch].discs), branch);
        }
      }
      std::ranges::sort(order);
      for (const auto& [span, branch] : order) {
        changed |= remove_if_slight(branch, span, min_length);
      }
    }
  }

  std::vector<Stroke> strokes(Metres min_length) {
    for (Fork& fork : forks_) {
      fork.is_loose = fork.ends.size() == 1;
      for (const End end : fork.ends) {
        trim(end, fork);
      }
    }
    for (Fork& fork : forks_) {
      pass_through(fork);
    }
    std::vector<Stroke> found;
    for (Branch& branch : branches_) {
      const bool is_alone = branch.closed || (branch.discs.size() > 1 && forks_[branch.forks[0]].is_loose &&
                                              forks_[branch.forks[1]].is_loose);
      if (length_of(branch.discs) > (is_alone ? min_length : 0)) {
        found.push_back({std::move(branch.discs), branch.closed});
      }
    }
    return found;
  }

 private:
  struct End {
    std::size_t branch = 0, side = 0;

    bool operator==(const End&) const = default;
  };
  struct Fork {
    StrokeDisc disc;
    std::vector<End> ends;
    bool is_loose = false;
  };
  struct Branch {
    // Empty once it is gone.
    std::vector<StrokeDisc> discs;
    std::array<std::size_t, 2> forks{};
    bool closed = false;
  };

  Fork& fork_at(End end) { return forks_[branches_[end.branch].forks[end.side]]; }
  // Counted from that end, and no further than the other.
  const StrokeDisc& disc_at(End end, std::size_t count) const {
    const std::vector<StrokeDisc>& discs = branches_[end.branch].discs;
    count = std::min(count, discs.size() - 1);
    return discs[end.side == 0 ? count : discs.size() - 1 - count];
  }

  // The second branch becomes part of the first, and their fork forgets both.
  void connect(End first, End second) {
    std::erase_if(fork_at(first).ends, [&](End end) { return end == first || end == second; });
    Branch& kept = branches_[first.branch];
    if (first.branch == second.branch) {
      kept.closed = true;
      return;
    }
    Branch& gone = branches_[second.branch];
    if (first.side == second.side) {
      std::ranges::reverse(gone.discs);
    }
    kept.discs.insert(first.side == 0 ? kept.discs.begin() : kept.discs.end(), gone.discs.begin(), gone.discs.end());
    gone.discs.clear();
    const End far{second.branch, 1 - second.side};
    std::ranges::replace(fork_at(far).ends, far, first);
    kept.forks[first.side] = gone.forks[far.side];
  }

  // A twig goes. So does a link within the width of a crossing, whose forks become one.
  bool remove_if_slight(std::size_t branch, Metres span, Metres min_length) {
    const bool first_is_busier = fork_at({branch, 0}).ends.size() >= fork_at({branch, 1}).ends.size();
    const End near{branch, first_is_busier ? 0U : 1U};
    const End far{branch, 1 - near.side};
    Fork& root = fork_at(near);
    Fork& tip = fork_at(far);
    const bool is_twig = tip.ends.size() == 1;
    const Metres least = is_twig ? std::max(2 * root.disc.radius - tip.disc.radius, root.disc.radius + min_length / 2)
                                 : 1.5 * (root.disc.radius + tip.disc.radius);
    if (root.ends.size() < 3 || tip.ends.size() == 2 || span >= least) {
      return false;
    }
    std::erase(root.ends, near);
    std::erase(tip.ends, far);
    branches_[branch].discs.clear();
    if (!is_twig && &root != &tip) {
      root.disc.center = part_way(root.disc.center, tip.disc.center, 0.5);
      for (const End end : std::exchange(tip.ends, {})) {
        branches_[end.branch].forks[end.side] = branches_[branch].forks[near.side];
        root.ends.push_back(end);
      }
    }
    return true;
  }

  // Lines bend and swell within a fork, and run on into the round end of a stroke.
  void trim(End end, const Fork& fork) {
    std::vector<StrokeDisc>& discs = branches_[end.branch].discs;
    std::size_t count = 0;
    for (std::size_t at = 1; at < discs.size() / 2 && fork.ends.size() != 2; ++at) {
      const StrokeDisc& disc = disc_at(end, at);
      const Metres apart = length(disc.center - fork.disc.center);
      if (fork.ends.size() == 1 ? apart + fork.disc.radius <= disc.radius + spacing_
                                : count + 1 == at && apart <= 1.5 * fork.disc.radius) {
        count = at;
      }
    }
    const auto from = end.side == 0 ? discs.begin() : discs.end() - static_cast<std::ptrdiff_t>(count);
    discs.erase(from, from + static_cast<std::ptrdiff_t>(count));
  }

  void pass_through(Fork& fork) {
    const auto leaving = [&](End end) {
      const auto ahead = static_cast<std::size_t>(2 * fork.disc.radius / spacing_) + 3;
      return unit_or_zero(disc_at(end, ahead).center - disc_at(end, 0).center);
    };
    if (fork.ends.size() < 2) {
      return;
    }
    // The stretch across the fork of the first stroke that runs through it.
    std::optional<std::pair<Vec2, Vec2>> through;
    for (double least = fork.ends.size() == 2 ? -2 : kInLine;; least = kInLine) {
      std::optional<std::pair<End, End>> best;
      for (std::size_t first = 0; first < fork.ends.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
          if (const double in_line = -dot(leaving(fork.ends[first]), leaving(fork.ends[second])); in_line > least) {
            least = in_line;
            best = {fork.ends[second], fork.ends[first]};
          }
        }
      }
      if (!best) {
        break;
      }
      through = through.value_or(std::pair(disc_at(best->first, 0).center, disc_at(best->second, 0).center));
      connect(best->first, best->second);
    }
    for (const End end : fork.ends) {
      Vec2 meeting = fork.disc.center;
      if (through) {
        const auto [from, to] = *through;
        const Vec2 last = disc_at(end, 0).center;
        const auto ahead = crossing_fraction(from, to, last, last - leaving(end) * (4 * fork.disc.radius));
        meeting = part_way(from, to, ahead.value_or(approach(from - meeting, to - meeting).fraction));
      }
      std::vector<StrokeDisc>& discs = branches_[end.branch].discs;
      discs.insert(end.side == 0 ? discs.begin() : discs.end(), {meeting, disc_at(end, 0).radius});
    }
  }

  Metres spacing_;
  std::vector<Fork> forks_;
  std::vector<Branch> branches_;
};

// Thinning keeps to the samples. This moves each disc to midway between the edges, where it finds both nearby.
void center_between_edges(Stroke& stroke, const Raster& mask, double level) {
  const std::vector<StrokeDisc> before = stroke.discs;
  const Metres spacing = mask.window().spacing;
  for (std::size_t at = 0; at < before.size(); ++at) {
    const auto [center, radius] = before[at];
    const std::size_t look = 3 + static_cast<std::size_t>(radius / spacing / 2);
    const Vec2 left = left_of(
        unit_or_zero(before[std::min(at + look, before.size() - 1)].center - before[at - std::min(at, look)].center));
    const auto edge_towards = [&, from = center, least = radius](Vec2 way) -> std::optional<Metres> {
      constexpr std::size_t kTries = 24;
      const Range tried{std::max(least - spacing / 2, 0.0), 1.4 * least + 2 * spacing};
      std::array<double, kTries + 1> x{};
      std::array<double, kTries + 1> y{};
      for (std::size_t step = 0; step <= kTries; ++step) {
        x[step] = from.x + way.x * tried.at(static_cast<double>(step) / kTries);
        y[step] = from.y + way.y * tried.at(static_cast<double>(step) / kTries);
      }
      const Buffer<double> values = sample(mask, x, y);
      for (std::size_t step = 1; step <= kTries && values[0] >= level; ++step) {
        if (values[step] < level) {
          return tried.at((static_cast<double>(step) - (level - values[step]) / (values[step - 1] - values[step])) /
                          kTries);
        }
      }
      return std::nullopt;
    };
    const auto to_left = edge_towards(left);
    const auto to_right = edge_towards(left * -1);
    if (to_left && to_right) {
      stroke.discs[at] = {center + left * ((*to_left - *to_right) / 2), (*to_left + *to_right) / 2};
    }
  }
}

}  // namespace

std::vector<Stroke> center_lines_of(const Raster& mask, double level, Metres min_length,
                                    const std::function<Metres(Vec2)>& radius_at) {
  Branches branches(thinned_lines(mask, level), radius_at, mask.window().spacing);
  branches.prune(min_length);
  std::vector<Stroke> strokes = branches.strokes(min_length);
  for (Stroke& stroke : strokes) {
    center_between_edges(stroke, mask, level);
  }
  return strokes;
}

}  // namespace croft
