#pragma once

#include <optional>

#include "croft/algorithms/curves/grammar.hpp"
#include "croft/graph/node_settings.hpp"

/// The settings with which modules and their order are written.
namespace croft::nodes::written_grammar {

inline constexpr Param<Metres> kLength{"length",
                                       "Of a piece; with a `pattern`, of each module that gives none.",
                                       {.min = 0.001, .max = 1e6, .unit = "m", .otherwise = "its asset's X extent"}};
inline constexpr Param<Setting> kPattern{
    "pattern",
    "The modules of each span, named as in `modules` or as assets. Unless a part of it fills the span, the whole does.",
    {.otherwise = "plain pieces of `length`",
     .form = "a name, [a, b, ...], { repeat = a }, { repeat = a, count = 3 } or { choose = { a = 3, b = 1 } }"}};
inline constexpr Param<Setting> kModules{
    "modules",
    "Modules that are more than an asset's name. Each may have an `asset`, a `length`, `stretch = false`, and "
    "`empty = true` for a gap.",
    {.otherwise = "none", .form = "{ name = { asset = ..., length = ... }, ... }"}};
inline constexpr Param<std::string> kPost{
    "post", "A module to stand at both ends of every piece. It takes no room.", {.otherwise = "none"}};
inline constexpr Param<std::string> kCornerPost{
    "corner_post", "The one to stand at corners, and at the ends of an open curve.", {.otherwise = "`post`"}};

struct WrittenGrammar {
  Grammar grammar;
  std::optional<Module> post, corner_post;
};

/// Throws an Error with a line.
WrittenGrammar read_grammar(const NodeSettings& settings);

}  // namespace croft::nodes::written_grammar
