// RoIPool: a box is cut into bins of whole cells, which are then ordinary windows.
#include "tools/check/reference/boxes.h"
#include "tools/check/reference/pooling.h"

namespace poolgen::core::reference {
namespace {

struct CellRange {
  int64_t begin, end;
};

CellRange cells_of(const Box &box, int axis, int64_t bin, int64_t bins) {
  const int64_t low = std::llround(box.low[axis]);
  const int64_t cells = std::max<int64_t>(std::llround(box.high[axis]) - low + 1, 1);
  const float size = static_cast<float>(cells) / static_cast<float>(bins);
  const auto clipped = [&](float edge) {
    return std::clamp<int64_t>(low + static_cast<int64_t>(edge), 0, box.map[axis]);
  };
  return {clipped(std::floor(static_cast<float>(bin) * size)),
          clipped(std::ceil(static_cast<float>(bin + 1) * size))};
}

// A bad box stands here as one on a map without cells, so all of its bins are empty.
std::vector<Window> bins_of(const Op &op, const Box &box) {
  std::vector<Window> bins;
  for (int64_t i = 0; i < op.output[0]; ++i) {
    for (int64_t j = 0; j < op.output[1]; ++j) {
      const CellRange rows = cells_of(box, 0, i, op.output[0]);
      const CellRange columns = cells_of(box, 1, j, op.output[1]);
      Window &bin = bins.emplace_back();
      for (int64_t h = rows.begin; h < rows.end; ++h) {
        for (int64_t w = columns.begin; w < columns.end; ++w) {
          bin.taps.push_back({h * box.map[1] + w, h * box.map[1] + w});
        }
      }
      bin.divisor = static_cast<int64_t>(bin.taps.size());
      bin.level = box.level;
    }
  }
  return bins;
}

}  // namespace

void evaluate_roi_pool(Evaluation &call) {
  const Problem &problem = call.problem();
  const Windows windows = [&](const std::function<void(const Window &)> &visit) {
    for (int64_t number = 0; number < call.boxes(); ++number) {
      const Box box = read_box(call, number).value_or(Box{});
      std::vector<Window> bins = bins_of(problem.op, box);
      for_each_output(problem, number, box, [&](int64_t bin, const Slice &x, int64_t y) {
        bins[bin].x = x;
        bins[bin].y = y;
        visit(bins[bin]);
      });
    }
  };
  if (problem.op.roi.reduce == RoiReduce::avg) return pool_average(call, windows);
  pool_max(call, windows, problem.op.quantisation.out_zero);
}

}  // namespace poolgen::core::reference
