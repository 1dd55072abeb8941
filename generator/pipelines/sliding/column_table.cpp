#include "generator/pipelines/sliding/column_table.h"

#include <map>

#include "generator/pipelines/sliding/tiling.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

Expr placeholder(const std::string &name, Type type = Int(32)) {
  return Variable::make(type, "placeholder_" + name);
}

Expr filled_in(const Expr &formula, const std::map<std::string, Expr> &values) {
  std::map<std::string, Expr> renamed;
  for (const auto &[name, value] : values) renamed["placeholder_" + name] = value;
  struct Filler : IRGraphMutator {
    using IRGraphMutator::visit;
    Expr visit(const Variable *variable) override {
      const auto found = known->find(variable->name);
      return found != known->end() ? found->second : variable;
    }
    const std::map<std::string, Expr> *known = nullptr;
  } filler;
  filler.known = &renamed;
  return filler.mutate(formula);
}

// Replaces each largest part that varies only along a row with the placeholder of a table.
class TakeEntries : public IRGraphMutator {
 public:
  explicit TakeEntries(bool has_channels) : has_channels_(has_channels) {}

  using IRGraphMutator::mutate;

  Expr mutate(const Expr &part) override {
    Uses uses;
    part.accept(&uses);
    if (!uses.place_in_row) return part;
    // What is read from a table has no bounds, so an index keeps its promise outside.
    const bool is_promise = Call::as_intrinsic(part, {Call::unsafe_promise_clamped}) != nullptr;
    if (uses.others || is_promise) return IRGraphMutator::mutate(part);
    // A column is then its element's number, and plain arithmetic on it is as cheap as a load.
    if (!has_channels_ && !uses.division) return part;
    const auto is_same = [&](const Expr &entry) { return graph_equal(entry, part); };
    const auto number = std::find_if(entries.begin(), entries.end(), is_same) - entries.begin();
    if (number == static_cast<ptrdiff_t>(entries.size())) entries.push_back(part);
    return placeholder(std::to_string(number), part.type());
  }

  std::vector<Expr> entries;

 private:
  struct Uses : IRGraphVisitor {
    using IRGraphVisitor::visit;
    void visit(const Variable *variable) override {
      const auto is = [&](const char *name) { return equal(Expr(variable), placeholder(name)); };
      const bool is_in_row = is("column") || is("channel");
      place_in_row = place_in_row || is_in_row;
      others = others || !(is_in_row || is("slice") || is("plane") || variable->param.defined());
    }
    void visit(const Div *node) override {
      division = true;
      IRGraphVisitor::visit(node);
    }
    bool place_in_row = false, others = false, division = false;
  };

  bool has_channels_;
};

}  // namespace

ColumnTable::ColumnTable(const Formula &formula, Type type, const Expr &channels,
                         const std::function<Range(const Expr &)> &range_of, int lanes, int room,
                         SlidingStages &stages, const OutputPoint &typical)
    : lanes_(lanes), room_(room) {
  const bool has_channels = !is_const_one(channels);
  const auto carried = [](const char *name, const Expr &element) {
    return element.defined() ? placeholder(name, element.type()) : element;
  };
  results_ =
      formula(placeholder("value", type),
              {has_channels ? placeholder("channel") : 0, placeholder("column"), placeholder("row"),
               placeholder("slice"), placeholder("plane"), true,
               carried("stored_x", typical.stored_x), carried("lifted_x", typical.lifted_x)});
  if (room == 0) return;
  TakeEntries taker(has_channels);
  for (Expr &result : results_) result = taker.mutate(result);

  for (const Expr &entry : taker.entries) {
    const Var index("index"), task("task");
    const Range range = range_of(task);
    Loops loops(lanes, {"vector"});
    const Expr start =
        min(loops.range("vector", 0, parts_in(range.count, lanes)) * lanes, range.count - lanes);
    const Expr element = range.first + start + loops.lane();
    // No CPU divides a vector of integers by a variable. In f64, the half keeps the product farther
    // from a whole number than its error.
    const Expr column = is_const(channels) ? quotient(element, channels)
                                           : cast<int32_t>((cast<double>(element) + Expr(0.5)) *
                                                           (Expr(1.0) / cast<double>(channels)));
    const Expr channel = inside(channels, element - column * channels);
    Func table("column_table");
    table(index, task) = undef(entry.type());
    table(inside(room, start, loops.lane(), lanes), task) = filled_in(
        entry,
        {{"column", column}, {"channel", channel}, {"slice", range.slice}, {"plane", range.plane}});
    loops.note_update(table, stages.updates);
    stages.per_task.push_back(table);
    tables_.push_back(table);
  }
}

std::vector<Expr> ColumnTable::at(const Expr &value, const OutputPoint &point, const Expr &start,
                                  const Expr &lane, const Expr &task) const {
  std::map<std::string, Expr> values = {{"value", value},
                                        {"channel", point.channel},
                                        {"column", point.column},
                                        {"row", point.row},
                                        {"slice", point.slice},
                                        {"plane", point.plane},
                                        {"stored_x", point.stored_x},
                                        {"lifted_x", point.lifted_x}};
  for (size_t i = 0; i < tables_.size(); ++i)
    values[std::to_string(i)] = tables_[i](inside(room_, start, lane, lanes_), task);
  std::vector<Expr> results;
  results.reserve(results_.size());
  for (const Expr &result : results_) results.push_back(filled_in(result, values));
  return results;
}

}  // namespace poolgen::core
