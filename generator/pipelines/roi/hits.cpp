#include "generator/pipelines/roi/hits.h"

#include <functional>
#include <utility>

#include "generator/pipelines/ranged_loop.h"

namespace poolgen::core {

using namespace Halide;

namespace {

constexpr int masks = GatheredRoiStages::masks_in_group;
constexpr int words = GatheredRoiStages::words_in_group;

Expr bits_set(const Expr &word) {
  return cast<int32_t>(popcount(word));
}

// The last number below `limit`, a power of two, for which something holds. It must hold for 0, and
// for no number after the first that it fails for.
Expr last_where(int limit, const std::function<Expr(const Expr &)> &holds) {
  Expr found = 0;
  for (int step = limit / 2; step > 0; step /= 2) {
    found += select(holds(found + step), step, 0);
  }
  return found;
}

}  // namespace

TileHits::TileHits(const RoiLayer &layer, int level, const GatherForm &form, const ImageParam &rois,
                   Expr boxes, GatheredRoiStages &stages)
    : layer_(layer), level_(level), form_(form), boxes_(std::move(boxes)), stages_(stages) {
  define_masks(rois);
  define_counts();
  define_hits(rois);
}

CellRange TileHits::tile_cells(int axis) const {
  const PerAxis<Var> tile = {stages_.vars.d, stages_.tile_h, stages_.tile_w};
  const PerAxis<int> cells = {1, form_.rows, form_.columns};
  return {tile[axis] * cells[axis], (tile[axis] + 1) * cells[axis]};
}

std::vector<Expr> TileHits::in_group(const Expr &place, const Expr &group) const {
  return {place, stages_.tile_w, stages_.tile_h, stages_.vars.d, stages_.image, group};
}

std::vector<Expr> TileHits::in_batch(std::vector<Expr> at) const {
  at.insert(at.end(),
            {stages_.tile_w, stages_.tile_h, stages_.vars.d, stages_.image, group_, batch_});
  return at;
}

// Neighbouring masks are for neighbouring boxes, so that a warp reads whole lines of `rois`.
Expr TileHits::box_at(const Expr &mask, const Expr &bit) const {
  return group_ * group_boxes + bit * masks + mask;
}

void TileHits::define_masks(const ImageParam &rois) {
  RDom bit(0, 8, "bit");
  bit.where(in_range(bit.x, 0, min((boxes_ - box_at(0, 0) + masks - 1) / masks, 8)));
  const Expr number = box_at(stages_.place, bit.x);
  const RoiBox seen = read_box(layer_, rois, min(number, boxes_ - 1));
  Expr is_hit = number < boxes_ && seen.image == stages_.image && seen.level == level_;
  for (const int axis : layer_.axes())
    is_hit = is_hit && may_reach(layer_, seen, axis, tile_cells(axis));
  const std::vector<Expr> at = in_group(stages_.place, group_);
  Func found("found");
  found(at) = cast<uint32_t>(0);
  found(at) = found(at) | cast<uint32_t>(is_hit) << cast<uint32_t>(bit.x);
  stages_.masks = Func("masks");
  stages_.masks(at) = cast<uint8_t>(found(at));
}

Expr TileHits::word(const Expr &place, const Expr &group) const {
  Expr bits = cast<uint32_t>(0);
  for (int i = 0; i < 4; ++i) {
    bits = bits | cast<uint32_t>(stages_.masks(in_group(place * 4 + i, group))) << 8 * i;
  }
  return bits;
}

void TileHits::define_counts() {
  Expr counted = 0;
  for (int other = 0; other < words - 1; ++other) {
    counted += select(other < stages_.place, bits_set(word(other, group_)), 0);
  }
  stages_.hits_before = Func("hits_before");
  stages_.hits_before(in_group(stages_.place, group_)) = counted;
}

// A batch's last stage reads both tables through this. Halide would otherwise give their memory to
// a later table, though the next batch still needs them.
Expr TileHits::count(const Expr &group) const {
  return stages_.hits_before(in_group(words - 1, group)) + bits_set(word(words - 1, group));
}

Expr TileHits::count_in_batch() const {
  return min(count(group_) - batch_ * form_.batch, form_.batch);
}

// The box of the hit that has `rank` others before it in the group.
Expr TileHits::find(const Expr &rank) const {
  const auto before = [&](const Expr &place) -> Expr {
    return stages_.hits_before(
        in_group(unsafe_promise_clamped(unbounded(place), 0, words - 1), group_));
  };
  const Expr place = last_where(words, [&](const Expr &tried) { return before(tried) <= rank; });
  const Expr bits = word(unsafe_promise_clamped(unbounded(place), 0, words - 1), group_);
  const Expr rank_in_word = rank - before(place);
  const Expr bit = last_where(32, [&](const Expr &tried) {
    return bits_set(bits << cast<uint32_t>(32 - tried)) <= rank_in_word;
  });
  return box_at(place * 4 + bit / 8, bit % 8);
}

void TileHits::define_hits(const ImageParam &rois) {
  const std::vector<Expr> at = in_batch({stages_.hit});
  Func numbers("numbers");
  numbers(at) = min(find(batch_ * form_.batch + stages_.hit), boxes_ - 1);
  const Expr found = unsafe_promise_clamped(unbounded(numbers(at)), 0, boxes_ - 1);
  RoiBox seen = read_box(layer_, rois, found);
  seen.level = level_;
  std::vector<Expr> values = {found};
  for (const int axis : layer_.axes()) {
    if (layer_.is_pool()) {
      values.insert(values.end(), {seen.low[axis], seen.high[axis]});
    } else {
      const SampleGrid samples = sample_grid(layer_, seen, axis);
      values.insert(values.end(), {samples.start, samples.bin_size, samples.count});
    }
  }
  if (layer_.is_rotated()) {
    values.insert(values.end(), {seen.centre[roi_rows], seen.centre[roi_columns],
                                 seen.direction.cosine, seen.direction.sine});
  }
  stages_.hits = Func("hits");
  stages_.hits(at) = Tuple(values);
}

Expr TileHits::number(const Expr &hit) const {
  return unsafe_promise_clamped(unbounded(stages_.hits(in_batch({hit}))[0]), 0, boxes_ - 1);
}

RoiBox TileHits::box(const Expr &hit) const {
  const Tuple values = stages_.hits(in_batch({hit}));
  return {Internal::const_true(),
          stages_.image,
          level_,
          {0, values[1], values[3]},
          {0, values[2], values[4]},
          {},
          {}};
}

SampleGrid TileHits::grid(const Expr &hit, int axis) const {
  const Tuple values = stages_.hits(in_batch({hit}));
  const int first = 1 + 3 * layer_.shape_axis(axis);
  const int fixed = layer_.samples[axis];
  const Expr samples = fixed > 0 ? fixed : values[first + 2];
  return {values[first], values[first + 1], samples, map_extent(layer_, level_, axis), samples};
}

RotatedGrid TileHits::rotated_grid(const Expr &hit) const {
  const Tuple values = stages_.hits(in_batch({hit}));
  return {layer_,
          {SampleGrid{}, grid(hit, roi_rows), grid(hit, roi_columns)},
          {0, values[7], values[8]},
          {values[9], values[10]}};
}

}  // namespace poolgen::core
