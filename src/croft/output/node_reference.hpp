#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "croft/graph/node.hpp"

namespace croft {

/// By family, in the order of the reference, and then by name.
std::vector<const NodeType*> in_reference_order(NodeTypes types);

/// A row of name, what it takes or gives, default and meaning for each pin, under a row of titles.
std::vector<std::vector<std::string>> pin_rows(const NodeType& type);

std::string reference_markdown(NodeTypes types);
std::string reference_json(NodeTypes types);
/// One entry of that.
nlohmann::ordered_json type_json(const NodeType& type);

}  // namespace croft
