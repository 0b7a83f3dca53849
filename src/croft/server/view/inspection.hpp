#pragma once

#include <optional>

#include "croft/server/version.hpp"
#include "croft/server/view/shapes.hpp"
#include "croft/server/view/view.hpp"

namespace croft::server {

/// Keeps one page supplied with what its inspected node gives.
class Inspection {
 public:
  /// The message to send, or null if the last still holds. Throws only Cancelled.
  Frame update(const OpenVersion& opened, std::uint64_t version, const View& view, Images& images);

 private:
  struct Subject {
    std::uint64_t version = 0;
    Inspected inspected;
    Region region;

    bool operator==(const Subject&) const = default;
  };

  Subject sent_;
};

}  // namespace croft::server
