// Halide has no way to set most of this, and its library hides LLVM. LLVM can, however, be told by
// an option to read attributes for each function from a file.
#include "generator/lowering/cpu/abi.h"

#include <cstdlib>
#include <regex>
#include <stdexcept>

#include "generator/support/files.h"

namespace poolgen::core {
namespace {

bool is_aarch64(const KernelSpec &spec) {
  return info_of(spec.target).needs.architecture == POOLGEN_AARCH64;
}

std::vector<std::string> attributes_for(const KernelSpec &spec) {
  const SystemInfo &system = info_of(spec.system);
  // Halide's feature for unwind tables would also take a register for the frame pointer. A jump
  // table's destinations would need landing pads.
  std::vector<std::string> attributes{
      system.keeps_frame_pointer ? "frame-pointer=non-leaf" : "frame-pointer=none",
      "no-jump-tables=true"};
  if (system.probes_stack && system.format != ObjectFormat::coff)
    attributes.emplace_back("probe-stack=inline-asm");
  // Without a system there is no memset for a loop to become, and an interrupt uses the same stack.
  if (!system.has_libc) attributes.insert(attributes.end(), {"no-builtins=true", "noredzone"});
  if (!is_aarch64(spec)) return attributes;

  // Halide converts f16 in hardware only if it may also compute in f16, which not every core can.
  // Kernels only convert, so this takes the rest of that feature away again.
  attributes.emplace_back(system.reserves_x18 ? "target-features=+neon,+reserve-x18"
                                              : "target-features=+neon");
  attributes.insert(attributes.end(), {"target-cpu=generic", "tune-cpu=generic"});
  if (system.format == ObjectFormat::elf) {
    attributes.insert(attributes.end(),
                      {"branch-target-enforcement=true", "sign-return-address=non-leaf"});
  }
  return attributes;
}

// Another LLVM might ignore the options.
void check_attributes_held(const std::string &assembly, const KernelSpec &spec) {
  const SystemInfo &system = info_of(spec.system);
  const char *landing_pad = is_aarch64(spec) ? "\thint\t#34" : "\tendbr64";
  const bool lacks_pad =
      system.format == ObjectFormat::elf && assembly.find(landing_pad) == std::string::npos;
  const bool takes_x18 = is_aarch64(spec) && system.reserves_x18 &&
                         std::regex_search(assembly, std::regex(R"([\t \[][xw]18\b)"));
  if (lacks_pad || takes_x18)
    throw std::logic_error("LLVM ignored the attributes of a function; this is a bug in poolgen");
}

}  // namespace

Halide::Target::OS halide_os(System system) {
  switch (info_of(system).format) {
    case ObjectFormat::mach_o:
      return Halide::Target::OSX;
    case ObjectFormat::coff:
      return Halide::Target::Windows;
    case ObjectFormat::elf:
      break;
  }
  return Halide::Target::Linux;
}

std::string assembly_of(const Halide::Module &module, const KernelSpec &spec) {
  std::string rows;
  for (const Halide::Internal::LoweredFunc &function : module.functions()) {
    for (const std::string &attribute : attributes_for(spec))
      rows += function.name + ',' + attribute + '\n';
  }
  const MemoryFile attributes(rows);
  std::string options = "-forceattrs-csv-path=" + attributes.path();
  if (info_of(spec.system).format == ObjectFormat::elf) options += " -x86-indirect-branch-tracking";
  setenv("HL_LLVM_ARGS", options.c_str(), 1);

  const MemoryFile output;
  module.compile({{Halide::OutputFileType::assembly, output.path()}});
  std::string assembly = read_file(output.path());
  check_attributes_held(assembly, spec);
  return assembly;
}

}  // namespace poolgen::core
