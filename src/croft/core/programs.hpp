#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace croft {

struct ProgramEnding {
  bool succeeded = false;
  std::string output, errors;
};

/// Runs one from the PATH, with no shell, and waits for it. Ctrl-C does not reach it. Throws an Error if it cannot be
/// started.
ProgramEnding run_program(std::vector<std::string> words);

/// The file that this process was started from.
std::filesystem::path own_program();

/// As one word for a POSIX shell.
std::string shell_quoted(std::string_view text);

/// While it lives, Ctrl-C and the like are only noted. If one came, it takes effect when this is destroyed.
class InterruptWatch {
 public:
  InterruptWatch();
  ~InterruptWatch();
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;

  static bool was_interrupted();
  /// The same as destroying it, from any thread.
  static void give_way();
};

}  // namespace croft
