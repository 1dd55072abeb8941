// poolgen generate: a manifest becomes a static library and its header.

#include <iostream>

#include "tools/cli/building.h"

namespace poolgen::core {

int generate_command(const Arguments &arguments) {
  const fs::path folder = output_folder(arguments);
  Manifest manifest = read_manifest(arguments.inputs.front());
  if (!arguments.name.empty()) manifest.name = arguments.name;

  const Library library = build_manifest(manifest, arguments);
  for (const std::string &warning : library.warnings)
    std::cerr << "poolgen: warning: " << warning << '\n';
  const bool changed = write_library(library, folder);
  std::cout << (folder / ("lib" + library.name + ".a")).string() << " and " << library.name << ".h"
            << (changed ? ": " : " are up to date: ") << summary_of(manifest, library) << '\n';
  return 0;
}

}  // namespace poolgen::core
