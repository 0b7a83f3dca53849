#pragma once

#include <deque>
#include <memory>

#include "croft/graph/node.hpp"
#include "croft/script/declaration.hpp"

namespace croft::script {

/// A Lua file as a type of node. Its type points into it, so it stays where it is.
struct Script {
  /// Runs the file, for its declaration. Throws an Error at its line.
  Script(const std::string& file, std::string_view bytes);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;

  Source source;
  Declaration declared;
  /// In the order of their declarations.
  std::deque<Pin> inputs, parameters, outputs;
  NodeType type;

 private:
  std::string_view kept(std::string text) { return texts_.emplace_back(std::move(text)); }
  Pin parameter_pin(const DeclaredParameter& parameter);

  std::deque<std::string> texts_;
  std::deque<std::vector<std::string_view>> choices_;
};

/// Forms that read their inputs whole take this too.
inline constexpr Param<Region> kScriptArea{
    "area",
    "Where it reads points and rasters.",
    {.min = -kWorldLimit,
     .max = kWorldLimit,
     .unit = "m",
     .otherwise = "all of points that have an end, and else the world's bounds"}};

}  // namespace croft::script
