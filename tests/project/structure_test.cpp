#include <gmock/gmock.h>

#include <cstdio>
#include <fstream>
#include <set>
#include <sstream>

#include "croft/core/files.hpp"
#include "croft/nodes/registry.hpp"
#include "croft/output/node_reference.hpp"
#include "croft/world/presets.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

// The names of the symbols that a library or a program needs from elsewhere, or that it defines.
std::set<std::string> symbols(const std::string& options, const std::filesystem::path& file) {
  setenv("CROFT_SCANNED_FILE", file.c_str(), 1);
  // NOLINTNEXTLINE(bugprone-command-processor): the path reaches the shell only as a quoted variable.
  std::FILE* pipe = popen(("nm --format=just-symbols " + options + R"( "$CROFT_SCANNED_FILE")").c_str(), "r");
  std::string text;
  for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) {
    text += static_cast<char>(letter);
  }
  EXPECT_EQ(pclose(pipe), 0);
  std::set<std::string> names;
  for (const std::string& line : lines_of(text)) {
    names.insert(line.substr(0, line.find('@')));
  }
  return names;
}

std::filesystem::path loaded_maths_library() {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    if (line.find("/libm.so") != std::string::npos) {
      return line.substr(line.find('/'));
    }
  }
  return {};
}

TEST(Structure, EachLayerUsesOnlyThoseBeforeIt) {
  const std::vector<std::string> layers{"core",   "data",  "algorithms", "formats", "graph",
                                        "engine", "nodes", "script",     "world",   "output",
                                        "stream", "farm",  "capi",       "server",  "cli"};
  const auto level = [&](const std::string& path) { return std::ranges::find(layers, path.substr(0, path.find('/'))); };
  const std::filesystem::path root = source_folder() / "src/croft";
  const std::string opening = "#include \"croft/";
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    const std::string file = entry.path().lexically_relative(root);
    ASSERT_NE(level(file), layers.end()) << file << " is in no layer";
    for (const std::string& line : lines_of(entry.is_regular_file() ? read_file(entry) : "")) {
      // The public headers are in no folder.
      if (line.starts_with(opening) && line.find('/', opening.size()) != std::string::npos) {
        ++includes;
        EXPECT_LE(level(line.substr(opening.size())), level(file)) << file << " has " << line;
        EXPECT_FALSE(file.starts_with("nodes/") && line.starts_with(opening + "engine/")) << file << " has " << line;
      }
    }
  }
  EXPECT_GT(includes, 100);
}

TEST(Structure, OnlyCoreKnowsTheSystemAndTheCompiler) {
  const std::set<std::string> libraries{"httplib.h", "lauxlib.h",   "lua.h",    "lualib.h",    "meshoptimizer.h",
                                        "spng.h",    "stb_image.h", "tiffio.h", "tiny_gltf.h", "tinyexr.h",
                                        "zlib.h",    "zstd.h",      "fmt",      "hwy",         "recastnavigation",
                                        "toml++"};
  const std::filesystem::path root = source_folder() / "src/croft";
  const std::string opening = "#include <";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    const std::string file = entry.path().lexically_relative(root);
    for (const std::string& line : lines_of(entry.is_regular_file() ? read_file(entry) : "")) {
      // The standard's own headers have no ending.
      if (line.starts_with(opening) && line.find(".h>") != std::string::npos && !file.starts_with("core/")) {
        EXPECT_TRUE(libraries.contains(line.substr(opening.size(), line.find_first_of("/>") - opening.size())))
            << file << " has " << line;
      }
      for (const char* extension : {"__int128", "__attribute__", "__builtin_"}) {
        EXPECT_TRUE(line.find(extension) == std::string::npos || file == "core/compiler_types.hpp")
            << file << " has " << line;
      }
    }
  }
}

TEST(Structure, TheLibraryCallsOnlyExactMathsFunctions) {
  const std::set<std::string> exact{"ceil",  "copysign", "fabs",    "fegetenv",  "fesetenv", "floor", "fmod",
                                    "frexp", "ldexp",    "llround", "nextafter", "round",    "sqrt",  "trunc"};
  const std::set<std::string> maths = symbols("--dynamic --defined-only", loaded_maths_library());
  const std::set<std::string> needed = symbols("--undefined-only", build_folder() / "src/libcroft.a");
  ASSERT_TRUE(maths.contains("sin"));
  ASSERT_TRUE(needed.contains("memcpy"));
  for (const std::string& name : needed) {
    const bool allowed =
        exact.contains(name) || (name.ends_with('f') && exact.contains(name.substr(0, name.size() - 1)));
    EXPECT_TRUE(allowed || !maths.contains(name)) << name << " may give other bits on another machine: use maths.hpp";
  }
}

TEST(Structure, TheNodeReferenceIsCurrent) {
  NodeLibrary library(standard_nodes(), standard_subgraphs());
  EXPECT_TRUE(read_file(source_folder() / "docs/nodes.md") == reference_markdown(library.standard_types()))
      << "run ./dev docs";
}

}  // namespace
}  // namespace croft::test
