// The only file that includes oneTBB, whose headers are slow to compile.
#include "croft/core/parallel.hpp"

#include <tbb/collaborative_call_once.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <optional>
#include <utility>
#include <vector>

#include "croft/core/float_mode.hpp"

#ifdef CROFT_TELL_ORDER
#include <sanitizer/tsan_interface.h>

// It sees these libraries' own calls of memcmp and the like, but not the atomics that order them, nor the guards of
// their static variables.
extern "C" const char* __tsan_default_suppressions() {
  return "called_from_lib:libtbb.so\ncalled_from_lib:libcpp-httplib.so\n";
}
#endif

namespace croft {
namespace {

// Tells ThreadSanitizer what oneTBB guarantees: all that a thread did before it `gave` comes before what another does
// after it `took`. In other builds it does nothing.
struct Handover {
#ifdef CROFT_TELL_ORDER
  void give() { __tsan_release(this); }
  void take() { __tsan_acquire(this); }
#else
  void give() {}
  void take() {}
#endif
};

// For work that another thread has started, and waits for.
class Turn {
 public:
  Turn(Handover& start, Handover& end) : end_(end) { start.take(); }
  ~Turn() { end_.give(); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  Handover& end_;
};

// For the thread that starts such work, and waits for it.
struct Fork {
  Fork() { start.give(); }
  ~Fork() { end.take(); }
  Fork(const Fork&) = delete;
  Fork& operator=(const Fork&) = delete;

  Handover start, end;
};

// A loop with a context of its own is not cut short when an enclosing loop fails. If it were, it would return with half
// its work done, and that half could be cached. Its threads also take on the caller's floating-point mode.
tbb::task_group_context own_context() {
  return {tbb::task_group_context::isolated, tbb::task_group_context::fp_settings};
}

// Whether this thread is in the work of a `Once`, and in no loop within that.
thread_local bool is_just_in_once = false;

class JustInOnce {
 public:
  explicit JustInOnce(bool is_so) : before_(std::exchange(is_just_in_once, is_so)) {}
  ~JustInOnce() { is_just_in_once = before_; }
  JustInOnce(const JustInOnce&) = delete;
  JustInOnce& operator=(const JustInOnce&) = delete;

 private:
  bool before_;
};

// So that a thread which waits for the loop takes up no outer task, which might wait in turn for what it left
// unfinished. The work of a `Once` is isolated already, and those who wait for that could not help in an isolation of
// the loop's own.
template <class Loop>
void run_isolated(const Loop& loop) {
  const bool is_isolated = is_just_in_once;
  const JustInOnce no_longer(false);
  is_isolated ? loop() : tbb::this_task_arena::isolate(loop);
}

}  // namespace

int available_threads() { return tbb::info::default_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
  std::optional<tbb::global_control> more_than_cores;
  if (threads > available_threads()) {
    more_than_cores.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  // Before the arena is made, since it remembers the mode and gives it to the threads that enter it.
  const StandardFloatMode mode;
  tbb::task_arena arena(threads > 0 ? threads : available_threads());
  const JustInOnce in_another_arena(false);
  arena.execute(work);
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  Fork fork;
  const auto work_on = [&](std::size_t index) {
    const Turn turn(fork.start, fork.end);
    work(index);
  };
  run_isolated([&] {
    tbb::task_group_context context = own_context();
    tbb::parallel_for(std::size_t{0}, count, work_on, context);
  });
}

void parallel_in_order(std::size_t count, const std::function<InOrder(std::size_t)>& work) {
  std::size_t next = 0;
  const auto deal = [&](tbb::flow_control& control) {
    if (next == count) {
      control.stop();
    }
    return next++;
  };
  struct Waiting {
    InOrder rest;
    Handover turn;
  };
  // Only indices go through the pipeline, which does not destroy what is in it when a stage throws.
  std::vector<Waiting> ring(4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
  Fork fork;
  Handover last_finished;
  const auto start = [&](std::size_t index) {
    const Turn turn(fork.start, fork.end);
    Waiting& waiting = ring[index % ring.size()];
    const Turn in_slot(waiting.turn, waiting.turn);
    waiting.rest = work(index);
    return index;
  };
  const auto finish = [&](std::size_t index) {
    const Turn turn(fork.start, fork.end);
    Waiting& waiting = ring[index % ring.size()];
    const Turn in_slot(waiting.turn, waiting.turn), in_order(last_finished, last_finished);
    if (const InOrder rest = std::exchange(waiting.rest, nullptr)) {
      rest();
    }
  };
  run_isolated([&] {
    tbb::task_group_context context = own_context();
    tbb::parallel_pipeline(ring.size(),
                           tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, deal) &
                               tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, start) &
                               tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, finish),
                           context);
  });
}

struct Once::Flag {
  tbb::collaborative_once_flag flag;
  Handover done;
};

Once::Once() : flag_(std::make_unique<Flag>()) {}
Once::~Once() = default;

void Once::call(const std::function<void()>& work) {
  const JustInOnce while_helping(false);
  tbb::collaborative_call_once(flag_->flag, [&] {
    const JustInOnce working(true);
    const Turn turn(flag_->done, flag_->done);
    work();
  });
  flag_->done.take();
}

}  // namespace croft
