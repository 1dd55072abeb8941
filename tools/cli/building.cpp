#include "tools/cli/building.h"

#include <set>

#include "generator/support/bad_input.h"
#include "tools/cli/progress.h"
#include "tools/cli/schedule_source.h"
#include "tools/cli/selection.h"

namespace poolgen::core {

fs::path output_folder(const Arguments &arguments) {
  fs::path folder = arguments.out;
  if (folder.empty() || (fs::exists(folder) && !fs::is_directory(folder))) {
    throw BadInput("--out \"" + arguments.out + "\" is not a folder");
  }
  return folder;
}

Command chosen_compiler(const Arguments &arguments) {
  if (arguments.cc.empty()) return {};
  // A bare path may have spaces.
  return find_program(arguments.cc) ? Command{arguments.cc} : split_command(arguments.cc);
}

Library build_manifest(const Manifest &manifest, const Arguments &arguments) {
  const std::vector<Target> targets = selected_targets(arguments);
  ScheduleSource source(arguments);
  const LibrarySpec spec =
      library_spec(manifest, targets, [&](const ManifestKernel &kernel, Target target) {
        return source.choose(kernel, target).schedule;
      });

  Progress progress;
  BuildOptions options;
  options.cc = chosen_compiler(arguments);
  options.jobs = arguments.jobs;
  options.allows_fallback = !arguments.no_fallback;
  options.progress = [&](int done, int total) { progress.show("compiling", done, total); };
  return build_library(spec, options);
}

std::string summary_of(const Manifest &manifest, const Library &library) {
  const size_t count = manifest.kernels.size();
  std::string summary = std::to_string(count) + (count == 1 ? " kernel for" : " kernels for");
  std::set<Target> listed;
  for (const KernelRequest &kernel : library.kernels) {
    if (listed.insert(kernel.target).second) summary.append(" ").append(name_of(kernel.target));
  }
  return summary + ", " + std::to_string(library.compiled) + " compiled afresh";
}

}  // namespace poolgen::core
