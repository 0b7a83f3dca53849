#pragma once

#include <numbers>
#include <span>

#include "croft/core/rotation.hpp"

namespace croft {

constexpr double kPi = std::numbers::pi;
constexpr double kDegreesPerRadian = 180 / kPi;

/// Counter-clockwise, seen from the tip of the axis.
Quat turn_about(Vec3 unit_axis, double degrees);
/// Turns about the fixed X axis, then Y, then Z.
Quat from_angles(Vec3 degrees);

}  // namespace croft

/// The C library's results change with the processor; these have the same bits everywhere, and are within about 2 ulp
/// of the truth. None gives -0, and -0 is read as 0. Outside its domain a function gives infinity or the one quiet NaN.
/// Vector kernels use maths-inl.hpp.
namespace croft::maths {

/// Accurate up to 2^31 radians. Beyond, they are those of an angle that is off by about an ulp.
double sin(double radians);
double cos(double radians);
double tan(double radians);

double asin(double x);
double acos(double x);
double atan(double x);
/// From -pi to pi; 0 at the origin.
double atan2(double y, double x);

double exp(double x);
double log(double x);
/// Exact wherever a double can hold the result. A negative base needs a whole exponent. Anything to the power 0 is 1.
double pow(double x, double y);

struct SinCos {
  double sin, cos;
};

/// Exactly 0, 1 or -1 at right angles.
SinCos sin_cos_degrees(double degrees);
/// The three spans have one size.
void sin_cos_degrees(std::span<const double> degrees, std::span<double> sines, std::span<double> cosines);

}  // namespace croft::maths
