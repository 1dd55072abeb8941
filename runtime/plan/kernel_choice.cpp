#include "runtime/plan/kernel_choice.h"

#include <climits>
#include <cstring>
#include <utility>

#include "runtime/plan/api_support.h"
#include "runtime/problem/keys.h"
#include "runtime/problem/open_problem.h"
#include "runtime/target.h"
#include "runtime/text/names.h"

namespace poolgen::core {
namespace {

struct Candidate : KernelFit {
  const poolgen_library *library = nullptr;

  Target target() const { return static_cast<Target>(kernel->target); }
};

void write_name(TextWriter &out, const Candidate &candidate) {
  out << candidate.library->name << "." << candidate.kernel->name << " for "
      << name_of(candidate.target());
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
  return has_code && rank_of(target) < all_targets.size() && kernel->name != nullptr &&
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

poolgen_match match_of(const Problem &compiled, const Problem &wanted) {
  for (int axis = 0; axis < wanted.shape.rank; ++axis) {
    if (compiled.open.axes[axis].size && !wanted.open.axes[axis].size) return POOLGEN_MATCH_GENERIC;
  }
  const int more_batch = compiled.open.batch != wanted.open.batch ? 1 : 0;
  if (unknowns_of(compiled).count > unknowns_of(wanted).count + more_batch)
    return POOLGEN_MATCH_FIXED_WINDOW;
  return more_batch > 0 || compiled.strided != wanted.strided ? POOLGEN_MATCH_FIXED_IMAGE
                                                              : POOLGEN_MATCH_EXACT;
}

// The lower, the more specific. Strides cost a kernel more than an open batch does.
std::pair<int, int> generality(const KernelFit &fit) {
  return {-fit.match, unknowns_of(fit.compiled).count + (fit.compiled.strided ? 2 : 0)};
}

const char *description_of(poolgen_match match) {
  switch (match) {
    case POOLGEN_MATCH_EXACT:
      return "it was compiled for exactly this problem";
    case POOLGEN_MATCH_FIXED_IMAGE:
      return "it is a fallback, compiled for this window and image";
    case POOLGEN_MATCH_FIXED_WINDOW:
      return "it is a fallback, compiled for this window";
    default:
      return "it is a generic fallback, compiled for any window";
  }
}

// The line's word with the same key as another, or an empty view.
std::string_view word_like(std::string_view word, std::string_view line) {
  const std::string_view key = take_until(word, '=');
  while (!line.empty()) {
    const std::string_view other = take_until(line, ' ');
    if (first_chars(other, other.find('=')) == key) return other;
  }
  return {};
}

// How far a kernel's line is from the wanted one. The operator outweighs all of the keys, and a key
// with a `?` is nearer than one with another number.
int distance_between(std::string_view wanted, std::string_view kernel) {
  constexpr int mismatch = 4;
  const auto is_open = [](std::string_view word) {
    return word.find('?') != std::string_view::npos;
  };
  int distance = 0;
  std::string_view rest = wanted;
  for (int weight = mismatch * key_count; !rest.empty(); weight = mismatch) {
    const std::string_view word = take_until(rest, ' ');
    const std::string_view other = word_like(word, kernel);
    if (other != word) distance += is_open(other) ? 1 : weight;
  }
  for (rest = kernel; !rest.empty();) {
    const std::string_view word = take_until(rest, ' ');
    if (!is_open(word) && word_like(word, wanted).empty()) distance += mismatch;
  }
  return distance;
}

class Chooser {
 public:
  explicit Chooser(const WantedKernel &request)
      : request_(request), text_(format_problem(request.problem)), line_(text_.data()) {}

  poolgen_status choose(KernelFit &fit, TextWriter &explanation, poolgen_message *message) {
    bool any_suits_request = false;
    for_each_match([&](const Candidate &candidate) {
      if (request_obstacle(candidate) != nullptr) return;
      any_suits_request = true;
      if (cpu_obstacle(candidate) != nullptr) return;
      if (chosen_.kernel == nullptr ||
          std::pair(generality(candidate), rank_of(candidate.target())) <
              std::pair(generality(chosen_), rank_of(chosen_.target()))) {
        chosen_ = candidate;
      }
    });
    if (chosen_.kernel == nullptr) {
      Failure failure(any_suits_request ? POOLGEN_UNSUPPORTED_CPU : POOLGEN_NO_KERNEL, message);
      explain_miss(failure.out());
      return failure;
    }
    fit = chosen_;
    write_name(explanation << "chose ", chosen_);
    explanation << " (" << fit.kernel->schedule << "): " << description_of(fit.match);
    if (fit.match != POOLGEN_MATCH_EXACT) {
      explanation << " (" << fit.kernel->problem << "), and nothing more specific can run";
    } else {
      explanation << (wants_host()
                          ? ", and no other kernel that can run here has a better instruction set"
                          : ", and for the target asked for");
    }
    list_passed_over(explanation);
    return POOLGEN_OK;
  }

 private:
  bool wants_host() const { return request_.target == POOLGEN_TARGET_HOST; }

  template <typename Visit>
  void for_each_kernel(Visit visit) const {
    for (size_t i = 0; i < request_.library_count; ++i) {
      const poolgen_library *library = request_.libraries[i];
      Candidate candidate;
      candidate.library = library;
      for (size_t k = 0; k < library->kernel_count; ++k) {
        candidate.kernel = library->kernels[k];
        visit(candidate);
      }
    }
  }

  template <typename Visit>
  void for_each_match(Visit visit) const {
    for_each_kernel([&](Candidate &candidate) {
      ProblemError error;
      if (!parse_problem(candidate.kernel->problem, candidate.compiled, error) ||
          !serves(candidate.compiled, request_.problem, candidate.extents)) {
        return;
      }
      candidate.match = match_of(candidate.compiled, request_.problem);
      visit(candidate);
    });
  }

  // Why the caller's options rule a kernel out, or null.
  const char *request_obstacle(const Candidate &candidate) const {
    if (request_.kernel_name != nullptr &&
        std::strcmp(request_.kernel_name, candidate.kernel->name) != 0) {
      return "another kernel was asked for by name";
    }
    if (candidate.match < request_.least_match) return "it is a fallback that least_match refuses";
    if (wants_host())
      return is_gpu(candidate.target()) ? "a GPU target must be asked for" : nullptr;
    return candidate.kernel->target == request_.target ? nullptr : "another target was asked for";
  }

  // Why this machine cannot run a kernel, or null.
  const char *cpu_obstacle(const Candidate &candidate) const {
    if (is_gpu(candidate.target())) return nullptr;
    const unsigned isa = bit_of(candidate.target());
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
      if (reason == nullptr && generality(chosen_) < generality(candidate))
        reason = "a more specific kernel is available";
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
      const int distance = distance_between(line_, candidate.kernel->problem);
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
  ProblemLine text_;
  std::string_view line_;
  Candidate chosen_;
};

}  // namespace

poolgen_status choose_kernel(const WantedKernel &request, KernelFit &fit, TextWriter &explanation,
                             poolgen_message *message) {
  if (request.target != POOLGEN_TARGET_HOST &&
      rank_of(static_cast<Target>(request.target)) == all_targets.size()) {
    return invalid_argument(message) << "target is " << request.target << "; use a poolgen_target";
  }
  if (request.least_match < POOLGEN_MATCH_GENERIC || request.least_match > POOLGEN_MATCH_EXACT) {
    return invalid_argument(message)
           << "least_match is " << request.least_match << "; use a poolgen_match";
  }
  for (size_t i = 0; i < request.library_count; ++i) {
    if (const poolgen_status status = check_library(request.libraries[i], i, message))
      return status;
  }
  return Chooser(request).choose(fit, explanation, message);
}

}  // namespace poolgen::core
