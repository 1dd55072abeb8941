// The operating systems that libraries are generated for. Each is one row of the table here.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "runtime/text/names.h"

namespace poolgen::core {

enum class System { gnu_linux, android, macos, windows, none };

enum class ObjectFormat { elf, mach_o, coff };

struct SystemInfo {
  System system;
  const char *name;
  ObjectFormat format;
  // What follows the architecture in clang's name for the target. Null where the usual compiler is
  // the GNU one for Linux.
  const char *clang_target;
  const char *usual_targets;  // for --target, if it is not given
  bool has_libc;
  bool reserves_x18;         // AArch64's platform register
  bool keeps_frame_pointer;  // as the system's profilers and crash reports expect
  bool probes_stack;         // by touching each page of a large frame in turn
};

// clang-format off
constexpr std::array<SystemInfo, 5> system_table{{
    {System::gnu_linux, "linux", ObjectFormat::elf, nullptr, "host", true, false, false, false},
    {System::android, "android", ObjectFormat::elf, "linux-android21", "arm-neon",
     true, true, true, true},
    {System::macos, "macos", ObjectFormat::mach_o, "apple-macos11", "arm-neon",
     true, true, true, true},
    {System::windows, "windows", ObjectFormat::coff, "pc-windows-msvc",
     "x86-avx512,x86-avx2,x86-sse4", true, true, false, true},
    {System::none, "none", ObjectFormat::elf, nullptr, "host", false, true, false, false},
}};
// clang-format on

constexpr const SystemInfo &info_of(System system) {
  return system_table[static_cast<size_t>(system)];
}

inline std::optional<System> parse_system(std::string_view name) {
  for (const SystemInfo &info : system_table) {
    if (same_name(name, info.name)) return info.system;
  }
  return std::nullopt;
}

}  // namespace poolgen::core
