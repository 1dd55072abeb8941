#include "generator/pipelines/roi/merged_taps.h"

#include "generator/pipelines/numbers.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_zero;

namespace {

// A sample along one axis, as weights on two consecutive cells.
struct CellPair {
  CellPair(const std::array<Corner, 2> &corners, Type real)
      : first(select(corners[0].is_inside, corners[0].cell, corners[1].cell - 1)) {
    for (const int i : {0, 1}) {
      weights[i] = select(corners[i].is_inside, cast(real, corners[i].weight), make_zero(real));
    }
  }

  // Whether its cell number `own` is cell number `theirs` of a later pair.
  Expr meets(int own, const CellPair &later, int theirs) const {
    return later.first - first == own - theirs;
  }

  Expr given_by(const CellPair &later, int own) const {
    return select(meets(own, later, 0), later.weights[0], meets(own, later, 1), later.weights[1],
                  make_zero(weights[0].type()));
  }

  Expr covers(const CellPair &later, int theirs) const {
    return meets(0, later, theirs) || meets(1, later, theirs);
  }

  Expr first;
  std::array<Expr, 2> weights;
};

}  // namespace

std::vector<MapCorner> merged_taps(const RoiLayer &layer,
                                   const std::vector<SampleCorners> &samples) {
  const Type real = real_type(layer.op.type);
  std::vector<CellPair> rows, columns;
  for (const SampleCorners &sample : samples) {
    rows.emplace_back(sample[roi_rows], real);
    columns.emplace_back(sample[roi_columns], real);
  }

  std::vector<MapCorner> taps;
  for (size_t own = 0; own < samples.size(); ++own) {
    for (int corner = 0; corner < 4; ++corner) {
      const int down = corner / 2, across = corner % 2;
      Expr weight = exact_multiply(rows[own].weights[down], columns[own].weights[across]);
      for (size_t later = own + 1; later < samples.size(); ++later) {
        weight +=
            rows[own].given_by(rows[later], down) * columns[own].given_by(columns[later], across);
      }
      for (size_t earlier = 0; earlier < own; ++earlier) {
        const Expr is_taken =
            rows[earlier].covers(rows[own], down) && columns[earlier].covers(columns[own], across);
        weight = select(is_taken, make_zero(real), weight);
      }
      taps.push_back(
          {{0, rows[own].first + down, columns[own].first + across}, weight, weight > 0});
    }
  }
  return taps;
}

// Each half is built in 32 bits, which take one vector and not two.
TapList TapList::of(const std::vector<Expr> &is_read) {
  std::array<Expr, 2> counts = {0, 0};
  std::array<Expr, 2> numbers = {make_zero(UInt(32)), make_zero(UInt(32))};
  for (int tap = static_cast<int>(is_read.size()) - 1; tap >= 0; --tap) {
    const int half = tap / 8;
    numbers[half] = select(is_read[tap], numbers[half] << 4 | tap, numbers[half]);
    counts[half] += cast<int32_t>(is_read[tap]);
  }
  return {counts[0] + counts[1],
          cast<uint64_t>(numbers[0]) | cast<uint64_t>(numbers[1])
                                           << cast<uint64_t>(cast<uint32_t>(4 * counts[0]))};
}

Expr TapList::operator[](const Expr &place) const {
  return cast<int32_t>(numbers >> cast<uint64_t>(cast<uint32_t>(4 * place)) & 15);
}

}  // namespace poolgen::core
