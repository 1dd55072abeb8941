#include "generator/lowering/compile.h"

#include <Halide.h>

#include <list>
#include <map>
#include <sstream>
#include <stdexcept>

#include "generator/lowering/cpu/module.h"
#include "generator/lowering/cpu/streaming_stores.h"
#include "generator/lowering/gpu/module.h"

namespace poolgen::core {

namespace {

using Halide::OutputFileType;

// Several at once share LLVM's optimisation.
std::vector<std::string> emit(const Halide::Module &module,
                              const std::vector<OutputFileType> &types) {
  std::list<Halide::Internal::TemporaryFile> files;
  std::map<OutputFileType, std::string> paths;
  for (const OutputFileType type : types)
    paths[type] = files.emplace_back("poolgen", "").pathname();
  module.compile(paths);
  std::vector<std::string> contents;
  for (const auto &file : files) {
    const std::vector<char> bytes = Halide::Internal::read_entire_file(file.pathname());
    contents.emplace_back(bytes.begin(), bytes.end());
  }
  return contents;
}

CompiledKernel compile_for_cpu(const KernelSpec &spec) {
  CpuModule lowered = lower_for_cpu(spec);
  if (lowered.streams) {
    const auto forms = emit(lowered.module, {OutputFileType::object, OutputFileType::assembly});
    if (const auto object = with_streaming_stores(forms[0], forms[1], spec.target)) {
      return {*object, lowered.scratch_bytes, {}};
    }
    lowered = lower_for_cpu(spec, false);
  }
  return {emit(lowered.module, {OutputFileType::object})[0], lowered.scratch_bytes, {}};
}

std::string notes_on(const std::vector<LoweredCase> &cases) {
  std::ostringstream out;
  for (size_t i = 0; i < cases.size(); ++i) {
    const LoweredCase &part = cases[i];
    const std::string label = cases.size() > 1 ? "case " + std::to_string(i + 1) + ": " : "";
    if (cases.size() > 1) out << label << format_schedule(part.schedule) << '\n';
    if (!part.left_out_because.empty()) {
      out << label << "left out, since " << part.left_out_because << '\n';
      continue;
    }
    for (const auto &[name, value] : part.changes) {
      out << label << name << '=' << part.schedule[name] << " does not suit this problem, so "
          << value << " is used\n";
    }
  }
  return out.str();
}

std::string list_for_cpu(const KernelSpec &spec, Listing listing) {
  const CpuModule lowered = lower_for_cpu(spec);
  if (listing == Listing::notes) return notes_on(lowered.cases);
  if (listing == Listing::statement) return emit(lowered.module, {OutputFileType::stmt})[0];
  const std::string text = emit(lowered.module, {OutputFileType::assembly})[0];
  return lowered.streams ? listing_with_streaming_stores(text, spec.target) : text;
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
      [&] { return is_gpu(spec.target) ? lower_for_gpu(spec).compiled : compile_for_cpu(spec); });
}

std::string list_kernel(const KernelSpec &spec, Listing listing) {
  return with_standard_errors([&] {
    if (!is_gpu(spec.target)) return list_for_cpu(spec, listing);
    const GpuModule lowered = lower_for_gpu(spec);
    if (listing == Listing::notes) return notes_on(lowered.cases);
    std::ostringstream statement;
    statement << lowered.statement;
    return listing == Listing::assembly ? lowered.compiled.object : statement.str();
  });
}

}  // namespace poolgen::core
