#include "generator/pipelines/gradient/handouts.h"

#include <limits>

#include "generator/pipelines/gradient/whole_batch.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/reduction.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;
using Internal::make_zero;

namespace {

Expr infinity(Type real) {
  return make_const(real, std::numeric_limits<double>::infinity());
}

// Halide reasons as if there were no NaN or infinity, so these are told apart by their bits.
Expr bits_of(const Expr &real) {
  return reinterpret(Int(real.type().bits()), real);
}

}  // namespace

Handouts::Handouts(const Problem &problem, const WinnerForm &form, const WindowVars &vars,
                   KernelInterface &kernel, WinnerSearch &search)
    : op_(problem.op),
      code_(op_.indices, window_geometry(problem), kernel),
      ranking_(problem, form.keys) {
  const WindowGeometry geometry = window_geometry(problem);
  const auto &[c, w, h, d, n] = vars;
  const std::vector<Var> all = vars.all();
  const auto like_y = [&](Role role) { return kernel.input(role, output_view(geometry))(all); };
  if (op_.has(Trait::weighted)) {
    const WholeBatch batch(problem, kernel);
    const Expr dy = batch.input(Role::dy, output_view(geometry))(all);
    const Expr weight = kernel.input(Role::weight, batch.channel_view())(c, n % batch.planes());
    values_(all) = exact_multiply(widen(dy, op_.type), widen(weight, op_.type));
    return;
  }
  const Expr dy = widen(like_y(Role::dy), op_.type);
  if (op_.has(Trait::powers) || op_.max_grad == MaxGrad::all) {
    x_ = kernel.input(Role::x, input_view(geometry))(all);
  }

  if (op_.has(Trait::selects)) {
    const Expr first = code_.mark(code_.first_label({w, h, d}));
    if (op_.indices.present) {
      values_(all) = {dy, code_.decode(like_y(Role::indices), c, n) - first};
    } else {
      const Tuple winner = find_winners(problem, form, vars, kernel, search)(all);
      values_(all) = {dy, op_.max_grad == MaxGrad::all ? winner[0] : winner[1] - first};
    }
  } else if (op_.has(Trait::averages)) {
    values_(all) = exact_multiply(dy, reciprocal_divisor_at(problem, {c, w, h, d, n}));
  } else {
    const Expr y = widen(like_y(Role::y), op_.type);
    values_(all) = {exact_multiply(dy, lp_factor_at(problem, {c, w, h, d, n})),
                    op_.lp.p == 2 ? exact_divide(make_const(y.type(), 1), y) : y};
  }
}

std::vector<Expr> Handouts::nothing() const {
  const Type real = real_type(op_.type);
  if (op_.has(Trait::selects)) return {make_zero(real), Expr()};
  if (op_.has(Trait::powers)) return {Expr(), op_.lp.p == 2 ? infinity(real) : make_zero(real)};
  return {make_zero(real)};
}

// `root` is y, or for p = 2 its reciprocal, which saves each tap a division.
Expr Handouts::lp_share(const Expr &scaled, const Expr &root) const {
  const Expr zero = make_zero(root.type());
  const Expr x = widen(x_, op_.type);
  const Expr largest = bits_of(root).type().max();
  const Expr base = op_.lp.absolute ? reinterpret(x.type(), bits_of(x) & largest) : x;
  const Expr one = make_const(x.type(), 1);
  const Expr y_is_zero = (bits_of(root) & largest) == bits_of(nothing()[1]);
  // Beyond a border `root` can be the constant 0, which Halide refuses to divide by.
  const Expr ratio = exact_divide(base, select(y_is_zero, one, root));
  Expr slope = op_.lp.p == 2 ? exact_multiply(x, root) : power(ratio, op_.lp.p - 1);
  if (op_.lp.absolute) {
    slope = exact_multiply(slope, select(bits_of(base) == 0, zero, bits_of(x) < 0, -one, one));
  }
  return select(y_is_zero, zero, exact_multiply(scaled, slope));
}

Expr Handouts::share(const std::vector<Expr> &handout, const Spatial &number) const {
  if (op_.has(Trait::powers)) return lp_share(handout[0], handout[1]);
  if (!op_.has(Trait::selects)) return handout[0];
  const Expr wins = op_.max_grad == MaxGrad::all ? ranking_.equal(ranking_.of(x_), handout[1])
                                                 : handout[1] == code_.mark(code_.distance(number));
  return select(wins, handout[0], make_zero(handout[0].type()));
}

}  // namespace poolgen::core
