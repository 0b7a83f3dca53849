#include "croft/server/builds/shelf.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/formats/json_numbers.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/output/cells/difference_json.hpp"
#include "croft/server/version.hpp"

namespace croft::server {
namespace {

constexpr std::string_view kQueueFile = "queue.json", kSummaryFile = "build.json", kDifferenceFile = "diff.png";
constexpr std::size_t kLongestQueue = 100;

std::string shelved_name(int number, bool is_region) {
  return fmt::format("{:06}{}", number, is_region ? "-region" : "");
}

Json queue_json(const std::deque<RegionRequest>& queue) {
  Json json = Json::array();
  std::ranges::for_each(queue, [&](const RegionRequest& one) {
    json.push_back({{"region", region_json(one.region)}, {"user", one.user}});
  });
  return json;
}

std::deque<RegionRequest> read_queue(const std::filesystem::path& file) {
  std::deque<RegionRequest> queue;
  std::error_code unknown;
  try {
    const Json stored =
        std::filesystem::exists(file, unknown) ? Json::parse(read_file(file)).at("requests") : Json::array();
    std::ranges::for_each(stored,
                          [&](const Json& one) { queue.push_back({region_from(one.at("region")), one.at("user")}); });
  } catch (const std::exception&) {
    throw Error({utf8(file)}, "is damaged, or is not Croft's; delete it, or publish into another folder");
  }
  return queue;
}

void move_on_shelf(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (std::error_code problem; std::filesystem::rename(from, to, problem), problem) {
    throw Error({utf8(to)}, fmt::format("cannot be put in place ({}); move away what is there", problem.message()));
  }
}

// The cells are counted, since a list of them may be very long.
Json compared(const std::filesystem::path& before, const std::filesystem::path& after) {
  const Difference difference = compare_builds(StoredBuild(before), StoredBuild(after));
  write_file(after / kDifferenceFile, encode_png(difference.map));
  Json json = Json::parse(difference_json(difference));
  json["cells"] = difference.by_cell.size();
  return json;
}

}  // namespace

Shelf::Shelf(std::filesystem::path folder, std::size_t kept) : folder_(std::move(folder)), kept_(kept) {
  std::error_code ignored;
  if (!std::filesystem::exists(folder_, ignored)) {
    create_folder(folder_);
    write_file(folder_ / ".gitignore", "*\n");
  }
  if (lock_.emplace(folder_, std::try_to_lock).is_held_elsewhere()) {
    throw Error({utf8(folder_)}, "is being written by another Croft; end that, or give another --output");
  }
  queue_ = read_queue(folder_ / kQueueFile);
  std::filesystem::remove_all(work_folder(), ignored);
  create_folder(work_folder());
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    // What is not plainly one of ours is left alone.
    problems_in([&] {
      const Json build = Json::parse(read_file(entry.path() / kSummaryFile));
      if (entry.path().filename() ==
              utf8_path(shelved_name(whole_from<int>(build.at("number")), build.contains("region"))) &&
          folder_of(build) == entry.path()) {
        builds_[whole_from<int>(build.at("number"))] = build;
      }
    });
  }
  point_at_latest();
}

Json Shelf::latest() const {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(builds_, [](const auto& build) { return !build.second.contains("region"); });
  return found != builds_.end() ? found->second : Json();
}

bool Shelf::forget_deleted() {
  const std::scoped_lock lock(mutex_);
  std::error_code unknown;
  return std::erase_if(builds_, [&](const auto& build) {
           return !std::filesystem::exists(folder_of(build.second), unknown);
         }) > 0;
}

std::string Shelf::latest_key() const {
  const Json build = latest();
  return build.is_null() ? "" : build.value("key", "");
}

void Shelf::point_at_latest() const {
  if (const Json build = latest(); !build.is_null()) {
    std::error_code found_out_by_moving;
    std::filesystem::create_directory_symlink(folder_of(build).filename(), work_folder() / "latest",
                                              found_out_by_moving);
    move_on_shelf(work_folder() / "latest", folder_ / "latest");
  }
}

void Shelf::publish(const Build& build) {
  const Json all = builds(), previous = latest();
  const int number = all.empty() ? 1 : whole_from<int>(all[0].at("number")) + 1;
  Json summary{{"format", 1},
               {"number", number},
               {"folder", shelved_name(number, build.request.has_value())},
               {"time", std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1)},
               {"seconds", build.seconds},
               {"instances", build.totals.instances},
               {"cells", build.totals.cells},
               {"cells_built", build.totals.cells_built},
               {"digest", build.totals.digest.text()},
               {"key", build.key}};
  if (build.request) {
    summary.update({{"region", region_json(build.request->region)}, {"user", build.request->user}});
  } else if (!previous.is_null()) {
    // A damaged older build must not hold up the new one.
    problems_in([&] {
      Json difference = compared(folder_of(previous), build.folder);
      difference["against"] = previous.at("number");
      summary["diff"] = std::move(difference);
    });
  }
  write_file(build.folder / kSummaryFile, json_text(summary) + "\n");
  move_on_shelf(build.folder, folder_of(summary));
  {
    const std::scoped_lock lock(mutex_);
    builds_[number] = summary;
  }
  point_at_latest();
  delete_old_builds();
}

void Shelf::delete_old_builds() {
  std::array<std::size_t, 2> counts{};
  for (const Json& build : builds()) {
    if (++counts.at(build.contains("region") ? 1 : 0) > kept_) {
      {
        const std::scoped_lock lock(mutex_);
        builds_.erase(whole_from<int>(build.at("number")));
      }
      // Out of sight first, so that nobody finds half of it.
      std::error_code ignored;
      std::filesystem::rename(folder_of(build), work_folder() / "old", ignored);
      std::filesystem::remove_all(work_folder() / "old", ignored);
    }
  }
}

Json Shelf::builds() const {
  const std::scoped_lock lock(mutex_);
  Json all = Json::array();
  std::ranges::for_each(builds_, [&](const auto& build) { all.push_back(build.second); });
  return all;
}

std::string Shelf::difference_picture(int number) const {
  return read_file(folder_ / utf8_path(shelved_name(number, false)) / kDifferenceFile);
}

void Shelf::set_queue(std::deque<RegionRequest> queue) {
  write_file(folder_ / kQueueFile, json_text({{"format", 1}, {"requests", queue_json(queue)}}) + "\n");
  queue_ = std::move(queue);
}

void Shelf::enqueue(const RegionRequest& request) {
  const std::scoped_lock lock(mutex_);
  if (queue_.size() >= kLongestQueue) {
    throw Error(fmt::format("{} regions are waiting already; try again later", kLongestQueue));
  }
  std::deque<RegionRequest> longer = queue_;
  longer.push_back(request);
  set_queue(std::move(longer));
}

std::optional<RegionRequest> Shelf::next_request() const {
  const std::scoped_lock lock(mutex_);
  return queue_.empty() ? std::nullopt : std::optional(queue_.front());
}

void Shelf::drop_next_request() {
  const std::scoped_lock lock(mutex_);
  // Also if that cannot be written, or it would be built for ever.
  queue_.pop_front();
  set_queue(queue_);
}

Json Shelf::queue() const {
  const std::scoped_lock lock(mutex_);
  return queue_json(queue_);
}

}  // namespace croft::server
