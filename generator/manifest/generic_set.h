// A generic set: the kernels that between them serve every window of one operator, type and layout.
#pragma once

#include <string>
#include <vector>

namespace poolgen::core {

struct GenericMember {
  std::string suffix;  // of the kernel's name, such as `_3x3`
  std::string line;
};

// One for each square window from 2 to 13, then one for any. `line` says all but the window, and
// may leave out the shape. Throws BadInput if it has a window, or is of a kind that has no such
// set.
std::vector<GenericMember> generic_set(const std::string &line);

}  // namespace poolgen::core
