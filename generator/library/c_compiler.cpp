#include "generator/library/c_compiler.h"

#include <sstream>
#include <stdexcept>
#include <utility>

#include "generator/embedded/cpu_detect.h"
#include "generator/support/bad_input.h"
#include "generator/worker/cache.h"

namespace poolgen::core {
namespace {

// The headers that a program is likely to include beside a generated one.
constexpr const char *usual_headers =
    "assert complex ctype errno fcntl fenv float inttypes limits locale math pthread setjmp signal"
    " stdarg stdatomic stdbool stddef stdint stdio stdlib string sys/mman sys/stat time unistd "
    "wchar";

// Runs a tool on these files, and returns the one that it writes. `command` ends where the output's
// path goes.
std::string output_of(Command command, const std::vector<ObjectFile> &files,
                      std::string_view input = {}, const Command &last_words = {}) {
  const TempDir folder;
  command.push_back(folder.path() / "output");
  for (const ObjectFile &file : files)
    write_file_atomically(command.emplace_back(folder.path() / file.name), file.bytes);
  command.insert(command.end(), last_words.begin(), last_words.end());
  const ProcessResult result = run_process(command, input);
  if (!result.ok()) throw std::runtime_error(command[0] + " " + result.describe_failure());
  return read_file(folder.path() / "output");
}

Command with_flags(Command command, const std::string &flags) {
  for (const std::string &flag : split_command(flags)) command.push_back(flag);
  return command;
}

// Changes when the compiler is upgraded, and is far quicker than asking for its version.
std::string identity_of(const Command &cc) {
  std::string identity;
  for (const std::string &word : cc) {
    identity.append(word).push_back('\0');
    if (const std::optional<fs::path> program = find_program(word)) {
      identity += fs::canonical(*program).string() + " " + std::to_string(fs::file_size(*program)) +
                  " " + std::to_string(fs::last_write_time(*program).time_since_epoch().count());
    }
  }
  return identity;
}

// One clang compiles for every system. On Debian, Windows also has a GNU compiler.
Command usual_compiler(const std::string &architecture, const SystemInfo &system) {
  if (system.clang_target == nullptr)
    return {architecture == host_architecture ? "cc" : architecture + "-linux-gnu-gcc"};
  const std::string mingw = architecture + "-w64-mingw32-gcc";
  if (system.format == ObjectFormat::coff && !find_program("clang") && find_program(mingw))
    return {mingw};
  return {"clang", "--target=" + architecture + "-" + system.clang_target, "-nostdlibinc"};
}

// The glue follows the same rules as the kernels: see generator/lowering/cpu/abi.cpp. A section for
// each function lets the linker drop the kernels that a program never calls.
std::string abi_flags(Architecture architecture, const SystemInfo &system) {
  const bool is_x86 = architecture == "x86_64";
  std::string flags = " -fasynchronous-unwind-tables";
  if (system.format != ObjectFormat::coff) flags += " -fPIC -ffunction-sections -fdata-sections";
  if (system.format == ObjectFormat::elf)
    flags += is_x86 ? " -fcf-protection=full" : " -mbranch-protection=standard";
  if (system.reserves_x18 && !is_x86) flags += " -ffixed-x18";
  if (system.system != System::gnu_linux) flags += " -ffreestanding";
  if (!system.has_libc)
    flags += is_x86 ? " -fno-stack-protector -mno-red-zone" : " -fno-stack-protector";
  return flags;
}

const char *macro_of(ObjectFormat format) {
  switch (format) {
    case ObjectFormat::mach_o:
      return "__APPLE__";
    case ObjectFormat::coff:
      return "_WIN32";
    case ObjectFormat::elf:
      break;
  }
  return "__ELF__";
}

}  // namespace

Architecture architecture_of(Target target) {
  return is_gpu(target) ? host_architecture : info_of(target).toolchain;
}

CCompiler::CCompiler(Command chosen, Architecture architecture, System system)
    : command_(std::move(chosen)), abi_flags_(abi_flags(architecture, info_of(system))) {
  const std::string name(architecture);
  const std::string system_name = info_of(system).name;
  if (command_.empty()) command_ = usual_compiler(name, info_of(system));
  if (!find_program(command_[0])) {
    throw BadInput("cannot find " + command_[0] + ", the C compiler for " + name + " and --os " +
                   system_name + ": install it, or name another with --cc");
  }
  identity_ = identity_of(command_);

  // Some of a compiler's own headers work only on top of the system's.
  std::string includes = embedded::cpu_detect + std::string("#if __has_include(<stdio.h>)\n");
  for (const std::string &header : split_command(usual_headers))
    includes += "#if __has_include(<" + header + ".h>)\n#include <" + header + ".h>\n#endif\n";
  includes += "#endif\n";
  std::istringstream lines(translate("-E -dM -D_GNU_SOURCE -x c", includes));
  const size_t start = std::string_view("#define ").size();
  for (std::string line; std::getline(lines, line) && line.size() > start;)
    macros_.insert(line.substr(start, line.find_first_of(" (", start) - start));
  if (!has_macro("__" + name + "__")) {
    throw BadInput("the C compiler " + command_[0] + " does not compile for " + name +
                   ", as the kernels need: name one that does with --cc");
  }
  if (!has_macro(macro_of(info_of(system).format))) {
    throw BadInput("the C compiler " + command_[0] + " does not compile for --os " + system_name +
                   ": name its system with --os, or another compiler with --cc");
  }
}

std::string CCompiler::compile(const std::string &source) const {
  return translate("-c -O2 -g0 -fno-lto -fno-ident" + abi_flags_ + " -x c", source);
}

std::string CCompiler::assemble(const std::string &assembly) const {
  return translate("-c -g0 -w -x assembler", assembly);
}

// The source arrives on standard input, so no path finds its way into the object.
std::string CCompiler::translate(const std::string &flags, const std::string &source) const {
  return Cache().find_or_make(digest({identity_, flags, source}), [&] {
    return output_of(with_flags(command_, flags + " - -o"), {}, source);
  });
}

std::string archive_of(const std::vector<ObjectFile> &objects, System system) {
  const Command archiver{helper_path("poolgen-compile"), "archive", info_of(system).name};
  std::string key = identity_of(archiver);
  for (const ObjectFile &object : objects) key = digest({key, object.name, object.bytes});
  return Cache().find_or_make(key, [&] { return output_of(archiver, objects); });
}

std::string link_shared_object(const Command &cc, const std::vector<ObjectFile> &objects) {
  return output_of(with_flags(cc, "-shared -Wl,-z,defs -o"), objects, "", {"-lm"});
}

}  // namespace poolgen::core
