#include "croft/formats/heights/height_pages.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "croft/algorithms/raster/fill_voids.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/formats/image_samples.hpp"

namespace croft {
namespace {

constexpr std::int64_t kPageSide = 1024, kPageMargin = 64, kOverviewStep = 64;
// A wider window goes by the versions of the files, which costs no decoding.
constexpr std::size_t kMostPagesHashed = 64;

Window pages_under(const Window& samples) {
  return {1, samples.west / kPageSide, samples.south / kPageSide, (samples.east - 1) / kPageSide + 1,
          (samples.north - 1) / kPageSide + 1};
}

Window page_square(std::int64_t i, std::int64_t j, const Window& all) {
  return overlap(all, {1, i * kPageSide, j * kPageSide, (i + 1) * kPageSide, (j + 1) * kPageSide});
}

bool is_void(float sample) { return std::isnan(sample); }

// And the share of the samples that it is of.
std::pair<float, double> mean_in(std::span<const float> samples, const Window& window, const Window& part) {
  double sum = 0, count = 0;
  for (std::int64_t row = part.south; row < part.north; ++row) {
    for (const float sample :
         samples.subspan((row - window.south) * window.width() + part.west - window.west, part.width())) {
      sum += is_void(sample) ? 0 : sample;
      count += is_void(sample) ? 0 : 1;
    }
  }
  return {count > 0 ? static_cast<float>(sum / count) : kNoSample, count / static_cast<double>(part.size())};
}

}  // namespace

HeightPages::HeightPages(FileView files, std::shared_ptr<const HeightSet> set)
    : files_(std::move(files)), set_(std::move(set)), key_(set_->options.hash()) {
  for (const auto& [path, window] : set_->tiles) {
    key_ = hash_square(hash_square(key_, window.west, window.south), window.east, window.north);
    paths_ = combine(paths_, hash_text(utf8(path)));
  }
}

void HeightPages::make_overview() const {
  const Window all = set_->window(), pages = pages_under(all);
  overview_ = {.width = static_cast<int>((all.east - 1) / kOverviewStep + 1),
               .height = static_cast<int>((all.north - 1) / kOverviewStep + 1)};
  overview_.samples.resize(std::size_t{1} * overview_.width * overview_.height);
  std::vector<double> shares(overview_.samples.size());
  parallel_for(pages.size(), [&](std::size_t index) {
    const auto number = static_cast<std::int64_t>(index);
    const Window square = page_square(number % pages.east, number / pages.east, all);
    const std::vector<float> samples = set_->read(files_, square);
    for (std::int64_t row = square.south; row < square.north; row += kOverviewStep) {
      for (std::int64_t column = square.west; column < square.east; column += kOverviewStep) {
        const std::size_t at = row / kOverviewStep * overview_.width + column / kOverviewStep;
        std::tie(overview_.samples[at], shares[at]) =
            mean_in(samples, square, overlap(square, {1, column, row, column + kOverviewStep, row + kOverviewStep}));
      }
    }
  });
  // On a slope, the mean of one side of a square is not the height at its middle.
  const double least_share = 0.9 * std::ranges::max(shares);
  std::ranges::transform(overview_.samples, shares, overview_.samples.begin(),
                         [&](float mean, double share) { return share < least_share ? kNoSample : mean; });
  fill_nodata(overview_, {utf8(set_->name)});
}

// Where a void runs on beyond the window, the overview says what it rises to, so neighbouring pages meet.
void HeightPages::pin_edges(const FileView& files, const Window& window, std::span<float> samples) const {
  const Window all = set_->window();
  std::vector<std::int64_t> open;
  for (std::int64_t at = 0; std::cmp_less(at, samples.size()); ++at) {
    if (is_void(samples[at])) {
      const std::int64_t column = window.west + at % window.width(), row = window.south + at / window.width();
      if (!window.contains(overlap(all, Window{1, column, row, column + 1, row + 1}.grown(1)))) {
        open.push_back(at);
      }
    }
  }
  if (open.empty()) {
    return;
  }
  overview_made_.call([&] { make_overview(); });
  std::ranges::for_each(set_->tiles, [&](const HeightSet::Tile& tile) { files.version(tile.path); });
  constexpr double kMiddle = (kOverviewStep - 1) / 2.0;
  const ImagePlacement placement{.origin = {kMiddle, -kMiddle - (overview_.height - 1.0) * kOverviewStep},
                                 .spacing = {kOverviewStep, kOverviewStep}};
  const Raster coarse =
      resample(overview_, placement, {1, window.west, 1 - window.north, window.east, 1 - window.south});
  for (const std::int64_t at : open) {
    samples[at] = coarse.at(window.west + at % window.width(), -window.south - at / window.width());
  }
}

HeightPages::Page HeightPages::make_page(const FileView& files, const Window& square) const {
  Page page{.held = set_->read(files, square)};
  page.window = square;
  page.doubts = doubts_about(page.held);
  page.has_voids = std::ranges::any_of(page.held, is_void);
  if (page.has_voids) {
    const Window wider = overlap(square.grown(kPageMargin), set_->window());
    HeightImage around{.width = static_cast<int>(wider.width()), .samples = set_->read(files, wider)};
    pin_edges(files, wider, around.samples);
    fill_nodata(around, {utf8(set_->name)});
    paste_samples(around.samples, wider, page.held, square);
  }
  page.samples = page.held.data();
  return page;
}

std::shared_ptr<const HeightPages::Page> HeightPages::page_at(std::int64_t column, std::int64_t row) const {
  const Window square = page_square(column / kPageSide, row / kPageSide, set_->window());
  return files_.derived<Page>(hash_square(combine(key_, paths_), square.west, square.south),
                              [&](const FileView& noting) { return make_page(noting, square); });
}

std::uint64_t HeightPages::hash_within(const Window& part) const {
  const Window all = set_->window();
  const auto column = [&](std::int64_t i) { return std::clamp<std::int64_t>(i, 0, all.east - 1); };
  const auto row = [&](std::int64_t j) { return std::clamp<std::int64_t>(j, 0, all.north - 1); };
  const Window inside{1, column(part.west), row(part.south), column(part.east - 1) + 1, row(part.north - 1) + 1};
  const Window pages = pages_under(inside);
  std::uint64_t hash = hash_square(0, all.east, all.north);
  if (pages.size() > kMostPagesHashed) {
    for (const HeightSet::Tile& tile : set_->tiles) {
      hash = combine(hash, files_.version(tile.path).value_or(0));
    }
    return combine(hash, key_);
  }
  for (std::int64_t j = pages.south; j < pages.north; ++j) {
    for (std::int64_t i = pages.west; i < pages.east; ++i) {
      std::unique_lock lock(mutex_);
      std::shared_ptr<const BlockHashes> hashes = hashes_[{i, j}];
      lock.unlock();
      if (!hashes) {
        const auto page = page_at(i * kPageSide, j * kPageSide);
        hashes = std::make_shared<const BlockHashes>(page->window, page->samples, page->window.width());
        lock.lock();
        hashes_[{i, j}] = hashes;
      }
      hash = combine(hash, hashes->within(inside));
    }
  }
  return hash;
}

}  // namespace croft
