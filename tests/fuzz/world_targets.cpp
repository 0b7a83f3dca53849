#include <fmt/core.h>

#include "croft/core/files.hpp"
#include "croft/graph/expression/syntax.hpp"
#include "croft/world/merging/merge_file.hpp"
#include "fuzz/targets.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

constexpr std::string_view kFuzzHead = R"(format = 1
world = { bounds = [-4, -4, 4, 4], spacing = 2 }
params.p = { default = 2 }
assets = { a = { primitive = "box" }, b = { primitive = "cone", size = 2 } }
[nodes]
)";

Document document_of(std::string_view text) {
  return read_document(fuzz_folder() / "world.toml", view_with("world.toml", text));
}

void build_nodes(std::string_view nodes) {
  World world(document_of(fmt::format("{}{}", kFuzzHead, nodes)), {.evaluation = {.threads = 1}});
  world.build(world.whole());
}

void fuzz_expression(std::string_view bytes) {
  expression::parse(bytes);
  build_nodes(fmt::format(R"(r = {{ type = "formula", value = "x - y" }}
seeds = {{ type = "scatter", density = 0.2 }}
named = {{ type = "set", points = "@seeds", values = {{ n = "x", t = "'oak'" }} }}
subject = {{ type = "set", points = "@named", values = {{ v = '''{} ''' }} }}
out = {{ type = "spawn", points = "@subject", assets = "a" }})",
                          bytes));
}

std::vector<std::string> expression_seeds() {
  return {"-x * (y + 1.5e2) / $p - @r", "x < 3 and not (z >= density or n != 2)",
          "clamp(lerp(min(x, y), max(abs(x), 1), smoothstep(0, 1, z)), floor(sqrt(2)), pow(sin(x), 2) + cos(y))",
          "t == 'oak'", "atan2(position.x, scale.z)"};
}

void fuzz_grammar(std::string_view bytes) {
  build_nodes(fmt::format(R"(line = {{ type = "curve", through = [[-3, -3], [3, -3], [3, 3]] }}
out = {{ type = "spawn", points = "@subject" }}
[nodes.subject]
type = "fit_along"
curves = "@line"
{})",
                          bytes));
}

std::vector<std::string> grammar_seeds() {
  return {R"(pattern = [{ repeat = { choose = { a = 3, b = 1 } } }, "g", { repeat = ["a", "b"], count = 2 }]
modules = { g = { length = 0.5, stretch = false, empty = true }, h = { asset = "a" } }
corner_post = "b")",
          "pattern = \"a\"\npost = \"b\"\nlength = 2\nstretch = false\nside = \"left\""};
}

// Planning may evaluate what the file asks for, at any cost, so only the graph is checked.
void fuzz_world(std::string_view bytes) {
  const std::string text(bytes);
  const std::string base = text.substr(0, text.size() / 2), other = text.substr(text.size() / 4);
  merging::merge_file({base, text, other}, fuzz_folder() / "world.toml");
  const World world(document_of(text), {});
}

std::vector<std::string> world_seeds() {
  return {read_file(source_folder() / "tests/frozen/format_1/world.toml"),
          read_file(source_folder() / "bench/worlds/scatter.toml")};
}

constexpr std::array<std::string_view, 8> kStoredFiles{
    "curves/path.toml", "overrides/0_0.toml",     "paint/stones/tiles.toml",  "baked/posts.toml",
    "baked/posts.csv",  "baked/path/000001.toml", "greybox/blocks/main.toml", "greybox/overrides/0_0.toml"};

// The first byte says which file of a frozen world the rest stands for.
void fuzz_stored(std::string_view bytes) {
  const std::filesystem::path frozen = real_path(source_folder() / "tests/frozen/format_1");
  const std::string_view name =
      kStoredFiles[bytes.empty() ? 0 : static_cast<unsigned char>(bytes[0]) % kStoredFiles.size()];
  const FileView files =
      FileView::confined_to({&frozen, 1}).with(frozen / name, std::string(bytes.substr(bytes.empty() ? 0 : 1)));
  World world(read_document(frozen / (name.starts_with("greybox") ? "greybox/world.toml" : "world.toml"), files),
              {.evaluation = {.threads = 1}});
  world.build(world.whole());
}

std::vector<std::string> stored_seeds() {
  std::vector<std::string> seeds;
  seeds.reserve(kStoredFiles.size());
  for (const std::string_view name : kStoredFiles) {
    seeds.push_back(static_cast<char>(seeds.size()) + read_file(source_folder() / "tests/frozen/format_1" / name));
  }
  return seeds;
}

}  // namespace

std::vector<FuzzTarget> world_targets() {
  return {{"expression", fuzz_expression, expression_seeds},
          {"grammar", fuzz_grammar, grammar_seeds},
          {"world", fuzz_world, world_seeds},
          {"stored", fuzz_stored, stored_seeds}};
}

}  // namespace croft::test
