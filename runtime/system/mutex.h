// A lock that needs neither the C++ library nor a particular system's threads.
#pragma once

#include "runtime/system/system.h"

namespace poolgen::core {

class Mutex {
 public:
  void lock() {
    int32_t expected = unlocked;
    if (state_.compare_exchange_strong(expected, locked)) return;
    while (state_.exchange(awaited) != unlocked) os::sleep_if(state_, awaited);
  }

  void unlock() {
    if (state_.exchange(unlocked) == awaited) os::wake_all(state_);
  }

 private:
  enum : int32_t { unlocked, locked, awaited };
  std::atomic<int32_t> state_{unlocked};
};

}  // namespace poolgen::core
