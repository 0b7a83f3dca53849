#include "croft/world/edits/mentions.hpp"

#include <algorithm>
#include <set>

#include "croft/graph/expression/tokens.hpp"
#include "croft/graph/references.hpp"

namespace croft {
namespace {

using expression::Token;

constexpr Param<Expression> kAnyExpression{"", ""};
constexpr Param<std::string> kAnyText{"", ""};

bool is_sum_or_call(std::string_view text) { return text.find_first_of(" ()+*/<>=@$", 1) != std::string_view::npos; }

class MentionFinder {
 public:
  explicit MentionFinder(const WrittenNode& node) : node_(node) {}

  std::vector<Mention> find() {
    for (const Setting& setting : node_.body.items) {
      if (node_.role == WrittenNode::Role::layer && setting.key == "settings") {
        std::ranges::for_each(setting.items, [&](const Setting& inner) { read({setting.key, inner.key}, inner); });
      } else if (node_.role == WrittenNode::Role::layer && setting.key == "within") {
        key_ = {setting.key};
        pin_ = nullptr;
        each_text(setting, false, [&](const std::string& text, bool /*in_map*/) {
          found_.push_back({Mention::Kind::layer, key_, pin_, text, "", {0, text.size()}, {0, text.size()}});
        });
      } else if (node_.role == WrittenNode::Role::node || node_.pin_at({setting.key}) != nullptr) {
        read({setting.key}, setting);
      }
    }
    return std::move(found_);
  }

 private:
  void each_text(const Setting& setting, bool in_map, const std::function<void(const std::string&, bool)>& see) {
    for (std::size_t index = 0; const Setting& item : setting.items) {
      key_.push_back(setting.kind == Setting::Kind::map ? item.key : std::to_string(index++));
      each_text(item, holds_named_values(pin_ != nullptr ? *pin_ : kAnyText, setting), see);
      key_.pop_back();
    }
    if (setting.is_text()) {
      see(setting.text, in_map);
    }
  }

  void read(TomlPath key, const Setting& setting) {
    pin_ = node_.pin_at(key);
    const bool takes_mask = setting.key == (key.size() > 1 ? node_.mask_input : node_.text_of("layers"));
    key_ = std::move(key);
    each_text(setting, false, [&](const std::string& text, bool in_map) {
      if (pin_ == nullptr) {
        const bool is_wire = text.starts_with('@') && !is_sum_or_call(text);
        is_wire ? add_wire(text)
                : add_meant(setting.key == "seed" ? static_cast<const Pin&>(kAnyText) : kAnyExpression, text, in_map);
      } else if (pin_->role != Pin::Role::input) {
        add_meant(*pin_, text, in_map);
      } else if (is_raster_expression(*pin_, setting) || !is_wire(text, takes_mask)) {
        add_meant(kAnyExpression, text, in_map);
      } else {
        add_wire(text);
      }
    });
  }

  // What a network has where its layers' masks go in becomes a term of a product.
  bool is_wire(const std::string& text, bool takes_mask) const {
    if (takes_mask) {
      const std::vector<Token> tokens = expression::tokenize_loosely(text);
      return text.starts_with('@') && (tokens.size() == 2 || (tokens.size() == 4 && tokens[1].text == "."));
    }
    return text.starts_with('@') && !is_raster_expression(Input<Raster>(pin_->name, ""), Setting::of_text(text));
  }

  void add_wire(const std::string& text) {
    WireName name = WireName::from(std::string_view(text).substr(1));
    const TextSpan span{0, std::min(text.find('.'), text.size())};
    found_.push_back(
        {Mention::Kind::node, key_, pin_, std::move(name.node), std::move(name.member), span, {0, text.size()}});
  }

  void add_meant(const Pin& pin, const std::string& text, bool in_map) {
    const TextMeaning meaning = meaning_of(pin, text, in_map);
    if (meaning == TextMeaning::parameter) {
      found_.push_back({Mention::Kind::parameter, key_, pin_, text.substr(1), "", {0, text.size()}, {0, text.size()}});
    } else if (meaning == TextMeaning::expression && text.find_first_of("@$") != std::string::npos) {
      add_terms(expression::tokenize_loosely(text));
    }
  }

  void add_terms(const std::vector<Token>& tokens) {
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
      const Token& token = tokens[at];
      const bool is_node = token.kind == Token::Kind::wire;
      if (is_node || token.kind == Token::Kind::parameter) {
        const bool has_member = is_node && tokens[at + 1].kind == Token::Kind::sign && tokens[at + 1].text == "." &&
                                tokens[at + 2].kind == Token::Kind::name;
        found_.push_back({.kind = is_node ? Mention::Kind::node : Mention::Kind::parameter,
                          .key = key_,
                          .pin = pin_,
                          .name = token.text,
                          .member = has_member ? tokens[at + 2].text : "",
                          .span = {token.offset, token.end},
                          .whole = {token.offset, has_member ? tokens[at + 2].end : token.end},
                          .in_expression = true,
                          .is_alone = tokens.size() == (has_member ? 4 : 2)});
      }
    }
  }

  const WrittenNode& node_;
  TomlPath key_;
  const Pin* pin_ = nullptr;
  std::vector<Mention> found_;
};

std::string name_in_expression(std::string_view name, bool follows_a_sign) {
  const std::vector<Token> tokens = expression::tokenize_loosely((follows_a_sign ? "@" : "") + std::string(name));
  if (tokens[0].kind == (follows_a_sign ? Token::Kind::wire : Token::Kind::name) && tokens[0].text == name) {
    return std::string(name);
  }
  std::string quoted = "`";
  std::ranges::for_each(name, [&](char letter) { quoted.append(letter == '`' ? 2 : 1, letter); });
  return quoted + '`';
}

// False if all of it goes.
bool keep_unchosen(Setting& setting, TomlPath& key, const std::set<TomlPath>& chosen) {
  std::vector<Setting> kept;
  for (std::size_t index = 0; Setting & item : setting.items) {
    key.push_back(setting.kind == Setting::Kind::map ? item.key : std::to_string(index++));
    if (keep_unchosen(item, key, chosen)) {
      kept.push_back(std::move(item));
    }
    key.pop_back();
  }
  const bool is_emptied = setting.kind == Setting::Kind::list && kept.empty() && !setting.items.empty();
  setting.items = std::move(kept);
  return !is_emptied && !chosen.contains(key);
}

}  // namespace

std::vector<Mention> mentions_in(const WrittenNode& node) { return MentionFinder(node).find(); }

std::string wire_text(std::string_view name, std::string_view member, bool in_expression) {
  const bool is_raw = !in_expression && name.find('`') != std::string_view::npos;
  const std::string text = "@" + (is_raw ? std::string(name) : name_in_expression(name, true));
  return member.empty() ? text : text + "." + (in_expression ? name_in_expression(member, false) : std::string(member));
}

std::string parameter_text(std::string_view name, bool in_expression) {
  const std::string plain = "$" + std::string(name);
  const bool stands_alone = !in_expression && meaning_of(kAnyText, plain, false) == TextMeaning::parameter;
  return stands_alone ? plain : "$" + name_in_expression(name, true);
}

std::map<TomlPath, std::string> reworded(const WrittenNode& node, const Rewording& rewording) {
  std::vector<std::optional<std::string>> words(node.mentions.size());
  std::ranges::transform(node.mentions, words.begin(), rewording);
  std::map<TomlPath, std::string> texts;
  // From the back, so that the spans still hold.
  for (std::size_t index = words.size(); index-- > 0;) {
    if (const Mention& mention = node.mentions[index]; words[index]) {
      std::string& text = texts.try_emplace(mention.key, setting_at(node.body, mention.key)->text).first->second;
      text.replace(mention.whole.begin, mention.whole.end - mention.whole.begin, *words[index]);
    }
  }
  return texts;
}

void reword(Draft& draft, const WrittenNode& node, const Rewording& rewording) {
  for (auto& [key, text] : reworded(node, rewording)) {
    node.set(draft, key, Setting::of_text(std::move(text)));
  }
}

std::string with_name(const WrittenNode& node, const Mention& mention, std::string_view name) {
  const std::string rest(TextSpan{mention.span.end, mention.whole.end}.in(setting_at(node.body, mention.key)->text));
  return mention.kind == Mention::Kind::layer  ? std::string(name)
         : mention.kind == Mention::Kind::node ? wire_text(name, "", mention.in_expression) + rest
                                               : parameter_text(name, mention.in_expression);
}

void remove_mentions(Draft& draft, const WrittenNode& node, const std::function<bool(const Mention&)>& is_chosen) {
  std::set<TomlPath> chosen;
  std::set<std::string> keys;
  for (const Mention& mention : node.mentions) {
    if (is_chosen(mention)) {
      chosen.insert(mention.key);
      keys.insert(mention.key[0]);
    }
  }
  for (const std::string& own : keys) {
    TomlPath key{own};
    Setting rest = *node.body.find(own);
    if (keep_unchosen(rest, key, chosen)) {
      node.set(draft, key, rest);
    } else {
      // An output with no wires is still an output.
      const bool is_output = node.role == WrittenNode::Role::output;
      node.set(draft, key, is_output ? std::optional(Setting{.kind = Setting::Kind::list}) : std::nullopt);
    }
  }
}

}  // namespace croft
