#include <algorithm>
#include <cmath>
#include <cstring>

#include "croft/capi/errors.hpp"
#include "croft/capi/open_world.hpp"
#include "croft/capi/views.hpp"
#include "croft/core/paths.hpp"
#include "croft/engine/disk_cache.hpp"
#include "croft/engine/memory_cache.hpp"

using croft::capi::guarded;
using croft::capi::OpenWorld;
using croft::capi::or_nothing;
using croft::capi::require_argument;

namespace {

// A caller that was built against an older header has a shorter struct.
template <class Options>
Options with_defaults(const Options* given, Options defaults) {
  if (given != nullptr) {
    std::memcpy(&defaults, given, std::min(given->size, sizeof(Options)));
  }
  return defaults;
}

bool is_in_the_world(double coordinate) { return std::abs(coordinate) <= croft::kWorldLimit; }

croft_error* change(croft_world* world, const std::function<void(OpenWorld::Version&)>& edit) {
  return guarded([&] {
    require_argument(world, "world");
    world->open->change(edit);
  });
}

}  // namespace

croft_error* croft_world_open(const char* path, const croft_world_options* options, croft_world** world) {
  return guarded([&] {
    require_argument(world, "world");
    *world = nullptr;
    require_argument(path, "path");
    const auto chosen = with_defaults<croft_world_options>(options, CROFT_WORLD_OPTIONS);
    if (chosen.threads < 0 || chosen.threads > 256) {
      throw croft::Error("`threads` must be from 0 to 256");
    }
    OpenWorld::Version version{croft::utf8_path(path)};
    croft::EvaluationOptions& evaluation = version.options.evaluation;
    evaluation.threads = chosen.threads;
    evaluation.memory = chosen.memory_cache > 0 ? std::make_shared<croft::MemoryCache>(chosen.memory_cache) : nullptr;
    evaluation.disk = chosen.cache_folder != nullptr
                          ? std::make_shared<croft::DiskCache>(croft::utf8_path(chosen.cache_folder))
                          : nullptr;
    *world = new croft_world{std::make_shared<OpenWorld>(std::move(version))};
  });
}

void croft_world_free(croft_world* world) { delete world; }

croft_error* croft_world_set(croft_world* world, const char* parameter, const char* value) {
  return change(world, [&](OpenWorld::Version& version) {
    require_argument(parameter, "parameter");
    require_argument(value, "value");
    const std::string start = std::string(parameter) + "=";
    std::erase_if(version.options.parameters, [&](const std::string& earlier) { return earlier.starts_with(start); });
    version.options.parameters.push_back(start + value);
  });
}

croft_error* croft_world_set_seed(croft_world* world, uint64_t seed) {
  return change(world, [&](OpenWorld::Version& version) { version.options.seed = seed; });
}

croft_error* croft_world_reload(croft_world* world) {
  return change(world, [](OpenWorld::Version& /*version*/) {});
}

croft_region croft_world_bounds(const croft_world* world) {
  const croft::Region bounds =
      world == nullptr ? croft::Region() : or_nothing([&] { return world->open->facts().bounds; });
  return {bounds.west, bounds.south, bounds.east, bounds.north};
}

double croft_world_cell_size(const croft_world* world, size_t grid) {
  return world == nullptr ? 0 : or_nothing([&] { return world->open->facts().grids.at(grid).spacing; });
}

croft_error* croft_world_catalog(const croft_world* world, croft_catalog** catalog) {
  return guarded([&] {
    require_argument(catalog, "catalog");
    *catalog = nullptr;
    require_argument(world, "world");
    *catalog = croft::capi::new_catalog(world->open->facts().catalog);
  });
}

croft_error* croft_world_generate(croft_world* world, croft_region region, croft_result** result) {
  return guarded([&] {
    require_argument(result, "result");
    *result = nullptr;
    require_argument(world, "world");
    const croft::Region asked{region.west, region.south, region.east, region.north};
    if (!std::ranges::all_of(std::array{asked.west, asked.south, asked.east, asked.north}, is_in_the_world) ||
        asked.empty()) {
      throw croft::Error("the region must have west < east and south < north, within 100,000 km of the origin");
    }
    auto [chunks, catalog] = world->open->cut(asked);
    *result = croft::capi::new_result({.chunks = std::move(chunks)}, std::move(catalog));
  });
}

struct croft_streamer {
  std::shared_ptr<OpenWorld> world;
  std::unique_ptr<croft::Streamer> streamer;
};

croft_error* croft_streamer_new(croft_world* world, const croft_streamer_options* options, croft_streamer** streamer) {
  return guarded([&] {
    require_argument(streamer, "streamer");
    *streamer = nullptr;
    require_argument(world, "world");
    const auto chosen = with_defaults<croft_streamer_options>(options, CROFT_STREAMER_OPTIONS);
    croft::Streamer::Options own{.batch = chosen.own_threads ? static_cast<std::size_t>(croft::available_threads()) : 1,
                                 .own_thread = chosen.own_threads};
    if (chosen.follow_files) {
      own.newer = [open = world->open] {
        open->follow_files();
        return nullptr;
      };
    }
    auto made = std::make_unique<croft_streamer>(croft_streamer{world->open});
    world->open->add_streamer(chosen.own_threads ? std::nullopt : std::optional(1),
                              [&](std::shared_ptr<croft::CellSource> source) {
                                made->streamer = std::make_unique<croft::Streamer>(std::move(source), own);
                                return made->streamer.get();
                              });
    *streamer = made.release();
  });
}

void croft_streamer_free(croft_streamer* streamer) {
  if (streamer != nullptr) {
    streamer->world->remove_streamer(streamer->streamer.get());
  }
  delete streamer;
}

croft_error* croft_streamer_set_viewers(croft_streamer* streamer, const double* places, size_t count) {
  return guarded([&] {
    require_argument(streamer, "streamer");
    require_argument(count > 0 ? static_cast<const void*>(places) : streamer, "places");
    if (!std::all_of(places, places + 2 * count, is_in_the_world)) {
      throw croft::Error("a viewer must be within 100,000 km of the origin");
    }
    std::vector<croft::Vec2> viewers(count);
    for (std::size_t index = 0; index < count; ++index) {
      viewers[index] = {places[2 * index], places[2 * index + 1]};
    }
    streamer->streamer->set_viewers(std::move(viewers));
  });
}

croft_error* croft_streamer_set_radius(croft_streamer* streamer, double cell_size, double radius) {
  return guarded([&] {
    require_argument(streamer, "streamer");
    if (cell_size != 0 && std::ranges::count(streamer->world->facts().grids, cell_size, &croft::Window::spacing) == 0) {
      throw croft::Error("the world has no cells of that size; croft_world_cell_size gives those that it has");
    }
    if (!is_in_the_world(radius) || radius < 0) {
      throw croft::Error("a radius must be from 0 to 100,000 km");
    }
    streamer->streamer->set_radius(cell_size, radius);
  });
}

bool croft_streamer_work(croft_streamer* streamer, double seconds) {
  return streamer != nullptr &&
         or_nothing([&] { return streamer->streamer->work(std::chrono::duration<double>(seconds > 0 ? seconds : 0)); });
}

bool croft_streamer_poll(croft_streamer* streamer, croft_event* event) {
  return streamer != nullptr && event != nullptr && or_nothing([&] {
           using Kind = croft::StreamEvent::Kind;
           std::optional<croft::StreamEvent> next = streamer->streamer->poll();
           if (next) {
             const croft::CellName cell = next->cell.name;
             *event = {static_cast<croft_event_kind>(static_cast<int>(next->kind) + 1),
                       cell.size,
                       cell.x,
                       cell.y,
                       next->kind == Kind::in || next->kind == Kind::replaced
                           ? croft::capi::new_result(std::move(next->cell), next->catalog)
                           : nullptr,
                       next->kind == Kind::failed ? new croft_error{CROFT_ERROR_INPUT, next->error} : nullptr};
           }
           return next.has_value();
         });
}
