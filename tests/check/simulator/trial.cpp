#include "tests/check/simulator/trial.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <stdexcept>

namespace poolgen::simulator {
namespace {

template <typename... Arguments>
void call(const char *name, Arguments... arguments) {
  static void *const library = dlopen(POOLGEN_SIMULATOR, RTLD_NOW);
  const int error = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name))(arguments...);
  if (error == 0) return;
  const char *text = nullptr;
  call("cuGetErrorString", error, &text);
  throw std::runtime_error(std::to_string(error) + ": " + text);
}

uint64_t open_device(size_t words) {
  void *context = nullptr;
  uint64_t buffer = 0;
  call("cuDevicePrimaryCtxRetain", &context, 0);
  call("cuCtxSetCurrent", context);
  call("cuMemAlloc_v2", &buffer, words * 4);
  call("poolgen_simulator_name", buffer, "data");
  return buffer;
}

void launch(const Trial &trial, uint64_t buffer) {
  const std::string text = ".version 7.0\n.target sm_" + std::to_string(trial.target) +
                           "\n.address_size 64\n" + trial.before + R"(
.extern .shared .align 16 .b8 tile[];
.visible .entry trial(.param .u64 .ptr .align 1 data) {
  .reg .b16 %h<10>; .reg .b32 %r<10>, %t, %b; .reg .b64 %rd<10>, %data, %own, %tile, %cell;
  .reg .pred %p<10>;
  mov.u32 %t, %tid.x; mov.u32 %b, %ctaid.x;
  ld.param.b64 %data, [data]; mad.wide.u32 %own, %t, 4, %data;
  mov.b64 %tile, tile; mad.wide.u32 %cell, %t, 4, %tile;
)" + trial.body + "\nret;\n}\n";
  void *module = nullptr;
  void *function = nullptr;
  std::array<void *, 1> arguments{&buffer};
  call("cuModuleLoadDataEx", &module, text.c_str(), 0U, nullptr, nullptr);
  call("cuModuleGetFunction", &function, module, "trial");
  call("cuLaunchKernel", function, trial.blocks, 1U, 1U, trial.threads, 1U, 1U, trial.shared_bytes,
       nullptr, arguments.data(), nullptr);
}

}  // namespace

Outcome run(const Trial &trial) {
  constexpr size_t message_bytes = 1024;
  const size_t bytes = message_bytes + trial.words * 4;
  auto *const shared = static_cast<char *>(
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  const pid_t child = fork();
  if (child == 0) {
    try {
      const uint64_t buffer = open_device(trial.words);
      launch(trial, buffer);
      call("cuMemcpyDtoH_v2", shared + message_bytes, buffer, trial.words * 4);
    } catch (const std::runtime_error &error) {
      std::snprintf(shared, message_bytes, "%s", error.what());
    }
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  const auto *const words = reinterpret_cast<const uint32_t *>(shared + message_bytes);
  Outcome outcome{status == 0 ? shared : "the simulator crashed", {words, words + trial.words}};
  munmap(shared, bytes);
  return outcome;
}

Estimate estimate(const std::vector<Trial> &launches) {
  const uint64_t buffer = open_device(launches.front().words);
  call("poolgen_simulator_begin_estimate");
  for (const Trial &trial : launches) launch(trial, buffer);
  Estimate result;
  call("poolgen_simulator_end_estimate", &result);
  call("cuMemFree_v2", buffer);
  return result;
}

}  // namespace poolgen::simulator
