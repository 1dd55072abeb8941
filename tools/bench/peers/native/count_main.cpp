// The program whose instructions are counted: `PROGRAM LAYER-FILE OPERAND-FILE...`. It is linked
// with one contender's make_job, and maps the operands, so that results land in their files.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <memory>
#include <vector>

#include "job.h"
#include "tools/check/runner/instruction_counter.h"

namespace poolgen::peers {
namespace {

constexpr int unsupported_status = 3;

void *map_file(const char *path) {
  const int file = open(path, O_RDWR);
  void *data = mmap(nullptr, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (data == MAP_FAILED) throw std::runtime_error(std::string("cannot map ") + path);
  close(file);
  return data;
}

}  // namespace

// Each contender has its own kind of description; for most, it is a Layer.
extern "C" Job *make_job(const void *description, void *const *operands, int64_t threads,
                         Outcome *);

int count(int argc, char **argv) {
  Outcome outcome{};
  guarded(&outcome, [&] {
    if (argc < 3) throw std::runtime_error("expected a layer's file and its operands' files");
    std::vector<void *> files;
    for (int i = 1; i < argc; ++i) files.push_back(map_file(argv[i]));
    const std::unique_ptr<Job> job(make_job(files[0], &files[1], 1, &outcome));
    if (!job) return false;
    job->run();  // the first run may bind symbols or finish setting up
    std::printf("%" PRId64 "\n", core::count_instructions([&] { job->run(); }));
    return true;
  });
  if (outcome.message[0] == '\0') return 0;
  std::fprintf(stderr, "%s\n", outcome.message);
  return outcome.unsupported ? unsupported_status : 1;
}

}  // namespace poolgen::peers

int main(int argc, char **argv) {
  return poolgen::peers::count(argc, argv);
}
