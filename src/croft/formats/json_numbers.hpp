#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <utility>

namespace croft {

/// A number of nlohmann's as a T, without its fraction. The library's own conversion casts blindly; this throws one of
/// its exceptions if the number does not fit.
template <std::integral T, class Json>
T whole_from(const Json& json) {
  const auto number = json.template get<double>();
  // Adding 1 gives a power of two, whether or not the greatest T was rounded to one.
  const bool fits = json.is_number_unsigned()  ? std::in_range<T>(json.template get<std::uint64_t>())
                    : json.is_number_integer() ? std::in_range<T>(json.template get<std::int64_t>())
                                               : number >= static_cast<double>(std::numeric_limits<T>::min()) &&
                                                     number < static_cast<double>(std::numeric_limits<T>::max()) + 1;
  if (!fits) {
    throw Json::out_of_range::create(406, "the number " + json.dump() + " is out of range", nullptr);
  }
  return json.template get<T>();
}

/// The same of a member that may be missing.
template <std::integral T, class Json>
T whole_from(const Json& object, const char* key, T otherwise) {
  return object.contains(key) ? whole_from<T>(object.at(key)) : otherwise;
}

}  // namespace croft
