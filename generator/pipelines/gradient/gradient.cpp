#include "generator/pipelines/gradient/gradient.h"

#include <numeric>

#include "generator/pipelines/gradient/bordered.h"
#include "generator/pipelines/gradient/handouts.h"
#include "generator/pipelines/gradient/whole_batch.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"
#include "generator/pipelines/window/axis_reduction.h"
#include "generator/pipelines/window/margins.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// The number that `value` multiplies to 1 modulo `modulus`. The two have no common factor.
int64_t modular_inverse(int64_t value, int64_t modulus) {
  value %= modulus;
  if (value <= 1) return value;
  return modulus - (modular_inverse(modulus, value) * modulus - 1) / value;
}

// Whether `position` is a tap of `window`, and which.
Cover cover_by(const AxisGeometry &axis, const Expr &position, const Expr &window) {
  if (axis.has_open_size() && axis.output == 1) return {window, position, Internal::const_true()};
  const Expr offset = position - window_start(axis, window);
  const int dilation = axis.window.dilation;
  const Expr size = axis.adaptive ? valid_taps(axis, window) : axis.window.size;
  return {window, offset / dilation,
          offset >= 0 && offset % dilation == 0 && offset / dilation < size};
}

// The first adaptive window that holds `position`. No CPU divides a vector of integers; in f64, the
// half keeps the product farther from a whole than its error.
Expr first_adaptive_window(const AxisGeometry &axis, const Expr &position, bool is_vector) {
  const Expr input = AxisNumbers(axis).input;
  const Expr scaled = position * axis.output;
  if (!is_vector || !axis.is_open()) return scaled / input;
  return cast<int32_t>((cast<double>(scaled) + Expr(0.5)) * (Expr(1.0) / cast<double>(input)));
}

}  // namespace

// The tap numbers depend only on the position's phase, so they are constants in a loop that writes
// the phases out.
Cover cover_of(const AxisGeometry &axis, const Expr &position, const Expr &which, bool is_vector) {
  if (axis.is_trivial()) return {position, 0, Internal::const_true()};
  if (visits_all_windows(axis)) return cover_by(axis, position, which);
  const AxisNumbers numbers(axis);
  if (axis.adaptive) {
    const Expr window = first_adaptive_window(axis, position, is_vector) + which;
    const Expr nearest = min(axis.is_open() ? max(window, 0) : window, axis.output - 1);
    return {nearest, position - window_start(axis, nearest),
            window * numbers.input < (position + 1) * axis.output};
  }
  const auto &[size, stride, dilation, pad_before, pad_after] = axis.window;
  const Expr padded = position + numbers.pad_before;
  const Expr phase = padded % stride;
  if (dilation == 1) {
    const Expr number = phase + which * stride;
    return {padded / stride - which, number, number < size};
  }
  const int common = std::gcd(stride, dilation);
  const int step = stride / common;
  const Expr inverse =
      cast(Int(step < (1 << 15) ? 32 : 64), Expr(modular_inverse(dilation / common, step)));
  const Expr number = cast<int32_t>(phase / common * inverse % step) + which * step;
  return {(padded - clamp(number, 0, size - 1) * dilation) / stride, number,
          phase % common == 0 && number < size};
}

namespace {

// A sum that leaves no trace of its last term where that is known to be absent.
Expr add_written_out(int count, const std::function<Expr(const Expr &)> &is_tap,
                     const std::function<Expr(const Expr &)> &term, const Expr &zero) {
  Expr sum = select(is_tap(0), term(0), zero);
  for (int i = 1; i < count - 1; ++i) sum = exact_add(sum, select(is_tap(i), term(i), zero));
  if (count == 1) return sum;
  return select(is_tap(count - 1), exact_add(sum, term(count - 1)), sum);
}

Func repeat_last(const Func &bordered, const WindowVars &vars, const Border &border) {
  std::vector<Expr> at = coordinates(vars.all());
  for (int i = 0; i < 3; ++i) {
    at[i + 1] = min(at[i + 1], border.extents[i] + border.overhangs[i].after - 1);
  }
  Func endless("endless");
  endless(vars.all()) = bordered(at);
  return endless;
}

// Over dx's coordinates: the sum of the shares of `source`, which has a handout for each window.
Func gather(const Func &source, const std::array<AxisGeometry, 3> &axes, const GradientForm &form,
            const Handouts &handouts, const Reduction &sums, GradientStages &stages,
            KernelInterface &kernel) {
  const auto &[c, w, h, d, n] = stages.vars;
  const bool lies_in_vectors = form.row_lanes > 1 || form.rows_first;
  Border border{{}, {}, handouts.nothing()};
  for (int i = 0; i < 3; ++i) {
    const AxisGeometry &axis = axes[i];
    const AxisNumbers numbers(axis);
    border.extents[i] = numbers.output;
    border.overhangs[i] = window_overhang(axis, form.whole_strides);
    if (form.whole_strides && has_open_phase(axis)) {
      kernel.require(numbers.input % numbers.stride == 0);
    }
    if (axis.adaptive && axis.is_open() && !visits_all_windows(axis)) {
      kernel.require(numbers.input >= numbers.output);
    }
  }
  stages.handouts = define_bordered(source, stages.vars, border, form.row_lanes, kernel);
  if (form.repeats_last_handout) {
    stages.handouts.values = repeat_last(stages.handouts.values, stages.vars, border);
  }

  // After dx's coordinates, `sum` takes a candidate window on each axis that is yet to be summed.
  const Spatial position = {w, h, d};
  std::vector<Var> vars = {c, w, h, d, n, Var("which_d"), Var("which_h"), Var("which_w")};
  const auto cover = [&](int i, const Expr &which) {
    return cover_of(axes[i], position[i], which, i == 0 && lies_in_vectors);
  };
  std::array<Cover, 3> at;
  for (int i = 0; i < 3; ++i) at[i] = cover(i, vars[7 - i]);
  Func sum("shares");
  sum(vars) = handouts.share(
      values_of(stages.handouts.values(c, at[0].window, at[1].window, at[2].window, n)),
      {at[0].number, at[1].number, at[2].number});

  const bool has_short_pads = has_short_margins(stages.geometry, kernel);
  int written_out = form.loops_over_windows ? most_unrolled_terms : 1;
  for (int i = 0; i < 3; ++i) {
    vars.pop_back();
    const auto is_tap = [&](const Expr &which) { return cover(i, which).is_tap; };
    const auto term = [&](const Expr &which) -> Expr {
      std::vector<Expr> point = coordinates(vars);
      point.push_back(which);
      if (axes[i].repeats == PadMode::none) return sum(point);
      const Expr taps = taps_on(axes[i], position[i], cover(i, which).window, has_short_pads);
      return exact_multiply(sum(point), cast(sums.identity().type(), taps));
    };
    const int count = coverage(axes[i]);
    Func next("gathered");
    if (count <= most_unrolled_terms / written_out) {
      next(vars) = add_written_out(count, is_tap, term, sums.identity());
      written_out *= count;
    } else {
      if (form.winners.nests_loops) written_out = most_unrolled_terms;
      next(vars) = sums.combine_in_loop(
          vars, count,
          [&](const Expr &which) { return select(is_tap(which), term(which), sums.identity()); },
          stages.loops);
    }
    sum = next;
  }
  return sum;
}

// An axis along which each element is its own window, as long as another's input or output.
AxisGeometry unchanged(const AxisGeometry &like, AxisField field) {
  AxisGeometry axis;
  axis.input = axis.output = field == AxisField::input ? like.input : like.output;
  for (const AxisField both : {AxisField::input, AxisField::output}) {
    axis.slots[static_cast<int>(both)] = like.slots[static_cast<int>(field)];
  }
  return axis;
}

}  // namespace

Expr is_tap_of(const AxisGeometry &axis, const Expr &position, const Expr &window) {
  return cover_by(axis, position, window).is_tap;
}

Reduction summation(Problem problem, KernelInterface &kernel) {
  problem.op.kind = Kind::avg;
  return {problem, MaxForm::keys, kernel};
}

GradientStages define_gather(const Problem &problem, const GradientForm &form,
                             KernelInterface &kernel) {
  GradientStages stages;
  const WindowGeometry &geometry = stages.geometry = window_geometry(problem);
  const std::vector<Var> vars = stages.vars.all();
  const Handouts handouts(problem, form.winners, stages.vars, kernel, stages.search);
  const Reduction sums = summation(problem, kernel);
  std::array<AxisGeometry, 3> axes = spatial_axes(geometry);
  Func source = handouts.values();
  GradientForm plain;
  plain.whole_strides = form.whole_strides;
  plain.rows_first = form.rows_first;
  plain.winners = form.winners;
  if (form.rows_first) {
    // Testing each of a few windows is cheaper than loading each lane's own. A stand-in of one
    // element asks for that; see coverage().
    if (axes[0].is_open() && axes[0].output <= most_unrolled_terms / 2) axes[0].input = 1;
    source = gather(
        source,
        {axes[0], unchanged(axes[1], AxisField::output), unchanged(axes[2], AxisField::output)},
        plain, handouts, sums, stages, kernel);
    axes[0] = unchanged(axes[0], AxisField::input);
  } else if (form.columns_first) {
    source = gather(source, {unchanged(axes[0], AxisField::output), axes[1], axes[2]}, plain,
                    handouts, sums, stages, kernel);
    axes = {axes[0], unchanged(axes[1], AxisField::input), unchanged(axes[2], AxisField::input)};
  }
  const Func sum = gather(source, axes, form, handouts, sums, stages, kernel);

  const Expr dx = narrow(sum(vars), problem.op.type);
  stages.output = Func("dx");
  if (problem.op.has(Trait::weighted)) {
    WholeBatch(problem, kernel).output(Role::dx, stages.output, vars, dx, input_view(geometry));
  } else {
    stages.output(vars) = dx;
    kernel.output({Role::dx}, stages.output, input_view(geometry));
  }
  return stages;
}

ScatterStages define_scatter(const Problem &problem, const WinnerForm &form,
                             KernelInterface &kernel) {
  ScatterStages stages;
  const WindowGeometry &geometry = stages.geometry = window_geometry(problem);
  const std::array<AxisGeometry, 3> axes = spatial_axes(geometry);
  const auto &[c, w, h, d, n] = stages.vars;
  const Expr pixels = pixels_of(geometry);
  const Handouts handouts(problem, form, stages.vars, kernel, stages.search);
  const Tuple handout = handouts.values()(c, w, h, d, n);
  const Expr zero = handouts.nothing()[0];

  const Spatial window = {w, h, d};
  IndexCode code(problem.op.indices, geometry, kernel);
  code.require_few_labels(kernel);
  const IndexCode::Place place =
      code.locate(handout[1] + code.mark(code.first_label(window)), window);
  Expr is_tap = place.is_inside;
  if (problem.op.indices.present && problem.op.indices.scope != IndexScope::window) {
    for (int i = 0; i < 3; ++i) {
      is_tap = is_tap && is_tap_of(axes[i], place.position[i], window[i]);
    }
  }
  stages.moves = Func("moves");
  stages.moves(c, w, h, d, n) = {select(is_tap, handout[0], zero), place.pixel};

  const View y = output_view(geometry);
  const RDom &windows = stages.windows = RDom(0, y[1], 0, y[2], 0, y[3], "window");
  const Tuple move = stages.moves(c, windows.x, windows.y, windows.z, n);
  const Expr pixel = unsafe_promise_clamped(move[1], 0, pixels - 1);
  stages.totals = Func("totals");
  stages.totals(c, w, n) = zero;
  stages.totals(c, pixel, n) = exact_add(stages.totals(c, pixel, n), move[0]);

  stages.output = Func("dx");
  stages.output(c, w, n) = narrow(stages.totals(c, w, n), problem.op.type);
  kernel.output({Role::dx}, stages.output, {y[0], pixels, y[4]});
  return stages;
}

}  // namespace poolgen::core
