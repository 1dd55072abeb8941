// A size is written into the problem's line, which is then parsed as any fixed problem is. So the
// reference owes nothing to the way in which the runtime works out a kernel's extents.
#include "tools/check/reference/sizes.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <sstream>
#include <stdexcept>

#include "runtime/problem/open_problem.h"
#include "runtime/problem/text.h"
#include "runtime/text/numbers.h"
#include "tools/check/reference/tensor.h"

namespace poolgen::core {
namespace {

struct Setting {
  std::string key;
  std::string value;
};
using Settings = std::vector<Setting>;

constexpr std::string_view strides_suffix = "_strides";

[[noreturn]] void refuse(const std::string &why) {
  throw std::invalid_argument(why);
}

// A key is the word before an `=`, so values may hold spaces.
Settings settings_of(std::string_view text) {
  constexpr const char *gaps = " \t\r\n,;";
  Settings settings;
  while (text.find_first_not_of(gaps) != std::string_view::npos) {
    const size_t equals = std::min(find_key_sign(text), text.size());
    std::string_view before = text.substr(0, equals);
    before = before.substr(0, before.find_last_not_of(gaps) + 1);
    const size_t key_start = equals == text.size() ? before.size() : before.find_last_of(gaps) + 1;
    std::string_view value = before.substr(0, key_start);
    value = value.substr(0, value.find_last_not_of(gaps) + 1);
    value.remove_prefix(std::min(value.find_first_not_of(gaps), value.size()));
    if (!settings.empty()) {
      settings.back().value = value;
    } else if (!value.empty()) {
      refuse("expected key=value, such as shape=1x64x112x112");
    }
    if (equals == text.size()) break;
    std::string &key =
        settings.emplace_back(Setting{std::string(before.substr(key_start)), ""}).key;
    for (char &letter : key) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
    text.remove_prefix(equals + 1);
  }
  return settings;
}

std::string text_of(const Settings &settings) {
  std::string text;
  for (const auto &[key, value] : settings) text += (text.empty() ? "" : " ") + key + "=" + value;
  return text;
}

bool sets(const Settings &settings, std::string_view key) {
  return std::any_of(settings.begin(), settings.end(),
                     [&](const Setting &setting) { return setting.key == key; });
}

bool is_strides(const std::string &key) {
  return key.size() > strides_suffix.size() &&
         key.substr(key.size() - strides_suffix.size()) == strides_suffix;
}

constexpr int64_t greatest_shrink = 1024;

// Past the greatest `shrink`, they are the problem's own stand-ins, which are always valid.
SizeNumbers typical_numbers(const Problem &problem, int64_t shrink) {
  SizeNumbers numbers(problem);
  if (shrink > greatest_shrink) return numbers;
  const int rank = problem.shape.rank;
  const int64_t side = problem.open.global ? 7 : std::array{1024, 56, 16}[rank - 1];
  numbers.shape.batch = 1;
  numbers.shape.channels = 64;
  for (int axis = 0; axis < rank; ++axis) {
    const OpenAxis &open = problem.open.axes[axis];
    WindowAxis &window = numbers.window[axis];
    if (open.size) window.size = std::max({3, window.pad_before + 1, window.pad_after + 1});
    if (open.stride) window.stride = 2;
    // With a fixed size, the stand-in is the least dilation that the pads allow.
    if (open.dilation && open.size) window.dilation = 1;
    window.pad_before = window.pad_after = static_cast<int>((window.span() - 1) / 2);
    if (keeps_shape(problem.op)) window.pad_after = static_cast<int>(window.span() / 2);
    if (open.input) numbers.shape.spatial[axis] = std::max(side / shrink, window.span());
    numbers.output[axis] = numbers.shape.spatial[axis] * 2;
  }
  return numbers;
}

// A size that names the window leaves the window's other keys to the line's own defaults.
Settings completed(const Problem &problem, const Settings &line, Settings size, int64_t shrink) {
  const Settings given = size;
  for (const Setting &typical :
       settings_of(format_size(problem, typical_numbers(problem, shrink)))) {
    const bool is_pad = typical.key == "pad" || typical.key == "pad_end";
    const auto is_wholly_open = [&](const Setting &setting) {
      return setting.key != typical.key ||
             setting.value.find_first_not_of("?x") == std::string::npos;
    };
    const bool takes_default =
        std::all_of(line.begin(), line.end(), is_wholly_open) &&
        (is_pad ? sets(given, "kernel") || sets(given, "same") || sets(given, "pad")
                : sets(given, "kernel") && (typical.key == "stride" || typical.key == "dilation"));
    if (!sets(given, typical.key) && !takes_default) size.push_back(typical);
  }
  return size;
}

// -1 stands for what is no number.
std::vector<int64_t> numbers_of(std::string list) {
  const auto separates = [](char c) { return std::strchr("xX,[]()", c) != nullptr; };
  std::replace_if(list.begin(), list.end(), separates, ' ');
  std::vector<int64_t> numbers;
  std::istringstream words(list);
  for (std::string word; words >> word;) numbers.push_back(parse_integer(word).value_or(-1));
  return numbers;
}

// The normal form trims pads and rewrites strides, but a caller passes them as they are. So the
// kernel gets the numbers as they were written, if those say all that the size does.
void find_unknowns(const Problem &problem, const Settings &written, SizedProblem &sized) {
  ExtentValues slots = sized.extents;
  for (const auto &[key, field] : {std::pair("kernel", AxisField::size),
                                   {"stride", AxisField::stride},
                                   {"dilation", AxisField::dilation},
                                   {"pad", AxisField::pad_before},
                                   {"pad", AxisField::pad_after},
                                   {"pad_end", AxisField::pad_after}}) {
    for (const Setting &setting : written) {
      const std::vector<int64_t> numbers = numbers_of(setting.value);
      for (int axis = 0; axis < problem.shape.rank && setting.key == key; ++axis) {
        slots[axis_slot(axis, field)] = numbers.at(numbers.size() > 1 ? axis : 0);
      }
    }
  }
  std::vector<int64_t> values;
  for (const Unknown &unknown : unknowns_of(problem)) values.push_back(slots[unknown.slot]);
  Problem closed;
  ProblemError error;
  if (!close_problem(problem, values.data(), closed, slots, error)) return;
  closed.strided = false;
  if (format_problem(closed) != format_problem(sized.problem)) return;
  sized.unknowns = values;
  sized.extents = slots;
}

Strides read_strides(const Setting &setting, const Operand &operand) {
  Strides strides = numbers_of(setting.value);
  const auto count = static_cast<size_t>(operand.rank - 1);
  if (strides.size() == count + 1 && strides.back() == 1) strides.pop_back();
  const auto is_in_range = [](int64_t n) { return n >= 0 && n <= max_tensor_elements; };
  if (strides.size() != count || !std::all_of(strides.begin(), strides.end(), is_in_range)) {
    refuse(text_of({setting}) + ": write " + std::to_string(count) +
           " numbers from 0 up, in elements, for each axis of " + operand.name + " but its last");
  }

  std::vector<size_t> order(count);
  std::iota(order.rbegin(), order.rend(), 0);
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) {
    return strides[a] != strides[b] ? strides[a] < strides[b] : a > b;
  });
  int64_t span = operand.extents[count];
  for (const size_t axis : order) {
    const int64_t extent = operand.extents[axis] == box_count_extent ? 2 : operand.extents[axis];
    if (extent < 2) continue;
    if (operand.is_output && strides[axis] < span) {
      refuse(text_of({setting}) + ": the stride " + std::to_string(strides[axis]) +
             " makes an output's elements overlap; use at least " + std::to_string(span));
    }
    if (saturating_product(strides[axis], extent) > max_tensor_elements) {
      refuse(text_of({setting}) + ": the stride " + std::to_string(strides[axis]) + " is too long");
    }
    span += strides[axis] * (extent - 1);
  }
  return strides;
}

void add_strides(const Problem &problem, const Setting &setting, SizedProblem &sized) {
  if (!problem.strided) refuse(setting.key + " needs a problem with strided=true");
  const Operands operands = operands_of(sized.problem);
  std::string known;
  for (int i = 0; i < operands.count; ++i) {
    if (!is_image(operands.items[i])) continue;
    const std::string key = operands.items[i].name + std::string(strides_suffix);
    known += " " + key;
    if (key != setting.key) continue;
    if (!sized.strides[i].empty()) refuse(key + " is given twice; keep one");
    sized.strides[i] = read_strides(setting, operands.items[i]);
    std::copy(sized.strides[i].begin(), sized.strides[i].end(), &sized.extents[stride_slot(i, 0)]);
    return;
  }
  refuse(setting.key + " names no operand with strides; this problem takes" + known);
}

}  // namespace

bool has_sizes(const Problem &problem) {
  return problem.strided || is_open(problem);
}

SizedProblem at_size(const Problem &problem, std::string_view text) {
  if (text.empty() && !has_sizes(problem)) {
    return {problem, {}, "", "", std::vector<int64_t>(), extent_values(problem, 0)};
  }
  const std::string whole = format_problem(problem).data();
  const size_t name_end = whole.find(' ');
  const Settings line = settings_of(whole.substr(name_end));
  const Settings given = settings_of(text);

  SizedProblem sized;
  Settings size;
  std::string first_error;
  // A narrow index type may not count a typical image, nor a fixed extent hold a typical window.
  for (int64_t shrink = 1;; shrink *= 4) {
    size = completed(problem, line, given, shrink);
    Settings fixed;
    for (const Setting &setting : line) {
      const bool is_settled = setting.key == "strided" || sets(size, setting.key) ||
                              setting.value.find('?') != std::string::npos;
      if (!is_settled) fixed.push_back(setting);
    }
    std::copy_if(size.begin(), size.end(), std::back_inserter(fixed),
                 [](const Setting &setting) { return !is_strides(setting.key); });
    ProblemError error;
    if (parse_problem(whole.substr(0, name_end + 1) + text_of(fixed), sized.problem, error)) break;
    if (first_error.empty()) first_error = error.message.data();
    if (shrink > greatest_shrink || sets(given, "shape")) refuse(first_error);
  }
  if (has_sizes(sized.problem)) refuse("a size takes a number in place of each ?, and no strided=");
  if (!serves(problem, sized.problem, sized.extents)) {
    throw SizeNotServed("\"" + whole + "\" cannot compute \"" +
                        format_problem(sized.problem).data() + '"');
  }
  find_unknowns(problem, size, sized);
  for (const Setting &setting : size) {
    if (is_strides(setting.key)) add_strides(problem, setting, sized);
  }
  for (const auto &[key, value] : line) {
    if (value.find('?') != std::string::npos && !sets(given, key) && sets(size, key)) {
      sized.assumed += (sized.assumed.empty() ? "" : ", ") + key;
    }
  }
  sized.size = text_of(size);
  return sized;
}

std::string format_size(const Problem &problem, const SizeNumbers &numbers) {
  const Open &open = problem.open;
  const Shape &shape = problem.shape;
  Settings size;
  // Each axis takes its number from `numbers` if it is open, and from the problem otherwise.
  const auto list = [&](bool OpenAxis::*is_open, auto number_of) {
    std::vector<int64_t> items;
    for (int axis = 0; axis < shape.rank; ++axis) {
      items.push_back(number_of(open.axes[axis].*is_open ? numbers : SizeNumbers(problem), axis));
    }
    return items;
  };
  const auto has = [&](bool OpenAxis::*is_open) {
    return std::any_of(open.axes.begin(), open.axes.begin() + shape.rank,
                       [&](const OpenAxis &axis) { return axis.*is_open; });
  };
  const auto window_list = [&](bool OpenAxis::*is_open, int WindowAxis::*field) {
    return list(is_open, [&](const SizeNumbers &n, int axis) { return n.window[axis].*field; });
  };
  const auto add = [&](const char *key, std::vector<int64_t> items) {
    if (std::equal(items.begin() + 1, items.end(), items.begin())) items.resize(1);
    size.push_back({key, format_shape(items)});
  };

  std::vector<int64_t> extents =
      list(&OpenAxis::input, [](const SizeNumbers &n, int axis) { return n.shape.spatial[axis]; });
  extents.insert(problem.op.layout == Layout::channels_last ? extents.end() : extents.begin(),
                 (open.channels ? numbers.shape : shape).channels);
  extents.insert(extents.begin(), (open.batch ? numbers.shape : shape).batch);
  size.push_back({"shape", format_shape(extents)});
  for (int axis = 0; axis < 2 && numbers.lists_levels && shape.levels > 1; ++axis) {
    std::vector<int64_t> levels{numbers.shape.spatial[axis]};
    for (int level = 1; level < shape.levels; ++level) {
      levels.push_back(numbers.shape.level_extents[level][axis]);
    }
    const char *key = axis == 0 ? "level_heights" : "level_widths";
    if (open.axes[axis].input) size.push_back({key, format_shape(levels)});
  }

  if (has(&OpenAxis::size)) add("kernel", window_list(&OpenAxis::size, &WindowAxis::size));
  if (has(&OpenAxis::stride)) add("stride", window_list(&OpenAxis::stride, &WindowAxis::stride));
  if (has(&OpenAxis::dilation)) {
    add("dilation", window_list(&OpenAxis::dilation, &WindowAxis::dilation));
  }
  if (has(&OpenAxis::pads)) {
    const Settings ends = settings_of(numbers.ends);
    if (!sets(ends, "same")) {
      const std::vector<int64_t> before = window_list(&OpenAxis::pads, &WindowAxis::pad_before);
      const std::vector<int64_t> after = window_list(&OpenAxis::pads, &WindowAxis::pad_after);
      add("pad", before);
      if (after != before) add("pad_end", after);
    }
    size.insert(size.end(), ends.begin(), ends.end());
  }
  if (has(&OpenAxis::output)) {
    add("output",
        list(&OpenAxis::output, [](const SizeNumbers &n, int axis) { return n.output[axis]; }));
  }
  return text_of(size);
}

std::string format_shape_keys(const Problem &problem, const SizeNumbers &numbers) {
  Settings size = settings_of(format_size(problem, numbers));
  size.erase(std::find_if(size.begin() + 1, size.end(),
                          [](const Setting &setting) { return setting.key.find("level_") != 0; }),
             size.end());
  return text_of(size);
}

}  // namespace poolgen::core
