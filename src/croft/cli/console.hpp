#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/error.hpp"

namespace croft::cli {

/// To standard output, as it is. Throws an Error if that fails.
void print(std::string_view text);
/// One line to standard error, made safe for a terminal.
void tell(std::string_view line);
void tell_error(const Error& error);
void tell_warnings(const std::vector<Diagnostic>& warnings);

/// "1,234,567".
std::string with_commas(std::uint64_t number);
/// "1 cell", "2 cells".
std::string counted(std::uint64_t number, std::string_view thing);

/// Lines of aligned columns, made safe for a terminal. `alignment` has an l or an r for each column.
std::string text_table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

/// A bar on standard error, if that is a terminal and the work takes long enough. It is wiped when it ends.
class ProgressBar {
 public:
  explicit ProgressBar(bool wanted);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(double share);

 private:
  bool enabled_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace croft::cli
