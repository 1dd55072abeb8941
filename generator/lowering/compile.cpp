#include "generator/lowering/compile.h"

#include <Halide.h>

#include <set>
#include <sstream>
#include <stdexcept>

#include "generator/lowering/cpu/abi.h"
#include "generator/lowering/cpu/module.h"
#include "generator/lowering/cpu/streaming_stores.h"
#include "generator/lowering/gpu/module.h"
#include "generator/support/assembly.h"
#include "generator/support/files.h"
#include "generator/support/object_format.h"

namespace poolgen::core {

namespace {

// What `cc app.c libNAME.a -lm` can supply. Each function of libm may also end in `f`.
const std::set<std::string> allowed_imports = {
    "memcpy",    "memmove", "memset", "cbrt",  "ceil",      "exp",  "exp2",
    "fabs",      "floor",   "fma",    "fmax",  "fmin",      "log",  "log2",
    "nearbyint", "pow",     "rint",   "round", "roundeven", "sqrt", "trunc"};

// What LLVM makes of a loop that fills memory, where it knows that the C library is Apple's.
const std::set<std::string> apple_imports = {"bzero", "__bzero", "memset_pattern16"};

std::vector<std::string> notes_on(const std::vector<LoweredCase> &cases) {
  std::vector<std::string> notes;
  for (size_t i = 0; i < cases.size(); ++i) {
    const LoweredCase &part = cases[i];
    const std::string label = cases.size() > 1 ? "case " + std::to_string(i + 1) + ": " : "";
    if (cases.size() > 1) notes.push_back(label + format_schedule(part.schedule));
    if (!part.left_out_because.empty()) {
      notes.push_back(label + "left out, since " + part.left_out_because);
      continue;
    }
    for (const auto &[name, value] : part.changes) {
      notes.push_back(label + name + '=' + std::to_string(part.schedule[name]) +
                      " does not suit this problem, so " + std::to_string(value) + " is used");
    }
  }
  return notes;
}

CompiledKernel compile_for_cpu(const KernelSpec &spec) {
  const CpuModule lowered = lower_for_cpu(spec);
  CompiledKernel kernel{
      assembly_of(lowered.module, spec), lowered.scratch_bytes, {}, "", notes_on(lowered.cases)};
  if (lowered.streams && !use_streaming_stores(kernel.text, spec.target))
    kernel.notes.emplace_back("stream=1 has no effect, since none of the stores can stream");
  std::vector<std::string> functions;
  for (const Halide::Internal::LoweredFunc &function : lowered.module.functions())
    functions.push_back(function.name);
  kernel.text = finished_assembly(std::move(kernel.text), functions, spec);
  for (const std::string &name : imports_of(kernel.text, spec.system)) {
    const std::string stem = name.substr(0, name.size() - (name.back() == 'f' ? 1 : 0));
    const bool is_apples = spec.system == System::macos && apple_imports.count(name) != 0;
    if (allowed_imports.count(stem) == 0 && !is_apples)
      throw std::logic_error("the code needs the symbol " + name + "; this is a bug in poolgen");
  }
  return kernel;
}

CompiledKernel compile_for_gpu(const KernelSpec &spec) {
  GpuModule lowered = lower_for_gpu(spec);
  lowered.compiled.notes = notes_on(lowered.cases);
  return lowered.compiled;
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
  return with_standard_errors(
      [&] { return is_gpu(spec.target) ? compile_for_gpu(spec) : compile_for_cpu(spec); });
}

std::string statement_of(const KernelSpec &spec) {
  return with_standard_errors([&] {
    if (is_gpu(spec.target)) return (std::ostringstream() << lower_for_gpu(spec).statement).str();
    const MemoryFile file;
    lower_for_cpu(spec).module.compile({{Halide::OutputFileType::stmt, file.path()}});
    return read_file(file.path());
  });
}

void write_archive(const std::string &path, const std::vector<std::string> &objects,
                   System system) {
  // Every linker for Windows reads GNU's kind of archive. Apple's reads only its own.
  const bool is_apple = info_of(system).format == ObjectFormat::mach_o;
  const Halide::Target kind(is_apple ? "x86-64-osx" : "x86-64-linux");
  with_standard_errors([&] { Halide::create_static_library(objects, kind, path); });
}

}  // namespace poolgen::core
