// Finds each window's winner: its first largest tap, or its last NaN. Max with indices stores it,
// and a backward pass without indices looks for it again.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"
#include "schedules/gradient/stages.h"

namespace poolgen::core {

// The choices that change a search's stages, and not only their schedule.
struct WinnerForm {
  bool keys = true;          // compare f32 and f64 as integers, as the other types always are
  int row_lanes = 0;         // buffers x's rows; see define_bordered()
  bool stores_rows = false;  // see WinnerSearch::rows
  // Loops over every axis outside one that has a loop, so that no results need an array.
  bool nests_loops = false;
};

// An element's *rank* is a number that orders it as max does. For a minimum it is the rank
// of the element's opposite, except that floats keep their values and are compared the other way.
class Ranking {
 public:
  Ranking(const Problem &problem, bool keys);

  Halide::Expr of(const Halide::Expr &stored) const;
  Halide::Expr stored(const Halide::Expr &rank) const;
  Halide::Expr lowest() const;

  Halide::Expr is_nan(const Halide::Expr &rank) const;

  // Whether a later tap beats an earlier one.
  Halide::Expr displaces(const Halide::Expr &later, const Halide::Expr &earlier) const;
  // NaN equals nothing.
  Halide::Expr equal(const Halide::Expr &left, const Halide::Expr &right) const;

 private:
  DataType data_type_;
  bool is_reversed_;
  Halide::Type own_type_;  // as wide as an element
  Halide::Type type_;
};

// Over y's coordinates: the winner's rank and its label, which is no_label() in an empty window.
Halide::Func find_winners(const Problem &problem, const WinnerForm &form, const WindowVars &vars,
                          KernelInterface &kernel, WinnerSearch &search);

WinnerStages define_max_with_indices(const Problem &problem, const WinnerForm &form,
                                     KernelInterface &kernel);

}  // namespace poolgen::core
