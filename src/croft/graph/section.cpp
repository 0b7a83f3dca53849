#include "croft/graph/section.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/core/spelling.hpp"

namespace croft {

Section::Section(const Setting& table, std::string title, std::initializer_list<std::string_view> keys,
                 std::vector<Diagnostic>& problems)
    : table_(table), title_(std::move(title)), problems_(problems), known_problems_(problems.size()) {
  if (table.kind != Setting::Kind::map) {
    report(table.where,
           fmt::format("it is {}; it must be a table, such as {{ {} = ... }}", table.written(), *keys.begin()));
  } else {
    for (const Setting& item : table.items) {
      if (std::ranges::count(keys, item.key) == 0) {
        report(item.where, fmt::format("there is no setting {}; {}", in_quotes(item.key),
                                       suggest(item.key, {keys.begin(), keys.end()})));
      }
    }
  }
  misshapen_ = !sound();
}

std::optional<Setting> Section::checked(const Pin& pin) {
  const Setting* given = find(pin.name);
  if (given == nullptr) {
    // What seems to be missing beside a misspelt key is most likely that key.
    if (pin.is_required() && !misshapen_) {
      report(table_.where, fmt::format("{} is missing; add it, as {}", in_quotes(pin.name), parameter_form(pin)));
    }
    return initial_setting(pin);
  }
  std::optional<Setting> result;
  attempt(given->where, [&] {
    check_parameter(pin, *given);
    result = *given;
  });
  return result;
}

Setting Section::table(std::string_view key) {
  const Setting* found = find(key);
  if (found != nullptr && found->kind != Setting::Kind::map) {
    report(found->where, fmt::format("{} must be a table; start it with the line [{}{}]", in_quotes(key), key,
                                     key == "nodes" ? ".NAME" : ""));
  }
  return found != nullptr && found->kind == Setting::Kind::map ? *found : Setting{.where = table_.where};
}

void Section::attempt(const Location& place, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    const Diagnostic& problem = error.diagnostics()[0];
    report(problem.where.line > 0 ? problem.where : place, problem.where.line > 0 ? problem.message : problem.text());
  }
}

void Section::report(const Location& place, std::string_view problem) {
  problems_.push_back({place, title_.empty() ? std::string(problem) : fmt::format("{}: {}", title_, problem)});
}

}  // namespace croft
