// poolgen merge: several tuning files, such as those of shards, become one.

#include <iostream>

#include "tools/cli/commands.h"
#include "tools/tuner/tuning_store.h"

namespace poolgen::core {

int merge_command(const Arguments &arguments) {
  std::vector<Tuning> parts;
  parts.reserve(arguments.inputs.size() + 1);
  for (const std::string &input : arguments.inputs) parts.push_back(read_tuning(input));
  TuningStore store(arguments.out);
  store.update([&](Tuning &tuning) {
    parts.push_back(tuning);
    tuning = merge_tunings(parts);
  });
  const size_t count = store.tuning().size();
  std::cout << arguments.out << ": " << count << (count == 1 ? " entry\n" : " entries\n");
  return 0;
}

}  // namespace poolgen::core
