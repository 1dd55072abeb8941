#include "generator/pipelines/window/reduction.h"

#include <limits>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"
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
Expr float_max(const std::vector<Expr> &values, MaxForm form) {
  Expr largest = values[0];
  for (size_t i = 1; i < values.size(); ++i) largest = exact_max(values[i], largest);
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
  if (element_bytes(op.type) < 4 || is_gpu(target)) return MaxForm::keys;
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
    : problem_(problem), geometry_(window_geometry(problem)), form_(form), kernel_(kernel) {
  if (!problem.op.has(Trait::weighted)) return;
  const Expr planes =
      geometry_.has_open_planes() ? planes_of(geometry_) : narrow_extent(planes_per_image(problem));
  const View channels = {channels_of(geometry_), planes};
  weight_ = kernel.input(Role::weight, channels);
  bias_ = kernel.input(Role::bias, channels);
}

Partials Reduction::taps(const View &view) const {
  return
      [x = kernel_.input(Role::x, view), this](const std::vector<Expr> &at) { return lift(x(at)); };
}

Expr Reduction::lift(const Expr &stored) const {
  const Op &op = problem_.op;
  if (op.has(Trait::selects))
    return form_ == MaxForm::keys ? to_key(stored, op.type) : widen(stored, op.type);
  if (is_quantised(op.type)) return cast(identity().type(), stored);
  Expr value = widen(stored, op.type);
  if (!op.has(Trait::powers)) return value;
  return power(op.lp.absolute ? abs(value) : value, op.lp.p);
}

Expr Reduction::identity() const {
  const Op &op = problem_.op;
  if (op.has(Trait::selects)) {
    if (form_ == MaxForm::keys) return lowest_key(op.type);
    return make_const(real_type(op.type), -std::numeric_limits<double>::infinity());
  }
  if (!is_quantised(op.type)) return make_const(real_type(op.type), 0);
  return make_const(storage_type(op.type).with_bits(8 * partial_bytes(problem_)), 0);
}

Expr Reduction::combine(const std::vector<Expr> &partials) const {
  const bool is_float = partials[0].type().is_float();
  if (is_float && is_idempotent()) return float_max(partials, form_);
  if (partials.size() == 1) return partials[0];
  const auto middle = partials.begin() + static_cast<ptrdiff_t>(partials.size() / 2);
  const Expr left = combine({partials.begin(), middle});
  const Expr right = combine({middle, partials.end()});
  if (is_idempotent()) return max(left, right);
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

Expr Reduction::finish_quantised(const Expr &total, const OutputPoint &point) const {
  const Op &op = problem_.op;
  const Quantisation &codes = op.quantisation;
  const Expr taps = product(counts_at(problem_, point, valid_taps));
  if (op.has(Trait::averages)) {
    const int64_t largest = op.divisor == Divisor::fixed ? op.fixed_divisor : geometry_.most_taps();
    const bool varies =
        !Internal::is_const(Internal::simplify(divisor_factors(problem_, point).back()));
    return requantise(cast<int32_t>(total) - taps * codes.in_zero,
                      {divisor_at(problem_, point), reciprocal_divisor_at(problem_, point), largest,
                       !(varies && point.mixes_borders)},
                      op);
  }
  if (codes.in_scale == codes.out_scale && codes.in_zero == codes.out_zero) return total;
  return select(taps > 0, requantise(cast<int32_t>(total) - codes.in_zero, {1, 1.0F, 1, true}, op),
                identity());
}

Expr Reduction::finish(const Expr &total, const OutputPoint &point) const {
  const Op &op = problem_.op;
  if (is_quantised(op.type)) return finish_quantised(total, point);
  if (op.has(Trait::selects))
    return form_ == MaxForm::keys ? from_key(total, op.type) : unwiden(total, op.type);
  if (op.has(Trait::weighted)) {
    const Expr plane = geometry_.has_open_planes()
                           ? point.plane
                           : point.plane % narrow_extent(planes_per_image(problem_));
    const Expr scaled = exact_multiply(total, widen(weight_(point.channel, plane), op.type));
    return narrow(exact_add(scaled, widen(bias_(point.channel, plane), op.type)), op.type);
  }
  if (op.has(Trait::averages)) {
    return narrow(exact_multiply(total, reciprocal_divisor_at(problem_, point)), op.type);
  }
  return narrow(power(exact_multiply(total, lp_factor_at(problem_, point)), 1 / op.lp.p), op.type);
}

}  // namespace poolgen::core
