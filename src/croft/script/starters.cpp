#include "croft/script/starters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/core/spelling.hpp"

namespace croft {
namespace {

constexpr std::string_view kAnnotationsFile = "croft";

}  // namespace

std::string_view starting_script(std::string_view form) {
  std::vector<std::string> forms;
  for (const auto& [name, text] : starter_texts()) {
    if (name != kAnnotationsFile && forms.emplace_back(name) == form) {
      return text;
    }
  }
  throw Error(fmt::format("there is no form {}; {}", in_quotes(form), suggest(form, forms)));
}

std::string_view script_annotations() {
  return std::ranges::find(starter_texts(), kAnnotationsFile, &StarterText::name)->text;
}

}  // namespace croft
