#include <fmt/format.h>

#include "croft/core/spelling.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::switch_case {
namespace {

constexpr Param<Setting> kOn{
    "on", "Which case to take.", {.form = R"(a text, a number, true or false; or a "$parameter" or "@value")"}};
constexpr AnyInput kCases{
    "cases", "A table of wires by the value of `on`, or a list that is counted from 0.", {.lazy = true}};
constexpr AnyInput kOtherwise{
    "otherwise", "What is taken if no case fits; `[]` for nothing.", {.otherwise = "that is an error", .lazy = true}};
constexpr AnyOutput kTaken{"taken", "The items of that case. An output node that is a case is built only if taken."};

std::string case_name(const Setting& on) { return on.is_text() ? on.text : fmt::to_string(on.number + 0.0); }

void route(Routing& routing) {
  const Setting on = routing[kOn];
  const Setting cases = routing.setting(kCases);
  if (!on.items.empty() || cases.is_text()) {
    routing.fail(cases.is_text() ? static_cast<const Pin&>(kCases) : kOn,
                 R"(write one value and a wire for each case, as in on = "$season", cases = { summer = "@leaves" })");
  }
  std::vector<std::string> names;
  for (const Setting& wires : cases.items) {
    const std::string& name =
        names.emplace_back(cases.kind == Setting::Kind::map ? wires.key : fmt::to_string(names.size()));
    if (name == case_name(on) || (!on.is_text() && name == (on.number != 0 ? "true" : "false"))) {
      routing.set(kTaken, routing.take(kCases, wires));
      return;
    }
  }
  if (!routing.given(kOtherwise)) {
    routing.fail(kOn, fmt::format(R"(there is no case for {}, and no "otherwise"; {})", on.written(),
                                  names.empty() ? "add one" : suggest(case_name(on), names)));
  }
  routing.set(kTaken, routing.take(kOtherwise, routing.setting(kOtherwise)));
}

}  // namespace

extern const NodeType kType{
    .name = "switch",
    .family = "Values and flow",
    .summary = "Hands on one of several wires. What only the others need is neither planned nor evaluated.",
    .pins = {kOn, kCases, kOtherwise, kTaken},
    .example = R"(on = "$gap > 1"
cases = { true = "@crowd", false = "@sown" })",
    .route = route,
};

}  // namespace croft::nodes::switch_case
