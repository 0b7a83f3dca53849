// Holds the result of every node's example and of every example world to digests.txt, on each instruction set.
// With --write, it rewrites that file.

#include <fmt/core.h>

#include "croft/core/files.hpp"
#include "croft/core/instruction_sets.hpp"
#include "croft/world/presets.hpp"
#include "croft/world/world.hpp"
#include "nodes/laws.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

// Only the continent is wider, and all of it would take an hour under qemu.
constexpr Metres kWidestDigested = 2048;

std::vector<std::string> digest_lines() {
  std::vector<std::string> lines;
  NodeLibrary library(standard_nodes(), standard_subgraphs());
  for (const NodeType* type : library.standard_types()) {
    lines.push_back(fmt::format("{} node {}\n", example_digest(*type).text(), type->name));
  }
  for (const std::filesystem::path& folder : files_in(source_folder() / "examples", "")) {
    if (std::filesystem::exists(folder / "world.toml")) {
      World world(read_document(folder), {});
      BuildRequest request = world.whole();
      request.region.east = std::min(request.region.east, request.region.west + kWidestDigested);
      request.region.north = std::min(request.region.north, request.region.south + kWidestDigested);
      lines.push_back(fmt::format("{} world {}\n", world.build(request).digest.text(), folder.filename().string()));
    }
  }
  return lines;
}

bool hold(const std::string& committed, const InstructionSet& set) {
  const ForcedInstructionSet forced(set);
  const std::vector<std::string> lines = digest_lines();
  std::size_t equal = 0;
  for (const std::string& line : lines) {
    committed.find(line) != std::string::npos ? void(++equal) : fmt::print("  differs: {}", line);
  }
  const std::size_t count = std::ranges::count(committed, '\n');
  fmt::print("{}: {} of {} digests hold\n", set.name, equal, count);
  return equal == count && equal == lines.size();
}

int check_digests(bool rewrite) {
  const std::filesystem::path file = source_folder() / "tests/digests/digests.txt";
  if (rewrite) {
    std::string text;
    std::ranges::for_each(digest_lines(), [&](const std::string& line) { text += line; });
    write_file(file, text);
    return 0;
  }
  const std::string committed = read_file(file);
  if (std::ranges::count_if(instruction_sets(), [&](const InstructionSet& set) { return !hold(committed, set); }) > 0) {
    fmt::print("If a result was meant to change, raise its node's version and run: croft_digests --write\n");
    return 1;
  }
  return 0;
}

}  // namespace
}  // namespace croft::test

int main(int count, char** words) {
  try {
    return croft::test::check_digests(count == 2 && std::string_view(words[1]) == "--write");
  } catch (const std::exception& problem) {
    std::puts(problem.what());
    return 2;
  }
}
