#pragma once

namespace croft::cli {

/// The exit status of the process.
enum class Status { done = 0, differs = 1, bad_input = 2, bug = 3 };

}  // namespace croft::cli
