#include "generator/support/compiled_kernel.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

namespace cereal {

template <typename Archive>
void serialize(Archive &archive, poolgen_argument &argument) {
  archive(argument.kind, argument.value);
}

template <typename Archive>
void serialize(Archive &archive, poolgen::core::Launch &launch) {
  archive(launch.entry, launch.blocks.fixed, launch.blocks.per_box, launch.blocks.divisor,
          launch.threads, launch.shared_bytes, launch.status_only, launch.arguments,
          launch.blocks_formula);
}

template <typename Archive>
void serialize(Archive &archive, poolgen::core::CompiledKernel &kernel) {
  archive(kernel.scratch_bytes, kernel.launches, kernel.scratch_formula, kernel.notes, kernel.text);
}

}  // namespace cereal

namespace poolgen::core {

std::string encode_kernel(const CompiledKernel &kernel) {
  std::ostringstream out;
  cereal::BinaryOutputArchive{out}(kernel);
  return out.str();
}

CompiledKernel decode_kernel(const std::string &bytes) {
  std::istringstream in(bytes);
  CompiledKernel kernel;
  cereal::BinaryInputArchive{in}(kernel);
  return kernel;
}

}  // namespace poolgen::core
