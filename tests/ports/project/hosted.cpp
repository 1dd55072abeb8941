// A program for any system with threads. It prints the target that ran, or else what went wrong.
#ifdef _WIN32
#include <windows.h>  // whose macros the headers must survive
#endif

#include <cfenv>
#include <chrono>
#include <cstdio>
#include <poolgen.hpp>

#include "entries.h"
#include "ports.h"

namespace {

void require(bool holds, const std::string &what) {
  if (!holds) throw std::runtime_error(what);
}

void flush_subnormals(bool flushes) {
#if defined(__x86_64__)
  const unsigned bits = 0x8040;
  __builtin_ia32_ldmxcsr((__builtin_ia32_stmxcsr() & ~bits) | (flushes ? bits : 0));
#else
  __asm__ volatile("msr fpcr, %0" : : "r"(uint64_t{flushes} << 24) : "memory");
#endif
}

// Long enough for the workers to fall asleep.
void pause_briefly() {
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
  while (std::chrono::steady_clock::now() < end) continue;
}

// The workers start in one mode, and are used in both.
void check_threads(const poolgen::Plan &plan) {
  const float tiny = 0x1p-140F;
  const poolgen::Pool pool(3);
  std::vector<float> x(4 * 64 * 1024, tiny);
  std::vector<float> y(4 * 61 * 1021);
  std::vector<char> scratch(plan.scratch_bytes(pool.threads()));
  for (int run = 0; run < 6; ++run) {
    const bool flushes = run % 3 != 0;
    flush_subnormals(flushes);
    for (int repeat = 0; repeat < 2; ++repeat)
      plan.run({x.data(), y.data()}, poolgen::RunOptions().pool(pool).scratch(scratch));
    flush_subnormals(false);
    require(y == std::vector<float>(y.size(), flushes ? 0 : tiny), "a thread kept its own mode");
    pause_briefly();
  }
}

void check_reading() {
  const char *line = "roi_align shape=1x1x8x8 output=2 scale=0.3";
  const std::string usual = poolgen::Problem(line).text();
  for (const int mode : {FE_UPWARD, FE_DOWNWARD}) {
    std::fesetround(mode);
    const std::string text = poolgen::Problem(line).text();
    require(std::fegetround() == mode, "reading a problem changed the rounding mode");
    std::fesetround(FE_TONEAREST);
    require(text == usual, "the rounding mode changed a problem to " + text);
  }
}

}  // namespace

int main() {
  try {
    const poolgen::Plan plan("avg shape=1x4x64x1024 kernel=4 stride=1", {ports_library()});
    const int failure = check_entries();
    require(failure == 0, "check_entries gave " + std::to_string(failure));
    check_threads(plan);
    check_reading();
    std::printf("target %d", plan.kernel().target);
  } catch (const std::exception &error) {
    std::printf("%s", error.what());
    return 1;
  }
}
