#include "fuzz/targets.hpp"

#include <gtest/gtest.h>

#include "croft/core/files.hpp"
#include "support/error_text.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

TEST(FuzzTargets, AcceptTheirSeeds) {
  for (const FuzzTarget& target : fuzz_targets()) {
    for (const std::string& seed : target.seeds()) {
      EXPECT_EQ(error_text([&] { target.read(seed); }), "no error") << target.name << ": " << seed;
    }
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(fuzz_folder()), {}), 1) << "nothing is saved";
}

// Each file's name is its target, then the fault, and then whether it is to be read or refused.
TEST(FuzzTargets, WithstandWhatOnceBrokeThem) {
  const std::vector<FuzzTarget> targets = fuzz_targets();
  for (const auto& file : std::filesystem::directory_iterator(source_folder() / "tests/fuzz/findings")) {
    const std::string name = file.path().filename();
    const auto target = std::ranges::find(targets, name.substr(0, name.find('.')), &FuzzTarget::name);
    ASSERT_NE(target, targets.end()) << name;
    const std::string outcome = error_text([&] { target->read(read_file(file)); });
    EXPECT_EQ(outcome == "no error" ? ".read" : ".refused", file.path().extension()) << name << ": " << outcome;
  }
}

}  // namespace
}  // namespace croft::test
