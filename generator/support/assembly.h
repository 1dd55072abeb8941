// Reads and edits the assembly that LLVM prints for a CPU kernel.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "generator/support/system.h"

namespace poolgen::core {

// Throws std::logic_error if `from` does not occur, as it might not with another LLVM.
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// The C names of the functions that it calls, and does not define.
std::set<std::string> imports_of(const std::string &assembly, System system = System::gnu_linux);

}  // namespace poolgen::core
