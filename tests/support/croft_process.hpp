#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "support/scratch_folder.hpp"

namespace croft::test {

#ifdef CROFT_SANITIZED
constexpr bool kIsSanitized = true;
#else
constexpr bool kIsSanitized = false;
#endif

struct Ending {
  int status = 0;  ///< -1 if a signal ended it.
  std::string output, errors;
};

/// The real `croft`, started in a folder. It is killed if it is not waited for.
class CroftProcess {
 public:
  /// With a `terminal`, standard error goes there.
  CroftProcess(const std::filesystem::path& folder, std::vector<std::string> arguments, const char* terminal = nullptr);
  ~CroftProcess();
  CroftProcess(const CroftProcess&) = delete;
  CroftProcess& operator=(const CroftProcess&) = delete;

  Ending wait();
  Ending kill();

 private:
  friend Ending run_other_program(std::string name, const std::filesystem::path& folder,
                                  std::vector<std::string> arguments);
  CroftProcess(std::string program, const std::filesystem::path& folder, std::vector<std::string> arguments,
               const char* terminal);

  ScratchFolder streams_;
  pid_t id_ = 0;
};

/// Runs `croft` with at most 2 GiB of data and 20 s of processor time, past which a signal ends it. A
/// build with sanitizers has no cap on memory, which they need by the terabyte, and ten times the time.
Ending run_capped(const std::filesystem::path& folder, const std::vector<std::string>& arguments);

/// One on the PATH.
Ending run_other_program(std::string name, const std::filesystem::path& folder, std::vector<std::string> arguments);

}  // namespace croft::test
