#include "generator/pipelines/gradient/winner.h"

#include <limits>

#include "generator/pipelines/gradient/bordered.h"
#include "generator/pipelines/gradient/index_code.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"
#include "generator/pipelines/window/axis_reduction.h"
#include "schedules/window/partials.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;

namespace {

// A candidate is its label less that of its window's first tap, and its rank. The rank must come
// last: Halide overlooks reads inside an intrinsic, and would update it before its last use.
constexpr int distance_at = 0;
constexpr int rank_at = 1;

Tuple better(const Ranking &ranking, const Tuple &earlier, const Tuple &later) {
  const Expr wins = ranking.displaces(later[rank_at], earlier[rank_at]);
  return {select(wins, later[0], earlier[0]), select(wins, later[1], earlier[1])};
}

// The rule is associative, and a tree has shorter chains than a scan.
Tuple best_of(const Ranking &ranking, int first, int count,
              const std::function<Tuple(const Expr &)> &candidate) {
  if (count == 1) return candidate(first);
  return better(ranking, best_of(ranking, first, count / 2, candidate),
                best_of(ranking, first + count / 2, count - count / 2, candidate));
}

// The label of a window's first valid tap, which wins if nothing is above the lowest rank.
Expr first_valid_label(const IndexCode &code, const WindowGeometry &geometry,
                       const Spatial &window) {
  Spatial number;
  Expr is_empty = Internal::const_false();
  for (int i = 0; i < 3; ++i) {
    const AxisGeometry axis = spatial_axes(geometry)[i];
    const int dilation = axis.window.dilation;
    const Expr start = window_start(axis, window[i]);
    number[i] = axis.underrun() == 0 ? 0 : max((dilation - 1 - start) / dilation, 0);
    if (!axis.clamping_stays_inside()) {
      is_empty = is_empty || start + number[i] * dilation >= AxisNumbers(axis).input;
    }
  }
  return select(is_empty, IndexCode::no_label(), code.first_label(window) + code.distance(number));
}

}  // namespace

Ranking::Ranking(const Problem &problem, bool keys)
    : data_type_(problem.op.type),
      is_reversed_(problem.op.has(Trait::takes_least)),
      own_type_(storage_type(data_type_)),
      type_(own_type_) {
  if (own_type_.is_float() && !keys) return;
  if (!is_quantised(data_type_)) own_type_ = Int(own_type_.bits());
  const int bits = 8 * winner_bytes(problem);
  type_ = bits == own_type_.bits() ? own_type_ : Int(bits);
}

// Unlike to_key(), this makes the two zeros equal, and all NaNs.
Expr Ranking::of(const Expr &stored) const {
  if (type_.is_float()) return stored;
  if (is_quantised(data_type_)) return cast(type_, is_reversed_ ? ~stored : stored);
  const Expr bits = reinterpret(own_type_, stored);
  const Expr magnitude = bits & own_type_.max();
  return cast(type_, select(magnitude > make_const(own_type_, infinity_bits(data_type_)),
                            own_type_.max(),  //
                            is_reversed_ ? bits >= 0 : bits < 0, -magnitude, magnitude));
}

Expr Ranking::stored(const Expr &rank) const {
  Expr own = cast(own_type_, rank);
  if (type_.is_float()) return own;
  if (is_quantised(data_type_)) return is_reversed_ ? ~own : own;
  if (is_reversed_)
    return reinterpret(storage_type(data_type_), select(own <= 0, -own, own | own_type_.min()));
  return reinterpret(storage_type(data_type_), select(own < 0, -own | own_type_.min(), own));
}

Expr Ranking::lowest() const {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (type_.is_float()) return make_const(type_, is_reversed_ ? infinity : -infinity);
  if (is_quantised(data_type_)) return cast(type_, own_type_.min());
  return make_const(type_, -infinity_bits(data_type_));
}

Expr Ranking::is_nan(const Expr &rank) const {
  if (type_.is_float()) return exact_is_nan(rank);
  if (is_quantised(data_type_)) return Internal::const_false();
  return rank > make_const(type_, infinity_bits(data_type_));
}

Expr Ranking::displaces(const Expr &later, const Expr &earlier) const {
  if (type_.is_float())
    return (is_reversed_ ? exact_less(later, earlier) : exact_less(earlier, later)) ||
           exact_is_nan(later);
  if (is_quantised(data_type_)) return later > earlier;
  return later > min(earlier, make_const(type_, infinity_bits(data_type_)));
}

Expr Ranking::equal(const Expr &left, const Expr &right) const {
  if (type_.is_float()) return exact_equal(left, right);
  if (is_quantised(data_type_)) return left == right;
  return left == min(right, make_const(type_, infinity_bits(data_type_) + 1));
}

Func find_winners(const Problem &problem, const WinnerForm &form, const WindowVars &vars,
                  KernelInterface &kernel, WinnerSearch &search) {
  const WindowGeometry geometry = window_geometry(problem);
  const std::array<AxisGeometry, 3> axes = spatial_axes(geometry);
  const Ranking ranking(problem, form.keys);
  const IndexCode code(problem.op.indices, geometry, kernel);
  const std::vector<Var> all = vars.all();
  const Type distance = UInt(8 * std::min(winner_bytes(problem), 4));

  Func ranks("ranks");
  const View x = input_view(geometry);
  ranks(all) = ranking.of(kernel.input(Role::x, x)(all));
  const Border border{{x[1], x[2], x[3]},
                      {tap_overhang(axes[0]), tap_overhang(axes[1]), tap_overhang(axes[2])},
                      {ranking.lowest()}};
  search.taps = define_bordered(ranks, vars, border, form.row_lanes, kernel);
  Func best("candidates");
  best(all) = {make_const(distance, 0), search.taps.values(all)};

  const std::array<LoopStage *, 3> stages = {&search.across, &search.down, &search.through};
  int written_out = 1;
  for (int i = 0; i < 3; ++i) {
    const AxisGeometry &axis = axes[i];
    if (axis.is_trivial()) continue;
    const auto candidate = [&](const Expr &number) -> Tuple {
      Tap tap{window_start(axis, all[i + 1]) + number * axis.window.dilation,
              Internal::const_true()};
      if (axis.adaptive) tap = tap_of(axis, all[i + 1], number);
      std::vector<Expr> at = coordinates(all);
      at[i + 1] = tap.position;
      Spatial numbers = {0, 0, 0};
      numbers[i] = number;
      return {best(at)[distance_at] + cast(distance, code.distance(numbers)),
              select(tap.is_valid, best(at)[rank_at], ranking.lowest())};
    };
    const int size = axis.window.size;
    Func next("best");
    const bool is_slow_to_bound = form.nests_loops && is_long_and_open(axis);
    if (!axis.has_open_size() && !is_slow_to_bound && size <= longest_unrolled_window &&
        written_out * size <= most_unrolled_terms) {
      next(all) = best_of(ranking, 0, size, candidate);
      written_out *= size;
    } else {
      if (form.nests_loops || axis.has_open_size()) written_out = most_unrolled_terms;
      // A step reads one element of each inner loop, which Halide cannot see in an open window.
      for (int inner = 0; inner < i && axis.has_open_size(); ++inner) {
        if (stages[inner]->step.defined()) stages[inner]->total.bound_extent(all[i + 1], 1);
      }
      stages[i]->step = RDom(0, AxisNumbers(axis).size, "tap");
      next(all) = {make_const(distance, 0), ranking.lowest()};
      next(all) = better(ranking, next(all), candidate(stages[i]->step.x));
    }
    stages[i]->total = best = next;
    if (i == 0 && form.stores_rows) {
      search.rows = Func("best_of_rows");
      search.rows(all) = best(all);
      best = search.rows;
      written_out = 1;
    }
  }

  search.best = Func("best_of_window");
  search.best(all) = best(all);
  best = search.best;

  const Spatial window = {vars.w, vars.h, vars.d};
  Expr label = code.first_label(window) + cast<uint32_t>(best(all)[distance_at]);
  if (axes[0].has_border() || axes[1].has_border() || axes[2].has_border()) {
    label = select(ranking.equal(best(all)[rank_at], ranking.lowest()),
                   first_valid_label(code, geometry, window), label);
  }
  Func winners("winners");
  winners(all) = {best(all)[rank_at], label};
  return winners;
}

WinnerStages define_max_with_indices(const Problem &problem, const WinnerForm &form,
                                     KernelInterface &kernel) {
  WinnerStages stages;
  const WindowGeometry &geometry = stages.geometry = window_geometry(problem);
  const auto &[c, w, h, d, n] = stages.vars;
  const Tuple winner =
      find_winners(problem, form, stages.vars, kernel, stages.search)(c, w, h, d, n);

  Expr y = Ranking(problem, form.keys).stored(winner[0]);
  if (is_quantised(problem.op.type)) {
    y = Reduction(problem, MaxForm::keys, kernel).finish(y, {c, w, h, d, n});
  }
  stages.output = Func("y");
  const IndexCode code(problem.op.indices, geometry, kernel);
  stages.output(c, w, h, d, n) = {y,
                                  code.encode(winner[1], geometry.may_have_empty_windows(), c, n)};
  kernel.output({Role::y, Role::indices}, stages.output, output_view(geometry));
  return stages;
}

}  // namespace poolgen::core
