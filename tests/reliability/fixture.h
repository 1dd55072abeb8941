// Runs the `poolgen` command in a sandbox, under the limits that a shell can set.
#pragma once

#include "tests/generator/sandbox.h"

namespace poolgen::core {

class LimitedCommand : public Sandbox {
 protected:
  static constexpr const char *small_layer = "max shape=1x1x2x4 kernel=2";

  // `setup` is shell code, such as `ulimit -f 1`.
  static ProcessResult poolgen(const std::string &arguments, const std::string &setup = ":") {
    Command words = split_command(arguments);
    words.insert(words.begin(),
                 {"sh", "-c", "ulimit -c 0; " + setup + R"(; exec "$0" "$@")", POOLGEN_COMMAND});
    return run_process(words);
  }

  static void expect_success(const std::string &arguments) {
    const ProcessResult result = poolgen(arguments);
    EXPECT_TRUE(result.ok()) << arguments << ' ' << result.describe_failure();
  }

  static std::string kernel_text(const std::string &name, const std::string &line = small_layer) {
    return "[[kernel]]\nname = '" + name + "'\nproblem = '" + line + "'\n";
  }
};

}  // namespace poolgen::core
