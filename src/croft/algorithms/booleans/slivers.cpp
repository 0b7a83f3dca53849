#include <numeric>
#include <tuple>

#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/algorithms/booleans/draft.hpp"
#include "croft/core/hash.hpp"

namespace croft::booleans {
namespace {

// A vertex this near an end of the edge that it pinches is welded to that end. Further off, it makes an obtuse angle,
// so splitting the edge there gives shorter ones, and the work comes to an end.
constexpr Metres kWeldDistance = 1.5 * kFlushDistance;
constexpr int kMostSliverRounds = 200;

template <class See>
void each_arrow(const Face& face, const See& see) {
  for (const std::vector<std::uint32_t>& loop : face.loops) {
    std::uint32_t from = loop.back();
    for (const std::uint32_t to : loop) {
      see(std::exchange(from, to), to);
    }
  }
}

// Sorted, without those that cancel.
std::vector<Arrow> net_arrows(std::vector<Arrow> arrows) {
  std::vector<Arrow> reversed;
  reversed.reserve(arrows.size());
  for (const auto& [from, to] : arrows) {
    reversed.emplace_back(to, from);
  }
  std::ranges::sort(arrows);
  std::ranges::sort(reversed);
  std::vector<Arrow> net;
  std::ranges::set_difference(arrows, reversed, std::back_inserter(net));
  return net;
}

class SliverRemover {
 public:
  explicit SliverRemover(Draft& draft) : draft_(draft), faces_(draft.solid.faces), vertices_(draft.solid.vertices) {}

  void run() {
    std::vector<std::uint32_t> rough = std::move(draft_.rough);
    for (int round = 0; round < kMostSliverRounds; ++round) {
      welds_.clear();
      splits_.clear();
      rough = look_at(traced_again(std::move(rough)));
      touched_.assign(vertices_.size(), false);
      if (!welds_.empty()) {
        weld();
      } else if (!splits_.empty()) {
        split();
      } else if (!straighten()) {
        return;
      }
      for (std::uint32_t face = 0; face < faces_.size(); ++face) {
        bool touched = false;
        each_arrow(faces_[face],
                   [&](std::uint32_t from, std::uint32_t /*to*/) { touched = touched || touched_[from]; });
        if (touched) {
          rough.push_back(face);
        }
      }
    }
    traced_again(std::move(rough));
  }

 private:
  // Faces of one plane and material are traced together, since a sliver may have been all that parted them.
  std::vector<std::uint32_t> traced_again(std::vector<std::uint32_t> faces) {
    const auto finish = [&](std::uint32_t face) { return std::pair(draft_.planes[face], faces_[face].material); };
    std::ranges::sort(faces, {}, [&](std::uint32_t face) { return std::pair(finish(face), face); });
    std::vector<std::uint32_t> traced;
    for (std::size_t next = 0; next < faces.size();) {
      const auto [plane, material] = finish(faces[next]);
      std::vector<Arrow> arrows;
      for (; next < faces.size() && finish(faces[next]) == std::pair(plane, material); ++next) {
        each_arrow(faces_[faces[next]], [&](std::uint32_t from, std::uint32_t to) { arrows.emplace_back(from, to); });
        faces_[faces[next]].loops.clear();
      }
      arrows = net_arrows(std::move(arrows));
      for (Loops& loops : trace_faces(arrows, vertices_, plane)) {
        for (std::vector<std::uint32_t>& loop : loops) {
          std::ranges::transform(loop, loop.begin(), [&](std::uint32_t arrow) { return arrows[arrow].first; });
        }
        traced.push_back(static_cast<std::uint32_t>(faces_.size()));
        faces_.push_back({std::move(loops), material});
        draft_.planes.push_back(plane);
      }
    }
    cancel_fins(traced);
    return traced;
  }

  // Two faces with the same edges, run opposite ways, are all that is left of something flat.
  void cancel_fins(std::span<const std::uint32_t> faces) {
    std::map<std::uint64_t, std::uint32_t> by_edges;
    for (const std::uint32_t face : faces) {
      std::uint64_t forwards = 0;
      std::uint64_t backwards = 0;
      each_arrow(faces_[face], [&](std::uint64_t from, std::uint64_t to) {
        forwards += mix(from << 32 | to);
        backwards += mix(to << 32 | from);
      });
      if (const auto opposite = by_edges.extract(backwards)) {
        faces_[face].loops.clear();
        faces_[opposite.mapped()].loops.clear();
      } else {
        by_edges.emplace(forwards, face);
      }
    }
  }

  // Notes what would mend the faces, and returns those that need it.
  std::vector<std::uint32_t> look_at(const std::vector<std::uint32_t>& faces) {
    std::vector<std::uint32_t> pinched;
    for (const std::uint32_t face : faces) {
      find_pinches(faces_[face].loops, vertices_, [&](std::uint32_t vertex, Arrow edge) {
        const auto from = [&](std::uint32_t end) { return std::pair(length(vertices_[vertex] - vertices_[end]), end); };
        if (const auto [distance, end] = std::min(from(edge.first), from(edge.second)); distance < kWeldDistance) {
          welds_.emplace_back(distance, std::minmax(vertex, end));
        } else {
          const Arrow ends = std::minmax(edge.first, edge.second);
          splits_.emplace_back(ends, from(ends.first).first, vertex);
        }
        pinched.push_back(face);
      });
    }
    pinched.erase(std::ranges::unique(pinched).begin(), pinched.end());
    return pinched;
  }

  void replace_vertices(std::span<const std::uint32_t> targets) {
    for (Face& face : faces_) {
      for (std::vector<std::uint32_t>& loop : face.loops) {
        std::ranges::transform(loop, loop.begin(), [&](std::uint32_t vertex) { return targets[vertex]; });
      }
    }
  }

  // The nearest pairs first. The vertex with the longer edges stays, and one that others go to does not move.
  void weld() {
    std::vector<double> weights(vertices_.size());
    for (const Face& face : faces_) {
      each_arrow(face, [&](std::uint32_t a, std::uint32_t b) { weights[a] += length(vertices_[a] - vertices_[b]); });
    }
    std::vector<std::uint32_t> targets(vertices_.size());
    std::iota(targets.begin(), targets.end(), 0);
    std::ranges::sort(welds_);
    for (const auto& [distance, pair] : welds_) {
      auto [kept, gone] = pair;
      if (touched_[gone] || (!touched_[kept] && weights[gone] > weights[kept])) {
        std::swap(kept, gone);
      }
      if (!touched_[gone] && targets[kept] == kept) {
        targets[gone] = kept;
        touched_[gone] = touched_[kept] = true;
      }
    }
    replace_vertices(targets);
  }

  void split() {
    std::ranges::sort(splits_);
    splits_.erase(std::ranges::unique(splits_).begin(), splits_.end());
    std::vector<bool> is_end(vertices_.size());
    for (const auto& [ends, distance, vertex] : splits_) {
      touched_[vertex] = is_end[ends.first] = true;
    }
    std::vector<std::uint32_t> longer;
    for (Face& face : faces_) {
      for (std::vector<std::uint32_t>& loop : face.loops) {
        longer.clear();
        for (std::size_t corner = 0; corner < loop.size(); ++corner) {
          const Arrow ends = std::minmax(loop[corner], loop[corner + 1 == loop.size() ? 0 : corner + 1]);
          longer.push_back(loop[corner]);
          if (is_end[ends.first]) {
            const auto found = std::ranges::equal_range(splits_, ends, {}, [](const Split& s) { return get<0>(s); });
            std::ranges::for_each(found, [&](const Split& split) { longer.push_back(get<2>(split)); });
            std::reverse(longer.end() - (loop[corner] == ends.first ? 0 : std::ssize(found)), longer.end());
          }
        }
        loop = longer;
      }
    }
  }

  // Welds each vertex that has two edges, in a straight line, to the end of one.
  bool straighten() {
    const DraftEdges edges(draft_.solid);
    std::vector<std::uint32_t> targets(vertices_.size());
    std::iota(targets.begin(), targets.end(), 0);
    bool any = false;
    for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
      if (const auto leaving = edges.leaving(vertex); leaving.size() == 2 && !touched_[vertex]) {
        const std::uint32_t a = edges.halves[leaving[0]].to;
        const std::uint32_t b = edges.halves[leaving[1]].to;
        if (distance_to_edge(vertices_[vertex], vertices_[a], vertices_[b]) < kFlushDistance) {
          targets[vertex] = a;
          any = touched_[a] = touched_[b] = true;
        }
      }
    }
    replace_vertices(targets);
    return any;
  }

  // An edge by its lower vertex first, how far along it a vertex is, and that vertex.
  using Split = std::tuple<Arrow, Metres, std::uint32_t>;

  Draft& draft_;
  std::vector<Face>& faces_;
  const std::vector<Vec3>& vertices_;
  std::vector<std::pair<Metres, Arrow>> welds_;
  std::vector<Split> splits_;
  std::vector<bool> touched_;
};

}  // namespace

void remove_slivers(Draft& draft) {
  SliverRemover(draft).run();
  std::size_t kept = 0;
  for (std::size_t face = 0; face < draft.planes.size(); ++face) {
    if (!draft.solid.faces[face].loops.empty()) {
      std::swap(draft.solid.faces[kept], draft.solid.faces[face]);
      draft.planes[kept++] = draft.planes[face];
    }
  }
  draft.solid.faces.resize(kept);
  draft.planes.resize(kept);
}

}  // namespace croft::booleans
