// One list of fields for each message serves both directions. Every target is little-endian.
#include "tools/check/runner/protocol.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#define POOLGEN_FIELDS(Message, ...)             \
  template <typename Archive>                    \
  void serialize(Archive &archive, Message &m) { \
    archive(__VA_ARGS__);                        \
  }

namespace poolgen::simulator {
POOLGEN_FIELDS(Estimate, m.seconds, m.limit_seconds, m.binds, m.registers, m.blocks,
               m.warp_instructions)
}  // namespace poolgen::simulator

namespace poolgen::core {

POOLGEN_FIELDS(Tensor, m.type, m.shape, m.bytes)
POOLGEN_FIELDS(KernelSize, m.kernel, m.size)
POOLGEN_FIELDS(Job, m.action, m.kernels, m.boxes, m.inputs, m.sizes)
POOLGEN_FIELDS(JobSettings, m.threads, m.seed, m.bench_seconds, m.hang_seconds, m.cold_caches,
               m.counts_instructions, m.simulates, m.drop_ratio, m.size_share, m.guards_runs)
POOLGEN_FIELDS(Work, m.library, m.table_function, m.settings, m.jobs)
POOLGEN_FIELDS(Timing, m.min_seconds, m.median_seconds)
POOLGEN_FIELDS(KernelResult, m.outcome, m.message, m.device, m.emulated, m.size, m.sizes_tried,
               m.status, m.outputs, m.kernel, m.stream, m.bytes, m.instructions, m.estimate)
POOLGEN_FIELDS(Answer, m.kernel, m.result)

namespace {

bool skip_greeting(std::istream &in) {
  for (std::string line; std::getline(in, line);) {
    if ((line + '\n').find(runner_greeting) != std::string::npos) return true;
  }
  return false;
}

template <typename Message>
std::optional<Message> decode(std::istream &in) {
  try {
    Message message;
    cereal::BinaryInputArchive{in}(message);
    return message;
  } catch (const cereal::Exception &) {
    return std::nullopt;
  }
}

}  // namespace

void encode(std::ostream &out, const Work &work) {
  cereal::BinaryOutputArchive{out << runner_greeting}(work);
}

void encode(std::ostream &out, const Answer &answer) {
  cereal::BinaryOutputArchive{out}(answer);
}

std::optional<Work> decode_work(std::istream &in) {
  std::optional<Work> work = skip_greeting(in) ? decode<Work>(in) : std::nullopt;
  if (in.peek() != EOF) return std::nullopt;
  return work;
}

std::optional<std::vector<Answer>> decode_answers(std::istream &in) {
  if (!skip_greeting(in)) return std::nullopt;
  std::vector<Answer> answers;
  while (std::optional<Answer> answer = decode<Answer>(in)) answers.push_back(std::move(*answer));
  return answers;
}

}  // namespace poolgen::core
