#include "croft/data/lexicon.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/core/hash.hpp"

namespace croft {

double text_code(std::string_view text) { return text.empty() ? 0 : static_cast<double>(hash_text(text) >> 12) + 1; }

double Lexicon::add(std::string_view text) {
  const double code = text_code(text);
  const auto [entry, added] = texts_.try_emplace(code, text);
  if (!added && entry->second != text) {
    throw Error(fmt::format(R"(the texts "{}" and "{}" have the same hash; change one of them)", entry->second, text));
  }
  return code;
}

const std::string& Lexicon::text(double code) const {
  static const std::string none;
  const auto entry = texts_.find(code);
  ensure(entry != texts_.end() || code == 0, "a text column's codes are in its lexicon");
  return entry != texts_.end() ? entry->second : none;
}

SharedLexicon merged(const SharedLexicon& a, const SharedLexicon& b) {
  if (!a || !b || a == b) {
    return a ? a : b;
  }
  if (std::ranges::includes(a->texts(), b->texts())) {
    return a;
  }
  auto both = std::make_shared<Lexicon>(*b);
  for (const auto& [code, text] : a->texts()) {
    both->add(text);
  }
  return both;
}

}  // namespace croft
