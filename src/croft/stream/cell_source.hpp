#pragma once

#include <memory>
#include <span>
#include <stop_token>

#include "croft/output/cells/cell_file.hpp"
#include "croft/world/world.hpp"

namespace croft {

/// One version of a world, or of a stored build, as cells. One call at a time. Members throw an Error, or Cancelled.
class CellSource {
 public:
  virtual ~CellSource() = default;

  virtual std::shared_ptr<const Catalog> catalog() const = 0;
  /// All there is; kEverywhere for a world without bounds.
  virtual Region bounds() const = 0;
  /// The cells of each grid, from the coarsest to the finest.
  virtual std::vector<Window> grids() const = 0;

  /// Equal in two sources only if those cells are.
  virtual Signature key(const Window& cells) = 0;
  virtual std::vector<Cell> make(std::span<const CellName> cells, std::stop_token stop) = 0;
  /// Just what lies in the region.
  virtual std::vector<Chunk> cut(const Region& region) = 0;
};

class WorldSource final : public CellSource {
 public:
  WorldSource(const Document& document, const WorldOptions& options);

  World& world() { return world_; }

  std::shared_ptr<const Catalog> catalog() const override { return catalog_; }
  Region bounds() const override { return world_.settings().bounds; }
  std::vector<Window> grids() const override;
  Signature key(const Window& cells) override;
  std::vector<Cell> make(std::span<const CellName> cells, std::stop_token stop) override;
  std::vector<Chunk> cut(const Region& region) override;
  /// As `make`, but hands over each chunk as `BuildRequest::take` does.
  void make_chunks(std::span<const CellName> cells, std::stop_token stop, std::function<InOrder(const Chunk&)> take);

 private:
  World world_;
  std::shared_ptr<const Catalog> catalog_;
  Products products_;
};

/// `path` is a world, or a folder of cells. It is read through `files`, which then tells whether it is outdated.
std::unique_ptr<CellSource> open_source(const std::filesystem::path& path, const FileView& files,
                                        const WorldOptions& options);

}  // namespace croft
