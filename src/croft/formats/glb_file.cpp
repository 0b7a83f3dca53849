#include "croft/formats/glb_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <nlohmann/json.hpp>

#include "croft/core/error.hpp"
#include "croft/core/vectors.hpp"

namespace croft {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF is little-endian, and numbers are copied as they are");

constexpr std::size_t kSpoolBytes = std::size_t{1} << 18;
constexpr std::uint64_t kGlbHeaderBytes = 12, kGlbChunkHeaderBytes = 8;

constexpr std::size_t glb_padding(std::uint64_t size) { return -size % 4; }

std::string glb_word(std::uint64_t number) {
  const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
  return {bytes.begin(), bytes.end()};
}

}  // namespace

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void GlbFile::Spool::append(std::string_view bytes) {
  if (recent_.size() + bytes.size() <= kSpoolBytes) {
    recent_ += bytes;
    return;
  }
  if (!earlier_) {
    earlier_.emplace(path_);
  }
  earlier_->append(recent_);
  earlier_->append(bytes);
  recent_.clear();
}

void GlbFile::Spool::copy_to(PendingFile& file) const {
  if (earlier_) {
    file.append(*earlier_);
  }
  file.append(recent_);
}

GlbFile::GlbFile(const std::filesystem::path& path) : file_(path), binary_(path) {
  while (lists_.size() < kListCount) {
    lists_.emplace_back(path);
  }
}

int GlbFile::add(List list, std::string_view json) {
  const auto which = static_cast<std::size_t>(list);
  lists_[which].append(counts_[which] > 0 ? "," : "");
  lists_[which].append(json);
  return counts_[which]++;
}

int GlbFile::add_view(std::string_view bytes, Use use) {
  const std::uint64_t offset = outside_ ? outside_->size() : binary_.size();
  const std::string padding(glb_padding(bytes.size()), '\0');
  for (const std::string_view part : {bytes, std::string_view(padding)}) {
    outside_ ? static_cast<void>(outside_->append(part)) : binary_.append(part);
  }
  return add(List::views, fmt::format(R"({{"buffer":{},"byteOffset":{},"byteLength":{}{}}})",
                                      outside_ ? buffers_.size() + 1 : 0, offset, bytes.size(),
                                      use == Use::other ? "" : fmt::format(R"(,"target":{})", static_cast<int>(use))));
}

void GlbFile::add_outside(const std::function<void()>& work,
                          const std::function<std::string(std::string_view)>& store) {
  // The file's own buffer must come first, and none may be empty.
  binary_.append(std::string(binary_.size() == 0 ? 4 : 0, '\0'));
  const std::string& bytes = outside_.emplace();
  work();
  buffers_.push_back(fmt::format(R"(,{{"uri":{},"byteLength":{}}})", json_string(store(bytes)), bytes.size()));
  outside_.reset();
}

int GlbFile::add_accessor(int view, int component_type, std::size_t count, std::size_t width, std::string_view more) {
  ensure(count > 0, "an accessor is not empty");
  return add(List::accessors,
             fmt::format(R"({{"bufferView":{},"componentType":{},"count":{},"type":"{}"{}}})", view, component_type,
                         count, width == 1 ? "SCALAR" : fmt::format("VEC{}", width), more));
}

int GlbFile::add_positions(const std::vector<std::array<float, 3>>& positions) {
  Box box;
  for (const auto& [x, y, z] : positions) {
    box.include({x, y, z});
  }
  return add_accessor(add_view(bytes_of(positions), Use::vertices), kFloat, positions.size(), 3,
                      fmt::format(R"(,"min":[{},{},{}],"max":[{},{},{}])", box.min.x, box.min.y, box.min.z, box.max.x,
                                  box.max.y, box.max.z));
}

int GlbFile::add_indices(const std::vector<std::uint32_t>& indices) {
  // The largest number of a type would restart a strip, so glTF forbids it.
  if (std::ranges::all_of(indices,
                          [](std::uint32_t index) { return index < std::numeric_limits<std::uint16_t>::max(); })) {
    const std::vector<std::uint16_t> shorts(indices.begin(), indices.end());
    return add_accessor(add_view(bytes_of(shorts), Use::indices), kShort, indices.size(), 1, "");
  }
  return add_accessor(add_view(bytes_of(indices), Use::indices), kInt, indices.size(), 1, "");
}

std::array<std::string, GlbFile::kListCount + 1> GlbFile::json_frame() const {
  constexpr std::array<std::string_view, kListCount> kKeys{"nodes",    "nodes",  "meshes",    "materials",  "textures",
                                                           "samplers", "images", "accessors", "bufferViews"};
  std::array<std::string, kListCount + 1> frame;
  frame[0] = R"({"asset":{"version":"2.0","generator":"Croft"})";
  if (!extensions_.empty()) {
    frame[0] += fmt::format(R"(,"extensionsUsed":["{}"])", fmt::join(extensions_, R"(",")"));
  }
  frame[0] += R"(,"scene":0,"scenes":[{"name":"world")";
  for (std::size_t which = 0; which < kListCount; ++which) {
    // glTF allows no empty array.
    if (counts_[which] > 0) {
      frame[which] += fmt::format(R"(,"{}":[)", kKeys[which]);
      frame[which + 1] = "]";
    }
    if (static_cast<List>(which) == List::roots) {
      frame[which + 1] += "}]";
    }
  }
  frame.back() += binary_.size() > 0
                      ? fmt::format(R"(,"buffers":[{{"byteLength":{}}}{}]}})", binary_.size(), fmt::join(buffers_, ""))
                      : "}";
  return frame;
}

std::uint64_t GlbFile::json_size() const {
  std::uint64_t bytes = 0;
  for (const std::string& text : json_frame()) {
    bytes += text.size();
  }
  for (const Spool& list : lists_) {
    bytes += list.size();
  }
  return bytes;
}

std::uint64_t GlbFile::size() const {
  const std::uint64_t json = json_size();
  return kGlbHeaderBytes + kGlbChunkHeaderBytes + json + glb_padding(json) +
         (binary_.size() > 0 ? kGlbChunkHeaderBytes + binary_.size() : 0);
}

void GlbFile::finish() {
  ensure(size() <= std::numeric_limits<std::uint32_t>::max(), "a GLB's size fits 32 bits");
  const std::uint64_t json = json_size();
  file_.append("glTF" + glb_word(2) + glb_word(size()) + glb_word(json + glb_padding(json)) + "JSON");
  const auto frame = json_frame();
  for (std::size_t which = 0; which < kListCount; ++which) {
    file_.append(frame[which]);
    lists_[which].copy_to(file_);
  }
  file_.append(frame.back() + std::string(glb_padding(json), ' '));
  if (binary_.size() > 0) {
    file_.append(glb_word(binary_.size()) + "BIN" + '\0');
    binary_.copy_to(file_);
  }
}

}  // namespace croft
