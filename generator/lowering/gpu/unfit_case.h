#pragma once

#include <stdexcept>

namespace poolgen::core {

// A GPU cannot launch this case of an open problem, whose condition is too long for a formula.
class UnfitCase : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

}  // namespace poolgen::core
