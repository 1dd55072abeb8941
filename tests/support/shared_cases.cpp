// Reads the reported cases, each a case.json with a .npy file for every operand.
#include "tests/support/shared_cases.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "generator/support/problem_strings.h"
#include "tools/check/harness/npy.h"
#include "tools/check/reference/reference.h"

namespace poolgen::core {

std::vector<fs::path> case_folders(const std::string &collection) {
  std::vector<fs::path> folders;
  std::error_code missing;
  for (const auto &entry :
       fs::directory_iterator(fs::path(POOLGEN_SHARED_DIR) / collection, missing)) {
    if (entry.is_directory()) folders.push_back(entry.path());
  }
  std::sort(folders.begin(), folders.end());
  return folders;
}

std::vector<SharedCase> reported_cases() {
  std::vector<SharedCase> cases;
  for (const fs::path &folder : case_folders("reported-cases")) {
    const auto json = nlohmann::json::parse(read_file(folder / "case.json"));
    SharedCase &known = cases.emplace_back();
    known.name = folder.filename();
    known.problem = json.at("problem");
    known.must_be_refused = json.value("refuse", false);
    if (known.must_be_refused) continue;
    known.rtol = json.at("rtol");
    known.atol = json.at("atol");
    for (const Operand &operand : operands_of(problem_from_text(known.problem))) {
      (operand.is_output ? known.outputs : known.inputs)
          .push_back(as_operand(read_npy(folder / (std::string(operand.name) + ".npy")), operand));
    }
  }
  return cases;
}

std::optional<std::string> find_difference(const SharedCase &known,
                                           const std::vector<Tensor> &outputs) {
  if (outputs.size() != known.outputs.size()) return "the number of outputs is wrong";
  for (size_t i = 0; i < outputs.size(); ++i) {
    const Tensor &wanted = known.outputs[i];
    ExpectedOutput expected{
        "output" + std::to_string(i), wanted.type, wanted.shape, wanted.values(), {}, {}};
    const bool is_index = wanted.type == DataType::i64 || wanted.type == DataType::i32;
    for (const double value : expected.values) {
      const bool is_exact = is_index || !std::isfinite(value);
      expected.bounds.push_back(is_exact ? 0 : known.atol + known.rtol * std::abs(value));
    }
    if (auto mismatch = find_mismatch(expected, outputs[i])) return mismatch;
  }
  return std::nullopt;
}

}  // namespace poolgen::core
