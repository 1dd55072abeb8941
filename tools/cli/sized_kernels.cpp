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

// Deals out sizes, each to the kernels that can take it. One size can thus pick from a generic set.
class SizeDealer {
 public:
  // `origin` starts a message, and a size needs only one taker for each origin.
  Sizes fitting(const Problem &problem, const Sizes &sizes, const std::string &origin) {
    Sizes fits;
    for (const std::string &size : sizes) {
      const std::string source = origin + '"' + size + "\": ";
      try {
        fits.push_back(at_size(problem, size).size);
        refusals_[source].clear();
      } catch (const std::invalid_argument &error) {
        refusals_.emplace(source, error.what());
      }
    }
    return fits;
  }

  void check_all_were_taken() const {
    for (const auto &[source, refusal] : refusals_) {
      if (!refusal.empty()) throw BadInput(source + refusal);
    }
  }

 private:
  std::map<std::string, std::string> refusals_;
};

// --at takes the place of a manifest's sizes, and leaves out a kernel that can take none of its
// own.
std::vector<ManifestKernel> kernels_with_sizes(const Arguments &arguments) {
  std::vector<ManifestKernel> kernels;
  SizeDealer dealer;
  std::set<std::string> left_out;
  bool wants_taker = !arguments.sizes.empty();
  for (ManifestKernel &kernel : selected_kernels(arguments)) {
    if (arguments.sizes.empty()) {
      const size_t file_end = kernel.place.find(": kernel ");
      const std::string entry =
          file_end == std::string::npos ? "" : kernel.place.substr(0, file_end + 2);
      kernel.sizes = dealer.fitting(kernel.problem, kernel.sizes, entry + "at = ");
    } else if (has_sizes(kernel.problem)) {
      wants_taker = false;
      kernel.sizes = dealer.fitting(kernel.problem, arguments.sizes, "--at ");
      if (kernel.sizes.empty()) {
        left_out.insert(kernel.name);
        continue;
      }
    }
    kernels.push_back(std::move(kernel));
  }
  if (wants_taker) throw BadInput("--at gives a size, but no kernel has a ? or strided=true");
  dealer.check_all_were_taken();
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
