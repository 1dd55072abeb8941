#include "runtime/operands.h"

#include "runtime/numbers.h"

namespace poolgen::core {
namespace {

using LevelNames = std::array<const char *, max_levels>;
constexpr LevelNames x_names{"x", "x1", "x2", "x3", "x4", "x5", "x6", "x7"};
constexpr LevelNames dx_names{"dx", "dx1", "dx2", "dx3", "dx4", "dx5", "dx6", "dx7"};

// Collects a problem's operands in order: inputs, then after start_outputs() the outputs.
class OperandList {
 public:
  explicit OperandList(const Problem &problem) : problem_(problem) {}

  void start_outputs() { is_output_ = true; }

  void add_like_x(const LevelNames &names) {
    const Shape &shape = problem_.shape;
    add_image(names[0], problem_.op.type, shape.batch, shape.spatial);
    for (int level = 1; level < shape.levels; ++level) {
      const auto [height, width] = shape.level_extents[level];
      add_image(names[level], problem_.op.type, shape.batch, {height, width, 1});
    }
  }

  void add_like_y(const char *name) { add_like_y(name, problem_.op.type); }

  void add_any_indices() {
    const IndexOptions &indices = problem_.op.indices;
    if (!indices.present) return;
    if (problem_.op.kind == Kind::unpool) {
      add_image("indices", indices.type, problem_.shape.batch, problem_.shape.spatial);
    } else {
      add_like_y("indices", indices.type);
    }
  }

  void add_any_rois() {
    if (is_roi(problem_.op.kind))
      add({"rois", DataType::f32, is_output_, 2, {box_count_extent, 5}});
  }

  void add_per_channel(const char *name) {
    add({name, problem_.op.type, is_output_, 1, {problem_.shape.channels}});
  }

  const Operands &operands() const { return operands_; }

 private:
  void add(const Operand &operand) { operands_.items[operands_.count++] = operand; }

  void add_like_y(const char *name, DataType type) {
    Extents spatial{};
    for (int axis = 0; axis < problem_.shape.rank; ++axis) {
      spatial[axis] = output_extent(problem_, axis);
    }
    const int64_t images = is_roi(problem_.op.kind) ? box_count_extent : problem_.shape.batch;
    add_image(name, type, images, spatial);
  }

  void add_image(const char *name, DataType type, int64_t images, const Extents &spatial) {
    Operand operand{name, type, is_output_, 0, {}};
    const auto append = [&](int64_t extent) { operand.extents[operand.rank++] = extent; };
    append(images);
    if (problem_.op.layout != Layout::channels_last) append(planes_per_image(problem_));
    for (int axis = 0; axis < problem_.shape.rank; ++axis) append(spatial[axis]);
    if (problem_.op.layout != Layout::channels_first) append(adjacent_channels(problem_));
    add(operand);
  }

  const Problem &problem_;
  Operands operands_;
  bool is_output_ = false;
};

void list_forward(const Op &op, OperandList &list) {
  list.add_like_x(x_names);
  list.add_any_rois();
  if (op.kind == Kind::subsample) {
    list.add_per_channel("weight");
    list.add_per_channel("bias");
  }
  if (op.kind == Kind::unpool) list.add_any_indices();
  list.start_outputs();
  list.add_like_y("y");
  if (op.kind != Kind::unpool) list.add_any_indices();
}

void list_backward(const Op &op, OperandList &list) {
  const bool finds_winners = op.kind == Kind::max && !op.indices.present;
  if (finds_winners || op.kind == Kind::lp || op.kind == Kind::subsample) list.add_like_x(x_names);
  if (op.kind == Kind::lp) list.add_like_y("y");
  if (op.kind == Kind::subsample) list.add_per_channel("weight");
  list.add_like_y("dy");
  list.add_any_rois();
  list.add_any_indices();
  list.start_outputs();
  list.add_like_x(dx_names);
  if (op.kind == Kind::subsample) {
    list.add_per_channel("dweight");
    list.add_per_channel("dbias");
  }
}

}  // namespace

Operands operands_of(const Problem &problem) {
  OperandList list(problem);
  if (problem.op.pass == Pass::forward) {
    list_forward(problem.op, list);
  } else {
    list_backward(problem.op, list);
  }
  return list.operands();
}

int64_t element_count(const Operand &operand, int64_t boxes) {
  int64_t count = 1;
  for (int axis = 0; axis < operand.rank; ++axis) {
    const int64_t extent = operand.extents[axis];
    count = saturating_product(count, extent == box_count_extent ? boxes : extent);
  }
  return count;
}

}  // namespace poolgen::core
