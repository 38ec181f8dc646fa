#include "loops.hpp"

#include <chrono>
#include <thread>

#include "core/parallel.hpp"

namespace elbowroom::python {
namespace {

/// Lets Python handle its signals now and then. Taking the GIL often would make the work wait for other threads.
class Interruptions {
 public:
  void check() {
    if (std::this_thread::get_id() != caller_ || Clock::now() < due_) return;
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    due_ = Clock::now() + interval;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{100};

  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point due_ = Clock::now() + interval;
};

}  // namespace

void for_each_index(Extent extent, const std::function<void(std::size_t)>& body) {
  const nb::gil_scoped_release released;
  if (!extent.many) return body(0);
  Interruptions interruptions;
  std::atomic<bool> failed = false;
  const std::size_t check_mask = extent.count < 4096 ? 0 : 31;
  parallel_for(extent.count, 1, [&](std::size_t index, std::size_t end) {
    try {
      for (; index < end && !failed; ++index) {
        body(index);
        if ((index & check_mask) == 0) interruptions.check();
      }
    } catch (const Error& error) {
      failed = true;
      throw Error(fmt::format("item {}: {}", index, error.what()));
    } catch (...) {
      failed = true;
      throw;
    }
  });
}

Progress progress_to(nb::handle callback) {
  if (callback.is_none()) {
    return [interruptions = Interruptions()](std::string_view, double) mutable { interruptions.check(); };
  }
  if (PyCallable_Check(callback.ptr()) == 0) throw nb::type_error("progress must be a function of (stage, done)");
  return [callback](std::string_view stage, double done) {
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    callback(stage, done);
  };
}

}  // namespace elbowroom::python
