// Max and average pooling, forward and backward, given each window's taps.
#include "tools/check/reference/pooling.h"

namespace poolgen::core::reference {
namespace {

const Tap *winner_of(const Op &op, const Window &window, const std::vector<double> &x) {
  const double sign = op.has(Trait::takes_least) ? -1 : 1;
  const Tap *winner = nullptr;
  for (const Tap &tap : window.taps) {
    if (winner == nullptr ||
        displaces(sign * window.value_of(tap, x), sign * window.value_of(*winner, x))) {
      winner = &tap;
    }
  }
  return winner;
}

double index_of(const Op &op, const Window &window, const Tap &tap) {
  return static_cast<double>(op.indices.scope == IndexScope::tensor ? window.x[tap.label]
                                                                    : tap.label);
}

void max_forward(Evaluation &call, const Windows &windows, double empty) {
  const Op &op = call.problem().op;
  const auto levels = levels_of_x(call);
  std::vector<double> &y = call.output(Role::y).values;
  std::vector<double> *indices = op.indices.present ? &call.output(Role::indices).values : nullptr;
  windows([&](const Window &window) {
    const std::vector<double> &x = *levels[window.level];
    const Tap *winner = winner_of(op, window, x);
    if (indices != nullptr) {
      (*indices)[window.y] = winner != nullptr ? index_of(op, window, *winner) : no_index(op);
    }
    y[window.y] = winner != nullptr ? window.value_of(*winner, x) : empty;
    if (winner != nullptr && is_quantised(op.type)) {
      y[window.y] = requantise(op, static_cast<int64_t>(y[window.y]) - op.quantisation.in_zero, 1);
    }
  });
}

void max_backward(Evaluation &call, const Windows &windows) {
  const Op &op = call.problem().op;
  const std::vector<double> &dy = call.input(Role::dy);
  const std::vector<double> &saved = call.input(op.indices.present ? Role::indices : Role::x);
  std::vector<Sums> dx = levels_of_dx(call);
  windows([&](const Window &window) {
    const Tap *winner = op.indices.present ? nullptr : winner_of(op, window, saved);
    const auto wins = [&](const Tap &tap) {
      if (op.indices.present) return index_of(op, window, tap) == saved[window.y];
      if (op.max_grad == MaxGrad::first) return &tap == winner;
      return saved[window.x[tap.position]] == saved[window.x[winner->position]];
    };
    for (const Tap &tap : window.taps) {
      if (wins(tap)) dx[window.level].add(window.x[tap.position], dy[window.y]);
    }
  });
  for (Sums &level : dx) level.finish();
}

void average_of_codes(Evaluation &call, const Windows &windows) {
  const Op &op = call.problem().op;
  const auto levels = levels_of_x(call);
  std::vector<double> &y = call.output(Role::y).values;
  windows([&](const Window &window) {
    const Sum sum = sum_of(window, *levels[window.level], op.quantisation.in_zero);
    y[window.y] = window.taps.empty()
                      ? op.quantisation.out_zero
                      : requantise(op, static_cast<int64_t>(sum.value), window.divisor);
  });
}

void average_forward(Evaluation &call, const Windows &windows) {
  const auto levels = levels_of_x(call);
  Sums y(call.output(Role::y));
  windows([&](const Window &window) {
    if (window.taps.empty()) return;
    y.add(window.y,
          sum_of(window, *levels[window.level]).over(static_cast<double>(window.divisor)));
  });
  y.finish();
}

void average_backward(Evaluation &call, const Windows &windows) {
  const std::vector<double> &dy = call.input(Role::dy);
  std::vector<Sums> dx = levels_of_dx(call);
  windows([&](const Window &window) {
    for (const Tap &tap : window.taps) {
      if (tap.is_constant()) continue;
      dx[window.level].add(window.x[tap.position],
                           dy[window.y] / static_cast<double>(window.divisor));
    }
  });
  for (Sums &level : dx) level.finish();
}

}  // namespace

double lp_factor(const Problem &problem, const Window &window) {
  const LpScale scale = problem.op.lp.scale;
  if (scale == LpScale::sum) return 1;
  return static_cast<double>(scale == LpScale::kernel ? volume(kernel_extents(problem)) : 1) /
         static_cast<double>(window.divisor);
}

Sum sum_of(const Window &window, const std::vector<double> &x, double zero) {
  Sum sum;
  for (const Tap &tap : window.taps) sum.add(window.value_of(tap, x) - zero);
  return sum;
}

void pool_max(Evaluation &call, const Windows &windows, double empty) {
  if (call.problem().op.pass == Pass::backward) return max_backward(call, windows);
  max_forward(call, windows, empty);
}

void pool_average(Evaluation &call, const Windows &windows) {
  if (call.problem().op.pass == Pass::backward) return average_backward(call, windows);
  if (is_quantised(call.problem().op.type)) return average_of_codes(call, windows);
  average_forward(call, windows);
}

std::vector<const std::vector<double> *> levels_of_x(const Evaluation &call) {
  std::vector<const std::vector<double> *> levels(call.problem().shape.levels);
  for (size_t i = 0; i < levels.size(); ++i) levels[i] = &call.input(Role::x, static_cast<int>(i));
  return levels;
}

std::vector<Sums> levels_of_dx(Evaluation &call) {
  std::vector<Sums> levels;
  levels.reserve(call.problem().shape.levels);
  for (int i = 0; i < call.problem().shape.levels; ++i)
    levels.emplace_back(call.output(Role::dx, i));
  return levels;
}

}  // namespace poolgen::core::reference
