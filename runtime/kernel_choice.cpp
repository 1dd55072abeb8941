#include "runtime/kernel_choice.h"

#include <climits>
#include <cstring>

#include "runtime/api_support.h"
#include "runtime/names.h"
#include "runtime/problem_keys.h"
#include "runtime/target.h"

namespace poolgen::core {
namespace {

struct Candidate {
  const poolgen_library *library = nullptr;
  const poolgen_kernel *kernel = nullptr;

  Target target() const { return static_cast<Target>(kernel->target); }
};

void write_name(TextWriter &out, const Candidate &candidate) {
  out << candidate.library->name << "." << candidate.kernel->name << " for "
      << name_of(candidate.target());
}

size_t preference(Target target) {
  return std::find(all_targets.begin(), all_targets.end(), target) - all_targets.begin();
}

bool is_complete(const poolgen_kernel *kernel) {
  constexpr size_t first_version_size =
      offsetof(poolgen_kernel, pointer_alignment) + sizeof(size_t);
  if (kernel == nullptr || kernel->struct_size < first_version_size) return false;
  const auto target = static_cast<Target>(kernel->target);
  const bool has_code = is_gpu(target)
                            ? kernel->device_code != nullptr &&
                                  (kernel->launches != nullptr || kernel->launch_count == 0)
                            : kernel->run_tasks != nullptr && kernel->count_tasks != nullptr;
  return has_code && preference(target) < all_targets.size() && kernel->name != nullptr &&
         kernel->problem != nullptr && kernel->schedule != nullptr;
}

poolgen_status check_library(const poolgen_library *library, size_t index,
                             poolgen_message *message) {
  constexpr size_t first_version_size = offsetof(poolgen_library, kernels) + sizeof(void *);
  if (library == nullptr || library->struct_size < first_version_size || library->name == nullptr) {
    return invalid_argument(message)
           << "library " << index << " is not the result of a NAME_library()";
  }
  if (library->version > POOLGEN_LIBRARY_VERSION) {
    return Failure(POOLGEN_INCOMPATIBLE_LIBRARY, message)
           << "library " << library->name << " has version " << library->version
           << ", but this runtime reads up to version " << POOLGEN_LIBRARY_VERSION
           << "; link the runtime of the poolgen that generated it";
  }
  for (size_t i = 0; i < library->kernel_count; ++i) {
    if (library->kernels != nullptr && is_complete(library->kernels[i])) continue;
    return Failure(POOLGEN_INCOMPATIBLE_LIBRARY, message)
           << "kernel " << i << " of library " << library->name
           << " is incomplete; generate the library again";
  }
  return POOLGEN_OK;
}

// A kernel's line as this release writes it, which an older release may have spelled otherwise.
ProblemLine current_line(const poolgen_kernel &kernel) {
  Problem problem;
  ProblemError error;
  return parse_problem(kernel.problem, problem, error) ? format_problem(problem) : ProblemLine{};
}

// How much of one canonical line another lacks. The operator outweighs all of the keys.
int words_missing(std::string_view line, std::string_view other) {
  int missing = 0;
  for (int weight = 2 * key_count; !line.empty(); weight = 1) {
    const std::string_view word = take_until(line, ' ');
    bool found = false;
    for (std::string_view rest = other; !rest.empty() && !found;)
      found = take_until(rest, ' ') == word;
    if (!found) missing += weight;
  }
  return missing;
}

class Chooser {
 public:
  explicit Chooser(const WantedKernel &request) : request_(request), line_(request.line.data()) {}

  poolgen_status choose(const poolgen_kernel *&kernel, TextWriter &explanation,
                        poolgen_message *message) {
    bool any_suits_request = false;
    for_each_match([&](const Candidate &candidate) {
      if (request_obstacle(candidate) != nullptr) return;
      any_suits_request = true;
      if (cpu_obstacle(candidate) != nullptr) return;
      if (chosen_.kernel == nullptr ||
          preference(candidate.target()) < preference(chosen_.target())) {
        chosen_ = candidate;
      }
    });
    if (chosen_.kernel == nullptr) {
      Failure failure(any_suits_request ? POOLGEN_UNSUPPORTED_CPU : POOLGEN_NO_KERNEL, message);
      explain_miss(failure.out());
      return failure;
    }
    kernel = chosen_.kernel;
    write_name(explanation << "chose ", chosen_);
    explanation << " (" << kernel->schedule << "): it was compiled for exactly this problem, and "
                << (wants_host() ? "no other kernel that can run here has a better instruction set"
                                 : "for the target asked for");
    list_passed_over(explanation);
    return POOLGEN_OK;
  }

 private:
  bool wants_host() const { return request_.target == POOLGEN_TARGET_HOST; }

  template <typename Visit>
  void for_each_kernel(Visit visit) const {
    for (size_t i = 0; i < request_.library_count; ++i) {
      const poolgen_library *library = request_.libraries[i];
      for (size_t k = 0; k < library->kernel_count; ++k)
        visit(Candidate{library, library->kernels[k]});
    }
  }

  template <typename Visit>
  void for_each_match(Visit visit) const {
    for_each_kernel([&](const Candidate &candidate) {
      if (line_ == candidate.kernel->problem || line_ == current_line(*candidate.kernel).data())
        visit(candidate);
    });
  }

  // Why the caller's options rule a kernel out, or null.
  const char *request_obstacle(const Candidate &candidate) const {
    if (request_.kernel_name != nullptr &&
        std::strcmp(request_.kernel_name, candidate.kernel->name) != 0) {
      return "another kernel was asked for by name";
    }
    if (wants_host())
      return is_gpu(candidate.target()) ? "a GPU target must be asked for" : nullptr;
    return candidate.kernel->target == request_.target ? nullptr : "another target was asked for";
  }

  // Why this machine cannot run a kernel, or null.
  const char *cpu_obstacle(const Candidate &candidate) const {
    if (is_gpu(candidate.target())) return nullptr;
    const unsigned isa = 1U << candidate.kernel->target;
    if ((request_.cpu_isas & isa) == 0) return "this CPU lacks its instructions";
    return (request_.allowed_isas & isa) == 0 ? "POOLGEN_MAX_ISA rules it out" : nullptr;
  }

  // Returns whether there was any.
  bool list_passed_over(TextWriter &out) const {
    bool any = false;
    for_each_match([&](const Candidate &candidate) {
      if (candidate.kernel == chosen_.kernel) return;
      const char *reason = request_obstacle(candidate);
      if (reason == nullptr) reason = cpu_obstacle(candidate);
      if (reason == nullptr) {
        reason = candidate.target() == chosen_.target() ? "an equal kernel is listed before it"
                                                        : "a better instruction set is available";
      }
      write_name(out << "\npassed over ", candidate);
      out << ": " << reason;
      any = true;
    });
    return any;
  }

  // The target to generate for, so that the request would be met. Null if there is none.
  const char *useful_target() const {
    if (!wants_host() && is_gpu(static_cast<Target>(request_.target)))
      return name_of(static_cast<Target>(request_.target));
    for (const Target target : all_targets) {
      const int number = static_cast<int>(target);
      const bool runs = ((request_.cpu_isas & request_.allowed_isas) >> number & 1) != 0;
      if (runs && (wants_host() || number == request_.target)) return name_of(target);
    }
    return nullptr;
  }

  void name_nearest(TextWriter &out) const {
    Candidate nearest;
    int least = INT_MAX;
    for_each_kernel([&](const Candidate &candidate) {
      const char *line = candidate.kernel->problem;
      const int distance = words_missing(line_, line) + words_missing(line, line_);
      if (distance >= least) return;
      least = distance;
      nearest = candidate;
    });
    if (nearest.kernel == nullptr) return;
    write_name(out << "\nthe nearest is ", nearest);
    out << ": " << nearest.kernel->problem;
  }

  void explain_miss(TextWriter &out) const {
    out << "no " << (wants_host() ? "host" : name_of(static_cast<Target>(request_.target)))
        << " kernel";
    if (request_.kernel_name != nullptr) (out << " named ").quote(request_.kernel_name);
    out << " can run " << line_;
    const bool listed = list_passed_over(out);
    if (!listed) name_nearest(out);
    const char *target = useful_target();
    if (target == nullptr) return;
    out << "\nto get one, generate with --target " << target
        << " from a manifest that has:\n[[kernel]]\nname = \"";
    out.quote(request_.kernel_name != nullptr ? request_.kernel_name : "new_layer");
    out << "\"\nproblem = \"" << line_ << "\"";
  }

  const WantedKernel &request_;
  std::string_view line_;
  Candidate chosen_;
};

}  // namespace

poolgen_status choose_kernel(const WantedKernel &request, const poolgen_kernel *&kernel,
                             TextWriter &explanation, poolgen_message *message) {
  if (request.target != POOLGEN_TARGET_HOST &&
      preference(static_cast<Target>(request.target)) == all_targets.size()) {
    return invalid_argument(message) << "target is " << request.target << "; use a poolgen_target";
  }
  for (size_t i = 0; i < request.library_count; ++i) {
    if (const poolgen_status status = check_library(request.libraries[i], i, message))
      return status;
  }
  return Chooser(request).choose(kernel, explanation, message);
}

}  // namespace poolgen::core
