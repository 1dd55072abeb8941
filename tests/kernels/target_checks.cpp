// Checks that need no hardware, on the same libraries that users get.
#include "tests/kernels/target_checks.h"

#include <dlfcn.h>
#include <gtest/gtest.h>

#include "generator/library/library.h"
#include "generator/support/problem_strings.h"
#include "generator/worker/worker.h"
#include "runtime/gpu/older_cards.h"

namespace poolgen::core {
namespace {

void expect_assembles(const fs::path &ptxas, const poolgen_kernel &kernel) {
  const TempDir folder;
  const fs::path source = folder.path() / "kernel.ptx";
  const Owned<char> older = ptx_for_older_cards(kernel.device_code);
  for (const std::string gpu : {"sm_75", "sm_80", "sm_90"}) {
    write_file_atomically(source, gpu == "sm_75" ? older.get() : kernel.device_code);
    const ProcessResult result =
        run_process({ptxas, "--gpu-name", gpu, "--warn-on-spills", "--warn-on-local-memory-usage",
                     "--warning-as-error", "-o", folder.path() / "kernel.cubin", source});
    EXPECT_TRUE(result.ok()) << kernel.problem << ": ptxas for " << gpu << " "
                             << result.describe_failure();
  }
}

void expect_all_assemble(const Library &library) {
  std::optional<fs::path> ptxas = find_program("ptxas");
  if (!ptxas) ptxas = find_program("/usr/local/cuda/bin/ptxas");
  if (!ptxas) return;  // the simulator executes the PTX all the same
  const TempDir folder;
  const fs::path path = folder.path() / "kernels.so";
  write_file_atomically(path, link_shared_object(library));
  void *const handle = dlopen(path.c_str(), RTLD_NOW);
  ASSERT_NE(handle, nullptr) << dlerror();
  const poolgen_library *table =
      reinterpret_cast<const poolgen_library *(*)()>(dlsym(handle, "checked_library"))();
  for (size_t i = 0; i < table->kernel_count; ++i) expect_assembles(*ptxas, *table->kernels[i]);
  dlclose(handle);
}

}  // namespace

void expect_compiles(const std::vector<Problem> &problems, Target target) {
  LibrarySpec spec{"checked", {}};
  for (const Problem &problem : problems) {
    spec.kernels.push_back({"kernel" + std::to_string(spec.kernels.size()), problem, target,
                            default_schedule(problem, target)});
  }
  const Library library = build_library(spec);
  if (target == Target::cuda) expect_all_assemble(library);
}

void expect_uses_zmm(const Problem &problem) {
  const KernelSpec spec{problem, Target::x86_avx512, default_schedule(problem, Target::x86_avx512),
                        "kernel"};
  EXPECT_NE(Worker().compile(spec).text.find("zmm"), std::string::npos) << text_of(problem);
}

TestKernel kernel_of(const Scheduled &text, Target target) {
  const Problem problem = problem_from_text(text.problem);
  return {problem, parse_schedule(text.schedule, problem, target), std::nullopt, text.size};
}

void expect_verified(Target target, const std::vector<Scheduled> &texts) {
  Substitute substitute(target);
  if (target == Target::arm_neon) substitute.options.size_share = 0.25;  // the emulator is slow
  if (const auto obstacle = reason_not_to_run(substitute.options.target)) GTEST_SKIP() << *obstacle;
  std::vector<TestKernel> kernels;
  kernels.reserve(texts.size());
  for (const Scheduled &text : texts) {
    kernels.push_back(substitute.adapted(kernel_of(text, target)));
  }
  const std::vector<KernelResult> results = verify_kernels(kernels, substitute.options);
  for (size_t i = 0; i < results.size(); ++i) {
    EXPECT_EQ(results[i].outcome, Outcome::passed)
        << results[i].message << "\n  " << substitute.verify_command(kernels[i], results[i]);
  }
  if (substitute.options.target != target) GTEST_SKIP() << "this CPU ran the schedules as AVX2";
}

void expect_verified_on_gpus(const std::vector<Scheduled> &texts) {
  for (const Target target : {Target::cuda, Target::opencl}) expect_verified(target, texts);
}

}  // namespace poolgen::core
