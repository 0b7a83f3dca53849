#include "croft/server/files/listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/error.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"

namespace croft::server {
namespace {

constexpr std::size_t kMostFilesListed = 5000;
constexpr std::size_t kMostFilesSeen = 200'000;
constexpr std::size_t kMostEndings = 100;

}  // namespace

std::vector<std::string> files_under(std::span<const std::filesystem::path> folders,
                                     const std::vector<std::string>& endings, const std::filesystem::path& from) {
  if (endings.size() > kMostEndings) {
    throw Error(fmt::format("there are {} endings; give at most {} at once", endings.size(), kMostEndings));
  }
  std::set<std::string> found;
  std::size_t seen = 0;
  for (const std::filesystem::path& folder : folders) {
    std::error_code problem;
    std::filesystem::recursive_directory_iterator entry(
        folder, std::filesystem::directory_options::skip_permission_denied, problem);
    for (; !problem && entry != end(entry) && found.size() < kMostFilesListed && ++seen < kMostFilesSeen;
         entry.increment(problem)) {
      const std::string name = in_lower_case(utf8(entry->path().filename()));
      const auto ends_so = [&](const std::string& ending) { return name.ends_with(in_lower_case(ending)); };
      if (std::error_code unknown; name.starts_with('.') || entry->is_symlink(unknown)) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file(unknown) && std::ranges::any_of(endings, ends_so)) {
        found.insert(utf8(entry->path().lexically_relative(from)));
      }
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace croft::server
