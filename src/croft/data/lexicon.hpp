#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace croft {

/// The number that stands for a text in a column: 52 bits of its hash, and 0 for the empty text. It is the same in
/// every tile and run, so texts are compared, copied and digested as numbers.
double text_code(std::string_view text);

/// The texts behind the codes of a column.
class Lexicon {
 public:
  /// Returns the text's code.
  double add(std::string_view text);
  const std::string& text(double code) const;
  const std::map<double, std::string>& texts() const { return texts_; }

 private:
  std::map<double, std::string> texts_;
};

using SharedLexicon = std::shared_ptr<const Lexicon>;

/// A lexicon with the texts of both: one of the two, where that is enough. Either may be null.
SharedLexicon merged(const SharedLexicon& a, const SharedLexicon& b);

}  // namespace croft
