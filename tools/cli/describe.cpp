// poolgen describe: what a problem reads and writes, and how it would be computed.

#include <iostream>
#include <sstream>

#include "generator/support/problem_strings.h"
#include "generator/worker/worker.h"
#include "runtime/problem/open_problem.h"
#include "tools/cli/commands.h"
#include "tools/cli/json_report.h"
#include "tools/cli/schedule_source.h"
#include "tools/cli/selection.h"

namespace poolgen::core {
namespace {

std::vector<std::string> notes_on(const KernelSpec &spec) {
  std::istringstream text(Worker().list(spec, Listing::notes));
  std::vector<std::string> notes;
  for (std::string line; std::getline(text, line);) notes.push_back(line);
  return notes;
}

void print_description(const KernelSpec &spec) {
  std::cout << text_of(spec.problem) << "\n\n";
  for (const Operand &operand : operands_of(spec.problem)) {
    std::cout << "  " << text_of(spec.problem, operand) << '\n';
  }
  if (spec.problem.op.has(Trait::boxes))
    std::cout << "  K is the number of boxes, given to each run.\n";
  if (is_open(spec.problem)) {
    std::cout << "  Each run gives:";
    for (const Unknown &unknown : unknowns_of(spec.problem))
      std::cout << ' ' << unknown.name.data();
    std::cout << '\n';
  }
  std::cout << "\ntarget     " << name_of(spec.target) << "\nalgorithm  " << spec.schedule.algorithm
            << "\nschedule   " << format_schedule(spec.schedule) << '\n';
  for (const std::string &note : notes_on(spec)) std::cout << "note       " << note << '\n';
}

}  // namespace

int describe_command(const Arguments &arguments) {
  std::string line;
  for (const std::string &word : arguments.inputs) line += (line.empty() ? "" : " ") + word;
  const ManifestKernel kernel = kernel_of_line(line, arguments);
  const Target target = selected_target(arguments);
  const KernelSpec spec{kernel.problem, target,
                        ScheduleSource(arguments).choose(kernel, target).schedule, "kernel"};

  if (arguments.assembly || arguments.statement) {
    std::cout << Worker().list(spec, arguments.assembly ? Listing::assembly : Listing::statement);
  } else if (arguments.json) {
    std::cout << description_json(spec, notes_on(spec));
  } else {
    print_description(spec);
  }
  return 0;
}

}  // namespace poolgen::core
