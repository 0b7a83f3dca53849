#include "croft/output/size_limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/output/folders/terrain_sheet.hpp"
#include "croft/output/glb_writer.hpp"
#include "croft/output/terrain_vertices.hpp"

namespace croft {
namespace {

// A picture holds about 13 bytes for each sample, and one more for each material; and over 40 for each instance.
constexpr double kMostPictureSamples = 3e8, kMostPictureInstances = 1e8;

struct OutputAmounts {
  double samples = 0, instances = 0;
};

struct LeastBytes {
  const char* format;
  double sample, instance;
};

// With the shortest numbers, and no attributes. The format `cells` is packed, so its size cannot be told; and the rest
// hold only meshes and curves.
constexpr auto kLeastBytes = std::to_array<LeastBytes>({{"glb", 32, 40},
                                                        {"gltf", 32, 40},
                                                        {"csv", 0, 38},
                                                        {"usd", 40, 60},
                                                        {"godot", 40, 50},
                                                        {"unity", 2, 38},
                                                        {"unreal", 0, 80}});

// The samples that there are, and the most instances that there may be.
OutputAmounts amounts_in(const World& world, std::span<const Slot> slots, const Region& region) {
  OutputAmounts amounts;
  for (const Slot slot : slots) {
    const Layout& layout = world.plan().layout(slot);
    if (layout.kind == DataKind::raster) {
      amounts.samples += region.area() / (layout.spacing * layout.spacing);
    } else if (layout.kind == DataKind::points) {
      amounts.instances += overlap(region, layout.extent).area() * layout.density;
    }
  }
  return amounts;
}

std::uint64_t glb_bytes_of(const OutputAmounts& amounts, const std::set<std::string>& formats) {
  const auto whole = [](double count) { return static_cast<std::uint64_t>(std::min(1e15, count)); };
  return formats.contains("glb") ? glb_size(whole(amounts.samples), whole(amounts.instances)) : 0;
}

void check_fits_glb(const OutputAmounts& amounts, const std::set<std::string>& formats) {
  if (const std::uint64_t bytes = glb_bytes_of(amounts, formats); bytes > kGlbLimit) {
    refuse_large_glb(bytes);
  }
}

// The folder need not exist yet. Some network drives tell nothing.
double free_bytes_at(const std::filesystem::path& folder) {
  std::filesystem::path place = real_path(folder);
  std::error_code unknown;
  while (place.has_relative_path() && !std::filesystem::exists(place, unknown)) {
    place = place.parent_path();
  }
  const std::filesystem::space_info space = std::filesystem::space(place, unknown);
  return unknown || space.capacity == 0 ? kInfinity : static_cast<double>(space.available);
}

double bytes_under(const std::filesystem::path& folder) {
  double sum = 0;
  std::error_code absent;
  for (std::filesystem::recursive_directory_iterator entry(folder, absent); !absent && entry != end(entry);
       entry.increment(absent)) {
    std::error_code is_no_file;
    const std::uintmax_t size = entry->file_size(is_no_file);
    sum += is_no_file ? 0 : static_cast<double>(size);
  }
  return sum;
}

class RoomOnDisk {
 public:
  RoomOnDisk(const std::set<std::string>& formats, const std::filesystem::path& folder)
      : formats_(formats), folder_(folder), free_(free_bytes_at(folder)) {}

  bool holds(const OutputAmounts& amounts) {
    const double needed = bytes_of(amounts);
    return needed <= free_ || needed <= free_ + reusable();
  }

  void check(const OutputAmounts& amounts) {
    constexpr double kGibibyte = 1 << 30;
    if (!holds(amounts)) {
      throw Error({utf8(folder_)},
                  fmt::format("the export would take at least {:.2f} GiB more, and its disk has {:.2f} GiB free; make "
                              "room, name another folder, or build a part with --region",
                              (bytes_of(amounts) - reusable()) / kGibibyte, free_ / kGibibyte));
    }
  }

 private:
  double bytes_of(const OutputAmounts& amounts) const {
    double sum = 0;
    for (const auto& [format, sample, instance] : kLeastBytes) {
      sum += formats_.contains(format) ? sample * amounts.samples + instance * amounts.instances : 0;
    }
    return sum;
  }

  // A format that has a folder of its name keeps those files of an earlier export that have not changed.
  double reusable() {
    if (!reusable_) {
      double sum = 0;
      for (const LeastBytes& one : kLeastBytes) {
        sum += formats_.contains(one.format) ? bytes_under(folder_ / utf8_path(one.format)) : 0;
      }
      reusable_ = sum;
    }
    return *reusable_;
  }

  const std::set<std::string>& formats_;
  std::filesystem::path folder_;
  double free_;
  std::optional<double> reusable_;
};

}  // namespace

void check_terrain_fits(World& world, const Region& region, const std::set<std::string>& formats) {
  const std::vector<Slot> products = world.products();
  check_fits_glb({amounts_in(world, products, region).samples}, formats);
  for (const Slot slot : products) {
    const Layout& layout = world.plan().layout(slot);
    if (layout.kind == DataKind::raster && (formats.contains("unity") || formats.contains("unreal")) &&
        !TerrainSheet::can_hold(terrain_vertices(region, layout.spacing))) {
      refuse_large_terrain();
    }
  }
}

void check_export_fits(World& world, BuildRequest request, const std::set<std::string>& formats,
                       const std::filesystem::path& folder) {
  check_terrain_fits(world, request.region, formats);
  const std::vector<Slot> products = world.products();
  const OutputAmounts most = amounts_in(world, products, request.region);
  RoomOnDisk room(formats, folder);
  if (glb_bytes_of(most, formats) <= kGlbLimit && room.holds(most)) {
    return;
  }
  // An absurd amount is told at its node.
  check_build(world.evaluator(), products, request.region);
  OutputAmounts counted{most.samples};
  room.check(counted);
  request.take = [&](const Chunk& chunk) -> InOrder {
    std::size_t here = 0;
    for (const InstanceBatch& batch : chunk.instances) {
      here += batch.points.size;
    }
    return [&, here] {
      counted.instances += static_cast<double>(here);
      check_fits_glb(counted, formats);
      room.check(counted);
    };
  };
  request.keeps_cells = false;
  world.build(request);
}

void check_export_fits(const BuildTotals& totals, const std::set<std::string>& formats,
                       const std::filesystem::path& folder) {
  const OutputAmounts amounts{static_cast<double>(totals.terrain_samples), static_cast<double>(totals.instances)};
  check_fits_glb(amounts, formats);
  RoomOnDisk(formats, folder).check(amounts);
}

void check_picture_fits(World& world, std::span<const Slot> slots, const Region& region) {
  for (const Slot& slot : slots) {
    if (amounts_in(world, {&slot, 1}, region).samples > kMostPictureSamples) {
      throw Error(
          fmt::format("the region has too many samples for one picture, which holds {:.0f} million; draw a part with "
                      "--region, or raise the spacing",
                      kMostPictureSamples / 1e6));
    }
  }
  if (amounts_in(world, slots, region).instances <= kMostPictureInstances) {
    return;
  }
  double counted = 0;
  const auto count = [&](const Data& part) {
    counted += static_cast<double>(std::get<Points>(part).size);
    if (counted > kMostPictureInstances) {
      throw Error(
          fmt::format("the region has too many points for one picture, which holds {:.0f} million; draw a part with "
                      "--region, or lower a density",
                      kMostPictureInstances / 1e6));
    }
  };
  for (const Slot slot : slots) {
    if (world.plan().layout(slot).kind == DataKind::points) {
      world.evaluator().scan(slot, region, count);
    }
  }
}

}  // namespace croft
