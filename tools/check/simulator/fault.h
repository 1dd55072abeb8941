#pragma once

#include <stdexcept>
#include <string>

namespace poolgen::simulator {

// The CUDA driver's numbers for the errors that the simulator gives.
enum class Error : int {
  none = 0,
  invalid_value = 1,
  out_of_memory = 2,
  invalid_device = 101,
  invalid_context = 201,
  invalid_ptx = 218,
  not_found = 500,
  illegal_address = 700,
  misaligned_address = 716,
  launch_failed = 719,  // here also for what a card would let pass, such as a race
};

// Whatever ends a call of the driver.
class Fault : public std::runtime_error {
 public:
  Fault(Error kind, const std::string &message) : std::runtime_error(message), error(kind) {}

  Error error;
};

}  // namespace poolgen::simulator
