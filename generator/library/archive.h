// A static library in the GNU `ar` format, with its symbol index and without dates or owners, so
// the same objects always give the same bytes.
#pragma once

#include <string>
#include <vector>

#include "generator/library/library.h"

namespace poolgen::core {

// The objects' names have at most 15 characters.
std::string archive_of(const std::vector<ObjectFile> &objects);

}  // namespace poolgen::core
