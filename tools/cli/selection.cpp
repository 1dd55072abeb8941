#include "tools/cli/selection.h"

#include <algorithm>

#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "runtime/text/names.h"

namespace poolgen::core {
namespace {

Target host_target() {
  if (const std::optional<Target> best = best_cpu_target()) return *best;
  std::array<char, 256> reason{};
  TextWriter out(reason);
  if (!explain_unknown_cap(out))
    out << "poolgen has no target for this CPU; name one with --target";
  throw BadInput(reason.data());
}

Target target_named(const std::string &name) {
  if (same_name(name, "host")) return host_target();
  if (const std::optional<Target> target = parse_target(name)) return *target;

  NearestName nearest(name);
  nearest.consider("host");
  std::string known;
  for (const Target target : all_targets) {
    const std::string_view full_name = name_of(target);
    nearest.consider(full_name);
    nearest.consider(full_name.substr(full_name.find('-') + 1), full_name);
    known.append(full_name).append(", ");
  }
  std::string message = "unknown target \"" + name + "\"; choose from " + known + "host";
  if (!nearest.best().empty()) message.append("; did you mean ").append(nearest.best()) += '?';
  throw BadInput(message);
}

bool starts_with_key(const std::string &argument) {
  return argument.find('=') < argument.find(' ');
}

bool is_manifest(const std::string &argument) {
  std::error_code unreadable;
  return fs::path(argument).extension() == ".toml" || fs::exists(argument, unreadable) ||
         argument.find('=') == std::string::npos;
}

// Puts back together a problem that was typed without quotes.
std::vector<std::string> joined_inputs(const std::vector<std::string> &words) {
  std::vector<std::string> inputs;
  for (const std::string &word : words) {
    if (!inputs.empty() && starts_with_key(word) && !is_manifest(word)) {
      inputs.back() += " " + word;
    } else {
      inputs.push_back(word);
    }
  }
  return inputs;
}

ManifestKernel kernel_of(const std::string &line) {
  ManifestKernel kernel;
  kernel.problem = problem_from_text(line);
  kernel.name = text_of(kernel.problem);
  return kernel;
}

}  // namespace

std::vector<Target> selected_targets(const Arguments &arguments) {
  std::vector<Target> targets;
  for (std::string name : arguments.targets) {
    name.erase(std::remove(name.begin(), name.end(), ' '), name.end());
    const Target target = target_named(name);
    if (std::count(targets.begin(), targets.end(), target) == 0) targets.push_back(target);
  }
  if (arguments.simulate && std::count(targets.begin(), targets.end(), Target::cuda) == 0) {
    throw BadInput("--simulate executes CUDA kernels; add --target cuda");
  }
  if (targets.empty()) targets.push_back(host_target());
  return targets;
}

Target selected_target(const Arguments &arguments) {
  const std::vector<Target> targets = selected_targets(arguments);
  if (targets.size() > 1) throw BadInput("this command takes one --target");
  return targets.front();
}

std::vector<ManifestKernel> selected_kernels(const Arguments &arguments) {
  std::vector<ManifestKernel> kernels;
  for (const std::string &input : joined_inputs(arguments.inputs)) {
    for (ManifestKernel &kernel :
         is_manifest(input) ? read_manifest(input).kernels : std::vector{kernel_of(input)}) {
      if (arguments.boxes && kernel.problem.op.has(Trait::boxes)) kernel.boxes = arguments.boxes;
      if (arguments.schedules.empty()) kernels.push_back(kernel);
      for (const std::string &schedule : arguments.schedules) {
        kernel.schedule = schedule;
        kernel.place = "--schedule \"" + schedule + "\" for " + kernel.name + ": ";
        kernels.push_back(kernel);
      }
    }
  }
  return kernels;
}

ManifestKernel kernel_of_line(const std::string &line, const Arguments &arguments) {
  if (arguments.schedules.size() > 1) throw BadInput("this command takes one --schedule");
  ManifestKernel kernel = kernel_of(line);
  if (!arguments.schedules.empty()) kernel.schedule = arguments.schedules.front();
  return kernel;
}

}  // namespace poolgen::core
