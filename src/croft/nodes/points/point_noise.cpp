#include "croft/nodes/noise_settings.hpp"

namespace croft::nodes::point_noise {
namespace {

using namespace noise_settings;

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::each}};
constexpr Output<Points> kResult{"points", "The points, with a density from 0 to 1. With `fbm` it is centred on 0.5."};

Evaluate prepare(Setup& setup) {
  return [options = read(setup, {0, 1})](Run& run) {
    Points points = run[kPoints];
    Buffer<double> densities(points.size);
    noise_at(options, points.expanded(Field::x).values(), points.expanded(Field::y).values(), densities);
    points[Field::density] = densities;
    run.set(kResult, std::move(points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "point_noise",
    .family = "Point attributes",
    .summary = "Sets each point's density from noise at its place.",
    .pins = {kPoints, kWavelength, kOctaves, kBasis, kFractal, kLacunarity, kGain, kWarp, kWarpWavelength, kResult},
    .example = R"(points = "@crowd"
wavelength = 30
octaves = 3)",
    .prepare = prepare,
};

}  // namespace croft::nodes::point_noise
