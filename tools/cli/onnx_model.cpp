#include "tools/cli/onnx_model.h"

#include <cctype>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "generator/manifest/manifest.h"
#include "generator/support/bad_input.h"
#include "generator/support/files.h"
#include "generator/support/problem_strings.h"
#include "generator/support/subprocess.h"
#include "runtime/problem/text.h"

namespace poolgen::core {
namespace {

constexpr size_t max_derived_name_length = 60;

std::string find_python() {
  if (const char *chosen = std::getenv("POOLGEN_PYTHON"); chosen && *chosen) {
    if (find_program(chosen)) return chosen;
    throw BadInput(std::string("POOLGEN_PYTHON is ") + chosen + ", which is not a program");
  }
  std::ifstream suitable(helper_path("importer/pythons"));
  for (std::string python; std::getline(suitable, python);) {
    if (find_program(python)) return python;
  }
  if (find_program("python3")) return "python3";
  throw std::runtime_error("ONNX needs Python 3.10 or later: install it, or set POOLGEN_PYTHON");
}

// The text's ASCII letters and digits in lower case, with one _ for each run of anything else.
std::string words_of(const std::string &text) {
  std::string words;
  for (const unsigned char letter : text) {
    if (letter < 128 && std::isalnum(letter)) {
      words += static_cast<char>(std::tolower(letter));
    } else if (!words.empty() && words.back() != '_') {
      words += '_';
    }
  }
  words = words.substr(0, max_derived_name_length);
  return words.substr(0, words.find_last_not_of('_') + 1);
}

// The first node's name if C allows it, or else that with the operator, and then with a number.
std::string claim_name(LibraryNames &names, const ModelNode &node, const Problem &problem) {
  const std::string words = words_of(node.name);
  const std::string longer = words_of(node.problem.substr(0, node.problem.find(' ')) + "_" + words);
  for (size_t attempt = 0; attempt <= 2 * max_manifest_kernels; ++attempt) {
    std::string name = attempt == 0 ? words : longer;
    if (attempt > 1) name += "_" + std::to_string(attempt);
    try {
      names.add_kernel(name);
      names.add_problem(name, problem);
      return name;
    } catch (const BadInput &) {
      continue;
    }
  }
  throw BadInput("no kernel can be named in the library " + names.library() + ": use --name");
}

}  // namespace

std::vector<ModelNode> read_model(const std::vector<std::string> &words,
                                  const Arguments &arguments) {
  const std::string &model = arguments.inputs.front();
  Command command{find_python(), "-B", helper_path("importer")};
  command.insert(command.end(), words.begin(), words.end());
  for (const std::string &shape : arguments.shapes) command.push_back("--shape=" + shape);
  command.insert(command.end(), {"--", model});
  const ProcessResult result = run_process(command);
  const std::string complaint = result.err.substr(0, result.err.find_last_not_of('\n') + 1);
  if (result.exit_status == 2) throw BadInput(complaint);
  if (result.signal == SIGSEGV || result.signal == SIGFPE || result.signal == SIGABRT) {
    throw BadInput(model + ": ONNX's shape inference failed on it, so it is probably damaged");
  }
  if (result.signal != 0) throw std::runtime_error("the importer " + result.describe_failure());
  if (!result.ok()) throw std::runtime_error(complaint);

  std::vector<ModelNode> nodes;
  std::istringstream lines(result.out);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    ModelNode &node = nodes.emplace_back();
    for (auto *field : {&node.description, &node.name, &node.problem, &node.boxes, &node.remark}) {
      std::getline(fields, *field, '\t');
    }
    for (std::string note; std::getline(fields, note, '\t');) node.notes.push_back(note);
  }
  return nodes;
}

LibraryNames library_names(const Arguments &arguments) {
  if (!arguments.name.empty()) return LibraryNames(arguments.name);
  const std::string words = words_of(fs::path(arguments.inputs.front()).stem());
  try {
    return LibraryNames(words);
  } catch (const BadInput &) {
    return LibraryNames(words_of("model_" + words));
  }
}

std::vector<ModelLayer> distinct_layers(const std::vector<ModelNode> &nodes, LibraryNames names) {
  std::vector<ModelLayer> layers;
  std::map<std::string, size_t> positions;
  for (const ModelNode &node : nodes) {
    if (node.problem.empty()) continue;
    Problem problem;
    ProblemError error;
    if (!parse_problem(node.problem, problem, error))
      throw BadInput(node.description + ": " + error.message.data());
    const auto [position, is_new] = positions.emplace(text_of(problem), layers.size());
    if (is_new && layers.size() == max_manifest_kernels)
      throw BadInput("the model has more distinct layers than a manifest holds");
    if (is_new) layers.push_back({claim_name(names, node, problem), problem, {}});
    layers[position->second].nodes.push_back(node);
  }
  return layers;
}

}  // namespace poolgen::core
