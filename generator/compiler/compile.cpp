#include "generator/compiler/compile.h"

#include <Halide.h>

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

}  // namespace

CompiledKernel compile_kernel(const KernelSpec &spec) {
  const CpuModule lowered = lower(spec);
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
