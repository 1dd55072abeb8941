// Cuts a lowered pipeline into launches that need no host code around them.
#pragma once

#include <Halide.h>

#include <vector>

#include "generator/pipelines/interface.h"
#include "generator/support/kernel.h"

namespace poolgen::core {

// The buffer that holds whatever one launch leaves for another.
constexpr const char *scratch_name = "scratch";

struct LaunchList {
  struct Item {
    Launch launch;        // its threads and shared memory
    Halide::Expr blocks;  // an int64
    Halide::Expr image;   // the value of image_parameter() in a block, if it has one
    // One loop over blocks, which depends only on buffers and on the run-time numbers.
    Halide::Internal::Stmt body;
  };
  std::vector<Item> launches;
  Halide::Expr scratch_bytes = Halide::Internal::make_zero(Halide::Int(64));
};

// Throws if the schedule leaves work to the host, or passes a limit in schedules/gpu/limits.h.
LaunchList find_launches(const Halide::Internal::Stmt &pipeline, const KernelInterface &kernel);

}  // namespace poolgen::core
