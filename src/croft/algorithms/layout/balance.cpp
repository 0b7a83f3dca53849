#include "croft/algorithms/layout/balance.hpp"

#include <algorithm>
#include <optional>

#include "croft/algorithms/points/space_tree.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

constexpr std::size_t kLastThatAnswer = 3;
// A call that would make a lopsided layout worse looks this far for a site on the other side.
constexpr int kSitesLookedPast = 64;

std::vector<Vec3> pulls_of(const BalanceTask& task) {
  std::vector<Vec3> pulls(task.sites.size());
  std::ranges::transform(task.sites, pulls.begin(), [&](const BalanceSite& site) {
    const Vec2 pull = task.law.pull(site.place);
    return Vec3{pull.x, pull.y, 0};
  });
  return pulls;
}

class Balancer {
 public:
  Balancer(const BalanceTask& task, CircleSet& taken)
      : task_(task), taken_(taken), pull_(task.pull), pulls_(pulls_of(task)), tree_(pulls_), used_(task.sites.size()) {
    for (const BalanceKind& kind : task.kinds) {
      stocks_.push_back({kind.count, 0, std::vector<char>(task.sites.size()), std::vector<char>(tree_.nodes().size())});
    }
  }

  std::vector<BalancePlacing> place_all() {
    std::vector<BalancePlacing> placed;
    std::size_t left = 0;
    std::ranges::for_each(stocks_, [&](const Stock& stock) { left += stock.left; });
    const std::size_t last = left >= 2 * kLastThatAnswer ? kLastThatAnswer : 1;
    for (; left > 0; --left) {
      task_.check_cancelled();
      const std::optional<BalancePlacing> next = placed.size() % 2 == 0 && left > last ? call() : answer();
      if (!next) {
        break;
      }
      const BalanceKind& kind = task_.kinds[next->kind];
      taken_.add({task_.sites[next->site].place, kind.radius});
      pull_ = pull_ + pulls_[next->site].plan() * kind.weight;
      used_[next->site] = 1;
      --stocks_[next->kind].left;
      placed.push_back(*next);
    }
    return placed;
  }

 private:
  // A site that a kind does not fit now it never will, nor a node of the tree that holds only such.
  struct Stock {
    std::size_t left = 0;
    std::uint32_t first_open = 0;
    std::vector<char> closed_sites, closed_nodes;
  };
  struct Search {
    std::uint32_t kind = 0;
    bool opposite = true;
    double least = kInfinity;
    std::optional<BalancePlacing> best;
  };

  bool fits(std::uint32_t kind, std::uint32_t site) {
    char& closed = stocks_[kind].closed_sites[site];
    const BalanceKind& what = task_.kinds[kind];
    const BalanceSite& where = task_.sites[site];
    closed = static_cast<char>(closed != 0 || used_[site] != 0 || where.group != what.group ||
                               where.room < what.radius || taken_.overlaps({where.place, what.radius + task_.gap}));
    return closed == 0;
  }

  std::optional<std::uint32_t> next_site(std::uint32_t kind) {
    std::uint32_t& first = stocks_[kind].first_open;
    while (first < task_.sites.size() && !fits(kind, first)) {
      ++first;
    }
    if (first == task_.sites.size()) {
      return std::nullopt;
    }
    const bool is_lopsided = length(pull_) > length(pulls_[first]) * task_.kinds[kind].weight;
    for (std::uint32_t site = first, seen = 0; is_lopsided && site < task_.sites.size() && seen < kSitesLookedPast;
         ++site) {
      if (fits(kind, site) && (++seen, dot(pulls_[site].plan(), pull_) < 0)) {
        return site;
      }
    }
    return first;
  }

  std::optional<BalancePlacing> call() {
    std::optional<BalancePlacing> largest;
    for (std::uint32_t kind = 0; kind < stocks_.size(); ++kind) {
      if (stocks_[kind].left > 0 && (!largest || task_.kinds[kind].radius > task_.kinds[largest->kind].radius)) {
        const std::optional<std::uint32_t> site = next_site(kind);
        largest = site ? BalancePlacing{*site, kind} : largest;
      }
    }
    return largest;
  }

  std::optional<BalancePlacing> answer() {
    for (const bool opposite : {true, false}) {
      Search search{.opposite = opposite};
      for (; search.kind < stocks_.size() && !task_.sites.empty(); ++search.kind) {
        if (stocks_[search.kind].left > 0) {
          look_in(0, search);
        }
      }
      if (search.best) {
        return search.best;
      }
    }
    return std::nullopt;
  }

  // Squared. Rounding keeps the order of what it rounds, so that of a box is never above that of a site in it.
  double least_left(const Box& box, double weight) const {
    const auto gap = [&](double pull, double low, double high) {
      const auto [from, to] = std::minmax({pull + low * weight, pull + high * weight});
      return std::max({from, -to, 0.0});
    };
    const Vec2 left{gap(pull_.x, box.min.x, box.max.x), gap(pull_.y, box.min.y, box.max.y)};
    return dot(left, left);
  }

  void look_in(std::uint32_t index, Search& search) {
    const SpaceTree::Node& node = tree_.nodes()[index];
    Stock& stock = stocks_[search.kind];
    const double weight = task_.kinds[search.kind].weight;
    const Vec2 most_opposite{pull_.x > 0 ? node.box.min.x : node.box.max.x,
                             pull_.y > 0 ? node.box.min.y : node.box.max.y};
    if (stock.closed_nodes[index] != 0 || least_left(node.box, weight) > search.least ||
        (search.opposite && dot(most_opposite, pull_) >= 0)) {
      return;
    }
    if (node.halves != 0) {
      const auto bound = [&](std::uint32_t half) { return least_left(tree_.nodes()[node.halves + half].box, weight); };
      const std::uint32_t nearer = bound(1) < bound(0) ? 1 : 0;
      look_in(node.halves + nearer, search);
      look_in(node.halves + 1 - nearer, search);
      stock.closed_nodes[index] =
          static_cast<char>(stock.closed_nodes[node.halves] & stock.closed_nodes[node.halves + 1]);
      return;
    }
    char all_closed = 1;
    for (const std::uint32_t site : std::span(tree_.rows()).subspan(node.begin, node.end - node.begin)) {
      const Vec2 left = pull_ + pulls_[site].plan() * weight;
      const double size = dot(left, left);
      const bool is_better =
          size < search.least || (size == search.least && search.best->kind == search.kind && site < search.best->site);
      if (is_better && (!search.opposite || dot(pulls_[site].plan(), pull_) < 0) && fits(search.kind, site)) {
        search.least = size;
        search.best = {site, search.kind, true};
      }
      all_closed = static_cast<char>(all_closed & stock.closed_sites[site]);
    }
    stock.closed_nodes[index] = all_closed;
  }

  const BalanceTask& task_;
  CircleSet& taken_;
  Vec2 pull_;
  std::vector<Vec3> pulls_;
  SpaceTree tree_;
  std::vector<char> used_;
  std::vector<Stock> stocks_;
};

}  // namespace

Vec2 BalanceLaw::pull(Vec2 place) const {
  const Vec2 away = place - center;
  const Metres distance = std::max(length(away), 1.0);
  return away * (1 / (exponent == 0.5 ? std::sqrt(distance) : maths::pow(distance, exponent)));
}

std::vector<BalancePlacing> place_in_balance(const BalanceTask& task, CircleSet& taken) {
  return Balancer(task, taken).place_all();
}

}  // namespace croft
