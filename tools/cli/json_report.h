// What --json prints. Scripts read it, so keys may be added but never changed.
#pragma once

#include <string>
#include <vector>

#include "generator/support/kernel.h"
#include "tools/cli/trial.h"

namespace poolgen::core {

std::string description_json(const KernelSpec &kernel, const std::vector<std::string> &notes);
std::string verification_json(const std::vector<Trial> &trials);
std::string benchmark_json(const std::vector<Trial> &trials, const Arguments &arguments);

}  // namespace poolgen::core
