#include "generator/compiler/compile.h"

#include <Halide.h>

#include <sstream>
#include <stdexcept>

#include "generator/compiler/builders.h"
#include "generator/compiler/cpu_module.h"
#include "generator/compiler/gpu_module.h"

namespace poolgen::core {

namespace {

template <typename Lowered>
Lowered lower(const KernelSpec &spec,
              Lowered (*for_target)(const KernelSpec &, const KernelInterface &)) {
  KernelInterface kernel(spec.problem);
  build_pipeline(spec, kernel);
  return for_target(spec, kernel);
}

std::string emit(const Halide::Module &module, Halide::OutputFileType type) {
  const Halide::Internal::TemporaryFile file("poolgen", "");
  module.compile({{type, file.pathname()}});
  const std::vector<char> bytes = Halide::Internal::read_entire_file(file.pathname());
  return {bytes.begin(), bytes.end()};
}

// Halide's exceptions are not the standard library's.
template <typename Work>
auto with_standard_errors(const Work &work) {
  try {
    return work();
  } catch (const Halide::Error &error) {
    throw std::logic_error(error.what());
  }
}

}  // namespace

CompiledKernel compile_kernel(const KernelSpec &spec) {
  return with_standard_errors([&]() -> CompiledKernel {
    if (is_gpu(spec.target)) return lower(spec, lower_for_gpu).compiled;
    const CpuModule lowered = lower(spec, lower_for_cpu);
    return {emit(lowered.module, Halide::OutputFileType::object), lowered.scratch_bytes, {}};
  });
}

std::string list_kernel(const KernelSpec &spec, Listing listing) {
  using Halide::OutputFileType;
  const bool is_assembly = listing == Listing::assembly;
  return with_standard_errors([&] {
    if (!is_gpu(spec.target)) {
      return emit(lower(spec, lower_for_cpu).module,
                  is_assembly ? OutputFileType::assembly : OutputFileType::stmt);
    }
    const GpuModule lowered = lower(spec, lower_for_gpu);
    std::ostringstream statement;
    statement << lowered.statement;
    return is_assembly ? lowered.compiled.object : statement.str();
  });
}

}  // namespace poolgen::core
