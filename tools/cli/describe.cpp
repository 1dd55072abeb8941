// poolgen describe: what a problem reads and writes, and how it would be computed.

#include <iostream>

#include "generator/support/problem_strings.h"
#include "generator/worker/kernel_batch.h"
#include "generator/worker/worker.h"
#include "runtime/problem/open_problem.h"
#include "tools/cli/commands.h"
#include "tools/cli/json_report.h"
#include "tools/cli/schedule_source.h"
#include "tools/cli/selection.h"

namespace poolgen::core {
namespace {

void print_description(const KernelSpec &spec, const std::vector<std::string> &notes) {
  std::cout << text_of(spec.problem) << "\n\n";
  for (const Operand &operand : operands_of(spec.problem)) {
    std::cout << "  " << text_of(spec.problem, operand) << '\n';
  }
  if (spec.problem.op.has(Trait::boxes)) {
    std::cout << "  K is the number of boxes, given to each run.\n  A box is "
              << box_columns(spec.problem) << ".\n";
  }
  if (is_open(spec.problem)) {
    std::cout << "  Each run gives:";
    for (const Unknown &unknown : unknowns_of(spec.problem))
      std::cout << ' ' << unknown.name.data();
    std::cout << '\n';
  }
  std::cout << "\ntarget     " << name_of(spec.target) << "\nalgorithm  " << spec.schedule.algorithm
            << "\nschedule   " << format_schedule(spec.schedule) << '\n';
  for (const std::string &note : notes) std::cout << "note       " << note << '\n';
}

}  // namespace

int describe_command(const Arguments &arguments) {
  std::string line;
  for (const std::string &word : arguments.inputs) line += (line.empty() ? "" : " ") + word;
  const ManifestKernel kernel = kernel_of_line(line, arguments);
  const Target target = selected_target(arguments);
  const KernelRequest request{"", kernel.problem, target,
                              ScheduleSource(arguments).choose(kernel, target).schedule};
  if (arguments.statement) {
    std::cout << Worker().statement(spec_of(request));
    return 0;
  }
  BuildOptions options;
  options.allows_fallback = !arguments.no_fallback;
  const BuiltKernel built = compile_batch({request}, options).kernels.at(0);
  const KernelSpec spec{kernel.problem, built.target, built.schedule, neutral_symbol};
  if (arguments.assembly) {
    std::cout << built.code.text;
  } else if (arguments.json) {
    std::cout << description_json(spec, built.code.notes);
  } else {
    print_description(spec, built.code.notes);
  }
  return 0;
}

}  // namespace poolgen::core
