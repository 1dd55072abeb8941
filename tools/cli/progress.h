// A line on the terminal that says how far long work has come. Logs and pipes get none of it.
#pragma once

#include <cstddef>
#include <string_view>

namespace poolgen::core {

class Progress {
 public:
  Progress() = default;
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress() { clear(); }

  void show(std::string_view activity, size_t done, size_t total);
  void show(std::string_view line);

  // Call this before printing anything else.
  void clear();

 private:
  bool is_shown_ = false;
};

}  // namespace poolgen::core
