// Changes the calling thread's floating-point mode for the length of a scope.
#pragma once

#include <cfenv>

#include "runtime/embedded/float_mode.h"

namespace poolgen::core {

// For running kernels.
class ScopedFloatMode {
 public:
  explicit ScopedFloatMode(uint32_t mode)
      : before_(poolgen_float_mode()), differs_(mode != before_) {
    if (differs_) poolgen_set_float_mode(mode);
  }
  ScopedFloatMode(const ScopedFloatMode &) = delete;
  ScopedFloatMode &operator=(const ScopedFloatMode &) = delete;
  ~ScopedFloatMode() {
    if (differs_) poolgen_set_float_mode(before_);
  }

 private:
  uint32_t before_;
  bool differs_;
};

// For reading and writing problems, so that a line means the same to every caller. The C library
// rounds decimal numbers by a mode of its own, which on x86 is not the kernels' register.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&before_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatEnvironment(const DefaultFloatEnvironment &) = delete;
  DefaultFloatEnvironment &operator=(const DefaultFloatEnvironment &) = delete;
  ~DefaultFloatEnvironment() { std::fesetenv(&before_); }

 private:
  std::fenv_t before_{};
};

}  // namespace poolgen::core
