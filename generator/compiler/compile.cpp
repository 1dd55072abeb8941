#include "generator/compiler/compile.h"

#include <Halide.h>

#include <sstream>
#include <stdexcept>

#include "generator/compiler/cpu_module.h"
#include "generator/compiler/gpu_module.h"

namespace poolgen::core {

namespace {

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
    if (is_gpu(spec.target)) return lower_for_gpu(spec).compiled;
    const CpuModule lowered = lower_for_cpu(spec);
    return {emit(lowered.module, Halide::OutputFileType::object), lowered.scratch_bytes, {}};
  });
}

std::string list_kernel(const KernelSpec &spec, Listing listing) {
  using Halide::OutputFileType;
  const bool is_assembly = listing == Listing::assembly;
  return with_standard_errors([&] {
    if (!is_gpu(spec.target)) {
      return emit(lower_for_cpu(spec).module,
                  is_assembly ? OutputFileType::assembly : OutputFileType::stmt);
    }
    const GpuModule lowered = lower_for_gpu(spec);
    std::ostringstream statement;
    statement << lowered.statement;
    return is_assembly ? lowered.compiled.object : statement.str();
  });
}

}  // namespace poolgen::core
