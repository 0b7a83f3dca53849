#pragma once

#include <functional>
#include <string>

#include "croft/croft.h"

struct croft_error {
  croft_error_kind kind = CROFT_ERROR_INPUT;
  std::string message;
};

namespace croft::capi {

/// Runs the body of a function of the C API, in the standard floating-point mode. Returns what it threw, or null.
croft_error* guarded(const std::function<void()>& body) noexcept;

/// The same for a function that only returns something: null or false, if the body throws.
template <class Body>
auto or_nothing(const Body& body) noexcept {
  decltype(body()) result{};
  croft_error_free(guarded([&] { result = body(); }));
  return result;
}

/// Throws an Error that names the argument if it is null.
void require_argument(const void* argument, const char* name);
template <class T>
void require_argument(T** argument, const char* name) {
  require_argument(static_cast<const void*>(argument), name);
}

}  // namespace croft::capi
