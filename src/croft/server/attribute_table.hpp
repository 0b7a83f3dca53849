#pragma once

#include <mutex>

#include "croft/output/sheet.hpp"
#include "croft/server/json.hpp"
#include "croft/server/version.hpp"

namespace croft::server {

/// Answers the query `table`. It keeps the rows that were last asked about, and their order. Safe for many threads.
class AttributeTable {
 public:
  /// Throws an Error, or Cancelled.
  Json page(const Version& version, const Json& query);

 private:
  struct Sheet {
    std::uint64_t version = 0;
    std::string wire, item;
    DataKind kind = DataKind::points;
    /// If the rows are only those of a part of the world: that part.
    std::optional<Region> part;
    Vec2 near;
    Points rows;
    std::vector<SheetColumn> columns;
    /// Rising, by the column of that title.
    std::optional<std::string> sorted_by;
    std::vector<std::uint32_t> order;
  };

  static Sheet read(const Version& version, const std::string& wire, const std::string& item, Vec2 near);
  void sort_by(const std::string& title);

  std::mutex mutex_;
  Sheet sheet_;
};

}  // namespace croft::server
