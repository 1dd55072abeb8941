#include "generator/pipelines/window/axis_reduction.h"

#include "generator/pipelines/explicit_loops.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"
#include "schedules/machine.h"
#include "schedules/window/partials.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Reads a tap of `source`, at the request's other coordinates.
class TapReader {
 public:
  TapReader(const AxisRequest &request, const Partials &source, const Reduction &reduction)
      : request_(request),
        source_(source),
        identity_(reduction.identity()),
        may_repeat_(reduction.is_idempotent() && request.axis.clamping_stays_inside() &&
                    request.wrap == 0) {}

  Expr operator()(const Tap &tap) const {
    std::vector<Expr> at = coordinates(request_.vars);
    at[request_.dimension] = tap.position;
    Expr value = source_(at);
    if (may_repeat_ || Internal::is_const_one(tap.is_valid)) return value;
    return select(tap.is_valid, likely(value), identity_);
  }

 private:
  const AxisRequest &request_;
  const Partials &source_;
  Expr identity_;
  bool may_repeat_;
};

// The van Herk / Gil-Werman scheme. Every window of a block is a suffix of the block's first window
// and a prefix of the taps after it. Nothing is subtracted, so it serves sums as well as maxima,
// and a NaN reaches only the windows that hold it.
Expr reduce_shared(const AxisRequest &request, const TapReader &read, const Reduction &reduction,
                   SharedScans &scans) {
  const int share = request.share;
  const WindowAxis &window = request.axis.window;
  const AxisGeometry whole_blocks = request.axis.in_whole_blocks(share);
  scans = {share, Var("offset"), Var("block"), Func("suffix"), Func("prefix"), {}};

  const auto at = [&](const Expr &offset, const Expr &block) {
    std::vector<Expr> point = coordinates(request.vars);
    point[request.dimension] = offset;
    point.push_back(block);
    return point;
  };
  const auto here = [&](const Expr &offset) { return at(offset, scans.block); };
  const auto tap = [&](const Expr &offset, const Expr &number) {
    // Without this limit, Halide cannot prove that a rounded-up loop stays inside x.
    const Expr block = min(scans.block, AxisNumbers(whole_blocks).output / share - 1);
    return read(tap_of(whole_blocks, block * share + offset, number));
  };
  const auto stride_of_taps = [&](int first) {
    std::vector<Expr> taps(window.stride);
    for (int j = 0; j < window.stride; ++j) taps[j] = tap(scans.offset, first + j);
    return reduction.combine(taps);
  };
  const auto extend = [&](Func &scan, const RDom &step, const Expr &offset, const Expr &addend) {
    scan(here(offset)) = reduction.combine({addend, scan(here(offset))});
    scans.updates.emplace_back(scan.update(scan.num_update_definitions() - 1), step.x);
  };

  scans.suffix(here(scans.offset)) = stride_of_taps(0);
  if (const int covered = share * window.stride; covered < window.size) {
    const RDom common(covered, window.size - covered);
    extend(scans.suffix, common, share - 1, tap(0, common.x));
  }
  const RDom back(1, share - 1);
  extend(scans.suffix, back, share - 1 - back.x, scans.suffix(here(share - back.x)));

  scans.prefix(here(scans.offset)) = stride_of_taps(window.size - window.stride);
  if (share > 2) {
    const RDom forth(2, share - 2);
    extend(scans.prefix, forth, forth.x, scans.prefix(here(forth.x - 1)));
  }

  const Var &output = request.vars[request.dimension];
  const Expr offset = output % share;
  const Expr suffix = scans.suffix(at(offset, output / share));
  const Expr prefix = scans.prefix(at(max(offset, 1), output / share));
  return select(offset == 0, suffix, reduction.combine({suffix, prefix}));
}

}  // namespace

Expr combine_taps(const std::vector<Var> &vars, int count,
                  const std::function<Expr(const Expr &)> &tap, const Reduction &reduction,
                  AxisStage &stage) {
  if (count > longest_unrolled_window) {
    return reduction.combine_in_loop(vars, count, tap, stage.loops);
  }
  std::vector<Expr> taps(count);
  for (int j = 0; j < count; ++j) taps[j] = tap(j);
  return reduction.combine(taps);
}

Partials reduce_axis(const AxisRequest &request, const Partials &source, const Reduction &reduction,
                     AxisStage &stage) {
  if (request.axis.is_trivial()) return source;
  const TapReader read(request, source, reduction);
  const auto tap = [&](const Expr &number) {
    return read(tap_of(request.axis, request.vars[request.dimension], number, request.wrap));
  };
  stage.result = Func(request.name);
  const int size = request.axis.window.size;
  if (request.share > 1) {
    stage.result(request.vars) = reduce_shared(request, read, reduction, stage.scans.emplace());
  } else if (request.axis.has_open_size() && !request.may_lie_in_vectors) {
    const Var &output = request.vars[request.dimension];
    const auto valid = [&](const Expr &number) {
      const AxisNumbers axis(request.axis);
      // A clamp costs more than a tap, but only it tells Halide which part of the source is read.
      const Expr position =
          request.has_whole_source
              ? inside(axis.input, window_start(request.axis, output) + number * axis.dilation)
              : tap_of(request.axis, output, number).position;
      return read({position, Internal::const_true()});
    };
    const Expr begin = taps_before_input(request.axis, output);
    stage.result(request.vars) =
        reduction.combine_in_loop(request.vars, AxisNumbers(request.axis).size, size, valid,
                                  stage.loops, {begin, begin + valid_taps(request.axis, output)});
  } else if (request.in_loop || request.axis.has_open_size()) {
    stage.result(request.vars) = reduction.combine_in_loop(
        request.vars, AxisNumbers(request.axis).size, size, tap, stage.loops);
  } else {
    stage.result(request.vars) = combine_taps(request.vars, size, tap, reduction, stage);
  }
  return [result = stage.result](const std::vector<Expr> &at) -> Expr { return result(at); };
}

Partials reduce_axis_in_blocks(const AxisRequest &request, const Partials &source,
                               const Reduction &reduction, AxisStage &stage) {
  const int share = request.share;
  if (share == 1) return reduce_axis(request, source, reduction, stage);
  const TapReader read(request, source, reduction);
  const AxisGeometry whole_blocks = request.axis.in_whole_blocks(share);
  const int size = whole_blocks.window.size;
  const int stride = whole_blocks.window.stride;
  const Var &output = request.vars[request.dimension];
  const auto tap = [&](int offset, const Expr &number) {
    Tap at = tap_of(whole_blocks, output / share * share + offset, number);
    // Halide would take minutes to bound so many written-out taps on an open axis.
    if (whole_blocks.is_open()) at.position = inside(AxisNumbers(whole_blocks).input, at.position);
    return read(at);
  };
  // Chains from the middle outwards, so that each window's are the start of a neighbour's.
  std::vector<Expr> totals(share);
  totals.back() = reduction.combine_in_loop(
      request.vars, size - (share - 1) * stride,
      [&](const Expr &number) { return tap(share - 1, number); }, stage.loops);
  for (int offset = share - 2; offset >= 0; --offset) {
    std::vector<Expr> parts = {totals[offset + 1]};
    for (int j = 0; j < stride; ++j) parts.push_back(tap(offset, j));
    totals[offset] = reduction.combine(parts);
  }
  std::vector<Expr> later;
  for (int offset = 1; offset < share; ++offset) {
    for (int j = size - stride; j < size; ++j) later.push_back(tap(offset, j));
    later = {reduction.combine(later)};
    totals[offset] = reduction.combine({totals[offset], later[0]});
  }
  Expr total = totals[0];
  for (int offset = 1; offset < share; ++offset) {
    total = select(output % share == offset, totals[offset], total);
  }
  stage.result = Func(request.name);
  stage.result(request.vars) = total;
  return [result = stage.result](const std::vector<Expr> &at) -> Expr { return result(at); };
}

}  // namespace poolgen::core
