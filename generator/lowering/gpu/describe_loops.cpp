#include <map>
#include <stdexcept>

#include "generator/lowering/gpu/loop_description.h"
#include "generator/lowering/gpu/private_loops.h"
#include "generator/pipelines/ranged_loop.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// Rewrites one update's expressions in terms of its loops' placeholders.
class UpdateReader : public IRMutator {
 public:
  explicit UpdateReader(const Function &stage) : stage_(stage) {}

  std::map<std::string, Expr> steps;
  std::vector<Expr> carried;

 protected:
  using IRMutator::visit;

  Expr visit(const Variable *variable) override {
    const auto step = steps.find(variable->name);
    return step == steps.end() ? Expr(variable) : step->second;
  }

  Expr visit(const Call *call) override {
    const bool is_own = call->call_type == Call::Halide && call->name == stage_.name();
    return is_own ? carried[call->value_index] : IRMutator::visit(call);
  }

 private:
  const Function &stage_;
};

// The values that an update leaves, given those that it finds.
std::vector<Expr> describe_update(const Function &stage, const Definition &update,
                                  const std::vector<Expr> &before) {
  for (size_t i = 0; i < update.args().size(); ++i) {
    const auto *place = update.args()[i].as<Variable>();
    if (place == nullptr || place->name != stage.args()[i]) {
      throw std::logic_error("the GPU schedule must place " + stage.name() + ", which scatters");
    }
  }
  std::vector<Expr> conditions = update.split_predicate();
  UpdateReader reader(stage);
  reader.carried = before;
  std::vector<LoopDescription> nest;  // outermost first
  const std::vector<ReductionVariable> &variables = update.schedule().rvars();
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    const Expr end = simplify(variable->min + variable->extent);
    LoopDescription loop{
        LoopDescription::prefix + unique_name('l'), variable->min, end, reader.carried, {}};
    for (Expr &condition : conditions) {
      const auto *range = condition.as<Call>();
      if (range == nullptr || range->name != in_range_marker ||
          range->args[0].as<Variable>()->name != variable->var) {
        continue;
      }
      loop.begin = reader.mutate(range->args[1]);
      loop.end = reader.mutate(range->args[2]);
      condition = const_true();
    }
    reader.steps[variable->var] = unsafe_promise_clamped(loop.step(), variable->min, end - 1);
    for (size_t i = 0; i < before.size(); ++i)
      reader.carried[i] = loop.carried(static_cast<int>(i));
    nest.push_back(loop);
  }

  std::vector<Expr> values = reader.mutate(update.values());
  for (const Expr &condition : conditions) {
    for (size_t i = 0; i < values.size() && !is_const_one(condition); ++i) {
      values[i] = select(reader.mutate(condition), values[i], reader.carried[i]);
    }
  }
  for (auto loop = nest.rbegin(); loop != nest.rend(); ++loop) {
    loop->next = values;
    values = loop->results();
  }
  return values;
}

Function described(const Function &stage) {
  std::vector<Expr> values = stage.values();
  for (const Definition &update : stage.updates()) values = describe_update(stage, update, values);
  Function pure(unique_name("looped"));
  pure.define(stage.args(), values);
  return pure;
}

class Redirect : public IRMutator {
 public:
  std::map<std::string, Function> replacements;

 protected:
  using IRMutator::visit;

  Expr visit(const Call *call) override {
    const auto found = replacements.find(call->name);
    if (call->call_type != Call::Halide || found == replacements.end())
      return IRMutator::visit(call);
    return Call::make(found->second, mutate(call->args), call->value_index);
  }
};

bool is_left_alone(const Function &stage) {
  LoopLevel level;
  level.set(stage.schedule().compute_level());
  return level.lock().is_inlined();
}

}  // namespace

void describe_private_loops(const std::vector<Func> &outputs) {
  std::vector<Function> roots;
  for (const Func &output : outputs) roots.push_back(output.function());
  Redirect redirect;
  std::vector<Function> kept;
  for (const auto &entry : build_environment(roots)) {
    const Function &stage = entry.second;
    const bool is_output = std::any_of(roots.begin(), roots.end(),
                                       [&](const Function &root) { return root.same_as(stage); });
    const bool is_private = stage.has_update_definition() && !is_output && is_left_alone(stage);
    kept.push_back(is_private ? described(stage) : stage);
    if (is_private) redirect.replacements[stage.name()] = kept.back();
  }
  for (Function &stage : kept) stage.mutate(&redirect);
}

}  // namespace poolgen::core
