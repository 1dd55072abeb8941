#include "runtime/gpu/older_cards.h"

#include <string_view>

namespace poolgen::core {
namespace {

using Text = std::string_view;

// With no buffer, it only counts the bytes.
struct Output {
  char *buffer = nullptr;
  size_t size = 0;

  Output &operator<<(Text part) {
    if (buffer != nullptr) std::memcpy(buffer + size, part.data(), part.size());
    size += part.size();
    return *this;
  }
};

// Takes the text up to one of `ends`, and steps past that.
Text take_until(const char *&text, const char *ends) {
  const Text taken(text, std::strcspn(text, ends));
  text += taken.size() + (text[taken.size()] != '\0' ? 1 : 0);
  return taken;
}

bool take(const char *&text, Text start) {
  const bool is_there = std::strncmp(text, start.data(), start.size()) == 0;
  if (is_there) text += start.size();
  return is_there;
}

// The test comes first, since the result may take a value's register.
void write_extreme(Text operation, Text result, Text left, Text right, Output &out) {
  out << ".reg .pred %has_nan; setp.nan.f32 %has_nan," << left << "," << right << "; " << operation
      << ".f32" << result << "," << left << "," << right << "; selp.f32" << result
      << ", 0f7FFFFFFF," << result << ", %has_nan; ";
}

// Reads one instruction's operands. What replaces it stays on one line, so that the driver's log
// has the library's numbering.
void replace_extreme(Text operation, const char *&ptx, bool has_halves, Output &out) {
  const Text result = take_until(ptx, ",");
  const Text left = take_until(ptx, ",");
  const Text right = take_until(ptx, ";");
  out << "{ ";
  if (has_halves) {
    out << ".reg .b32 %left, %right; cvt.f32.f16 %left," << left << "; cvt.f32.f16 %right," << right
        << "; ";
    write_extreme(operation, " %left", " %left", " %right", out);
    out << "cvt.rn.f16.f32" << result << ", %left; ";
  } else {
    write_extreme(operation, result, left, right, out);
  }
  out << "}";
}

void rewrite(const char *ptx, Output &out) {
  while (*ptx != '\0') {
    const Text operation = std::strncmp(ptx, "min", 3) == 0 ? "min" : "max";
    if (take(ptx, ".target sm_80")) {
      out << ".target sm_70";
    } else if (take(ptx, "max.NaN.f32") || take(ptx, "min.NaN.f32")) {
      replace_extreme(operation, ptx, false, out);
    } else if (take(ptx, "max.NaN.f16 ") || take(ptx, "min.NaN.f16 ")) {
      replace_extreme(operation, ptx, true, out);
    } else {
      out << Text(ptx++, 1);
    }
  }
}

}  // namespace

Owned<char> ptx_for_older_cards(const char *ptx) {
  Output measured;
  rewrite(ptx, measured);
  Owned<char> text = make_text(measured.size);
  Output written{text.get()};
  if (text) rewrite(ptx, written);
  return text;
}

}  // namespace poolgen::core
