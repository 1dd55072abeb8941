#include "tests/kernels/given_boxes.h"

#include <gtest/gtest.h>

#include "tools/check/reference/reference.h"

namespace poolgen::core {

void expect_right_on(const std::vector<double> &rois, int32_t status,
                     const std::vector<Scheduled> &texts, Pattern pattern, Target target) {
  const Substitute substitute(target);
  if (const auto obstacle = reason_not_to_run(substitute.target)) GTEST_SKIP() << *obstacle;
  std::vector<KernelCall> calls;
  for (const Scheduled &text : texts) {
    const TestKernel kernel = kernel_of(text, substitute.target);
    const int width = box_width(kernel.problem);
    const auto boxes = static_cast<int64_t>(rois.size()) / width;
    std::vector<Tensor> inputs = make_inputs(kernel.problem, pattern, 1, boxes);
    const Operands operands = operands_of(kernel.problem);
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (operands.items[i].role == Role::rois) {
        inputs[i] = tensor_of(DataType::f32, {boxes, width}, rois);
      }
    }
    calls.push_back({kernel, inputs});
  }
  const std::vector<KernelResult> results = run_kernels(calls, substitute.options);
  for (size_t i = 0; i < results.size(); ++i) {
    SCOPED_TRACE(texts[i].problem);
    ASSERT_EQ(results[i].outcome, Outcome::passed) << results[i].message;
    EXPECT_EQ(results[i].status, status);
    const Expected expected = compute_reference(calls[i].kernel.problem, calls[i].inputs);
    for (size_t j = 0; j < expected.outputs.size(); ++j) {
      EXPECT_EQ(find_mismatch(expected.outputs[j], results[i].outputs[j]).value_or(""), "");
    }
  }
}

}  // namespace poolgen::core
