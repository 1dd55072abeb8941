// Reads and edits the assembly that LLVM prints for a CPU kernel.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace poolgen::core {

// Throws std::logic_error if `from` does not occur, as it might not with another LLVM.
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// The functions that it calls, and does not define.
std::set<std::string> imports_of(const std::string &assembly);

}  // namespace poolgen::core
