// The form is one line of words, and then the object.
#include "generator/support/compiled_kernel.h"

#include <iomanip>
#include <sstream>

namespace poolgen::core {

std::string encode_kernel(const CompiledKernel &kernel) {
  std::ostringstream out;
  out << kernel.scratch_bytes << ' ' << std::quoted(kernel.scratch_formula);
  for (const Launch &launch : kernel.launches) {
    out << ' ' << launch.entry << ' ' << launch.blocks.fixed << ' ' << launch.blocks.per_box << ' '
        << launch.blocks.divisor << ' ' << launch.threads << ' ' << launch.shared_bytes << ' '
        << launch.status_only << ' ' << std::quoted(launch.blocks_formula) << ' '
        << launch.arguments.size();
    for (const auto &[kind, value] : launch.arguments) out << ' ' << kind << ' ' << value;
  }
  return out.str() + '\n' + kernel.object;
}

CompiledKernel decode_kernel(const std::string &bytes) {
  const size_t line_end = bytes.find('\n');
  std::istringstream in(bytes.substr(0, line_end));
  CompiledKernel kernel;
  kernel.object = bytes.substr(line_end + 1);
  in >> kernel.scratch_bytes >> std::quoted(kernel.scratch_formula);
  for (Launch launch; in >> launch.entry; kernel.launches.push_back(launch)) {
    size_t count = 0;
    in >> launch.blocks.fixed >> launch.blocks.per_box >> launch.blocks.divisor >> launch.threads >>
        launch.shared_bytes >> launch.status_only >> std::quoted(launch.blocks_formula) >> count;
    launch.arguments.resize(count);
    for (auto &[kind, value] : launch.arguments) in >> kind >> value;
  }
  return kernel;
}

}  // namespace poolgen::core
