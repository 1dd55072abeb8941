#include "generator/pipelines/window/global.h"

#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;

namespace {

using Term = std::function<Expr(const Expr &)>;

// The last group of an open count is filled up with terms that change nothing.
Expr combine_in_open_groups(const Expr &count, int typical, int group, const Term &term,
                            const Reduction &reduction, GlobalStages &stages) {
  const auto terms_of_step = [&](const Expr &step) {
    std::vector<Expr> terms = {term(step * group)};
    for (int i = 1; i < group; ++i) {
      const Expr index = step * group + i;
      const Expr value = term(min(likely(index), count - 1));
      terms.push_back(reduction.is_idempotent()
                          ? value
                          : select(index < count, likely(value), reduction.identity()));
    }
    return reduction.combine(terms);
  };
  return reduction.combine_in_loop({stages.vars.c, stages.vars.n}, (count - 1) / group + 1,
                                   typical / group, terms_of_step, stages.loops);
}

// Combines `term(i)` for 0 <= i < count, `group` of them at each step of a loop. Where the count is
// open, `count` is its stand-in.
Expr combine_in_groups(const Expr &exact, int count, int group, const Term &term,
                       const Reduction &reduction, GlobalStages &stages) {
  if (stages.geometry.has_open_pixels()) {
    return combine_in_open_groups(exact, count, group, term, reduction, stages);
  }
  const int steps = count > group ? count / group : 0;
  std::vector<Expr> parts;
  if (steps > 0) {
    const auto terms_of_step = [&](const Expr &step) {
      std::vector<Expr> terms(group);
      for (int i = 0; i < group; ++i) terms[i] = term(step * group + i);
      return reduction.combine(terms);
    };
    parts.push_back(reduction.combine_in_loop({stages.vars.c, stages.vars.n}, steps, terms_of_step,
                                              stages.loops));
  }
  for (int i = steps * group; i < count; ++i) parts.push_back(term(i));
  return reduction.combine(parts);
}

void define_output(const Expr &total, const Reduction &reduction, GlobalStages &stages,
                   KernelInterface &kernel) {
  const WindowVars &vars = stages.vars;
  stages.output = Func("y");
  stages.output(vars.c, vars.n) = reduction.finish(total, {vars.c, 0, 0, 0, vars.n});
  kernel.output({Role::y}, stages.output,
                {channels_of(stages.geometry), planes_of(stages.geometry)});
}

}  // namespace

GlobalStages define_global_by_channel(const Problem &problem, MaxForm form, int group,
                                      KernelInterface &kernel) {
  GlobalStages stages;
  const WindowGeometry &geometry = stages.geometry = window_geometry(problem);
  const Expr pixels = pixels_of(geometry);
  const Reduction reduction(problem, form, kernel);
  const Partials x = reduction.taps({channels_of(geometry), pixels, planes_of(geometry)});
  const auto pixel = [&](const Expr &index) { return x({stages.vars.c, index, stages.vars.n}); };
  const Expr total =
      combine_in_groups(pixels, narrow_extent(geometry.pixels()), group, pixel, reduction, stages);
  define_output(total, reduction, stages, kernel);
  return stages;
}

GlobalStages define_global_by_run(const Problem &problem, MaxForm form, int lanes, int group,
                                  KernelInterface &kernel) {
  GlobalStages stages;
  const WindowGeometry &geometry = stages.geometry = window_geometry(problem);
  const Var &c = stages.vars.c;
  const Var &n = stages.vars.n;
  const int channels = geometry.channels;
  const Expr length = Internal::simplify(pixels_of(geometry) * channels);
  const int run = lanes * channels;
  const Reduction reduction(problem, form, kernel);
  const Partials x = reduction.taps({length, planes_of(geometry)});

  const auto element = [&](const Expr &start) { return x({start + c, n}); };
  Expr total = combine_in_groups(
      length / run, narrow_extent(geometry.pixels() / lanes), group,
      [&](const Expr &index) { return element(index * run); }, reduction, stages);
  if (const Expr left_over = Internal::simplify(length % run);
      !Internal::is_const_zero(left_over)) {
    // The last run ends with the plane, so a sum must leave out what the one before it took.
    const Expr last = element(length - run);
    const Expr is_new = reduction.is_idempotent() ? Internal::const_true() : c >= run - left_over;
    total = reduction.combine({total, select(is_new, last, reduction.identity())});
  }
  for (int pixels = lanes; pixels > 1; pixels /= 2) {
    Func fold("fold");
    fold(c, n) = total;
    stages.folds.push_back(fold);
    // Pairs of neighbours let one vector hold the halves of several planes.
    total = channels == 1 ? reduction.combine({fold(2 * c, n), fold(2 * c + 1, n)})
                          : reduction.combine({fold(c, n), fold(c + pixels / 2 * channels, n)});
  }
  define_output(total, reduction, stages, kernel);
  return stages;
}

}  // namespace poolgen::core
