#include "croft/core/programs.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>

#include "croft/core/error.hpp"
#include "croft/core/files.hpp"

namespace croft {
namespace {

constexpr std::array kInterrupts{SIGINT, SIGTERM, SIGHUP};

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a signal's handler can reach nothing else.
std::atomic<int> noted_interrupt;
std::array<void (*)(int), kInterrupts.size()> earlier_handlers;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

using CapturedStream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string text_captured(const CapturedStream& stream) {
  std::string text(std::max<off_t>(lseek(fileno(stream.get()), 0, SEEK_END), 0), '\0');
  text.resize(std::max<ssize_t>(pread(fileno(stream.get()), text.data(), text.size(), 0), 0));
  return text;
}

}  // namespace

ProgramEnding run_program(std::vector<std::string> words) {
  const CapturedStream output(std::tmpfile(), std::fclose), errors(std::tmpfile(), std::fclose);
  if (!output || !errors) {
    throw Error("no temporary file can be made; free some space");
  }
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(output.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(errors.get()), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int problem = posix_spawnp(&child, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0) {
    throw Error(fmt::format("{} cannot be started ({}); install it, or add it to the PATH", words[0],
                            std::generic_category().message(problem)));
  }
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return {status == 0, text_captured(output), text_captured(errors)};
}

std::filesystem::path own_program() { return real_path("/proc/self/exe"); }

std::string shell_quoted(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) {
    word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  }
  return word + "'";
}

InterruptWatch::InterruptWatch() {
  for (std::size_t index = 0; index < kInterrupts.size(); ++index) {
    earlier_handlers.at(index) = std::signal(kInterrupts.at(index), [](int number) { noted_interrupt = number; });
    // As under nohup.
    if (earlier_handlers.at(index) == SIG_IGN) {
      std::signal(kInterrupts.at(index), SIG_IGN);
    }
  }
}

InterruptWatch::~InterruptWatch() { give_way(); }

void InterruptWatch::give_way() {
  for (std::size_t index = 0; index < kInterrupts.size(); ++index) {
    std::signal(kInterrupts.at(index), earlier_handlers.at(index));
  }
  if (const int number = noted_interrupt.exchange(0); number != 0) {
    std::raise(number);
  }
}

bool InterruptWatch::was_interrupted() { return noted_interrupt != 0; }

}  // namespace croft
