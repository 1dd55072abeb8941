// What `import` and `convert` share: running the Python in tools/onnx on a model, and naming the
// library and the kernels that come of it. Everything here throws BadInput.
#pragma once

#include <string>
#include <vector>

#include "generator/library/names.h"
#include "runtime/problem/problem.h"
#include "tools/cli/commands.h"

namespace poolgen::core {

// One line of the reader's output. Every field is printable text.
struct ModelNode {
  std::string description;
  std::string name;
  std::string problem;  // empty if it is not taken
  std::string boxes;
  std::string remark;
  std::vector<std::string> notes;  // the other nodes that its kernel takes in, and its operands
};

// The nodes that one kernel computes.
struct ModelLayer {
  std::string name;
  Problem problem;
  std::vector<ModelNode> nodes;
};

// `words` are the reader's subcommand and its flags, apart from the model and --shape.
std::vector<ModelNode> read_model(const std::vector<std::string> &words,
                                  const Arguments &arguments);

// --name, or else the model's file name made valid in C.
LibraryNames library_names(const Arguments &arguments);

// Merges the nodes that have the same problem, and passes over those that have none.
std::vector<ModelLayer> distinct_layers(const std::vector<ModelNode> &nodes, LibraryNames names);

}  // namespace poolgen::core
