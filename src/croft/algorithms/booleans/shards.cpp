#include "croft/algorithms/booleans/shards.hpp"

namespace croft::booleans {
namespace {

int side_of_corner(const Shard& shard, std::size_t corner, const Plane& plane) {
  return shard.meeting(corner).side_of(plane, shard.corners[corner].near);
}

}  // namespace

Box Shard::bounds() const {
  Box box;
  for (const Corner& corner : corners) {
    box.include(corner.near);
  }
  return grown(box, kEstimateMargin);
}

Vec3 Shard::middle() const {
  Vec3 sum;
  for (const Corner& corner : corners) {
    sum = sum + (corner.near - corners[0].near);
  }
  return corners[0].near + sum * (1.0 / static_cast<double>(corners.size()));
}

Lies compare(const Shard& shard, const Plane& plane) {
  if (coincide(shard.plane, plane)) {
    return Lies::on;
  }
  int first = 0;
  for (std::size_t corner = 0; corner < shard.corners.size(); ++corner) {
    const int side = side_of_corner(shard, corner, plane);
    if (side * first < 0) {
      return Lies::across;
    }
    first = first == 0 ? side : first;
  }
  return first > 0 ? Lies::in_front : Lies::behind;
}

Shard part_behind(const Shard& shard, const Plane& plane) {
  Shard part{shard.plane, {}};
  const std::size_t count = shard.corners.size();
  part.corners.reserve(count + 1);
  const int first = side_of_corner(shard, 0, plane);
  int side = first;
  for (std::size_t index = 0; index < count; ++index) {
    const Shard::Corner& corner = shard.corners[index];
    const int next = index + 1 == count ? first : side_of_corner(shard, index + 1, plane);
    if (side <= 0) {
      part.corners.push_back({side == 0 && next > 0 ? plane : corner.edge, corner.near});
    }
    if (side * next < 0) {
      part.corners.push_back({next > 0 ? plane : corner.edge, Meeting{shard.plane, corner.edge, plane}.estimate()});
    }
    side = next;
  }
  return part;
}

void trim(Shard& shard, const Plane& plane) {
  const Lies lies = compare(shard, plane);
  if (lies == Lies::across) {
    shard = part_behind(shard, plane);
  } else if (lies == Lies::in_front) {
    shard.corners.clear();
  }
}

Shard turned_over(const Shard& shard) {
  Shard turned{-shard.plane, {}};
  for (std::size_t corner = shard.corners.size(); corner-- > 0;) {
    turned.corners.push_back({shard.meeting(corner).second, shard.corners[corner].near});
  }
  return turned;
}

Shard section_of(const Plane& plane, const Box& box) {
  const int axis = main_axis(plane);
  const int right = (axis + (plane.normal[axis] > 0 ? 1 : 2)) % 3;
  const int up = 3 - axis - right;
  Shard shard{plane,
              {{-axis_plane(up, box.min.*kAxes[up]), {}},
               {axis_plane(right, box.max.*kAxes[right]), {}},
               {axis_plane(up, box.max.*kAxes[up]), {}},
               {-axis_plane(right, box.min.*kAxes[right]), {}}}};
  for (std::size_t corner = 0; corner < 4; ++corner) {
    shard.corners[corner].near = shard.meeting(corner).estimate();
  }
  return shard;
}

std::optional<Cell> cell_behind(std::span<const Plane> planes, const Box& box) {
  const Box inner = grown(box, -kEstimateMargin);
  Cell cell;
  cell.reserve(planes.size());
  for (const Plane& plane : planes) {
    Shard side = section_of(plane, box);
    for (const Plane& other : planes) {
      if (other == -plane) {
        return Cell();
      }
      trim(side, other);
    }
    if (!std::ranges::all_of(side.corners, [&](const auto& at) { return touch({at.near, at.near}, inner); })) {
      return std::nullopt;
    }
    if (!side.empty()) {
      cell.push_back(std::move(side));
    }
  }
  return cell;
}

Cell cell_of(const Box& box) {
  Cell cell;
  for (int axis = 0; axis < 3; ++axis) {
    cell.push_back(section_of(-axis_plane(axis, box.min.*kAxes[axis]), box));
    cell.push_back(section_of(axis_plane(axis, box.max.*kAxes[axis]), box));
  }
  return cell;
}

}  // namespace croft::booleans
