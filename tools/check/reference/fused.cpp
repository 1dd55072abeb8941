// Windows with `pre`, `post` or another output type: post(pool(pre(x))), step by step, in ranges.
#include "tools/check/reference/pooling.h"
#include "tools/check/reference/ranges.h"

namespace poolgen::core::reference {
namespace {

// Where the elements of x or y lie, by the axes that an operand may name.
class Places {
 public:
  using Coordinates = std::array<int64_t, 5>;

  Places(const Problem &problem, const Point &spatial)
      : problem_(problem), extents_{problem.shape.batch, problem.shape.channels, 1, 1, 1} {
    std::copy_n(spatial.begin(), problem.shape.rank, extents_.end() - problem.shape.rank);
  }

  Coordinates at(int64_t offset) const {
    const int64_t lanes = adjacent_channels(problem_), planes = planes_per_image(problem_);
    const Point spatial{extents_[2], extents_[3], extents_[4]};
    const int64_t plane = offset / lanes / volume(spatial);
    const Point pixel = unflatten(offset / lanes % volume(spatial), spatial);
    return {plane / planes, plane % planes * lanes + offset % lanes, pixel[0], pixel[1], pixel[2]};
  }

  int64_t offset_in(const Parameter &parameter, const Coordinates &coordinates) const {
    int64_t offset = 0;
    for (int i = 0; i < parameter.rank; ++i) {
      const auto axis = static_cast<size_t>(parameter.axes[i]);
      offset = offset * extents_[axis] + coordinates[axis];
    }
    return offset;
  }

 private:
  const Problem &problem_;
  Coordinates extents_;
};

class FusedWindows {
 public:
  explicit FusedWindows(Evaluation &call)
      : call_(call), op_(call.problem().op), arithmetic_(arithmetic_type(op_)) {
    const Places places(call.problem(), input_extents(call.problem()));
    for (const double stored : call.input(Role::x)) {
      const auto offset = static_cast<int64_t>(x_.size());
      x_.push_back(evaluate(op_.pre, exactly(real_of(stored)), {}, places, offset));
      x_.back().source = offset;
    }
  }

  void pool(const Windows &windows) {
    ExpectedOutput &y = call_.output(Role::y);
    y.ranges.resize(y.values.size());
    // A plain clamp starts from the very code that the plain problem gives.
    const bool starts_from_codes =
        is_quantised(pooled_type(op_)) && !op_.out_type && only_clamps(op_.post);
    if (starts_from_codes) pool_codes(windows);
    const Places places(call_.problem(), output_extents(call_.problem()));
    windows([&](const Window &window) {
      const Quantisation &codes = op_.quantisation;
      const Value pooled = starts_from_codes
                               ? exactly((y.values[window.y] - codes.out_zero) * codes.out_scale)
                               : result_of(window);
      const Value own = uses(op_.post, Operation::x) ? x_[window.y] : pooled;
      const Value stored = as_stored(evaluate(op_.post, own, pooled, places, window.y));
      y.ranges[window.y] = stored;
      y.values[window.y] = stored.likeliest;
    });
  }

 private:
  void pool_codes(const Windows &windows) {
    op_.has(Trait::selects) ? pool_max(call_, windows, losing_value(op_))
                            : pool_average(call_, windows);
  }

  double real_of(double stored) const {
    const Quantisation &codes = op_.quantisation;
    return is_quantised(op_.type) ? arithmetic_.rounded((stored - codes.in_zero) * codes.in_scale)
                                  : stored;
  }

  // With no expression, the result is `x`.
  Value evaluate(const Expression &expression, const Value &x, const Value &y, const Places &places,
                 int64_t offset) {
    terms_.clear();
    for (const Term &term : expression) {
      Value value = exactly(term.number);
      if (term.operation == Operation::x || term.operation == Operation::y) {
        value = term.operation == Operation::x ? x : y;
      } else if (term.operation == Operation::parameter) {
        const int64_t at =
            places.offset_in(op_.parameters.items[term.parameter], places.at(offset));
        value = exactly(call_.input(Role::parameter, term.parameter)[at]);
      } else if (term.operation != Operation::number) {
        const auto [a, b, c] = term.arguments;
        value = arithmetic_.apply(term.operation, {terms_[a], terms_[b], terms_[c]});
      }
      terms_.push_back(value);
    }
    return terms_.empty() ? x : terms_.back();
  }

  Value result_of(const Window &window) {
    taps_.clear();
    for (const Tap &tap : window.taps) {
      taps_.push_back(tap.is_constant() ? exactly(real_of(window.constant))
                                        : x_[window.x[tap.position]]);
    }
    if (op_.has(Trait::selects)) {
      Value best = RangeArithmetic::extreme(taps_, op_.has(Trait::takes_least));
      if (op_.nan == NanRule::ignore && best.may_be_nan) return {{-HUGE_VAL, HUGE_VAL, true}, NAN};
      return best;
    }
    if (taps_.empty()) return exactly(0);
    if (op_.has(Trait::averages))
      return arithmetic_.sum(taps_, 1 / static_cast<double>(window.divisor));
    for (Value &tap : taps_) {
      if (op_.lp.absolute) tap = arithmetic_.apply(Operation::abs, {tap});
      tap = arithmetic_.apply(Operation::pow, {tap, exactly(op_.lp.p)});
    }
    const Value sum = arithmetic_.sum(taps_, lp_factor(call_.problem(), window));
    return arithmetic_.apply(Operation::pow, {sum, exactly(1 / op_.lp.p)});
  }

  Value as_stored(Value value) const {
    const DataType type = output_type(op_);
    if (!is_quantised(type)) {
      for (double *end : {&value.low, &value.high}) {
        const double real =
            type == DataType::f64 ? arithmetic_.rounded(*end) : static_cast<float>(*end);
        *end = tensor_of(type, {}, {real}).get(0);
      }
      return value;
    }
    // Either neighbour is right at a tie, and NaN takes the code of 0.
    const auto code = [&](double real, double direction) {
      const double steps = real / op_.quantisation.out_scale;
      const double moved =
          std::isfinite(steps) ? steps + direction * 0x1p-21 * std::abs(steps) : steps;
      const double nearest = direction < 0 ? std::ceil(moved - 0.5) : std::floor(moved + 0.5);
      return std::clamp<double>(nearest + op_.quantisation.out_zero, lowest_code(type),
                                highest_code(type));
    };
    if (value.may_be_nan)
      value = {{std::min(value.low, 0.0), std::max(value.high, 0.0)}, value.likeliest};
    return {{code(value.low, -1), code(value.high, 1), false},
            code(std::isnan(value.likeliest) ? 0 : value.likeliest, 0)};
  }

  Evaluation &call_;
  const Op &op_;
  RangeArithmetic arithmetic_;
  std::vector<Value> x_;             // after `pre`
  std::vector<Value> terms_, taps_;  // kept from one element to the next, to spare allocations
};

}  // namespace

void pool_fused(Evaluation &call, const Windows &windows) {
  FusedWindows(call).pool(windows);
}

}  // namespace poolgen::core::reference
