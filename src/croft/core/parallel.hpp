#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace croft {

/// The threads that this process may use.
int available_threads();

/// Runs `work`, with the parallel loops inside it spread over `threads` threads (0: all available), each in the
/// standard floating-point mode.
void with_threads(int threads, const std::function<void()>& work);

/// Calls `work` for each index below `count`, in any order. The first exception stops the rest and is rethrown.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// What remains of a piece of work once its parallel part is done.
using InOrder = std::function<void()>;

/// Calls `work` for each index in parallel, and what it returns one at a time in index order. Only a few results wait
/// at once, so memory does not grow with `count`.
void parallel_in_order(std::size_t count, const std::function<InOrder(std::size_t)>& work);

/// Runs something once. Threads that arrive meanwhile help with its parallel loops. After a throw, the next call tries
/// again.
class Once {
 public:
  Once();
  ~Once();
  void call(const std::function<void()>& work);

 private:
  struct Flag;
  std::unique_ptr<Flag> flag_;
};

}  // namespace croft
