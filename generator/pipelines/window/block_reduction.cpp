#include "generator/pipelines/window/block_reduction.h"

#include <algorithm>

#include "generator/pipelines/run_time.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

constexpr int unrolled_steps = 8;
constexpr int steps_per_turn = 4;  // of a loop; their reads are in flight together
constexpr int fan_in = 16;
constexpr int longest_part = 128;

using TermAt = std::function<Expr(const Expr &)>;

Expr combine_range(const Expr &first, int count, const TermAt &term, const Reduction &reduction) {
  std::vector<Expr> terms(count);
  for (int i = 0; i < count; ++i) terms[i] = term(first + i);
  return reduction.combine(terms);
}

Expr term_if_any(const Expr &index, const Expr &count, const TermAt &term,
                 const Reduction &reduction) {
  return select(index < count, term(min(index, count - 1)), reduction.identity());
}

Expr total_in_one_loop(const Expr &count, int typical, int parts, const TermAt &term,
                       const Reduction &reduction, const BlockReductionStages &stages) {
  const TermAt at_step = [&](const Expr &step) {
    return term_if_any(step * parts + stages.part, count, term, reduction);
  };
  std::vector<LoopStage> loops;
  return reduction.combine_in_loop({stages.c, stages.part, stages.n}, (count - 1) / parts + 1,
                                   typical / parts, at_step, loops);
}

Expr total_of_part(int count, int parts, const TermAt &term, const Reduction &reduction,
                   const BlockReductionStages &stages) {
  const TermAt at_step = [&](const Expr &step) { return term(step * parts + stages.part); };
  const int whole_steps = count / parts;
  const int turns = whole_steps > unrolled_steps ? whole_steps / steps_per_turn : 0;
  std::vector<Expr> totals;
  if (turns > 0) {
    std::vector<LoopStage> loops;
    const TermAt turn = [&](const Expr &number) {
      return combine_range(number * steps_per_turn, steps_per_turn, at_step, reduction);
    };
    totals.push_back(
        reduction.combine_in_loop({stages.c, stages.part, stages.n}, turns, turn, loops));
  }
  for (int step = turns * steps_per_turn; step < whole_steps; ++step) {
    totals.push_back(at_step(step));
  }
  if (count % parts != 0) {
    totals.push_back(term_if_any(whole_steps * parts + stages.part, count, term, reduction));
  }
  return reduction.combine(totals);
}

}  // namespace

Expr combine_in_parts(const Expr &count, int typical, int parts, bool has_loops, const TermAt &term,
                      const Reduction &reduction, BlockReductionStages &stages) {
  Expr total = has_loops || !Internal::is_const(Internal::simplify(count))
                   ? total_in_one_loop(count, typical, parts, term, reduction, stages)
                   : total_of_part(typical, parts, term, reduction, stages);
  while (parts > 1) {
    Func partials("partials");
    partials(stages.c, stages.part, stages.n) = total;
    stages.levels.push_back({partials, parts});
    const int taken = std::min(parts, fan_in);
    parts /= taken;
    const TermAt earlier = [&](const Expr &i) -> Expr {
      return partials(stages.c, i * parts + stages.part, stages.n);
    };
    total = combine_range(0, taken, earlier, reduction);
  }
  return Internal::substitute(stages.part.name(), 0, total);
}

std::vector<BlockReductionStages> define_global_by_parts(const Problem &problem,
                                                         const GlobalForm &form,
                                                         KernelInterface &kernel) {
  std::vector<BlockReductionStages> stages(form.pieces == 1 ? 1 : 2);
  const Var &c = stages.front().c;
  const Var &n = stages.front().n;
  const WindowGeometry geometry = window_geometry(problem);
  const Expr pixels = pixels_of(geometry);
  const int typical = narrow_extent(geometry.pixels());
  // A few threads would be slow on a large plane.
  if (geometry.has_open_pixels() && typical < longest_part)
    kernel.require(pixels <= longest_part * form.parts);
  const Reduction reduction(problem, form.max, kernel);
  const Partials x = reduction.taps({channels_of(geometry), pixels, planes_of(geometry)});
  const TermAt pixel = [&](const Expr &index) { return x({c, index, n / form.pieces}); };
  const TermAt run = [&](const Expr &index) {
    return combine_range(index * form.group, form.group, pixel, reduction);
  };
  const Expr runs = pixels / form.group;
  const int typical_runs = typical / form.group;

  Expr total;
  if (form.pieces == 1) {
    total = combine_in_parts(runs, typical_runs, form.parts, false, run, reduction, stages.front());
  } else {
    // Pieces of whole steps start on cache lines if the plane does. The last may be short or empty.
    const int step = form.pieces * form.parts;
    const Expr length = Internal::simplify(((runs - 1) / step + 1) * form.parts);
    const TermAt in_piece = [&](const Expr &index) {
      return term_if_any(n % form.pieces * length + index, runs, run, reduction);
    };
    Func pieces = stages.front().output = Func("pieces");
    pieces(c, n) =
        combine_in_parts(length, narrow_extent(ceil_div(typical_runs, step) * form.parts),
                         form.parts, false, in_piece, reduction, stages.front());
    const TermAt piece = [&](const Expr &i) -> Expr { return pieces(c, n * form.pieces + i); };
    total = combine_in_parts(form.pieces, form.pieces, form.second_parts, false, piece, reduction,
                             stages.back());
  }
  Func y = stages.back().output = Func("y");
  y(c, n) = reduction.finish(total, {c, 0, 0, 0, n});
  kernel.output({Role::y}, y, {channels_of(geometry), planes_of(geometry)});
  return stages;
}

}  // namespace poolgen::core
