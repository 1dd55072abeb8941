// Fills each input by its role. Saved results (indices, and lp's y) come from the forward
// reference.
#include "tools/check/reference/inputs.h"

#include <cmath>
#include <limits>

#include "runtime/problem/operands.h"
#include "tools/check/reference/evaluation.h"

namespace poolgen::core {
namespace {

using reference::Point;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

double random_code(DataType type, Pattern pattern, Random &random) {
  const int lowest = lowest_code(type), highest = highest_code(type);
  if (pattern == Pattern::level) return highest;
  if (pattern == Pattern::ties) return random.pick({lowest, highest - 1, highest, highest});
  return static_cast<double>(
      random.integer(lowest, pattern == Pattern::negative ? lowest + 40 : highest));
}

// Rare enough that most outputs stay finite, and so still show other faults.
int64_t rarity_of_special_values(const Problem &problem) {
  const int64_t cells = reference::volume(reference::input_extents(problem));
  if (problem.op.adaptive) {
    return 8 + 3 * cells / reference::volume(reference::output_extents(problem));
  }
  if (problem.op.has(Trait::boxes)) return 100;
  return 8 + 3 * std::min(cells, reference::volume(reference::kernel_extents(problem)));
}

void add_special_values(const Problem &problem, Pattern pattern, Random &random, Tensor &tensor) {
  const int64_t rarity = std::min(rarity_of_special_values(problem), tensor.size() + 1);
  for (int64_t i = random.integer(0, rarity / 2); i < tensor.size();
       i += random.integer(1, 2 * rarity)) {
    tensor.set(i, pattern == Pattern::nans ? random.pick({nan, -nan, nan, -nan, infinity})
                                           : random.pick({infinity, -infinity}));
  }
  if (pattern != Pattern::infinities) return;
  const int64_t run = tensor.size() / 4;  // long enough to fill whole windows
  const int64_t start = random.integer(0, 1) * (tensor.size() - run);
  const double loser = problem.op.has(Trait::takes_least) ? infinity : -infinity;
  for (int64_t i = start; i < start + run; ++i) tensor.set(i, loser);
}

// A subnormal value, where it has to survive. Sums in f32 may flush their own.
double tiny_value(const Op &op, const Operand &operand) {
  if (op.type == DataType::f16 && op.kind != Kind::lp) return 0x3p-24;
  const bool only_selects = op.has(Trait::selects) || op.kind == Kind::unpool ||
                            (op.kind == Kind::roi_pool && op.roi.reduce == RoiReduce::max);
  if (!only_selects || operand.role != Role::x) return 0;
  return op.type == DataType::f64 ? 0x1p-1060 : 0x1p-130;
}

Tensor make_values(const Problem &problem, const Operand &operand, Pattern pattern, Random &random,
                   int64_t boxes) {
  Tensor tensor = zero_tensor(operand.type, shape_of(operand, boxes));
  const int64_t size = tensor.size();
  const double tiny = tiny_value(problem.op, operand);
  for (int64_t i = 0; i < size; ++i) {
    if (is_quantised(operand.type)) {
      tensor.set(i, random_code(operand.type, pattern, random));
    } else if (pattern == Pattern::level) {
      tensor.set(i, 0.1);
    } else if (pattern == Pattern::ties) {
      tensor.set(i, random.pick({-1.0, -1.0, -0.0, 0.0, -tiny, tiny, 1.5}));
    } else {
      tensor.set(i, pattern == Pattern::negative ? random.real(-9, -1) : random.real(-2, 2));
    }
  }
  const bool is_per_channel = operand.rank <= 1;
  if ((pattern == Pattern::infinities || pattern == Pattern::nans) && !is_per_channel) {
    add_special_values(problem, pattern, random, tensor);
  }
  return tensor;
}

// Odd powers of mixed signs cancel, and no error bound holds for the root of what is left. With a
// fractional power, nearly every window would be NaN.
bool needs_one_sign(const Op &op) {
  return op.kind == Kind::lp && !op.lp.absolute && op.lp.p != 1 && std::fmod(op.lp.p, 2) != 0;
}

// Each lands near its own x, as after a max pool; for ties, anywhere, so that some collide.
Tensor make_unpool_indices(const Problem &problem, const Operand &operand, Pattern pattern,
                           Random &random) {
  const IndexOptions &options = problem.op.indices;
  const Point in = reference::input_extents(problem);
  const Point out = reference::output_extents(problem);
  const int64_t taps = reference::volume(reference::kernel_extents(problem));
  const int64_t lanes = adjacent_channels(problem);
  Tensor indices = zero_tensor(operand.type, shape_of(operand, 0));
  for (int64_t i = 0; i < indices.size(); ++i) {
    Point at = reference::unflatten(i / lanes % reference::volume(in), in);
    for (int axis = 0; axis < 3; ++axis) {
      const int64_t first = at[axis] * out[axis] / in[axis];
      const int64_t last = std::max(first, (at[axis] + 1) * out[axis] / in[axis] - 1);
      at[axis] =
          pattern == Pattern::ties ? random.integer(0, out[axis] - 1) : random.integer(first, last);
    }
    int64_t index = reference::flatten(at, out, options.order);
    if (options.scope == IndexScope::window) index = random.integer(0, taps - 1);
    if (options.scope == IndexScope::tensor) {
      const int64_t plane = i / lanes / reference::volume(in);
      index = reference::slice_of(problem, reference::volume(out), plane, i % lanes)[index];
    }
    indices.set(i, static_cast<double>(index));
  }
  return indices;
}

void spoil_indices(Pattern pattern, Random &random, Tensor &indices) {
  if (pattern != Pattern::negative && pattern != Pattern::faults) return;
  for (int64_t i = 0; i < indices.size(); ++i) {
    if (!random.one_in(6)) continue;
    const double index = indices.get(i);
    const double other = indices.get(random.integer(0, indices.size() - 1));
    // The large offsets leave a valid index in the low bits.
    const double spoilt =
        random.pick({-1.0, -2.0, index + 1, index - 1, other, other, 0x1p31 - 1, -0x1p31,
                     index + 0x1p8, index + 0x1p16, index + 0x1p32, -0x1p63, 0x1p32 - 1});
    indices.set(i, pattern == Pattern::faults ? spoilt : -1);
  }
}

// The forward pass's output of this role, from the inputs made so far and fresh ones for the rest.
Tensor forward_result(const Problem &problem, Role role, const std::vector<Tensor> &made,
                      Pattern pattern, Random &random, int64_t boxes) {
  Problem forward = problem;
  forward.op.pass = Pass::forward;
  const Operands backward_operands = operands_of(problem);
  std::vector<Tensor> inputs;
  for (const Operand &operand : operands_of(forward)) {
    if (operand.is_output) break;
    size_t i = 0;
    while (i < made.size() && std::string_view(backward_operands.items[i].name) != operand.name)
      ++i;
    inputs.push_back(i < made.size() ? made[i]
                                     : make_values(forward, operand, pattern, random, boxes));
  }
  const Expected expected = compute_reference(forward, inputs);
  return (role == Role::y ? expected.outputs.front() : expected.outputs.back()).rounded();
}

}  // namespace

const char *name_of(Pattern pattern) {
  constexpr std::array names{"noise", "negative values",      "ties",        "infinities",
                             "NaNs",  "bad boxes or indices", "equal values"};
  return names.at(static_cast<size_t>(pattern));
}

bool has_long_sums(const Problem &problem) {
  const Op &op = problem.op;
  if (op.has(Trait::selects) || op.kind == Kind::unpool) return false;
  if (op.has(Trait::boxes) && op.roi.reduce != RoiReduce::avg) return false;
  const int64_t cells = reference::volume(reference::input_extents(problem));
  const int64_t outputs = reference::volume(reference::output_extents(problem));
  int64_t terms = reference::volume(reference::kernel_extents(problem));
  if (op.adaptive || op.has(Trait::boxes)) terms = cells / outputs;
  if (op.kind == Kind::roi_align) {
    terms = std::max(terms, fixed_samples(problem)) << problem.shape.rank;
  }
  if (op.kind == Kind::subsample && op.pass == Pass::backward)
    terms *= problem.shape.batch * outputs;
  return terms > 2048;
}

std::vector<Pattern> patterns_for(const Problem &problem) {
  const Op &op = problem.op;
  std::vector<Pattern> patterns{Pattern::noise, Pattern::negative, Pattern::ties};
  if (!is_quantised(op.type)) patterns.insert(patterns.end(), {Pattern::infinities, Pattern::nans});
  const bool reads_indices =
      op.kind == Kind::unpool || (op.indices.present && op.pass == Pass::backward);
  if (op.has(Trait::boxes) || reads_indices) patterns.push_back(Pattern::faults);
  if (has_long_sums(problem)) patterns.push_back(Pattern::level);
  return patterns;
}

std::vector<Tensor> make_inputs(const Problem &problem, Pattern pattern, uint64_t seed,
                                int64_t boxes) {
  Random random(Random(seed).bits() + static_cast<uint64_t>(pattern));
  std::vector<Tensor> inputs;
  for (const Operand &operand : operands_of(problem)) {
    if (operand.is_output) break;
    const Role role = operand.role;
    Tensor tensor;
    if (role == Role::rois) {
      tensor = make_boxes(problem, pattern, random, boxes);
    } else if (role == Role::indices && problem.op.kind == Kind::unpool) {
      tensor = make_unpool_indices(problem, operand, pattern, random);
    } else if (role == Role::indices || role == Role::y) {
      tensor = forward_result(problem, role, inputs, pattern, random, boxes);
    } else {
      tensor = make_values(problem, operand, pattern, random, boxes);
    }
    if (role == Role::indices) spoil_indices(pattern, random, tensor);
    if (role == Role::x && needs_one_sign(problem.op) && pattern != Pattern::negative) {
      for (int64_t i = 0; i < tensor.size(); ++i) tensor.set(i, std::abs(tensor.get(i)));
    }
    inputs.push_back(std::move(tensor));
  }
  return inputs;
}

}  // namespace poolgen::core
