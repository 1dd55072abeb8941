#include "generator/worker/kernel_batch.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string_view>

#include "generator/library/elf_object.h"
#include "generator/support/parallel.h"
#include "generator/worker/worker.h"

namespace poolgen::core {
namespace {

constexpr std::string_view neutral_symbol = "kernel";

// What `cc app.c libNAME.a -lm` can supply. Each function of libm may also end in `f`.
constexpr std::string_view allowed_imports =
    " _GLOBAL_OFFSET_TABLE_ memcpy memmove memset cbrt ceil exp exp2 fabs floor fma fmax fmin log"
    " log2 nearbyint pow rint round roundeven sqrt trunc ";

bool is_allowed_import(const std::string &symbol) {
  const auto is_listed = [](const std::string &name) {
    return allowed_imports.find(" " + name + " ") != std::string_view::npos;
  };
  return is_listed(symbol) || (symbol.back() == 'f' && is_listed({symbol, 0, symbol.size() - 1}));
}

}  // namespace

KernelSpec spec_of(const KernelRequest &request) {
  return {request.problem, request.target, request.schedule, std::string(neutral_symbol)};
}

void check_free_standing(const CompiledKernel &kernel, const KernelSpec &spec) {
  if (is_gpu(spec.target)) return;
  const auto fail = [&](const std::string &fault) {
    throw std::runtime_error("the code of " + text_of(spec) + " " + fault +
                             "; this is a bug in poolgen");
  };
  const ElfObject object(kernel.object);
  for (const std::string &symbol : object.undefined_globals()) {
    if (!is_allowed_import(symbol)) fail("needs the symbol " + symbol);
  }
  if (object.wants_executable_stack()) fail("asks for an executable stack");
}

KernelBatch compile_batch(const std::vector<KernelRequest> &requests, const BuildOptions &options) {
  const Worker worker;
  KernelBatch batch;
  std::vector<const KernelRequest *> distinct;
  std::map<std::string, size_t> index_of_key;
  for (const KernelRequest &request : requests) {
    const auto [found, is_new] =
        index_of_key.emplace(worker.key_of(spec_of(request)), distinct.size());
    if (is_new) distinct.push_back(&request);
    batch.code_index.push_back(found->second);
  }

  batch.code.resize(distinct.size());
  std::mutex mutex;
  int done = 0;
  const int jobs = options.jobs > 0 ? options.jobs : usable_cores();
  run_in_parallel(distinct.size(), jobs, [&](size_t index) {
    const KernelSpec spec = spec_of(*distinct[index]);
    const std::optional<CompiledKernel> cached = worker.find_cached(spec);
    batch.code[index] = cached ? *cached : worker.compile(spec);
    check_free_standing(batch.code[index], spec);

    const std::lock_guard lock(mutex);
    if (!cached) ++batch.compiled;
    if (options.progress) options.progress(++done, static_cast<int>(distinct.size()));
  });
  return batch;
}

std::string object_with_symbol(const CompiledKernel &kernel, const std::string &symbol) {
  ElfObject object(kernel.object);
  object.hide_globals_as([&](const std::string &name) {
    const bool is_ours = name.rfind(neutral_symbol, 0) == 0;
    return is_ours ? symbol + name.substr(neutral_symbol.size()) : symbol + "_" + name;
  });
  return object.bytes();
}

}  // namespace poolgen::core
