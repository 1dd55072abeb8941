// poolgen import: a model's pooling layers become a manifest. tools/onnx/onnx_import reads the
// model, and this file checks its problems and writes them out.

#include <iostream>
#include <sstream>

#include "generator/manifest/manifest.h"
#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "runtime/problem/text.h"
#include "tools/cli/onnx_model.h"

namespace poolgen::core {
namespace {

// Says on stderr which nodes are left out and why, and what was fused.
std::vector<ModelNode> valid_nodes(const std::vector<ModelNode> &nodes, bool says_notes) {
  std::vector<ModelNode> valid;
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
      if (says_notes && !node.notes.empty())
        std::cerr << node.description << ": " << node.notes.front() << '\n';
      valid.push_back(node);
    }
  }
  return valid;
}

std::string manifest_text(const std::string &library, const std::vector<ModelLayer> &layers,
                          size_t most_listed) {
  std::ostringstream text;
  text << "name = \"" << library << "\"\n";
  for (const ModelLayer &layer : layers) {
    text << '\n';
    for (size_t i = 0; i < layer.nodes.size() && i < most_listed; ++i) {
      text << "# " << layer.nodes[i].description << '\n';
      for (const std::string &note : layer.nodes[i].notes) text << "#   " << note << '\n';
    }
    if (layer.nodes.size() > most_listed)
      text << "# " << layer.nodes.size() - most_listed
           << " nodes are not listed, for lack of room\n";
    text << "[[kernel]]\nname = \"" << layer.name << "\"\n";
    text << "problem = \"" << text_of(layer.problem) << "\"\n";
    const std::string &boxes = layer.nodes.front().boxes;
    if (!boxes.empty() && std::stoll(boxes) <= POOLGEN_MAX_BOXES)
      text << "boxes = " << boxes << '\n';
  }
  return text.str();
}

}  // namespace

int import_command(const Arguments &arguments) {
  const std::string &model = arguments.inputs.front();
  const LibraryNames names = library_names(arguments);
  std::vector<std::string> words{"import"};
  if (arguments.fuse) words.emplace_back("--fuse");
  const std::vector<ModelNode> nodes = read_model(words, arguments);
  const std::vector<ModelLayer> layers = distinct_layers(valid_nodes(nodes, arguments.fuse), names);
  if (layers.empty()) {
    throw BadInput(model + " has no pooling layer" + (nodes.empty() ? "" : " that can be taken"));
  }
  // Every node is listed, unless that would make the manifest too long to be read.
  for (size_t most_listed = nodes.size();; most_listed /= 2) {
    const std::string text = manifest_text(names.library(), layers, most_listed);
    if (text.size() <= max_manifest_bytes) {
      std::cout << text;
      return 0;
    }
    if (most_listed == 0) throw BadInput(model + " has more distinct layers than a manifest holds");
  }
}

}  // namespace poolgen::core
