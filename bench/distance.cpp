// The `distance` and `filter` nodes on the engine, fed with points that are in memory and in no order.
#include <benchmark/benchmark.h>

#include <cmath>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "croft/world/world.hpp"
#include "job.hpp"

namespace croft {
namespace {

// Blender holds positions as floats.
double stored(double number) { return static_cast<float>(number); }

struct Cloud {
  Metres side = 0;
  std::vector<Vec3> places;
};

Cloud on_hills(std::uint64_t seed, std::size_t count, Metres side) {
  Cloud cloud{side};
  for (std::size_t index = 0; index < count; ++index) {
    const double x = side * stream(seed, 2 * index);
    const double y = side * stream(seed, 2 * index + 1);
    const double z = 60 * std::sin(x / 160) * std::cos(y / 190) + 15 * std::sin(x / 41 + 1) * std::sin(y / 37) +
                     2 * std::sin(x / 7) * std::cos(y / 9);
    cloud.places.push_back({stored(x), stored(y), stored(z)});
  }
  return cloud;
}

// A cloud sorted into squares, so that a tile finds its part. That is a search structure, so making it is timed.
class SortedCloud {
 public:
  explicit SortedCloud(const Cloud& cloud)
      : per_metre_(kAcross / (cloud.side * 1.0000001)), starts_(kAcross * kAcross + 1), entries_(cloud.places.size()) {
    const auto square_of = [&](Vec3 place) { return index_of(place.y) * kAcross + index_of(place.x); };
    for (const Vec3 place : cloud.places) {
      ++starts_[square_of(place)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t row = 0; row < cloud.places.size(); ++row) {
      entries_[--starts_[square_of(cloud.places[row])]] = {cloud.places[row], row + 1};
    }
  }

  Points anchored_in(const Region& region) const {
    const auto line = [&](std::size_t j) {
      return std::span(entries_.begin() + starts_[j * kAcross + index_of(region.west)],
                       entries_.begin() + starts_[j * kAcross + index_of(region.east) + 1]);
    };
    std::size_t most = 0;
    for (std::size_t j = index_of(region.south); j <= index_of(region.north); ++j) {
      most += line(j).size();
    }
    Buffer<std::uint64_t> ids(most);
    std::array columns{Buffer<double>(most), Buffer<double>(most), Buffer<double>(most)};
    std::size_t count = 0;
    for (std::size_t j = index_of(region.south); j <= index_of(region.north); ++j) {
      for (const auto& [place, id] : line(j)) {
        ids[count] = id;
        columns[0][count] = place.x;
        columns[1][count] = place.y;
        columns[2][count] = place.z;
        count += region.contains(place.x, place.y) ? 1 : 0;
      }
    }
    ids.shorten(count);
    std::ranges::for_each(columns, [count](Buffer<double>& column) { column.shorten(count); });
    Points points = Points::born_at(ids, columns[0], columns[1]);
    points[Field::z] = columns[2];
    return points;
  }

 private:
  static constexpr std::size_t kAcross = 32;
  struct Entry {
    Vec3 place;
    std::uint64_t id;
  };

  std::size_t index_of(double place) const {
    return static_cast<std::size_t>(std::clamp(place * per_metre_, 0.0, kAcross - 1.0));
  }

  double per_metre_;
  std::vector<std::uint32_t> starts_;
  Buffer<Entry> entries_;
};

// By the name of the node that serves them.
std::map<std::string, Cloud> clouds;

constexpr Output<Points> kServed{"points", ""};

Evaluate prepare_cloud(Setup& setup) {
  const Cloud& cloud = clouds.at(setup.path());
  Layout& layout = setup[kServed];
  layout.extent = {0, 0, cloud.side * 1.0000001, cloud.side * 1.0000001};
  // As `Layout::describe` has it for a file of points.
  layout.density = static_cast<double>(cloud.places.size()) / layout.extent.grown(16).area();
  return [sorted = std::make_shared<const SortedCloud>(cloud)](Run& run) {
    run.set(kServed, sorted->anchored_in(run.region()));
  };
}

const NodeType kCloud{.name = "cloud", .pins = {kServed}, .prepare = prepare_cloud};

// Planning, sorting, searching and filtering are all timed, with nothing kept from the run before.
void exclude(benchmark::State& state, std::size_t grass, Metres side) {
  clouds = {{"grass", on_hills(1, grass, side)}, {"trees", on_hills(2, grass / 20, side)}};
  const Document document = read_document(CROFT_BENCH_WORLDS "/exclude.toml");
  std::vector<const NodeType*> types(standard_nodes().begin(), standard_nodes().end());
  types.push_back(&kCloud);
  std::size_t kept = 0;
  for ([[maybe_unused]] auto pass : state) {
    kept = 0;
    World world(document, {.evaluation = {.threads = kJobThreads}, .node_types = types});
    world.evaluator().scan(world.wire("clear").items[0].slot, Region{0, 0, side, side}.grown(1),
                           [&](const Data& part) { kept += std::get<Points>(part).size; });
  }
  state.counters["count"] = static_cast<double>(kept);
}

const bool kDistanceRegistered = [] {
  const auto add = [](const char* name, std::size_t grass, Metres side) {
    as_job(benchmark::RegisterBenchmark(name, exclude, grass, side));
  };
  add("job/exclude", 1'000'000, 2048);
  add("job/spread_1", 200'000, 916);
  add("job/spread_10", 2'000'000, 2896);
  add("job/clump_1", 200'000, 1);
  add("job/clump_10", 2'000'000, 1);
  return true;
}();

}  // namespace
}  // namespace croft
