// Finds kernels by their problems, as a framework would, runs them on a thread pool, and checks
// what they give.

#include <cmath>
#include <cstddef>
#include <iostream>
#include <poolgen.hpp>
#include <vector>

#include "rcnn.h"
#include "resnet.h"

namespace {

std::vector<float> run(const char *problem, const std::vector<float> &x,
                       const poolgen::Pool &pool) {
  const poolgen::Plan plan(problem, {resnet_library(), rcnn_library()});
  std::cout << plan.explain() << '\n';

  std::vector<float> y(plan.problem().operand("y").bytes / sizeof(float));
  std::vector<std::byte> scratch(plan.scratch_bytes(pool.threads()));
  plan.run({x.data(), y.data()}, poolgen::RunOptions().scratch(scratch).pool(pool));
  return y;
}

std::vector<float> counting_to(size_t count) {
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i) values[i] = static_cast<float>(i);
  return values;
}

// Any spelling of a problem finds its kernel: the manifest has kernel=global.
int wrong_in_head(const poolgen::Pool &pool) {
  const auto y = run("avg shape=1x2048x7x7 kernel=7x7", counting_to(2048 * 7 * 7), pool);
  int wrong = 0;
  for (int c = 0; c < 2048; ++c) wrong += !(std::abs(y.at(c) / (c * 49.0 + 24) - 1) < 1e-5);
  return wrong;
}

int wrong_in_p6(const poolgen::Pool &pool) {
  const std::vector<float> x = counting_to(25 * 38 * 256);
  const auto y = run("max shape=1x25x38x256 layout=nhwc kernel=1 stride=2", x, pool);
  int wrong = 0;
  for (int cell = 0; cell < 13 * 19; ++cell) {
    const int source = cell / 19 * 2 * 38 + cell % 19 * 2;
    for (int c = 0; c < 256; ++c) wrong += y.at(cell * 256 + c) != x[source * 256 + c];
  }
  return wrong;
}

}  // namespace

int main() {
  try {
    const poolgen::Pool pool(2);
    const int wrong = wrong_in_head(pool) + wrong_in_p6(pool);
    std::cout << wrong << " wrong values\n";
    return wrong == 0 ? 0 : 1;
  } catch (const poolgen::Error &error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
