// Each size has one aim, such as a width. Its other numbers are random, and small.
#include "tools/check/reference/random_sizes.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <stdexcept>

#include "runtime/problem/extents.h"
#include "tools/check/reference/evaluation.h"
#include "tools/check/reference/random.h"

namespace poolgen::core {
namespace {

// In elements and taps, of which the reference takes some tens of millions a second.
constexpr double work_per_size = 150e3;
constexpr double work_on_ordinary_sizes = 20e6;
constexpr double work_per_large_size = 24e6;

constexpr int64_t usual_boxes = 40;

double work_of(const Problem &problem) {
  double work = 0;
  for (const Operand &operand : operands_of(problem)) {
    work += static_cast<double>(element_count(operand, usual_boxes));
  }
  const auto volume = [](const reference::Point &p) {
    return static_cast<double>(reference::volume(p));
  };
  const double outputs = volume(reference::output_extents(problem));
  const double cells = std::min(volume(reference::input_extents(problem)), 1000.0);
  const double taps = problem.op.has(Trait::boxes)
                          ? usual_boxes * ((1 << 2 * problem.shape.rank) * outputs + cells)
                          : static_cast<double>(problem.shape.batch) * outputs *
                                volume(reference::kernel_extents(problem));
  return work + taps * static_cast<double>(problem.shape.channels) / 4;
}

// What a size is for. A 0 leaves the number to chance.
struct Aim {
  enum class Gaps { any, none, vast };

  int64_t batch = -1;  // here -1 does
  int64_t channels = 0;
  Extents windows{};  // along each axis; elements, where there are no sliding windows
  int taps = 0;       // of an open window, along the last axis
  int stride = 0;
  int tile = 0;  // an open window's size and stride on every axis, with no pads and a ceiling
  Gaps gaps = Gaps::any;
  bool is_least = false;
};

class SizeDrawer {
 public:
  SizeDrawer(const Problem &problem, uint64_t seed) : problem_(problem), random_(seed) {}

  Random &random() { return random_; }

  // Nothing, if the problem has no such size.
  std::optional<SizedProblem> draw(const Aim &aim) {
    constexpr int tries = 12;
    std::optional<SizedProblem> cheapest;
    for (int tried = 0; tried < tries; ++tried) {
      const SizeNumbers numbers =
          draw_numbers(aim, aim.is_least ? 1 + tried / 4 : std::max(1, 6 - tried));
      try {
        SizedProblem sized = at_size(problem_, format_size(problem_, numbers));
        if (!cheapest || work_of(sized.problem) < work_of(cheapest->problem)) cheapest = sized;
        if (work_of(sized.problem) <= work_per_size) break;
      } catch (const SizeNotServed &) {
        if (*numbers.ends == 0) throw;  // numbers for the `?`s alone must be served
      } catch (const std::invalid_argument &) {
        continue;  // such as a window that fits nowhere, or too many places for the index type
      }
    }
    if (!cheapest || !problem_.strided) return cheapest;
    return at_size(problem_, cheapest->size + draw_strides(cheapest->problem, aim.gaps));
  }

 private:
  // `room` bounds the numbers that the aim leaves free.
  SizeNumbers draw_numbers(const Aim &aim, int64_t room) {
    SizeNumbers numbers(problem_);
    Shape &shape = numbers.shape;
    const bool is_roomy = room > 4 && random_.one_in(3);
    shape.batch = aim.batch >= 0 ? aim.batch : random_.integer(1, (room + 1) / 2);
    shape.channels = aim.channels > 0 ? aim.channels : random_.integer(1, is_roomy ? 70 : room);
    if (problem_.op.layout == Layout::blocked8 || problem_.op.layout == Layout::blocked16) {
      const int64_t block = adjacent_channels(problem_);
      shape.channels = (shape.channels + block - 1) / block * block;
    }
    if (!aim.is_least && random_.one_in(3)) {
      numbers.ends = random_.pick(
          {"rounding=ceil", "rounding=ceil", "rounding=ceil_keep", "same=upper", "same=lower"});
    }
    if (aim.tile > 0) numbers.ends = "rounding=ceil";
    numbers.lists_levels = random_.one_in(2);
    const Random before_windows = random_;
    const bool is_square = random_.one_in(2);
    for (int axis = 0; axis < shape.rank; ++axis) {
      const bool is_last = axis + 1 == shape.rank;
      Random same_draws = before_windows;
      draw_window(axis, aim, room, is_square ? same_draws : random_, numbers.window[axis]);
      const int64_t most = is_last && room > 4 && random_.one_in(3) ? 40 : room;
      const int64_t windows = aim.windows[axis] > 0 ? aim.windows[axis] : random_.integer(1, most);
      if (problem_.open.axes[axis].input) {
        shape.spatial[axis] = input_for(windows, numbers.window[axis], aim.is_least && room == 1);
      }
      const WindowAxis &window = numbers.window[axis];
      numbers.output[axis] =
          std::max<int64_t>(1, shape.spatial[axis] * (has_window(problem_.op) ? window.stride : 2) +
                                   random_.integer(-2, 2));
    }
    for (auto &level : shape.level_extents) {
      level = {random_.integer(1, room), random_.integer(1, 4 * room)};
    }
    return numbers;
  }

  void draw_window(int axis, const Aim &aim, int64_t room, Random &random,
                   WindowAxis &window) const {
    const OpenAxis &open = problem_.open.axes[axis];
    const bool is_last = axis + 1 == problem_.shape.rank;
    const auto size = static_cast<int>(random.one_in(4) ? random.integer(1, 2 * room + 2)
                                                        : random.integer(1, room / 2 + 1));
    const int stride = random.pick({1, 1, 1, 2, 2, 2, 3, 4, 5, size});
    const int dilation = random.pick({1, 1, 1, 1, 1, 2, 3});
    if (open.size) window.size = aim.taps > 0 && is_last ? aim.taps : size;
    if (open.stride) window.stride = aim.stride > 0 ? aim.stride : stride;
    if (open.dilation) window.dilation = aim.taps > 0 ? 1 : dilation;
    if (aim.tile > 0) {
      if (open.size) window.size = aim.tile;
      if (open.stride) window.stride = aim.tile;
      if (open.dilation) window.dilation = 1;
      if (open.pads) window.pad_before = window.pad_after = 0;
    }
    if (!open.pads || (aim.tile > 0 && !keeps_shape(problem_.op))) return;
    const auto pad = [&] {
      const int64_t span = window.span();
      return static_cast<int>(random.pick({int64_t{0}, span / 2, random.integer(0, span - 1)}));
    };
    window.pad_before = pad();
    window.pad_after = random.one_in(3) ? pad() : window.pad_before;
    if (keeps_shape(problem_.op)) {
      window.pad_after = static_cast<int>(window.span() - 1 - window.pad_before);
    } else if (problem_.op.pad_mode != PadMode::none && random.one_in(4)) {
      (random.one_in(2) ? window.pad_before : window.pad_after) += random.pick({1, 3, 9});
    }
  }

  int64_t input_for(int64_t windows, const WindowAxis &window, bool is_least) {
    const Op &op = problem_.op;
    if (!has_window(op) || op.kind == Kind::unpool || problem_.open.global) return windows;
    const int64_t spare = is_least ? 0 : random_.integer(0, window.stride - 1);
    const int64_t first =
        problem_.open.same != Same::none ? 1 : window.span() - window.pad_before - window.pad_after;
    return std::max<int64_t>(1, first + (windows - 1) * window.stride + spare);
  }

  // Kernels tell dense images, planes and rows from others, so gaps on a single axis matter most.
  std::string draw_strides(const Problem &fixed, Aim::Gaps gaps) {
    if (gaps == Aim::Gaps::none) return "";
    const auto draw_axes = [&] {
      const uint64_t one = uint64_t{1} << random_.integer(0, fixed.shape.rank);
      return random_.pick({uint64_t{0}, uint64_t{1}, one, one, random_.bits(), random_.bits()});
    };
    const uint64_t common_axes = draw_axes();
    const bool are_alike = random_.one_in(2);
    std::string text;
    for (const Operand &operand : operands_of(fixed)) {
      if (!is_image(operand)) continue;
      const uint64_t axes = are_alike ? common_axes : draw_axes();
      Strides strides = draw_gaps(operand, axes);
      if (gaps == Aim::Gaps::vast) {
        if (operand.extents[0] != box_count_extent) strides[0] += int64_t{1} << 32;
      } else if (random_.one_in(8)) {
        strides = draw_order(operand);
      } else if (!operand.is_output && random_.one_in(10)) {  // as after a broadcast or an unfold
        strides[random_.integer(0, operand.rank - 2)] = random_.pick({0, 0, 1});
      } else if (axes == 0) {
        continue;
      }
      text += std::string(" ") + operand.name + "_strides=" + format_shape(strides);
    }
    return text;
  }

  Strides draw_gaps(const Operand &operand, uint64_t axes) {
    const std::vector<int64_t> shape = shape_of(operand, usual_boxes);
    // With whole pages between them, the pieces of an output get guard pages of their own.
    const int64_t page = 4096 / element_bytes(operand.type);
    const bool is_paged = operand.is_output && random_.one_in(3);
    Strides strides(operand.rank - 1);
    int64_t span = shape.back();
    for (int axis = operand.rank - 2; axis >= 0; --axis) {
      int64_t pieces = 1;
      for (int outer = 0; outer <= axis; ++outer) pieces *= shape[outer];
      // Wide gaps between many short pieces would take more memory than they are worth.
      const int64_t gap = random_.pick<int64_t>({1, 1, 2, 3, 8, 17, 64});
      if ((axes >> axis & 1) != 0) {
        span += is_paged && pieces <= 64 ? 2 * page - span % page : pieces > 1e5 ? 1 : gap;
      }
      strides[axis] = span;
      span *= shape[axis];
    }
    return strides;
  }

  // As after a transposition. The boxes stay outermost, since their number varies.
  Strides draw_order(const Operand &operand) {
    std::vector<int> order;
    const int first = operand.extents[0] == box_count_extent ? 1 : 0;
    for (int axis = first; axis < operand.rank - 1; ++axis) {
      order.insert(order.begin() + random_.integer(0, axis - first), axis);
    }
    if (first == 1) order.push_back(0);
    Strides strides(operand.rank - 1);
    int64_t span = operand.extents[operand.rank - 1];
    for (const int axis : order) {
      strides[axis] = span;
      span *= std::max<int64_t>(operand.extents[axis], 1);
    }
    return strides;
  }

  const Problem &problem_;
  Random random_;
};

// Every count up to a little over the widest vector, then those around its multiples.
std::vector<int64_t> counts_around_vectors() {
  std::vector<int64_t> counts;
  for (int64_t count = 1; count <= 70; ++count) counts.push_back(count);
  counts.insert(counts.end(), {95, 96, 97, 127, 128, 129, 131, 200, 255, 256, 257, 260, 513});
  return counts;
}

template <typename Set>
Aim aim(Set set) {
  Aim made;
  set(made);
  return made;
}

std::vector<Aim> essential_aims(const Problem &problem) {
  std::vector<Aim> aims{aim([](Aim &a) { a.is_least = true, a.gaps = Aim::Gaps::none; }),
                        aim([](Aim &a) { a.batch = 0; }), aim([](Aim &a) { a.batch = 3; })};
  aims.push_back(
      aim([&](Aim &a) { a.batch = 1, a.channels = 67, a.windows[problem.shape.rank - 1] = 67; }));
  return aims;
}

std::vector<Aim> ordinary_aims(const Problem &problem) {
  const int last = problem.shape.rank - 1;
  const Open &open = problem.open;
  std::vector<Aim> aims(problem.strided ? 32 : 16);
  for (const int64_t count : counts_around_vectors()) {
    if (open.channels) aims.push_back(aim([&](Aim &a) { a.channels = count; }));
    if (open.batch && count < 20) aims.push_back(aim([&](Aim &a) { a.batch = count; }));
    for (int axis = 0; axis <= last; ++axis) {
      if (!open.axes[axis].input || (axis < last && count > 20 && count % 16 != 1)) continue;
      aims.push_back(aim([&](Aim &a) { a.windows[axis] = count; }));
    }
    for (int stride = 1; stride <= 2 && open.axes[last].stride; ++stride) {
      aims.push_back(aim([&](Aim &a) { a.windows[last] = count, a.stride = stride; }));
    }
    if (open.axes[last].size && count < 34) {
      aims.push_back(aim([&](Aim &a) { a.taps = static_cast<int>(count); }));
    }
  }
  // Kernels have cases for such windows, which chance would seldom give a last partial one.
  for (int tile = 2; tile <= 4 && open.axes[last].size && open.axes[last].pads; ++tile) {
    for (const int64_t count : {5, 9, 17, 40}) {
      aims.push_back(aim([&](Aim &a) { a.tile = tile, a.windows[last] = count; }));
    }
  }
  return aims;
}

std::vector<Aim> large_aims(const Problem &problem, Random &random) {
  const int last = problem.shape.rank - 1;
  const Open &open = problem.open;
  const auto over = [&](int64_t count) { return count + random.integer(1, count / 8); };
  std::vector<Aim> aims;
  if (open.channels) aims.push_back(aim([&](Aim &a) { a.channels = over(4096); }));
  if (open.batch) aims.push_back(aim([&](Aim &a) { a.batch = over(256); }));
  for (int axis = 0; axis <= last; ++axis) {
    if (!open.axes[axis].input) continue;
    aims.push_back(aim([&](Aim &a) { a.windows[axis] = over(axis == last ? 4096 : 512); }));
  }
  for (int stride = 1; stride <= 2 && open.axes[last].stride; ++stride) {
    aims.push_back(aim([&](Aim &a) { a.windows[last] = over(4096), a.stride = stride; }));
  }
  // A long sum loses precision unless it is made in parts.
  const bool has_long_windows = open.global || problem.op.adaptive;
  for (const double taps : {512.0, 20e3, 300e3}) {
    const auto side = static_cast<int64_t>(std::pow(taps, 1.0 / problem.shape.rank)) + 1;
    if (has_long_windows || taps == 20e3) {
      aims.push_back(aim([&](Aim &a) { a.windows = {over(side + 8), side, side}; }));
    }
    if (has_long_windows) {
      aims.push_back(aim([&](Aim &a) { a.windows[last] = over(static_cast<int64_t>(taps)); }));
    }
    if (open.axes[last].size) {
      aims.push_back(
          aim([&](Aim &a) { a.taps = static_cast<int>(over(static_cast<int64_t>(taps))); }));
    }
  }
  return aims;
}

}  // namespace

std::vector<SizedProblem> sizes_to_verify(const Problem &problem, uint64_t seed,
                                          const SizeBudget &budget) {
  if (!has_sizes(problem)) return {at_size(problem, "")};
  SizeDrawer drawer(problem, seed);
  std::set<std::string> seen;
  const auto draw_all = [&](const std::vector<Aim> &aims, double share) {
    std::vector<SizedProblem> drawn;
    for (const Aim &wanted : aims) {
      if (drawer.random().real(0, 1) >= share) continue;
      std::optional<SizedProblem> sized = drawer.draw(wanted);
      if (sized && seen.insert(sized->size).second) drawn.push_back(std::move(*sized));
    }
    return drawn;
  };

  std::vector<Aim> essential = essential_aims(problem);
  if (problem.strided && budget.allows_vast) {
    essential.push_back(aim([](Aim &a) { a.batch = 2, a.gaps = Aim::Gaps::vast; }));
  }
  std::vector<SizedProblem> sizes = draw_all(essential, 1);
  if (sizes.empty()) sizes.push_back(at_size(problem, ""));

  std::vector<SizedProblem> ordinary = draw_all(ordinary_aims(problem), budget.share);
  double work = 0;
  for (const SizedProblem &sized : ordinary) work += work_of(sized.problem);
  for (SizedProblem &sized : ordinary) {
    const bool is_kept = drawer.random().real(0, work) <= work_on_ordinary_sizes * budget.share &&
                         work_of(sized.problem) <= work_per_large_size * budget.share;
    if (is_kept) sizes.push_back(std::move(sized));
  }
  for (SizedProblem &sized : draw_all(large_aims(problem, drawer.random()), 1)) {
    if (work_of(sized.problem) <= work_per_large_size * budget.share * budget.share) {
      sizes.push_back(std::move(sized));
    }
  }
  return sizes;
}

}  // namespace poolgen::core
