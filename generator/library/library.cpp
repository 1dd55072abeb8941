#include "generator/library/library.h"

#include <list>
#include <map>
#include <set>
#include <utility>

#include "generator/library/archive.h"
#include "generator/library/c_compiler.h"
#include "generator/library/c_text.h"
#include "generator/library/names.h"
#include "generator/support/bad_input.h"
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
    if (is_open(request.problem)) names.add_shapes_function(request.name);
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

bool already_holds(const fs::path &path, const std::string &contents) {
  std::error_code missing;
  return fs::file_size(path, missing) == contents.size() && read_file(path) == contents;
}

}  // namespace

Library build_library(const LibrarySpec &spec, const BuildOptions &options) {
  const LibraryNames names = checked_names(spec);
  const Architecture architecture = common_architecture(spec);
  Library library;
  library.name = spec.name;
  library.cc = choose_c_compiler(options.cc, architecture);

  const KernelBatch batch = compile_batch(spec.kernels, options);
  library.compiled = batch.compiled;
  std::vector<TableRow> table;
  std::set<size_t> stored;
  for (size_t row = 0; row < spec.kernels.size(); ++row) {
    const size_t index = batch.code_index[row];
    const CompiledKernel &code = batch.code[index];
    table.push_back({spec.kernels[row], names.code_symbol(index), &code});
    if (!is_gpu(spec.kernels[row].target) && stored.insert(index).second) {
      library.objects.push_back(
          {"code" + std::to_string(index) + ".o", object_with_symbol(code, table.back().symbol)});
    }
  }
  library.header = header_text(names, table);
  library.objects.push_back(
      {"glue.o", compile_c(library.cc, architecture, glue_text(names, table))});
  return library;
}

bool write_library(const Library &library, const fs::path &folder) {
  fs::create_directories(folder);
  std::list<StagedFile> changed;
  const auto stage = [&](const fs::path &path, const std::string &contents) {
    if (!already_holds(path, contents)) changed.emplace_back(path, contents);
  };
  stage(folder / ("lib" + library.name + ".a"), archive_of(library.objects));
  stage(folder / (library.name + ".h"), library.header);
  for (StagedFile &file : changed) file.commit();
  return !changed.empty();
}

std::string link_shared_object(const Library &library) {
  return link_shared_object(library.cc, archive_of(library.objects));
}

}  // namespace poolgen::core
