#pragma once

#include <filesystem>

namespace croft::test {

/// The top of the checkout.
std::filesystem::path source_folder();
/// Holds `bin/croft` and `src/libcroft.a`.
std::filesystem::path build_folder();

}  // namespace croft::test
