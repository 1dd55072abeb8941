#include "tests/fuzz/readers.h"

#include <sstream>
#include <stdexcept>
#include <string>

#include "generator/manifest/manifest.h"
#include "generator/manifest/tuning_choice.h"
#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "runtime/problem/text.h"
#include "tools/check/harness/npy.h"

namespace poolgen::core {
namespace {

const std::string file_name = "fuzzed";

void require(bool holds, const std::string &promise) {
  if (!holds) throw std::logic_error("broken promise: " + promise);
}

bool refused(const std::exception &error) {
  const std::string_view message = error.what();
  require(message.substr(0, file_name.size()) == file_name, "a refusal starts with the file");
  return false;
}

// Such text can start or end no C string or comment.
void require_inert(const std::string &text) {
  constexpr const char *inert =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_ =+-.,?"
      "{}[]()*/<>!";
  bool is_inert = text.find_first_not_of(inert) == std::string::npos;
  for (const char *pair : {"??", "/*", "*/", "//"})
    is_inert = is_inert && text.find(pair) == std::string::npos;
  require(is_inert, "text for generated code is inert: " + text);
}

// The rules do arithmetic on sizes, in which UBSan sees any overflow.
void check_default_schedules(const Problem &problem) {
  for (const Target target : all_targets) {
    std::string text;
    try {
      text = format_schedule(default_schedule(problem, target));
    } catch (const ScheduleError &) {
      continue;
    }
    require(format_schedule(parse_schedule(text, problem, target)) == text,
            "a schedule reads back: " + text);
  }
}

bool check_line(std::string_view input) {
  line_sets_key(input, "shape");
  Problem problem;
  ProblemError error;
  if (!parse_problem(input, problem, error)) {
    require(error.message.front() != 0 && error.message.back() == 0, "a refusal has a message");
    return false;
  }
  const std::string line = text_of(problem);
  require_inert(line);
  const Problem again = problem_from_text(line);
  require(text_of(again) == line, "the canonical line is its own: " + line);
  const Operands operands = operands_of(problem);
  const Operands operands_again = operands_of(again);
  require(operands.count == operands_again.count, "the canonical line has as many operands");
  for (int i = 0; i < operands.count; ++i) {
    const Operand &operand = operands.items[i];
    require(text_of(problem, operand) == text_of(again, operands_again.items[i]),
            "it has the same operands");
    int64_t bytes = 0;
    require(!__builtin_mul_overflow(element_count(operand, POOLGEN_MAX_BOXES),
                                    element_bytes(operand.type), &bytes),
            "an operand's bytes can be counted");
  }
  check_default_schedules(problem);
  return true;
}

bool check_npy(std::string_view input) {
  Tensor tensor;
  std::istringstream in{std::string(input)};
  try {
    tensor = read_npy(in, file_name);
  } catch (const NpyError &error) {
    return refused(error);
  }
  int64_t elements = 1;
  for (const int64_t extent : tensor.shape) elements *= extent;
  require(tensor.size() == elements, "a tensor holds what its shape says");
  std::istringstream written(npy_header(tensor) + tensor.bytes);
  const Tensor again = read_npy(written, file_name);
  require(again.type == tensor.type && again.shape == tensor.shape && again.bytes == tensor.bytes,
          "a tensor reads back");
  return true;
}

std::string plain_manifest(const LibrarySpec &spec) {
  require_inert(spec.name);
  std::string text = "name = '" + spec.name + "'\n";
  for (const KernelRequest &kernel : spec.kernels) {
    text += "[[kernel]]\n";
    for (const auto &[key, value] : {std::pair{"name", kernel.name},
                                     {"problem", text_of(kernel.problem)},
                                     {"schedule", format_schedule(kernel.schedule)}}) {
      require_inert(value);
      text += key + (" = '" + value) + "'\n";
    }
  }
  return text;
}

bool check_manifest(std::string_view input) {
  const auto rewritten = [](std::string_view text) {
    return plain_manifest(library_spec(parse_manifest(text, file_name), {Target::x86_avx2}));
  };
  std::string plain;
  try {
    plain = rewritten(input);
  } catch (const BadInput &error) {
    return refused(error);
  }
  require(rewritten(plain) == plain, "a manifest reads back");
  return true;
}

bool check_tuning(std::string_view input) {
  Tuning tuning;
  try {
    tuning = parse_tuning(input, file_name);
  } catch (const BadInput &error) {
    return refused(error);
  }
  const std::string text = format_tuning(tuning);
  Tuning again = parse_tuning(text, file_name);
  require(again.size() == tuning.size() && format_tuning(again) == text, "a tuning reads back");
  again = merge_tunings({again, tuning});
  require(again.size() == tuning.size(), "merging a file with itself adds nothing");

  unusable_entries(tuning);
  static const ManifestKernel kernel =
      parse_manifest("name = n\n[[kernel]]\nname = k\nproblem = max shape=1x8x8x8 kernel=2", "")
          .kernels.front();
  require_inert(format_schedule(choose_schedule(tuning, kernel, Target::x86_avx2, {}).schedule));
  return true;
}

bool check_expression(std::string_view input) {
  return check_line("max shape=2x3x8x8 kernel=3 stride=1 pad=1 post={" + std::string(input) + "}");
}

}  // namespace

const std::array<FuzzedReader, 5> fuzzed_readers{{{"line", check_line},
                                                  {"expression", check_expression},
                                                  {"npy", check_npy},
                                                  {"manifest", check_manifest},
                                                  {"tuning", check_tuning}}};

}  // namespace poolgen::core
