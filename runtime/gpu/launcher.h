// What a plan asks of a GPU target, and the parts that the CUDA and OpenCL launchers share.
//
// A launcher opens its driver at run time and declares the few calls it needs itself, so neither
// building nor linking needs a toolkit, and a machine with no GPU still runs the CPU kernels.
#pragma once

#include <array>
#include <cstdint>

#include "poolgen.h"
#include "runtime/embedded/run_views.h"
#include "runtime/plan/api_support.h"

namespace poolgen::core {

constexpr size_t max_launches = 64;

struct Launcher {
  // Loads the kernel's device code. On failure nothing is left to unload.
  poolgen_status (*load)(const poolgen_kernel &kernel, const poolgen_plan_options &options,
                         void *&state, poolgen_message *message);
  // Queues the launches, for arguments that have passed the checks common to all targets.
  poolgen_status (*run)(void *state, const poolgen_plan &plan, const poolgen_run_args &args,
                        const poolgen_sizes &sizes, poolgen_message *message);
  int32_t (*device)(const void *state);  // its number, for a target that numbers them
  void (*unload)(void *state);
};

// The Launcher for a class that has `load`, `run` and `device`, and that unloads when it is
// destroyed.
template <typename Loaded>
constexpr Launcher launcher_of() {
  return {[](const poolgen_kernel &kernel, const poolgen_plan_options &options, void *&state,
             poolgen_message *message) {
            Owned<Loaded> loaded = make_owned<Loaded>();
            const poolgen_status status =
                loaded ? loaded->load(kernel, options, message) : out_of_memory(message);
            if (status == POOLGEN_OK) state = loaded.release();
            return status;
          },
          [](void *state, const poolgen_plan &plan, const poolgen_run_args &args,
             const poolgen_sizes &sizes, poolgen_message *message) {
            return static_cast<Loaded *>(state)->run(plan, args, sizes, message);
          },
          [](const void *state) { return static_cast<const Loaded *>(state)->device(); },
          [](void *state) { Destroy()(static_cast<Loaded *>(state)); }};
}

extern const Launcher cuda_launcher;
extern const Launcher opencl_launcher;

// Refuses a list of launches that the functions below could not follow safely.
poolgen_status check_launches(const poolgen_plan &plan, poolgen_message *message);

// Whether the extents of a run decide if it needs this launch.
bool belongs_to_a_case(const poolgen_launch &launch);

// Stands in for the launches of an empty run. `fill(buffer, offset, bytes, bits, width)` queues one
// fill, which repeats the low `width` bytes of `bits`.
template <typename Fill>
poolgen_status fill_outputs(const poolgen_rules &rules, const poolgen_run_args &args,
                            const poolgen_sizes &sizes, Fill fill) {
  const auto call = [](void *self, void *buffer, size_t offset, size_t bytes, int bits) -> int {
    const size_t width = bits >> 8 == (bits & 0xff) ? 1 : 2;
    return (*static_cast<Fill *>(self))(buffer, offset, bytes, static_cast<uint16_t>(bits), width);
  };
  if (const int status = poolgen_fill_outputs(&rules, &sizes, args.operands, call, &fill))
    return static_cast<poolgen_status>(status);
  // Every box is bad. A status fits the word's first byte.
  const bool reports = args.boxes > 0 && args.device_status != nullptr;
  return reports ? fill(args.device_status, 0, 1, POOLGEN_BAD_BOX, 1) : POOLGEN_OK;
}

using Grid = std::array<int64_t, 3>;

using Grids = std::array<Grid, max_launches>;

// Each launch's blocks in one run. All are 0 if the run skips it.
poolgen_status find_grids(const poolgen_plan &plan, const poolgen_run_args &args,
                          const poolgen_sizes &sizes, Grids &grids, poolgen_message *message);

size_t gpu_scratch_bytes(const poolgen_kernel &kernel, const poolgen_sizes &sizes);

// The same, or 0 if the run brings less than that and the kernel's last case needs none. Such a run
// skips the cases that do.
size_t gpu_scratch_used(const poolgen_kernel &kernel, const poolgen_run_args &args,
                        const poolgen_sizes &sizes);

// The bytes that a launch passes for one argument. They lie in `args`, `sizes` or `number`.
struct ArgumentBytes {
  const void *data;
  size_t size;
};
ArgumentBytes argument_bytes(const poolgen_launch &launch, size_t index,
                             const poolgen_run_args &args, const poolgen_sizes &sizes,
                             int32_t &number);

// A driver's shared library, and the functions found in it.
class Driver {
 public:
  Driver() = default;
  Driver(const Driver &) = delete;
  Driver &operator=(const Driver &) = delete;

  poolgen_status open(const char *file, poolgen_message *message);

  template <typename Function>
  void find(const char *name, Function &function) {
    function = reinterpret_cast<Function>(find(name));
  }

  // Fails if any function was not found.
  poolgen_status check_found(poolgen_message *message) const;

 private:
  void *find(const char *name);

  void *library_ = nullptr;
  const char *missing_ = nullptr;
};

}  // namespace poolgen::core
