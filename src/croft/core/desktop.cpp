#include "croft/core/desktop.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "croft/core/error.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"

namespace croft {

bool open_in_browser(const std::string& address) {
  std::string program = "xdg-open";
  std::string argument = address;
  const std::array<char*, 3> words{program.data(), argument.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  // A browser that held our socket would keep its port after we end.
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  pid_t child = 0;
  const bool started = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  if (started) {
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  }
  return started;
}

void give_way_to_others() {
  // Elsewhere it would be the whole process that did.
#ifdef __linux__
  constexpr int kNiceness = 10;
  [[maybe_unused]] const int now = nice(kNiceness);
#endif
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::filesystem::path user_settings_folder() {
  if (const char* config = std::getenv("XDG_CONFIG_HOME"); config != nullptr && config[0] == '/') {
    return utf8_path(config) / "croft";
  }
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/' ? utf8_path(home) / ".config/croft" : std::filesystem::path();
}

bool standard_error_is_a_terminal() { return isatty(STDERR_FILENO) != 0; }

void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

void allow_quick_restart(std::uintptr_t socket) {
  const int yes = 1;
  setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

std::string random_token() {
  std::array<std::uint64_t, 2> bits{};
  if (getentropy(bits.data(), sizeof bits) != 0) {
    throw Error("the system gives no random numbers, so no token can be made; allow getrandom in its sandbox");
  }
  return id_text(bits[0]) + id_text(bits[1]);
}

}  // namespace croft
