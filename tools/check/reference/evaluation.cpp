// The reference's entry point, and the rules that its operators share.
#include "tools/check/reference/evaluation.h"

#include <stdexcept>
#include <string>

#include "runtime/problem/operands.h"

namespace poolgen::core {
namespace reference {
namespace {

// The code for a value between `below` and `below + 1`; `past_half` has the sign of its fraction
// less one half.
double round_to_code(const Op &op, double below, double past_half) {
  const double stored = below + op.quantisation.out_zero;
  bool up = past_half > 0;
  if (past_half == 0) {
    const QuantRound rule = op.quantisation.round;
    up = rule == QuantRound::away ? stored >= 0
                                  : std::fmod(rule == QuantRound::even ? below : stored, 2) != 0;
  }
  return std::clamp<double>(stored + (up ? 1 : 0), lowest_code(op.type), highest_code(op.type));
}

double round_to_code(const Op &op, double value) {
  return round_to_code(op, std::floor(value), value - (std::floor(value) + 0.5));
}

bool has_nan_in_x(const Problem &problem, const std::vector<Tensor> &inputs) {
  const Operands operands = operands_of(problem);
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (operands.items[i].role != Role::x) continue;
    for (int64_t offset = 0; offset < inputs[i].size(); ++offset) {
      if (std::isnan(inputs[i].get(offset))) return true;
    }
  }
  return false;
}

}  // namespace

Evaluation::Evaluation(const Problem &problem, const std::vector<Tensor> &inputs)
    : problem_(problem), boxes_(box_count(problem, inputs)) {
  check_inputs(problem, inputs);
  for (const Operand &operand : operands_of(problem)) {
    if (operand.is_output) {
      result_.outputs.push_back(
          {operand.name, operand.type, shape_of(operand, boxes_), {}, {}, {}});
      result_.outputs.back().values.resize(element_count(operand, boxes_));
    } else {
      inputs_.emplace_back(operand.role, inputs[inputs_.size()].values());
    }
  }
}

const std::vector<double> &Evaluation::input(Role role, int level) const {
  for (const auto &[name, values] : inputs_) {
    if (name == role && level-- == 0) return values;
  }
  throw std::logic_error("the problem has no input " + std::string(info_of(role).names[0]));
}

ExpectedOutput &Evaluation::output(Role role, int level) {
  for (ExpectedOutput &candidate : result_.outputs) {
    if (candidate.name == info_of(role).names[level]) return candidate;
  }
  throw std::logic_error("the problem has no output " + std::string(info_of(role).names[0]));
}

Point input_extents(const Problem &problem) {
  Point extents{1, 1, 1};
  std::copy_n(problem.shape.spatial.begin(), problem.shape.rank, extents.begin());
  return extents;
}

Point output_extents(const Problem &problem) {
  Point extents{1, 1, 1};
  for (int axis = 0; axis < problem.shape.rank; ++axis)
    extents[axis] = output_extent(problem, axis);
  return extents;
}

Point kernel_extents(const Problem &problem) {
  Point extents{1, 1, 1};
  for (int axis = 0; axis < problem.shape.rank; ++axis)
    extents[axis] = problem.op.window[axis].size;
  return extents;
}

Point unflatten(int64_t number, const Point &extents, IndexOrder order) {
  Point at{};
  for (int i = 0; i < 3; ++i) {
    const int axis = order == IndexOrder::column ? i : 2 - i;
    at[axis] = number % extents[axis];
    number /= extents[axis];
  }
  return at;
}

double no_index(const Op &op) {
  if (op.indices.type == DataType::u8) return 0xff;
  return op.indices.type == DataType::u32 ? 0xffffffff : -1.0;
}

double error_of(const Sum &sum, DataType type) {
  const double roundoff = type == DataType::f64 ? 0x1p-53 : 0x1p-24;
  return static_cast<double>(std::min<int64_t>(sum.terms + 8, 2048)) * roundoff * sum.magnitude;
}

// Until finish(), the bounds hold the magnitudes.
Sums::Sums(ExpectedOutput &output) : output_(output), terms_(output.values.size()) {
  output_.bounds.resize(output.values.size());
  if (output.type == DataType::f64) lost_.resize(output.values.size());
}

void Sums::finish(Powers powers) {
  const DataType type = output_.type;
  const double power_error = powers == Powers::without ? 0 : type == DataType::f64 ? 1e-13 : 1e-5;
  for (size_t i = 0; i < terms_.size(); ++i) {
    const Sum sum{output_.values[i], output_.bounds[i], terms_[i]};
    double bound = 0;
    if (std::isfinite(sum.value) && sum.terms > 0) {
      bound = error_of(sum, type) + power_error * sum.magnitude;
      if (element_bytes(type) == 2) bound += last_place_of_half(type, sum.value);
    }
    output_.bounds[i] = bound;
  }
  for (const int64_t offset : unspecified_) output_.bounds[offset] = unspecified;
}

double losing_value(const Op &op) {
  const bool is_least = op.has(Trait::takes_least);
  if (is_quantised(op.type)) return is_least ? highest_code(op.type) : lowest_code(op.type);
  return is_least ? HUGE_VAL : -HUGE_VAL;
}

double requantise(const Op &op, int64_t total, int64_t divisor) {
  const Quantisation &q = op.quantisation;
  if (q.in_scale == q.out_scale) {
    const int64_t remainder = (total % divisor + divisor) % divisor;
    const int64_t below = (total - remainder) / divisor;
    return round_to_code(op, static_cast<double>(below),
                         static_cast<double>(remainder - (divisor - remainder)));
  }
  const double out_step = double{q.out_scale} * static_cast<double>(divisor);
  return round_to_code(op, static_cast<float>(total) * static_cast<float>(q.in_scale / out_step));
}

double nearest_code(const Op &op, double input_steps) {
  return round_to_code(op, input_steps * op.quantisation.in_scale / op.quantisation.out_scale);
}

}  // namespace reference

Expected compute_reference(const Problem &problem, const std::vector<Tensor> &inputs) {
  reference::Evaluation call(problem, inputs);
  switch (problem.op.kind) {
    case Kind::unpool:
      reference::evaluate_unpool(call);
      break;
    case Kind::roi_align:
      reference::evaluate_roi_align(call);
      break;
    case Kind::roi_pool:
      reference::evaluate_roi_pool(call);
      break;
    default:
      reference::evaluate_windows(call);
  }
  if (problem.op.nan == NanRule::ignore && reference::has_nan_in_x(problem, inputs)) {
    for (ExpectedOutput &output : call.result().outputs) {
      output.bounds.assign(output.values.size(), unspecified);
    }
  }
  return std::move(call.result());
}

}  // namespace poolgen::core
