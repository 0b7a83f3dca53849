#include <csignal>
#include <new>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"

int main(int count, char** words) {
  using namespace croft::cli;
  // A file that grows past its limit is then an error like a full disk, and not the end of the process.
  std::signal(SIGXFSZ, SIG_IGN);
  Status status = Status::bad_input;
  try {
    const std::optional<Arguments> arguments = parse_arguments(count, words);
    status = arguments ? arguments->command(*arguments) : Status::done;
  } catch (const croft::Error& error) {
    for (const croft::Diagnostic& problem : error.diagnostics()) {
      tell(problem.where.file.empty() ? "croft: " + problem.message : problem.text());
    }
  } catch (const std::bad_alloc&) {
    tell("croft: out of memory; use fewer --threads, or a smaller --region");
  } catch (const std::exception& bug) {
    tell(std::string("croft: ") + bug.what());
    status = Status::bug;
  }
  return static_cast<int>(status);
}
