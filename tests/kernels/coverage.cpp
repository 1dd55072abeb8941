// A problem or a shared case is tried on a target once all of its families list that target.
#include "tests/kernels/coverage.h"

#include <algorithm>

namespace poolgen::core {

const std::vector<FamilyRow> &family_table() {
  [[maybe_unused]] constexpr Target avx2 = Target::x86_avx2;
  [[maybe_unused]] constexpr Target avx512 = Target::x86_avx512;
  [[maybe_unused]] constexpr Target sse4 = Target::x86_sse4;
  [[maybe_unused]] constexpr Target neon = Target::arm_neon;
  [[maybe_unused]] constexpr Target opencl = Target::opencl;
  [[maybe_unused]] constexpr Target cuda = Target::cuda;
  // clang-format off
  static const std::vector<FamilyRow> table{
      {Family::windows, "windows", {avx2, avx512, sse4, neon, opencl, cuda}, 3,
       "max shape=1x9x9x64 layout=nhwc kernel=3 stride=2 pad=1"},
      {Family::shapes, "shapes", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "avg shape=1x4x6x6x64 layout=ndhwc kernel=2"},
      {Family::types, "types", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "avg shape=1x9x9x128 layout=nhwc dtype=u8 kernel=3 stride=1 pad=1"},
      {Family::indices, "indices", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "max shape=1x8x8x64 layout=nhwc kernel=2 indices=i64"},
      {Family::lp_subsample, "lp_subsample", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "lp shape=1x9x9x64 layout=nhwc kernel=3"},
      {Family::backward, "backward", {avx2, avx512, sse4, neon, opencl, cuda}, 2,
       "avg shape=1x8x8x64 layout=nhwc kernel=2 pass=backward"},
      {Family::unpool, "unpool", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "unpool shape=1x4x4x64 layout=nhwc kernel=2"},
      {Family::roi_align, "roi_align", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "roi_align shape=1x12x12x64 layout=nhwc output=3 samples=2"},
      {Family::roi_options, "roi_options", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "roi_align shape=1x12x12x64 layout=nhwc output=3 samples=2 roi_reduce=max"},
      {Family::roi_pool, "roi_pool", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "roi_pool shape=1x12x12x64 layout=nhwc output=3"},
      {Family::pyramid, "pyramid", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "roi_align shape=1x12x12x64 layout=nhwc output=3 samples=2 scale=0.25 levels=2"},
      {Family::filters, "filters", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "min shape=1x9x9x64 layout=nhwc kernel=3 stride=1 pad=1 pad_mode=wrap"},
      {Family::fused, "fused", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "avg shape=1x9x9x64 layout=nhwc kernel=3 pre={relu(x*gain[c])}"},
      {Family::rotated, "rotated", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "roi_align shape=1x12x12x64 layout=nhwc output=3 samples=2 rotated=true"},
      {Family::volumes, "volumes", {avx2, avx512, sse4, neon, opencl, cuda}, 1,
       "roi_align shape=1x6x12x12x64 layout=ndhwc output=3 samples=2"},
  };
  // clang-format on
  return table;
}

std::optional<Family> family_named(const std::string &name) {
  for (const FamilyRow &row : family_table()) {
    if (row.name == name) return row.family;
  }
  return std::nullopt;
}

Families families_on(Target target) {
  Families families;
  for (const FamilyRow &row : family_table()) {
    if (std::count(row.targets.begin(), row.targets.end(), target) > 0) families.insert(row.family);
  }
  return families;
}

std::string test_name_of(Target target) {
  std::string name = name_of(target);
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

}  // namespace poolgen::core
