// An algorithm's rules, which need no Halide: when it applies, its parameters, and their default
// values. Its builder, in generator/builders, defines and schedules its pipeline.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/problem/problem.h"
#include "runtime/target.h"
#include "schedules/schedule.h"

namespace poolgen::core {

// One parameter of a schedule. Every value in its range gives a correct kernel.
struct Choice {
  const char *name;
  int value;  // what the rule picks
  int lowest;
  int highest;
  enum class Role {
    fit,      // it suits one image's extents
    batch,    // the rules set it by the size of the whole batch
    neutral,  // no value asks anything of the extents
  } role = Role::fit;
};

// How many cache lines ahead an operand is prefetched; 0 for not at all.
constexpr Choice lines_ahead(OptionalParameter parameter, int lines) {
  return {parameter.name, lines, 0, 4096, Choice::Role::batch};
}

// A choice between 0 and 1, or of 0 alone.
constexpr Choice flag(const char *name, bool value, bool allowed = true) {
  return {name, value ? 1 : 0, 0, allowed ? 1 : 0};
}

// Whether an algorithm serves problems with has_open_images(). See cases.h.
enum class OpenImages {
  none,
  some,  // those whose extents suit its parameters
  all,   // every one, once each parameter that is not neutral is at its lowest
};

struct Rules {
  // Whether it can compute this problem on this target.
  bool (*applies)(const Problem &, Target);
  // Whether the rules pick it over those listed after it. Null means wherever it applies.
  bool (*preferred)(const Problem &, Target);
  std::vector<Choice> (*choices)(const Problem &, Target);
  OpenImages open_images = OpenImages::none;
};

}  // namespace poolgen::core
