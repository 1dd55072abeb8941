#include "generator/pipelines/window/reduction.h"

#include <limits>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"
#include "generator/pipelines/window/margins.h"
#include "schedules/machine.h"
#include "schedules/window/partials.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;

namespace {

// Three levels of such blocks stay within the 2048 roundings that a sum may have.
constexpr int longest_chain = 512;
// So do four levels of this many bits each, which any count fits.
constexpr int level_bits = 8;
constexpr int top_level = 3;

using AxisCount = Expr (*)(const AxisGeometry &, const Expr &);

std::vector<Expr> counts_at(const Problem &problem, const OutputPoint &point, AxisCount count) {
  const WindowGeometry geometry = window_geometry(problem);
  return {count(geometry.depth, point.slice), count(geometry.height, point.row),
          count(geometry.width, point.column)};
}

std::vector<Expr> divisor_factors(const Problem &problem, const OutputPoint &point) {
  const Op &op = problem.op;
  if (op.divisor == Divisor::fixed) return {make_const(Int(64), op.fixed_divisor)};
  std::vector<Expr> counts =
      counts_at(problem, point, op.divisor == Divisor::valid ? valid_taps : padded_taps);
  for (Expr &count : counts) count = max(count, 1);
  return counts;
}

Expr product(const std::vector<Expr> &factors) {
  Expr result = factors[0];
  for (size_t i = 1; i < factors.size(); ++i) result *= factors[i];
  return result;
}

// The stored form of a value that was widened from one, and so needs no rounding.
Expr unwiden(const Expr &value, DataType type) {
  if (type != DataType::bf16) return narrow(value, type);
  return cast<uint16_t>(reinterpret<uint32_t>(value) >> 16);
}

// x86 returns its second operand if either is NaN, so a chain keeps a NaN that it starts with. The
// other values are tested two at a time, and all bits set is a NaN.
Expr float_max(const std::vector<Expr> &values, MaxForm form, bool reversed) {
  Expr largest = values[0];
  for (size_t i = 1; i < values.size(); ++i)
    largest = (reversed ? exact_min : exact_max)(values[i], largest);
  if (form == MaxForm::native || values.size() == 1) return largest;
  const auto pair_has_nan = [&](size_t i) {
    return exact_is_nan(values[i]) || exact_is_nan(values[std::min(i + 1, values.size() - 1)]);
  };
  const Type bits = Int(largest.type().bits());
  if (form == MaxForm::masked) {
    Expr has_nan = pair_has_nan(1);
    for (size_t i = 3; i < values.size(); i += 2) has_nan = has_nan || pair_has_nan(i);
    // A register's copy is free, whereas LLVM would set all its bits afresh each time.
    const Expr quiet_nan = infinity_bits(largest.type()) | infinity_bits(largest.type()) >> 1;
    return select(has_nan, reinterpret(largest.type(), quiet_nan), largest);
  }
  Expr result = reinterpret(bits, largest);
  for (size_t i = 1; i < values.size(); i += 2) {
    const Expr has_nan = pair_has_nan(i);
    result = result | select(has_nan, make_const(bits, -1), make_const(bits, 0));
  }
  return reinterpret(largest.type(), result);
}

}  // namespace

MaxForm max_form(const Op &op, Target target, bool prefer_keys) {
  if (element_bytes(pooled_type(op)) < 4 || is_gpu(target)) return MaxForm::keys;
  if (machine_of(target).has(Ability::nan_maximum) || op.nan == NanRule::ignore)
    return MaxForm::native;
  if (prefer_keys) return MaxForm::keys;
  return machine_of(target).has(Ability::masks) ? MaxForm::masked : MaxForm::checked;
}

Expr divisor_at(const Problem &problem, const OutputPoint &point) {
  return product(divisor_factors(problem, point));
}

// One reciprocal for each axis, so that each is computed in that axis's loop or is a constant.
Expr reciprocal_divisor_at(const Problem &problem, const OutputPoint &point) {
  const Type real = real_type(problem.op.type);
  Expr result = make_const(real, 1);
  for (const Expr &factor : divisor_factors(problem, point)) {
    result = exact_multiply(result, make_const(real, 1) / cast(real, factor));
  }
  return result;
}

Expr lp_factor_at(const Problem &problem, const OutputPoint &point) {
  const Type real = real_type(problem.op.type);
  if (problem.op.lp.scale == LpScale::sum) return make_const(real, 1);
  Expr reciprocal = reciprocal_divisor_at(problem, point);
  if (problem.op.lp.scale == LpScale::mean) return reciprocal;
  return exact_multiply(reciprocal, cast(real, taps_of(window_geometry(problem))));
}

Reduction::Reduction(const Problem &problem, MaxForm form, KernelInterface &kernel)
    : problem_(problem),
      geometry_(window_geometry(problem)),
      type_(pooled_type(problem.op)),
      form_(form),
      kernel_(kernel),
      fused_(problem, kernel) {
  if (!problem.op.has(Trait::weighted)) return;
  const Expr planes =
      geometry_.has_open_planes() ? planes_of(geometry_) : narrow_extent(planes_per_image(problem));
  const View channels = {channels_of(geometry_), planes};
  weight_ = kernel.input(Role::weight, channels);
  bias_ = kernel.input(Role::bias, channels);
}

ImageParam Reduction::stored(const View &view) const {
  const auto is_same = [](const Expr &one, const Expr &other) {
    return Internal::equal(one, other);
  };
  for (const auto &[known, x] : views_of_x_) {
    if (std::equal(view.begin(), view.end(), known.begin(), known.end(), is_same)) return x;
  }
  return views_of_x_.emplace_back(view, kernel_.input(Role::x, view)).second;
}

OutputPoint Reduction::point_at(const std::vector<Expr> &at, bool is_output) const {
  if (at.size() == 5) return {at[0], at[1], at[2], at[3], at[4]};
  const View extents = is_output ? output_view(geometry_) : stored_view(geometry_);
  std::vector<Expr> point(at.begin(), at.end());
  // Each split leaves the outer part whole, so that a count of one leaves no division behind.
  const auto split = [&](int axis, const Expr &outer) {
    const Expr whole = point[axis];
    const bool is_last = Internal::is_const_one(Internal::simplify(outer));
    point[axis] = is_last ? whole : whole % extents[axis];
    point.insert(point.begin() + axis + 1, is_last ? 0 : whole / extents[axis]);
  };
  if (at.size() != 3) split(0, at.size() == 4 ? extents[1] : extents[1] * extents[2] * extents[3]);
  if (at.size() != 4) {
    split(1, extents[2] * extents[3]);
    split(2, extents[3]);
  }
  return point_at(point);
}

Partials Reduction::taps(const View &view) const {
  return
      [x = stored(view), this](const std::vector<Expr> &at) { return lift(x(at), point_at(at)); };
}

Partials Reduction::taps(const WindowGeometry &geometry) const {
  return taps_in(stored_view(geometry), geometry);
}

Partials Reduction::row_taps(const WindowGeometry &geometry) const {
  const View x = stored_view(geometry);
  return taps_in({Internal::simplify(x[0] * x[1]), x[2], x[3], x[4]}, geometry);
}

Partials Reduction::taps_in(const View &view, const WindowGeometry &geometry) const {
  const bool are_short = has_short_margins(geometry, kernel_);
  return [x = stored(view), geometry, are_short, this](std::vector<Expr> at) {
    const bool has_columns = at.size() == 5;
    std::vector<Expr> is_in_x;
    auto position = at.end() - 4;
    for (const AxisGeometry &axis :
         {has_columns ? geometry.width : AxisGeometry(), geometry.height, geometry.depth}) {
      const Source source = source_of(axis, *position, are_short);
      *position++ = source.position;
      if (!Internal::is_const_one(source.is_in_x)) is_in_x.push_back(source.is_in_x);
    }
    const bool is_folded = has_columns && geometry.width.folded > 1;
    Expr value = lift(x(at), point_at({at.begin() + (is_folded ? 1 : 0), at.end()}));
    // Halide peels a loop's border only if the test concerns no other axis.
    for (const Expr &on_axis : is_in_x) value = select(on_axis, likely(value), margin());
    return value;
  };
}

Expr Reduction::lift_pooled(const Expr &value) const {
  const Op &op = problem_.op;
  if (op.has(Trait::selects))
    return form_ == MaxForm::keys ? to_key(value, type_, is_reversed())
                                  : widen_for(op, value, type_);
  if (is_quantised(type_)) return cast(identity().type(), value);
  Expr real = widen_for(op, value, type_);
  if (!op.has(Trait::powers)) return real;
  return power(op.lp.absolute ? abs(real) : real, op.lp.p);
}

Expr Reduction::lift(const Expr &stored, const OutputPoint &point) const {
  return lift_pooled(problem_.op.pre.is_given() ? fused_.prepared(stored, point) : stored);
}

// Padding is added after `pre`, but an integer type gives its value as a code even then.
Expr Reduction::margin() const {
  const Op &op = problem_.op;
  if (is_quantised(type_)) return lift_pooled(make_const(storage_type(type_), op.pad_value));
  const double value = is_quantised(op.type)
                           ? (op.pad_value - op.quantisation.in_zero) * op.quantisation.in_scale
                           : op.pad_value;
  return lift_pooled(narrow(make_const(real_type(type_), value), type_));
}

Expr Reduction::identity() const {
  if (is_idempotent()) {
    if (form_ == MaxForm::keys) return losing_key(type_, is_reversed());
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return make_const(real_type(type_), is_reversed() ? infinity : -infinity);
  }
  if (!is_quantised(type_)) return make_const(real_type(type_), 0);
  return make_const(storage_type(type_).with_bits(8 * partial_bytes(problem_)), 0);
}

Expr Reduction::combine(const std::vector<Expr> &partials) const {
  const bool is_float = partials[0].type().is_float();
  if (is_float && is_idempotent()) return float_max(partials, form_, is_reversed());
  if (partials.size() == 1) return partials[0];
  const auto middle = partials.begin() + static_cast<ptrdiff_t>(partials.size() / 2);
  const Expr left = combine({partials.begin(), middle});
  const Expr right = combine({middle, partials.end()});
  if (is_idempotent())
    return is_reversed() && is_quantised(type_) ? min(left, right) : max(left, right);
  // An exact order gives an element the same value in whichever part of a loop computes it.
  return is_float ? exact_add(left, right) : left + right;
}

Expr Reduction::combine_in_loop(const std::vector<Var> &vars, int count,
                                const std::function<Expr(const Expr &)> &term,
                                std::vector<LoopStage> &stages) const {
  const bool is_blocked = count > longest_chain && needs_blocks();
  const int64_t blocks = std::min<int64_t>(ceil_div(count, longest_chain), longest_chain);
  const int block = is_blocked ? narrow_extent(ceil_div(count, blocks)) : 1;
  const int steps = narrow_extent(ceil_div(count, block));
  const LoopStage loop{Func("total"), RDom(0, steps, "step")};
  stages.push_back(loop);

  Expr addend;
  if (is_blocked) {
    const Var which;
    std::vector<Var> block_vars = vars;
    block_vars.push_back(which);
    const auto term_of_block = [&](const Expr &step) -> Expr {
      const Expr index = which * block + step;
      if (count % block == 0) return term(index);
      return select(index < count, likely(term(min(likely(index), count - 1))), identity());
    };
    addend = Internal::substitute(which.name(), loop.step.x,
                                  combine_in_loop(block_vars, block, term_of_block, stages));
  } else {
    addend = term(loop.step.x);
  }
  return accumulate(vars, loop, addend);
}

Expr Reduction::combine_in_loop(const std::vector<Var> &vars, const Expr &count, int64_t typical,
                                const Term &term, std::vector<LoopStage> &stages,
                                const TermRange &used) const {
  if (const auto known = Internal::as_const_int(Internal::simplify(count));
      known && !used.end.defined()) {
    return combine_in_loop(vars, narrow_extent(*known), term, stages);
  }
  if (needs_blocks()) {
    if (typical > longest_chain || kernel_.this_case().is_last_resort) {
      std::vector<Var> block_vars = vars;
      const Var which;
      block_vars.push_back(which);
      return Internal::substitute(
          which.name(), 0,
          combine_in_levels(block_vars, count, used.end.defined() ? used : TermRange{0, count},
                            top_level, term, stages));
    }
    kernel_.require(count <= longest_chain);
  }
  LoopStage loop{Func("total"), RDom(0, count, "step")};
  if (used.end.defined()) loop.step.where(in_range(loop.step.x, used.begin, used.end));
  stages.push_back(loop);
  return accumulate(vars, loop, term(loop.step.x));
}

// The last of `vars` numbers this level's blocks, each of which is made of the next level's.
Expr Reduction::combine_in_levels(const std::vector<Var> &vars, const Expr &count,
                                  const TermRange &used, int level, const Term &term,
                                  std::vector<LoopStage> &stages) const {
  const int most = 1 << level_bits;
  // Unsigned, or Halide would overflow while it simplified comparisons with it.
  const auto parts_of = [&](const Expr &terms) {
    if (level == 0) return terms;
    return cast<int32_t>(cast<uint32_t>(max(terms - 1, 0)) >> (level * level_bits)) + 1;
  };
  const Expr parts = parts_of(count);
  const Expr first = vars.back() * most;
  LoopStage loop{Func("total"), RDom(0, level == top_level ? parts : most, "step")};
  loop.step.where(in_range(loop.step.x, max(parts_of(used.begin + 1) - 1 - first, 0),
                           min(parts_of(used.end) - first, most)));
  stages.push_back(loop);
  const Expr part = first + loop.step.x;
  if (level == 0) return accumulate(vars, loop, term(clamp(part, 0, count - 1)));
  const Expr lower = combine_in_levels(vars, count, used, level - 1, term, stages);
  return accumulate(vars, loop,
                    Internal::substitute(vars.back().name(), min(part, parts - 1), lower));
}

Expr Reduction::accumulate(const std::vector<Var> &vars, const LoopStage &loop,
                           const Expr &addend) const {
  Func total = loop.total;
  total(vars) = identity();
  total(vars) = combine({addend, total(vars)});
  // Only a loop that stays whole can be narrowed to its range.
  if (!Internal::is_const_one(loop.step.domain().predicate())) total.update().never_partition_all();
  return total(vars);
}

// The codes' total, less their zero points.
Expr Reduction::code_steps(const Expr &total, const OutputPoint &point) const {
  const int zero = problem_.op.quantisation.in_zero;
  if (is_idempotent()) return cast<int32_t>(total) - zero;
  const Type type = Int(std::max(total.type().bits(), 32));
  return cast(type, total) - cast(type, product(counts_at(problem_, point, valid_taps))) * zero;
}

Expr Reduction::finish_quantised(const Expr &total, const OutputPoint &point) const {
  const Op &op = problem_.op;
  const Quantisation &codes = op.quantisation;
  if (op.has(Trait::averages)) {
    const int64_t largest = op.divisor == Divisor::fixed ? op.fixed_divisor : geometry_.most_taps();
    const bool varies =
        !Internal::is_const(Internal::simplify(divisor_factors(problem_, point).back()));
    return requantise(code_steps(total, point),
                      {divisor_at(problem_, point), reciprocal_divisor_at(problem_, point), largest,
                       !(varies && point.mixes_borders)},
                      op);
  }
  if (codes.in_scale == codes.out_scale && codes.in_zero == codes.out_zero) return total;
  return select(product(counts_at(problem_, point, valid_taps)) > 0,
                requantise(code_steps(total, point), {1, 1.0F, 1, true}, op), identity());
}

bool Reduction::prefers_lifted_x() const {
  return post_reads_x() && has_dear_pre(problem_.op) && !problem_.op.has(Trait::powers);
}

// The real value of one floating-point tap.
Expr Reduction::unlifted(const Expr &partial) const {
  if (!is_idempotent() || form_ != MaxForm::keys) return partial;
  return widen_for(problem_.op, from_key(partial, type_, is_reversed()), type_);
}

// The window's result before it is rounded to any type.
Expr Reduction::real_result(const Expr &total, const OutputPoint &point) const {
  const Op &op = problem_.op;
  if (is_quantised(type_)) {
    const Expr steps = cast<float>(code_steps(total, point));
    // Unlike a product with the reciprocal, a quotient is exact where the mean is a whole code.
    if (!is_idempotent())
      return real_of_steps(exact_divide(steps, cast<float>(divisor_at(problem_, point))), op);
    if (!geometry_.may_have_empty_windows()) return real_of_steps(steps, op);
    constexpr float infinity = std::numeric_limits<float>::infinity();
    return select(product(counts_at(problem_, point, valid_taps)) > 0, real_of_steps(steps, op),
                  is_reversed() ? infinity : -infinity);
  }
  if (is_idempotent()) return unlifted(total);
  if (op.has(Trait::weighted)) {
    const Expr plane = geometry_.has_open_planes()
                           ? point.plane
                           : point.plane % narrow_extent(planes_per_image(problem_));
    const Expr scaled = exact_multiply(total, widen(weight_(point.channel, plane), type_));
    return exact_add(scaled, widen(bias_(point.channel, plane), type_));
  }
  if (op.has(Trait::averages)) return exact_multiply(total, reciprocal_divisor_at(problem_, point));
  return power(exact_multiply(total, lp_factor_at(problem_, point)), 1 / op.lp.p);
}

Expr Reduction::finish(const Expr &total, const OutputPoint &point) const {
  const Op &op = problem_.op;
  if (!is_fused(op)) {
    if (is_quantised(type_)) return finish_quantised(total, point);
    if (!is_idempotent()) return narrow(real_result(total, point), type_);
    return form_ == MaxForm::keys ? from_key(total, type_, is_reversed()) : unwiden(total, type_);
  }
  if (is_quantised(type_) && !op.out_type && only_clamps(op.post))
    return fused_.clamped_code(finish_quantised(total, point), point);

  if (point.lifted_x.defined())
    return fused_.result(real_result(total, point), unlifted(point.lifted_x), point);
  Expr x = point.stored_x;
  if (post_reads_x() && !x.defined()) {
    x = stored(stored_view(geometry_))(point.channel, point.column, point.row, point.slice,
                                       point.plane);
  }
  return fused_.result(real_result(total, point), x.defined() ? fused_.prepared(x, point) : x,
                       point);
}

}  // namespace poolgen::core
