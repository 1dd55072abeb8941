// Each fault that the simulator must find, beside the sound kernel that it was put into.
#include <gmock/gmock.h>

#include "tests/check/simulator/trial.h"

namespace poolgen::simulator {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// `faulty` takes the place of `sound` in the trial's body.
std::string fault_of(Trial trial, const std::string &sound, const std::string &faulty) {
  EXPECT_EQ(run(trial).fault, "") << trial.body;
  trial.body.replace(trial.body.find(sound), sound.size(), faulty);
  return run(trial).fault;
}

TEST(SimulatorFaults, MisalignedAccess) {
  EXPECT_THAT(fault_of({"ld.global.v4.b32 {%r0, %r1, %r2, %r3}, [%data+16];"}, "+16", "+8"),
              AllOf(HasSubstr("716: a misaligned access: 16 bytes"),
                    HasSubstr("ld.global.v4.b32 on line 12, thread 0 of block 0 in trial")));
  EXPECT_THAT(fault_of({"st.shared.b16 [%tile+2], 1;"}, "+2", "+3"), HasSubstr("misaligned"));
}

TEST(SimulatorFaults, StrayAccess) {
  const Trial reads{"ld.global.nc.b32 %r0, [%own+0];", 64};
  EXPECT_THAT(fault_of(reads, "+0", "+4"),
              AllOf(HasSubstr("700: a stray access past the end of data, from byte 256 of its 256"),
                    HasSubstr("thread 63")));
  EXPECT_THAT(fault_of(reads, "+0", "+-4"), HasSubstr("4 bytes before data"));
  EXPECT_THAT(fault_of(reads, "%own+0", "64"), HasSubstr("address 64, which is in no allocation"));
  EXPECT_THAT(fault_of({"st.global.v2.b64 [%data+240], {1, 2};", 1, 1, 66}, "240", "256"),
              HasSubstr("past the end of data"));

  const Trial shares{"st.shared.b32 [%cell+0], %t;", 64};
  EXPECT_THAT(fault_of(shares, "+0", "+4"), HasSubstr("byte 256 of shared memory, which has 256"));
  EXPECT_THAT(fault_of(shares, "%cell+0", "0"), HasSubstr("byte -1024 of shared memory"));
  EXPECT_THAT(fault_of({".local .b32 own[2]; st.local.b32 [own+4], 1;"}, "+4", "+8"),
              HasSubstr("byte 8 of 8 in local memory"));
}

TEST(SimulatorFaults, UnevenBarrier) {
  const Trial skips{"setp.ge.u32 %p0, %t, 64; @%p0 bra past; bar.sync 0; past:", 64};
  EXPECT_THAT(
      fault_of(skips, "64", "32"),
      HasSubstr("an uneven barrier: the one on line 12 is reached by 32 of the 64 threads"));
  EXPECT_THAT(fault_of(skips, "64", "63"), HasSubstr("63 of the 64"));
  const Trial parts{
      "setp.ge.u32 %p0, %t, 64; @%p0 bra other; bar.sync 0; ret;\n other: bar.sync 0;", 64};
  EXPECT_THAT(fault_of(parts, "64", "16"), HasSubstr("an uneven barrier"));
  const Trial loops{R"(and.b32 %r0, %t, 0; again: bar.sync 0;
                       sub.s32 %r0, %r0, 1; setp.ge.s32 %p0, %r0, -2; @%p0 bra again;)",
                    64};
  EXPECT_THAT(fault_of(loops, "%t, 0", "%t, 1"), HasSubstr("32 of the 64"));
}

TEST(SimulatorFaults, RaceInSharedMemory) {
  // The neighbour is in the same warp, whose threads need not run in step.
  const Trial swaps{R"(st.shared.b32 [%cell], %t; bar.sync 0;
                       xor.b64 %rd0, %cell, 4; ld.shared.b32 %r0, [%rd0]; bar.sync 1;
                       st.shared.b32 [%cell], %r0; st.global.b32 [%own], %r0;)",
                    64};
  EXPECT_THAT(fault_of(swaps, "bar.sync 0;", ""),
              HasSubstr("a race on byte 4 of shared memory: thread 1 writes it"));
  EXPECT_THAT(fault_of(swaps, "bar.sync 1;", ""), HasSubstr("thread 1 reads it"));
  EXPECT_THAT(fault_of({"st.shared.b32 [%tile], %b;", 64}, "%b", "%t"), HasSubstr("a race"));
  const Trial counts{R"(st.shared.b32 [%cell], 0; bar.sync 0; red.shared.max.s32 [%tile], %t;
                        bar.sync 1; ld.shared.b32 %r0, [%tile]; st.global.b32 [%own], %r0;)",
                     64};
  EXPECT_EQ(run(counts).words[5], 63U);
  EXPECT_THAT(fault_of(counts, "bar.sync 1;", ""), HasSubstr("another thread updates it"));
  EXPECT_THAT(fault_of(counts, "bar.sync 0;", ""), HasSubstr("a race"));
}

TEST(SimulatorFaults, UnwrittenReadOfSharedMemory) {
  const Trial pair{R"(st.shared.b32 [%tile], 7; ld.shared.v2.b32 {%r0, %r1}, [%tile];
                      st.global.b32 [%data], %r0;)"};
  EXPECT_THAT(fault_of(pair, "], %r0", "], %r1"),
              HasSubstr("an unwritten read of byte 4 of shared memory"));
  // What an earlier block left does not count.
  const Trial first{R"(setp.lt.u32 %p0, %b, 2; @%p0 st.shared.b8 [%tile], 7;
                       ld.shared.u8 %r0, [%tile]; st.global.b32 [%data], %r0;)",
                    1, 2};
  EXPECT_THAT(fault_of(first, "%b, 2", "%b, 1"),
              AllOf(HasSubstr("an unwritten read"), HasSubstr("of block 1")));
}

TEST(SimulatorFaults, NoncoherentLoadOfWhatTheLaunchWrites) {
  const std::string load = "ld.global.nc.b32 %r0, [%data+4]; st.global.b32 [%data+8], %r0;";
  const std::string store = "st.global.b8 [%data+3], 1;";
  EXPECT_THAT(fault_of({store + load}, "+3", "+5"),
              HasSubstr("a non-coherent load of byte 5 of data, which the launch writes"));
  EXPECT_THAT(
      fault_of({load + store}, "+3", "+5"),
      HasSubstr("a write to byte 5 of data, of which the launch makes a non-coherent load"));
}

TEST(SimulatorFaults, RaceBetweenBlocks) {
  EXPECT_THAT(fault_of({"st.global.b32 [%data], 9;", 1, 2}, "9", "%b"),
              HasSubstr("byte 0 of data, to which another block writes something else"));
  const Trial chain{R"(mad.wide.u32 %rd0, %b, 4, %data; ld.global.b32 %r0, [%rd0+4];
                       st.global.b32 [%rd0+4], %r0;)",
                    1, 2};
  EXPECT_THAT(fault_of(chain, "%r0, [%rd0+4]", "%r0, [%rd0]"),
              HasSubstr("it reads byte 4 of data, which another block writes"));
  EXPECT_THAT(fault_of(chain, "%r0, [%rd0+4]", "%r0, [%rd0+8]"),
              HasSubstr("it writes byte 8 of data, which another block reads"));
  EXPECT_EQ(run({"red.global.add.u32 [%data], 2;", 3, 5}).words[0], 30U);
}

TEST(SimulatorFaults, UnknownInstruction) {
  const Trial adds{"add.rn.f32 %r0, %r1, %r2;"};
  EXPECT_THAT(fault_of(adds, "add.rn.f32", "mma.sync"),
              HasSubstr("218: line 12 of the PTX: unknown instruction mma.sync"));
  for (const char *other : {"add.rn.relu.f32", "add.rn.s32", "add.rn.f16", "div.f32", "add"}) {
    EXPECT_THAT(fault_of(adds, "add.rn.f32", other), HasSubstr("unknown instruction")) << other;
  }
  EXPECT_THAT(fault_of(adds, ", %r2", ""), HasSubstr("with 2 operands"));
  EXPECT_THAT(fault_of(adds, "%r2", "%r10"), HasSubstr("nothing is named %r10"));
  EXPECT_THAT(fault_of(adds, "%r2", "%clock"), HasSubstr("nothing is named %clock"));
  EXPECT_THAT(fault_of({"red.global.add.u32 [%data], %r0;"}, "u32", "f32"),
              HasSubstr("unknown instruction"));
}

TEST(SimulatorFaults, InstructionOrModuleTooNew) {
  Trial trial{"max.f32 %r0, %r1, %r2;"};
  trial.target = 70;
  EXPECT_THAT(fault_of(trial, "max", "max.NaN"), HasSubstr("max.NaN.f32 needs .target sm_80"));
  trial.target = 100;
  EXPECT_THAT(run(trial).fault, HasSubstr("the PTX is for sm_100, and the device is sm_90"));
}

TEST(SimulatorFaults, DamagedTextIsRefusedWhereverItEnds) {
  const std::string body = ".local .b32 a[2]; l: @!%p0 ld.local.v2.b32 {%r0, _}, [a+0]; {";
  for (size_t length = 1; length <= body.size(); ++length) {
    EXPECT_THAT(run({body.substr(0, length) + "{"}).fault, HasSubstr("218: ")) << length;
  }
}

}  // namespace
}  // namespace poolgen::simulator
