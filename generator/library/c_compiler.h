// The C compiler of a library's architecture, which compiles the glue and links shared objects.
#pragma once

#include <string>

#include "generator/support/subprocess.h"
#include "runtime/target.h"

namespace poolgen::core {

// As the GNU tools name it: TargetInfo::toolchain.
using Architecture = std::string_view;

#ifdef __aarch64__
constexpr Architecture host_architecture = "aarch64";
#else
constexpr Architecture host_architecture = "x86_64";
#endif

Architecture architecture_of(Target target);

// The user's choice, or else the usual compiler. Throws BadInput if it is not installed.
Command choose_c_compiler(const Command &chosen, Architecture architecture);

// A position-independent object, from the cache if possible.
std::string compile_c(const Command &cc, Architecture architecture, const std::string &source);

// All of a static library, as a shared object.
std::string link_shared_object(const Command &cc, const std::string &archive);

}  // namespace poolgen::core
