#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>

#include "croft/core/hash.hpp"

// What the jobs that are timed beside another program share.
namespace croft {

constexpr int kJobThreads = 2;

/// Output `index` of SplitMix64, from 0 to 1.
inline double stream(std::uint64_t seed, std::uint64_t index) {
  return static_cast<double>(mix(seed + (index + 1) * kGoldenStep) >> 11) * 0x1p-53;
}

/// Six single runs, by the wall clock.
inline void as_job(benchmark::internal::Benchmark* job) {
  job->Iterations(1)->Repetitions(6)->MeasureProcessCPUTime()->UseRealTime()->Unit(benchmark::kSecond);
}

}  // namespace croft
