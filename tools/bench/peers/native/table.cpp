// The only kernel of a generated library, called through its table, so that a program for another
// architecture needs no build of the runtime.
#include <poolgen_library.h>

#include <vector>

#include "job.h"

extern "C" const poolgen_library *compared_library();

namespace poolgen::peers {
namespace {

class TableJob : public Job {
 public:
  TableJob(int64_t boxes, void *const *operands) : boxes_(boxes), operands_(operands) {}

  void run() override {
    const int32_t status = kernel_.run_tasks(operands_, scratch_.data(), &boxes_, 0, INT32_MAX);
    if (status != POOLGEN_OK) throw std::runtime_error("status " + std::to_string(status));
  }

 private:
  const poolgen_kernel &kernel_ = *compared_library()->kernels[0];
  std::vector<char> scratch_ = std::vector<char>(kernel_.scratch_bytes);
  int64_t boxes_;
  void *const *operands_;
};

}  // namespace

extern "C" Job *make_job(const Layer *layer, void *const *operands, int64_t /*threads*/,
                         Outcome *outcome) {
  return guarded(outcome, [&] { return new TableJob(layer->boxes, operands); });
}

}  // namespace poolgen::peers
