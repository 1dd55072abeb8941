// Which families of problems the kernel suites try on which targets, and how hard.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/target.h"
#include "tools/check/reference/random_problems.h"

namespace poolgen::core {

struct FamilyRow {
  Family family;
  const char *name;
  std::vector<Target> targets;
  int weight;           // its share of the random problems
  const char *example;  // wide enough to fill any target's vectors
};

const std::vector<FamilyRow> &family_table();

std::optional<Family> family_named(const std::string &name);
Families families_on(Target target);

enum class Depth { everyday, full };

// A target's name as part of a test's.
std::string test_name_of(Target target);

}  // namespace poolgen::core
