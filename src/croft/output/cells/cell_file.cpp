#include "croft/output/cells/cell_file.hpp"

#include <algorithm>

#include "croft/engine/chunk_archive.hpp"

namespace croft {
namespace {

constexpr Seal kCellSeal{"CROFTCEL", 1};

void archive_proxy(ByteWriter& writer, const Proxy& proxy) {
  writer.put_list(proxy.positions);
  writer.put_list(proxy.colors);
  if (proxy.positions.size() > 65536) {
    writer.put_list(proxy.indices);
  } else {
    writer.put_list(std::vector<std::uint16_t>(proxy.indices.begin(), proxy.indices.end()));
  }
}

Proxy restore_proxy(ByteReader& reader) {
  Proxy proxy{reader.get_list<std::array<float, 3>>(), reader.get_list<std::array<std::uint8_t, 4>>()};
  if (proxy.positions.size() > 65536) {
    proxy.indices = reader.get_list<std::uint32_t>();
  } else {
    std::ranges::copy(reader.get_list<std::uint16_t>(), std::back_inserter(proxy.indices));
  }
  ByteReader::require(
      proxy.colors.size() == proxy.positions.size() && proxy.indices.size() % 3 == 0 &&
      std::ranges::all_of(proxy.indices, [&](std::uint32_t index) { return index < proxy.positions.size(); }));
  return proxy;
}

}  // namespace

std::string encode_cell_part(const Chunk& chunk, const Proxy& proxy, ImagesUsed& images) {
  ByteWriter writer;
  archive_proxy(writer, proxy);
  archive_chunk(writer, chunk, images);
  return std::move(writer.bytes());
}

std::string encode_cell(const CellName& name, std::span<const std::string> parts) {
  ByteWriter writer = start_sealed(kCellSeal);
  std::size_t bytes = 64;
  for (const std::string& part : parts) {
    bytes += 8 + part.size();
  }
  writer.bytes().reserve(bytes);
  writer.put(name);
  writer.put_count(parts.size());
  for (const std::string& part : parts) {
    writer.put_text(part);
  }
  return sealed(std::move(writer));
}

Cell decode_cell(std::string_view bytes, MeshRestorer& restorer) {
  ByteReader reader = unsealed(bytes, kCellSeal);
  Cell cell{reader.get<CellName>()};
  for (std::size_t part = 0, parts = reader.get_count(); part < parts; ++part) {
    // Whatever a later version adds at the end of a part is passed over.
    ByteReader one(reader.get_text());
    cell.proxies.push_back(restore_proxy(one));
    restore_chunk(one, restorer, cell.chunks.emplace_back(Chunk{.cell = cell.name, .part = part, .parts = parts}));
  }
  return cell;
}

}  // namespace croft
