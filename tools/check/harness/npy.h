// NumPy's .npy files, which carry the tensors of `poolgen run`.
//
// NumPy has no bf16. Such tensors are written as uint16 bit patterns, and read from uint16, int16
// or the two-byte void type that ml_dtypes saves.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <stdexcept>
#include <string>

#include "tools/check/reference/tensor.h"

namespace poolgen::core {

// A file that is unreadable, malformed or not what the problem needs. The message names the file.
class NpyError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Takes versions 1 to 3, either byte order, and C or Fortran order; gives C order.
Tensor read_npy(const std::filesystem::path &path);
Tensor read_npy(std::istream &in, const std::string &file_name);

// A file is this, and then the tensor's bytes.
std::string npy_header(const Tensor &tensor);

// Takes a file's tensor in the way that an operand means it. NumPy has no bf16, so its bit patterns
// come as 16-bit integers; and a single number may come as an array of one.
Tensor as_operand(Tensor tensor, const Operand &operand);

// Throws unless the tensor has the operand's type and shape, given this number of boxes.
void check_operand(const Tensor &tensor, const Operand &operand, int64_t boxes,
                   const std::string &file_name);

}  // namespace poolgen::core
