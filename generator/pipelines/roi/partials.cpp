#include "generator/pipelines/roi/partials.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/roi/running_sum.h"
#include "generator/pipelines/roi/values.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_zero;

RoiPartials::RoiPartials(const RoiLayer &layer, bool native_max)
    : type_(layer.op.type == DataType::f64 ? DataType::f64 : DataType::f32),
      form_(native_max ? Form::real : Form::key),
      compensates_(layer.has_long_bins()) {
  if (layer.op.indices.present) form_ = Form::rank;
  if (layer.is_average()) form_ = Form::sum;
}

RoiPartials RoiPartials::with_compensation(bool compensates) const {
  RoiPartials changed = *this;
  changed.compensates_ = compensates;
  return changed;
}

Partial RoiPartials::identity() const {
  if (form_ == Form::rank) return {no_rank(type_), -1};
  if (form_ == Form::key) return {losing_key(type_, false)};
  if (form_ == Form::sum) return empty_sum(real_type(type_), compensates_);
  return {real_type(type_).min()};
}

Partial RoiPartials::settled(Partial partial) const {
  if (form_ == Form::sum) partial.resize(1);
  return partial;
}

Tuple RoiPartials::start(const Expr &is_empty) const {
  Partial start = identity();
  if (form_ != Form::rank) start[0] = select(is_empty, make_zero(start[0].type()), start[0]);
  return Tuple(start);
}

Partial RoiPartials::of(const Expr &real, const Expr &index) const {
  if (form_ == Form::rank) return {rank_of(real), index};
  return {form_ == Form::key ? to_key(real, type_, false) : real};
}

Expr RoiPartials::real(const Partial &partial) const {
  if (form_ == Form::rank) return real_of_rank(partial[0]);
  return form_ == Form::key ? from_key(partial[0], type_, false) : partial[0];
}

// Overlapping tiles must agree to the bit. So a product may fuse with one addition, but no two
// additions that are free to swap may meet.
Expr RoiPartials::weighted_sum(const std::vector<BinTerm> &terms) {
  const Expr &first = terms[0].value[0];
  const Expr product = exact_multiply(cast(first.type(), terms[0].weight), first);
  return terms.size() == 1 ? product : product + terms.back().weight * terms.back().value[0];
}

Partial RoiPartials::combine(Partial so_far, const std::vector<BinTerm> &terms) const {
  if (form_ == Form::sum) return plus_term(so_far, weighted_sum(terms));
  for (const BinTerm &term : terms) {
    const Partial &later = term.value;
    if (form_ == Form::rank)
      so_far[1] = select(displaces(later[0], so_far[0]), later[1], so_far[1]);
    so_far[0] = form_ == Form::real ? exact_max(so_far[0], later[0]) : max(so_far[0], later[0]);
  }
  return so_far;
}

Partial RoiPartials::merge(const Partial &left, const Partial &right) {
  const Expr wins_tie = (right[1] < left[1]) != is_nan_rank(right[0]);
  const Expr wins = right[0] > left[0] || (right[0] == left[0] && wins_tie);
  return {max(left[0], right[0]), select(wins, right[1], left[1])};
}

}  // namespace poolgen::core
