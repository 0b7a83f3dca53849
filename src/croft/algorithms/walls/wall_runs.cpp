#include "croft/algorithms/walls/wall_runs.hpp"

#include <algorithm>

namespace croft {
namespace {

class RunFinder {
 public:
  explicit RunFinder(const Storey& storey)
      : storey_(storey), joints_(ends_by_joint(storey.walls)), taken_(storey.walls.size()) {}

  std::vector<WallRun> find() {
    std::vector<WallRun> runs;
    for (std::uint32_t index = 0; index < taken_.size(); ++index) {
      if (taken_[index]) {
        continue;
      }
      taken_[index] = true;
      WallRun run{{storey_.walls[index]}};
      for (int way = 0; way < 2; ++way) {
        extend(run.walls);
        turn_round(run);
      }
      run.left = room_beside(run, 1);
      run.right = room_beside(run, -1);
      if (!is_indoors(run.left) && is_indoors(run.right)) {
        turn_round(run);
      }
      Metres distance = 0;
      for (const Wall& wall : run.walls) {
        run.starts.push_back(std::exchange(distance, distance + wall.span()));
      }
      run.clear = {taken_up(run.walls.front()), distance - taken_up(run.walls.back().reversed())};
      runs.push_back(std::move(run));
    }
    return runs;
  }

 private:
  static void turn_round(WallRun& run) {
    std::ranges::reverse(run.walls);
    std::ranges::transform(run.walls, run.walls.begin(), &Wall::reversed);
    std::swap(run.left, run.right);
  }

  const Room* room_beside(const WallRun& run, double side) const {
    return storey_.room_beside(run.walls[run.walls.size() / 2], side);
  }

  bool carries_on(const Wall& wall, const Wall& next) const {
    const double cosine = dot(wall.direction, next.direction);
    const bool smooth = cosine > 0.99999 || (cosine > 0.7 && !wall.ends[1].corner && !next.ends[0].corner);
    return smooth && wall.half() == next.half() && storey_.height_of(wall) == storey_.height_of(next);
  }

  void extend(std::vector<Wall>& walls) {
    for (;;) {
      const std::vector<JointEnd>& ends = joints_[walls.back().ends[1].joint];
      const auto next = std::ranges::find_if(ends, [&](JointEnd end) { return !taken_[end.wall]; });
      if (ends.size() != 2 || next == ends.end()) {
        return;
      }
      const Wall wall = next->end == 0 ? storey_.walls[next->wall] : storey_.walls[next->wall].reversed();
      if (!carries_on(walls.back(), wall)) {
        return;
      }
      taken_[next->wall] = true;
      walls.push_back(wall);
    }
  }

  // How much of a wall's start lies against the other walls there.
  Metres taken_up(const Wall& wall) const {
    Metres most = 0;
    for (const auto [index, end] : joints_[wall.ends[0].joint]) {
      const Wall& other = storey_.walls[index];
      const double cosine = dot(wall.direction, other.away_from(end));
      const double sine = std::abs(cross(wall.direction, other.direction));
      if (sine > 1e-6) {
        const Metres to_inner_corner = (other.half() + wall.half() * cosine) / sine;
        most = std::max(most, cosine < 0 ? std::min(to_inner_corner, other.half()) : to_inner_corner);
      }
    }
    return most;
  }

  const Storey& storey_;
  std::vector<std::vector<JointEnd>> joints_;
  std::vector<bool> taken_;
};

}  // namespace

std::size_t WallRun::index_at(Metres distance) const {
  return std::upper_bound(starts.begin() + 1, starts.end(), distance) - starts.begin() - 1;
}

Vec2 WallRun::place_at(Metres distance) const {
  const std::size_t index = index_at(distance);
  return walls[index].ends[0].at + walls[index].direction * (distance - starts[index]);
}

std::vector<WallRun> runs_of(const Storey& storey) { return RunFinder(storey).find(); }

}  // namespace croft
