#include "croft/algorithms/points/poses.hpp"

#include <algorithm>

namespace croft {
namespace {

double quotient_or(double above, double below, double otherwise) { return below != 0 ? above / below : otherwise; }

Vec3 any_axis_across(Vec3 unit) {
  return normalized(cross(std::abs(unit.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{0, 1, 0}, unit));
}

// Shepperd's method: from the largest of the four parts, so that nothing is divided by a small number.
Quat rotation_to(Vec3 x, Vec3 y, Vec3 z) {
  const std::array<Quat, 4> multiples{Quat{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                                      Quat{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                      Quat{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                      Quat{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}};
  const std::array<double, 4> leading{multiples[0].w, multiples[1].x, multiples[2].y, multiples[3].z};
  return normalized(multiples[std::ranges::max_element(leading) - leading.begin()]);
}

}  // namespace

Pose stretched(const Pose& pose, Vec3 scale) {
  const Vec3 signs{scale.x < 0 ? -1.0 : 1.0, scale.y < 0 ? -1.0 : 1.0, scale.z < 0 ? -1.0 : 1.0};
  const Quat turn = pose.rotation;
  // A mirror can be moved past a rotation by mirroring that as well.
  const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * signs * (signs.x * signs.y * signs.z);
  const Affine axes = Affine::from({}, turn, {1, 1, 1});
  const Vec3 lengths{length(axes.x * scale), length(axes.y * scale), length(axes.z * scale)};
  return {pose.position * scale, {axis.x, axis.y, axis.z, turn.w}, pose.scale * lengths * signs};
}

Pose carried(const Pose& pose, const Pose& before, const Pose& after) {
  const Quat back = inverse(before.rotation);
  const Vec3 growth{quotient_or(after.scale.x, before.scale.x, 1), quotient_or(after.scale.y, before.scale.y, 1),
                    quotient_or(after.scale.z, before.scale.z, 1)};
  Pose moved = placed_in({after.position, after.rotation, growth},
                         {rotate(back, pose.position - before.position), back * pose.rotation, pose.scale});
  moved.rotation = normalized(moved.rotation);
  return moved;
}

Pose pose_from(const Affine& map) {
  // A thing that is flattened along one axis is still turned by the other two.
  const Vec3 along = length(map.x) > 0 ? map.x * (map.determinant() < 0 ? -1 : 1) : cross(map.y, map.z);
  const Vec3 x = normalized(along, {1, 0, 0});
  const Vec3 z = normalized(cross(x, length(map.y) > 0 ? map.y : cross(map.z, x)), cross(x, any_axis_across(x)));
  const Vec3 y = cross(z, x);
  return {map.shift, rotation_to(x, y, z), {dot(map.x, x), dot(map.y, y), dot(map.z, z)}};
}

Affine undoing(const Pose& pose) {
  const Vec3 shrink{quotient_or(1, pose.scale.x, 1), quotient_or(1, pose.scale.y, 1), quotient_or(1, pose.scale.z, 1)};
  return Affine::from({}, {}, shrink) * Affine::from({}, inverse(pose.rotation), {1, 1, 1}) *
         Affine{.shift = -pose.position};
}

Affine shear_of(const Affine& map) {
  const Affine rest = undoing(pose_from(map)) * map;
  // The pose has all of the stretch and the shift.
  return {{1, 0, 0}, {rest.y.x, 1, 0}, {rest.z.x, rest.z.y, 1}};
}

PoseColumns::PoseColumns(std::size_t size) {
  std::ranges::generate(columns_, [size] { return Buffer<double>(size); });
}

void PoseColumns::give_to(Points& points) const { std::ranges::copy(columns_, points.fields.begin()); }

}  // namespace croft
