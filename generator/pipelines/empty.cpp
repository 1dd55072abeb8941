#include "generator/pipelines/empty.h"

#include <string>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/roi/operands.h"
#include "generator/pipelines/run_time.h"
#include "poolgen_library.h"

namespace poolgen::core {

using namespace Halide;

std::vector<Func> define_empty(const Problem &problem, KernelInterface &kernel) {
  std::vector<Func> fills;
  for (const Operand &operand : operands_of(problem)) {
    if (!operand.is_output || element_count(operand, 1) == 0) continue;
    const Type type = storage_type(operand.type);
    const bool is_indices = operand.role == Role::indices;
    const Expr value = is_indices ? ~Internal::make_zero(type)
                                  : Internal::make_const(type, problem.op.quantisation.out_zero);
    Func fill(std::string("empty_") + operand.name);
    // What has no box is the gradient of one parameter for each channel.
    const View view = problem.op.has(Trait::boxes) ? pooled_view(RoiLayer(problem), kernel)
                                                   : View{number_at(problem, channels_slot), 1};
    fill(std::vector<Var>(view.size())) = value;
    kernel.output({operand.role}, fill, view);
    fills.push_back(fill);
  }
  const Expr has_boxes =
      problem.op.has(Trait::boxes) ? kernel.boxes() > 0 : Internal::const_false();
  Func status("status");
  status() = select(has_boxes, int{POOLGEN_BAD_BOX}, int{POOLGEN_OK});
  kernel.report(status);
  return fills;
}

}  // namespace poolgen::core
