// The arithmetic of windows along one axis, as Halide expressions. Borders are marked unlikely, so
// a schedule may split them off a loop and leave its interior free of them.
#pragma once

#include <Halide.h>

#include "schedules/window/geometry.h"

namespace poolgen::core {

// The coordinate in x of the first tap of an output's window. It may lie outside x.
Halide::Expr window_start(const AxisGeometry &axis, const Halide::Expr &output);

struct Tap {
  Halide::Expr position;  // in x; the nearest one for a tap that is not valid
  Halide::Expr is_valid;  // a constant if no output can have this tap outside its window or x
};

// Tap number `tap` of an output's window. A constant tap gets only the checks that it needs.
//
// Where `wrap` consecutive outputs make a vector, it moves the taps outside x that far inwards. The
// vector at a border is then a rotation of a whole vector of x, which takes one instruction.
Tap tap_of(const AxisGeometry &axis, const Halide::Expr &output, const Halide::Expr &tap,
           int wrap = 0);

// How many of an output's taps lie in x.
Halide::Expr valid_taps(const AxisGeometry &axis, const Halide::Expr &output);

// How many of them lie before x.
Halide::Expr taps_before_input(const AxisGeometry &axis, const Halide::Expr &output);

// How many taps lie in x or its padding, which leaves out those in a ceiling's overhang.
Halide::Expr padded_taps(const AxisGeometry &axis, const Halide::Expr &output);

}  // namespace poolgen::core
