// oneDNN's pooling primitive, made once, on the benchmark's own buffers.
#if __has_include(<oneapi/dnnl/dnnl.hpp>)  // the linters run without the peers
#include <oneapi/dnnl/dnnl.hpp>
#include <vector>

#include "job.h"

namespace poolgen::peers {
namespace {

using dnnl::memory;

memory::dims spatial(const Layer &layer, const int64_t (&axes)[3]) {
  return {axes + 3 - layer.rank, axes + 3};
}

memory::desc describe(const Layer &layer, int64_t batch, memory::dims extents, Type type) {
  using Tag = memory::format_tag;
  using Data = memory::data_type;
  const Tag tags[2][3] = {{Tag::ncw, Tag::nchw, Tag::ncdhw}, {Tag::nwc, Tag::nhwc, Tag::ndhwc}};
  const Data types[] = {Data::f32, Data::f16, Data::bf16, Data::u8, Data::s8};
  extents.insert(extents.begin(), {batch, layer.channels});
  return {extents, types[static_cast<int>(type)], tags[layer.channels_last][layer.rank - 1]};
}

dnnl::algorithm algorithm_of(const Layer &layer) {
  if (layer.kind == Kind::max) return dnnl::algorithm::pooling_max;
  // A subsample's sum is a mean times the whole window's size.
  return layer.counts_padding || layer.kind == Kind::subsample
             ? dnnl::algorithm::pooling_avg_include_padding
             : dnnl::algorithm::pooling_avg_exclude_padding;
}

// The operands are x, y forward; x, weight, bias, y for subsample; and x, dy, dx backward.
class OneDnnJob : public Job {
 public:
  OneDnnJob(const Layer &layer, void *const *operands) {
    const auto x = describe(layer, layer.batch, spatial(layer, layer.input), layer.type);
    const auto y = describe(layer, layer.batch, spatial(layer, layer.output), layer.type);
    const auto stride = spatial(layer, layer.stride);
    const auto kernel = spatial(layer, layer.kernel);
    const auto before = spatial(layer, layer.pad_before);
    const auto after = spatial(layer, layer.pad_after);
    auto gaps = spatial(layer, layer.dilation);
    for (auto &gap : gaps) --gap;

    dnnl::primitive_attr attributes;
    if (layer.kind == Kind::subsample) attributes.set_post_ops(weight_and_bias(layer, operands));
    const dnnl::pooling_forward::primitive_desc forward(
        engine_,
        layer.backward ? dnnl::prop_kind::forward_training : dnnl::prop_kind::forward_inference,
        algorithm_of(layer), x, y, stride, kernel, gaps, before, after, attributes, true);
    if (!forward) throw Unsupported("no primitive");
    primitive_ = dnnl::pooling_forward(forward);
    bind(DNNL_ARG_SRC, x, operands[0]);
    if (!layer.backward) {
      bind(DNNL_ARG_DST, y, operands[layer.kind == Kind::subsample ? 3 : 1]);
      return;
    }

    // The gradient reads the winners that oneDNN's own forward pass has saved.
    bind(DNNL_ARG_DST, y, DNNL_MEMORY_ALLOCATE);
    bind(DNNL_ARG_WORKSPACE, forward.workspace_desc(), DNNL_MEMORY_ALLOCATE);
    OneDnnJob::run();
    const dnnl::pooling_backward::primitive_desc backward(engine_, algorithm_of(layer), x, y,
                                                          stride, kernel, gaps, before, after,
                                                          forward, attributes, true);
    if (!backward) throw Unsupported("no primitive");
    primitive_ = dnnl::pooling_backward(backward);
    arguments_.erase(arguments_.begin(), arguments_.begin() + 2);
    bind(DNNL_ARG_DIFF_DST, y, operands[1]);
    bind(DNNL_ARG_DIFF_SRC, x, operands[2]);
  }

  // The C call, because the C++ one copies its arguments into a new vector each time.
  void run() override {
    const int count = static_cast<int>(arguments_.size());
    dnnl::error::wrap_c_api(
        dnnl_primitive_execute(primitive_.get(), stream_.get(), count, arguments_.data()),
        "the primitive failed");
    stream_.wait();
  }

 private:
  void bind(int role, const memory::desc &desc, void *data) {
    if (desc.is_zero()) return;
    arguments_.push_back({role, memories_.emplace_back(desc, engine_, data).get()});
  }

  dnnl::post_ops weight_and_bias(const Layer &layer, void *const *operands) {
    if (layer.backward || layer.type != Type::f32) throw Unsupported("forward f32 only");
    const auto taps = static_cast<float>(layer.kernel[0] * layer.kernel[1] * layer.kernel[2]);
    const auto *weight = static_cast<const float *>(operands[1]);
    for (int64_t c = 0; c < layer.channels; ++c) scaled_weight_.push_back(weight[c] * taps);
    const auto per_channel = describe(layer, 1, memory::dims(layer.rank, 1), Type::f32);
    dnnl::post_ops steps;
    steps.append_binary(dnnl::algorithm::binary_mul, per_channel);
    steps.append_binary(dnnl::algorithm::binary_add, per_channel);
    bind(DNNL_ARG_ATTR_MULTIPLE_POST_OP(0) | DNNL_ARG_SRC_1, per_channel, scaled_weight_.data());
    bind(DNNL_ARG_ATTR_MULTIPLE_POST_OP(1) | DNNL_ARG_SRC_1, per_channel, operands[2]);
    return steps;
  }

  dnnl::engine engine_{dnnl::engine::kind::cpu, 0};
  dnnl::stream stream_{engine_};
  dnnl::primitive primitive_;
  std::vector<float> scaled_weight_;
  std::vector<memory> memories_;
  std::vector<dnnl_exec_arg_t> arguments_;
};

}  // namespace

// oneDNN takes its number of threads from OpenMP, which it shares with PyTorch.
extern "C" Job *make_job(const Layer *layer, void *const *operands, int64_t /*threads*/,
                         Outcome *outcome) {
  return guarded(outcome, [&] { return new OneDnnJob(*layer, operands); });
}

extern "C" const char *peer_version() {
  static const std::string version = std::to_string(dnnl_version()->major) + "." +
                                     std::to_string(dnnl_version()->minor) + "." +
                                     std::to_string(dnnl_version()->patch);
  return version.c_str();
}

}  // namespace poolgen::peers
#endif
