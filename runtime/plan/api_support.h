// What every function of the C API shares: failing with a message, reading the caller's
// size-prefixed structs, and allocating without the C++ library's operator new.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

#include "poolgen.h"
#include "runtime/system/system.h"
#include "runtime/text/text_writer.h"

namespace poolgen::core {

// Converts to its status, so that a check can end in `return Failure(...) << "the cause; the fix"`.
class Failure {
 public:
  Failure(poolgen_status status, poolgen_message *message)
      : status_(status),
        out_(message != nullptr ? message->text : nullptr,
             message != nullptr ? sizeof message->text : 0) {}

  template <typename Part>
  Failure &operator<<(const Part &part) {
    out_ << part;
    return *this;
  }
  TextWriter &out() { return out_; }
  operator poolgen_status() const { return status_; }

 private:
  poolgen_status status_;
  TextWriter out_;
};

inline Failure invalid_argument(poolgen_message *message) {
  return {POOLGEN_INVALID_ARGUMENT, message};
}

inline poolgen_status out_of_memory(poolgen_message *message) {
  return Failure(POOLGEN_OUT_OF_MEMORY, message) << "out of memory";
}

// Copies a caller's struct to one of ours. An older, shorter struct leaves the later
// fields at their defaults; a newer one may not use the fields that this release would ignore.
template <typename Struct>
poolgen_status read_struct(const Struct &theirs, const char *name, Struct &ours,
                           poolgen_message *message) {
  constexpr size_t largest_plausible = 1024;
  const size_t size = theirs.struct_size;
  if (size == sizeof ours) {
    ours = theirs;
    return POOLGEN_OK;
  }
  if (size <= sizeof size || size > largest_plausible || size % alignof(Struct) != 0) {
    return invalid_argument(message) << name << " has a struct_size of " << size
                                     << "; zero the struct, then set it to sizeof(" << name << ")";
  }
  const auto *bytes = reinterpret_cast<const char *>(&theirs);
  const size_t known = std::min(size, sizeof ours);
  if (std::any_of(bytes + known, bytes + size, [](char byte) { return byte != 0; })) {
    return invalid_argument(message)
           << name << " sets fields from a newer poolgen.h; link the matching runtime";
  }
  ours = {};
  std::memcpy(&ours, bytes, known);
  return POOLGEN_OK;
}

struct Destroy {
  template <typename Object>
  void operator()(Object *object) const {
    object->~Object();
    os::release(object);
  }
};

template <typename Object>
using Owned = std::unique_ptr<Object, Destroy>;

// Null when memory has run out.
template <typename Object>
Owned<Object> make_owned() {
  void *memory = os::allocate(sizeof(Object), alignof(Object));
  return Owned<Object>(memory != nullptr ? new (memory) Object() : nullptr);
}

// Zeros, with room for `length` characters and the zero that ends them.
inline Owned<char> make_text(size_t length) {
  Owned<char> text(static_cast<char *>(os::allocate(length + 1, 1)));
  if (text) std::memset(text.get(), 0, length + 1);
  return text;
}

}  // namespace poolgen::core
