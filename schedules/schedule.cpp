#include "schedules/schedule.h"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "runtime/problem/extents.h"
#include "runtime/problem/text.h"
#include "runtime/text/names.h"
#include "schedules/algorithms.h"
#include "schedules/cases.h"

namespace poolgen::core {

namespace {

// In the rules' order of choice. The last that applies counts as preferred.
std::vector<const Algorithm *> preferred_algorithms(const Problem &problem, Target target) {
  std::vector<const Algorithm *> found = applicable_algorithms(problem, target);
  const auto is_passed_over = [&](const Algorithm *algorithm) {
    return algorithm->preferred != nullptr && !algorithm->preferred(problem, target);
  };
  found.erase(std::remove_if(found.begin(), found.end() - 1, is_passed_over), found.end() - 1);
  return found;
}

const Algorithm &named_algorithm(const std::string &name, const Problem &problem, Target target) {
  std::string names;
  for (const Algorithm *algorithm : applicable_algorithms(problem, target)) {
    if (same_name(name, algorithm->name)) return *algorithm;
    names += std::string(names.empty() ? "" : ", ") + algorithm->name;
  }
  throw ScheduleError("schedule: `" + name + "` is no algorithm for this problem on " +
                      name_of(target) + "; use one of: " + names);
}

// Sets the choice that `name=value` names, and returns its name.
std::string apply_setting(const std::string &setting, const Algorithm &algorithm,
                          std::vector<Choice> &choices) {
  const size_t equals = setting.find('=');
  const std::string name = setting.substr(0, equals);
  const auto choice = std::find_if(choices.begin(), choices.end(), [&](const Choice &known) {
    return same_name(name, known.name);
  });
  if (choice == choices.end()) {
    std::string names;
    for (const Choice &known : choices) names += std::string(" ") + known.name;
    throw ScheduleError("schedule: `" + setting + "`: the parameters of " + algorithm.name +
                        " are:" + (names.empty() ? " none" : names));
  }
  const char *last = setting.data() + setting.size();
  const char *first = equals == std::string::npos ? last : setting.data() + equals + 1;
  const auto [end, error] = std::from_chars(first, last, choice->value);
  if (error != std::errc() || end != last || choice->value < choice->lowest ||
      choice->value > choice->highest) {
    throw ScheduleError("schedule: `" + setting + "`: for this problem, " + name +
                        " takes a whole number from " + std::to_string(choice->lowest) + " to " +
                        std::to_string(choice->highest));
  }
  return choice->name;
}

// Spaces around `=` do not end a word.
std::vector<std::string> words_of(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> words;
  for (std::string word; stream >> word;) {
    if (!words.empty() && (word.front() == '=' || words.back().back() == '=')) {
      words.back() += word;
    } else {
      words.push_back(word);
    }
  }
  constexpr size_t max_word = 100;
  for (const std::string &word : words) {
    if (word.size() <= max_word) continue;
    throw ScheduleError("schedule: `" + word.substr(0, max_word) +
                        "...` is no algorithm or parameter");
  }
  return words;
}

Schedule with_settings(const Algorithm &algorithm, const std::vector<std::string> &settings,
                       const Problem &problem, Target target) {
  std::vector<Choice> choices = algorithm.choices(problem, target);
  std::vector<std::string> given;
  for (const std::string &setting : settings) {
    const std::string name = apply_setting(setting, algorithm, choices);
    if (std::count(given.begin(), given.end(), name) != 0) {
      throw ScheduleError("schedule: " + name + " is given twice; keep one");
    }
    given.push_back(name);
  }

  Schedule schedule{algorithm.name, {}};
  for (const Choice &choice : choices) {
    schedule.parameters[choice.name] = std::clamp(choice.value, choice.lowest, choice.highest);
  }
  return schedule;
}

}  // namespace

// An empty batch leaves the other algorithms nothing to read, so the first one alone serves it.
std::vector<const Algorithm *> applicable_algorithms(const Problem &problem, Target target) {
  std::vector<const Algorithm *> found;
  for (const Algorithm &algorithm : algorithms()) {
    if (problem.shape.batch == 0) return {&algorithm};
    if (has_open_images(problem) && algorithm.open_images == OpenImages::none) continue;
    if (algorithm.applies(problem, target)) found.push_back(&algorithm);
  }
  if (found.empty()) {
    throw ScheduleError(std::string("`") + format_problem(problem).data() +
                        "` is valid, but not supported on " + name_of(target));
  }
  return found;
}

int Schedule::operator[](const std::string &name) const {
  const auto found = parameters.find(name);
  if (found == parameters.end()) throw std::logic_error(algorithm + " has no parameter " + name);
  return found->second;
}

int Schedule::operator[](OptionalParameter parameter) const {
  return parameters.count(parameter.name) != 0 ? parameters.at(parameter.name) : 0;
}

int Schedule::used_as(const std::string &name, int value) const {
  if (changes != nullptr && value != (*this)[name]) (*changes)[name] = value;
  return value;
}

int Schedule::at_most(const std::string &name, int most) const {
  return used_as(name, std::min((*this)[name], most));
}

std::string format_schedule(const Schedule &schedule) {
  std::string text = schedule.algorithm;
  for (const auto &[name, value] : schedule.parameters) {
    text += " " + name + "=" + std::to_string(value);
  }
  return text;
}

Schedule default_schedule(const Problem &problem, Target target) {
  return parse_schedule("", problem, target);
}

Schedule parse_schedule(std::string_view text, const Problem &problem, Target target) {
  return schedule_for_case(text, leading_case(problem, target), target);
}

// Parameters alone go to the first algorithm that takes them, so that they stay valid when a later
// version prefers a new algorithm for the problem.
Schedule schedule_for_case(std::string_view text, const Problem &problem, Target target) {
  const std::vector<std::string> words = words_of(text);
  if (!words.empty() && words[0].find('=') == std::string::npos) {
    return with_settings(named_algorithm(words[0], problem, target),
                         {words.begin() + 1, words.end()}, problem, target);
  }
  std::string first_error;
  for (const Algorithm *algorithm : preferred_algorithms(problem, target)) {
    try {
      return with_settings(*algorithm, words, problem, target);
    } catch (const ScheduleError &error) {
      if (first_error.empty()) first_error = error.what();
    }
  }
  throw ScheduleError(first_error);
}

Schedule nearest_schedule(const Schedule &wanted, const Problem &problem, Target target) {
  const Problem leading = leading_case(problem, target);
  for (const Algorithm *algorithm : applicable_algorithms(leading, target)) {
    if (algorithm->name != wanted.algorithm) continue;
    Schedule schedule{wanted.algorithm, {}};
    for (const Choice &choice : algorithm->choices(leading, target)) {
      const int value =
          wanted.parameters.count(choice.name) != 0 ? wanted[choice.name] : choice.value;
      schedule.parameters[choice.name] = std::clamp(value, choice.lowest, choice.highest);
    }
    return schedule;
  }
  return default_schedule(problem, target);
}

}  // namespace poolgen::core
