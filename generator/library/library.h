// The generator's entrance: a list of kernels becomes a library. Halide runs in worker processes,
// so nothing that links this loads it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "generator/library/c_compiler.h"
#include "runtime/problem/problem.h"
#include "runtime/target.h"
#include "schedules/schedule.h"

namespace poolgen::core {

// Requests that share a name have one problem and different targets, and share a direct entry.
struct KernelRequest {
  std::string name;
  Problem problem;
  Target target = Target::x86_avx2;
  Schedule schedule;
};

struct LibrarySpec {
  std::string name;
  std::vector<KernelRequest> kernels;  // in the order of the library's kernel table
};

struct BuildOptions {
  System system = System::gnu_linux;
  Command cc;    // the targets' C compiler; empty picks `cc` or the usual cross compiler
  int jobs = 0;  // kernels compiled at once; 0 is one for each core
  // Whether a kernel whose compilation stalls may be compiled for a lesser target instead.
  bool allows_fallback = true;
  // Called as each distinct kernel becomes ready, by one thread at a time.
  std::function<void(int done, int total)> progress;
};

struct Library {
  std::string name;
  std::string header;  // the text of NAME.h
  std::vector<ObjectFile> objects;
  std::vector<KernelRequest> kernels;  // the rows of its table, as they were compiled
  Command cc;                          // the compiler that can link the objects
  int compiled = 0;                    // distinct kernels that were not in the cache
  System system = System::gnu_linux;
  // Without a C library: a line for each kernel that calls a function of one even so.
  std::vector<std::string> warnings{};
};

// Throws BadInput for bad names, targets that cannot share a library or a missing C compiler, and
// std::runtime_error, naming the kernel, if one does not compile.
Library build_library(const LibrarySpec &spec, const BuildOptions &options = {});

// Writes libNAME.a and NAME.h, creating the folder. A failure leaves the previous pair whole, and a
// file that would not change is not touched. Returns whether either changed.
bool write_library(const Library &library, const fs::path &folder);

// The bytes of a shared object that exports NAME_library() and the direct entries.
std::string link_shared_object(const Library &library);

}  // namespace poolgen::core
