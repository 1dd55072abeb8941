// Cases with known answers from outside the project: ONNX's conformance cases, and faults reported
// against other libraries. They lie in POOLGEN_SHARED_DIR, and tests skip where that is missing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generator/support/files.h"
#include "tools/check/reference/tensor.h"

namespace poolgen::core {

struct SharedCase {
  std::string name;
  std::string problem;
  bool must_be_refused = false;
  std::vector<Tensor> inputs;  // in operands_of's order, as are the outputs
  std::vector<Tensor> outputs;
  double rtol = 0;
  double atol = 0;
};

// Both are in order of name, and empty if the cases, or ONNX's library to read them, are missing.
std::vector<SharedCase> reported_cases();
std::vector<SharedCase> onnx_cases();

// Describes the first difference beyond the case's tolerance.
std::optional<std::string> find_difference(const SharedCase &known,
                                           const std::vector<Tensor> &outputs);

// The folders in one of the shared folder's.
std::vector<fs::path> case_folders(const std::string &collection);

}  // namespace poolgen::core
