#include "core/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "elbowroom/threads.hpp"

namespace elbowroom {
namespace {

std::atomic<unsigned> thread_limit{0};

}  // namespace

void set_threads(unsigned count) { thread_limit = count; }

unsigned threads() {
  const unsigned limit = thread_limit;
  if (limit == 1) return 1;  // without starting oneTBB
  const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  return limit == 0 ? cores : std::min(limit, cores);
}

void parallel_for(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body) {
  if (count == 0) return;
  if (count <= grain || threads() == 1) return body(0, count);
  using Range = tbb::blocked_range<std::size_t>;
  // Isolated, a thread that waits here takes on no outside task, which could use the buffers of the waiting one.
  const auto run = [&] {
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(Range(0, count, grain), [&](Range part) { body(part.begin(), part.end()); }); });
  };
  // An arena of our own limits us without limiting the rest of the program.
  if (static_cast<int>(threads()) >= tbb::this_task_arena::max_concurrency()) return run();
  tbb::task_arena(static_cast<int>(threads())).execute(run);
}

}  // namespace elbowroom
