#pragma once

#include <gmock/gmock.h>

#include "support/test_world.hpp"

namespace croft::test {

/// The script `scripts/mine.lua` as the node "it", beside things to wire it to.
class ScriptWorld : public TestWorld {
 public:
  explicit ScriptWorld(std::string_view script, std::string_view settings = R"(points = "@crowd")",
                       std::string_view more_nodes = "")
      : TestWorld(std::string(kNodes) + std::string(more_nodes) + "\n[nodes.it]\ntype = \"mine\"\n" +
                  std::string(settings)) {
    write("scripts/mine.lua", script);
  }

  /// The text of the Error that reading its first output throws, or "no error".
  std::string fault() {
    try {
      data("it");
    } catch (const Error& error) {
      const Diagnostic& first = error.diagnostics()[0];
      return Diagnostic{{std::filesystem::path(first.where.file).filename(), first.where.line}, first.message}.text();
    }
    return "no error";
  }

 private:
  static constexpr std::string_view kNodes = R"toml([nodes]
ground = { type = "formula", value = "x / 2 + y / 4" }
sown = { type = "scatter", surface = "@ground", density = 0.03 }
crowd = { type = "set", points = "@sown", values = { age = "floor(random(0, 80))", kind = "if(x < 50, 'pine', 'oak')" } }
few = { type = "points", at = [[10, 10, 1], [40, 50, 2], [90, 20, 3]] }
yard = { type = "curve", through = [[20, 20, 0], [60, 20, 0], [60, 50, 0], [20, 50, 0]], closed = true, width = 2 }
)toml";
};

/// What a Lua expression comes to inside a node's function, as text; or else the error.
inline std::string lua_value(const std::string& expression, const std::string& before = "") {
  ScriptWorld world(before + R"( node.output("rows", "table") node.attribute("value", "string") )" +
                        "node.whole(function() outputs.rows:add { value = tostring(" + expression + ") } end)",
                    "");
  const std::string fault = world.fault();
  return fault != "no error" ? fault : std::get<Table>(world.data("it")).attributes.find("value")->text(0);
}

}  // namespace croft::test
