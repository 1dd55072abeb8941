#include "generator/pipelines/sliding/terms.h"

#include "generator/pipelines/gradient/index_code.h"
#include "generator/pipelines/gradient/winner.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;

namespace {

Expr largest_of(const std::vector<Expr> &keys) {
  if (keys.size() == 1) return keys[0];
  const auto middle = keys.begin() + static_cast<ptrdiff_t>(keys.size() / 2);
  return max(largest_of({keys.begin(), middle}), largest_of({middle, keys.end()}));
}

}  // namespace

SlidingTerms forward_terms(const Reduction &reduction) {
  return {
      Role::x,
      {Role::y},
      reduction.identity(),
      reduction.is_idempotent(),
      [&](const std::vector<Expr> &partials) { return reduction.combine(partials); },
      [&](const Expr &stored, const OutputPoint &point) { return reduction.lift(stored, point); },
      [&](const Expr &total, const OutputPoint &point) -> std::vector<Expr> {
        return {reduction.finish(total, point)};
      },
      reduction.margin(),
      reduction.post_reads_x(),
      reduction.prefers_lifted_x(),
      [&](const View &view) { return reduction.stored(view); }};
}

// A tap's rank and its place in the plane make one 64-bit key, so the winner is a plain maximum in
// any order. The place is inverted so that the first of equals wins, but not for a NaN, where the
// last does.
SlidingTerms winner_terms(const Problem &problem, const Reduction &maximum,
                          const KernelInterface &kernel) {
  const WindowGeometry geometry = window_geometry(problem);
  const Ranking ranking(problem, true);
  const IndexCode code(problem.op.indices, geometry, kernel);
  const View x = input_view(geometry);
  const Expr none = Int(64).min();
  const auto ordered = [=](const Expr &place, const Expr &rank) {
    return select(ranking.is_nan(rank), place, ~place);
  };
  const auto lift = [=](const Expr &stored, const OutputPoint &point) {
    const Expr rank = ranking.of(stored);
    const Expr place =
        cast<uint32_t>(point.column) + cast<uint32_t>((point.slice * x[2] + point.row) * x[1]);
    return cast<int64_t>(rank) << 32 | cast<int64_t>(ordered(place, rank));
  };
  const auto finish = [=, &maximum](const Expr &key,
                                    const OutputPoint &point) -> std::vector<Expr> {
    const Expr is_empty = geometry.may_have_empty_windows() ? key == none : Internal::const_false();
    const Expr rank = select(is_empty, ranking.lowest(), cast(ranking.lowest().type(), key >> 32));
    const Expr label = select(is_empty, IndexCode::no_label(), ordered(cast<uint32_t>(key), rank));
    const Expr y = ranking.stored(rank);
    return {is_quantised(problem.op.type) ? maximum.finish(y, point) : y,
            code.encode(label, geometry.may_have_empty_windows(), point.channel, point.plane)};
  };
  return {Role::x, {Role::y, Role::indices}, none, true, largest_of, lift, finish};
}

SlidingTerms average_gradient_terms(const Problem &problem, const Reduction &sums) {
  const DataType type = problem.op.type;
  return {Role::dy,
          {Role::dx},
          sums.identity(),
          false,
          [&sums](const std::vector<Expr> &partials) { return sums.combine(partials); },
          [=](const Expr &dy, const OutputPoint &point) {
            return exact_multiply(widen(dy, type), reciprocal_divisor_at(problem, point));
          },
          [=](const Expr &total, const OutputPoint &) -> std::vector<Expr> {
            return {narrow(total, type)};
          }};
}

}  // namespace poolgen::core
