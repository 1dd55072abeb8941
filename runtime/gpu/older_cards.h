// A library's PTX is for sm_80, whose max and min keep NaN in one instruction. That is all it needs
// of sm_80, so the launcher spells those out for an older card, and newer cards get the text as it
// is. Capabilities are written as in those names: 75 is compute capability 7.5.
#pragma once

#include "runtime/plan/api_support.h"

namespace poolgen::core {

constexpr int oldest_capability = 70;
constexpr int native_capability = 80;

// The same kernel for sm_70. Null when memory has run out.
Owned<char> ptx_for_older_cards(const char *ptx);

}  // namespace poolgen::core
