// A kernel's separate keys are joined into one problem line, so the runtime's parser is the only
// judge of what a problem may say.

#include "generator/manifest.h"

#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>
#include <system_error>
#include <utility>

#include "generator/names.h"
#include "generator/support/bad_input.h"
#include "runtime/names.h"
#include "runtime/problem_text.h"

namespace poolgen::core {
namespace {

using KeyNames = std::vector<std::string_view>;

std::string place_of(const toml::source_region &source) {
  return (source.path ? *source.path : "manifest") + ":" + std::to_string(source.begin.line) + ": ";
}

[[noreturn]] void refuse(const toml::source_region &source, const std::string &message) {
  throw BadInput(place_of(source) + message);
}

// One `key = value` of a table.
struct Entry {
  std::string key;
  const toml::node *value = nullptr;

  [[noreturn]] void refuse_value(const std::string &reason) const {
    constexpr size_t max_shown = 200;
    std::ostringstream shown;
    shown << key;
    if (value->is_string()) {
      shown << " = \"" << value->as_string()->get().substr(0, max_shown) << '"';
    } else if (!value->is_table() && !value->is_array_of_tables()) {
      shown << " = " << toml::node_view(value);
    }
    refuse(value->source(), shown.str().substr(0, 2 * max_shown) + ": " + reason);
  }

  const std::string &text() const {
    if (!value->is_string()) refuse_value("write this as text, in quotes");
    return value->as_string()->get();
  }

  int64_t whole_number() const {
    if (!value->is_integer()) refuse_value("write this as a whole number, without quotes");
    return value->as_integer()->get();
  }

  // Gives this entry's line to a complaint from code that knows nothing of files.
  template <typename Action>
  auto blame_for(const Action &action) const {
    try {
      return action();
    } catch (const BadInput &error) {
      refuse(value->source(), error.what());
    }
  }
};

// A table's entries in the file's order. Keys match in any letter case, as in a problem line.
class Entries {
 public:
  explicit Entries(const toml::table &table) {
    for (const auto &[key, value] : table) entries_.push_back({std::string(key.str()), &value});
    std::sort(entries_.begin(), entries_.end(), [](const Entry &a, const Entry &b) {
      return a.value->source().begin < b.value->source().begin;
    });
  }

  const std::vector<Entry> &all() const { return entries_; }

  const Entry *find(std::string_view key) const {
    const Entry *found = nullptr;
    for (const Entry &entry : entries_) {
      if (!same_name(entry.key, key)) continue;
      if (found) entry.refuse_value("repeats the key " + found->key + "; keep one");
      found = &entry;
    }
    return found;
  }

 private:
  std::vector<Entry> entries_;
};

bool is_among(const std::string &key, const KeyNames &names) {
  return std::any_of(names.begin(), names.end(),
                     [&](std::string_view name) { return same_name(key, name); });
}

[[noreturn]] void refuse_unknown(const Entry &entry, std::string_view nearest,
                                 const std::string &otherwise) {
  entry.refuse_value("unknown key; " +
                     (nearest.empty() ? otherwise : "did you mean " + std::string(nearest) + "?"));
}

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

std::string spelling(const Entry &entry) {
  const toml::array *list = entry.value->as_array();
  if (!list) return spelling(entry, *entry.value);
  std::string items;
  for (const toml::node &item : *list) items += (items.empty() ? "" : ",") + spelling(entry, item);
  return "[" + items + "]";
}

Problem read_problem(const toml::table &table, const Entries &entries, const std::string &kernel) {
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

  Problem problem;
  ProblemError error;
  if (parse_problem(line, problem, error)) return problem;
  const Entry *culprit = entries.find(error.key.data());
  if (!culprit) culprit = line_entry;
  refuse(culprit ? culprit->value->source() : table.source(),
         "kernel " + kernel + ": " + error.message.data());
}

void check_kernel_keys(const Entries &entries) {
  const KeyNames own_keys{"name", "problem", "op", "schedule", "boxes"};
  for (const Entry &entry : entries.all()) {
    if (is_among(entry.key, own_keys) || is_problem_key(entry.key)) continue;
    KeyNames candidates = own_keys;
    const std::string_view problem_key = nearest_problem_key(entry.key);
    if (!problem_key.empty()) candidates.push_back(problem_key);
    const std::string_view nearest = nearest_name(entry.key, candidates);
    refuse_unknown(entry, nearest.empty() ? problem_key : nearest,
                   "a kernel takes name, problem, op, schedule, boxes and the problem line's keys");
  }
}

ManifestKernel read_kernel(const toml::table &table, LibraryNames &names) {
  const Entries entries(table);
  check_kernel_keys(entries);
  const Entry *name = entries.find("name");
  if (!name) refuse(table.source(), "this kernel has no name; add one, such as name = \"stem\"");

  ManifestKernel kernel;
  kernel.name = name->text();
  name->blame_for([&] { names.add_kernel(kernel.name); });
  kernel.problem = read_problem(table, entries, kernel.name);

  const Entry *schedule = entries.find("schedule");
  if (schedule) kernel.schedule = schedule->text();
  const toml::source_region &source = schedule ? schedule->value->source() : table.source();
  kernel.place = place_of(source) + "kernel " + kernel.name + ": ";

  if (const Entry *boxes = entries.find("boxes")) {
    kernel.boxes = boxes->whole_number();
    if (!is_roi(kernel.problem.op.kind)) boxes->refuse_value("only ROI operators have boxes");
    if (*kernel.boxes < 0 || *kernel.boxes > POOLGEN_MAX_BOXES) {
      boxes->refuse_value("write a number from 0 to " + std::to_string(POOLGEN_MAX_BOXES));
    }
  }
  return kernel;
}

// Comes before the other checks, since a newer manifest may have keys that are unknown here.
void check_version(const Entries &entries) {
  const Entry *version = entries.find("version");
  if (!version) return;
  const std::string supported = std::to_string(manifest_version);
  if (version->whole_number() > manifest_version) {
    version->refuse_value("this poolgen reads manifests up to version " + supported +
                          "; install a newer poolgen");
  }
  if (version->whole_number() < 1) version->refuse_value("write version = " + supported);
}

void check_top_keys(const Entries &entries) {
  const KeyNames top_keys{"name", "version", "kernel"};
  for (const Entry &entry : entries.all()) {
    if (is_among(entry.key, top_keys)) continue;
    refuse_unknown(entry, nearest_name(entry.key, top_keys),
                   "a manifest has name and version, then [[kernel]] before each kernel's keys");
  }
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

std::string line_of(std::string_view text, size_t number) {
  std::istringstream lines{std::string(text)};
  std::string line;
  for (size_t read = 0; read < number; ++read) std::getline(lines, line);
  return line.substr(0, std::min<size_t>(line.find('\r'), 200));
}

toml::table parse_toml(std::string_view text, const std::string &file_name) {
  if (text.find('\0') != std::string_view::npos) {
    throw BadInput(file_name + " is binary or UTF-16; a manifest is TOML, saved as UTF-8");
  }
  try {
    return toml::parse(text, file_name);
  } catch (const toml::parse_error &error) {
    refuse(error.source(), "not valid TOML: " + std::string(error.description()) +
                               "\n  in: " + line_of(text, error.source().begin.line));
  }
}

}  // namespace

Manifest parse_manifest(std::string_view text, const std::string &file_name) {
  const toml::table document = parse_toml(text, file_name);
  const Entries entries(document);
  check_version(entries);
  check_top_keys(entries);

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
  for (const toml::table *table : kernel_tables(*kernels)) {
    manifest.kernels.push_back(read_kernel(*table, names));
  }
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

LibrarySpec library_spec(const Manifest &manifest, const std::vector<Target> &targets) {
  LibrarySpec spec{manifest.name, {}};
  for (const ManifestKernel &kernel : manifest.kernels) {
    for (const Target target : targets) {
      spec.kernels.push_back({kernel.name, kernel.problem, target, schedule_for(kernel, target)});
    }
  }
  return spec;
}

}  // namespace poolgen::core
