#include "croft/engine/whole_result.hpp"

#include <algorithm>

#include "croft/core/hash.hpp"
#include "croft/formats/archive.hpp"
#include "croft/formats/packing.hpp"

namespace croft {
namespace {

// Enough for any interpolation, and for a slope taken from that.
constexpr std::int64_t kSamplesAround = 4;

void archive_data(ByteWriter& writer, const Data& data, ImagesUsed& images) {
  writer.put(static_cast<std::uint8_t>(data.index()));
  switch (static_cast<DataKind>(data.index())) {
    case DataKind::points:
      return archive_points(writer, std::get<Points>(data));
    case DataKind::raster:
      return pack_raster(writer, std::get<Raster>(data));
    case DataKind::table:
      return archive_table(writer, std::get<Table>(data));
    case DataKind::curves:
      return archive_curves(writer, std::get<Curves>(data));
    case DataKind::meshes:
      return archive_meshes(writer, std::get<Meshes>(data), images);
  }
}

Data restore_data(ByteReader& reader) {
  const auto kind = static_cast<DataKind>(reader.get<std::uint8_t>());
  switch (kind) {
    case DataKind::points:
      return restore_points(reader);
    case DataKind::raster:
      return unpack_raster(reader);
    case DataKind::table:
      return restore_table(reader);
    case DataKind::curves:
      return restore_curves(reader);
    default:
      ByteReader::require(kind == DataKind::meshes);
      return MeshRestorer([](std::uint64_t) {
               ByteReader::require(false);
               return "";
             })
          .meshes(reader);
  }
}

}  // namespace

const std::vector<WholeResult::Hashes>& WholeResult::hashes() const {
  std::call_once(hashed_, [&] {
    for (const Data& part : data_) {
      if (const auto* raster = std::get_if<Raster>(&part); raster != nullptr && !raster->window().empty()) {
        const Window& window = raster->window();
        BlockHashes blocks(window, raster->row(window.south).data(), raster->stride());
        hashes_.push_back({blocks.within(window), std::move(blocks), raster->bytes()});
        continue;
      }
      ByteWriter writer;
      ImagesUsed images;
      archive_data(writer, part, images);
      hashes_.push_back({hash_text(writer.bytes()), {}, writer.bytes().size(), !images.empty()});
    }
  });
  return hashes_;
}

std::uint64_t WholeResult::hash(std::size_t part) const { return hashes()[part].whole; }

std::uint64_t WholeResult::hash_near(const Region& places) const {
  std::uint64_t all = 0;
  for (std::size_t part = 0; part < data_.size(); ++part) {
    const auto* raster = std::get_if<Raster>(&data_[part]);
    all = combine(all, raster == nullptr ? hash(part)
                                         : hashes()[part].blocks.within(
                                               Window::around(places, raster->window().spacing).grown(kSamplesAround)));
  }
  return all;
}

std::size_t WholeResult::bytes() const {
  std::size_t total = sizeof(WholeResult);
  for (const Hashes& part : hashes()) {
    total += sizeof(Data) + part.bytes;
  }
  return total;
}

bool WholeResult::can_be_archived() const { return std::ranges::none_of(hashes(), &Hashes::textured); }

void WholeResult::archive(ByteWriter& writer) const {
  ImagesUsed none;
  writer.put_count(data_.size());
  for (const Data& part : data_) {
    archive_data(writer, part, none);
  }
}

std::vector<Data> WholeResult::restore(ByteReader& reader) {
  std::vector<Data> data;
  for (std::size_t left = reader.get_count(); left > 0; --left) {
    data.push_back(restore_data(reader));
  }
  return data;
}

}  // namespace croft
