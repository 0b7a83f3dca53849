#pragma once

#include <exception>
#include <source_location>
#include <string>
#include <vector>

namespace croft {

/// A place in a user's file. Line 0 means the file as a whole; no file means the command line or the caller.
struct Location {
  std::string file;
  int line = 0;

  bool operator==(const Location&) const = default;
};

/// Something to tell the user: what is wrong, where, and what to do about it.
struct Diagnostic {
  Location where;
  std::string message;

  /// "FILE:LINE: message", leaving out what is not known.
  std::string text() const;
  bool operator==(const Diagnostic&) const = default;
};

/// Bad input, or a refusal by the system such as a full disk. Holds every problem that was found.
class Error : public std::exception {
 public:
  explicit Error(std::string message);
  Error(Location where, std::string message);
  explicit Error(std::vector<Diagnostic> diagnostics);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  const char* what() const noexcept override { return text_.c_str(); }

 private:
  std::vector<Diagnostic> diagnostics_;
  std::string text_;
};

[[noreturn]] void throw_broken_invariant(const char* invariant, std::source_location where);

/// An assertion that stays in release builds. It throws std::logic_error, so that a host program survives our bug.
inline void ensure(bool holds, const char* invariant, std::source_location where = std::source_location::current()) {
  if (!holds) [[unlikely]] {
    throw_broken_invariant(invariant, where);
  }
}

}  // namespace croft
