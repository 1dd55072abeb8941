// A kernel's separate keys are joined into one problem line, so the runtime's parser is the only
// judge of what a problem may say.

#include "generator/manifest/manifest.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <system_error>
#include <utility>

#include "generator/library/names.h"
#include "generator/manifest/generic_set.h"
#include "generator/manifest/toml_reader.h"
#include "generator/support/bad_input.h"
#include "runtime/problem/extents.h"
#include "runtime/problem/text.h"
#include "runtime/text/names.h"

namespace poolgen::core {
namespace {

using namespace toml_reader;

// A value as the problem line spells it.
std::string spelling(const Entry &entry, const toml::node &value) {
  if (const auto *flag = value.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto *number = value.as_integer()) return std::to_string(number->get());
  if (const auto *number = value.as_floating_point()) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), number->get()).ptr};
  }
  if (const auto *word = value.as_string(); word && word->get().find('=') == std::string::npos) {
    return word->get();
  }
  entry.refuse_value("expected one word, one number or a list of numbers");
}

// The braces are optional here, since the value's quotes already say where it ends.
std::string expression_spelling(const Entry &entry) {
  std::string text = entry.text();
  const size_t first = text.find_first_not_of(" \t\r\n"), last = text.find_last_not_of(" \t\r\n");
  if (first != last && text[first] == '{' && text[last] == '}')
    text = text.substr(first + 1, last - first - 1);
  if (text.find_first_of("{}") != std::string::npos)
    entry.refuse_value("expected one expression, which groups with ( and )");
  return "{" + text + "}";
}

std::string spelling(const Entry &entry) {
  if (is_expression_key(entry.key)) return expression_spelling(entry);
  const toml::array *list = entry.value->as_array();
  if (!list) return spelling(entry, *entry.value);
  std::string items;
  for (const toml::node &item : *list) items += (items.empty() ? "" : ",") + spelling(entry, item);
  return "[" + items + "]";
}

std::string read_line(const toml::table &table, const Entries &entries, const std::string &kernel) {
  const Entry *line_entry = entries.find("problem");
  const Entry *op = entries.find("op");
  if (!line_entry && !op) {
    refuse(table.source(), "kernel " + kernel + " has no problem; add one, such as " +
                               "problem = \"max shape=1x64x112x112 kernel=3x3\", or add op");
  }
  std::string line = op ? spelling(*op) + " " : "";
  if (line_entry) line += line_entry->text();
  for (const Entry &entry : entries.all()) {
    if (is_problem_key(entry.key)) line += " " + entry.key + "=" + spelling(entry);
  }
  return line;
}

// The entry's own line, or the lines of its generic set.
std::vector<GenericMember> members_of(const Entries &entries, const std::string &line) {
  const Entry *generic = entries.find("generic");
  if (!generic || !generic->flag()) return {{"", line}};
  return generic->blame_for([&] { return generic_set(line); });
}

Problem read_problem(const toml::table &table, const Entries &entries, const std::string &kernel,
                     const std::string &line) {
  Problem problem;
  ProblemError error;
  if (parse_problem(line, problem, error)) return problem;
  const Entry *culprit = entries.find(error.key.data());
  if (!culprit) culprit = entries.find("problem");
  refuse(culprit ? culprit->value->source() : table.source(),
         "kernel " + kernel + ": " + error.message.data());
}

void check_kernel_keys(const Entries &entries) {
  const KeyNames own_keys{"name", "problem", "op", "schedule", "boxes", "at", "generic"};
  for (const Entry &entry : entries.all()) {
    if (is_among(entry.key, own_keys) || is_problem_key(entry.key)) continue;
    KeyNames candidates = own_keys;
    const std::string_view problem_key = nearest_problem_key(entry.key);
    if (!problem_key.empty()) candidates.push_back(problem_key);
    const std::string_view nearest = nearest_name(entry.key, candidates);
    refuse_unknown(entry, nearest.empty() ? problem_key : nearest,
                   "a kernel takes name, problem, op, schedule, boxes, at, generic and the problem "
                   "line's keys");
  }
}

// The commands that take sizes check what they say.
std::vector<std::string> read_sizes(const Entry &at, const Problem &problem) {
  if (!is_open(problem) && !problem.strided) {
    at.refuse_value("only a problem with a ? or strided=true has sizes");
  }
  const toml::array *list = at.value->as_array();
  if (!list) return {at.text()};
  std::vector<std::string> sizes;
  for (const toml::node &item : *list) sizes.push_back(Entry{at.key, &item}.text());
  return sizes;
}

ManifestKernel read_kernel(const toml::table &table, const Entries &entries, const Entry &name,
                           const GenericMember &member, LibraryNames &names) {
  ManifestKernel kernel;
  kernel.name = name.text() + member.suffix;
  name.blame_for([&] { names.add_kernel(kernel.name); });
  kernel.problem = read_problem(table, entries, kernel.name, member.line);
  name.blame_for([&] { names.add_problem(kernel.name, kernel.problem); });

  const Entry *schedule = entries.find("schedule");
  if (schedule) kernel.schedule = schedule->text();
  const toml::source_region &source = schedule ? schedule->value->source() : table.source();
  kernel.place = place_of(source) + "kernel " + kernel.name + ": ";

  if (const Entry *boxes = entries.find("boxes")) {
    kernel.boxes = boxes->whole_number();
    if (!kernel.problem.op.has(Trait::boxes)) boxes->refuse_value("only ROI operators have boxes");
    if (*kernel.boxes < 0 || *kernel.boxes > POOLGEN_MAX_BOXES) {
      boxes->refuse_value("write a number from 0 to " + std::to_string(POOLGEN_MAX_BOXES));
    }
  }
  if (const Entry *at = entries.find("at")) kernel.sizes = read_sizes(*at, kernel.problem);
  return kernel;
}

void read_kernels(const toml::table &table, LibraryNames &names, Manifest &manifest) {
  const Entries entries(table);
  check_kernel_keys(entries);
  const Entry *name = entries.find("name");
  if (!name) refuse(table.source(), "this kernel has no name; add one, such as name = \"stem\"");
  name->blame_for([&] { LibraryNames::check_kernel(name->text()); });
  for (const GenericMember &member : members_of(entries, read_line(table, entries, name->text())))
    manifest.kernels.push_back(read_kernel(table, entries, *name, member, names));
  if (manifest.kernels.size() <= max_manifest_kernels) return;
  refuse(table.source(), "with their generic sets, the entries make more than " +
                             std::to_string(max_manifest_kernels) + " kernels; split the manifest");
}

std::vector<const toml::table *> kernel_tables(const Entry &entry) {
  if (entry.value->is_table()) return {entry.value->as_table()};
  if (!entry.value->is_array_of_tables()) entry.refuse_value("start each kernel with [[kernel]]");
  std::vector<const toml::table *> tables;
  for (const toml::node &item : *entry.value->as_array()) tables.push_back(item.as_table());
  if (tables.size() > max_manifest_kernels) {
    entry.refuse_value("a manifest holds at most " + std::to_string(max_manifest_kernels) +
                       " kernels; split it");
  }
  return tables;
}

}  // namespace

Manifest parse_manifest(std::string_view text, const std::string &file_name) {
  const toml::table document = parse_toml(text, file_name, {"manifest", max_manifest_values});
  const Entries entries(document);
  check_version(entries, manifest_version, "manifest");
  check_keys(entries, {"name", "version", "kernel"},
             "a manifest has name and version, then [[kernel]] before each kernel's keys");

  const Entry *name = entries.find("name");
  if (!name) {
    throw BadInput(file_name + ":1: the library has no name; start with one, such as " +
                   "name = \"resnet\"");
  }
  Manifest manifest{name->text(), {}};
  LibraryNames names = name->blame_for([&] { return LibraryNames(manifest.name); });

  const Entry *kernels = entries.find("kernel");
  if (!kernels) {
    throw BadInput(file_name + " has no kernels; add [[kernel]] with a name and a problem");
  }
  for (const toml::table *table : kernel_tables(*kernels)) read_kernels(*table, names, manifest);
  return manifest;
}

Manifest read_manifest(const fs::path &path) {
  try {
    return parse_manifest(read_file(path, max_manifest_bytes), path.string());
  } catch (const std::system_error &error) {
    throw BadInput(error.what());
  }
}

Schedule schedule_for(const ManifestKernel &kernel, Target target) {
  try {
    return kernel.schedule.empty() ? default_schedule(kernel.problem, target)
                                   : parse_schedule(kernel.schedule, kernel.problem, target);
  } catch (const ScheduleError &error) {
    throw BadInput(kernel.place + error.what());
  }
}

LibrarySpec library_spec(const Manifest &manifest, const std::vector<Target> &targets,
                         const ScheduleChooser &choose) {
  LibrarySpec spec{manifest.name, {}};
  for (const ManifestKernel &kernel : manifest.kernels) {
    for (const Target target : targets) {
      spec.kernels.push_back({kernel.name, kernel.problem, target, choose(kernel, target)});
    }
  }
  return spec;
}

}  // namespace poolgen::core
