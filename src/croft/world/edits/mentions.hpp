#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/world/edits/written_node.hpp"

namespace croft {

/// In the order written. Where a setting is unknown or badly written, it finds what was most likely meant.
std::vector<Mention> mentions_in(const WrittenNode& node);

/// `@name`, `@name.member` or `$name`, in backquotes where an expression would need them.
std::string wire_text(std::string_view name, std::string_view member, bool in_expression);
std::string parameter_text(std::string_view name, bool in_expression);

/// What takes the place of a mention's `whole`, or nothing to leave it.
using Rewording = std::function<std::optional<std::string>(const Mention&)>;
/// The texts that change, by their paths from the node's table.
std::map<TomlPath, std::string> reworded(const WrittenNode& node, const Rewording& rewording);
void reword(Draft& draft, const WrittenNode& node, const Rewording& rewording);

/// The mention as it would be of another name, with all else as it is written.
std::string with_name(const WrittenNode& node, const Mention& mention, std::string_view name);

/// Takes out the chosen mentions, each of which is alone in its text. A list that this empties goes too.
void remove_mentions(Draft& draft, const WrittenNode& node, const std::function<bool(const Mention&)>& is_chosen);

}  // namespace croft
