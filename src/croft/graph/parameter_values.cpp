#include <algorithm>
#include <filesystem>

#include "croft/core/paths.hpp"
#include "croft/graph/parameters.hpp"

namespace croft {
namespace {

// Adding 0 turns -0 into 0.
double number_at(const Setting& setting, std::size_t index) {
  return (setting.is_number() ? setting : setting.items[index]).number + 0.0;
}

}  // namespace

template <>
double parameter_value(const Setting& setting) {
  return number_at(setting, 0);
}

template <>
int parameter_value(const Setting& setting) {
  return static_cast<int>(setting.number);
}

template <>
bool parameter_value(const Setting& setting) {
  return setting.number != 0;
}

template <>
Range parameter_value(const Setting& setting) {
  return {number_at(setting, 0), number_at(setting, 1)};
}

template <>
Vec2 parameter_value(const Setting& setting) {
  return {number_at(setting, 0), number_at(setting, 1)};
}

template <>
Vec3 parameter_value(const Setting& setting) {
  return {number_at(setting, 0), number_at(setting, 1), number_at(setting, 2)};
}

template <>
Region parameter_value(const Setting& setting) {
  return {number_at(setting, 0), number_at(setting, 1), number_at(setting, 2), number_at(setting, 3)};
}

template <>
std::string parameter_value(const Setting& setting) {
  return setting.text;
}

std::string portable_path(std::string_view written) {
  constexpr std::string_view kEscaped = "\b\t\n\f\r", kLetters = "btnfr";
  std::string path;
  for (const char letter : written) {
    const std::size_t escape = kEscaped.find(letter);
    path += escape != std::string_view::npos ? std::string{'/', kLetters[escape]}
                                             : std::string{letter == '\\' ? '/' : letter};
  }
  return path;
}

template <>
FilePath parameter_value(const Setting& setting) {
  const std::string path = portable_path(setting.text);
  const std::filesystem::path folder = utf8_path(setting.where.file).parent_path();
  // A file that is not saved yet may lie in a folder that is not there, and the system finds no way out of that.
  std::error_code unknown;
  const bool leaves_nothing = path.starts_with("..") && !std::filesystem::exists(folder, unknown);
  return {utf8(leaves_nothing ? (folder / utf8_path(path)).lexically_normal() : folder / utf8_path(path))};
}

template <>
Weights parameter_value(const Setting& setting) {
  Weights weights;
  for (const Setting& item : setting.is_text() ? std::span(&setting, 1) : std::span(setting.items)) {
    weights.push_back(item.is_text() ? Weight{item.text, 1, item.where} : Weight{item.key, item.number, item.where});
  }
  // So that the order in which they are written changes nothing.
  std::ranges::stable_sort(weights, {}, &Weight::name);
  return weights;
}

template <>
Texts parameter_value(const Setting& setting) {
  Texts texts;
  std::ranges::transform(setting.is_text() ? std::span(&setting, 1) : std::span(setting.items),
                         std::back_inserter(texts), &Setting::text);
  return texts;
}

template <>
Places parameter_value(const Setting& setting) {
  Places places;
  for (const Setting& item : setting.items) {
    const bool detailed = item.kind == Setting::Kind::map;
    const Setting& at = detailed ? *item.find("at") : item;
    Place place{{number_at(at, 0), number_at(at, 1), at.items.size() > 2 ? number_at(at, 2) : 0},
                detailed ? item : Setting{.where = item.where}};
    std::erase_if(place.details.items, [](const Setting& detail) { return detail.key == "at"; });
    places.push_back(std::move(place));
  }
  return places;
}

template <>
Ramp parameter_value(const Setting& setting) {
  Ramp ramp{.of_vectors = !setting.items[0].items[1].is_number()};
  for (const Setting& stop : setting.items) {
    ramp.stops.push_back({number_at(stop, 0), parameter_value<Vec3>(stop.items[1])});
  }
  return ramp;
}

template <>
Setting parameter_value(const Setting& setting) {
  return setting;
}

}  // namespace croft
