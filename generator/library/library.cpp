#include "generator/library/library.h"

#include <list>
#include <map>
#include <set>
#include <utility>

#include "generator/library/c_text.h"
#include "generator/library/names.h"
#include "generator/support/assembly.h"
#include "generator/support/bad_input.h"
#include "generator/support/parallel.h"
#include "generator/support/problem_strings.h"
#include "generator/worker/kernel_batch.h"
#include "runtime/problem/extents.h"

namespace poolgen::core {
namespace {

LibraryNames checked_names(const LibrarySpec &spec) {
  LibraryNames names(spec.name);
  std::map<std::string, std::string> problem_of_name;
  std::set<std::pair<std::string, Target>> seen;
  for (const KernelRequest &request : spec.kernels) {
    const std::string problem = text_of(request.problem);
    const auto [first, is_new_name] = problem_of_name.emplace(request.name, problem);
    const bool is_new_target = seen.emplace(request.name, request.target).second;
    const bool is_another_target = !is_new_name && is_new_target && first->second == problem;
    if (is_another_target) continue;
    names.add_kernel(request.name);
    names.add_problem(request.name, request.problem);
  }
  return names;
}

Architecture common_architecture(const LibrarySpec &spec) {
  if (spec.kernels.empty()) throw BadInput("the library " + spec.name + " has no kernels");
  // Device code is text, so it joins a library for any CPU.
  Target first = spec.kernels.front().target;
  for (const KernelRequest &request : spec.kernels) {
    if (is_gpu(first)) first = request.target;
    if (!is_gpu(request.target) && architecture_of(request.target) != architecture_of(first)) {
      throw BadInput(std::string("the targets ") + name_of(first) + " and " +
                     name_of(request.target) +
                     " cannot share a library: generate one for each architecture");
    }
  }
  return architecture_of(first);
}

void check_system_runs(const LibrarySpec &spec, System system) {
  for (const KernelRequest &request : spec.kernels) {
    const std::string start = name_of(request.target) +
                              std::string(" kernels cannot be made for --os ") +
                              info_of(system).name;
    if (is_gpu(request.target) && !info_of(system).has_libc)
      throw BadInput(start + ", since they need the runtime and a driver: choose a CPU target");
    if (info_of(system).format == ObjectFormat::coff && architecture_of(request.target) != "x86_64")
      throw BadInput(start + ": choose an x86 target");
  }
}

void warn_of_imports(const TableRow &row, System system, std::vector<std::string> &warnings) {
  std::string functions;
  for (const std::string &name : imports_of(row.code->text, system))
    functions += (functions.empty() ? "" : ", ") + name;
  if (functions.empty()) return;
  warnings.push_back(row.request.name + " for " + name_of(row.request.target) + " calls " +
                     functions + ", which the program must supply, as from a libm");
}

bool already_holds(const fs::path &path, const std::string &contents) {
  std::error_code missing;
  return fs::file_size(path, missing) == contents.size() && read_file(path) == contents;
}

}  // namespace

Library build_library(const LibrarySpec &spec, const BuildOptions &options) {
  const LibraryNames names = checked_names(spec);
  const System system = options.system;
  check_system_runs(spec, system);
  const CCompiler cc(options.cc, common_architecture(spec), system);
  names.refuse_macros([&](const std::string &name) { return cc.has_macro(name); });
  const KernelBatch batch = compile_batch(spec.kernels, options);
  Library library{spec.name, "", {}, {}, cc.command(), 0, system};
  for (const BuiltKernel &kernel : batch.kernels) library.compiled += !kernel.code.is_from_cache;

  std::set<std::pair<std::string, Target>> asked_for;
  for (const KernelRequest &request : spec.kernels) asked_for.emplace(request.name, request.target);
  std::vector<TableRow> table;
  std::map<size_t, std::string> symbols;  // of the distinct kernels
  std::map<std::string, const CompiledKernel *> cpu_code;
  for (size_t row = 0; row < spec.kernels.size(); ++row) {
    const KernelRequest &request = spec.kernels[row];
    const BuiltKernel &kernel = batch.kernels[batch.index[row]];
    const bool has_fallen_back = kernel.target != request.target;
    if (has_fallen_back && asked_for.count({request.name, kernel.target}) != 0) continue;
    library.kernels.push_back({request.name, request.problem, kernel.target, kernel.schedule});
    const auto named =
        symbols.emplace(batch.index[row], names.code_symbol(request.name, name_of(kernel.target)));
    table.push_back({library.kernels.back(), named.first->second, &kernel.code});
    if (!info_of(system).has_libc) warn_of_imports(table.back(), system, library.warnings);
    if (!is_gpu(kernel.target)) cpu_code[table.back().symbol] = &kernel.code;
  }

  const std::vector<std::pair<std::string, const CompiledKernel *>> code(cpu_code.begin(),
                                                                         cpu_code.end());
  library.objects.resize(code.size());
  run_in_parallel(code.size(), options.jobs, [&](size_t i) {
    const auto &[symbol, kernel] = code[i];
    library.objects[i] = {"code" + std::to_string(i) + ".o",
                          cc.assemble(replace_all(kernel->text, neutral_symbol, symbol))};
  });
  library.objects.push_back({"glue.o", cc.compile(glue_text(names, table, system))});
  library.header = header_text(names, table);
  return library;
}

bool write_library(const Library &library, const fs::path &folder) {
  fs::create_directories(folder);
  std::list<StagedFile> changed;
  const auto stage = [&](const fs::path &path, const std::string &contents) {
    if (!already_holds(path, contents)) changed.emplace_back(path, contents);
  };
  stage(folder / ("lib" + library.name + ".a"), archive_of(library.objects, library.system));
  stage(folder / (library.name + ".h"), library.header);
  for (StagedFile &file : changed) file.commit();
  return !changed.empty();
}

std::string link_shared_object(const Library &library) {
  return link_shared_object(library.cc, library.objects);
}

}  // namespace poolgen::core
