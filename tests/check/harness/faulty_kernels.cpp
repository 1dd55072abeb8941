// A library of hand-written kernels for one small problem, each with one fault that the runner must
// catch. They stand in for generated code, which cannot be made to fail on purpose.
#include "tests/check/harness/faulty_kernels.h"

#include <array>
#include <cmath>
#include <cstdlib>
#include <string>
#include <utility>

#include "poolgen_library.h"

namespace poolgen::core {
namespace {

constexpr const char *problem = "max shape=1x3x8 kernel=2";
constexpr int channels = 3;
constexpr int outputs = 4;  // of each channel
constexpr int scratch_bytes = 5;
constexpr size_t fault_count = static_cast<size_t>(Fault::exits) + 1;

float maximum(float a, float b, Fault fault) {
  if (fault == Fault::drops_nan) return std::fmax(a, b);
  if (fault == Fault::starts_from_zero && a < -2 && b < -2) return 0;
  return std::isnan(a) || a > b ? a : b;
}

[[gnu::noinline]] void use_much_stack() {
  std::array<volatile char, 70'000> frame;
  for (volatile char &byte : frame) byte = 0;
}

void misbehave(Fault fault, volatile float *x, volatile float *y, volatile char *scratch) {
  const bool is_misaligned = reinterpret_cast<uintptr_t>(y) % 16 != 0;
  if (fault == Fault::reads_past_x) scratch[0] = x[2 * channels * outputs] > 0 ? 1 : 0;
  if (fault == Fault::reads_before_x) scratch[0] = x[-1] > 0 ? 1 : 0;
  if (fault == Fault::writes_past_y) y[channels * outputs] = 0;
  if (fault == Fault::writes_before_y) y[-2] = 0;
  if (fault == Fault::writes_x) x[1] = x[1];
  if (fault == Fault::overruns_scratch) scratch[scratch_bytes] = 0;
  if (fault == Fault::needs_alignment && is_misaligned) std::abort();
  if (fault == Fault::uses_much_stack) use_much_stack();
  if (fault == Fault::exits) std::_Exit(0);
  while (fault == Fault::hangs) scratch[0] = 0;
}

template <Fault fault>
int32_t run_tasks(void *const *operands, void *scratch, const int64_t * /*extents*/, int32_t begin,
                  int32_t end) {
  auto *x = static_cast<float *>(operands[0]);
  auto *y = static_cast<float *>(operands[1]);
  misbehave(fault, x, y, static_cast<char *>(scratch));
  if (fault == Fault::trusts_scratch && *static_cast<char *>(scratch) == '\xff') return POOLGEN_OK;
  for (size_t i = size_t{outputs} * begin; i < size_t{outputs} * std::min(end, channels); ++i) {
    if (fault != Fault::skips_an_output || i != 6) y[i] = maximum(x[2 * i], x[2 * i + 1], fault);
  }
  if (fault == Fault::depends_on_the_split && begin == 1) y[outputs] += 1;
  return fault == Fault::gives_a_status ? POOLGEN_BAD_BOX : POOLGEN_OK;
}

int32_t count_tasks(const int64_t * /*extents*/, int32_t *count) {
  *count = channels;
  return 0;
}

template <size_t... faults>
std::array<poolgen_run_tasks, fault_count> every_run_tasks(std::index_sequence<faults...> /*all*/) {
  return {run_tasks<static_cast<Fault>(faults)>...};
}

// Only the faults that one work item can show; for any other this is right.
std::string opencl_source(Fault fault) {
  const char *extra = fault == Fault::reads_past_x      ? "if (x[24] == 12345) return;"
                      : fault == Fault::writes_past_y   ? "y[12] = 0;"
                      : fault == Fault::writes_x        ? "x[1] = 0;"
                      : fault == Fault::skips_an_output ? "if (i == 6) return;"
                                                        : "";
  return std::string(
             "kernel void pool(global float *x, global float *y) {"
             "  int i = get_global_id(0);") +
         extra + "y[i] = isnan(x[2 * i]) || x[2 * i] > x[2 * i + 1] ? x[2 * i] : x[2 * i + 1]; }";
}

class Table {
 public:
  explicit Table(poolgen_target target) {
    const auto functions = every_run_tasks(std::make_index_sequence<fault_count>());
    for (size_t i = 0; i < fault_count; ++i) {
      names_[i] = "fault" + std::to_string(i);
      sources_[i] = opencl_source(static_cast<Fault>(i));
      kernels_[i] = {sizeof(poolgen_kernel),
                     names_[i].c_str(),
                     problem,
                     "by hand",
                     target,
                     scratch_bytes,
                     functions[i],
                     count_tasks,
                     nullptr,
                     1,
                     &launches_,
                     0,
                     nullptr};
      if (target >= POOLGEN_TARGET_CUDA) kernels_[i].device_code = sources_[i].c_str();
      rows_[i] = &kernels_[i];
    }
  }

  const poolgen_library *library() const { return &library_; }

 private:
  std::array<poolgen_argument, 2> arguments_{
      {{POOLGEN_ARGUMENT_OPERAND, 0}, {POOLGEN_ARGUMENT_OPERAND, 1}}};
  poolgen_launch launch_{sizeof(poolgen_launch),
                         "pool",
                         {{channels, 0, 1}, {1, 0, 1}, {1, 0, 1}},
                         {outputs, 1, 1},
                         0,
                         0,
                         arguments_.size(),
                         arguments_.data(),
                         nullptr};
  const poolgen_launch *launches_ = &launch_;
  std::array<std::string, fault_count> names_, sources_;
  std::array<poolgen_kernel, fault_count> kernels_{};
  std::array<const poolgen_kernel *, fault_count> rows_{};
  poolgen_library library_{sizeof(poolgen_library), POOLGEN_LIBRARY_VERSION, "faulty", fault_count,
                           rows_.data()};
};

template <poolgen_target target>
const poolgen_library *library_for() {
  static const Table table(target);
  return table.library();
}

}  // namespace

extern "C" const poolgen_library *cpu_library() {
#ifdef __aarch64__
  return library_for<POOLGEN_TARGET_ARM_NEON>();
#else
  return library_for<POOLGEN_TARGET_X86_AVX2>();
#endif
}

extern "C" const poolgen_library *opencl_library() {
  return library_for<POOLGEN_TARGET_OPENCL>();
}

extern "C" const poolgen_library *cuda_library() {
  return library_for<POOLGEN_TARGET_CUDA>();
}

}  // namespace poolgen::core
