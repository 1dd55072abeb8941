#include "tools/cli/sized_kernels.h"

#include <algorithm>
#include <iostream>
#include <map>
#include <set>

#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "tools/cli/selection.h"

namespace poolgen::core {
namespace {

using Sizes = std::vector<std::string>;

// Gives each kernel the sizes of --at that it can take, in place of its manifest's, and leaves out
// one that can take none. One flag can thus pick from a generic set.
std::vector<ManifestKernel> kernels_with_sizes(const Arguments &arguments) {
  std::vector<ManifestKernel> kernels;
  std::map<std::string, std::string> refusals;
  std::set<std::string> taken;
  std::set<std::string> left_out;
  for (ManifestKernel &kernel : selected_kernels(arguments)) {
    for (std::string &size : kernel.sizes) {
      size = checked_size(kernel.problem, size, kernel.place + "at = \"" + size + "\": ").size;
    }
    if (has_sizes(kernel.problem) && !arguments.sizes.empty()) {
      kernel.sizes.clear();
      for (const std::string &size : arguments.sizes) {
        try {
          kernel.sizes.push_back(at_size(kernel.problem, size).size);
          taken.insert(size);
        } catch (const std::invalid_argument &error) {
          refusals.emplace(size, error.what());
        }
      }
      if (kernel.sizes.empty()) left_out.insert(kernel.name);
      if (kernel.sizes.empty()) continue;
    }
    kernels.push_back(std::move(kernel));
  }
  for (const std::string &size : arguments.sizes) {
    if (taken.count(size) > 0) continue;
    refusals.emplace(size, "no kernel has a ? or strided=true; leave it out");
    throw BadInput("--at \"" + size + "\": " + refusals[size]);
  }
  if (!left_out.empty()) {
    std::cerr << "poolgen: note: left out, since no --at fits:";
    for (const std::string &name : left_out) std::cerr << ' ' << name;
    std::cerr << '\n';
  }
  return kernels;
}

Sizes sizes_to_time(const ManifestKernel &kernel) {
  if (!kernel.sizes.empty()) return kernel.sizes;
  return {
      checked_size(kernel.problem, "", kernel.place + "no typical size fits; give --at: ").size};
}

}  // namespace

SizedProblem checked_size(const Problem &problem, const std::string &size,
                          const std::string &place) {
  try {
    return at_size(problem, size);
  } catch (const std::invalid_argument &error) {
    throw BadInput(place + error.what());
  }
}

std::vector<SizedKernel> kernels_to_verify(const Arguments &arguments) {
  std::vector<SizedKernel> sized;
  for (const ManifestKernel &kernel : kernels_with_sizes(arguments)) {
    if (arguments.sizes.empty() || kernel.sizes.empty()) sized.push_back({kernel, ""});
    for (const std::string &size : kernel.sizes) sized.push_back({kernel, size});
  }
  return sized;
}

std::vector<SizedKernel> kernels_to_time(const Arguments &arguments) {
  std::vector<std::vector<SizedKernel>> groups;
  std::map<std::string, size_t> group_of_problem;
  for (const ManifestKernel &kernel : kernels_with_sizes(arguments)) {
    for (const std::string &size : sizes_to_time(kernel)) {
      const Problem fixed = at_size(kernel.problem, size).problem;
      const std::string key = text_of(fixed) + " " + std::to_string(kernel.boxes.value_or(-1));
      if (size.empty()) {
        group_of_problem[key] = groups.size();
        groups.push_back({{kernel, size}});
        continue;
      }
      const auto [group, is_new] = group_of_problem.emplace(key, groups.size());
      if (is_new) groups.emplace_back();
      std::vector<SizedKernel> &rivals = groups[group->second];
      if (arguments.beside_fixed &&
          std::none_of(rivals.begin(), rivals.end(),
                       [](const auto &rival) { return rival.is_fixed_rival; })) {
        SizedKernel &rival = rivals.emplace_back();
        rival.name = text_of(fixed);
        rival.problem = fixed;
        rival.boxes = kernel.boxes;
        rival.is_fixed_rival = true;
      }
      rivals.push_back({kernel, size});
    }
  }
  std::vector<SizedKernel> sized;
  for (const auto &rivals : groups) sized.insert(sized.end(), rivals.begin(), rivals.end());
  return sized;
}

std::vector<SizedKernel> kernels_to_tune(const Arguments &arguments) {
  std::vector<SizedKernel> sized;
  for (const ManifestKernel &kernel : kernels_with_sizes(arguments)) {
    sized.push_back({kernel, sizes_to_time(kernel).front()});
  }
  return sized;
}

}  // namespace poolgen::core
