#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace croft::cli {

/// What may be typed after some words, such as "croft block".
struct Choices {
  struct Word {
    std::string text, summary;
    bool takes_value = false;
  };

  std::string after;
  std::vector<Word> commands, options;
};

/// Throws an Error unless the shell is bash, zsh or fish.
std::string completion_script(std::string_view shell, const std::vector<Choices>& all);

}  // namespace croft::cli
