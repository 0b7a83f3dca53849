#pragma once

#include <string>

#include "croft/core/error.hpp"

namespace croft::test {

/// The text of the Error that `work` throws, or "no error".
template <class Work>
std::string error_text(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace croft::test
