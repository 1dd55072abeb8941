// Turns each of ONNX's one-node models into a problem line, and its tensors into operands.
#include "tests/support/shared_cases.h"

#ifdef ONNX_NAMESPACE
#include <onnx/onnx_pb.h>

#include <map>
#include <stdexcept>

namespace poolgen::core {
namespace {

template <typename Message>
Message read_message(const fs::path &path) {
  Message message;
  if (!message.ParseFromString(read_file(path))) {
    throw std::runtime_error("cannot parse " + path.string());
  }
  return message;
}

std::vector<Tensor> read_tensors(const fs::path &folder, const std::string &prefix) {
  const std::map<int, DataType> types{{onnx::TensorProto::FLOAT, DataType::f32},
                                      {onnx::TensorProto::UINT8, DataType::u8},
                                      {onnx::TensorProto::INT64, DataType::i64}};
  std::vector<Tensor> tensors;
  while (true) {
    const fs::path path =
        folder / "test_data_set_0" / (prefix + std::to_string(tensors.size()) + ".pb");
    if (!fs::exists(path)) return tensors;
    const auto proto = read_message<onnx::TensorProto>(path);
    tensors.push_back({types.at(proto.data_type()),
                       {proto.dims().begin(), proto.dims().end()},
                       proto.raw_data()});
  }
}

// Attributes as the text of a problem's values.
using Attributes = std::map<std::string, std::string>;

Attributes attributes_of(const onnx::NodeProto &node) {
  Attributes attributes;
  for (const onnx::AttributeProto &attribute : node.attribute()) {
    const std::vector<int64_t> list(attribute.ints().begin(), attribute.ints().end());
    if (attribute.name() == "pads") {
      const auto middle = list.begin() + attribute.ints_size() / 2;
      attributes["pads"] =
          format_shape({list.begin(), middle}) + " pad_end=" + format_shape({middle, list.end()});
    } else {
      attributes[attribute.name()] = attribute.has_s()   ? attribute.s()
                                     : attribute.has_i() ? std::to_string(attribute.i())
                                     : attribute.has_f() ? std::to_string(attribute.f())
                                                         : format_shape(list);
    }
  }
  return attributes;
}

// Inserting into a map keeps what is there, so it supplies ONNX's defaults.
std::string window_keys(Attributes attributes) {
  attributes.insert({"strides", "1"});
  const Attributes keys{{"kernel_shape", "kernel"},
                        {"strides", "stride"},
                        {"dilations", "dilation"},
                        {"pads", "pad"},
                        {"auto_pad", "same"},
                        {"ceil_mode", "ceil_mode"},
                        {"count_include_pad", "count_include_pad"},
                        {"p", "p"}};
  std::string text;
  for (const auto &[name, value] : attributes) {
    if (name == "storage_order") {
      text += value == "1" ? " index_order=column" : "";
    } else {
      text.append(" ").append(keys.at(name)).append("=").append(value);
    }
  }
  return text;
}

std::string adapt_roi_align(Attributes attributes, SharedCase &known) {
  attributes.insert({{"mode", "avg"}, {"coordinate_transformation_mode", "half_pixel"}});
  const Tensor &corners = known.inputs[1];
  Tensor rois = zero_tensor(DataType::f32, {corners.shape[0], 5});
  for (int64_t i = 0; i < rois.size(); ++i) {
    rois.set(i, i % 5 == 0 ? known.inputs[2].get(i / 5) : corners.get(i / 5 * 4 + i % 5 - 1));
  }
  known.inputs = {known.inputs[0], rois};
  return "roi_align output=" + attributes.at("output_height") + "x" +
         attributes.at("output_width") + " samples=" + attributes.at("sampling_ratio") +
         " scale=" + attributes.at("spatial_scale") +
         (attributes["coordinate_transformation_mode"] == "half_pixel" ? " aligned=true" : "") +
         (attributes["mode"] == "max" ? " roi_reduce=max_corner" : "");
}

// ONNX specifies indices into the output, whose size `output_shape` gives. Yet the one case that
// has it expects them decoded against the inferred 4x4, and y then extended with zeros to 5x5. So
// the case runs without that input, after a check that only zeros are cut from its answer.
void drop_output_shape(SharedCase &known) {
  known.inputs.pop_back();
  const Tensor extended = known.outputs[0];
  Tensor &y = known.outputs[0] = zero_tensor(extended.type, {1, 1, 4, 4});
  for (int64_t i = 0; i < extended.size(); ++i) {
    if (i / 5 < 4 && i % 5 < 4) {
      y.set(i / 5 * 4 + i % 5, extended.get(i));
    } else if (extended.get(i) != 0) {
      throw std::runtime_error(known.name + " is no longer a 4x4 result extended with zeros");
    }
  }
}

// Gives the problem's line without its shape.
std::string adapt(const onnx::NodeProto &node, SharedCase &known) {
  Attributes attributes = attributes_of(node);
  const std::string &op = node.op_type();
  if (op == "GlobalMaxPool") return "max kernel=global";
  if (op == "GlobalAveragePool") return "avg kernel=global";
  if (op == "RoiAlign") return adapt_roi_align(attributes, known);
  if (op == "LpPool") return "lp lp_abs=true lp_scale=sum" + window_keys(attributes);
  if (op == "AveragePool") {
    attributes.insert({"count_include_pad", "0"});
    return "avg" + window_keys(attributes);
  }
  if (op == "MaxUnpool") {
    if (known.inputs.size() == 3) drop_output_shape(known);
    return "unpool index_scope=tensor" + window_keys(attributes);
  }
  if (op != "MaxPool") throw std::runtime_error(known.name + " has the unknown operator " + op);
  return (known.outputs.size() == 2 ? "max indices=i64 index_scope=tensor" : "max") +
         window_keys(attributes);
}

}  // namespace

std::vector<SharedCase> onnx_cases() {
  std::vector<SharedCase> cases;
  for (const fs::path &folder : case_folders("onnx-cases")) {
    SharedCase known{folder.filename(),
                     "",
                     false,
                     read_tensors(folder, "input_"),
                     read_tensors(folder, "output_"),
                     1e-3,
                     1e-7};
    known.problem =
        adapt(read_message<onnx::ModelProto>(folder / "model.onnx").graph().node(0), known);
    known.problem += " shape=" + format_shape(known.inputs[0].shape) +
                     (known.inputs[0].type == DataType::u8 ? " dtype=u8" : "");
    cases.push_back(std::move(known));
  }
  return cases;
}

}  // namespace poolgen::core

#else

std::vector<poolgen::core::SharedCase> poolgen::core::onnx_cases() {
  return {};
}

#endif
