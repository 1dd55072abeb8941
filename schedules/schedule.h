// A schedule as plain data: how to compute a problem. It names an algorithm and sets that
// algorithm's parameters, and has a one-line form, such as `rows lanes=8 tile_h=4`.
//
// Nothing here needs Halide, so the command can choose and print schedules without loading it.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/problem/problem.h"
#include "runtime/target.h"

namespace poolgen::core {

// A parameter that only some algorithms have, and that code shared by all of them reads. Rules and
// readers both use these constants, so a misspelling cannot pass for a missing parameter.
struct OptionalParameter {
  const char *name;
};
namespace optional {
constexpr OptionalParameter prefetch{"prefetch"}, read_ahead{"read_ahead"}, separable{"separable"},
    stream{"stream"}, whole_strides{"whole_strides"}, write_ahead{"write_ahead"};
}  // namespace optional

struct Schedule {
  std::string algorithm;
  std::map<std::string, int> parameters;

  // If set, used_as() lists here the values that differ from those asked for.
  std::map<std::string, int> *changes = nullptr;

  // Throws std::logic_error if the algorithm has no such parameter.
  int operator[](const std::string &name) const;
  // 0 if it has none.
  int operator[](OptionalParameter parameter) const;

  // Returns `value`. Whoever cannot use a parameter as it is passes what it uses through this, so
  // that `poolgen describe` can show it.
  int used_as(const std::string &name, int value) const;
  // The parameter, or `most` if that is less.
  int at_most(const std::string &name, int most) const;
};

// A schedule that is malformed or does not suit its problem, or a problem that no algorithm serves.
class ScheduleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string format_schedule(const Schedule &schedule);

// What the target's rules choose from the problem's shape.
Schedule default_schedule(const Problem &problem, Target target);

// Reads `[ALGORITHM] [name=value ...]`. What the text leaves out takes the rules' choice.
Schedule parse_schedule(std::string_view text, const Problem &problem, Target target);

// The same for one case of a kernel (cases.h), where the two above are for its leading case.
Schedule schedule_for_case(std::string_view text, const Problem &problem, Target target);

// Another target's schedule, with each parameter brought within `target`'s range. If the algorithm
// does not apply there, the rules choose.
Schedule nearest_schedule(const Schedule &wanted, const Problem &problem, Target target);

}  // namespace poolgen::core
