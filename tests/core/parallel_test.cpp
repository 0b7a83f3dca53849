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

}  // namespace
}  // namespace croft::test
