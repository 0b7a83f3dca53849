#pragma once

#include <gmock/gmock.h>

#include <string>

#include "croft/core/files.hpp"
#include "support/croft_process.hpp"

namespace croft::test {

/// A world of 16 m, for the real `croft` to build under caps. Its own text starts on line 4.
class SmallWorld {
 public:
  explicit SmallWorld(const std::string& text, std::string place = "w") : place_(std::move(place)) {
    with("world.toml", "format = 1\n[world]\nbounds = [0, 0, 16, 16]\n" + text);
  }

  SmallWorld& with(const std::string& name, const std::string& bytes) {
    create_folder((folder_ / place_ / name).parent_path());
    write_file(folder_ / place_ / name, bytes);
    return *this;
  }

  Ending build() const { return run_capped(folder_.path(), {"build", place_, "--format", "none", "--no-cache"}); }

  /// What it says in ending with the status for bad input.
  std::string refusal() const {
    const Ending ending = build();
    EXPECT_EQ(ending.status, 2) << ending.errors.substr(0, 500);
    return ending.errors;
  }

 private:
  ScratchFolder folder_;
  std::string place_;
};

/// `part(0)`, `part(1)` and so on, joined.
template <class Part>
std::string text_of_parts(int count, const Part& part) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text += part(index);
  }
  return text;
}

inline std::string text_of_copies(int count, const std::string& part) {
  return text_of_parts(count, [&](int /*index*/) { return part; });
}

}  // namespace croft::test
