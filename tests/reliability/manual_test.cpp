// docs/reliability.md names the test of each promise, in its tables' last column.

#include <sstream>

#include "tests/generator/sandbox.h"

namespace poolgen::core {
namespace {

std::string test_sources() {
  std::string all;
  for (const fs::path &path : fs::recursive_directory_iterator(POOLGEN_SOURCE_DIR "/tests")) {
    if (path.extension() == ".cpp") all += read_file(path);
  }
  return all;
}

// A name is CTest's, or GoogleTest's SUITE.TEST.
bool is_a_test(const std::string &name) {
  static const std::string listed =
      run_process({POOLGEN_CTEST, "--test-dir", POOLGEN_BUILD_DIR, "--show-only"}).out;
  static const std::string sources = test_sources();
  const size_t dot = name.find('.');
  const std::string macro = "(" + name.substr(0, dot) + ", " + name.substr(dot + 1) + ") {";
  return listed.find(": " + name + "\n") != std::string::npos ||
         sources.find("\nTEST" + macro) != std::string::npos ||
         sources.find("\nTEST_F" + macro) != std::string::npos;
}

TEST(Manual, EachPromiseNamesATestThatExists) {
  EXPECT_FALSE(is_a_test("Manual.Absent"));
  std::istringstream page(read_file(POOLGEN_SOURCE_DIR "/docs/reliability.md"));
  int promises = 0;
  for (std::string row; std::getline(page, row);) {
    if (row.rfind("| ", 0) != 0) continue;
    std::istringstream cell(row.substr(row.rfind('|', row.size() - 2)));
    if (cell.str() == "| tests |") continue;
    int names = 0;
    for (std::string name; std::getline(cell, name, '`') && std::getline(cell, name, '`');
         ++names) {
      EXPECT_TRUE(is_a_test(name)) << name;
    }
    EXPECT_GT(names, 0) << row;
    ++promises;
  }
  EXPECT_GT(promises, 20);
}

}  // namespace
}  // namespace poolgen::core
