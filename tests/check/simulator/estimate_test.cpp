// Kernels that each meet one of the estimate's limits, against times worked out by hand.
#include <gtest/gtest.h>

#include "tests/check/simulator/trial.h"

namespace poolgen::simulator {
namespace {

constexpr double all_cycles_per_second = 132 * 1.75e9;

std::string repeated(const std::string &code, int times) {
  std::string text;
  while (times-- > 0) text += code;
  return text;
}

void expect_limit(const Estimate &found, Limit limit, double seconds, double tolerance = 0.03) {
  EXPECT_EQ(found.binds, limit);
  EXPECT_NEAR(found.seconds / seconds, 1, tolerance);
}

// The buffer has 16 GiB, of which the sample touches little.
TEST(SimulatorEstimate, ACopyIsLimitedByMemory) {
  const Trial copy{R"(mad.lo.u32 %r0, %b, 256, %t; mad.wide.u32 %rd0, %r0, 16, %data;
                      ld.global.nc.v2.b64 {%rd1, %rd2}, [%rd0];
                      st.global.v2.b64 [%rd0+0x200000000], {%rd1, %rd2};)",
                   256, 1 << 21, size_t{1} << 32};
  expect_limit(estimate({copy}), Limit::memory, 0x1p34 / 3e12);
  expect_limit(estimate({copy, copy}), Limit::memory, 0x1p35 / 3e12);
}

TEST(SimulatorEstimate, WhatManyBlocksReadComesFromTheSecondCache) {
  const Trial reads{"mad.wide.u32 %rd0, %t, 16, %data; ld.global.nc.v2.b64 {%rd1, %rd2}, [%rd0];",
                    256, 1 << 20, 1024};
  expect_limit(estimate({reads}), Limit::memory, 0x1p32 / 5.5e12);
}

TEST(SimulatorEstimate, LinesAndBankConflictsTakeTurns) {
  const auto with_stride = [](int bytes, const char *base, const char *access) {
    return estimate({{"and.b32 %r0, %t, 31; mad.wide.u32 %rd0, %r0, " + std::to_string(bytes) +
                          ", " + base + ";" + repeated(access, 100),
                      128, 100000, 1024, 8192}});
  };
  const double once = 100 * 4 * 100000 / all_cycles_per_second;
  expect_limit(with_stride(4, "%data", "ld.global.nc.b32 %r1, [%rd0];"), Limit::cache, once);
  expect_limit(with_stride(32, "%data", "ld.global.nc.b32 %r1, [%rd0];"), Limit::cache, 8 * once);
  const char *store = "st.shared.b32 [%rd0], 0;";
  expect_limit(with_stride(0, "%tile", store), Limit::cache, once);
  expect_limit(with_stride(132, "%tile", store), Limit::cache, once);
  expect_limit(with_stride(128, "%tile", store), Limit::cache, 32 * once);
  expect_limit(with_stride(16, "%tile", "st.shared.v2.b64 [%rd0], {0, 0};"), Limit::cache,
               4 * once);
}

TEST(SimulatorEstimate, PartedThreadsIssueBothPaths) {
  const std::string work = repeated("fma.rn.f32 %r1, %r1, %r1, %r2;", 500);
  const auto parting = [&](const std::string &bit) {
    return estimate({{"and.b32 %r0, %t, " + bit + "; setp.eq.u32 %p0, %r0, 0; @%p0 bra other;" +
                          work + "ret; other:" + work,
                      128, 100000}});
  };
  const double once = 500 * 100000 / all_cycles_per_second;
  expect_limit(parting("32"), Limit::issue, once);
  expect_limit(parting("1"), Limit::issue, 2 * once);
}

// Each round waits for a load from memory, which takes 600 cycles.
Trial waits_for_memory(unsigned blocks, unsigned shared_bytes) {
  return {R"(mad.wide.u32 %rd0, %b, 12800, %data; mov.u32 %r1, 0;
             again: ld.global.nc.b32 %r0, [%rd0]; add.u32 %r2, %r2, %r0; add.u64 %rd0, %rd0, 128;
             add.u32 %r1, %r1, 1; setp.lt.u32 %p0, %r1, 100; @%p0 bra again;)",
          32, blocks, size_t{3200} * blocks, shared_bytes};
}

TEST(SimulatorEstimate, LatencyDependsOnHowManyBlocksFit) {
  const double block = 100 * 600 / 1.75e9;
  expect_limit(estimate({waits_for_memory(4, 0)}), Limit::latency, block, 0.05);
  expect_limit(estimate({waits_for_memory(132 * 64, 0)}), Limit::latency, 2 * block, 0.05);
  expect_limit(estimate({waits_for_memory(132 * 64, 48 << 10)}), Limit::latency, 16 * block, 0.05);

  // With 128 registers a thread, 16 warps fit.
  Trial crowded = waits_for_memory(132 * 64, 0);
  std::string before = ".reg .b32 %kept<110>;";
  for (int i = 0; i < 110; ++i) {
    before += "mov.b32 %kept" + std::to_string(i) + ", %t;";
    crowded.body += "max.u32 %r2, %r2, %kept" + std::to_string(i) + ";";
  }
  crowded.body = before + crowded.body;
  const Estimate found = estimate({crowded});
  EXPECT_NEAR(found.registers, 124, 4);
  expect_limit(found, Limit::latency, 4 * block, 0.06);
}

TEST(SimulatorEstimate, ALaunchThatSteersALaterOneRunsWhole) {
  const Trial counts{"mad.wide.u32 %rd0, %b, 4, %data; st.global.b32 [%rd0], 1000;", 1, 5000, 5000};
  const Trial loops{R"(mad.wide.u32 %rd0, %b, 4, %data; ld.global.nc.b32 %r0, [%rd0];
                       again: sub.s32 %r0, %r0, 1; setp.gt.s32 %p0, %r0, 0; @%p0 bra again;)",
                    1, 4000};
  EXPECT_NEAR(estimate({counts, loops}).warp_instructions / (4000 * 1000 * 3), 1, 0.02);
}

}  // namespace
}  // namespace poolgen::simulator
