// The runner catches each kind of fault in hand-written kernels, and can be reached in every way.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "tests/check/harness/faulty_kernels.h"
#include "tests/check/harness/faulty_open_kernels.h"
#include "tests/check/harness/trusting_kernels.h"
#include "tools/check/harness/harness.h"
#include "tools/check/harness/runner_link.h"
#include "tools/check/runner/stream.h"

namespace poolgen::core {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Results = std::map<Fault, KernelResult>;

Work work_for(const std::string &table, Action action, const std::vector<Fault> &faults) {
  Work work{read_file(POOLGEN_FAULTY_KERNELS), table, {}, {}};
  work.settings.bench_seconds = 0.01;
  if (table == "cpu_library") work.settings.hang_seconds = 0.2;
  for (const Fault fault : faults) {
    const bool are_rivals = action == Action::bench || action == Action::screen;
    if (!are_rivals || work.jobs.empty()) work.jobs.push_back({action, {}, 0, {}});
    work.jobs.back().kernels.push_back(static_cast<int32_t>(fault));
  }
  return work;
}

Results results_of(const Work &work, const std::string &runner_command = "") {
  Results results;
  for (Answer &answer : RunnerLink(best_cpu_target().value(), runner_command).exchange(work)) {
    results[static_cast<Fault>(answer.kernel)] = std::move(answer.result);
  }
  return results;
}

// A right kernel goes last, to show that the runner carries on.
void expect_caught(const std::string &table, const std::map<Fault, const char *> &messages) {
  std::vector<Fault> faults;
  faults.reserve(messages.size() + 1);
  for (const auto &[fault, message] : messages) faults.push_back(fault);
  faults.push_back(Fault::none);
  const Results results = results_of(work_for(table, Action::verify, faults));
  const KernelResult &right = results.at(Fault::none);
  if (right.outcome == Outcome::no_device) GTEST_SKIP() << right.message;
  EXPECT_EQ(right.outcome, Outcome::passed) << right.message;
  for (const auto &[fault, message] : messages) {
    EXPECT_EQ(results.at(fault).outcome, Outcome::failed) << message;
    EXPECT_THAT(results.at(fault).message, ContainsRegex(message));
  }
}

KernelResult verify_row(const char *table, int32_t row, const std::string &size = "") {
  Work work{read_file(POOLGEN_FAULTY_KERNELS), table, {}, {{Action::verify, {row}, 9, {}}}};
  work.settings.hang_seconds = 0.2;
  if (!size.empty()) work.jobs[0].sizes = {{row, size}};
  return RunnerLink(best_cpu_target().value(), "").exchange(work).at(0).result;
}

void expect_timed(const KernelResult &result) {
  EXPECT_EQ(result.outcome, Outcome::passed) << result.message;
  EXPECT_EQ(result.bytes, (24 + 12) * 4);
  for (const Timing &timing : {result.kernel, result.stream}) {
    EXPECT_GT(timing.min_seconds, 0);
    EXPECT_GE(timing.median_seconds, timing.min_seconds);
  }
}

TEST(Runner, CatchesWrongAnswers) {
  expect_caught("cpu_library",
                {{Fault::drops_nan, "should be -?nan .* on NaNs"},
                 {Fault::starts_from_zero, "is 0 but .* on negative values"},
                 {Fault::skips_an_output, R"(^y\[0, 1, 2\] is .*1 of 12 wrong)"},
                 {Fault::gives_a_status, "gave status 5 .* instead of status 0"},
                 {Fault::trusts_scratch, "differs from the first call"},
                 {Fault::depends_on_the_split, R"(^y\[0, 1, 0\] differs.*threads)"}});
}

TEST(Runner, CatchesStrayAccesses) {
  expect_caught("cpu_library", {{Fault::reads_past_x, "reached 0 bytes past the end of x"},
                                {Fault::reads_before_x, "reached 4 bytes before the start of x"},
                                {Fault::writes_past_y, "reached 0 bytes past the end of y"},
                                {Fault::writes_before_y, "wrote 8 bytes before the start of y"},
                                {Fault::writes_x, "wrote byte 4 of x, an input"},
                                {Fault::overruns_scratch, "past the end of scratch"},
                                {Fault::uses_much_stack, "before the start of the 64 KB stack"}});
}

TEST(Runner, SurvivesCrashesAndHangs) {
  expect_caught("cpu_library", {{Fault::needs_alignment, "crashed .*misaligned buffers"},
                                {Fault::hangs, "hung on noise"},
                                {Fault::exits, "ended the runner's process"}});
}

TEST(Runner, CatchesFaultsAtSomeSizesAndRepeatsThem) {
  const auto verify = [](OpenFault fault, const std::string &size) {
    return verify_row("open_library", static_cast<int32_t>(fault), size);
  };
  const KernelResult right = verify(OpenFault::none, "");
  EXPECT_EQ(right.outcome, Outcome::passed) << right.message << " at " << right.size;
  EXPECT_GT(right.sizes_tried, 100);
  for (const auto &[fault, message] : std::map<OpenFault, const char *>{
           {OpenFault::wrong_at_one_width, "40] is -99"},
           {OpenFault::wrong_in_long_rows, "4096] is -99"},
           {OpenFault::ignores_the_row_stride, "but should be"},
           {OpenFault::wraps_a_vast_stride, "but should be"},
           {OpenFault::uses_a_gap, "is 3.39[0-9]*e.38 but"},
           {OpenFault::writes_a_gap, "^wrote byte [0-9]+ of y, in a gap"},
           {OpenFault::rewrites_a_gap, "^reached byte [0-9]+ of y, in a gap"}}) {
    const KernelResult found = verify(fault, "");
    EXPECT_THAT(found.message, ContainsRegex(message));
    ASSERT_THAT(found.size, HasSubstr("shape="));
    EXPECT_THAT(verify(fault, found.size).message, ContainsRegex(message));
  }
}

TEST(Runner, CatchesKernelsThatTrustTheirInputs) {
  for (const auto &[trust, message] : std::map<Trust, const char *>{
           {Trust::no_box, "^$"},
           {Trust::the_image_number, "^reached .* of x on bad boxes"},
           {Trust::that_edges_are_not_nan, " on bad boxes"},
           {Trust::that_edges_are_finite, " on bad boxes"},
           {Trust::that_edges_are_below_1e30, " on bad boxes"},
           {Trust::that_boxes_are_upright, "but should be"},
           {Trust::that_boxes_are_small, "^hung"},
           {Trust::no_index, "^$"},
           {Trust::that_indices_are_in_range, " on bad boxes or indices"},
           {Trust::the_low_bits_of_indices, "but should be .* on bad boxes or indices"},
           {Trust::that_no_sum_is_long, "but should be .* on equal values"}}) {
    EXPECT_THAT(verify_row("trusting_library", static_cast<int32_t>(trust)).message,
                ContainsRegex(message))
        << static_cast<int>(trust);
  }
}

TEST(Runner, CatchesFaultsOnOpencl) {
  expect_caught("opencl_library", {{Fault::skips_an_output, "1 of 12 wrong"},
                                   {Fault::writes_past_y, "0 bytes past the end of y"},
                                   {Fault::writes_x, "x, an input"}});
}

TEST(Runner, TimesOpenclAndCatchesStrayReadsWhereItRunsOnTheCpu) {
  const KernelResult timed =
      results_of(work_for("opencl_library", Action::bench, {Fault::none})).at(Fault::none);
  if (timed.outcome == Outcome::no_device) GTEST_SKIP() << timed.message;
  expect_timed(timed);
  if (!timed.emulated) GTEST_SKIP() << "the OpenCL device is not a CPU";
  expect_caught("opencl_library", {{Fault::reads_past_x, "reached 0 bytes past the end of x"}});
}

TEST(Runner, DrivesAStandInCudaDriver) {
  const auto on_stand_in = [](Action action, const std::string &mode) {
    return results_of(work_for("cuda_library", action, {Fault::none}),
                      "env 'LD_LIBRARY_PATH=" POOLGEN_STAND_IN_CUDA_DIR "' STAND_IN_CUDA=" + mode)
        .at(Fault::none);
  };
  const KernelResult right = on_stand_in(Action::verify, "");
  EXPECT_EQ(right.outcome, Outcome::passed) << right.message;
  EXPECT_EQ(right.device, "stand-in");
  expect_timed(on_stand_in(Action::bench, ""));
  EXPECT_THAT(on_stand_in(Action::verify, "overrun").message,
              HasSubstr("4 bytes past the end of y"));
  EXPECT_EQ(on_stand_in(Action::verify, "absent").outcome, Outcome::no_device);
}

TEST(Runner, ScreeningTimesOnlyTheKernelsThatAreRight) {
  for (const bool cold_caches : {false, true}) {
    Work work = work_for("cpu_library", Action::screen,
                         {Fault::skips_an_output, Fault::reads_past_x, Fault::none, Fault::hangs});
    work.settings.cold_caches = cold_caches;
    work.settings.drop_ratio = 1.3;
    const Results results = results_of(work);
    expect_timed(results.at(Fault::none));
    EXPECT_THAT(results.at(Fault::skips_an_output).message, HasSubstr("1 of 12 wrong"));
    EXPECT_THAT(results.at(Fault::reads_past_x).message, HasSubstr("past the end of x"));
    EXPECT_THAT(results.at(Fault::hangs).message, HasSubstr("hung"));
  }
}

TEST(Runner, TimesTheRivalsOfAKernelThatCrashes) {
  for (const int threads : {1, 2}) {
    Work work =
        work_for("cpu_library", Action::bench, {Fault::none, Fault::exits, Fault::drops_nan});
    work.settings.threads = threads;
    const Results results = results_of(work);
    expect_timed(results.at(Fault::none));
    expect_timed(results.at(Fault::drops_nan));
    EXPECT_THAT(results.at(Fault::exits).message, HasSubstr("while being timed"));
  }
}

TEST(Runner, DoesASavedFileOfJobs) {
  const TempDir folder;
  const auto file_of = [](Action action, const std::vector<Fault> &faults) {
    std::ostringstream bytes;
    encode(bytes, work_for("cpu_library", action, faults));
    return bytes.str();
  };
  const auto run_on = [&](const std::string &contents) {
    write_file_atomically(folder.path() / "jobs", contents);
    return run_process({helper_path("poolgen-runner"), folder.path() / "jobs"});
  };
  EXPECT_TRUE(run_on(file_of(Action::bench, {Fault::none})).ok());

  const std::string jobs = file_of(Action::verify, {Fault::writes_x, Fault::none});
  const ProcessResult result = run_on(jobs);
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.out, ContainsRegex("^failed\t.*kernel=2\tby hand\t.*an input.*\npassed\t"));

  for (const std::string &damaged : {jobs.substr(0, jobs.size() - 1), jobs + "x", std::string()}) {
    EXPECT_THAT(run_on(damaged).describe_failure(),
                HasSubstr("status 2: poolgen-runner: the jobs are damaged"));
  }
}

// A local script in place of a command such as ssh.
class RunnerCommand : public testing::Test {
 protected:
  Results results_through(const std::string &script) {
    write_file_atomically(folder() / "board", script);
    return results_of(work_for("cpu_library", Action::verify, {Fault::none}),
                      "sh '" + (folder() / "board").string() + "'");
  }
  const fs::path &folder() const { return folder_.path(); }

 private:
  TempDir folder_;
};

TEST_F(RunnerCommand, IsFirstAPrefixAndMayPrintABanner) {
  EXPECT_EQ(
      results_through(R"(echo Welcome; test "$1" != sh && exec "$@")").at(Fault::none).outcome,
      Outcome::passed);
}

TEST_F(RunnerCommand, GetsTheRunnerSentWhereItIsMissingAndLeavesNothing) {
  fs::create_directory(folder() / "tmp");
  const Results results =
      results_through(R"(test "$1" = sh || exit 127; TMPDIR="${0%/*}/tmp" exec sh)");
  EXPECT_EQ(results.at(Fault::none).outcome, Outcome::passed);
  EXPECT_TRUE(fs::is_empty(folder() / "tmp"));
}

TEST_F(RunnerCommand, FailsWithWhatTheCommandSaid) {
  EXPECT_THAT([&] { results_through("echo the board is off >&2; exit 255"); },
              ThrowsMessage<RunnerError>(HasSubstr("status 255: the board is off")));
  EXPECT_THAT([&] { results_through(R"("$@" | head -c 30)"); },
              ThrowsMessage<RunnerError>(HasSubstr("stopped early")));
  EXPECT_THAT([&] { results_of({}, (folder() / "missing").string()); },
              ThrowsMessage<RunnerError>(HasSubstr("missing")));
}

TEST(StreamingLoop, WritesEveryOutputByteAndNothingElse) {
  for (const size_t input : {0, 1, 4099, 300'000}) {
    for (const size_t output : {0, 31, 256, 70'001}) {
      for (const int parts : {1, 3}) {
        std::string x(input, '\xff');
        std::string y(output + 2, 'y');
        const std::array<void *, 2> buffers{x.data(), y.data() + 1};
        const std::array<size_t, 2> sizes{input, output};
        for (int part = 0; part < parts; ++part)
          poolgen_stream(buffers.data(), sizes.data(), 1, 1, part, parts);
        EXPECT_EQ(y.find('y'), 0U);
        EXPECT_EQ(y.find('y', 1), output + 1);
        EXPECT_EQ(x, std::string(input, '\xff'));
      }
    }
  }
}

}  // namespace
}  // namespace poolgen::core
