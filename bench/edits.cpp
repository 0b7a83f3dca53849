#include "croft/engine/memory_cache.hpp"
#include "croft/stream/streamer.hpp"
#include "croft/world/painting.hpp"
#include "job.hpp"

namespace croft {
namespace {

// The job `scatter` with all its cells streamed in, as a game or an editor would hold it.
class LiveScatter {
 public:
  LiveScatter(Metres side, Metres cell_size)
      : side_(side), cell_size_(cell_size), source_(open({})), streamer_(source_, {.batch = 8, .own_thread = false}) {
    streamer_.set_radius(0, side);
    streamer_.set_viewers({{side / 2, side / 2}});
    finish();
  }

  // The brush is a disc that holds the job's 17 by 17 vertices.
  std::size_t raise_the_middle() {
    const Brush brush{.kind = BrushKind::raise, .through = {{1008, 1008}}, .radius = 23, .falloff = 0, .value = 0.25};
    return go_on_with(apply_brush(source_->world(), "ground", brush).files);
  }

  std::size_t change_the_last_parameter() {
    largest_ += 0.01;
    return go_on_with(source_->world().settings().files);
  }

 private:
  std::shared_ptr<WorldSource> open(const FileView& files) const {
    Document document = read_document(CROFT_BENCH_WORLDS "/scatter.toml", files);
    document.settings.bounds = {0, 0, side_, side_};
    document.settings.cell_size = cell_size_;
    return std::make_shared<WorldSource>(document,
                                         WorldOptions{.parameters = {"largest=" + std::to_string(largest_)},
                                                      .evaluation = {.threads = kJobThreads, .memory = memory_}});
  }

  std::size_t go_on_with(const FileView& files) {
    source_ = open(files);
    streamer_.replace([&] { return source_; });
    return finish();
  }

  std::size_t finish() {
    std::size_t cells = 0;
    for (bool more = true; more;) {
      more = streamer_.work({});
      while (const std::optional<StreamEvent> event = streamer_.poll()) {
        ensure(event->kind != StreamEvent::Kind::failed, "the job can be built");
        cells += event->kind == StreamEvent::Kind::replaced ? 1 : 0;
      }
    }
    return cells;
  }

  Metres side_, cell_size_;
  double largest_ = 1.2;
  std::shared_ptr<MemoryCache> memory_ = std::make_shared<MemoryCache>();
  std::shared_ptr<WorldSource> source_;
  Streamer streamer_;
};

void live_edit(benchmark::State& state, Metres side, Metres cell_size, std::size_t (LiveScatter::*edit)()) {
  LiveScatter live(side, cell_size);
  (live.*edit)();
  for ([[maybe_unused]] auto pass : state) {
    state.counters["count"] = static_cast<double>((live.*edit)());
  }
}

const bool kEditsRegistered = [] {
  const auto add = [](const char* name, Metres side, Metres cell_size, std::size_t (LiveScatter::*edit)()) {
    as_job(benchmark::RegisterBenchmark(name, live_edit, side, cell_size, edit));
  };
  add("live/edit", 2048, 64, &LiveScatter::raise_the_middle);
  add("live/edit_16_times", 8192, 64, &LiveScatter::raise_the_middle);
  add("live/edit_in_256_m", 2048, 256, &LiveScatter::raise_the_middle);
  add("live/late_parameter", 2048, 64, &LiveScatter::change_the_last_parameter);
  return true;
}();

}  // namespace
}  // namespace croft
