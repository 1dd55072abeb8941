#include "generator/pipelines/gradient/whole_batch.h"

#include "generator/pipelines/run_time.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

using namespace Halide;

WholeBatch::WholeBatch(const Problem &problem, KernelInterface &kernel)
    : kernel_(kernel),
      images_(kernel.take_whole_batch()),
      has_image_axis_(kernel.whole_problem().strided) {
  const WindowGeometry geometry = window_geometry(problem);
  channels_ = channels_of(geometry);
  planes_ =
      geometry.has_open_planes() ? planes_of(geometry) : narrow_extent(planes_per_image(problem));
}

View WholeBatch::with_images(View view) const {
  view.back() = has_image_axis_ ? planes_ : Internal::simplify(planes_ * images_);
  if (has_image_axis_) view.push_back(images_);
  return view;
}

Func WholeBatch::input(Role role, const View &view) const {
  const ImageParam stored = kernel_.input(role, with_images(view));
  const auto [c, w, h, d, n] = WindowVars();
  Func planes(std::string(info_of(role).names[0]) + "_planes");
  planes(c, w, h, d, n) = has_image_axis_
                              ? stored(c, w, h, d, n % planes_, clamp(n / planes_, 0, images_ - 1))
                              : stored(c, w, h, d, n);
  return planes;
}

void WholeBatch::output(Role role, const Func &result, std::vector<Var> vars, const Expr &value,
                        const View &view) const {
  if (has_image_axis_) {
    const Var plane = vars.back();
    vars.emplace_back("which_image");
    result(vars) = Internal::substitute(plane.name(), vars.back() * planes_ + plane, value);
  } else {
    result(vars) = value;
  }
  kernel_.output({role}, result, with_images(view));
}

}  // namespace poolgen::core
