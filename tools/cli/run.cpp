// poolgen run: compiles one problem and runs it on .npy files.

#include <list>
#include <map>
#include <regex>
#include <set>

#include "generator/support/bad_input.h"
#include "generator/support/files.h"
#include "runtime/problem/open_problem.h"
#include "runtime/problem/text.h"
#include "tools/check/harness/npy.h"
#include "tools/cli/commands.h"
#include "tools/cli/selection.h"
#include "tools/cli/trial.h"

namespace poolgen::core {
namespace {

bool names_operand(const std::string &line, const std::string &key) {
  return std::regex_search(line, std::regex("\\{[^}]*\\b" + key + "\\s*\\["));
}

// The files named on the command line, by operand. Each is read at most once.
class OperandFiles {
 public:
  OperandFiles(const std::string &line, const std::vector<std::string> &arguments) {
    for (const std::string &argument : arguments) {
      const size_t equals = argument.find('=');
      const std::string name = argument.substr(0, equals);
      if (equals == std::string::npos || equals + 1 == argument.size()) {
        throw BadInput("\"" + argument + "\": expected OPERAND=FILE, such as x=in.npy");
      }
      // An expression may name an operand as a key is named, as in p[].
      if (name != "indices" && is_problem_key(name) && !names_operand(line, name)) {
        throw BadInput(argument + " belongs to the problem: put the whole problem in quotes");
      }
      if (!paths_.emplace(name, argument.substr(equals + 1)).second) {
        throw BadInput(argument + ": " + name + " is given twice; keep one");
      }
    }
  }

  bool has(const std::string &name) const { return paths_.count(name) > 0; }
  const std::string &path(const std::string &name) const { return paths_.at(name); }

  Tensor &tensor(const std::string &name) {
    if (tensors_.count(name) == 0) tensors_.emplace(name, read_npy(path(name)));
    return tensors_.at(name);
  }

  // Every input needs a file. Outputs may be left out, but not all of them.
  void check_against(const Problem &problem) const {
    std::string usage = "; this problem takes";
    std::set<std::string> names;
    for (const Operand &operand : operands_of(problem)) {
      usage += std::string(" ") + operand.name + (operand.is_output ? "=OUT.npy" : "=IN.npy");
      names.insert(operand.name);
    }
    for (const auto &[name, file] : paths_) {
      if (names.count(name) == 0) refuse("unknown operand " + name, usage);
    }
    std::set<fs::path> outputs;
    for (const Operand &operand : operands_of(problem)) {
      const std::string name = operand.name;
      if (!operand.is_output && !has(name)) refuse("no file for " + name, usage);
      if (!operand.is_output || !has(name)) continue;
      const fs::path output = fs::weakly_canonical(fs::absolute(path(name)));
      if (!outputs.insert(output).second) refuse(path(name), " is named for two outputs");
      if (!fs::is_directory(output.parent_path())) {
        refuse(path(name), " is in a folder that does not exist");
      }
    }
    if (outputs.empty()) refuse("no file for the output", usage);
  }

 private:
  [[noreturn]] static void refuse(const std::string &fault, const std::string &detail) {
    throw BadInput(fault + detail);
  }

  std::map<std::string, std::string> paths_;
  std::map<std::string, Tensor> tensors_;
};

// Takes what the line leaves out from the files. Only x has the problem's shape; dy has its type.
std::string completed_line(const std::string &given, OperandFiles &files) {
  std::string line = given;
  if (!line_sets_key(given, "shape")) {
    if (!files.has("x")) throw BadInput("give the problem a shape=, or a file as x=FILE");
    line += " shape=" + format_shape(files.tensor("x").shape);
  }
  const char *typed = files.has("x") ? "x" : "dy";
  if (!line_sets_key(given, "dtype") && files.has(typed)) {
    line += std::string(" dtype=") + name_of(files.tensor(typed).type);
  }
  return line;
}

// The shape that the inputs' files show, as a size. Each extent comes from the first that has it.
std::string shape_in_files(const Problem &problem, OperandFiles &files) {
  std::map<int, int64_t> shown;
  for (const Operand &operand : operands_of(problem)) {
    if (operand.is_output || operand.rank == 0) continue;
    const std::vector<int64_t> &shape = files.tensor(operand.name).shape;
    if (shape.size() != static_cast<size_t>(operand.rank)) {
      throw BadInput(files.path(operand.name) + " has shape " + format_shape(shape) +
                     ", but the problem's " + operand.name + " has " +
                     std::to_string(operand.rank) + " axes");
    }
    for (int axis = 0; axis < operand.rank; ++axis) {
      const ExtentSource source = operand.sources[axis];
      shown.emplace(source.slot, shape[axis] * source.divisor);
    }
  }
  SizeNumbers numbers(problem);
  bool is_whole = true;
  const auto take = [&](int slot, int64_t &extent) {
    if (!is_run_time(problem, slot)) return;
    is_whole = is_whole && shown.count(slot) > 0;
    extent = shown[slot];
  };
  take(batch_slot, numbers.shape.batch);
  take(channels_slot, numbers.shape.channels);
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    take(axis_slot(axis, AxisField::input), numbers.shape.spatial[axis]);
    for (int level = 1; level < problem.shape.levels; ++level) {
      take(level_slot(level, axis), numbers.shape.level_extents[level][axis]);
    }
  }
  numbers.lists_levels = true;
  return is_whole ? format_shape_keys(problem, numbers) : "";
}

SizedProblem size_of_run(const Problem &problem, OperandFiles &files, const Arguments &arguments) {
  if (arguments.sizes.size() > 1) throw BadInput("run takes one --at");
  const std::string given = arguments.sizes.empty() ? "" : arguments.sizes.front();
  if (!has_sizes(problem)) {
    if (!given.empty()) throw BadInput("--at needs a problem with a ? or strided=true");
    return at_size(problem, "");
  }
  for (const OpenAxis &open : problem.open.axes) {
    if (!open.size || line_sets_key(given, "kernel")) continue;
    throw BadInput("the files do not show the ? in kernel; give it with --at, as in --at kernel=3");
  }
  const std::string shown = line_sets_key(given, "shape") ? "" : shape_in_files(problem, files);
  const std::string size = shown + (shown.empty() || given.empty() ? "" : " ") + given;
  SizedProblem sized = checked_size(problem, size, "at " + size + ": ");
  if (sized.assumed.empty()) return sized;
  throw BadInput("the files do not show the ? in " + sized.assumed +
                 "; give the numbers with --at, as in --at \"" + sized.size + '"');
}

std::vector<Tensor> read_inputs(const Problem &problem, OperandFiles &files) {
  const bool has_boxes = files.has("rois") && !files.tensor("rois").shape.empty();
  const int64_t boxes = has_boxes ? files.tensor("rois").shape.front() : 0;
  std::vector<Tensor> inputs;
  for (const Operand &operand : operands_of(problem)) {
    if (operand.is_output) continue;
    inputs.push_back(as_operand(std::move(files.tensor(operand.name)), operand));
    check_operand(inputs.back(), operand, boxes, files.path(operand.name));
  }
  return inputs;
}

void write_outputs(const Problem &problem, const std::vector<Tensor> &outputs,
                   const OperandFiles &files) {
  std::list<StagedFile> staged;
  size_t next = 0;
  for (const Operand &operand : operands_of(problem)) {
    if (!operand.is_output) continue;
    const Tensor &tensor = outputs.at(next++);
    if (files.has(operand.name))
      staged.emplace_back(files.path(operand.name), npy_header(tensor), tensor.bytes);
  }
  for (StagedFile &file : staged) file.commit();
}

}  // namespace

int run_command(const Arguments &arguments) {
  const Target target = selected_target(arguments);
  OperandFiles files(arguments.inputs.front(), arguments.files);
  const ManifestKernel kernel =
      kernel_of_line(completed_line(arguments.inputs.front(), files), arguments);
  files.check_against(kernel.problem);
  const SizedProblem sized = size_of_run(kernel.problem, files, arguments);

  std::vector<KernelCall> calls(1);
  calls[0].kernel = {kernel.problem, schedule_for(kernel, target), std::nullopt, sized.size};
  calls[0].inputs = read_inputs(sized.problem, files);
  HarnessOptions options = harness_options(arguments, target);
  options.guards_runs = false;
  const KernelResult result = std::move(run_kernels(std::move(calls), options).at(0));
  if (result.outcome != Outcome::passed) throw std::runtime_error(result.message);

  // After a bad box or index the rest of the result is sound, so it is kept.
  write_outputs(kernel.problem, result.outputs, files);
  if (result.status != POOLGEN_OK) throw std::runtime_error(result.message);
  return 0;
}

}  // namespace poolgen::core
