#include "support/croft_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "croft/core/files.hpp"
#include "support/project_paths.hpp"

namespace croft::test {

CroftProcess::CroftProcess(const std::filesystem::path& folder, std::vector<std::string> arguments,
                           const char* terminal)
    : CroftProcess(build_folder() / "bin/croft", folder, std::move(arguments), terminal) {}

Ending run_other_program(std::string name, const std::filesystem::path& folder, std::vector<std::string> arguments) {
  return CroftProcess(std::move(name), folder, std::move(arguments), nullptr).wait();
}

Ending run_capped(const std::filesystem::path& folder, const std::vector<std::string>& arguments) {
  std::vector<std::string> words{kIsSanitized ? "--data=unlimited" : "--data=2147483648",
                                 kIsSanitized ? "--cpu=200" : "--cpu=20", "--core=0", build_folder() / "bin/croft"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return run_other_program("prlimit", folder, words);
}

CroftProcess::CroftProcess(std::string program, const std::filesystem::path& folder, std::vector<std::string> arguments,
                           const char* terminal) {
  std::vector<char*> words{program.data()};
  for (std::string& argument : arguments) {
    words.push_back(argument.data());
  }
  words.push_back(nullptr);
  const std::filesystem::path output = streams_ / "output";
  const std::filesystem::path errors = streams_ / "errors";
  write_file(output, "");
  write_file(errors, "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, terminal != nullptr ? terminal : errors.c_str(),
                                   O_WRONLY | O_NOCTTY, 0);
  const int problem = posix_spawnp(&id_, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  ensure(problem == 0, "the program can be started");
}

CroftProcess::~CroftProcess() {
  if (id_ > 0) {
    ::kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
}

Ending CroftProcess::wait() {
  ensure(id_ > 0, "a process is waited for once");
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(streams_ / "output"), read_file(streams_ / "errors")};
}

Ending CroftProcess::kill() {
  ensure(id_ > 0, "a process is killed before it is waited for");
  ::kill(id_, SIGKILL);
  return wait();
}

}  // namespace croft::test
