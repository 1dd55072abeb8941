// A manifest: the TOML file that names a library and lists its kernels. docs/command.md gives the
// format.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/library/library.h"

namespace poolgen::core {

constexpr int manifest_version = 1;
constexpr size_t max_manifest_bytes = 4 << 20;
constexpr size_t max_manifest_values = 500000;
constexpr size_t max_manifest_kernels = 10000;

struct ManifestKernel {
  std::string name;
  Problem problem;
  std::string schedule;              // as parse_schedule reads it; empty leaves it all to the rules
  std::optional<int64_t> boxes;      // how many `verify` and `bench` try
  std::vector<std::string> sizes{};  // at which a kernel with a `?` is timed, as --at takes them
  std::string place;                 // where it was written, to start a message with; may be empty
};

struct Manifest {
  std::string name;
  std::vector<ManifestKernel> kernels;
};

// All of these throw BadInput, with the file, the line, the key and the value.
Manifest read_manifest(const fs::path &path);
Manifest parse_manifest(std::string_view text, const std::string &file_name);

Schedule schedule_for(const ManifestKernel &kernel, Target target);

// Every kernel for every target.
using ScheduleChooser = std::function<Schedule(const ManifestKernel &, Target)>;
LibrarySpec library_spec(const Manifest &manifest, const std::vector<Target> &targets,
                         const ScheduleChooser &choose = schedule_for);

}  // namespace poolgen::core
