#include "tools/check/simulator/ptx/module.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "tools/check/simulator/estimate/costs.h"
#include "tools/check/simulator/fault.h"
#include "tools/check/simulator/instructions/decoder.h"
#include "tools/check/simulator/ptx/flow.h"
#include "tools/check/simulator/ptx/names.h"

namespace poolgen::simulator {
namespace {

using End = BasicBlock::End;

// Cuts an entry into basic blocks. It deals with the instructions that move threads, and leaves the
// others to the decoder.
class KernelBuilder {
 public:
  KernelBuilder(const Source &source, const std::map<std::string_view, Placement> &globals)
      : source_(source), names_(kernel_) {
    for (const auto &[name, placement] : globals) names_.place(name, placement);
  }

  Kernel build(const Function &entry) {
    kernel_.name = entry.name;
    // Arrays without a size all start where the others end.
    for (const bool has_size : {true, false}) {
      for (const Variable &variable : source_.variables) {
        if (variable.space == Space::shared && (variable.bytes > 0) == has_size) {
          names_.declare(variable);
        }
      }
    }
    int parameter_bytes = 0;
    for (const Variable &parameter : entry.parameters) {
      const int offset = set_aside(parameter_bytes, parameter);
      kernel_.parameters.push_back({offset, static_cast<int>(parameter.bytes)});
      names_.place(parameter.name, {Space::parameter, static_cast<uint64_t>(offset)});
    }
    current_ = new_block();
    add_body(entry);

    order_blocks(kernel_);
    trace_loads(kernel_);
    const std::vector<Lifetime> lifetimes = find_lifetimes(kernel_);
    assign_costs(kernel_, lifetimes);
    merge_registers(kernel_, lifetimes);
    return std::move(kernel_);
  }

 private:
  // One inlined call of a function.
  struct Frame {
    const Function *function;
    std::map<std::string_view, int> labels;
    std::map<std::string_view, const Statement *> tables;
    int after;  // where `ret` goes
  };

  int new_block() {
    kernel_.blocks.emplace_back();
    return static_cast<int>(kernel_.blocks.size()) - 1;
  }

  void end_block(End end, int32_t selector, std::vector<int> targets, int line, int next) {
    BasicBlock &block = kernel_.blocks[current_];
    block.end = end;
    block.selector = selector;
    block.targets = std::move(targets);
    block.line = line;
    current_ = next;
  }

  void add_body(const Function &function) {
    Frame frame{&function, {}, {}, new_block()};
    for (const Statement &statement : function.body) {
      if (statement.kind == Statement::Kind::label) frame.labels[statement.name] = new_block();
      if (statement.kind == Statement::Kind::branch_targets) {
        frame.tables[statement.name] = &statement;
      }
    }
    frames_.push_back(frame);
    for (const Statement &statement : function.body) add(statement);
    frames_.pop_back();
    end_block(End::jump, -1, {frame.after}, 0, frame.after);
  }

  void add(const Statement &statement) {
    switch (statement.kind) {
      case Statement::Kind::open_scope:
        return names_.open_scope();
      case Statement::Kind::close_scope:
        return names_.close_scope();
      case Statement::Kind::declaration:
        return names_.declare(statement.variable);
      case Statement::Kind::label: {
        const int block = frames_.back().labels.at(statement.name);
        return end_block(End::jump, -1, {block}, statement.line, block);
      }
      case Statement::Kind::branch_targets:
        return;
      case Statement::Kind::instruction:
        if (add_transfer(statement)) return;
        kernel_.blocks[current_].instructions.push_back(decode(statement, names_, source_.target));
    }
  }

  int32_t register_of(const Operand &operand, int line) const {
    const std::optional<int32_t> found = names_.find_register(operand.name);
    if (!found) refuse_ptx(line, "there is no register " + std::string(operand.name));
    return *found;
  }

  int label_of(const Operand &operand, int line) const {
    const auto found = frames_.back().labels.find(operand.name);
    if (found != frames_.back().labels.end()) return found->second;
    refuse_ptx(line, "there is no label " + std::string(operand.name));
  }

  // Sends the threads that pass the guard to `taken`, and the rest to `next`, which then begins.
  void branch(const Statement &statement, int taken, int next) {
    if (statement.guard.name.empty())
      return end_block(End::jump, -1, {taken}, statement.line, next);
    std::vector<int> targets = {next, taken};
    if (statement.guard.is_negated) std::swap(targets[0], targets[1]);
    end_block(End::branch, register_of(statement.guard, statement.line), targets, statement.line,
              next);
  }

  // False if the instruction is not one that moves threads.
  bool add_transfer(const Statement &statement) {
    std::string_view name = statement.name;
    if (name.size() > 4 && name.substr(name.size() - 4) == ".uni") name.remove_suffix(4);
    const std::vector<Operand> &operands = statement.operands;
    const int line = statement.line;
    const bool is_barrier =
        (name == "bar.sync" || name == "barrier.sync" || name == "barrier.sync.aligned") &&
        operands.size() == 1 && operands[0].kind == Operand::Kind::number;
    const bool is_table = name == "brx.idx" && operands.size() == 2 &&
                          frames_.back().tables.count(operands[1].name) != 0;
    if (name == "bra" && operands.size() == 1) {
      branch(statement, label_of(operands[0], line), new_block());
    } else if (name == "ret" || name == "exit") {
      branch(statement, (name == "ret" ? frames_.back() : frames_.front()).after, new_block());
    } else if (is_barrier || is_table || name == "call") {
      const int guarded = new_block();
      const int after = new_block();
      branch(statement, guarded, after);
      current_ = guarded;
      if (is_table) {
        std::vector<int> targets;
        for (const Operand &label : frames_.back().tables.at(operands[1].name)->operands) {
          targets.push_back(label_of(label, line));
        }
        end_block(End::table, register_of(operands[0], line), targets, line, after);
      } else {
        if (!is_barrier) inline_call(statement);
        end_block(is_barrier ? End::barrier : End::jump, -1, {after}, line, after);
      }
    } else {
      return false;
    }
    return true;
  }

  // `call (results), function, (arguments)`, in which either list may be missing.
  void inline_call(const Statement &call) {
    std::vector<Operand> results, arguments;
    std::string_view name;
    for (const Operand &operand : call.operands) {
      if (operand.kind != Operand::Kind::list) name = operand.name;
      if (operand.kind == Operand::Kind::list) (name.empty() ? results : arguments) = operand.items;
    }
    const auto function = std::find_if(source_.functions.begin(), source_.functions.end(),
                                       [&](const Function &known) { return known.name == name; });
    const auto is_running = [&](const Frame &frame) { return frame.function->name == name; };
    if (function == source_.functions.end() ||
        std::any_of(frames_.begin(), frames_.end(), is_running) ||
        function->results.size() != results.size() ||
        function->parameters.size() != arguments.size()) {
      refuse_ptx(call.line, "cannot call " + std::string(name));
    }

    std::map<std::string_view, Placement> passed;
    const auto pass = [&](const std::vector<Variable> &formal, const std::vector<Operand> &actual) {
      for (size_t i = 0; i < formal.size(); ++i) {
        const std::optional<Placement> found = names_.find_variable(actual[i].name);
        if (!found) refuse_ptx(call.line, "a call's operands must be .param variables");
        passed.emplace(formal[i].name, *found);
      }
    };
    pass(function->results, results);
    pass(function->parameters, arguments);
    names_.open_scope();
    for (const auto &[formal, placement] : passed) names_.place(formal, placement);
    add_body(*function);
    names_.close_scope();
  }

  const Source &source_;
  Kernel kernel_;
  Names names_;
  std::vector<Frame> frames_;
  int current_ = 0;
};

}  // namespace

Module::Module(std::string text, int capability, GlobalMemory &memory)
    : text_(std::move(text)), memory_(memory) {
  try {
    load(capability);
  } catch (...) {
    free_variables();
    throw;
  }
}

Module::~Module() {
  free_variables();
}

void Module::load(int capability) {
  const Source source = parse_ptx(text_);
  if (source.target > capability) {
    throw Fault(Error::invalid_ptx, "the PTX is for sm_" + std::to_string(source.target) +
                                        ", and the device is sm_" + std::to_string(capability));
  }
  std::map<std::string_view, Placement> globals;
  for (const Variable &variable : source.variables) {
    if (variable.space == Space::shared) continue;
    Allocation &allocation = memory_.allocate(variable.bytes);
    allocation.name = variable.name;
    variables_.push_back(allocation.address);
    std::memcpy(allocation.bytes(), variable.initial.data(), variable.initial.size());
    globals.emplace(variable.name, Placement{variable.space, allocation.address});
  }
  for (const Function &function : source.functions) {
    if (function.is_entry) kernels_.push_back(KernelBuilder(source, globals).build(function));
  }
}

void Module::free_variables() {
  for (const uint64_t address : variables_) memory_.free(address);
}

const Kernel &Module::kernel(std::string_view name) const {
  for (const Kernel &kernel : kernels_) {
    if (kernel.name == name) return kernel;
  }
  throw Fault(Error::not_found, "the module has no entry " + std::string(name));
}

}  // namespace poolgen::simulator
