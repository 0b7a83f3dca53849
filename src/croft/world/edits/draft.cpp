#include "croft/world/edits/draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/world/includes.hpp"

namespace croft {

TomlText& Draft::text(const std::filesystem::path& file) {
  auto found = opened_.find(file);
  if (found == opened_.end()) {
    std::string bytes = files_.version(file) ? files_.read(file) : fmt::format("format = {}\n", kWorldFormat);
    const std::string text = decode_text(bytes);
    found = opened_.emplace(file, Opened{std::move(bytes), text, {text, utf8(file)}}).first;
  }
  if (auto waiting = waiting_.extract(file)) {
    found->second.text.change(std::move(waiting.mapped()));
  }
  return found->second.text;
}

void Draft::write(const std::filesystem::path& file, std::optional<std::string> bytes) {
  files_ = files_.with(file, std::move(bytes));
}

FileView Draft::finished() {
  while (!waiting_.empty()) {
    text(std::filesystem::path(waiting_.begin()->first));
  }
  for (const auto& [file, opened] : std::exchange(opened_, {})) {
    if (opened.text.text() != opened.first_text) {
      write(file, encode_text(opened.text.text(), opened.bytes));
    }
  }
  return files_;
}

Setting keyed(std::string key, Setting value) {
  value.key = std::move(key);
  return value;
}

Setting text_setting(std::string key, std::string text) {
  return keyed(std::move(key), Setting::of_text(std::move(text)));
}

Setting truth(bool value) { return {.kind = Setting::Kind::boolean, .number = value ? 1.0 : 0.0}; }

Setting list_of_texts(const std::vector<std::string>& texts) {
  Setting list{.kind = Setting::Kind::list};
  std::ranges::transform(texts, std::back_inserter(list.items), Setting::of_text);
  return list;
}

std::vector<std::string> texts_of(const Setting* setting) {
  if (setting == nullptr) {
    return {};
  }
  if (setting->is_text()) {
    return {setting->text};
  }
  std::vector<std::string> texts(setting->items.size());
  std::ranges::transform(setting->items, texts.begin(), &Setting::text);
  return texts;
}

Setting list_of_numbers(std::initializer_list<double> numbers) {
  Setting list{.kind = Setting::Kind::list};
  std::ranges::transform(numbers, std::back_inserter(list.items), Setting::of_number);
  return list;
}

Setting value_from_toml(std::string_view text) {
  Setting root;
  try {
    root = parse_toml("value = " + std::string(text), "");
  } catch (const Error& error) {
    throw Error(error.diagnostics()[0].message);
  }
  if (root.items.size() != 1) {
    throw Error("this is more than one value; put them in [brackets]");
  }
  root.place_at({});
  return keyed("", std::move(root.items[0]));
}

}  // namespace croft
