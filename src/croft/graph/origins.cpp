#include "croft/graph/origins.hpp"

#include <algorithm>

#include "croft/core/hash.hpp"

namespace croft {

void Origins::resalt(std::uint64_t salt) {
  std::map<std::uint64_t, Branches> renamed;
  for (auto& [source, branches] : sources_) {
    renamed[combine(source, salt)] = std::move(branches);
  }
  sources_ = std::move(renamed);
}

void Origins::take_branch(std::size_t step, std::size_t branch) {
  for (auto& entry : sources_) {
    entry.second[step] = {branch};
  }
}

void Origins::include(const Origins& other) {
  for (const auto& [source, theirs] : other.sources_) {
    Branches both;
    Branches& ours = sources_.try_emplace(source, theirs).first->second;
    for (auto& [step, ways] : ours) {
      if (const auto found = theirs.find(step); found != theirs.end()) {
        ways.insert(found->second.begin(), found->second.end());
        both[step] = std::move(ways);
      }
    }
    ours = std::move(both);
  }
}

bool Origins::may_share_ids(const Origins& other) const {
  const auto parted = [](const Branches& ours, const Branches& theirs) {
    return std::ranges::any_of(ours, [&](const auto& fork) {
      const auto found = theirs.find(fork.first);
      return found != theirs.end() &&
             std::ranges::none_of(fork.second, [&](std::size_t way) { return found->second.contains(way); });
    });
  };
  return std::ranges::any_of(sources_, [&](const auto& source) {
    const auto found = other.sources_.find(source.first);
    return found != other.sources_.end() && !parted(source.second, found->second);
  });
}

}  // namespace croft
