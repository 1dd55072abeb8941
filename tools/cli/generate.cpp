// poolgen generate: a manifest becomes a static library and its header.

#include <iostream>
#include <set>

#include "generator/library/library.h"
#include "generator/manifest/manifest.h"
#include "generator/support/bad_input.h"
#include "tools/cli/commands.h"
#include "tools/cli/progress.h"
#include "tools/cli/schedule_source.h"
#include "tools/cli/selection.h"

namespace poolgen::core {
namespace {

Library build_with_progress(const LibrarySpec &spec, const Arguments &arguments) {
  Progress progress;
  BuildOptions options;
  options.jobs = arguments.jobs;
  options.allows_fallback = !arguments.no_fallback;
  options.progress = [&](int done, int total) { progress.show("compiling", done, total); };
  if (!arguments.cc.empty()) {
    // A bare path may have spaces.
    options.cc = find_program(arguments.cc) ? Command{arguments.cc} : split_command(arguments.cc);
  }
  return build_library(spec, options);
}

}  // namespace

int generate_command(const Arguments &arguments) {
  const fs::path folder = arguments.out;
  if (folder.empty() || (fs::exists(folder) && !fs::is_directory(folder))) {
    throw BadInput("--out \"" + arguments.out + "\" is not a folder");
  }
  Manifest manifest = read_manifest(arguments.inputs.front());
  if (!arguments.name.empty()) manifest.name = arguments.name;
  const std::vector<Target> targets = selected_targets(arguments);

  ScheduleSource source(arguments);
  const LibrarySpec spec =
      library_spec(manifest, targets, [&](const ManifestKernel &kernel, Target target) {
        return source.choose(kernel, target).schedule;
      });

  const Library library = build_with_progress(spec, arguments);
  const bool changed = write_library(library, folder);

  const size_t count = manifest.kernels.size();
  std::cout << (folder / ("lib" + library.name + ".a")).string() << " and " << library.name << ".h"
            << (changed ? ": " : " are up to date: ") << count
            << (count == 1 ? " kernel for" : " kernels for");
  std::set<Target> listed;
  for (const KernelRequest &kernel : library.kernels) {
    if (listed.insert(kernel.target).second) std::cout << ' ' << name_of(kernel.target);
  }
  std::cout << ", " << library.compiled << " compiled afresh\n";
  return 0;
}

}  // namespace poolgen::core
