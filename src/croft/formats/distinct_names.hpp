#pragma once

#include <map>
#include <set>
#include <string>

namespace croft {

/// Names the assets of an assembly.
class DistinctNames {
 public:
  /// The name, or "mesh" for none, and after the first with "~2" and so on.
  std::string take(const std::string& wanted) {
    const std::string base = wanted.empty() ? "mesh" : wanted;
    std::string name = base;
    while (!taken_.insert(name).second) {
      name = base + "~" + std::to_string(2 + namesakes_[base]++);
    }
    return name;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> namesakes_;
};

}  // namespace croft
