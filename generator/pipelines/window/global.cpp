#include "generator/pipelines/window/global.h"

#include "generator/pipelines/run_time.h"
#include "schedules/machine.h"
#include "schedules/window/partials.h"

namespace poolgen::core {

using namespace Halide;

namespace {

using TermAt = std::function<Expr(const Expr &)>;

class GlobalPool {
 public:
  GlobalPool(const Problem &problem, MaxForm form, KernelInterface &kernel)
      : reduction_(problem, form, kernel),
        kernel_(kernel),
        group_bits_(sums_codes(problem.op) ? 16 * element_bytes(problem.op.type) : 0) {
    stages_.geometry = window_geometry(problem);
    vars_ = {stages_.vars.c, stages_.vars.n};
  }

  GlobalStages by_channel(int group) {
    const WindowGeometry &geometry = stages_.geometry;
    const Var &c = stages_.vars.c, &n = stages_.vars.n;
    if (geometry.is_strided) {
      const Partials x = reduction_.taps(input_view(geometry));
      return with_output(over_rows([&](const Expr &row, const Expr &slice) {
        return in_groups(AxisNumbers(geometry.width).input, geometry.width.input, group,
                         [&](const Expr &column) { return x({c, column, row, slice, n}); });
      }));
    }
    const Expr pixels = pixels_of(geometry);
    const Partials x = reduction_.taps({channels_of(geometry), pixels, planes_of(geometry)});
    return with_output(in_groups(pixels, narrow_extent(geometry.pixels()), group,
                                 [&](const Expr &index) { return x({c, index, n}); }));
  }

  GlobalStages by_run(int lanes, int group) {
    const Var &c = stages_.vars.c, &n = stages_.vars.n;
    const int channels = stages_.geometry.channels;
    Expr total = stages_.geometry.is_strided ? runs_of_rows(lanes) : runs_of_plane(lanes, group);
    for (int pixels = lanes; pixels > 1; pixels /= 2) {
      Func fold("fold");
      fold(c, n) = total;
      stages_.folds.push_back(fold);
      // Pairs of neighbours let one vector hold the halves of several planes.
      total = channels == 1 ? reduction_.combine({fold(2 * c, n), fold(2 * c + 1, n)})
                            : reduction_.combine({fold(c, n), fold(c + pixels / 2 * channels, n)});
    }
    return with_output(total);
  }

 private:
  // The last run ends with the plane, so a sum must leave out what the one before it took.
  Expr runs_of_plane(int lanes, int group) {
    const WindowGeometry &geometry = stages_.geometry;
    const Var &c = stages_.vars.c;
    const Expr length = Internal::simplify(pixels_of(geometry) * geometry.channels);
    const int run = lanes * geometry.channels;
    const Partials x = reduction_.taps({length, planes_of(geometry)});
    const auto element = [&](const Expr &start) { return x({start + c, stages_.vars.n}); };
    Expr total = in_groups(length / run, narrow_extent(geometry.pixels() / lanes), group,
                           [&](const Expr &index) { return element(index * run); });
    const Expr left_over = Internal::simplify(length % run);
    if (Internal::is_const_zero(left_over)) return total;
    return reduction_.combine({total, only_if(c >= run - left_over, element(length - run))});
  }

  // The same for each row, where rows have gaps between them.
  Expr runs_of_rows(int lanes) {
    const WindowGeometry &geometry = stages_.geometry;
    const Var &c = stages_.vars.c;
    const View view = input_view(geometry);
    const Expr length = Internal::simplify(view[0] * view[1]);
    const int run = lanes * geometry.channels;
    const Partials x = reduction_.taps({length, view[2], view[3], view[4]});
    return over_rows([&](const Expr &row, const Expr &slice) {
      const auto term = [&](const Expr &index) {
        const Expr element = min(index * run, length - run) + c;
        return only_if(element >= index * run, x({element, row, slice, stages_.vars.n}));
      };
      return reduction_.combine_in_loop(vars_, (length - 1) / run + 1,
                                        ceil_div(geometry.width.input, lanes), term, stages_.loops);
    });
  }

  Expr only_if(const Expr &is_new, const Expr &term) const {
    return reduction_.is_idempotent() ? term : select(is_new, term, reduction_.identity());
  }

  // Combines what `of_row` makes of each row of each slice.
  Expr over_rows(const std::function<Expr(const Expr &row, const Expr &slice)> &of_row) {
    const WindowGeometry &geometry = stages_.geometry;
    const View view = input_view(geometry);
    const Expr rows = Internal::simplify(view[2] * view[3]);
    if (Internal::is_const_one(rows)) return of_row(0, 0);
    const std::vector<Var> outer = vars_;
    const Var number("row");
    vars_.push_back(number);
    const auto term = [&](const Expr &step) {
      const Expr total = Internal::is_const_one(view[3])
                             ? of_row(number, 0)
                             : of_row(clamp(number % view[2], 0, view[2] - 1),
                                      clamp(number / view[2], 0, view[3] - 1));
      return Internal::substitute(number.name(), step, total);
    };
    return reduction_.combine_in_loop(
        outer, rows, int64_t{geometry.height.input} * geometry.depth.input, term, stages_.loops);
  }

  // A few codes add up within twice their width, in half as many vectors.
  Expr combine_group(std::vector<Expr> terms) const {
    const Type type = reduction_.identity().type();
    if (group_bits_ == 0 || type.bits() == group_bits_) return reduction_.combine(terms);
    for (Expr &term : terms) term = cast(type.with_bits(group_bits_), term);
    return cast(type, reduction_.combine(terms));
  }

  // The last group of an open count is filled up with terms that change nothing.
  Expr in_open_groups(const Expr &count, int typical, int group, const TermAt &term) {
    const auto terms_of_step = [&](const Expr &step) {
      std::vector<Expr> terms = {term(step * group)};
      for (int i = 1; i < group; ++i) {
        const Expr index = step * group + i;
        const Expr value = term(min(likely(index), count - 1));
        terms.push_back(reduction_.is_idempotent()
                            ? value
                            : select(index < count, likely(value), reduction_.identity()));
      }
      return combine_group(terms);
    };
    return reduction_.combine_in_loop(vars_, (count - 1) / group + 1, typical / group,
                                      terms_of_step, stages_.loops);
  }

  // Combines `term(i)` for 0 <= i < exact, `group` of them at each step of a loop. Where that
  // number is open, `count` is its stand-in.
  Expr in_groups(const Expr &exact, int count, int group, const TermAt &term) {
    if (stages_.geometry.has_open_pixels()) return in_open_groups(exact, count, group, term);
    const int steps = count > group ? count / group : 0;
    std::vector<Expr> parts;
    if (steps > 0) {
      const auto terms_of_step = [&](const Expr &step) {
        std::vector<Expr> terms(group);
        for (int i = 0; i < group; ++i) terms[i] = term(step * group + i);
        return combine_group(terms);
      };
      parts.push_back(reduction_.combine_in_loop(vars_, steps, terms_of_step, stages_.loops));
    }
    for (int i = steps * group; i < count; ++i) parts.push_back(term(i));
    return reduction_.combine(parts);
  }

  GlobalStages with_output(const Expr &total) {
    const Var &c = stages_.vars.c, &n = stages_.vars.n;
    stages_.output = Func("y");
    stages_.output(c, n) = reduction_.finish(total, {c, 0, 0, 0, n});
    kernel_.output({Role::y}, stages_.output,
                   {channels_of(stages_.geometry), planes_of(stages_.geometry)});
    return stages_;
  }

  Reduction reduction_;
  KernelInterface &kernel_;
  int group_bits_;  // of a short sum of codes; 0 for any other partial result
  GlobalStages stages_;
  std::vector<Var> vars_;  // of the stage that is being defined
};

}  // namespace

GlobalStages define_global_by_channel(const Problem &problem, MaxForm form, int group,
                                      KernelInterface &kernel) {
  return GlobalPool(problem, form, kernel).by_channel(group);
}

GlobalStages define_global_by_run(const Problem &problem, MaxForm form, int lanes, int group,
                                  KernelInterface &kernel) {
  return GlobalPool(problem, form, kernel).by_run(lanes, group);
}

}  // namespace poolgen::core
