// How a max pool's indices name the elements of x, in each scope, order and type.
//
// A tap's *label* is its number within its plane or window, as a u32: a weighted sum of its
// coordinates or tap numbers. Arithmetic on labels may wrap round on the way to a valid one.
#pragma once

#include <Halide.h>

#include <array>

#include "generator/pipelines/interface.h"
#include "schedules/gradient/geometry.h"

namespace poolgen::core {

// One value for each spatial axis: width, height, depth.
using Spatial = std::array<Halide::Expr, 3>;

class IndexCode {
 public:
  struct Place {
    Spatial position;    // in x; unspecified unless `is_inside`
    Halide::Expr pixel;  // the same, in scan order; always within the plane
    Halide::Expr is_inside;
  };

  IndexCode(const IndexOptions &options, const WindowGeometry &geometry,
            const KernelInterface &kernel);

  // Leaves planes of very many elements to later cases, so that vectors can locate() quickly.
  void require_few_labels(KernelInterface &kernel);

  // The same for planes of any size, on a CPU.
  void divide_in_doubles() { divides_in_doubles_ = true; }

  // The label of a window's first tap, valid or not, and what tap `number` adds to it.
  Halide::Expr first_label(const Spatial &window) const;
  Halide::Expr distance(const Spatial &number) const;
  static Halide::Expr no_label() { return Halide::UInt(32).max(); }

  // The stored index. Only if `may_be_none` can `label` be no_label().
  Halide::Expr encode(const Halide::Expr &label, bool may_be_none, const Halide::Expr &channel,
                      const Halide::Expr &plane) const;

  // Narrows any stored index to a u32 that equals mark(label) only if it names that label.
  Halide::Expr decode(const Halide::Expr &stored, const Halide::Expr &channel,
                      const Halide::Expr &plane) const;
  Halide::Expr mark(const Halide::Expr &label) const;

  // The element that a decoded index of `window` names.
  Place locate(const Halide::Expr &decoded, const Spatial &window) const;

  // The same for a stored index, in fewer scalar steps. Its pixel is safe only where `is_inside`.
  Place locate_unclamped(const Halide::Expr &stored, const Halide::Expr &channel,
                         const Halide::Expr &plane, const Spatial &window) const;

 private:
  Halide::Expr last_mark() const;
  Place place_of(const Halide::Expr &label, const Halide::Expr &is_label,
                 const Spatial &window) const;
  // The index of a plane's first element of `channel`, in tensor scope.
  Halide::Expr origin(const Halide::Expr &channel, const Halide::Expr &plane) const;
  Halide::Expr quotient(const Halide::Expr &label, const Halide::Expr &divisor) const;

  IndexOptions options_;
  WindowGeometry geometry_;
  std::array<AxisGeometry, 3> axes_;
  Spatial extents_;  // of what the labels count
  Spatial weights_;
  Halide::Expr labels_ = 1;
  Halide::Expr spacing_ = 1;      // between the indices of consecutive labels
  Halide::Expr first_plane_ = 0;  // of those that the pipeline sees, within the whole batch
  bool has_few_labels_ = false;
  bool divides_in_doubles_ = false;
};

}  // namespace poolgen::core
