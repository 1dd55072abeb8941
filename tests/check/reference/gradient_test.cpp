// The reference's backward passes against finite differences of its forward passes, in f64.
#include <gtest/gtest.h>

#include <map>
#include <numeric>

#include "generator/support/problem_strings.h"
#include "tools/check/reference/inputs.h"
#include "tools/check/reference/random_problems.h"
#include "tools/check/reference/reference.h"

namespace poolgen::core {
namespace {

using Tensors = std::map<std::string, Tensor>;

// Runs a problem on tensors by name, and adds its outputs to them.
Tensors with_outputs(const Problem &problem, Tensors tensors) {
  std::vector<Tensor> inputs;
  for (const Operand &operand : operands_of(problem)) {
    if (!operand.is_output) inputs.push_back(tensors.at(operand.name));
  }
  for (const ExpectedOutput &output : compute_reference(problem, inputs).outputs) {
    tensors[output.name] = output.rounded();
  }
  return tensors;
}

Tensor noise_like(Tensor tensor, Random &random, double low, double high) {
  for (int64_t i = 0; i < tensor.size(); ++i) tensor.set(i, random.real(low, high));
  return tensor;
}

// Values differ by more than a step, so that no step changes a winner, and stay away from 0, where
// lp has no derivative.
Tensor distinct_like(Tensor tensor, Random &random, bool has_both_signs) {
  std::vector<double> ranks(tensor.size());
  std::iota(ranks.begin(), ranks.end(), 0);
  for (int64_t i = 0; i < tensor.size(); ++i) {
    std::swap(ranks[i], ranks[random.integer(i, tensor.size() - 1)]);
    const double sign = has_both_signs && random.one_in(2) ? -1 : 1;
    tensor.set(i,
               sign * (1 + (ranks[i] + random.real(0, 0.5)) / static_cast<double>(tensor.size())));
  }
  return tensor;
}

Tensors smooth_inputs(const Problem &forward, Random &random) {
  const std::vector<Tensor> inputs = make_inputs(forward, Pattern::noise, random.bits(), 4);
  Tensors tensors;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Operand operand = operands_of(forward).items[i];
    const bool has_both_signs = forward.op.kind != Kind::lp || forward.op.lp.absolute;
    tensors[operand.name] =
        operand.role == Role::x ? distinct_like(inputs[i], random, has_both_signs) : inputs[i];
  }
  return tensors;
}

// Along a random direction in one input, the slope of sum(y * dy) is the gradient's projection.
void expect_slope(const Problem &forward, const Tensors &tensors, const std::string &input,
                  Random &random) {
  constexpr double step = 1e-7;
  const Tensor direction = noise_like(tensors.at(input), random, -1, 1);
  const auto moved_y = [&](double distance) {
    Tensors moved = tensors;
    Tensor &tensor = moved[input];
    for (int64_t i = 0; i < tensor.size(); ++i)
      tensor.set(i, tensor.get(i) + distance * direction.get(i));
    return with_outputs(forward, moved).at("y");
  };
  const Tensor ahead = moved_y(step);
  const Tensor behind = moved_y(-step);
  double measured = 0;
  double scale = 0;
  for (int64_t i = 0; i < ahead.size(); ++i) {
    if (ahead.get(i) == behind.get(i)) continue;  // an empty window's -inf
    const double term = tensors.at("dy").get(i) * (ahead.get(i) - behind.get(i)) / (2 * step);
    measured += term;
    scale += std::abs(term);
  }
  double claimed = 0;
  for (int64_t i = 0; i < direction.size(); ++i)
    claimed += tensors.at("d" + input).get(i) * direction.get(i);
  EXPECT_NEAR(claimed, measured, 1e-5 * scale + 1e-7) << "d" << input;
}

TEST(Reference, BackwardPassesMatchFiniteDifferences) {
  Random random(1);
  std::map<Kind, int> tried;
  for (int i = 0; i < 150; ++i) {
    Problem backward = random_problem(Family::backward, all_families(), random);
    backward.op.type = DataType::f64;
    SCOPED_TRACE(text_of(backward));
    Problem forward = backward;
    forward.op.pass = Pass::forward;
    Tensors tensors = with_outputs(forward, smooth_inputs(forward, random));
    if (backward.op.kind == Kind::unpool) {
      // An overwritten x gets a gradient by definition, though y does not depend on it.
      const std::vector<double> y = tensors["y"].values();
      const std::set<double> kept(y.begin(), y.end());
      for (int64_t at = 0; at < tensors["x"].size(); ++at) {
        if (kept.count(tensors["x"].get(at)) == 0) tensors["indices"].set(at, -1);
      }
    }
    tensors["dy"] = noise_like(tensors["y"], random, -1, 1);
    tensors = with_outputs(backward, tensors);
    for (const Operand &operand : operands_of(backward)) {
      if (operand.is_output) expect_slope(forward, tensors, operand.name + 1, random);
    }
    ++tried[backward.op.kind];
  }
  EXPECT_EQ(tried.size(), 8U);
}

}  // namespace
}  // namespace poolgen::core
