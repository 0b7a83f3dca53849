#include "croft/server/exporter.hpp"

#include <nlohmann/json.hpp>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/stopwatch.hpp"
#include "croft/output/export.hpp"

namespace croft::server {
namespace {

// The writers follow links, so none that is there already may lead out.
void check_may_export_to(const std::filesystem::path& folder, const Version& version) {
  if (real_path(folder) == real_path(version.file.parent_path())) {
    throw Error("an export would mix with the world's own files; name a folder in it, such as out");
  }
  version.files.check_allowed(folder);
  std::error_code absent;
  for (std::filesystem::recursive_directory_iterator entry(folder, absent); !absent && entry != end(entry);
       entry.increment(absent)) {
    if (entry->is_symlink(absent)) {
      version.files.check_allowed(entry->path());
    }
  }
}

}  // namespace

void Exporter::start(Version version, const Json& query) {
  Order order{.name = query.at("folder").get<std::string>(),
              .formats = query.at("formats").get<std::vector<std::string>>()};
  order.folder = (version.file.parent_path() / utf8_path(order.name)).lexically_normal();
  if (query.contains("region")) {
    order.region = region_from(query.at("region"));
  }
  check_may_export_to(order.folder, version);
  const std::scoped_lock lock(mutex_);
  if (is_running_.exchange(true)) {
    throw Error("an export is running; wait for it, or cancel it");
  }
  thread_ = std::jthread([this, version = std::move(version), order](std::stop_token stop) mutable {
    version.options.evaluation.stop = std::move(stop);
    version.options.evaluation.shares_tiles = false;
    run(version, order);
  });
}

void Exporter::cancel() {
  const std::scoped_lock lock(mutex_);
  thread_.request_stop();
}

void Exporter::run(const Version& version, const Order& order) {
  const auto start = std::chrono::steady_clock::now();
  Json message{{"kind", "export"}, {"state", "running"}, {"progress", 0}, {"folder", order.name}};
  const auto tell_progress = [&](double share) {
    if (share == 0 || share >= message["progress"].get<double>() + 0.01) {
      message["progress"] = share;
      pages_.announce("export", frame_of(message));
    }
  };
  tell_progress(0);
  try {
    const std::vector<Diagnostic> problems = problems_in([&] {
      World world(read_document(version.file, version.files), version.options);
      if (!order.region && !world.settings().has_bounds()) {
        throw Error("the world has no bounds; give it some, or export a region");
      }
      const BuildTotals totals = export_world(world,
                                              {.region = order.region.value_or(world.settings().bounds),
                                               .cell_size = world.settings().cell_size,
                                               .progress = tell_progress},
                                              order.formats, order.folder);
      message.update({{"progress", 1}, {"digest", totals.digest.text()}, {"instances", totals.instances}});
    });
    message["state"] = problems.empty() ? "done" : "failed";
    message["problems"] = problems_json(problems, version.file.parent_path());
  } catch (const Cancelled&) {
    message["state"] = "cancelled";
  }
  message["seconds"] = seconds_since(start);
  is_running_ = false;
  pages_.announce("export", frame_of(message));
  pages_.retract("export");
}

}  // namespace croft::server
