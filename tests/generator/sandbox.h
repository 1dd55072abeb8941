// A fixture for tests that write files and run programs: each gets an empty working folder and an
// empty kernel cache.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "generator/support/files.h"
#include "generator/support/subprocess.h"
#include "tools/check/harness/npy.h"

namespace poolgen::core {

class Sandbox : public testing::Test {
 protected:
  Sandbox() {
    fs::current_path(folder_.path());
    setenv("POOLGEN_CACHE_DIR", (folder_.path() / "cache").c_str(), 1);
  }
  ~Sandbox() override { fs::current_path(start_); }

  // What a program that must succeed prints.
  static std::string output_of(const Command &command) {
    const ProcessResult result = run_process(command);
    EXPECT_TRUE(result.ok()) << command[0] << ' ' << result.describe_failure() << result.out;
    return result.out;
  }

 private:
  fs::path start_ = fs::current_path();
  TempDir folder_;
};

inline void write_npy(const fs::path &path, const Tensor &tensor) {
  write_file_atomically(path, npy_header(tensor) + tensor.bytes);
}

// The message of the exception that an action must throw.
template <typename Error, typename Action>
std::string message_of(const Action &action) {
  try {
    action();
  } catch (const Error &error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace poolgen::core
