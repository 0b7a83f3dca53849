#include "croft/algorithms/booleans/planes.hpp"

#include "croft/core/compiler_types.hpp"
#include "croft/core/hash.hpp"

namespace croft::booleans {
namespace {

using WholeVector = std::array<std::int64_t, 3>;

WholeVector across(const Plane& a, const Plane& b) {
  const auto part = [&](int i, int j) {
    return std::int64_t{a.normal[i]} * b.normal[j] - std::int64_t{a.normal[j]} * b.normal[i];
  };
  return {part(1, 2), part(2, 0), part(0, 1)};
}

// By Cramer's rule: the coordinates need 122 bits, and the divisor, which is positive, 93.
struct Fractions {
  std::array<Int128, 3> coordinates{};
  Int128 divisor = 0;

  explicit Fractions(const Meeting& meeting) {
    const WholeVector a = across(meeting.second, meeting.third);
    const WholeVector b = across(meeting.third, meeting.first);
    const WholeVector c = across(meeting.first, meeting.second);
    for (int axis = 0; axis < 3; ++axis) {
      divisor += Int128{a[axis]} * meeting.first.normal[axis];
      coordinates[axis] = Int128{a[axis]} * meeting.first.offset + Int128{b[axis]} * meeting.second.offset +
                          Int128{c[axis]} * meeting.third.offset;
    }
    if (divisor < 0) {
      divisor = -divisor;
      coordinates = {-coordinates[0], -coordinates[1], -coordinates[2]};
    }
  }
};

// Several times as fast as the compiler's conversion, and rounds twice.
double roughly(Int128 number) {
  const auto low = static_cast<std::int64_t>(number);
  return static_cast<double>(static_cast<std::int64_t>((number - low) >> 64)) * 0x1p64 + static_cast<double>(low);
}

// Wraps round. A sum whose true value is known to be small comes out right, however large its terms.
Uint128 wrapped_product(Int128 a, Int128 b) { return static_cast<Uint128>(a) * static_cast<Uint128>(b); }

std::int64_t nearest_whole(double number) {
  return static_cast<std::int64_t>(std::abs(number) < 0x1p52 ? std::floor(number + 0.5) : number);
}

template <class Number>
int largest_part(const std::array<Number, 3>& vector) {
  const int first = std::abs(vector[1]) > std::abs(vector[0]) ? 1 : 0;
  return std::abs(vector[2]) > std::abs(vector[first]) ? 2 : first;
}

}  // namespace

Plane snapped_plane(Vec3 normal, Vec3 place) {
  const double largest = std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
  Plane plane;
  for (int axis = 0; axis < 3; ++axis) {
    plane.normal[axis] = static_cast<std::int32_t>(nearest_whole(normal.*kAxes[axis] / largest * kNormalScale));
  }
  plane.offset = nearest_whole(dot(plane.direction(), place));
  return plane;
}

Plane axis_plane(int axis, Metres position) {
  Plane plane{.offset = nearest_whole(position * kNormalScale)};
  plane.normal[axis] = static_cast<std::int32_t>(kNormalScale);
  return plane;
}

int main_axis(const Plane& plane) { return largest_part(plane.normal); }

Ruler::Ruler(const Plane& plane)
    : normal(normalized(plane.direction())), offset(static_cast<double>(plane.offset) / length(plane.direction())) {}

Vec3 Meeting::estimate() const {
  const Fractions point(*this);
  const double divisor = roughly(point.divisor);
  return {roughly(point.coordinates[0]) / divisor, roughly(point.coordinates[1]) / divisor,
          roughly(point.coordinates[2]) / divisor};
}

// The determinant's terms need 152 bits, but the estimate has shown that their sum needs at most 108.
int Meeting::side_when_near(const Plane& plane) const {
  if (coincide(plane, second) || coincide(plane, third)) {
    return 0;
  }
  const Fractions point(*this);
  Uint128 sum = wrapped_product(point.divisor, -plane.offset);
  for (int axis = 0; axis < 3; ++axis) {
    sum += wrapped_product(point.coordinates[axis], plane.normal[axis]);
  }
  const auto height = static_cast<Int128>(sum);
  return static_cast<int>(height > 0) - static_cast<int>(height < 0);
}

GridPoint Meeting::rounded(Vec3 near) const {
  GridPoint grid;
  bool certain = true;
  for (int axis = 0; axis < 3; ++axis) {
    const double scaled = near.*kAxes[axis] * kNormalScale;
    grid[axis] = nearest_whole(scaled);
    const double moved = std::abs(scaled - static_cast<double>(grid[axis]));
    certain = certain && moved + kEstimateError * (std::abs(scaled) + 1) < 0.5;
  }
  if (certain) {
    return grid;
  }
  const Fractions point(*this);
  const Int128 step = 2 * point.divisor;
  for (int axis = 0; axis < 3; ++axis) {
    const Int128 rest =
        static_cast<Int128>(wrapped_product(point.coordinates[axis], 2 * static_cast<Int128>(kNormalScale)) -
                            wrapped_product(step, grid[axis])) +
        point.divisor;
    grid[axis] += static_cast<std::int64_t>((rest < 0 ? rest - step + 1 : rest) / step);
  }
  return grid;
}

// A hash of its two slopes against its main axis, and of where it crosses 0 on that axis.
std::uint64_t line_key(const Plane& first, const Plane& second) {
  const WholeVector along = across(first, second);
  const int axis = largest_part(along);
  const int i = (axis + 1) % 3;
  const int j = (axis + 2) % 3;
  std::uint64_t key = 0;
  const auto fold = [&](Int128 number, int bits) {
    key = combine(key, number == 0 ? 0 : static_cast<std::uint64_t>(number * (Int128{1} << bits) / along[axis]));
  };
  fold(along[i], 60);
  fold(along[j], 60);
  fold(Int128{first.offset} * second.normal[j] - Int128{second.offset} * first.normal[j], 34);
  fold(Int128{second.offset} * first.normal[i] - Int128{first.offset} * second.normal[i], 34);
  return key << 2 | static_cast<std::uint64_t>(axis);
}

}  // namespace croft::booleans
