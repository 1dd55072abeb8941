// The C compiler of a library's architecture, which assembles the kernels, compiles the glue and
// links shared objects; and the archiver, which is Halide's.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "generator/support/subprocess.h"
#include "generator/support/system.h"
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

struct ObjectFile {
  std::string name;
  std::string bytes;
};

// Results come from the cache where possible.
class CCompiler {
 public:
  // The user's choice, or else the usual compiler. Throws BadInput if it is not installed, or
  // compiles for another architecture or object format.
  CCompiler(Command chosen, Architecture architecture, System system = System::gnu_linux);

  const Command &command() const { return command_; }

  // Whether the compiler or one of the usual system headers defines it.
  bool has_macro(const std::string &name) const { return macros_.count(name) != 0; }

  // These give position-independent objects.
  std::string compile(const std::string &source) const;
  std::string assemble(const std::string &assembly) const;

 private:
  std::string translate(const std::string &flags, const std::string &source) const;

  Command command_;
  std::string identity_;
  std::string abi_flags_;
  std::set<std::string> macros_;
};

// A static library without dates or owners, so the same objects always give the same bytes.
std::string archive_of(const std::vector<ObjectFile> &objects, System system = System::gnu_linux);

std::string link_shared_object(const Command &cc, const std::vector<ObjectFile> &objects);

}  // namespace poolgen::core
