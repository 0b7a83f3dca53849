#pragma once

#include <memory>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/farm/farm_plan.hpp"
#include "croft/output/cells/manifest.hpp"

namespace croft::farm {

/// What a task leaves when it is done.
struct Receipt {
  struct Cell {
    CellName name;
    /// The engine's.
    Signature key;
    CellRecord record;
  };

  std::vector<Cell> cells;
  std::uint64_t cells_built = 0;
  std::vector<Diagnostic> warnings;
};

void put_cells(ByteWriter& writer, std::span<const Receipt::Cell> cells);
std::vector<Receipt::Cell> get_cells(ByteReader& reader);

/// The folder on shared storage through which a plan's tasks talk. Results and cells are named by their keys and
/// content, and serve every plan. Each file appears in one step, so a task may be killed, or run twice at once.
class Store {
 public:
  /// The plan must outlive it. Throws an Error if the folder holds other things.
  explicit Store(const FarmPlan& plan);

  /// Of whole-area nodes, and which cells have been made for which keys.
  const std::shared_ptr<DiskCache>& results() const { return results_; }
  /// The plan's world, with those results as its disk cache. `threads` is 0 for all.
  std::unique_ptr<World> open_world(const FileView& files, int threads) const;
  std::filesystem::path cell_folder() const { return plan_.order.store / "cells"; }
  /// For all that is of this plan alone.
  std::filesystem::path plan_folder() const { return plan_.order.store / "plans" / utf8_path(plan_.id); }

  std::filesystem::path receipt_file(const std::string& task) const { return plan_folder() / "done" / utf8_path(task); }
  void put_receipt(const std::string& task, const Receipt& receipt) const;
  /// Throws an Error if the task is not done.
  Receipt receipt(const std::string& task) const;
  std::set<std::string> tasks_done() const;

  /// As well as it can.
  void put_failure(const std::string& task, const Error& error) const noexcept;
  std::set<std::string> tasks_failed() const;
  /// Throws the Error of a task that has failed and is not done, if there is one.
  void rethrow_failure() const;

  /// Deletes the plans, and the cells that are not in this build, which are over a week old.
  void tidy(const Manifest& latest) const;

 private:
  const FarmPlan& plan_;
  std::shared_ptr<DiskCache> results_;
};

}  // namespace croft::farm
