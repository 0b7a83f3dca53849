#include "croft/world/merging/pieces.hpp"

#include "croft/world/toml_spans.hpp"

namespace croft::merging {
namespace {

class PieceReader {
 public:
  explicit PieceReader(std::string_view text) : text_(text), places_(places_in(text)) {}

  Piece file() {
    Piece all{.inner = {Piece()}};
    std::size_t end = 0;
    while (next_ < places_.size()) {
      const TomlPlace& place = places_[next_++];
      Piece piece = place.is_heading() ? heading(place) : with_value(place);
      piece.lead = between(end, place.whole.begin);
      end = place.whole.end;
      piece.tail = between(place.whole.begin + piece.head.size() + piece.value.size(), end);
      (place.is_heading() ? all : all.inner.back()).inner.push_back(std::move(piece));
    }
    all.closing = between(end, text_.size());
    return all;
  }

 private:
  std::string between(std::size_t begin, std::size_t end) const { return std::string(TextSpan{begin, end}.in(text_)); }

  Piece heading(const TomlPlace& place) const {
    const std::size_t end = text_.find_first_not_of(']', text_.find(']', place.keys.back().span.end));
    return {.path = place.path, .head = between(place.whole.begin, end)};
  }

  Piece with_value(const TomlPlace& place) {
    Piece piece{.path = place.path,
                .head = between(place.whole.begin, place.value.begin),
                .value = std::string(place.value.in(text_))};
    if (piece.value[0] != '[' && piece.value[0] != '{') {
      return piece;
    }
    std::size_t end = place.value.begin + 1;
    while (next_ < places_.size() && places_[next_].whole.begin < place.value.end) {
      const TomlPlace& item = places_[next_++];
      std::string lead = share_gap(between(end, item.whole.begin), piece);
      piece.inner.push_back(with_value(item));
      piece.inner.back().lead = std::move(lead);
      end = item.value.end;
    }
    const std::string gap = between(end, place.value.end - 1);
    piece.has_last_comma = find_outside(gap, 0, ",") < gap.size();
    piece.closing = share_gap(gap, piece);
    return piece;
  }

  // Gives the item before a gap the comment on its line, and returns the rest.
  static std::string share_gap(std::string gap, Piece& brackets) {
    gap.erase(find_outside(gap, 0, ","), 1);
    const std::size_t line_end = gap.find_first_of("\r\n");
    if (brackets.inner.empty() || gap.find('#') >= line_end) {
      return gap;
    }
    brackets.inner.back().tail = gap.substr(0, line_end);
    return gap.substr(line_end);
  }

  std::string_view text_;
  std::vector<TomlPlace> places_;
  std::size_t next_ = 0;
};

}  // namespace

Piece pieces_of(std::string_view text) { return PieceReader(text).file(); }

}  // namespace croft::merging
