// poolgen convert: an ONNX model becomes one that calls poolgen's kernels, and a library for ONNX
// Runtime that holds them. tools/onnx/onnx_convert chooses the nodes and rewrites the model, and
// tools/onnx/operator is the rest of the library.

#include <iostream>

#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "runtime/problem/text.h"
#include "tools/cli/building.h"
#include "tools/cli/onnx_model.h"
#include "tools/cli/schedule_source.h"
#include "tools/cli/selection.h"

namespace poolgen::core {
namespace {

constexpr const char *model_file = "model.onnx";
constexpr const char *weights_file = "model.onnx.data";
constexpr const char *library_file = "libpoolgen_ort.so";

Architecture cpu_architecture(const Arguments &arguments) {
  const std::vector<Target> targets = selected_targets(arguments);
  for (const Target target : targets) {
    if (is_gpu(target)) {
      throw BadInput(
          std::string("--target ") + name_of(target) +
          ": convert writes an operator for ONNX Runtime's CPU provider, so choose a CPU");
    }
  }
  return architecture_of(targets.front());
}

fs::path operator_archive(Architecture architecture) {
  const std::string name(architecture);
  fs::path archive = helper_path("libpoolgen_ort-" + name + ".a");
  if (fs::exists(archive)) return archive;
  throw BadInput("this poolgen was built without the operator for " + name + ": install " + name +
                 "-linux-gnu-g++, and build poolgen again");
}

// Only the entry point is exported, so that the libraries of several models can share a process.
void link_operator(Command command, const fs::path &archive, const Library &library,
                   const fs::path &destination) {
  const TempDir folder;
  const fs::path exports = folder.path() / "exports";
  write_file_atomically(exports, "{ global: RegisterCustomOps; local: *; };\n");
  command.insert(command.end(), {"-shared", "-s", "-Wl,-z,defs,--gc-sections,-u,RegisterCustomOps",
                                 "-Xlinker", "--version-script=" + exports.string()});
  if (!library.objects.empty()) {
    command.push_back("-Wl,--defsym=poolgen_ort_kernels=" +
                      LibraryNames(library.name).table_function());
  }
  for (const ObjectFile &object : library.objects)
    write_file_atomically(command.emplace_back(folder.path() / object.name), object.bytes);
  command.insert(command.end(), {archive, "-lm", "-lpthread", "-ldl", "-o", destination});
  const ProcessResult result = run_process(command);
  if (!result.ok()) throw std::runtime_error(command[0] + " " + result.describe_failure());
}

// Everything has been written by now, so only renames are left.
void move_into_place(const fs::path &staging, const fs::path &folder) {
  const std::array files{weights_file, library_file, model_file};
  for (const char *file : files) {
    if (fs::exists(staging / file) && fs::is_directory(folder / file))
      throw BadInput((folder / file).string() + " is a folder: remove it, or choose another --out");
  }
  for (const char *file : files) {
    if (fs::exists(staging / file)) fs::rename(staging / file, folder / file);
  }
}

void print_nodes(const std::vector<ModelNode> &nodes) {
  for (const ModelNode &node : nodes) {
    Problem problem;
    ProblemError error;
    const bool is_replaced = parse_problem(node.problem, problem, error);
    std::cout << (is_replaced ? "replaced " : "kept     ") << node.description << ": "
              << node.remark << '\n';
    if (is_replaced) std::cout << "         " << text_of(problem) << '\n';
    for (const std::string &note : node.notes) std::cout << "         " << note << '\n';
  }
}

void convert(const Arguments &arguments, const fs::path &folder) {
  const LibraryNames names = library_names(arguments);
  // A wrong flag is reported before the slow work, and even if no kernel turns out to be needed.
  const Architecture architecture = cpu_architecture(arguments);
  const fs::path archive = operator_archive(architecture);
  const CCompiler cc(chosen_compiler(arguments), architecture);
  const ScheduleSource tuning_is_readable(arguments);

  fs::create_directories(folder);
  const TempDir staging(folder);
  std::vector<std::string> words{"convert", "--staging=" + staging.path().string(),
                                 "--name=" + names.library()};
  if (arguments.replaces_all) words.emplace_back("--all");
  if (!arguments.no_fuse) words.emplace_back("--fuse");
  const std::vector<ModelNode> nodes = read_model(words, arguments);

  Manifest manifest{names.library(), {}};
  for (const ModelLayer &layer : distinct_layers(nodes, names)) {
    ManifestKernel &kernel = manifest.kernels.emplace_back();
    kernel.name = layer.name;
    kernel.problem = layer.problem;
  }
  const Library library =
      manifest.kernels.empty() ? Library{} : build_manifest(manifest, arguments);
  link_operator(cc.command(), archive, library, staging.path() / library_file);
  move_into_place(staging.path(), folder);

  print_nodes(nodes);
  std::cout << (folder / model_file).string() << " and " << library_file << ": "
            << (manifest.kernels.empty() ? "no node was replaced" : summary_of(manifest, library))
            << '\n';
}

}  // namespace

int convert_command(const Arguments &arguments) {
  const fs::path folder = output_folder(arguments);
  const bool is_new = !fs::exists(fs::symlink_status(folder));
  try {
    convert(arguments, folder);
  } catch (...) {
    std::error_code not_empty;
    if (is_new) fs::remove(folder, not_empty);
    throw;
  }
  return 0;
}

}  // namespace poolgen::core
