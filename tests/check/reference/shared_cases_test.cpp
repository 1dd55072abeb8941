// The reference against answers that others worked out.
#include "tests/support/shared_cases.h"

#include <gtest/gtest.h>

#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "tools/check/reference/reference.h"

namespace poolgen::core {
namespace {

void expect_reference_agrees(const std::vector<SharedCase> &cases, size_t known_count) {
  if (cases.empty()) GTEST_SKIP() << "the cases are not in POOLGEN_SHARED_DIR, or cannot be read";
  EXPECT_GE(cases.size(), known_count);
  for (const SharedCase &known : cases) {
    SCOPED_TRACE(known.name + ": " + known.problem);
    if (known.must_be_refused) {
      EXPECT_THROW(problem_from_text(known.problem), BadInput);
      continue;
    }
    const Expected expected = compute_reference(problem_from_text(known.problem), known.inputs);
    std::vector<Tensor> outputs;
    for (const ExpectedOutput &output : expected.outputs) outputs.push_back(output.rounded());
    EXPECT_EQ(find_difference(known, outputs), std::nullopt);
    EXPECT_EQ(expected.status, 0);
  }
}

TEST(Reference, GivesTheAnswersOfTheReportedCases) {
  expect_reference_agrees(reported_cases(), 26);
}

TEST(Reference, GivesTheAnswersOfOnnxsCases) {
  expect_reference_agrees(onnx_cases(), 56);
}

}  // namespace
}  // namespace poolgen::core
