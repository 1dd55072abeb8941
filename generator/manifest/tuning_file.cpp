#include "generator/manifest/tuning_file.h"

#include <array>
#include <iomanip>
#include <system_error>

#include "generator/manifest/toml_reader.h"
#include "runtime/problem/text.h"
#include "runtime/target.h"

namespace poolgen::core {
namespace {

using namespace toml_reader;

constexpr int64_t max_threads = 1024;
constexpr double max_amount = 1e300;  // which rounding cannot make infinite
constexpr TomlFormat tuning_format{"tuning file", max_tuning_values};
constexpr std::array verdict_names{"timed", "retimed", "won", "failed", "slow_to_compile"};

const KeyNames entry_keys{"problem",      "target",      "device",         "threads",   "caches",
                          "boxes",        "schedule",    "emulated",       "ranked_by", "cost",
                          "default_cost", "stream_cost", "search_seconds", "build",     "tried"};

bool is_amount(const std::optional<double> &number) {
  return number && *number >= 0 && *number <= max_amount;
}

// One [[entry]] of the file.
class EntryReader {
 public:
  explicit EntryReader(const toml::table &table) : table_(table), entries_(table) {
    check_keys(entries_, entry_keys, "docs/tuning.md lists the keys of an entry");
  }

  TuningKey key() const {
    TuningKey key;
    key.problem = required("problem").text();
    Problem problem;
    ProblemError error;
    if (parse_problem(key.problem, problem, error)) key.problem = format_problem(problem).data();
    key.target = required("target").text();
    if (const std::optional<Target> target = parse_target(key.target))
      key.target = name_of(*target);
    key.device = required("device").text();
    key.threads = static_cast<int>(count("threads", 1, max_threads).value_or(1));
    key.cold_caches = is_second("caches", "warm", "cold");
    key.boxes = count("boxes", 0, POOLGEN_MAX_BOXES);
    return key;
  }

  TuningEntry entry() const {
    TuningEntry entry;
    entry.schedule = required("schedule").text();
    entry.place = place_of(required("schedule").value->source());
    if (const Entry *emulated = entries_.find("emulated")) entry.emulated = emulated->flag();
    const Entry *unit = entries_.find("ranked_by");
    entry.is_estimated = unit != nullptr && same_name(unit->text(), "estimated microseconds");
    entry.counts_instructions =
        !entry.is_estimated && is_second("ranked_by", "microseconds", "instructions");
    entry.cost = amount("cost");
    entry.default_cost = amount("default_cost");
    entry.stream_cost = amount("stream_cost");
    entry.search_seconds = amount("search_seconds");
    if (const Entry *build = entries_.find("build")) entry.build = build->text();
    if (const Entry *tried = entries_.find("tried")) {
      if (!tried->value->is_array()) tried->refuse_value("expected a list; delete this key");
      for (const toml::node &item : *tried->value->as_array()) entry.tried.push_back(attempt(item));
    }
    return entry;
  }

 private:
  const Entry &required(const std::string &key) const {
    const Entry *found = entries_.find(key);
    if (!found)
      refuse(table_.source(), "this entry has no " + key + "; add it, or delete the entry");
    return *found;
  }

  std::optional<int64_t> count(const char *key, int64_t least, int64_t most) const {
    const Entry *found = entries_.find(key);
    if (!found) return std::nullopt;
    if (found->whole_number() < least || found->whole_number() > most) {
      found->refuse_value("write a number from " + std::to_string(least) + " to " +
                          std::to_string(most));
    }
    return found->whole_number();
  }

  double amount(const char *key) const {
    const Entry *found = entries_.find(key);
    if (!found) return 0;
    const std::optional<double> number = found->number<double>();
    if (!is_amount(number)) found->refuse_value("write a number of 0 or more, such as 2.5");
    return *number;
  }

  // For a key that takes one of two words, the first by default.
  bool is_second(const char *key, const std::string &first, const std::string &second) const {
    const Entry *found = entries_.find(key);
    if (!found || same_name(found->text(), first)) return false;
    if (!same_name(found->text(), second)) found->refuse_value("write " + first + " or " + second);
    return true;
  }

  static Attempt attempt(const toml::node &item) {
    const toml::node_view fields(item);
    const std::optional<std::string> schedule = fields[0].value<std::string>();
    const auto *verdict =
        std::find(verdict_names.begin(), verdict_names.end(), fields[1].value_or(std::string()));
    const std::optional<double> ratio = fields[2] ? fields[2].value<double>() : 0;
    if (!schedule || verdict == verdict_names.end() || !is_amount(ratio) || fields[3]) {
      refuse(item.source(), R"(tried: expected ["SCHEDULE", "timed", RATIO]; delete this line)");
    }
    return {*schedule, static_cast<Attempt::Verdict>(verdict - verdict_names.begin()), *ratio};
  }

  const toml::table &table_;
  Entries entries_;
};

std::string in_quotes(const std::string &text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

// About four significant digits. Only absurd figures get an exponent.
std::string rounded(double number) {
  std::ostringstream scientific;
  scientific << std::scientific << std::setprecision(3) << number;
  std::string digits = scientific.str();
  const int magnitude = std::stoi(digits.substr(digits.find('e') + 1));
  if (magnitude < -6 || magnitude > 14) return digits;
  std::ostringstream out;
  out << std::fixed << std::setprecision(std::max(3 - magnitude, 0)) << number;
  return out.str();
}

void write_entry(std::ostream &out, const TuningKey &key, const TuningEntry &entry) {
  out << "\n[[entry]]\nproblem = " << in_quotes(key.problem)
      << "\ntarget = " << in_quotes(key.target) << "\ndevice = " << in_quotes(key.device)
      << "\nthreads = " << key.threads
      << "\ncaches = " << in_quotes(key.cold_caches ? "cold" : "warm") << '\n';
  if (key.boxes) out << "boxes = " << *key.boxes << '\n';
  out << "schedule = " << in_quotes(entry.schedule) << '\n';
  if (entry.emulated) out << "emulated = true\n";
  out << "ranked_by = " << in_quotes(entry.unit()) << '\n';
  for (const auto &[name, amount] : {std::pair{"cost", entry.cost},
                                     {"default_cost", entry.default_cost},
                                     {"stream_cost", entry.stream_cost},
                                     {"search_seconds", entry.search_seconds}}) {
    if (amount > 0) out << name << " = " << rounded(amount) << '\n';
  }
  if (!entry.build.empty()) out << "build = " << in_quotes(entry.build) << '\n';
  if (entry.tried.empty()) return;
  out << "tried = [\n";
  for (const Attempt &attempt : entry.tried) {
    out << "  [" << in_quotes(attempt.schedule) << ", \""
        << verdict_names.at(static_cast<size_t>(attempt.verdict)) << '"'
        << (attempt.ratio > 0 ? ", " + rounded(attempt.ratio) : "") << "],\n";
  }
  out << "]\n";
}

// The last terms only break ties, so that the order of the files does not matter.
auto length_of_search(const TuningEntry &entry) {
  return std::make_tuple(entry.search_seconds, entry.tried.size(), entry.schedule, entry.build,
                         -entry.cost);
}

// Speed-ups can be compared only within one build.
const TuningEntry &best_of(const std::vector<const TuningEntry *> &entries) {
  std::map<std::string, const TuningEntry *> of_build;
  for (const TuningEntry *entry : entries) {
    const TuningEntry *&best = of_build.emplace(entry->build, entry).first->second;
    const auto rank = [](const TuningEntry *one) {
      return std::make_pair(one->speedup(), length_of_search(*one));
    };
    if (rank(entry) > rank(best)) best = entry;
  }
  const TuningEntry *longest = of_build.begin()->second;
  for (const auto &[build, entry] : of_build) {
    if (length_of_search(*entry) > length_of_search(*longest)) longest = entry;
  }
  return *longest;
}

}  // namespace

Tuning parse_tuning(std::string_view text, const std::string &file_name) {
  const toml::table document = parse_toml(text, file_name, tuning_format);
  const Entries entries(document);
  check_version(entries, tuning_version, "tuning file");
  if (!entries.find("version") || entries.find("kernel")) {
    throw BadInput(file_name +
                   " is not a tuning file, which `poolgen tune` starts with version = " +
                   std::to_string(tuning_version) + " and fills with [[entry]] tables");
  }
  check_keys(entries, {"version", "entry"},
             "a tuning file has version, then [[entry]] before each entry's keys");

  Tuning tuning;
  const Entry *tables = entries.find("entry");
  if (!tables) return tuning;
  if (!tables->value->is_array_of_tables()) tables->refuse_value("start each entry with [[entry]]");
  for (const toml::node &table : *tables->value->as_array()) {
    const EntryReader reader(*table.as_table());
    const auto [first, is_new] = tuning.emplace(reader.key(), reader.entry());
    if (!is_new) {
      refuse(table.source(), "this entry is for the same problem and machine as the one at " +
                                 first->second.place + "delete one");
    }
  }
  return tuning;
}

Tuning read_tuning(const fs::path &path) {
  try {
    return parse_tuning(read_file(path, max_tuning_bytes), path.string());
  } catch (const std::system_error &error) {
    throw BadInput(error.what());
  }
}

std::string format_tuning(const Tuning &tuning) {
  std::ostringstream out;
  out << "# Schedules that `poolgen tune` found, for `poolgen generate --tuning`.\n"
      << "version = " << tuning_version << '\n';
  for (const auto &[key, entry] : tuning) write_entry(out, key, entry);
  return out.str();
}

void check_tuning_limits(std::string_view text, const std::string &file_name) {
  if (text.size() > max_tuning_bytes) {
    throw BadInput(file_name + " would grow past " + std::to_string(max_tuning_bytes) +
                   " bytes; put further results in another file");
  }
  strict_toml(text, file_name, tuning_format);
}

Tuning merge_tunings(const std::vector<Tuning> &tunings) {
  std::map<TuningKey, std::vector<const TuningEntry *>> rivals;
  for (const Tuning &tuning : tunings) {
    for (const auto &[key, entry] : tuning) rivals[key].push_back(&entry);
  }
  Tuning merged;
  for (const auto &[key, entries] : rivals) merged.emplace(key, best_of(entries));
  return merged;
}

}  // namespace poolgen::core
