#include "generator/pipelines/roi_partials.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/roi_values.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_zero;

Partials::Partials(const RoiLayer &layer, bool native_max)
    : type_(layer.op.type == DataType::f64 ? DataType::f64 : DataType::f32),
      form_(native_max ? Form::real : Form::key) {
  if (layer.op.indices.present) form_ = Form::rank;
  if (layer.is_average()) form_ = Form::sum;
}

Partial Partials::identity() const {
  if (form_ == Form::rank) return {no_rank(type_), -1};
  if (form_ == Form::key) return {lowest_key(type_)};
  return {form_ == Form::sum ? make_zero(real_type(type_)) : real_type(type_).min()};
}

Tuple Partials::start(const Expr &is_empty) const {
  Partial start = identity();
  if (form_ != Form::rank) start[0] = select(is_empty, make_zero(start[0].type()), start[0]);
  return Tuple(start);
}

Partial Partials::of(const Expr &real, const Expr &index) const {
  if (form_ == Form::rank) return {rank_of(real), index};
  return {form_ == Form::key ? to_key(real, type_) : real};
}

Expr Partials::real(const Partial &partial) const {
  if (form_ == Form::rank) return real_of_rank(partial[0]);
  return form_ == Form::key ? from_key(partial[0], type_) : partial[0];
}

Partial Partials::combine(const Partial &so_far, const Partial &later, const Expr &weight) const {
  if (form_ == Form::sum) return {so_far[0] + weight * later[0]};
  if (form_ == Form::key) return {max(so_far[0], later[0])};
  if (form_ == Form::real) return {exact_max(so_far[0], later[0])};
  return {max(so_far[0], later[0]), select(displaces(later[0], so_far[0]), later[1], so_far[1])};
}

Partial Partials::merge(const Partial &left, const Partial &right) {
  const Expr wins_tie = (right[1] < left[1]) != is_nan_rank(right[0]);
  const Expr wins = right[0] > left[0] || (right[0] == left[0] && wins_tie);
  return {max(left[0], right[0]), select(wins, right[1], left[1])};
}

}  // namespace poolgen::core
