#include "generator/compiler/compile.h"

#include <Halide.h>

#include <stdexcept>

#include "generator/compiler/builders.h"
#include "generator/compiler/cpu_module.h"

namespace poolgen::core {

namespace {

CpuModule lower(const KernelSpec &spec) {
  KernelInterface kernel(spec.problem);
  build_pipeline(spec, kernel);
  return lower_for_cpu(spec, kernel);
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
  const CpuModule lowered = with_standard_errors([&] { return lower(spec); });
  CompiledKernel compiled;
  compiled.object = emit(lowered.module, Halide::OutputFileType::object);
  compiled.scratch_bytes = lowered.scratch_bytes;
  return compiled;
}

std::string list_kernel(const KernelSpec &spec, Listing listing) {
  return emit(lower(spec).module, listing == Listing::assembly ? Halide::OutputFileType::assembly
                                                               : Halide::OutputFileType::stmt);
}

}  // namespace poolgen::core
