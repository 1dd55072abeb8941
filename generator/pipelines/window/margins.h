// The arithmetic of a pad mode along one axis: which element of x stands at each place in the
// margins, and the other way round. See Margins.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"
#include "schedules/window/geometry.h"

namespace poolgen::core {

// Whether a case may count on margins that are shorter than x, which spares it a division. If so,
// it leaves other extents to a later case.
bool has_short_margins(const WindowGeometry &geometry, KernelInterface &kernel);

struct Source {
  Halide::Expr position;  // in x
  Halide::Expr is_in_x;   // false only where the margins are a constant
};

// Of a position that counts the margins too. The margins are marked unlikely.
Source source_of(const AxisGeometry &axis, const Halide::Expr &position, bool are_short);

// The same for a position that is known to be in one of the two margins.
Halide::Expr margin_source(const AxisGeometry &axis, const Halide::Expr &position, bool is_before,
                           bool are_short);

// The places that hold one element of x: `count` of them, of which `at` gives each.
struct Copies {
  Halide::Expr count;
  std::function<Halide::Expr(const Halide::Expr &number)> at;
};
Copies copies_of(const AxisGeometry &axis, const Halide::Expr &position);

// How many taps of a window are one of its own elements, on an axis that `repeats` taps.
Halide::Expr taps_on(const AxisGeometry &axis, const Halide::Expr &position,
                     const Halide::Expr &window, bool are_short);

}  // namespace poolgen::core
