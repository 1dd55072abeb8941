// Writes the C source of a library's direct entries and kernel table. Its private names start with
// poolgen_, which no library's own names do.

#include <algorithm>
#include <set>
#include <sstream>

#include "generator/embedded/cpu_detect.h"
#include "generator/embedded/float_mode.h"
#include "generator/embedded/poolgen_library.h"
#include "generator/library/c_text.h"
#include "generator/support/problem_strings.h"
#include "runtime/problem/extents.h"

namespace poolgen::core {
namespace {

// Threads that race to fill `known` store the same value.
constexpr const char *helpers = R"(
static inline int poolgen_can_use(int target) {
  static unsigned known; /* no target has bit 0, which marks the answer as known */
  unsigned isas = __atomic_load_n(&known, __ATOMIC_RELAXED);
  if (!isas) {
    isas = poolgen_usable_targets(poolgen_cpus, sizeof poolgen_cpus / sizeof *poolgen_cpus,
                                  POOLGEN_CAP) | 1;
    __atomic_store_n(&known, isas, __ATOMIC_RELAXED);
  }
  return (isas >> target) & 1;
}

#define POOLGEN_RUN_PARAMETERS \
  void *const *operands, void *scratch, const int64_t *extents, int32_t begin, int32_t end

__attribute__((noinline, cold, unused)) static int32_t poolgen_run_in_kernel_mode(
    POOLGEN_RUN_PARAMETERS, poolgen_run_tasks code) {
  const uint32_t callers = poolgen_float_mode();
  poolgen_set_float_mode(poolgen_kernel_float_mode(callers));
  const int32_t status = code(operands, scratch, extents, begin, end);
  poolgen_set_float_mode(callers);
  return status;
}

#define POOLGEN_ENTRANCE(name, code)                                                              \
  static int32_t name(POOLGEN_RUN_PARAMETERS) {                                                   \
    const uint32_t mode = poolgen_float_mode();                                                   \
    if (mode == poolgen_kernel_float_mode(mode)) return code(operands, scratch, extents, begin, end); \
    return poolgen_run_in_kernel_mode(operands, scratch, extents, begin, end, code);              \
  }

static inline int poolgen_unusable(const void *buffer, size_t alignment) {
  return !buffer || ((uintptr_t)buffer & (alignment - 1)) != 0;
}

static inline int poolgen_overlap(const void *a, uint64_t a_bytes, const void *b, uint64_t b_bytes) {
  const uintptr_t a_to_b = (uintptr_t)b - (uintptr_t)a;
  return a_bytes && b_bytes && (a_to_b < a_bytes || -a_to_b < b_bytes);
}

)";

// The glue includes none of a system's headers, so a compiler needs no SDK for it.
constexpr const char *with_libc = R"(
char *getenv(const char *name);
#define POOLGEN_CAP getenv("POOLGEN_MAX_ISA")
)";

// A compiler may turn an initialiser into a call of these. They are private, so they neither clash
// with the program's own nor replace them.
constexpr const char *without_libc = R"(
#define POOLGEN_CAP NULL

__attribute__((used)) static void *memset(void *to, int byte, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) ((volatile char *)to)[i] = (char)byte;
  return to;
}

__attribute__((used)) static void *memcpy(void *to, const void *from, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) ((volatile char *)to)[i] = ((const char *)from)[i];
  return to;
}
)";

// Every row, since POOLGEN_MAX_ISA may name a target that this library lacks.
void define_cpu_targets(std::ostream &out) {
  out << "static const poolgen_cpu_target poolgen_cpus[] = {\n";
  for (const TargetInfo &info : target_table) {
    if (is_gpu(info.target)) continue;
    out << "  {" << static_cast<int>(info.target) << ", \"" << info.name << "\", {"
        << info.needs.architecture << ", {";
    for (const uint32_t word : info.needs.words) out << word << "U, ";
    out << "}}},\n";
  }
  out << "};\n";
}

void declare_code(std::ostream &out, const std::vector<TableRow> &table) {
  std::set<std::string> symbols;
  out << "#pragma GCC visibility push(hidden)\n";
  for (const TableRow &row : table) {
    if (!symbols.insert(row.symbol).second) continue;
    if (is_gpu(row.request.target)) {
      out << device_definitions(row);
      continue;
    }
    out << "int32_t " << row.symbol << "(POOLGEN_RUN_PARAMETERS);\n"
        << "POOLGEN_ENTRANCE(" << row.entrance() << ", " << row.symbol << ")\n"
        << "int32_t " << row.symbol << "_tasks(const int64_t *, int32_t *);\n";
  }
  out << "#pragma GCC visibility pop\n\n#pragma GCC visibility push(default)\n";
}

bool takes_extents(const Problem &problem) {
  return is_open(problem) || problem.strided;
}

std::string pointer_and_bytes(const Operand &operand) {
  const std::string bytes = std::to_string(element_count(operand, 1) * element_bytes(operand.type));
  return c_name(operand) + ", " + bytes +
         (operand.extents[0] == box_count_extent ? " * boxes" : "");
}

void check_arguments(std::ostream &out, const DirectEntry &entry) {
  const auto refuse_if = [&](const std::string &condition) {
    out << "  if (" << condition << ") return POOLGEN_INVALID_ARGUMENT;\n";
  };
  if (entry.problem().op.has(Trait::boxes)) refuse_if("boxes < 0 || boxes > POOLGEN_MAX_BOXES");
  const Operands operands = operands_of(entry.problem());
  // A tensor without elements may be NULL, as an empty vector's data is.
  for (const Operand &operand : operands) {
    if (element_count(operand, 1) == 0) continue;
    refuse_if(std::string(element_count(operand, 0) == 0 ? "boxes > 0 && " : "") +
              "poolgen_unusable(" + c_name(operand) + ", sizeof *" + c_name(operand) + ")");
    for (const Operand *earlier = operands.begin(); operand.is_output && earlier < &operand;
         ++earlier)
      refuse_if("poolgen_overlap(" + pointer_and_bytes(*earlier) + ", " +
                pointer_and_bytes(operand) + ")");
    if (entry.scratch_bytes() == 0) continue;
    refuse_if("poolgen_overlap(scratch, " + std::to_string(entry.scratch_bytes()) + ", " +
              pointer_and_bytes(operand) + ")");
  }
}

void define_entry(std::ostream &out, const LibraryNames &names, const DirectEntry &entry) {
  if (takes_extents(entry.problem())) {
    out << open_entry_text(names, entry);
    return;
  }
  out << entry.opening(names) << "  const int64_t extents[] = {"
      << (entry.problem().op.has(Trait::boxes) ? "boxes" : "0") << "};\n";
  check_arguments(out, entry);
  out << entry.closing("extents");
}

// The first version whose runtime understands a row.
int version_of(const TableRow &row) {
  if (row.request.target == Target::x86_sse4) return 3;
  const Op &op = row.request.problem.op;
  const bool has_wide_codes = is_quantised(op.type) && element_bytes(op.type) > 1;
  if (is_fused(op) || op.pad_mode != PadMode::none || op.has(Trait::takes_least) || has_wide_codes)
    return 3;
  return takes_extents(row.request.problem) ? 2 : 1;
}

// Earlier runtimes can go on reading a table that uses nothing new.
int version_of(const std::vector<TableRow> &table) {
  int version = 1;
  for (const TableRow &row : table) version = std::max(version, version_of(row));
  return version;
}

void define_table(std::ostream &out, const LibraryNames &names,
                  const std::vector<TableRow> &table) {
  out << "static const poolgen_kernel poolgen_rows[] = {\n";
  for (const TableRow &row : table) {
    const KernelRequest &request = row.request;
    const std::string cpu_fields =
        ".run_tasks = " + row.entrance() + ", .count_tasks = " + row.symbol + "_tasks";
    out << "  {.struct_size = sizeof(poolgen_kernel), .name = \"" << request.name
        << "\", .problem = \"" << text_of(request.problem) << "\", .schedule = \""
        << format_schedule(request.schedule) << "\", .target = " << static_cast<int>(request.target)
        << ", .scratch_bytes = " << row.code->scratch_bytes << ", "
        << (is_gpu(request.target) ? device_fields(row) : cpu_fields) << "},\n";
  }
  out << "};\n\nstatic const poolgen_kernel *const poolgen_row_pointers[] = {\n";
  for (size_t row = 0; row < table.size(); ++row) out << "  &poolgen_rows[" << row << "],\n";
  out << "};\n\nconst poolgen_library *" << names.table_function() << "(void) {\n"
      << "  static const poolgen_library library = {sizeof(poolgen_library), " << version_of(table)
      << ", \"" << names.library() << "\", " << table.size()
      << ", poolgen_row_pointers};\n  return &library;\n}\n";
}

}  // namespace

std::string glue_text(const LibraryNames &names, const std::vector<TableRow> &table,
                      System system) {
  std::ostringstream out;
  out << embedded::poolgen_library << embedded::cpu_detect << embedded::float_mode
      << (info_of(system).has_libc ? with_libc : without_libc);
  define_cpu_targets(out);
  out << helpers;
  const auto is_open_row = [](const TableRow &row) { return takes_extents(row.request.problem); };
  if (std::any_of(table.begin(), table.end(), is_open_row)) out << open_entry_support();
  declare_code(out, table);
  for (const DirectEntry &entry : direct_entries(table)) define_entry(out, names, entry);
  define_table(out, names, table);
  return out.str();
}

}  // namespace poolgen::core
