#include "croft/core/parallel.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "croft/core/error.hpp"

namespace croft::test {
namespace {

TEST(Parallel, ResultsThatAreWaitingAreFreedWhenEarlierWorkFails) {
  const auto held = std::make_shared<int>();
  std::atomic<int> started;
  const auto work = [&](std::size_t index) -> InOrder {
    if (index > 0) {
      ++started;
      return [held] { ++*held; };
    }
    while (started < 4) {
      std::this_thread::yield();
    }
    throw Error("the first fails");
  };
  EXPECT_THROW(with_threads(2, [&] { parallel_in_order(100, work); }), Error);
  EXPECT_EQ(*held, 0);
  EXPECT_EQ(held.use_count(), 1);
}

// Each of two turns ends only once the other has begun, or gives up after a minute.
std::function<void(std::size_t)> meeting(std::atomic<int>& arrived, std::atomic<int>& met) {
  return [&](std::size_t /*index*/) {
    ++arrived;
    for (int tries = 0; arrived < 2 && tries < 60'000; ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    met += arrived == 2 ? 1 : 0;
  };
}

TEST(Parallel, AThreadThatWaitsForAOnceHelpsWithItsLoop) {
  Once once;
  std::atomic<int> outside, inside, met;
  with_threads(2, [&] {
    parallel_for(2, [&](std::size_t index) {
      meeting(outside, met)(index);
      once.call([&] { parallel_for(2, meeting(inside, met)); });
    });
  });
  EXPECT_EQ(met, 4);
}

}  // namespace
}  // namespace croft::test
