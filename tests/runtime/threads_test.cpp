// Sharing a kernel's tasks among threads, and the default pool.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <thread>

#include "tests/runtime/hand_made.h"

namespace poolgen::test {
namespace {

// Each box is a task, which adds 1 to its own first output and notes the scratch it was given.
constexpr const char *line = "roi_pool shape=1x1024x1x1 output=4x4";
constexpr size_t box_elements = 1024 * 16;
constexpr size_t scratch_bytes = 10;

int32_t visit_boxes(void *const *operands, void *scratch, const int64_t *extents, int32_t begin,
                    int32_t end) {
  const auto *rois = static_cast<const float *>(operands[1]);
  auto *y = static_cast<float *>(operands[2]);
  int32_t status = POOLGEN_OK;
  for (int64_t box = begin; box < std::min<int64_t>(end, extents[0]); ++box) {
    ++y[box * box_elements];
    ++*static_cast<uint8_t *>(scratch);
    if (rois[box * 5] != 0) status = POOLGEN_BAD_BOX;
  }
  return status;
}

struct Buffers {
  explicit Buffers(int count) : boxes(count), rois(5 * count), y(box_elements * count) {}

  void run(const Plan &plan, RunOptions options) {
    scratch.assign(plan.scratch_bytes(options.get().threads), 0);
    plan.run({x.data(), rois.data(), y.data()}, options.boxes(boxes).scratch(scratch));
  }

  bool each_box_ran(int times) const {
    for (int box = 0; box < boxes; ++box) {
      if (y[box * box_elements] != static_cast<float>(times)) return false;
    }
    return true;
  }

  int boxes;
  std::vector<float> x = std::vector<float>(1024);
  std::vector<float> rois;
  std::vector<float> y;
  std::vector<uint8_t> scratch;
};

class Threads : public testing::Test {
 protected:
  Plan make_plan() {
    poolgen_kernel &kernel = library.add("visit", line);
    kernel.scratch_bytes = scratch_bytes;
    kernel.run_tasks = visit_boxes;
    kernel.count_tasks = [](const int64_t *extents, int32_t *count) {
      *count = static_cast<int32_t>(extents[0]);
      return 0;
    };
    return {line, {&library.table}};
  }

  HandMadeLibrary library;
  const Plan plan = make_plan();
};

// Runs the jobs last to first, and stores their number in its context.
void backwards(void *context, poolgen_job job, void *job_context, int32_t count) {
  *static_cast<int32_t *>(context) = count;
  for (int32_t i = count - 1; i >= 0; --i) job(job_context, i);
}

TEST_F(Threads, EveryTaskRunsOnceWithItsJobsScratch) {
  for (const int boxes : {2, 3, 7, 64, 101}) {
    for (const int threads : {2, 3, 16, 1000}) {
      Buffers buffers(boxes);
      int32_t jobs = 0;
      buffers.run(plan, RunOptions().threads(threads, backwards, &jobs));
      EXPECT_EQ(jobs, std::min(boxes, threads));
      EXPECT_TRUE(buffers.each_box_ran(1)) << boxes << " boxes, " << threads << " threads";
      // The job that starts first helps all the others, on its own share.
      EXPECT_EQ(buffers.scratch[64 * (jobs - 1)], boxes);
    }
  }
}

TEST_F(Threads, ASmallLayerStaysOnTheCallingThread) {
  const char *small = "max shape=1x64x14x14 kernel=2x2";
  library.add("small", small).count_tasks = [](const int64_t *, int32_t *count) {
    *count = 64;
    return 0;
  };
  std::vector<float> x(64 * 14 * 14);
  std::vector<float> y(64 * 7 * 7);
  int32_t jobs = 0;
  Plan(small, {&library.table})
      .run({x.data(), y.data()}, RunOptions().threads(8, backwards, &jobs));
  EXPECT_EQ(jobs, 0);
}

TEST_F(Threads, AnIdlePoolIsWokenOnlyForALargeRun) {
  // A call that covers all the tasks is the mark of a run that was not shared.
  poolgen_kernel &kernel = library.add("shared", line) = plan.kernel();
  kernel.name = "shared";
  kernel.run_tasks = [](void *const *, void *, const int64_t *extents, int32_t begin,
                        int32_t end) -> int32_t {
    return begin == 0 && end >= extents[0] ? POOLGEN_OK : POOLGEN_BAD_BOX;
  };
  const Plan probe(line, {&library.table}, PlanOptions().kernel_name("shared"));
  EXPECT_NO_THROW(Buffers(8).run(probe, RunOptions().pool(Pool(2))));
  EXPECT_THROW(Buffers(32).run(probe, RunOptions().pool(Pool(2))), Error);
}

TEST_F(Threads, OneBadBoxIsReportedAndTheRestStillRun) {
  const Pool pool(3);
  Buffers buffers(40);
  buffers.rois[5 * 17] = -1;
  EXPECT_TRUE(fails(POOLGEN_BAD_BOX, "visit", [&] { buffers.run(plan, RunOptions().pool(pool)); }));
  EXPECT_TRUE(buffers.each_box_ran(1));
}

TEST_F(Threads, ManyThreadsShareOnePlanAndOnePool) {
  constexpr int runs = 200;
  const Pool pool(3);
  std::vector<std::thread> callers;
  for (int caller = 0; caller < 4; ++caller) {
    callers.emplace_back([&] {
      Buffers buffers(37);
      for (int run = 0; run < runs; ++run) buffers.run(plan, RunOptions().pool(pool));
      EXPECT_TRUE(buffers.each_box_ran(runs));
    });
  }
  for (std::thread &caller : callers) caller.join();
}

TEST_F(Threads, ThePoolSurvivesFork) {
  auto pool = std::make_unique<Pool>(3);
  Buffers buffers(40);
  buffers.run(plan, RunOptions().pool(*pool));
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    buffers.run(plan, RunOptions().pool(*pool));
    pool.reset();
    _exit(buffers.each_box_ran(2) ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

template <typename Job>
void for_each_job(const Pool &pool, int count, Job job) {
  const auto call = [](void *context, int32_t index) { (*static_cast<Job *>(context))(index); };
  poolgen_pool_parallel_for(pool.get(), call, &job, count);
}

TEST(DefaultPool, RunsAnyNumberOfJobsOnceEvenWhenNested) {
  const Pool pool(4);
  for (const int count : {0, 1, 3, 4, 5, 1000}) {
    std::vector<int> visits(2 * count);
    for_each_job(pool, count, [&](int outer) {
      for_each_job(pool, 2, [&](int inner) { ++visits[2 * outer + inner]; });
    });
    EXPECT_EQ(visits, std::vector<int>(2 * count, 1));
  }
}

// Waits until the kernel lists a thread as sleeping.
bool falls_asleep(pid_t thread) {
  for (int attempt = 0; attempt < 20000; ++attempt) {
    std::ifstream file("/proc/self/task/" + std::to_string(thread) + "/stat");
    std::string stat;
    std::getline(file, stat);
    if (stat.find(") S ") != std::string::npos) return true;
    usleep(1000);
  }
  return false;
}

TEST(DefaultPool, WorkersSleepWhenIdleAndWakeForWork) {
  const Pool pool(2);
  for (int round = 0; round < 3; ++round) {
    std::atomic<pid_t> worker{0};
    // The caller's job lasts until the other has started, which only a worker can do.
    for_each_job(pool, 2, [&](int job) {
      if (job == 1) worker = gettid();
      for (int wait = 0; wait < 20000 && worker == 0; ++wait) usleep(1000);
    });
    ASSERT_NE(worker, gettid());
    EXPECT_TRUE(falls_asleep(worker));
  }
}

TEST(DefaultPool, ChecksItsSize) {
  EXPECT_GE(Pool().threads(), 1);
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "use 1 to 256", [] { Pool(257); }));
}

}  // namespace
}  // namespace poolgen::test
