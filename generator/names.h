// The C names in a generated library, and the rules that keep them valid and distinct. Users' names
// reach generated code only after these checks.
#pragma once

#include <map>
#include <string>

namespace poolgen::core {

class LibraryNames {
 public:
  // Both throw BadInput.
  explicit LibraryNames(std::string library);
  void add_kernel(const std::string &kernel);

  const std::string &library() const { return library_; }
  std::string table_function() const { return library_ + "_library"; }
  std::string direct_entry(const std::string &kernel) const { return library_ + "_" + kernel; }
  std::string scratch_macro(const std::string &kernel) const;

  // Of compiled code, which several kernels may share.
  std::string code_symbol(size_t index) const;

 private:
  std::string library_;
  std::map<std::string, std::string> owners_;  // the kernel that has taken each C name
};

}  // namespace poolgen::core
