#include "croft/formats/heights/tile_names.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"

namespace croft {
namespace {

constexpr std::array<std::string_view, 4> kTileNumbers{"{x}", "{y}", "{-y}", "{z}"};

class NameMatcher {
 public:
  explicit NameMatcher(TileName& tile) : tile_(tile) {}

  bool matches(std::string_view pattern, std::string_view name) {
    // Several stars in a row are as one, so the name bounds the depth of these calls.
    while (pattern.starts_with("**")) {
      pattern.remove_prefix(1);
    }
    // Each pair of places is tried once, however many stars there are.
    if (pattern.empty() || !tried_.emplace(pattern.size(), name.size()).second) {
      return pattern.empty() && name.empty();
    }
    if (pattern[0] == '*') {
      return matches(pattern.substr(1), name) || (!name.empty() && matches(pattern, name.substr(1)));
    }
    for (const std::string_view word : kTileNumbers) {
      if (pattern.starts_with(word)) {
        std::int32_t number = 0;
        const auto read = std::from_chars(name.data(), name.data() + name.size(), number);
        tile_.numbers[std::string(word.substr(1, word.size() - 2))] = number;
        return read.ec == std::errc() && matches(pattern.substr(word.size()), name.substr(read.ptr - name.data()));
      }
    }
    return name.starts_with(pattern[0]) && matches(pattern.substr(1), name.substr(1));
  }

 private:
  TileName& tile_;
  std::set<std::pair<std::size_t, std::size_t>> tried_;
};

}  // namespace

bool is_tile_pattern(const std::filesystem::path& path) {
  const std::string text = utf8(path);
  return text.find('*') != std::string::npos ||
         std::ranges::any_of(kTileNumbers, [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

std::vector<TileName> find_tiles(const FileView& files, const std::filesystem::path& pattern) {
  std::vector<TileName> found(1);
  for (const std::filesystem::path& part : pattern) {
    std::vector<TileName> deeper;
    for (const TileName& folder : found) {
      std::error_code unknown;
      const std::filesystem::path place = folder.path.empty() ? "." : folder.path;
      if (!is_tile_pattern(part)) {
        deeper.push_back({folder.path / part, folder.numbers});
      } else if (!std::filesystem::is_regular_file(place, unknown)) {
        for (const std::filesystem::path& entry : files.list(place, utf8(part.extension()))) {
          TileName tile{folder.path / entry.filename(), folder.numbers};
          if (NameMatcher(tile).matches(in_lower_case(utf8(part)), in_lower_case(utf8(entry.filename())))) {
            deeper.push_back(std::move(tile));
          }
        }
      }
    }
    found = std::move(deeper);
  }
  return found;
}

}  // namespace croft
