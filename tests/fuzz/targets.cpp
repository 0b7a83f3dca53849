#include "fuzz/targets.hpp"

#include "croft/core/files.hpp"
#include "support/scratch_folder.hpp"

namespace croft::test {

std::vector<FuzzTarget> fuzz_targets() {
  std::vector<FuzzTarget> all = file_targets();
  std::ranges::copy(world_targets(), std::back_inserter(all));
  all.push_back(command_target());
  return all;
}

const std::filesystem::path& fuzz_folder() {
  static const ScratchFolder scratch;
  static const std::filesystem::path folder = [] {
    write_file(scratch / "world.toml", "");
    return real_path(scratch.path());
  }();
  return folder;
}

FileView view_with(const std::filesystem::path& name, std::string_view bytes) {
  return FileView::confined_to(std::span(&fuzz_folder(), 1)).with(fuzz_folder() / name, std::string(bytes));
}

}  // namespace croft::test
