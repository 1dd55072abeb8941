// What `generate` and `convert` share: from their flags and a manifest to compiled kernels.
// Everything here throws BadInput for a wrong flag.
#pragma once

#include "generator/library/library.h"
#include "generator/manifest/manifest.h"
#include "tools/cli/commands.h"

namespace poolgen::core {

// --out, which need not exist yet.
fs::path output_folder(const Arguments &arguments);

// --cc, or nothing.
Command chosen_compiler(const Arguments &arguments);

// Shows its progress.
Library build_manifest(const Manifest &manifest, const Arguments &arguments);

// Such as "2 kernels for x86-avx2, 1 compiled afresh".
std::string summary_of(const Manifest &manifest, const Library &library);

}  // namespace poolgen::core
