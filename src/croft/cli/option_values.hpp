#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/region.hpp"
#include "croft/core/vectors.hpp"

namespace croft::cli {

/// There is always one more than there are commas.
std::vector<std::string> parts_between_commas(std::string_view text);

// These read an option's text, and throw an Error that names the option.

/// `form` names the numbers, as in "X,Y,Z".
std::vector<double> numbers_option(std::string_view option, std::string_view text, std::string_view form);
double number_option(std::string_view option, std::string_view text, Range limits);
int whole_option(std::string_view option, std::string_view text, Range limits);
Vec3 xyz_option(std::string_view option, std::string_view text);
/// Its place among the words.
std::size_t word_option(std::string_view option, std::string_view text, std::span<const std::string_view> words);
Region region_option(std::string_view option, std::string_view text);
std::uint64_t seed_option(std::string_view option, std::string_view text);

}  // namespace croft::cli
