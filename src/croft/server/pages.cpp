#include "croft/server/pages.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace croft::server {
namespace {

constexpr std::size_t kFullOutbox = std::size_t{16} << 20;

}  // namespace

void Outbox::send(const std::string& topic, Frame frame) {
  const std::scoped_lock lock(mutex_);
  if (const auto old = std::ranges::find(waiting_, topic, &std::pair<std::string, Frame>::first);
      old != waiting_.end() && !topic.empty()) {
    bytes_ -= old->second->size();
    waiting_.erase(old);
  }
  bytes_ += frame->size();
  waiting_.emplace_back(topic, std::move(frame));
  arrived_.notify_one();
}

Frame Outbox::take(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  if (!arrived_.wait_for(lock, patience, [&] { return !waiting_.empty(); })) {
    return nullptr;
  }
  Frame frame = std::move(waiting_.front().second);
  waiting_.pop_front();
  bytes_ -= frame->size();
  return frame;
}

bool Outbox::is_full() const {
  const std::scoped_lock lock(mutex_);
  return bytes_ > kFullOutbox;
}

std::shared_ptr<Outbox> Pages::open(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (open_.size() == kMostPages || open_.contains(id)) {
    throw Error(open_.contains(id) ? "that page is open already; choose another id"
                                   : fmt::format("{} pages are open already; close one", kMostPages));
  }
  auto outbox = std::make_shared<Outbox>();
  std::ranges::for_each(announced_, [&](const auto& entry) { outbox->send(entry.first, entry.second); });
  return open_[id] = std::move(outbox);
}

void Pages::close(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  open_.erase(id);
}

void Pages::announce(const std::string& topic, const Frame& frame) {
  const std::scoped_lock lock(mutex_);
  announced_[topic] = frame;
  std::ranges::for_each(open_, [&](const auto& page) { page.second->send(topic, frame); });
}

void Pages::retract(const std::string& start_of_topics) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(announced_, [&](const auto& entry) { return entry.first.starts_with(start_of_topics); });
}

}  // namespace croft::server
