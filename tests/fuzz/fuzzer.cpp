// libFuzzer's entry points. The first argument, --NAME, picks the reader.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "tests/fuzz/readers.h"

namespace {

const poolgen::core::FuzzedReader *chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  for (const auto &reader : poolgen::core::fuzzed_readers) {
    if (*argc > 1 && (*argv)[1] == "--" + std::string(reader.name)) chosen = &reader;
  }
  if (chosen) return 0;
  std::fputs("the first argument must be --line, --expression, --npy, --manifest or --tuning\n",
             stderr);
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  chosen->check({reinterpret_cast<const char *>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
