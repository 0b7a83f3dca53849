#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>

namespace croft {

/// Where an item's ids come from, as far as is needed to tell that two items share none.
class Origins {
 public:
  Origins() = default;
  /// Of ids that a node made from its salt.
  explicit Origins(std::uint64_t salt) : sources_{{salt, {}}} {}

  /// Notes that the ids have been hashed with the salt.
  void resalt(std::uint64_t salt);
  /// Notes that these are what went one way at a step that sends nothing two ways.
  void take_branch(std::size_t step, std::size_t branch);
  void include(const Origins& other);

  bool may_share_ids(const Origins& other) const;

 private:
  /// For each dividing step that all of a source's ids have passed, the ways that they went.
  using Branches = std::map<std::size_t, std::set<std::size_t>>;

  std::map<std::uint64_t, Branches> sources_;
};

}  // namespace croft
