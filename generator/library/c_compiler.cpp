#include "generator/library/c_compiler.h"

#include <stdexcept>

#include "generator/library/elf_object.h"
#include "generator/support/bad_input.h"
#include "generator/worker/cache.h"

namespace poolgen::core {
namespace {

// Runs the compiler with `-o FILE` added, and returns that file.
std::string output_of(Command command, const Command &arguments, std::string_view input = {}) {
  const TempDir folder;
  const fs::path output = folder.path() / "output";
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.insert(command.end(), {"-o", output});
  const ProcessResult result = run_process(command, input);
  if (!result.ok()) {
    throw std::runtime_error("the C compiler " + command[0] + " " + result.describe_failure());
  }
  return read_file(output);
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

}  // namespace

Architecture architecture_of(Target target) {
  return is_gpu(target) ? host_architecture : info_of(target).toolchain;
}

Command choose_c_compiler(const Command &chosen, Architecture architecture) {
  Command cc = chosen;
  if (cc.empty()) {
    cc = {architecture == host_architecture ? "cc" : std::string(architecture) + "-linux-gnu-gcc"};
  }
  if (!find_program(cc[0])) {
    throw BadInput("cannot find " + cc[0] + ", the C compiler for " + std::string(architecture) +
                   ": install it, or name another with --cc");
  }
  return cc;
}

std::string compile_c(const Command &cc, Architecture architecture, const std::string &source) {
  // The source arrives on standard input, so no path finds its way into the object. A section for
  // each function lets --gc-sections drop the kernels that a program never calls.
  const std::string flags =
      "-c -O2 -g0 -fPIC -fno-lto -fno-ident -ffunction-sections -fdata-sections -x c -";
  const Cache cache;
  const std::string key = digest({identity_of(cc), flags, std::string(architecture), source});
  if (std::optional<std::string> object = cache.find(key)) return *object;

  const ElfObject object(output_of(cc, split_command(flags), source));
  if (object.machine() != (architecture == "aarch64" ? EM_AARCH64 : EM_X86_64)) {
    throw BadInput("the C compiler " + cc[0] + " does not compile for " +
                   std::string(architecture) +
                   ", as the kernels need: name one that does with --cc");
  }
  cache.store(key, object.bytes());
  return object.bytes();
}

std::string link_shared_object(const Command &cc, const std::string &archive) {
  const TempDir folder;
  const fs::path input = folder.path() / "kernels.a";
  write_file_atomically(input, archive);
  return output_of(cc, {"-shared", "-Wl,-z,defs", "-Wl,--whole-archive", input,
                        "-Wl,--no-whole-archive", "-lm"});
}

}  // namespace poolgen::core
