#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "croft/data/model.hpp"
#include "croft/output/writer.hpp"

namespace croft {

/// Many importers count a file's bytes in a signed 32-bit number.
constexpr std::uint64_t kGlbLimit = std::uint64_t{1} << 31;

/// Writes `folder`/world.glb: a node for each cell, and under it terrain, meshes, and instances by
/// EXT_mesh_gpu_instancing. The folder must exist, `assets` and the textures of meshes must outlive the writer, and the
/// chunks of one cell must come together.
std::unique_ptr<Writer> glb_writer(const std::filesystem::path& folder, std::span<const Asset> assets,
                                   std::span<const TerrainMaterial> materials = {});

/// The same with no terrain materials, refusing a file of more than `limit` bytes.
std::unique_ptr<Writer> limited_glb_writer(const std::filesystem::path& folder, std::span<const Asset> assets,
                                           std::uint64_t limit);

/// A close lower estimate of the file's bytes. It leaves out assets, terrain indices and weights, and JSON.
std::uint64_t glb_size(std::uint64_t terrain_vertices, std::uint64_t instances);

/// Throws the Error for a file of at least `bytes`, with the ways to make it smaller.
[[noreturn]] void refuse_large_glb(std::uint64_t bytes);

}  // namespace croft
