// An ONNX Runtime session with its inputs and outputs bound to the benchmark's own buffers.
#if __has_include(<onnxruntime_cxx_api.h>)  // the linters run without the peers
#include <onnxruntime_cxx_api.h>

#include "job.h"

namespace poolgen::peers {
namespace {

const Ort::Env &environment() {
  // Never destroyed, since a job may outlive static objects when Python exits.
  static const auto *env = new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "peers");
  return *env;
}

Ort::Value wrap(const Ort::TypeInfo &type, void *data) {
  const auto tensor = type.GetTensorTypeAndShapeInfo();
  const auto shape = tensor.GetShape();
  // The size is only checked to be enough, and no element has more than eight bytes.
  return Ort::Value::CreateTensor(Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault),
                                  data, tensor.GetElementCount() * sizeof(double), shape.data(),
                                  shape.size(), tensor.GetElementType());
}

class OrtJob : public Job {
 public:
  // The operands are the model's inputs, then its outputs.
  OrtJob(Ort::Session session, void *const *operands) : session_(std::move(session)) {
    size_t index = 0;
    for (const auto &name : session_.GetInputNames()) {
      binding_.BindInput(name.c_str(), wrap(session_.GetInputTypeInfo(index++), *operands++));
    }
    index = 0;
    for (const auto &name : session_.GetOutputNames()) {
      binding_.BindOutput(name.c_str(), wrap(session_.GetOutputTypeInfo(index++), *operands++));
    }
  }

  void run() override { session_.Run(options_, binding_); }

 private:
  Ort::Session session_;
  Ort::IoBinding binding_{session_};
  Ort::RunOptions options_;
};

}  // namespace

extern "C" Job *make_job(const char *model, int64_t model_bytes, int64_t optimise,
                         void *const *operands, int64_t threads, Outcome *outcome) {
  return guarded(outcome, [&] {
    const Ort::Env &env = environment();
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(static_cast<int>(threads));
    options.SetGraphOptimizationLevel(optimise ? ORT_ENABLE_ALL : ORT_DISABLE_ALL);
    try {
      return new OrtJob(Ort::Session(env, model, model_bytes, options), operands);
    } catch (const Ort::Exception &error) {
      if (error.GetOrtErrorCode() == ORT_NOT_IMPLEMENTED) throw Unsupported(error.what());
      throw;
    }
  });
}

extern "C" const char *peer_version() {
  return OrtGetApiBase()->GetVersionString();
}

}  // namespace poolgen::peers
#endif
