// From the command's arguments to the targets and kernels that they select. Everything here throws
// BadInput.
#pragma once

#include <string>
#include <vector>

#include "generator/manifest/manifest.h"
#include "tools/cli/commands.h"

namespace poolgen::core {

// Without repeats, and with `host` resolved.
std::vector<Target> selected_targets(const Arguments &arguments);
Target selected_target(const Arguments &arguments);

// The kernels of the manifests and problems given, once for each --schedule. A problem's kernel is
// named by its canonical line.
std::vector<ManifestKernel> selected_kernels(const Arguments &arguments);

// For a subcommand that takes one problem and at most one --schedule.
ManifestKernel kernel_of_line(const std::string &line, const Arguments &arguments);

}  // namespace poolgen::core
