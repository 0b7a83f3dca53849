#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "croft/data/model.hpp"
#include "croft/output/export_settings.hpp"
#include "croft/output/ground_looks.hpp"
#include "croft/output/writer.hpp"

namespace croft {

/// Many importers count a file's bytes in a signed 32-bit number.
constexpr std::uint64_t kGlbLimit = std::uint64_t{1} << 31;

struct GlbOptions {
  ExportSettings settings;
  /// Null for no terrain materials.
  const GroundLooks* looks = nullptr;
  /// A file of more bytes is refused.
  std::uint64_t limit = kGlbLimit;
  /// If given, these keep images and the vertices of assets in files that several GLBs share, and return their URIs.
  std::function<std::string(const Texture&)> share_texture;
  std::function<std::string(const Asset&, std::string_view)> share_asset;
};

/// Writes a node for each cell, and under it terrain, meshes, and instances. The file's folder must exist; `assets`,
/// the looks and the textures of meshes must outlive the writer; and the chunks of one cell must come together.
std::unique_ptr<Writer> glb_writer(const std::filesystem::path& file, std::span<const Asset> assets,
                                   GlbOptions options = {});

/// A close lower estimate of the file's bytes. It leaves out assets, terrain indices and weights, and JSON.
std::uint64_t glb_size(std::uint64_t terrain_vertices, std::uint64_t instances);

/// Throws the Error for a file of at least `bytes`, with the ways to make it smaller.
[[noreturn]] void refuse_large_glb(std::uint64_t bytes);

}  // namespace croft
