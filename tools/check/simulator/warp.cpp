#include "tools/check/simulator/warp.h"

namespace poolgen::simulator {

void Warp::set(const Instruction &instruction, int number, const Row &values) {
  Row &output = registers[instruction.outputs[number]];
  if (active == threads) {
    output = values;
  } else {
    for_each_lane(active, [&](int i) { output[i] = values[i]; });
  }
}

Lanes Warp::where(int32_t predicate) const {
  const Row &row = registers[predicate];
  Lanes lanes = 0;
  for (int i = 0; i < warp_threads; ++i) lanes |= static_cast<Lanes>(row[i] & 1) << i;
  return lanes;
}

}  // namespace poolgen::simulator
