// The one error that is the user's to fix. The command exits with status 2 for it, and with 1 for
// any other exception.
#pragma once

#include <stdexcept>

namespace poolgen::core {

class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace poolgen::core
