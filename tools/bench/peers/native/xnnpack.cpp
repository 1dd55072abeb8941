// XNNPACK's channels-last pooling operators, created, reshaped and set up once.
#if __has_include(<xnnpack.h>)  // the linters run without the peers
#include <xnnpack.h>

#include <cmath>
#include <memory>
#include <vector>

#include "job.h"

namespace poolgen::peers {
namespace {

void check(xnn_status status) {
  if (status == xnn_status_success) return;
  const std::string message = "XNNPACK's status is " + std::to_string(status);
  // It calls some windows that it lacks invalid, such as those of one tap.
  if (status == xnn_status_unsupported_parameter || status == xnn_status_unsupported_hardware ||
      status == xnn_status_invalid_parameter) {
    throw Unsupported(message);
  }
  throw std::runtime_error(message);
}

class XnnpackJob : public Job {
 public:
  XnnpackJob(const Layer &layer, void *x, void *y, int64_t threads)
      : layer_(layer), x_(x), y_(y), pool_(threads > 1 ? pthreadpool_create(threads) : nullptr) {
    if (xnn_initialize(nullptr) != xnn_status_success) throw std::runtime_error("cannot start");
    if (!layer.channels_last || layer.backward || layer.rank == 3 || layer.type == Type::bf16) {
      throw Unsupported("no such operator");
    }
    if (layer.kind == Kind::max) {
      prepare_max();
    } else if (layer.kind != Kind::avg) {
      throw Unsupported("no such operator");
    } else if (is_global()) {
      prepare_mean();
    } else {
      prepare_average();
    }
  }

  void run() override { check(xnn_run_operator(operator_.get(), pool_.get())); }

 private:
  struct Free {
    void operator()(xnn_operator_t op) const { xnn_delete_operator(op); }
    void operator()(pthreadpool_t pool) const { pthreadpool_destroy(pool); }
  };

  bool is_padded() const {
    return layer_.pad_before[1] || layer_.pad_before[2] || layer_.pad_after[1] ||
           layer_.pad_after[2];
  }

  bool is_global() const {
    return !is_padded() && layer_.kernel[1] == layer_.input[1] &&
           layer_.kernel[2] == layer_.input[2];
  }

  template <typename Create, typename... Options>
  void create_window(Create create, Options... options) {
    xnn_operator_t op = nullptr;
    check(create(layer_.pad_before[1], layer_.pad_after[2], layer_.pad_after[1],
                 layer_.pad_before[2], layer_.kernel[1], layer_.kernel[2], layer_.stride[1],
                 layer_.stride[2], options..., 0, &op));
    operator_.reset(op);
  }

  template <typename Reshape, typename... Workspace>
  void reshape_window(Reshape reshape, Workspace... workspace) {
    check(reshape(operator_.get(), layer_.batch, layer_.input[1], layer_.input[2], layer_.channels,
                  layer_.channels, layer_.channels, workspace..., nullptr, nullptr, pool_.get()));
  }

  void *workspace() {
    workspace_.resize(workspace_bytes_ + workspace_alignment_ + XNN_EXTRA_BYTES);
    void *start = workspace_.data();
    size_t room = workspace_.size();
    return std::align(workspace_alignment_, workspace_bytes_, start, room);
  }

  template <typename T, typename Create, typename Reshape, typename Limit>
  void max(Create create, Reshape reshape, xnn_status (*setup)(xnn_operator_t, const T *, T *),
           Limit lowest, Limit highest) {
    create_window(create, layer_.dilation[1], layer_.dilation[2], lowest, highest);
    reshape_window(reshape);
    check(setup(operator_.get(), static_cast<const T *>(x_), static_cast<T *>(y_)));
  }

  void prepare_max() {
    if (layer_.type == Type::f32) {
      max(xnn_create_max_pooling2d_nhwc_f32, xnn_reshape_max_pooling2d_nhwc_f32,
          xnn_setup_max_pooling2d_nhwc_f32, -INFINITY, INFINITY);
    } else if (layer_.type == Type::f16) {
      max(xnn_create_max_pooling2d_nhwc_f16, xnn_reshape_max_pooling2d_nhwc_f16,
          xnn_setup_max_pooling2d_nhwc_f16, -INFINITY, INFINITY);
    } else if (layer_.type == Type::u8) {
      max(xnn_create_max_pooling2d_nhwc_u8, xnn_reshape_max_pooling2d_nhwc_u8,
          xnn_setup_max_pooling2d_nhwc_u8, 0, 255);
    } else {
      max(xnn_create_max_pooling2d_nhwc_s8, xnn_reshape_max_pooling2d_nhwc_s8,
          xnn_setup_max_pooling2d_nhwc_s8, -128, 127);
    }
  }

  // Its f32 average never counts padding, its u8 average always does, and its f16 one sums in f16.
  void prepare_average() {
    if (layer_.type == Type::f32 && !layer_.counts_padding) {
      create_window(xnn_create_average_pooling2d_nhwc_f32, -INFINITY, INFINITY);
      reshape_window(xnn_reshape_average_pooling2d_nhwc_f32, &workspace_bytes_,
                     &workspace_alignment_);
      check(xnn_setup_average_pooling2d_nhwc_f32(
          operator_.get(), workspace(), static_cast<const float *>(x_), static_cast<float *>(y_)));
    } else if (layer_.type == Type::u8 && (layer_.counts_padding || !is_padded())) {
      create_window(xnn_create_average_pooling2d_nhwc_qu8, layer_.zero_point, 1.0F,
                    layer_.zero_point, 1.0F, 0, 255);
      reshape_window(xnn_reshape_average_pooling2d_nhwc_qu8, &workspace_bytes_,
                     &workspace_alignment_);
      check(xnn_setup_average_pooling2d_nhwc_qu8(operator_.get(), workspace(),
                                                 static_cast<const uint8_t *>(x_),
                                                 static_cast<uint8_t *>(y_)));
    } else {
      throw Unsupported("no such average");
    }
  }

  void prepare_mean() {
    const xnn_datatype types[] = {xnn_datatype_fp32, xnn_datatype_fp16, xnn_datatype_invalid,
                                  xnn_datatype_quint8, xnn_datatype_qint8};
    const xnn_quantization_params codes{static_cast<int32_t>(layer_.zero_point), 1};
    xnn_operator_t op = nullptr;
    check(xnn_create_reduce_nd(xnn_reduce_mean, types[static_cast<int>(layer_.type)], &codes,
                               &codes, 0, &op));
    operator_.reset(op);
    const int64_t axis = 1;
    const size_t shape[] = {static_cast<size_t>(layer_.batch),
                            static_cast<size_t>(layer_.input[1] * layer_.input[2]),
                            static_cast<size_t>(layer_.channels)};
    check(xnn_reshape_reduce_nd(op, 1, &axis, 3, shape, &workspace_bytes_, &workspace_alignment_,
                                pool_.get()));
    // Given a workspace, it sums there and then converts, which it cannot do from f32 to f32.
    check(xnn_setup_reduce_nd(op, layer_.type == Type::f32 ? nullptr : workspace(), x_, y_));
  }

  Layer layer_;
  void *x_;
  void *y_;
  std::unique_ptr<pthreadpool, Free> pool_;
  std::unique_ptr<xnn_operator, Free> operator_;
  size_t workspace_bytes_ = 0;
  size_t workspace_alignment_ = 1;
  std::vector<char> workspace_;
};

}  // namespace

extern "C" Job *make_job(const Layer *layer, void *const *operands, int64_t threads,
                         Outcome *outcome) {
  return guarded(outcome,
                 [&] { return new XnnpackJob(*layer, operands[0], operands[1], threads); });
}

}  // namespace poolgen::peers
#endif
