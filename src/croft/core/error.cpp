#include "croft/core/error.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace croft {

std::string Diagnostic::text() const {
  if (where.file.empty()) {
    return message;
  }
  return where.line > 0 ? fmt::format("{}:{}: {}", where.file, where.line, message)
                        : fmt::format("{}: {}", where.file, message);
}

Error::Error(std::string message) : Error(Location{}, std::move(message)) {}

Error::Error(Location where, std::string message)
    : Error(std::vector<Diagnostic>{{std::move(where), std::move(message)}}) {}

Error::Error(std::vector<Diagnostic> diagnostics) : diagnostics_(std::move(diagnostics)) {
  for (const Diagnostic& diagnostic : diagnostics_) {
    text_ += (text_.empty() ? "" : "\n") + diagnostic.text();
  }
}

void throw_broken_invariant(const char* invariant, std::source_location where) {
  throw std::logic_error(fmt::format("a bug in Croft: expected that {} (in {})", invariant, where.function_name()));
}

}  // namespace croft
