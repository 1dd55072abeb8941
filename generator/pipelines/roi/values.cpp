#include "generator/pipelines/roi/values.h"

#include <limits>

#include "generator/pipelines/numbers.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;
using Internal::make_zero;

Expr real_of(const Op &op, const Expr &stored) {
  if (!is_quantised(op.type)) return widen(stored, op.type);
  return cast<float>(cast<int32_t>(stored) - op.quantisation.in_zero);
}

Expr stored_of(const Op &op, const Expr &real) {
  if (!is_quantised(op.type)) return narrow(real, op.type);
  const double ratio = double{op.quantisation.in_scale} / op.quantisation.out_scale;
  const double finite = std::min<double>(ratio, std::numeric_limits<float>::max());
  return round_to_code(exact_multiply(real, static_cast<float>(finite)), op);
}

Expr rank_of(const Expr &real) {
  const Type type = Int(real.type().bits());
  const Expr magnitude = magnitude_bits(real);
  return select(magnitude > infinity_bits(real.type()), type.max(),  //
                reinterpret(type, real) < 0, -magnitude, magnitude);
}

Expr no_rank(DataType type) {
  return Int(real_type(type).bits()).min();
}

// Unsigned, so that the lowest integer may wrap round to itself.
Expr real_of_rank(const Expr &rank) {
  const Type wrapping = UInt(rank.type().bits());
  const Expr bits = reinterpret(wrapping, rank);
  const Expr sign = make_const(wrapping, uint64_t{1} << (wrapping.bits() - 1));
  return reinterpret(Float(wrapping.bits()), select(rank < 0, sign - bits, bits));
}

Expr is_nan_rank(const Expr &rank) {
  return rank == rank.type().max();
}

Expr displaces(const Expr &later, const Expr &best) {
  return later > best || is_nan_rank(later);
}

Expr stored_index(const Op &op, const Expr &index) {
  return cast(storage_type(op.indices.type), max(index, -1));
}

// No valid index is as large as an 8-bit *none*, or negative as an i32.
Expr index_of(const Expr &stored) {
  return cast<int32_t>(
      stored.type().bits() == 64 ? clamp(stored, -1, std::numeric_limits<int32_t>::max()) : stored);
}

// Halide would solve a signed equation for a loop's range, in arithmetic that a bad index
// overflows.
Expr index_names(const Expr &index, const Expr &candidate) {
  return cast<uint32_t>(index) == cast<uint32_t>(candidate);
}

std::vector<MapCorner> map_corners(const RoiLayer &layer, const SampleCorners &corners) {
  std::vector<MapCorner> crossed = {{{0, 0, 0}, {}, {}}};
  for (const int axis : layer.axes()) {
    std::vector<MapCorner> doubled;
    for (const MapCorner &outer : crossed) {
      for (const Corner &own : corners[axis]) {
        MapCorner corner{outer.cell, cast(real_type(layer.op.type), own.weight), own.is_inside};
        corner.cell[axis] = own.cell;
        if (outer.weight.defined()) {
          corner.weight = exact_multiply(outer.weight, corner.weight);
          corner.is_inside = outer.is_inside && corner.is_inside;
        }
        doubled.push_back(corner);
      }
    }
    crossed = doubled;
  }
  return crossed;
}

Expr sample_value(const Op &op, const std::vector<MapCorner> &corners, const ReadCell &read) {
  const bool takes_largest = op.roi.reduce == RoiReduce::max_corner;
  Expr result;
  for (const auto &[cell, weight, is_inside] : corners) {
    const Expr term =
        select(is_inside, exact_multiply(weight, read(cell)), make_zero(weight.type()));
    if (takes_largest) {
      result = result.defined() ? max(result, rank_of(term)) : rank_of(term);
    } else {
      result = result.defined() ? exact_add(result, term) : term;
    }
  }
  return takes_largest ? real_of_rank(result) : result;
}

}  // namespace poolgen::core
