// A loop as an expression, which can pass through Halide's lowering. See private_loops.h.
//
// The loop carries some values from step to step. Each step's expressions name the step's number
// and the carried values through placeholders. Those are impure calls, so Halide moves none of them
// out of the statement that holds the loop, and claims to know nothing of their values.
#pragma once

#include <Halide.h>

#include <optional>
#include <string>
#include <vector>

namespace poolgen::core {

struct LoopDescription {
  using Expr = Halide::Expr;
  using Call = Halide::Internal::Call;

  std::string name;  // the same for every use of one stage
  Expr begin, end;
  std::vector<Expr> first;  // the carried values before the first step
  std::vector<Expr> next;   // and after each step

  static constexpr const char *prefix = "poolgen_loop.";
  static constexpr const char *result_marker = "poolgen_loop.result";

  // A name for the placeholder of one carried value, or with -1 for that of the step's number.
  std::string placeholder_name(int value) const { return name + "." + std::to_string(value); }
  Expr step() const { return Call::make(Halide::Int(32), placeholder_name(-1), {}, Call::Extern); }
  Expr carried(int value) const {
    return Call::make(first[value].type(), placeholder_name(value), {}, Call::Extern);
  }

  // The carried values after the last step.
  std::vector<Expr> results() const {
    std::vector<Expr> arguments = {begin, end};
    arguments.insert(arguments.end(), first.begin(), first.end());
    arguments.insert(arguments.end(), next.begin(), next.end());
    const Expr loop = Call::make(Halide::Int(32), name, arguments, Call::PureExtern);
    std::vector<Expr> values;
    for (int i = 0; i < static_cast<int>(first.size()); ++i) {
      values.push_back(Call::make(first[i].type(), result_marker, {loop, i}, Call::PureExtern));
    }
    return values;
  }

  // From the first argument of a result.
  static LoopDescription of(const Expr &loop) {
    const Call &call = *loop.as<Call>();
    const auto middle = call.args.begin() + 1 + static_cast<ptrdiff_t>(call.args.size() / 2);
    return {call.name,
            call.args[0],
            call.args[1],
            {call.args.begin() + 2, middle},
            {middle, call.args.end()}};
  }
};

}  // namespace poolgen::core
