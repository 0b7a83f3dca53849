#include "croft/server/team/presence.hpp"

#include <nlohmann/json.hpp>

namespace croft::server {

void Presence::arrive(const std::string& page, const Member& member) {
  const std::scoped_lock lock(mutex_);
  people_[page] = {member, ++arrivals_};
  has_changed_ = true;
}

void Presence::look(const std::string& page, Vec3 focus, const std::string& inspected) {
  constexpr std::size_t kLongestName = 200;
  const std::scoped_lock lock(mutex_);
  if (const auto person = people_.find(page); person != people_.end()) {
    person->second.focus = focus;
    person->second.inspected = inspected.substr(0, kLongestName);
    has_changed_ = true;
  }
}

void Presence::leave(const std::string& page) {
  const std::scoped_lock lock(mutex_);
  has_changed_ |= people_.erase(page) > 0;
}

void Presence::announce() {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(has_changed_, false)) {
    return;
  }
  Json message{{"kind", "people"}, {"people", Json::array()}};
  for (const auto& [page, person] : people_) {
    Json& entry = message["people"].emplace_back(Json{{"number", person.number},
                                                      {"name", person.member.name},
                                                      {"mayEdit", person.member.may_edit},
                                                      {"inspects", person.inspected}});
    if (person.focus) {
      entry["focus"] = vector_json(*person.focus);
    }
  }
  pages_.announce("people", frame_of(message));
}

}  // namespace croft::server
