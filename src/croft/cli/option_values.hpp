#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "croft/core/region.hpp"

namespace croft::cli {

// These read an option's text, and throw an Error that names the option.

/// `form` names the numbers, as in "X,Y,Z".
std::vector<double> numbers_option(std::string_view option, std::string_view text, std::string_view form);
double number_option(std::string_view option, std::string_view text, Range limits);
int whole_option(std::string_view option, std::string_view text, Range limits);
Region region_option(std::string_view option, std::string_view text);
std::uint64_t seed_option(std::string_view option, std::string_view text);

}  // namespace croft::cli
