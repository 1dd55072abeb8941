// poolgen import: a model's pooling layers become a manifest. tools/onnx/onnx_import reads the
// model, and this file checks its problems, merges them and names them.

#include <cctype>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "generator/library/names.h"
#include "generator/manifest/manifest.h"
#include "generator/support/bad_input.h"
#include "generator/support/files.h"
#include "generator/support/problem_strings.h"
#include "generator/support/subprocess.h"
#include "runtime/problem/text.h"
#include "tools/cli/commands.h"

namespace poolgen::core {
namespace {

constexpr size_t max_derived_name_length = 60;
constexpr size_t max_listed_nodes = 8;

// One line of the reader's output. Every field is printable text.
struct ModelNode {
  std::string description;
  std::string name;
  std::string problem;  // empty if it cannot be taken
  std::string boxes;
  std::string remark;
};

struct Layer {
  std::string problem;
  std::vector<ModelNode> nodes;
};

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
  throw std::runtime_error("import needs Python 3.10 or later: install it, or set POOLGEN_PYTHON");
}

std::vector<ModelNode> read_nodes(const std::string &model,
                                  const std::vector<std::string> &shapes) {
  Command command{find_python(), "-B", helper_path("importer"), model};
  command.insert(command.end(), shapes.begin(), shapes.end());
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
  }
  return nodes;
}

// Says on stderr which nodes are left out, and why.
std::vector<Layer> distinct_layers(const std::vector<ModelNode> &nodes) {
  std::vector<Layer> layers;
  std::map<std::string, size_t> positions;
  for (const ModelNode &node : nodes) {
    Problem problem;
    ProblemError error;
    if (node.problem.empty()) {
      std::cerr << "skipped " << node.description << ": " << node.remark << '\n';
    } else if (!parse_problem(node.problem, problem, error)) {
      const bool is_symbolic = node.problem.find('?') != std::string::npos;
      std::cerr << "skipped " << node.description << ": " << error.message.data()
                << (is_symbolic ? "; --shape fixes a model's extents" : "")
                << "\n  in: " << node.problem << '\n';
    } else {
      if (!node.remark.empty()) std::cerr << node.description << ": " << node.remark << '\n';
      const auto [position, is_new] = positions.emplace(text_of(problem), layers.size());
      if (is_new) layers.push_back({position->first, {}});
      layers[position->second].nodes.push_back(node);
    }
  }
  return layers;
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

LibraryNames library_names(const Arguments &arguments) {
  if (!arguments.name.empty()) return LibraryNames(arguments.name);
  const std::string words = words_of(fs::path(arguments.inputs.front()).stem());
  try {
    return LibraryNames(words);
  } catch (const BadInput &) {
    return LibraryNames(words_of("model_" + words));
  }
}

// The first node's name if C allows it, or else that with the operator, and then with a number.
std::string claim_name(LibraryNames &names, const Layer &layer) {
  const std::string words = words_of(layer.nodes.front().name);
  const std::string longer =
      words_of(layer.problem.substr(0, layer.problem.find(' ')) + "_" + words);
  for (size_t attempt = 0; attempt <= max_manifest_kernels; ++attempt) {
    std::string name = attempt == 0 ? words : longer;
    if (attempt > 1) name += "_" + std::to_string(attempt);
    try {
      names.add_kernel(name);
      return name;
    } catch (const BadInput &) {
      continue;
    }
  }
  throw BadInput("no kernel can be named in the library " + names.library() + ": use --name");
}

std::string manifest_text(LibraryNames &names, const std::vector<Layer> &layers) {
  std::ostringstream text;
  text << "name = \"" << names.library() << "\"\n";
  for (const Layer &layer : layers) {
    text << '\n';
    for (size_t i = 0; i < layer.nodes.size() && i < max_listed_nodes; ++i) {
      text << "# " << layer.nodes[i].description << '\n';
    }
    if (layer.nodes.size() > max_listed_nodes) {
      text << "# and " << layer.nodes.size() - max_listed_nodes << " more\n";
    }
    text << "[[kernel]]\nname = \"" << claim_name(names, layer) << "\"\n";
    text << "problem = \"" << layer.problem << "\"\n";
    const std::string &boxes = layer.nodes.front().boxes;
    if (!boxes.empty() && std::stoll(boxes) <= POOLGEN_MAX_BOXES)
      text << "boxes = " << boxes << '\n';
  }
  return text.str();
}

}  // namespace

int import_command(const Arguments &arguments) {
  const std::string &model = arguments.inputs.front();
  LibraryNames names = library_names(arguments);
  const std::vector<ModelNode> nodes = read_nodes(model, arguments.shapes);
  const std::vector<Layer> layers = distinct_layers(nodes);
  if (layers.empty()) {
    throw BadInput(model + " has no pooling layer" + (nodes.empty() ? "" : " that can be taken"));
  }
  if (layers.size() > max_manifest_kernels) {
    throw BadInput(model + " has more distinct layers than a manifest holds");
  }
  std::cout << manifest_text(names, layers);
  return 0;
}

}  // namespace poolgen::core
