#include "tools/cli/building.h"

#include <set>
#include <sstream>

#include "generator/support/bad_input.h"
#include "tools/cli/progress.h"
#include "tools/cli/schedule_source.h"
#include "tools/cli/selection.h"

namespace poolgen::core {
namespace {

System system_named(const std::string &name) {
  if (const std::optional<System> system = parse_system(name)) return *system;
  NearestName nearest(name);
  std::string message = "unknown system \"" + name + "\"; choose from";
  for (const SystemInfo &info : system_table) {
    nearest.consider(info.name);
    message.append(&info == system_table.data() ? " " : ", ").append(info.name);
  }
  if (!nearest.best().empty()) message.append("; did you mean ").append(nearest.best()) += '?';
  throw BadInput(message);
}

std::vector<Target> targets_on(System system, Arguments arguments) {
  if (arguments.targets.empty()) {
    std::istringstream usual(info_of(system).usual_targets);
    for (std::string name; std::getline(usual, name, ',');) arguments.targets.push_back(name);
  }
  return selected_targets(arguments);
}

}  // namespace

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
  const System system = system_named(arguments.system);
  const std::vector<Target> targets = targets_on(system, arguments);
  ScheduleSource source(arguments);
  const LibrarySpec spec =
      library_spec(manifest, targets, [&](const ManifestKernel &kernel, Target target) {
        return source.choose(kernel, target).schedule;
      });

  Progress progress;
  BuildOptions options;
  options.system = system;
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
