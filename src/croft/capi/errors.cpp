#include "croft/capi/errors.hpp"

#include "croft/core/error.hpp"
#include "croft/core/float_mode.hpp"
#include "croft/core/version.hpp"

namespace croft::capi {
namespace {

// It is never changed, and needs no memory when there is none.
const croft_error kNoMemory{CROFT_ERROR_MEMORY, "out of memory"};

}  // namespace

croft_error* guarded(const std::function<void()>& body) noexcept {
  try {
    try {
      const StandardFloatMode mode;
      body();
      return nullptr;
    } catch (const Error& error) {
      return new croft_error{CROFT_ERROR_INPUT, error.what()};
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& bug) {
      return new croft_error{CROFT_ERROR_BUG, bug.what()};
    }
  } catch (...) {
    return const_cast<croft_error*>(&kNoMemory);
  }
}

void require_argument(const void* argument, const char* name) {
  if (argument == nullptr) {
    throw Error(std::string("the argument `") + name + "` is NULL; give one");
  }
}

}  // namespace croft::capi

// NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a literal.
const char* croft_version(void) { return croft::version().data(); }

croft_error_kind croft_error_kind_of(const croft_error* error) {
  return error != nullptr ? error->kind : CROFT_ERROR_INPUT;
}

const char* croft_error_message(const croft_error* error) { return error != nullptr ? error->message.c_str() : ""; }

void croft_error_free(croft_error* error) {
  if (error != &croft::capi::kNoMemory) {
    delete error;
  }
}
