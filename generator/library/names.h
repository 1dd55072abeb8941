// The C names in a generated library, and the rules that keep them valid and distinct. Users' names
// reach generated code only after these checks.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "runtime/problem/problem.h"

namespace poolgen::core {

class LibraryNames {
 public:
  // These throw BadInput.
  explicit LibraryNames(std::string library);
  static void check_kernel(const std::string &kernel);  // by itself, without taking the name
  void add_kernel(const std::string &kernel);
  // Takes the names that follow from its problem: extent_macros, and an open one's function.
  void add_problem(const std::string &kernel, const Problem &problem);
  void refuse_macros(const std::function<bool(const std::string &)> &is_macro) const;

  const std::string &library() const { return library_; }
  std::string table_function() const { return library_ + "_library"; }
  std::string direct_entry(const std::string &kernel) const { return library_ + "_" + kernel; }
  std::string shapes_function(const std::string &kernel) const {
    return direct_entry(kernel) + "_shapes";
  }
  std::string scratch_macro(const std::string &kernel) const;

  // The name and value of a macro for each fixed extent of each operand, and for the number of
  // elements of each operand that has no other.
  std::vector<std::pair<std::string, int64_t>> extent_macros(const std::string &kernel,
                                                             const Problem &problem) const;
  // Of compiled code, as debuggers and profilers show it. Equal kernels share the first one's.
  std::string code_symbol(const std::string &kernel, std::string target) const;

 private:
  void reserve(const std::string &c_name, const std::string &kernel);

  std::string library_;
  std::map<std::string, std::string> owners_;  // the kernel that has taken each C name
};

}  // namespace poolgen::core
