// ROIAlign: what becomes of a bin's samples, all in double.
//
// Zero times an infinity or a NaN is left unspecified: whether a corner of weight 0 is read at all
// is the kernel's choice.
#include "tools/check/reference/pooling.h"
#include "tools/check/reference/samples.h"

namespace poolgen::core::reference {
namespace {

// Calls visit(bin, level, slice of x, offset in y) for every output that has samples.
template <typename Visit>
void for_each_bin(Evaluation &call, Visit visit) {
  for (int64_t number = 0; number < call.boxes(); ++number) {
    const std::optional<Box> box = read_box(call, number);
    if (!box) continue;
    const std::vector<Bin> bins = sampled_bins(call.problem(), *box);
    for_each_output(call.problem(), number, *box, [&](int64_t bin, const Slice &x, int64_t y) {
      if (bins[bin].count > 0) visit(bins[bin], box->level, x, y);
    });
  }
}

// Reduces one channel of one bin.
class BinReader {
 public:
  BinReader(const Problem &problem, const std::vector<double> &x, const Slice &slice)
      : op_(problem.op), corners_(1 << problem.shape.rank), x_(x), slice_(slice) {}

  bool is_unspecified() const { return unspecified_; }

  Sum average(const Bin &bin) {
    Sum sum;
    for (const Sample &sample : bin.samples) {
      for (const Corner &corner : sample) sum.add(weighted(corner));
    }
    return sum.over(bin.count);
  }

  // Any sample's error may end up in the maximum, so the result has the largest magnitude.
  std::pair<Sum, const Sample *> maximum(const Bin &bin) {
    Sum best{0, 0, corners_};
    const Sample *winner = nullptr;
    for (const Sample &sample : bin.samples) {
      const Sum sum = value_of(sample);
      if (std::isfinite(sum.value)) best.magnitude = std::max(best.magnitude, sum.magnitude);
      if (winner == nullptr || displaces(sum.value, best.value)) {
        best.value = sum.value;
        winner = &sample;
      }
    }
    unspecified_ = unspecified_ || (op_.nan == NanRule::ignore && std::isnan(best.value));
    return {best, winner};
  }

  Sum value_of(const Sample &sample) {
    Sum sum;
    if (op_.roi.reduce != RoiReduce::max_corner) {
      for (const Corner &corner : sample) sum.add(weighted(corner));
      return sum;
    }
    double best = sample.corner_count < corners_ ? 0 : -std::numeric_limits<double>::infinity();
    for (const Corner &corner : sample) {
      if (displaces(weighted(corner), best)) best = weighted(corner);
    }
    sum.add(best);
    return sum;
  }

 private:
  double weighted(const Corner &corner) {
    const double value = x_[slice_[corner.position]] - op_.quantisation.in_zero;
    if (corner.weight == 0 && !std::isfinite(value)) unspecified_ = true;
    return corner.weight * value;
  }

  const Op &op_;
  int corners_;  // of a sample
  const std::vector<double> &x_;
  Slice slice_;
  bool unspecified_ = false;
};

void forward(Evaluation &call) {
  const Op &op = call.problem().op;
  const auto levels = levels_of_x(call);
  ExpectedOutput &y = call.output(Role::y);
  ExpectedOutput *indices = op.indices.present ? &call.output(Role::indices) : nullptr;
  if (indices != nullptr) {
    indices->values.assign(y.values.size(), no_index(op));
    indices->bounds.resize(y.values.size());
  }
  Sums sums(y);
  for_each_bin(call, [&](const Bin &bin, int level, const Slice &x, int64_t at) {
    BinReader reader(call.problem(), *levels[level], x);
    if (op.roi.reduce == RoiReduce::avg) {
      sums.add(at, reader.average(bin));
    } else {
      const auto [best, winner] = reader.maximum(bin);
      sums.add(at, best);
      if (indices != nullptr) {
        indices->values[at] = static_cast<double>(winner->number);
        if (reader.is_unspecified()) indices->bounds[at] = unspecified;
        for (const Sample &sample : bin.samples) {
          if (&sample != winner &&
              best.value - reader.value_of(sample).value < error_of(best, op.type)) {
            indices->alternatives.emplace(at, sample.number);
          }
        }
      }
    }
    if (reader.is_unspecified()) sums.leave_unspecified(at);
  });
  sums.finish();
  if (!is_quantised(op.type)) return;
  for (size_t i = 0; i < y.values.size(); ++i) {
    y.values[i] = nearest_code(op, y.values[i]);
    y.bounds[i] = y.bounds[i] > 0 ? 1 : 0;
  }
}

void backward(Evaluation &call) {
  const bool is_average = call.problem().op.roi.reduce == RoiReduce::avg;
  const std::vector<double> &dy = call.input(Role::dy);
  const std::vector<double> *indices = is_average ? nullptr : &call.input(Role::indices);
  std::vector<Sums> dx = levels_of_dx(call);
  for_each_bin(call, [&](const Bin &bin, int level, const Slice &x, int64_t at) {
    const double share = is_average ? dy[at] / bin.count : dy[at];
    for (const Sample &sample : bin.samples) {
      if (!is_average && static_cast<double>(sample.number) != (*indices)[at]) continue;
      for (const Corner &corner : sample) {
        dx[level].add(x[corner.position], corner.weight * share);
        if (corner.weight == 0 && !std::isfinite(share)) {
          dx[level].leave_unspecified(x[corner.position]);
        }
      }
    }
  });
  for (Sums &level : dx) level.finish();
}

}  // namespace

void evaluate_roi_align(Evaluation &call) {
  if (call.problem().op.pass == Pass::backward) return backward(call);
  forward(call);
}

}  // namespace poolgen::core::reference
