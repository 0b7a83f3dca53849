#include <cstdint>
#include <new>

#include "croft/cli/commands.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/desktop.hpp"

// Highway 1.0 spends 4 ms on this whenever it is loaded, for benchmarks of its own that are never run here. The
// program's definition is found before the library's.
namespace hwy::platform {
std::uint64_t TimerResolution() { return 1; }  // NOLINT(readability-identifier-naming, misc-use-internal-linkage)
}  // namespace hwy::platform

int main(int count, char** words) {
  using namespace croft::cli;
  croft::survive_file_size_limit();
  Status status = Status::bad_input;
  try {
    CommandLine line;
    for (const auto add :
         {add_new,   add_edit,   add_serve, add_build,          add_render, add_inspect,        add_info,   add_explain,
          add_check, add_verify, add_paint, add_hand_edits,     add_bake,   add_block_commands, add_layers, add_export,
          add_diff,  add_plan,   add_task,  add_merge_commands, add_nodes,  add_completions}) {
      add(line);
    }
    status = line.run(count, words);
  } catch (const croft::Error& error) {
    tell_error(error);
  } catch (const std::bad_alloc&) {
    tell("croft: out of memory; use fewer --threads, or a smaller --region");
  } catch (const std::exception& bug) {
    tell(std::string("croft: ") + bug.what());
    status = Status::bug;
  }
  return static_cast<int>(status);
}
