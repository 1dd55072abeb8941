// Writes the C of a direct entry that takes `?`s or strides. The work is done by the runtime's own
// run_sizes.h and run_views.h, so all that an entry adds is its problem's rules as data.

#include <algorithm>
#include <sstream>

#include "generator/embedded/run_sizes.h"
#include "generator/embedded/run_views.h"
#include "generator/embedded/window_sizes.h"
#include "generator/library/c_text.h"
#include "runtime/plan/run_rules.h"
#include "runtime/problem/open_problem.h"

namespace poolgen::core {
namespace {

// Entries share one copy of each.
constexpr const char *shared_functions = R"(
enum { POOLGEN_CALL_KERNEL = -1 };

__attribute__((noinline)) static int poolgen_size_call(const poolgen_rules *rules,
                                                       const int64_t *slots, poolgen_sizes *sizes) {
  __builtin_memcpy(sizes->extents, slots, POOLGEN_FIRST_STRIDE * sizeof *slots);
  return poolgen_resolve(rules, sizes);
}

/* Returns POOLGEN_CALL_KERNEL, or the status of a call that is already over. */
__attribute__((noinline)) static int poolgen_prepare_call(const poolgen_rules *rules,
                                                          poolgen_sizes *sizes, int has_open_batch,
                                                          void *const *operands,
                                                          const int64_t *const *strides,
                                                          void *scratch, uint64_t scratch_bytes) {
  for (int i = 0; i < rules->operand_count; ++i) {
    if (sizes->operands[i].elements == 0) continue;
    if (poolgen_unusable(operands[i], (size_t)rules->operands[i].element_bytes) ||
        poolgen_take_strides(rules, sizes, i, strides[i]) != POOLGEN_STRIDES_TAKEN ||
        poolgen_overlap(scratch, scratch_bytes, operands[i], (uint64_t)sizes->operands[i].bytes)) {
      return POOLGEN_INVALID_ARGUMENT;
    }
    for (int earlier = 0; rules->operands[i].is_output && earlier < i; ++earlier) {
      if (poolgen_may_overlap(rules, sizes, operands, earlier, i)) return POOLGEN_INVALID_ARGUMENT;
    }
  }
  if (!has_open_batch || sizes->extents[POOLGEN_BATCH] > 0) return POOLGEN_CALL_KERNEL;
  poolgen_fill_outputs(rules, sizes, operands, poolgen_fill_on_host, NULL);
  return sizes->extents[POOLGEN_BOXES] > 0 ? POOLGEN_BAD_BOX : POOLGEN_OK;
}

static inline void poolgen_copy_shape(const poolgen_operand_sizes *operand, int rank,
                                      int64_t *shape) {
  for (int axis = 0; shape && axis < rank; ++axis) shape[axis] = operand->shape[axis];
}
)";

template <typename... Numbers>
void write_numbers(std::ostream &out, Numbers... numbers) {
  ((out << int64_t{numbers} << ", "), ...);
}

void define_rules(std::ostream &out, const std::string &name, const poolgen_rules &rules) {
  out << "static const poolgen_rules " << name << " = {";
  write_numbers(out, rules.rank, rules.levels, rules.block, rules.channels_last, rules.axes,
                rules.rounding, rules.same, rules.pads_are_data, rules.keeps_shape, rules.most_taps,
                rules.most_in_image, rules.operand_count);
  out << "{\n";
  for (int number = 0; number < rules.operand_count; ++number) {
    const poolgen_operand_rules &operand = rules.operands[number];
    out << "  {";
    write_numbers(out, operand.rank, operand.element_bytes, operand.is_output,
                  operand.takes_strides, operand.empty_bits);
    for (const int16_t *list : {operand.slots, operand.divisors}) {
      out << '{';
      for (int axis = 0; axis < std::max<int>(operand.rank, 1); ++axis)
        write_numbers(out, list[axis]);
      out << "}, ";
    }
    write_numbers(out, operand.most_elements, operand.most_pixels);
    out << "},\n";
  }
  out << "}};\n\n";
}

// The statements that leave `sizes` worked out from the function's arguments.
std::string size_statements(const Problem &problem, const std::string &rules) {
  std::vector<std::string> slots;
  for (const int64_t value : extent_values(problem, 0)) slots.push_back(std::to_string(value));
  if (problem.op.has(Trait::boxes)) slots[boxes_slot] = "boxes";
  for (const Unknown &unknown : unknowns_of(problem)) slots[unknown.slot] = unknown.name.data();
  std::string text = "  const int64_t slots[] = {";
  for (int slot = 0; slot < first_stride_slot; ++slot) text += slots[slot] + ", ";
  return text + "};\n  poolgen_sizes sizes;\n  if (!poolgen_size_call(&" + rules +
         ", slots, &sizes)) return POOLGEN_INVALID_ARGUMENT;\n";
}

}  // namespace

std::string open_entry_support() {
  return std::string(embedded::window_sizes) + embedded::run_sizes + embedded::run_views +
         shared_functions;
}

std::string open_entry_text(const LibraryNames &names, const DirectEntry &entry) {
  const Problem &problem = entry.problem();
  const Operands operands = operands_of(problem);
  const std::string rules = "poolgen_rules_of_" + entry.name();
  std::ostringstream out;
  define_rules(out, rules, rules_of(problem, problem));

  if (is_open(problem)) {
    out << entry.shapes_signature(names) << " {\n" << size_statements(problem, rules);
    for (int number = 0; number < operands.count; ++number) {
      const Operand &operand = operands.items[number];
      if (!operand.is_output) continue;
      out << "  poolgen_copy_shape(&sizes.operands[" << number << "], " << operand.rank << ", "
          << operand.name << "_shape);\n";
    }
    out << "  return POOLGEN_OK;\n}\n\n";
  }

  out << entry.opening(names) << "  const int64_t *const strides[] = {";
  for (const Operand &operand : operands)
    out << (problem.strided && is_image(operand) ? operand.name + std::string("_strides") : "NULL")
        << ", ";
  out << "};\n"
      << size_statements(problem, rules) << "  const int status = poolgen_prepare_call(&" << rules
      << ", &sizes, " << problem.open.batch << ", operands, strides, scratch, "
      << entry.scratch_bytes() << ");\n"
      << "  if (status != POOLGEN_CALL_KERNEL) return status;\n"
      << entry.closing("sizes.extents");
  return out.str();
}

}  // namespace poolgen::core
