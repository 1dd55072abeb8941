// Some arithmetic depends on an element's column and channel, but not on its row: a divisor at the
// border, or a weight for each channel. Where vectors run along a row of pixels, that would take a
// division or a gather for each vector. A task does it once instead, and keeps it in a table.
#pragma once

#include <Halide.h>

#include <functional>
#include <vector>

#include "generator/pipelines/window/reduction.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

class ColumnTable {
 public:
  using Formula =
      std::function<std::vector<Halide::Expr>(const Halide::Expr &value, const OutputPoint &point)>;

  // Where the table's entries lie. `first` and `count` are elements of a row of pixels.
  struct Range {
    Halide::Expr first, count, slice, plane;
  };

  // `formula` takes a value of `type`. `range_of` says what a task needs, which is at least `lanes`
  // elements and at most `room`. With no room there is no table, and nothing is worked out ahead.
  // If the points will carry an element of x, `typical` is one of them.
  ColumnTable(const Formula &formula, Halide::Type type, const Halide::Expr &channels,
              const std::function<Range(const Halide::Expr &task)> &range_of, int lanes, int room,
              SlidingStages &stages, const OutputPoint &typical = {});

  // The formula's results at `point`, which is entry `start + lane` of the task's range.
  std::vector<Halide::Expr> at(const Halide::Expr &value, const OutputPoint &point,
                               const Halide::Expr &start, const Halide::Expr &lane,
                               const Halide::Expr &task) const;

 private:
  int lanes_, room_;
  std::vector<Halide::Expr> results_;  // in terms of placeholders
  std::vector<Halide::Func> tables_;
};

}  // namespace poolgen::core
