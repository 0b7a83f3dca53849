#include "croft/cli/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "croft/core/desktop.hpp"
#include "croft/core/text.hpp"

namespace croft::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{100};
constexpr std::size_t kBarWidth = 40;

void to_standard_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::size_t letter_count(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("standard output cannot be written; check the free space where it goes");
  }
}

void tell(std::string_view line) { to_standard_error(printable(line) + "\n"); }

void tell_error(const Error& error) {
  for (const Diagnostic& problem : error.diagnostics()) {
    tell(problem.where.file.empty() ? "croft: " + problem.message : problem.text());
  }
}

void tell_warnings(const std::vector<Diagnostic>& warnings) {
  for (const auto& [where, message] : warnings) {
    tell(Diagnostic{where, "warning: " + message}.text());
  }
}

std::string with_commas(std::uint64_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view thing) {
  return fmt::format("{} {}{}", with_commas(number), thing, number == 1 ? "" : "s");
}

std::string text_table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], letter_count(printable(row[column])));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = printable(row[column]);
      const std::string padding(widths[column] - letter_count(cell), ' ');
      line += "  " + (alignment[column] == 'l' ? cell + padding : padding + cell);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

ProgressBar::ProgressBar(bool wanted)
    : enabled_(wanted && standard_error_is_a_terminal()), next_(std::chrono::steady_clock::now() + kRedrawInterval) {}

ProgressBar::~ProgressBar() {
  if (drawn_) {
    to_standard_error("\r\x1b[K");
  }
}

void ProgressBar::show(double share) {
  const auto now = std::chrono::steady_clock::now();
  if (enabled_ && now >= next_) {
    next_ = now + kRedrawInterval;
    drawn_ = true;
    const std::string done(static_cast<std::size_t>(share * kBarWidth), '#');
    to_standard_error(fmt::format("\r[{:<{}}] {:3.0f}%", done, kBarWidth, share * 100));
  }
}

}  // namespace croft::cli
