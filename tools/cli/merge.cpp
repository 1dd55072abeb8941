// poolgen merge: several tuning files, such as those of shards, become one.

#include <iostream>

#include "tools/cli/commands.h"
#include "tools/tuner/tuning_store.h"

namespace poolgen::core {

int merge_command(const Arguments &arguments) {
  Tuning merged;
  for (const std::string &input : arguments.inputs) merge_tuning(merged, read_tuning(input));
  TuningStore store(arguments.out);
  store.update([&](Tuning &tuning) { merge_tuning(tuning, merged); });
  const size_t count = store.tuning().size();
  std::cout << arguments.out << ": " << count << (count == 1 ? " entry\n" : " entries\n");
  return 0;
}

}  // namespace poolgen::core
