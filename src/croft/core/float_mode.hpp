#pragma once

#include <cfenv>

namespace croft {

/// While it lives, the thread rounds to nearest and keeps denormals. A host engine may have chosen otherwise, which
/// would change results; its choice comes back afterwards.
class StandardFloatMode {
 public:
  StandardFloatMode() {
    std::fegetenv(&host_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~StandardFloatMode() { std::fesetenv(&host_); }
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
  std::fenv_t host_{};
};

}  // namespace croft
