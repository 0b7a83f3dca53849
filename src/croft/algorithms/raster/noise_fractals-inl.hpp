// Sums of octaves over a batch of places. Highway includes this once for each instruction set, which the guard allows.
#if defined(CROFT_ALGORITHMS_RASTER_NOISE_FRACTALS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CROFT_ALGORITHMS_RASTER_NOISE_FRACTALS_INL
#undef CROFT_ALGORITHMS_RASTER_NOISE_FRACTALS_INL
#else
#define CROFT_ALGORITHMS_RASTER_NOISE_FRACTALS_INL
#endif

#include <array>
#include <span>

#include "croft/algorithms/raster/noise_bases-inl.hpp"
#include "croft/algorithms/raster/noise_octaves.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE::noise {

/// Each step is a short loop over a batch that stays in the first-level cache. In one long loop the processor would
/// wait for results, and run out of registers for constants.
constexpr std::size_t kBatchSize = 256;

/// With room for a last vector to overshoot.
template <class T>
struct alignas(64) Strip : std::array<T, kBatchSize + hn::MaxLanes(Floats())> {};

struct Batch {
  Strip<double> x, y;
  std::size_t size = 0;
};

/// Where a batch lies along one axis of a lattice.
struct Coordinates {
  Strip<std::uint32_t> lines;
  Strip<float> middles;

  HWY_INLINE Coordinate load(std::size_t at) const {
    return {hn::Load(Hashes(), &lines[at]), hn::Load(Floats(), &middles[at])};
  }
};

/// Whole part and fraction are parted in double, so the floats that follow are as fine far out as at the origin.
HWY_NOINLINE inline void locate(const Batch& batch, LatticeAxis axis, std::uint32_t step, Coordinates& out) {
  const auto along = [&](std::size_t at) HWY_ATTR {
    return hn::Load(Doubles(), &batch.x[at]) * hn::Set(Doubles(), axis.per_x) +
           hn::Load(Doubles(), &batch.y[at]) * hn::Set(Doubles(), axis.per_y) + hn::Set(Doubles(), axis.at_origin);
  };
  // Adding this leaves the nearest whole number in the lowest bits.
  const DoubleLanes rounder = hn::Set(Doubles(), 0x1.8p52);
  for (std::size_t at = 0, size = batch.size; at < size; at += hn::Lanes(Floats())) {
    const DoubleLanes first = along(at);
    const DoubleLanes second = along(at + kSecondHalf);
    const DoubleLanes first_whole = first + rounder;
    const DoubleLanes second_whole = second + rounder;
    const HashLanes index = low_halves(hn::BitCast(Words(), first_whole), hn::BitCast(Words(), second_whole));
    hn::Store(index * hashes(step) + hashes(axis.seed), Hashes(), &out.lines[at]);
    hn::Store(to_floats(first - (first_whole - rounder), second - (second_whole - rounder)), Floats(),
              &out.middles[at]);
  }
}

/// Takes -1..1 to 0..1, and levels off smoothly at both ends: a hard limit would show as flat tops with sharp edges.
HWY_INLINE FloatLanes eased_into_range(FloatLanes value) {
  const FloatLanes t = hn::Min(hn::Max(value, floats(-1)), floats(1));
  return floats(0.5F) + t * (floats(0.75F) - t * t * floats(0.25F));
}

// A fractal has `add`, which lays an octave under the sum of the finer ones and may leave a note for the next, and a
// `level` from 0 to 1 for the whole sum.

struct Fbm {
  template <class Basis>
  static HWY_INLINE FloatLanes add(const Coordinate& u, const Coordinate& v, FloatLanes share, FloatLanes finer,
                                   float* /*note*/) {
    return finer + share * Basis::height(u, v);
  }
  /// The ends of the range are four and a half deviations out.
  static HWY_INLINE FloatLanes level(FloatLanes sum) { return eased_into_range(sum * floats(0.225F)); }
};

struct Billow {
  template <class Basis>
  static HWY_INLINE FloatLanes add(const Coordinate& u, const Coordinate& v, FloatLanes share, FloatLanes finer,
                                   float* /*note*/) {
    return finer + share * (hn::Abs(Basis::fold(u, v)) - floats(1));
  }
  /// Lumps rise further above the mean than creases sink below it.
  static HWY_INLINE FloatLanes level(FloatLanes sum) { return eased_into_range(sum * floats(0.27F) - floats(0.15F)); }
};

/// After Musgrave's ridged multifractal, in "Texturing and modeling: a procedural approach". There a crest is a smooth
/// curve, which no mountain's is; here the finer octaves push it from side to side.
struct Ridged {
  template <class Basis>
  static HWY_INLINE FloatLanes add(const Coordinate& u, const Coordinate& v, FloatLanes share, FloatLanes finer,
                                   float* note) {
    FloatLanes fold = Basis::fold(u, v);
    if constexpr (Basis::kSignedFold) {
      // Weighed by their shares, so octaves of no strength push nothing.
      const FloatLanes push = hn::Load(Floats(), note);
      const FloatLanes own = fold * share;
      hn::Store((own + push) * floats(0.6F), Floats(), note);
      fold += push / (share + floats(1e-20F));
    }
    const FloatLanes off = hn::Abs(fold);
    const FloatLanes height = floats(1) / (floats(1) + off * (floats(0.6F) + off * floats(0.25F)));
    return height * (share + (floats(2) - height) * finer);
  }
  static HWY_INLINE FloatLanes level(FloatLanes sum) { return sum; }
};

/// The batch must be a whole number of vectors.
template <class Basis, class Fractal>
HWY_NOINLINE void sum_octaves(std::span<const NoiseOctave> octaves, const Batch& batch, Strip<float>& sums) {
  const std::size_t size = batch.size;
  Strip<float> notes;
  for (std::size_t at = 0; at < size; at += hn::Lanes(Floats())) {
    hn::Store(floats(0), Floats(), &sums[at]);
    hn::Store(floats(0), Floats(), &notes[at]);
  }
  Coordinates u;
  Coordinates v;
  for (std::size_t index = octaves.size(); index-- > 0;) {
    const NoiseOctave& octave = octaves[index];
    locate(batch, octave.u, kStepU, u);
    locate(batch, octave.v, kStepV, v);
    const FloatLanes share = floats(octave.share);
    for (std::size_t at = 0; at < size; at += hn::Lanes(Floats())) {
      const FloatLanes finer = hn::Load(Floats(), &sums[at]);
      hn::Store(Fractal::template add<Basis>(u.load(at), v.load(at), share, finer, &notes[at]), Floats(), &sums[at]);
    }
  }
}

template <class Fractal>
void levels_of(NoiseBasis basis, std::span<const NoiseOctave> octaves, const Batch& batch, Strip<float>& levels) {
  switch (basis) {
    case NoiseBasis::gradient:
      sum_octaves<Gradient, Fractal>(octaves, batch, levels);
      break;
    case NoiseBasis::simplex:
      sum_octaves<Simplex, Fractal>(octaves, batch, levels);
      break;
    case NoiseBasis::cellular:
      sum_octaves<Cellular, Fractal>(octaves, batch, levels);
      break;
  }
  for (std::size_t at = 0, size = batch.size; at < size; at += hn::Lanes(Floats())) {
    hn::Store(Fractal::level(hn::Load(Floats(), &levels[at])), Floats(), &levels[at]);
  }
}

/// From 0 to 1, give or take a rounding.
inline void fractal_levels(const NoiseOptions& options, std::span<const NoiseOctave> octaves, const Batch& batch,
                           Strip<float>& levels) {
  switch (options.fractal) {
    case NoiseFractal::fbm:
      levels_of<Fbm>(options.basis, octaves, batch, levels);
      break;
    case NoiseFractal::ridged:
      levels_of<Ridged>(options.basis, octaves, batch, levels);
      break;
    case NoiseFractal::billow:
      levels_of<Billow>(options.basis, octaves, batch, levels);
      break;
  }
}

}  // namespace croft::HWY_NAMESPACE::noise
HWY_AFTER_NAMESPACE();

#endif
