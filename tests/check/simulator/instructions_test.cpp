// The instructions' meanings at their edges, worked out by hand from the PTX manual.
#include <gmock/gmock.h>

#include "tests/check/simulator/trial.h"

namespace poolgen::simulator {
namespace {

// The code leaves its result in %h0, %r0, %rd0 or %p0, whichever it names last.
struct Example {
  std::string code;
  uint64_t result;
};

void expect_results(const std::vector<Example> &examples) {
  Trial trial{"", 1, 1, 2 * examples.size()};
  for (size_t i = 0; i < examples.size(); ++i) {
    const std::string &code = examples[i].code;
    const auto at = [&](const char *name) { return code.rfind(name) + 1; };
    const size_t last = std::max({at(" %h0"), at(" %r0"), at(" %rd0"), at(" %p0")});
    trial.body += code + ";\n";
    if (last == at(" %p0")) trial.body += "selp.b64 %rd0, 1, 0, %p0;";
    if (last == at(" %h0")) trial.body += "cvt.u64.u16 %rd0, %h0;";
    if (last == at(" %r0")) trial.body += "cvt.u64.u32 %rd0, %r0;";
    trial.body += "st.global.b64 [%data+" + std::to_string(8 * i) + "], %rd0;\n";
  }
  const Outcome outcome = run(trial);
  ASSERT_EQ(outcome.fault, "");
  for (size_t i = 0; i < examples.size(); ++i) {
    const uint64_t result = uint64_t{outcome.words[2 * i + 1]} << 32 | outcome.words[2 * i];
    EXPECT_EQ(result, examples[i].result) << examples[i].code << " gave " << std::hex << result;
  }
}

TEST(SimulatorInstructions, IntegerArithmetic) {
  expect_results({
      {"add.s16 %h0, 32767, 1", 0x8000},
      {"add.sat.s32 %r0, 2147483647, 5", 0x7fffffff},
      {"sub.sat.s32 %r0, -2147483647, 5", 0x80000000},
      {"mul.hi.s32 %r0, -2, 3", 0xffffffff},
      {"mul.hi.u32 %r0, -2, 3", 2},
      {"mul.hi.u16 %h0, 65535, 65535", 0xfffe},
      {"mul.hi.s64 %rd0, -1, 5", ~0ULL},
      {"mul.hi.u64 %rd0, -1, -1", ~0ULL - 1},
      {"mul.wide.s32 %rd0, -2, 3", ~0ULL - 5},
      {"mul.wide.u32 %rd0, -1, 2", 0x1fffffffe},
      {"mul.wide.s16 %r0, -2, 3", 0xfffffffa},
      {"mad.lo.s32 %r0, 65536, 65537, 7", 0x10007},
      {"mad.wide.u32 %rd0, -1, 2, 0x100000002", 0x300000000},
      {"div.s32 %r0, -7, 2", 0xfffffffd},
      {"rem.s32 %r0, -7, 2", 0xffffffff},
      {"div.u32 %r0, -7, 2", 0x7ffffffc},
      {"div.s64 %rd0, 0x8000000000000000, -1", 0x8000000000000000},
      {"min.s16 %h0, -1, 1", 0xffff},
      {"min.u16 %h0, -1, 1", 1},
      {"max.s32 %r0, 0x80000000, -5", 0xfffffffb},
      {"abs.s32 %r0, -5", 5},
      {"neg.s64 %rd0, 1", ~0ULL},
      {"sad.s32 %r0, -3, 4, 10", 17},
      {"dp4a.u32.s32 %r0, 0x01020380, 0x01ff0102, 5", 5 + 256 + 3 - 2 + 1},
      {"dp2a.hi.s32.u32 %r0, 0xffff0002, 0x0380ffff, 0", 256 - 3},
      {"add.cc.u32 %r1, -1, 1; addc.cc.u32 %r1, -1, 0; addc.u32 %r0, 5, 0", 6},
      {"sub.cc.u32 %r1, 0, 1; subc.cc.u32 %r1, 1, 0; subc.u32 %r0, 5, 0", 5},
      {"sub.cc.u32 %r1, 0, 1; subc.u32 %r0, 5, 0", 4},
      {"mad.lo.cc.u32 %r1, -1, -1, -1; madc.hi.u32 %r0, -1, -1, 0", 0xffffffff},
  });
}

TEST(SimulatorInstructions, Bits) {
  expect_results({
      {"shl.b32 %r0, 1, 32", 0},
      {"shl.b64 %rd0, 1, 64", 0},
      {"shr.u32 %r0, -1, 33", 0},
      {"shr.s32 %r0, 0x80000000, 99", 0xffffffff},
      {"shr.b16 %h0, -1, 4", 0x0fff},
      {"shr.s16 %h0, 0x8000, 4", 0xf800},
      {"shf.l.wrap.b32 %r0, 0xa0000000, 1, 36", 0x1a},
      {"shf.l.clamp.b32 %r0, 0xa0000000, 1, 36", 0xa0000000},
      {"shf.r.wrap.b32 %r0, 0x20, 0xb, 4", 0xb0000002},
      {"bfe.u32 %r0, 0xabcd, 4, 8", 0xbc},
      {"bfe.s32 %r0, 0xabcd, 4, 8", 0xffffffbc},
      {"bfe.s32 %r0, 0x80000000, 40, 8", 0xffffffff},
      {"bfe.s32 %r0, -1, 4, 0", 0},
      {"bfe.u32 %r0, -1, 28, 8", 0xf},
      {"bfi.b32 %r0, 0x1ff, 0xabcd, 4, 8", 0xaffd},
      {"bfi.b32 %r0, -1, 0, 64, 8", 0},
      {"prmt.b32 %r0, 0x83828100, 0x07060504, 0x7931U", 0x07ff8381},
      {"lop3.b32 %r0, 0xf0, 0xcc, 0xaa, 0x1a", 0x1a},
      {"clz.b32 %r0, 0", 32},
      {"clz.b64 %r0, 1", 63},
      {"popc.b32 %r0, -1", 32},
      {"brev.b32 %r0, 6", 0x60000000},
      {"bfind.s32 %r0, -1", 0xffffffff},
      {"bfind.shiftamt.u32 %r0, 0x100", 23},
      {"mov.pred %p1, -1; not.pred %p0, %p1", 0},
      {"mov.b32 %r0, {0x1234, -1}", 0xffff1234},
      {"mov.b64 {_, %r1}, 0x500000007; mov.b32 %r0, %r1", 5},
      {"selp.b32 %r0, 010, 0b11, 0", 3},
  });
}

TEST(SimulatorInstructions, FloatArithmetic) {
  const std::string nan = "0fFFC00001";
  expect_results({
      {"add.rn.f32 %r0, 0f3F800000, 0f33800000", 0x3f800000},  // 1 + 2^-24 is a tie
      {"add.rp.f32 %r0, 0f3F800000, 0f33800000", 0x3f800001},
      {"sub.rm.f32 %r0, 0f3F800000, 0f3F800000", 0x80000000},
      {"mul.rz.f32 %r0, 0f7F000000, 0f7F000000", 0x7f7fffff},
      {"add.f32 %r0, 0f00000001, 0f00000001", 2},
      {"add.ftz.f32 %r0, 0f80000001, 0f80000001", 0x80000000},
      {"mul.ftz.f32 %r0, 0f00800000, 0f3F000000", 0},
      {"add.f32 %r0, 0f3F800000, " + nan, 0x7fffffff},
      {"add.sat.f32 %r0, 0f3F800000, " + nan, 0},
      {"add.f32 %r0, 0d3FF0000000000000, 0f3F800000", 0x40000000},
      {"fma.rn.f32 %r0, 0f3F800001, 0f3F800001, 0fBF800002", 0x28800000},  // 2^-46 is kept
      {"fma.rm.f64 %rd0, 0d3FF0000000000000, 0d3FF0000000000000, 0d8000000000000001",
       0x3fefffffffffffff},
      {"div.rn.f32 %r0, 0f3F800000, 0f40400000", 0x3eaaaaab},
      {"sqrt.rn.f32 %r0, 0f80000000", 0x80000000},
      {"max.f32 %r0, 0fBF800000, " + nan, 0xbf800000},
      {"max.NaN.f32 %r0, 0fBF800000, " + nan, 0x7fffffff},
      {"max.f32 %r0, 0f00000000, 0f80000000", 0},
      {"min.f32 %r0, 0f00000000, 0f80000000", 0x80000000},
      {"min.f64 %rd0, 0dC000000000000000, 0dBFF0000000000000", 0xc000000000000000},
      {"mov.b32 %r1, 0x7e00bc00; mov.b32 %r2, 0x3c00c000; max.NaN.f16x2 %r0, %r1, %r2", 0x7fffbc00},
      {"min.bf16x2 %r0, %r1, %r2", 0x3c00c000},
      {"abs.f16x2 %r0, %r2", 0x3c004000},
      {"neg.bf16x2 %r0, %r2", 0xbc004000},
      {"mov.b16 %h1, 0xbc00; abs.f16 %h0, %h1", 0x3c00},
      {"neg.ftz.f32 %r0, 0f00000001", 0x80000000},
      {"abs.f64 %rd0, 0dC000000000000000", 0x4000000000000000},
      {"copysign.f32 %r0, 0f80000000, 0f3F800000", 0xbf800000},
      {"testp.normal.f32 %p0, 0f00000000", 1},
      {"testp.finite.f64 %p0, 0d7FF0000000000000", 0},
      {"setp.ne.f32 %p0, 0f00000000, " + nan, 0},
      {"setp.neu.f32 %p0, 0f00000000, " + nan, 1},
      {"setp.eq.f32 %p0, 0f00000000, 0f80000000", 1},
      {"setp.gt.ftz.f32 %p0, 0f00000001, 0f00000000", 0},
      {"setp.lt.s16 %p0, -1, 0", 1},
      {"setp.lo.u32 %p0, -1, 0", 0},
  });
}

TEST(SimulatorInstructions, ApproximationsAreNoBetterThanPromised) {
  expect_results({
      {"rcp.approx.f32 %r0, 0f40400000", 0x3eaaaaaa},  // the nearest is one more
      {"rcp.approx.ftz.f32 %r0, 0f80000001", 0xff800000},
      {"ex2.approx.f32 %r0, 0f40400000", 0x41000000},
      {"ex2.approx.ftz.f32 %r0, 0fC3020000", 0},
      {"lg2.approx.f32 %r0, 0f00000000", 0xff800000},
      {"sin.approx.f32 %r0, 0f00800000", 0x34000000},  // its error is absolute
      {"div.approx.f32 %r0, 0f7F000000, 0f7F000000", 0},
      {"div.full.f32 %r0, 0f7F000000, 0f7F000000", 0x3f800000},
      {"rcp.approx.ftz.f64 %rd0, 0d40080000FFFFFFFF", 0x3fd5555500000000},
  });
}

TEST(SimulatorInstructions, Conversions) {
  expect_results({
      {"cvt.s32.s8 %r0, 0x180", 0xffffff80},
      {"cvt.s8.u32 %r0, 0x180", 0xffffff80},  // extended to the register's width
      {"cvt.u64.s32 %rd0, -1", ~0ULL},
      {"cvt.s64.u32 %rd0, -1", 0xffffffff},
      {"cvt.sat.u8.s32 %r0, -4", 0},
      {"cvt.sat.s16.u32 %h0, -4", 0x7fff},
      {"cvt.sat.s8.s32 %r0, -400", 0xffffff80},
      {"cvt.rni.s32.f32 %r0, 0f40200000", 2},
      {"cvt.rmi.s32.f32 %r0, 0f80000001", 0xffffffff},
      {"cvt.rmi.ftz.s32.f32 %r0, 0f80000001", 0},
      {"cvt.rzi.s32.f32 %r0, 0f4F000000", 0x7fffffff},
      {"cvt.rzi.s32.f32 %r0, 0fFF800000", 0x80000000},
      {"cvt.rzi.u16.f32 %h0, 0fBF800000", 0},
      {"cvt.rzi.u64.f32 %rd0, 0f5F800000", ~0ULL},
      {"cvt.rzi.s32.f32 %r0, 0f7FC00000", 0},
      {"cvt.rzi.s32.f64 %r0, 0d7FF8000000000000", 0x80000000},
      {"cvt.rpi.f32.f32 %r0, 0fBF000000", 0x80000000},
      {"cvt.rn.f32.u32 %r0, -1", 0x4f800000},
      {"cvt.rz.f32.u32 %r0, -1", 0x4f7fffff},
      {"cvt.rn.f32.s64 %r0, 0x1000001000000001", 0x5d800001},  // twice rounded, it would be a tie
      {"cvt.rn.f32.s16 %r0, 0xffff", 0xbf800000},
      {"cvt.rn.f16.f32 %h0, 0f477FEFFF", 0x7bff},
      {"cvt.rn.f16.f32 %h0, 0f477FF000", 0x7c00},
      {"cvt.rz.f16.f32 %h0, 0fFF000000", 0xfbff},
      {"cvt.rn.f16.f32 %h0, 0f33000000", 0},
      {"cvt.rn.f16.f32 %h0, 0f33000001", 1},
      {"cvt.rn.f16.f32 %h0, 0f3F803000", 0x3c02},
      {"cvt.rn.f16.f32 %h0, 0fFFC00000", 0x7fff},
      {"cvt.rn.bf16.f32 %h0, 0f3F818000", 0x3f82},
      {"cvt.rn.f16x2.f32 %r0, 0f3F800000, 0fC0000000", 0x3c00c000},
      {"mov.b16 %h1, 0x8001; cvt.f32.f16 %r0, %h1", 0xb3800000},
      {"mov.b16 %h1, 0x7bff; cvt.f32.f16 %r0, %h1", 0x477fe000},
      {"mov.b16 %h1, 0xfc00; cvt.f64.f16 %rd0, %h1", 0xfff0000000000000},
      {"cvt.sat.f32.f32 %r0, 0f40000000", 0x3f800000},
      {"st.shared.b8 [%tile], 0x180; ld.shared.s8 %r0, [%tile]", 0xffffff80},
      {"cvta.shared.u64 %rd1, %tile; ld.b8 %r0, [%rd1]", 0x80},
  });
}

TEST(SimulatorInstructions, ThreadsPartAndMeetAgain) {
  // Counts the steps of the Collatz sequence. The odd step lies after the function's end.
  const Outcome outcome = run({R"(
    add.u32 %r0, %t, 1; mov.u32 %r1, 0; bra test;
    step: add.u32 %r1, %r1, 1; and.b32 %r2, %r0, 1; setp.eq.u32 %p1, %r2, 0; @!%p1 bra odd;
    shr.u32 %r0, %r0, 1;
    test: setp.gt.u32 %p0, %r0, 1; @%p0 bra step;
    bar.sync 0; st.global.b32 [%own], %r1; ret;
    odd: mad.lo.u32 %r0, %r0, 3, 1; bra step;)",
                               40});
  ASSERT_EQ(outcome.fault, "");
  for (uint32_t thread = 0; thread < 40; ++thread) {
    uint32_t steps = 0;
    for (uint32_t n = thread + 1; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) ++steps;
    EXPECT_EQ(outcome.words[thread], steps) << thread;
  }
}

// A maths library's functions are written so.
TEST(SimulatorInstructions, CallsTablesAndLocalMemory) {
  Trial trial{R"(
    .local .align 4 .b8 depot[4];
    mov.b64 %rd0, depot; cvta.local.u64 %rd0, %rd0;
    { .param .b64 place; .param .b32 number; .param .b32 result;
      st.param.b64 [place], %rd0; st.param.b32 [number], %t;
      call.uni (result), look_up, (place, number);
      ld.param.b32 %r0, [result]; }
    ld.local.b32 %r1, [depot];
    { .reg .b32 %r0; mov.b32 %r0, 1000; add.u32 %r1, %r1, %r0; }
    add.u32 %r0, %r0, %r1; st.global.b32 [%own], %r0;)",
              3};
  trial.before = R"(
    .const .align 4 .u32 table[3] = {10, 20, 30};
    .func (.param .b32 out) look_up(.param .b64 to, .param .b32 which) {
      .reg .b32 %r<2>; .reg .b64 %rd<2>;
      ld.param.b64 %rd0, [to]; ld.param.b32 %r0, [which];
      mov.b64 %rd1, table; mad.wide.u32 %rd1, %r0, 4, %rd1; ld.const.b32 %r1, [%rd1];
      st.b32 [%rd0], %r1;
      cases: .branchtargets even, odd, even;
      brx.idx %r0, cases;
      even: st.param.b32 [out], 100; ret;
      odd: st.param.b32 [out], 200; ret;
    })";
  const Outcome outcome = run(trial);
  ASSERT_EQ(outcome.fault, "");
  EXPECT_THAT(std::vector(outcome.words.begin(), outcome.words.begin() + 4),
              testing::ElementsAre(1110, 1220, 1130, 0));
}

}  // namespace
}  // namespace poolgen::simulator
