#include "croft/engine/pass.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "croft/engine/cell_name.hpp"
#include "croft/engine/limits.hpp"
#include "croft/engine/reach.hpp"

namespace croft {
namespace {

constexpr double kWorkUnitPoints = 262144;
constexpr double kWorkUnitSamples = 512;
// Fewer parts than this are not worth sharing between threads.
constexpr std::size_t kFewestParallelParts = 12;

void for_each_part(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count >= kFewestParallelParts) {
    parallel_for(count, work);
    return;
  }
  for (std::size_t index = 0; index < count; ++index) {
    work(index);
  }
}

}  // namespace

Pass::Pass(Evaluator& evaluator, const std::vector<Demand>& demands)
    : evaluator_(evaluator),
      plan_(evaluator.plan_),
      stages_(schedule(plan_, demands, evaluator.options_.tile)),
      demanded_(demands.empty() ? Region{} : demands[0].region),
      work_unit_(kWorldLimit),
      tallies_(stages_.steps()) {
  check_amounts(plan_, stages_);
  evaluator_.catch_up();
  for (const std::size_t index : stages_.steps()) {
    tallies_[index].counts.resize(plan_.steps[index].outputs.size());
    if (const std::optional<Region>& needed = stages_[index].needed) {
      is_tiled(plan_.steps[index].kind()) ? evaluator_.get_ready(index, *needed) : evaluator_.settle(index);
    }
  }
  for (const auto& [slot, region] : demands) {
    const Layout& layout = plan_.layout(slot);
    demanded_ = hull(demanded_, region);
    if (layout.kind == DataKind::raster) {
      // Threads that share a tile wait for each other.
      work_unit_ = std::min(work_unit_, std::max(kWorkUnitSamples * layout.spacing, stages_[slot.step].tile));
    } else if (layout.extent.area() * layout.density > kWorkUnitPoints) {
      work_unit_ = std::min(work_unit_, std::sqrt(kWorkUnitPoints / layout.density));
    }
    work_unit_ = std::min(work_unit_, std::max(8 * stages_[slot.step].tile, 256.0));
  }
  work_unit_ = power_of_two_within(work_unit_);
}

Pass::~Pass() {
  for (const std::size_t index : tallies_.steps()) {
    StepRecord& record = evaluator_.records_[index];
    record.seconds += static_cast<double>(tallies_[index].nanoseconds) * 1e-9;
    for (std::size_t output = 0; output < record.counts.size(); ++output) {
      record.counts[output] = std::max<std::uint64_t>(record.counts[output], tallies_[index].counts[output]);
    }
  }
}

// The region, cut along a grid. Parts of a raster that hold no sample are left out.
std::vector<Region> Pass::parts_of(Slot slot, const Region& region, Metres side) const {
  const Layout& layout = plan_.layout(slot);
  const Window squares = Window::squares(region, side);
  check_memory(plan_.steps[slot.step], squares.size() * sizeof(Data), evaluator_.options_);
  std::vector<Region> parts;
  parts.reserve(squares.size());
  for (std::int64_t j = squares.south; j < squares.north; ++j) {
    for (std::int64_t i = squares.west; i < squares.east; ++i) {
      const Region part = overlap(squares.square(i, j), region);
      if (layout.kind != DataKind::raster || !Window::within(part, layout.spacing).empty()) {
        parts.push_back(part);
      }
    }
  }
  return parts;
}

void Pass::in_batches(Slot slot, const Region& region, const std::function<void(Data)>& take) {
  const Stage& stage = stages_[slot.step];
  const Region filled = overlap(region, plan_.layout(slot).extent);
  if (filled.empty()) {
    return;
  }
  for (const Region& part : parts_of(slot, filled, std::min(stage.tile, stage.batch))) {
    take(fetch(slot, part, part));
  }
}

Data Pass::fetch(Slot slot, const Region& region, const Region& counted) {
  const Layout& layout = plan_.layout(slot);
  if (!is_tiled(layout.kind)) {
    return evaluator_.value(slot);
  }
  if (layout.kind == DataKind::points) {
    const Region filled = overlap(region, layout.extent);
    return filled.empty() ? no_points(layout) : fetch_tiled(slot, filled, counted);
  }
  check_memory(plan_.steps[slot.step], Window::within(region, layout.spacing).size() * sizeof(float),
               evaluator_.options_);
  return fetch_tiled(slot, region, counted);
}

Data Pass::fetch_tiled(Slot slot, const Region& region, const Region& counted) {
  const Stage& stage = stages_[slot.step];
  if (stage.cached) {
    return fetch_cached(slot, region);
  }
  // A tile with a thin margin is better done whole than with eight slivers around it.
  if (std::max(region.width(), region.height()) > 1.5 * stage.tile) {
    return gather(slot, region, counted);
  }
  return std::move(compute(slot.step, region, counted)[slot.output]);
}

Data Pass::gather(Slot slot, const Region& region, const Region& counted) {
  const std::vector<Region> regions = parts_of(slot, region, stages_[slot.step].tile);
  std::vector<Data> parts(regions.size());
  std::atomic<std::size_t> bytes;
  for_each_part(regions.size(), [&](std::size_t index) {
    parts[index] = std::move(compute(slot.step, regions[index], counted)[slot.output]);
    // A raster's size is checked beforehand. Its parts may be crops of one large raster, which each would count whole.
    if (plan_.layout(slot).kind == DataKind::points) {
      check_memory(plan_.steps[slot.step], bytes += bytes_of(parts[index]), evaluator_.options_);
    }
  });
  return assemble(std::move(parts), plan_.layout(slot), region);
}

Data Pass::fetch_cached(Slot slot, const Region& region) {
  const Stage& stage = stages_[slot.step];
  const Layout& layout = plan_.layout(slot);
  const std::vector<Region> regions = parts_of(slot, region, stage.tile);
  std::vector<Data> parts(regions.size());
  std::vector<char> taken(regions.size());
  std::atomic<std::size_t> bytes;
  // Tiles that another thread is making come last, when they may be ready.
  for (const bool wait : {regions.size() == 1, true}) {
    for_each_part(regions.size(), [&](std::size_t index) {
      if (taken[index] != 0) {
        return;
      }
      const Region tile = overlap(Window::squares(regions[index], stage.tile).region(), *stage.needed);
      const TileKey key = key_of(slot.step, tile);
      if (wait || !evaluator_.tiles().is_being_made(key)) {
        const auto make = [&] { return make_tile(slot.step, tile, key); };
        parts[index] = (*evaluator_.tiles().get(key, make))[slot.output].cut(regions[index]);
        taken[index] = 1;
        if (layout.kind == DataKind::points && regions.size() > 1) {
          check_memory(plan_.steps[slot.step], bytes += bytes_of(parts[index]), evaluator_.options_);
        }
      }
    });
  }
  return assemble(std::move(parts), layout, region);
}

TileKey Pass::key_of(std::size_t step, const Region& tile) {
  TileKey key = add_region(Signature().add(step).add(stages_[step].wanted), tile);
  if (!evaluator_.options_.has_lasting_tiles()) {
    return key;
  }
  // A cache that outlives this plan needs keys of content, which are worth remembering.
  {
    const std::scoped_lock lock(made_mutex_);
    if (const auto known = keys_.find(key); known != keys_.end()) {
      return known->second;
    }
  }
  TileKey lasting = evaluator_.keys().of({step, 0}, tile).add(stages_[step].wanted);
  // All that are sure to be empty have one key, whatever their attributes.
  lasting.add(evaluator_.results_[step].fixed.value());
  const std::scoped_lock lock(made_mutex_);
  return keys_[key] = add_region(lasting, tile);
}

Tile Pass::make_tile(std::size_t step, const Region& region, const TileKey& key) {
  bool is_first = false;
  {
    const std::scoped_lock lock(made_mutex_);
    is_first = made_.insert(key).second;
  }
  Tile tile;
  for (Data& output : compute(step, region, is_first ? overlap(region, demanded_) : Region{})) {
    tile.emplace_back(std::move(output), region, power_of_two_within(stages_[step].batch * 1.5));
  }
  make_room_for(step, tile);
  return tile;
}

// Cells are built in strips, so a few rows of tiles across one, and those within their readers' reach, are all that
// will be read again. Keeping more would only make memory grow with the world.
void Pass::make_room_for(std::size_t step, const Tile& tile) {
  constexpr double kRowsKept = 3;
  const std::size_t bytes = tile_bytes(tile);
  const std::scoped_lock lock(made_mutex_);
  if (std::size_t& largest = largest_tiles_[step]; bytes > largest) {
    const Stage& stage = stages_[step];
    const Metres across = std::max(0.0, stage.needed->width() - demanded_.width());
    const Metres along = std::max(0.0, stage.needed->height() - demanded_.height());
    const double tiles = (kRowsKept + along / stage.tile) * ((kStripWidth + across) / stage.tile + 2);
    evaluator_.tiles().reserve(static_cast<std::size_t>(tiles * static_cast<double>(bytes - largest)));
    largest = bytes;
  }
}

std::vector<Data> Pass::compute(std::size_t index, const Region& region, const Region& counted) {
  evaluator_.check_cancelled();
  const Step& step = plan_.steps[index];
  std::vector<Data> inputs;
  inputs.reserve(step.inputs.size());
  for (const Link& link : step.inputs) {
    const DataKind kind = plan_.layout(link.from).kind;
    if (is_tiled(kind) && link.reading == Reading::once) {
      inputs.emplace_back();
      continue;
    }
    inputs.push_back(
        fetch(link.from, is_tiled(kind) ? input_region(plan_, step, link, region) : region, overlap(counted, region)));
    if (link.main && link.pin != nullptr && kind == DataKind::points && step.kind() == DataKind::points &&
        std::get<Points>(inputs.back()).size == 0) {
      // A node with no points of its own need not read anything else.
      std::vector<Data> none(step.outputs.size());
      std::ranges::transform(step.outputs, none.begin(), no_points);
      return none;
    }
  }
  std::vector<Data> outputs = evaluate(index, region, inputs);
  count(index, outputs, region, counted);
  return outputs;
}

std::vector<Data> Pass::evaluate(std::size_t index, const Region& region, std::span<const Data> inputs) {
  const Step& step = plan_.steps[index];
  const auto start = std::chrono::steady_clock::now();
  std::vector<Data> outputs = evaluator_.run(index, {region, stages_[index].wanted}, inputs);
  if (const Link* main = step.main_input(); main != nullptr && step.kind() == DataKind::points && main->reach > 0) {
    for (Data& output : outputs) {
      output = std::get<Points>(output).anchored_in(region);
    }
  }
  tallies_[index].nanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
  return outputs;
}

void Pass::count(std::size_t step, std::span<const Data> outputs, const Region& region, const Region& counted) {
  for (std::size_t output = 0; output < outputs.size() && !counted.empty(); ++output) {
    std::size_t found = 0;
    if (const auto* raster = std::get_if<Raster>(&outputs[output])) {
      found = overlap(raster->window(), Window::within(counted, raster->window().spacing)).size();
    } else if (const auto& points = std::get<Points>(outputs[output]); counted.contains(region)) {
      found = points.size;
    } else if (!overlap(counted, region).empty()) {
      for (std::size_t row = 0; row < points.size; ++row) {
        found += counted.contains(points[Field::anchor_x][row], points[Field::anchor_y][row]) ? 1 : 0;
      }
    }
    tallies_[step].counts[output] += found;
  }
}

}  // namespace croft
