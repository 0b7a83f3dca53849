#include "croft/formats/packing.hpp"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "croft/core/error.hpp"

namespace croft {
namespace {

enum class Packing : std::uint8_t { varying_bytes, dictionary };

constexpr std::size_t kLargestDictionary = 32;
constexpr std::int64_t kMostPackedSamples = std::int64_t{1} << 30;

template <class T>
bool try_dictionary(ByteWriter& writer, std::span<const T> words) {
  std::vector<std::uint64_t> known;
  Buffer<char> places(words.size());
  for (std::size_t row = 0; row < words.size(); ++row) {
    const auto word = std::bit_cast<std::uint64_t>(words[row]);
    // Without a branch on which it is, since they come in random order.
    std::size_t place = known.size();
    for (std::size_t other = 0; other < known.size(); ++other) {
      place = known[other] == word ? other : place;
    }
    if (place == known.size()) {
      if (place == std::min(kLargestDictionary, words.size() / 4)) {
        return false;
      }
      known.push_back(word);
    }
    places[row] = static_cast<char>(place);
  }
  writer.put(Packing::dictionary);
  writer.put_list(known);
  writer.bytes().append(places.data(), places.size());
  return true;
}

}  // namespace

template <class T>
void pack_words(ByteWriter& writer, std::span<const T> words) {
  if (try_dictionary(writer, words)) {
    return;
  }
  const auto first = std::bit_cast<std::uint64_t>(words[0]);
  std::uint64_t varying = 0;
  for (const T word : words) {
    varying |= std::bit_cast<std::uint64_t>(word) ^ first;
  }
  const auto lowest = static_cast<std::uint8_t>(varying == 0 ? 0 : std::countr_zero(varying) / 8);
  const auto width = static_cast<std::uint8_t>(8 - std::countl_zero(varying) / 8 - lowest);
  writer.put(Packing::varying_bytes);
  writer.put(first);
  writer.put(lowest);
  writer.put(width);
  // Each is written as a whole word, of which the next overwrites what is spare.
  char* to = writer.extend(words.size() * width + 8);
  for (const T word : words) {
    const std::uint64_t bits = (std::bit_cast<std::uint64_t>(word) ^ first) >> (8 * lowest);
    std::memcpy(std::exchange(to, to + width), &bits, 8);
  }
  writer.take_back(8);
}

template <class T>
Buffer<T> unpack_words(ByteReader& reader, std::size_t count) {
  const auto packing = reader.get<Packing>();
  if (packing == Packing::dictionary) {
    const std::vector<T> known = reader.get_list<T>();
    const std::string_view places = reader.take(count);
    ByteReader::require(std::ranges::all_of(places, [&](unsigned char place) { return place < known.size(); }));
    Buffer<T> words(count);
    std::ranges::transform(places, words.begin(), [&](unsigned char place) { return known[place]; });
    return words;
  }
  const auto first = reader.get<std::uint64_t>();
  const auto lowest = reader.get<std::uint8_t>();
  const auto width = reader.get<std::uint8_t>();
  ByteReader::require(packing == Packing::varying_bytes && lowest < 8 && lowest + width <= 8);
  // More words that are all equal would have had a dictionary, so only damage makes many of no bytes.
  ByteReader::require(width > 0 || count < 4);
  const std::string_view bytes = reader.take(count * width);
  const std::uint64_t mask = width == 8 ? ~std::uint64_t{0} : (std::uint64_t{1} << (8 * width)) - 1;
  Buffer<T> words(count);
  for (std::size_t row = 0, at = 0; row < count; ++row, at += width) {
    std::uint64_t bits = 0;
    at + 8 <= bytes.size() ? std::memcpy(&bits, bytes.data() + at, 8) : std::memcpy(&bits, bytes.data() + at, width);
    words[row] = std::bit_cast<T>(((bits & mask) << (8 * lowest)) ^ first);
  }
  return words;
}

template void pack_words(ByteWriter&, std::span<const double>);
template void pack_words(ByteWriter&, std::span<const std::uint64_t>);
template Buffer<double> unpack_words(ByteReader&, std::size_t);
template Buffer<std::uint64_t> unpack_words(ByteReader&, std::size_t);

void pack_raster(ByteWriter& writer, const Raster& raster) {
  const Window& window = raster.window();
  writer.put(window);
  // The high bytes of the differences between neighbours are nearly all 0 or 255, so each byte gets a plane.
  const std::size_t count = window.size();
  Buffer<unsigned char> planes(4 * count);
  std::uint32_t before = 0;
  std::size_t at = 0;
  for (std::int64_t j = window.south; j < window.north && count > 0; ++j) {
    for (const float sample : raster.row(j)) {
      const auto bits = std::bit_cast<std::uint32_t>(sample);
      const std::uint32_t step = bits - std::exchange(before, bits);
      for (std::size_t plane = 0; plane < 4; ++plane) {
        planes[plane * count + at] = static_cast<unsigned char>(step >> (8 * plane));
      }
      ++at;
    }
  }
  Buffer<char> packed(ZSTD_compressBound(planes.size()));
  thread_local std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  const std::size_t size =
      ZSTD_compressCCtx(context.get(), packed.data(), packed.size(), planes.data(), planes.size(), 1);
  ensure(ZSTD_isError(size) == 0, "zstd has the room that it asked for");
  writer.put_text({packed.data(), size});
}

Raster unpack_raster(ByteReader& reader) {
  const auto window = reader.get<Window>();
  const auto is_near = [](std::int64_t index) {
    return index > -(std::int64_t{1} << 40) && index < std::int64_t{1} << 40;
  };
  ByteReader::require(std::isfinite(window.spacing) && window.spacing > 0 &&
                      std::ranges::all_of(std::array{window.west, window.south, window.east, window.north}, is_near));
  ByteReader::require(window.empty() || window.width() <= kMostPackedSamples / window.height());
  const std::size_t count = window.size();
  const std::string_view packed = reader.get_text();
  // No zstd block holds more than 128 KiB, and none takes less than 4 bytes.
  ByteReader::require(ZSTD_getFrameContentSize(packed.data(), packed.size()) == 4 * count && count <= packed.size()
                                                                                                          << 13);
  Buffer<unsigned char> planes(4 * count);
  ByteReader::require(ZSTD_decompress(planes.data(), planes.size(), packed.data(), packed.size()) == planes.size());
  Raster raster(window);
  std::uint32_t bits = 0;
  std::size_t at = 0;
  for (std::int64_t j = window.south; j < window.north && count > 0; ++j) {
    for (float& sample : raster.row(j)) {
      for (std::size_t plane = 0; plane < 4; ++plane) {
        bits += std::uint32_t{planes[plane * count + at]} << (8 * plane);
      }
      sample = std::bit_cast<float>(bits);
      ++at;
    }
  }
  return raster;
}

}  // namespace croft
