// What the ROI operators do with values, wherever they lie: reading, ranking and storing them.
#pragma once

#include <Halide.h>

#include <functional>
#include <vector>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/roi/geometry.h"

namespace poolgen::core {

// A stored element as a real_type. A code loses its zero point.
Halide::Expr real_of(const Op &op, const Halide::Expr &stored);

// The stored element of y for such a real_type.
Halide::Expr stored_of(const Op &op, const Halide::Expr &real);

// Maps a real_type to an integer in the order of max's rules: -0 ties with +0, and all NaNs tie
// above +infinity.
Halide::Expr rank_of(const Halide::Expr &real);
// Below every rank. It stands for a bin with nothing in it, and its real_type is 0.
Halide::Expr no_rank(DataType type);
Halide::Expr real_of_rank(const Halide::Expr &rank);
Halide::Expr is_nan_rank(const Halide::Expr &rank);

// Whether a rank later in scan order beats the best so far: the first largest wins, or the last
// NaN.
Halide::Expr displaces(const Halide::Expr &later, const Halide::Expr &best);

// Between an i32 index, which is negative for *none*, and the operand's type.
Halide::Expr stored_index(const Op &op, const Halide::Expr &index);
Halide::Expr index_of(const Halide::Expr &stored);

// Whether such an index, which may be any i32, is `candidate`.
Halide::Expr index_names(const Halide::Expr &index, const Halide::Expr &candidate);

// Gives the real_type in a cell of the map.
using ReadCell = std::function<Halide::Expr(const RoiCell &)>;

// One of the four or eight cells that a sample interpolates. The weight is a real_type.
struct MapCorner {
  RoiCell cell;
  Halide::Expr weight, is_inside;
};

// In row-major order.
std::vector<MapCorner> map_corners(const RoiLayer &layer, const SampleCorners &corners);

// The real_type at one of ROIAlign's samples, or its largest weighted corner under `max_corner`.
Halide::Expr sample_value(const Op &op, const std::vector<MapCorner> &corners,
                          const ReadCell &read);

}  // namespace poolgen::core
