// Calls CPU kernels: between guard pages to check them, and on aligned buffers to time them.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <future>
#include <map>

#include "tools/check/runner/cpu_model.h"
#include "tools/check/runner/eviction.h"
#include "tools/check/runner/executor.h"
#include "tools/check/runner/guarded_call.h"
#include "tools/check/runner/stream.h"

namespace poolgen::core {
namespace {

constexpr int split_threads = 3;

int32_t run_on_small_stack(const Kernel &kernel, GuardedCall &call) {
  const poolgen_run_args args = call.args_with_new_scratch(1);
  int32_t status = 0;
  std::exception_ptr error;
  call_on_small_stack([&] {
    try {
      status = kernel.run(args);
    } catch (...) {
      error = std::current_exception();
    }
  });
  if (error) std::rethrow_exception(error);
  return status;
}

// A plan keeps small problems on one thread, so this goes to the kernel's tasks itself. Each thread
// takes its ranges last first, which shows a task that depends on an earlier one.
int32_t run_split(const Kernel &kernel, GuardedCall &call) {
  const poolgen_kernel &entry = kernel.entry();
  const auto run_share = [&](const poolgen_run_args &args, int share) {
    const ExtentValues extents = kernel.extents(args.boxes);
    int32_t tasks = 0;
    int32_t status = entry.count_tasks(extents.data(), &tasks);
    const int64_t range = 1 + tasks / 32;
    for (int64_t begin = (tasks / range - share) * range; begin >= 0;
         begin -= split_threads * range) {
      if (begin == tasks) continue;
      const int32_t result =
          entry.run_tasks(args.operands, args.scratch, extents.data(), static_cast<int32_t>(begin),
                          static_cast<int32_t>(std::min<int64_t>(begin + range, INT32_MAX)));
      if (result != POOLGEN_OK) status = result;
    }
    return status;
  };
  std::array<std::future<int32_t>, split_threads> shares;
  for (int share = 0; share < split_threads; ++share) {
    shares[share] = std::async(std::launch::async, run_share, call.args_with_new_scratch(1), share);
  }
  int32_t status = POOLGEN_OK;
  for (std::future<int32_t> &share : shares) {
    if (const int32_t result = share.get(); result != POOLGEN_OK) status = result;
  }
  return status;
}

// Buffers that start on cache lines, inputs first.
struct TimedBuffers {
  std::vector<std::unique_ptr<void, decltype(&std::free)>> owned;
  // Kernels share their operands if they have the same strides.
  std::map<OperandStrides, std::vector<void *>> operands_by_strides;
  std::vector<std::pair<void *, size_t>> to_evict;
  std::vector<void *> operands;  // of the streaming loop
  std::vector<size_t> sizes;
  int inputs = 0;
  int threads = 1;

  void *allocate(size_t bytes) {
    void *const data = std::aligned_alloc(64, (bytes / 64 + 1) * 64);
    if (data == nullptr) throw std::bad_alloc();
    owned.emplace_back(data, std::free);
    return std::memset(data, 0, bytes);
  }

  const std::vector<void *> &operands_for(const Kernel &kernel, const std::vector<Tensor> &tensors,
                                          int64_t boxes) {
    std::vector<void *> &list = operands_by_strides[kernel.sized().strides];
    if (!list.empty()) return list;
    for (const OperandMemory &memory : operand_memories(kernel.sized(), boxes)) {
      auto *const data = static_cast<char *>(allocate(memory.bytes()));
      if (!memory.operand().is_output) memory.fill(data, 0, &tensors[list.size()]);
      list.push_back(data);
      to_evict.emplace_back(data, memory.bytes());
    }
    return list;
  }

  static void stream_share(void *self, int32_t share) {
    const auto &buffers = *static_cast<const TimedBuffers *>(self);
    poolgen_stream(buffers.operands.data(), buffers.sizes.data(), buffers.inputs,
                   static_cast<int>(buffers.sizes.size()) - buffers.inputs, share, buffers.threads);
  }
};

class CpuExecutor : public Executor {
 public:
  explicit CpuExecutor(int32_t threads) : threads_(threads) {
    if (threads_ == 1) return;
    poolgen_pool *pool = nullptr;
    poolgen_message message{};
    if (poolgen_pool_create(threads_, &pool, &message) != POOLGEN_OK) {
      throw std::runtime_error(message.text);
    }
    pool_.reset(pool);
    threads_ = poolgen_pool_threads(pool);
  }

  std::string model() const override { return cpu_model(); }
  bool is_stand_in() const override { return false; }
  bool allows_vast_gaps() const override { return true; }
  poolgen_plan_options plan_options() const override { return {}; }

  std::vector<CallSetup> trials() const override {
    return {{"buffers that end at a guard page", '\xa5', Placement::page_end},
            {"buffers that start at a guard page", '\xff', Placement::page_start},
            {"misaligned buffers and several threads", '\x5a', Placement::misaligned,
             CallSetup::Threads::split}};
  }

  CallResult call(const Kernel &kernel, const std::vector<Tensor> &inputs,
                  const CallSetup &trial) override {
    if (!trial.needs_guards && kernel.sized().strides == OperandStrides())
      return call_in_place(kernel, inputs);
    GuardedCall call(kernel, inputs, trial);
    call.guard_gaps();
    int32_t status = 0;
    if (trial.threads == CallSetup::Threads::as_asked) {
      status = kernel.run(on_pool(call.args_with_new_scratch(threads_)));
    } else if (trial.threads == CallSetup::Threads::split && !kernel.is_left_out()) {
      status = run_split(kernel, call);
    } else {
      status = run_on_small_stack(kernel, call);
    }
    return {status, call.checked_outputs()};
  }

  Contenders prepare_timing(const std::vector<Kernel> &kernels,
                            const std::vector<Tensor> &inputs) override {
    const Problem &problem = kernels.front().problem();
    const int64_t boxes = box_count(problem, inputs);
    const auto buffers = std::make_shared<TimedBuffers>();
    buffers->threads = threads_;
    buffers->inputs = static_cast<int>(inputs.size());
    buffers->operands = buffers->operands_for(kernels.front(), inputs, boxes);
    for (const Operand &operand : operands_of(problem)) {
      buffers->sizes.push_back(bytes_of(operand, boxes));
    }
    Contenders contenders;
    for (const Kernel &kernel : kernels) {
      const size_t scratch = kernel.scratch_bytes(threads_, boxes);
      const poolgen_run_args args = on_pool(run_args(buffers->operands_for(kernel, inputs, boxes),
                                                     buffers->allocate(scratch), scratch, boxes));
      contenders.kernels.emplace_back([&kernel, args, buffers](int64_t times) {
        while (times-- > 0) kernel.run(args);
      });
    }
    contenders.stream = [buffers, pool = pool_.get()](int64_t times) {
      while (times-- > 0) {
        if (pool == nullptr) {
          TimedBuffers::stream_share(buffers.get(), 0);
        } else {
          poolgen_pool_parallel_for(pool, TimedBuffers::stream_share, buffers.get(),
                                    buffers->threads);
        }
      }
    };
    contenders.evict = [buffers] {
      for (const auto &[data, size] : buffers->to_evict) evict_from_caches(data, size);
    };
    return contenders;
  }

 private:
  CallResult call_in_place(const Kernel &kernel, const std::vector<Tensor> &inputs) const {
    const int64_t boxes = box_count(kernel.problem(), inputs);
    CallResult result;
    result.outputs.reserve(max_operands);
    std::vector<void *> operands;
    for (const Operand &operand : operands_of(kernel.problem())) {
      if (operand.is_output)
        result.outputs.push_back(zero_tensor(operand.type, shape_of(operand, boxes)));
      const Tensor &tensor = operand.is_output ? result.outputs.back() : inputs[operands.size()];
      operands.push_back(const_cast<char *>(tensor.bytes.data()));
    }
    std::string scratch(kernel.scratch_bytes(threads_, boxes), '\0');
    result.status = kernel.run(on_pool(run_args(operands, scratch.data(), scratch.size(), boxes)));
    return result;
  }

  poolgen_run_args on_pool(poolgen_run_args args) const {
    args.threads = threads_;
    args.parallel_for = pool_ ? poolgen_pool_parallel_for : nullptr;
    args.parallel_context = pool_.get();
    return args;
  }

  int32_t threads_;
  std::unique_ptr<poolgen_pool, decltype(&poolgen_pool_destroy)> pool_{nullptr,
                                                                       poolgen_pool_destroy};
};

}  // namespace

std::unique_ptr<Executor> open_cpu(int32_t threads) {
  return std::make_unique<CpuExecutor>(threads);
}

}  // namespace poolgen::core
