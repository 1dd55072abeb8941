// The expressions here are graphs without lets, in which equal parts are one node. Only what goes
// into a statement is given lets again.
#include <map>
#include <set>

#include "generator/lowering/gpu/loop_description.h"
#include "generator/lowering/gpu/private_loops.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

using Exprs = std::vector<Expr>;
using Lets = std::vector<std::pair<std::string, Expr>>;  // outermost first

// A loop takes several steps in each turn, until they add about this many bytes to its loads. Their
// loads are then in flight together.
constexpr int bytes_per_turn = 64;
constexpr int most_steps_per_turn = 8;

// Calls `found` on each node once, and goes into those for which it returns true.
void walk(const Exprs &values, const std::function<bool(const Expr &)> &found) {
  class Walker : public IRGraphMutator {
   public:
    explicit Walker(const std::function<bool(const Expr &)> &visit) : visit_(visit) {}
    using IRGraphMutator::mutate;
    Expr mutate(const Expr &value) override {
      // `seen_` takes the place of the parent's cache.
      // NOLINTNEXTLINE(bugprone-parent-virtual-call)
      if (seen_.insert(value.get()).second && visit_(value)) IRMutator::mutate(value);
      return value;
    }

   private:
    const std::function<bool(const Expr &)> &visit_;
    std::set<const IRNode *> seen_;
  };
  Walker(found).mutate(values);
}

bool is_marker(const Expr &value) {
  const auto *call = value.as<Call>();
  return call != nullptr && starts_with(call->name, LoopDescription::prefix);
}

// The loop whose result this is, or nothing.
Expr loop_of(const Expr &value) {
  const auto *call = value.as<Call>();
  return call != nullptr && call->name == LoopDescription::result_marker ? call->args[0] : Expr();
}

bool has_part(const Exprs &values, const std::function<bool(const Expr &)> &is_wanted) {
  bool found = false;
  walk(values, [&](const Expr &part) {
    found = found || is_wanted(part);
    return !found;
  });
  return found;
}

bool has_loops(const Exprs &values) {
  return has_part(values, [](const Expr &part) { return loop_of(part).defined(); });
}

class Graph {
 public:
  // Rebuilds the values from shared nodes. `replacement` may give another node for any.
  Exprs rebuild(const Exprs &values, const std::function<Expr(const Expr &)> &replacement) {
    class Rebuilder : public IRMutator {
     public:
      Rebuilder(Graph &graph, const std::function<Expr(const Expr &)> &replace)
          : graph_(graph), replace_(replace) {}
      using IRMutator::mutate;
      Expr mutate(const Expr &value) override {
        Expr &result = done_[value.get()];
        if (!result.defined()) result = replace_(value);
        if (!result.defined()) result = graph_.node(IRMutator::mutate(value));
        return result;
      }

     private:
      Graph &graph_;
      const std::function<Expr(const Expr &)> &replace_;
      std::map<const IRNode *, Expr> done_;
    };
    return Rebuilder(*this, replacement).mutate(values);
  }

  // From an expression with lets, some of them around it.
  Expr read(const Expr &tree, Scope<Expr> &lets) {
    class Reader : public IRMutator {
     public:
      Reader(Graph &graph, Scope<Expr> &scope) : graph_(graph), lets_(scope) {}
      using IRMutator::mutate;
      Expr mutate(const Expr &value) override {
        if (const auto *name = value.as<Variable>(); name && lets_.contains(name->name)) {
          return lets_.get(name->name);
        }
        const auto *let = value.as<Let>();
        if (let == nullptr) return graph_.node(IRMutator::mutate(value));
        const ScopedBinding<Expr> binding(lets_, let->name, mutate(let->value));
        return mutate(let->body);
      }

     private:
      Graph &graph_;
      Scope<Expr> &lets_;
    };
    return Reader(*this, lets).mutate(tree);
  }

  Expr node(const Expr &value) { return *nodes_.insert(value).first; }

 private:
  std::set<Expr, IRGraphDeepCompare> nodes_;
};

Stmt with_lets(const Lets &lets, Stmt body) {
  for (auto let = lets.rbegin(); let != lets.rend(); ++let) {
    body = LetStmt::make(let->first, let->second, body);
  }
  return body;
}

// Works all of the values out, and only then makes the statement that uses them.
Stmt with_values(const Exprs &values, const std::function<Stmt(const Exprs &)> &use) {
  Expr all = common_subexpression_elimination(
      Call::make(Int(32), Call::bundle, values, Call::PureIntrinsic));
  Lets lets;
  for (; all.as<Let>() != nullptr; all = Expr(all.as<Let>()->body)) {
    lets.emplace_back(all.as<Let>()->name, all.as<Let>()->value);
  }
  // Equal vectors go back to their stores, which need to see their lanes.
  Exprs ready = all.as<Call>()->args;
  for (const auto &[name, value] : lets) {
    for (Expr &one : ready) {
      if (value.type().is_vector()) one = substitute(name, value, one);
    }
  }
  return with_lets(lets, use(ready));
}

// Loops with the same steps, run as one. It carries the values of all of them.
struct SharedLoop {
  std::vector<Expr> members;
  Expr begin, end;
  std::vector<std::string> registers{};
};

class LoopWriter {
 public:
  Graph graph;

  // Runs the loops in `values`, and then the statement that uses the results.
  Stmt run_loops(const Exprs &values, const std::function<Stmt(const Exprs &)> &use) {
    SharedLoop loop = first_loop_in(values);
    if (loop.members.empty()) return with_values(values, use);
    Exprs first;
    std::map<const IRNode *, size_t> places;  // of each member's values among `first`
    for (const Expr &member : loop.members) {
      places[member.get()] = first.size();
      for (const Expr &value : LoopDescription::of(member).first) first.push_back(value);
    }
    const auto go_on = [&](const Exprs &results) {
      const auto replacement = [&](const Expr &value) {
        const auto place = places.find(loop_of(value).get());
        if (place == places.end()) return Expr();
        return results[place->second + *as_const_int(value.as<Call>()->args[1])];
      };
      return run_loops(graph.rebuild(values, replacement), use);
    };

    const Expr count = simplify(common_subexpression_elimination(loop.end - loop.begin));
    const ConstantInterval range = constant_integer_bounds(count);
    const int per_turn = steps_per_turn(loop, first);
    if (range.is_single_point() && range.max < 2 * per_turn) {
      return go_on(after_steps(loop, loop.begin, static_cast<int>(range.max), first));
    }
    Exprs carried;
    for (const Expr &value : first) {
      loop.registers.push_back(unique_name("carried"));
      const Expr stored =
          Load::make(in_memory(value.type()), loop.registers.back(), 0, {}, {}, const_true(), {});
      carried.push_back(graph.node(cast(value.type(), stored)));
    }
    Stmt body = Block::make(
        {assign(loop, first), steps(loop, count, range, per_turn, carried), go_on(carried)});
    for (size_t i = 0; i < first.size(); ++i) {
      body = Allocate::make(loop.registers[i], in_memory(first[i].type()), MemoryType::Register,
                            {1}, const_true(), Block::make(body, Free::make(loop.registers[i])));
    }
    return body;
  }

 private:
  static Type in_memory(Type type) { return type.is_bool() ? UInt(8) : type; }

  // The first whose range and first values need no other loop, with all that can share it.
  static SharedLoop first_loop_in(const Exprs &values) {
    SharedLoop shared;
    std::set<const IRNode *> seen;
    std::function<bool(const Expr &)> consider = [&](const Expr &value) {
      const Expr member = loop_of(value);
      if (!member.defined()) return true;
      if (!seen.insert(member.get()).second) return false;
      const LoopDescription loop = LoopDescription::of(member);
      Exprs needed = loop.first;
      needed.insert(needed.end(), {loop.begin, loop.end});
      if (has_loops(needed)) {
        walk(needed, consider);
      } else if (shared.members.empty()) {
        shared = {{member}, loop.begin, loop.end};
      } else if (loop.begin.same_as(shared.begin) && loop.end.same_as(shared.end)) {
        shared.members.push_back(member);
      }
      return false;
    };
    walk(values, consider);
    return shared;
  }

  Exprs after_steps(const SharedLoop &shared, const Expr &start, int count, Exprs carried) {
    for (int i = 0; i < count; ++i) {
      const Expr step = graph.node(i == 0 ? start : start + i);
      Exprs after;
      for (const Expr &member : shared.members) {
        const LoopDescription loop = LoopDescription::of(member);
        std::map<std::string, Expr> meanings = {{loop.placeholder_name(-1), step}};
        for (size_t j = 0; j < loop.first.size(); ++j) {
          meanings[loop.placeholder_name(static_cast<int>(j))] = carried[after.size() + j];
        }
        const auto meaning = [&](const Expr &value) {
          const auto found =
              is_marker(value) ? meanings.find(value.as<Call>()->name) : meanings.end();
          return found == meanings.end() ? Expr() : found->second;
        };
        for (const Expr &value : graph.rebuild(loop.next, meaning)) after.push_back(value);
      }
      carried = after;
    }
    return carried;
  }

  // The bytes that so many steps load, apart from those that any step would. The outputs of a patch
  // often load the same element in different steps.
  int bytes_loaded(const SharedLoop &loop, const Exprs &first, int count) {
    const Expr start = graph.node(Variable::make(Int(32), "first_step"));
    const auto is_step = [&](const Expr &part) { return part.same_as(start); };
    std::set<Expr, IRGraphDeepCompare> loads;
    int bytes = 0;
    walk(after_steps(loop, start, count, first), [&](const Expr &value) {
      if (value.as<Load>() != nullptr && has_part({value}, is_step) &&
          loads.insert(substitute_in_all_lets(simplify(common_subexpression_elimination(value))))
              .second) {
        bytes += value.type().bytes();
      }
      return true;
    });
    return bytes;
  }

  // Only an innermost loop that loads something takes several.
  int steps_per_turn(const SharedLoop &loop, const Exprs &first) {
    for (const Expr &member : loop.members) {
      if (has_loops(LoopDescription::of(member).next)) return 1;
    }
    const int one = bytes_loaded(loop, first, 1);
    if (one == 0) return 1;
    const int each = bytes_loaded(loop, first, 2) - one;
    int count = 1;
    while (count < most_steps_per_turn && 2 * count * each <= bytes_per_turn) count *= 2;
    return count;
  }

  Stmt assign(const SharedLoop &loop, const Exprs &values) {
    return run_loops(values, [&](const Exprs &ready) {
      std::vector<Stmt> stores;
      std::vector<std::string> names;
      for (size_t i = 0; i < ready.size(); ++i) {
        const Expr value = Variable::make(ready[i].type(), names.emplace_back(unique_name("next")));
        stores.push_back(Store::make(loop.registers[i], cast(in_memory(value.type()), value), 0, {},
                                     const_true(), {}));
      }
      // Each value is worked out before any register changes.
      Stmt all = Block::make(stores);
      for (size_t i = 0; i < ready.size(); ++i) all = LetStmt::make(names[i], ready[i], all);
      return all;
    });
  }

  // Whole turns, and then the steps that are left.
  Stmt steps(const SharedLoop &loop, const Expr &count, const ConstantInterval &range, int per_turn,
             const Exprs &carried) {
    if (range <= 1) {
      return IfThenElse::make(count > 0, assign(loop, after_steps(loop, loop.begin, 1, carried)));
    }
    while (per_turn > 1 && range < per_turn) per_turn /= 2;
    const std::string start = unique_name("start");
    const Expr begin = is_const(loop.begin) ? loop.begin : Variable::make(Int(32), start);
    const auto turns = [&](const Expr &from, const Expr &number, int size) {
      const std::string turn = unique_name("turn");
      const Expr step = from + Variable::make(Int(32), turn) * size;
      return For::make(turn, 0, number, ForType::Serial, Partition::Never, DeviceAPI::None,
                       assign(loop, after_steps(loop, step, size, carried)));
    };
    Stmt all = turns(begin, max(count, 0) / per_turn, per_turn);
    const Expr rest = begin + max(count, 0) / per_turn * per_turn;
    if (range.is_single_point()) {
      const auto left = static_cast<int>(range.max % per_turn);
      if (left > 0) all = Block::make(all, assign(loop, after_steps(loop, rest, left, carried)));
    } else if (per_turn > 1) {
      all = Block::make(all, turns(rest, max(count, 0) % per_turn, 1));
    }
    return LetStmt::make(start, common_subexpression_elimination(loop.begin), all);
  }
};

class ExpandLoops : public IRMutator {
 protected:
  using IRMutator::visit;

  // A let that holds a part of a loop's description goes back to where it is used.
  Stmt visit(const LetStmt *let) override {
    if (is_straight(let)) return expand_stores({let});
    if (!mentions_loops(let->value)) return IRMutator::visit(let);
    const ScopedBinding<Expr> binding(lets_, let->name, writer_.graph.read(let->value, lets_));
    return mutate(let->body);
  }

  Stmt visit(const Store *store) override { return expand_stores({store}); }

  Stmt visit(const Block *block) override {
    std::vector<Stmt> parts, run;
    const auto end_run = [&] {
      if (!run.empty()) parts.push_back(expand_stores(std::exchange(run, {})));
    };
    for (Stmt rest = block; rest.defined();) {
      const auto *pair = rest.as<Block>();
      const Stmt part = pair != nullptr ? pair->first : rest;
      rest = pair != nullptr ? Stmt(pair->rest) : Stmt();
      if (is_straight(part)) {
        run.push_back(part);
      } else {
        end_run();
        parts.push_back(mutate(part));
      }
    }
    end_run();
    return Block::make(parts);
  }

  Stmt visit(const IfThenElse *branch) override {
    return with_loops_of({branch->condition}, [&](const Exprs &ready) {
      return IfThenElse::make(ready[0], mutate(branch->then_case), mutate(branch->else_case));
    });
  }

  Stmt visit(const For *loop) override {
    return with_loops_of({loop->min, loop->extent}, [&](const Exprs &ready) {
      return For::make(loop->name, ready[0], ready[1], loop->for_type, loop->partition_policy,
                       loop->device_api, mutate(loop->body));
    });
  }

 private:
  // Whether it is nothing but lets and stores.
  static bool is_straight(const Stmt &body) {
    if (const auto *let = body.as<LetStmt>()) return is_straight(let->body);
    const auto *pair = body.as<Block>();
    return pair != nullptr ? is_straight(pair->first) && is_straight(pair->rest)
                           : body.as<Store>() != nullptr;
  }

  bool mentions_loops(const Expr &value) const {
    return has_part({value}, [&](const Expr &part) {
      const auto *name = part.as<Variable>();
      return is_marker(part) || (name != nullptr && lets_.contains(name->name));
    });
  }

  Stmt with_loops_of(Exprs values, const std::function<Stmt(const Exprs &)> &use) {
    const auto mentions = [&](const Expr &value) { return mentions_loops(value); };
    if (std::none_of(values.begin(), values.end(), mentions)) return use(values);
    for (Expr &value : values) value = writer_.graph.read(value, lets_);
    return writer_.run_loops(values, use);
  }

  // Adds each store, and its value and index.
  void read_stores(const Stmt &body, std::vector<const Store *> &stores, Exprs &values) {
    if (const auto *let = body.as<LetStmt>()) {
      const ScopedBinding<Expr> binding(lets_, let->name, writer_.graph.read(let->value, lets_));
      read_stores(let->body, stores, values);
    } else if (const auto *pair = body.as<Block>()) {
      read_stores(pair->first, stores, values);
      read_stores(pair->rest, stores, values);
    } else {
      stores.push_back(body.as<Store>());
      values.push_back(writer_.graph.read(stores.back()->value, lets_));
      values.push_back(writer_.graph.read(stores.back()->index, lets_));
    }
  }

  // The stores are one thread's part of one stage, so none of them needs what another writes. All
  // of their values are worked out first. Shared memory is one buffer, and LLVM would otherwise
  // load and compute everything again after each store to it.
  Stmt expand_stores(const std::vector<Stmt> &run) {
    std::vector<const Store *> stores;
    Exprs values;
    for (const Stmt &part : run) read_stores(part, stores, values);
    const bool reads_own_buffer =
        stores.size() > 1 && has_part(values, [&](const Expr &part) {
          return part.as<Load>() != nullptr && part.as<Load>()->name == stores[0]->name;
        });
    const bool has_lets = lets_.cbegin() != lets_.cend();
    if (!has_lets && !reads_own_buffer && !has_loops(values)) return Block::make(run);
    return writer_.run_loops(values, [&](const Exprs &ready) {
      Lets lets;
      std::vector<Stmt> rebuilt;
      for (size_t i = 0; i < stores.size(); ++i) {
        rebuilt.push_back(Store::make(
            stores[i]->name, reads_own_buffer ? named(ready[2 * i], lets) : ready[2 * i],
            ready[2 * i + 1], stores[i]->param, stores[i]->predicate, {}));
      }
      return with_lets(lets, Block::make(rebuilt));
    });
  }

  // A vector is a call with an argument for each lane, and stays one.
  static Expr named(const Expr &value, Lets &lets) {
    if (value.type().is_scalar()) {
      return Variable::make(value.type(), lets.emplace_back(unique_name("stored"), value).first);
    }
    const Call &vector = *value.as<Call>();
    Exprs lanes;
    for (const Expr &lane : vector.args) lanes.push_back(named(lane, lets));
    return Call::make(vector.type, vector.name, lanes, vector.call_type);
  }

  LoopWriter writer_;
  Scope<Expr> lets_;
};

}  // namespace

Stmt expand_private_loops(const Stmt &body) {
  return ExpandLoops().mutate(body);
}

}  // namespace poolgen::core
