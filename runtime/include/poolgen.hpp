// poolgen's runtime for C++17: classes that own the handles of poolgen.h. That header documents
// the underlying functions.
//
//   const poolgen::Plan plan("max shape=1x64x112x112 kernel=3 stride=2 pad=1", {resnet_library()});
//   std::vector<std::byte> scratch(plan.scratch_bytes());
//   plan.run({x, y}, poolgen::RunOptions().scratch(scratch));
#ifndef POOLGEN_HPP
#define POOLGEN_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "poolgen.h"

namespace poolgen {

// Every failure throws this. If the status is POOLGEN_BAD_BOX or POOLGEN_BAD_INDEX, the outputs
// have still been written in full.
class Error : public std::runtime_error {
 public:
  Error(poolgen_status status, const std::string &message)
      : std::runtime_error(message), status_(status) {}
  poolgen_status status() const { return status_; }

 private:
  poolgen_status status_;
};

namespace detail {

// Calls a function of the C API with a message as its last argument, and throws if it fails.
template <typename Function, typename... Arguments>
void call(Function function, Arguments... arguments) {
  poolgen_message message;
  const poolgen_status status = function(arguments..., &message);
  if (status != POOLGEN_OK) throw Error(status, message.text);
}

template <typename Handle>
using Owner = std::unique_ptr<Handle, void (*)(Handle *)>;

}  // namespace detail

struct Operand {
  std::string name;
  poolgen_dtype dtype;
  bool is_output;
  std::vector<int64_t> shape;
  size_t bytes;
};

class Problem {
 public:
  // Not explicit, so that a problem line can be passed wherever a Problem is expected.
  Problem(const char *line) {
    poolgen_problem *made = nullptr;
    detail::call(poolgen_problem_create, line, &made);
    handle_.reset(made, poolgen_problem_destroy);
  }
  Problem(const std::string &line) : Problem(line.c_str()) {}

  std::string text() const { return poolgen_problem_text(get()); }

  // The name of each ?, in the order that a run gives their values.
  std::vector<std::string> extent_names() const {
    std::vector<std::string> names;
    for (size_t i = 0; i < poolgen_problem_extent_count(get()); ++i)
      names.emplace_back(poolgen_problem_extent_name(get(), i));
    return names;
  }

  // The inputs, followed by the outputs. An extent that depends on a ? is POOLGEN_OPEN_EXTENT.
  std::vector<Operand> operands(int64_t boxes = 0) const {
    return list(poolgen_problem_operand, boxes);
  }
  Operand operand(const std::string &name, int64_t boxes = 0) const {
    return named(name, operands(boxes));
  }

  // Like operands and operand, but with a value for each ?, so that every extent is known.
  std::vector<Operand> operands_for(const std::vector<int64_t> &extents, int64_t boxes = 0) const {
    return list(poolgen_problem_operand_for, extents.data(), extents.size(), boxes);
  }
  Operand operand_for(const std::string &name, const std::vector<int64_t> &extents,
                      int64_t boxes = 0) const {
    return named(name, operands_for(extents, boxes));
  }

  const poolgen_problem *get() const { return handle_.get(); }

 private:
  template <typename Query, typename... Arguments>
  std::vector<Operand> list(Query query, Arguments... arguments) const {
    std::vector<Operand> all;
    for (size_t i = 0; i < poolgen_problem_operand_count(get()); ++i) {
      poolgen_operand one{};
      one.struct_size = sizeof one;
      detail::call(query, get(), i, arguments..., &one);
      all.push_back({one.name, static_cast<poolgen_dtype>(one.dtype), one.is_output != 0,
                     std::vector<int64_t>(one.shape, one.shape + one.rank), one.bytes});
    }
    return all;
  }

  static Operand named(const std::string &name, const std::vector<Operand> &all) {
    std::string names;
    for (const Operand &one : all) {
      if (one.name == name) return one;
      names += " " + one.name;
    }
    throw Error(POOLGEN_INVALID_ARGUMENT,
                "there is no operand " + name + "; the problem has" + names);
  }

  std::shared_ptr<poolgen_problem> handle_;
};

class Pool {
 public:
  explicit Pool(int threads = 0) {
    poolgen_pool *made = nullptr;
    detail::call(poolgen_pool_create, threads, &made);
    handle_.reset(made);
  }

  int threads() const { return poolgen_pool_threads(get()); }
  poolgen_pool *get() const { return handle_.get(); }

 private:
  detail::Owner<poolgen_pool> handle_{nullptr, poolgen_pool_destroy};
};

// poolgen_plan_options, with chained setters.
class PlanOptions {
 public:
  PlanOptions(poolgen_target target = POOLGEN_TARGET_HOST) {
    options_.struct_size = sizeof options_;
    options_.target = target;
  }

  PlanOptions &kernel_name(const char *name) {
    options_.kernel_name = name;
    return *this;
  }
  PlanOptions &least_match(poolgen_match match) {
    options_.least_match = match;
    return *this;
  }
  PlanOptions &context(void *gpu_context, void *device = nullptr) {
    options_.context = gpu_context;
    options_.device = device;
    return *this;
  }
  PlanOptions &driver(const char *file) {
    options_.driver = file;
    return *this;
  }

  const poolgen_plan_options &get() const { return options_; }

 private:
  poolgen_plan_options options_{};
};

// poolgen_run_args without the operands, with chained setters. It stores only pointers, so the
// scratch, extents, strides and pool must outlive the run.
class RunOptions {
 public:
  RunOptions() { args_.struct_size = sizeof args_; }

  RunOptions &scratch(void *buffer, size_t bytes) {
    args_.scratch = buffer;
    args_.scratch_bytes = bytes;
    return *this;
  }
  template <typename Container>
  RunOptions &scratch(Container &buffer) {
    return scratch(buffer.data(), buffer.size() * sizeof(*buffer.data()));
  }
  RunOptions &boxes(int64_t count) {
    args_.boxes = count;
    return *this;
  }
  RunOptions &extents(const int64_t *values, size_t count) {
    args_.extents = values;
    args_.extent_count = count;
    return *this;
  }
  template <typename Container>
  RunOptions &extents(Container &values) {
    return extents(std::data(values), std::size(values));
  }
  RunOptions &strides(const int64_t *const *for_each_operand) {
    args_.strides = for_each_operand;
    return *this;
  }
  RunOptions &threads(int count, poolgen_parallel_for parallel_for, void *context) {
    args_.threads = count;
    args_.parallel_for = parallel_for;
    args_.parallel_context = context;
    return *this;
  }
  RunOptions &pool(const Pool &workers) {
    return threads(workers.threads(), poolgen_pool_parallel_for, workers.get());
  }
  RunOptions &stream(void *stream_or_queue) {
    args_.stream = stream_or_queue;
    return *this;
  }
  RunOptions &device_status(void *word) {
    args_.device_status = word;
    return *this;
  }

  const poolgen_run_args &get() const { return args_; }

 private:
  poolgen_run_args args_{};
};

class Plan {
 public:
  Plan(const Problem &problem, const std::vector<const poolgen_library *> &libraries,
       const PlanOptions &options = {})
      : problem_(problem) {
    poolgen_plan *made = nullptr;
    detail::call(poolgen_plan_create, problem.get(), libraries.data(), libraries.size(),
                 &options.get(), &made);
    handle_.reset(made);
  }

  const Problem &problem() const { return problem_; }
  const poolgen_kernel &kernel() const { return *poolgen_plan_kernel(get()); }
  poolgen_match match() const { return poolgen_plan_match(get()); }
  std::string explain() const { return poolgen_plan_explain(get()); }
  size_t scratch_bytes(int threads = 1) const { return poolgen_plan_scratch_bytes(get(), threads); }
  size_t scratch_for(const RunOptions &options) const {
    size_t bytes = 0;
    detail::call(poolgen_plan_scratch_for, get(), &options.get(), &bytes);
    return bytes;
  }

  // Pass the inputs, followed by the outputs. Only the outputs are written.
  void run(std::initializer_list<const void *> operands, const RunOptions &options = {}) const {
    run(const_cast<void *const *>(operands.begin()), operands.size(), options);
  }
  void run(void *const *operands, size_t count, const RunOptions &options) const {
    poolgen_run_args args = options.get();
    args.operands = operands;
    args.operand_count = count;
    detail::call(poolgen_plan_run, get(), &args);
  }

  void run_tensors(std::initializer_list<poolgen_tensor> tensors,
                   const RunOptions &options = {}) const {
    run_tensors(tensors.begin(), tensors.size(), options);
  }
  void run_tensors(const poolgen_tensor *tensors, size_t count, const RunOptions &options) const {
    detail::call(poolgen_plan_run_tensors, get(), tensors, count, &options.get());
  }

  const poolgen_plan *get() const { return handle_.get(); }

 private:
  Problem problem_;
  detail::Owner<poolgen_plan> handle_{nullptr, poolgen_plan_destroy};
};

}  // namespace poolgen

#endif  // POOLGEN_HPP
