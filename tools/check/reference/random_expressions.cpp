#include "tools/check/reference/random_expressions.h"

#include <vector>

#include "runtime/problem/expression.h"

namespace poolgen::core {
namespace {

class ExpressionWriter {
 public:
  ExpressionWriter(Random &random, const std::string &subject, const std::string &other, int rank)
      : random_(random), subject_(subject), other_(other), rank_(rank) {}

  // One branch of the tree ends in the subject.
  std::string write(int depth, bool has_subject) {
    if (depth == 0) return has_subject ? subject_ : leaf();
    const OperationInfo &info = operation_table[random_.integer(
        static_cast<int64_t>(Operation::negate), static_cast<int64_t>(operation_table.size()) - 1)];
    const int64_t main = random_.one_in(3) ? random_.integer(0, info.arguments - 1) : 0;
    std::vector<std::string> parts(info.arguments);
    for (int i = 0; i < info.arguments; ++i) {
      const int own_depth = i == main ? depth - 1 : static_cast<int>(random_.integer(0, depth - 1));
      parts[i] = write(own_depth, has_subject && i == main);
    }
    // Most results should be numbers, and should depend on the subject's value.
    const bool needs_positive = info.operation == Operation::sqrt ||
                                info.operation == Operation::log ||
                                info.operation == Operation::pow;
    if (needs_positive && !random_.one_in(4)) parts[0] = "abs(" + parts[0] + ")";
    if (info.syntax == Syntax::prefix) return "-" + parts[0];
    if (info.syntax != Syntax::call) {
      std::string text = "(" + parts[0] + " " + info.name + " " + parts[1] + ")";
      if (info.syntax != Syntax::comparison || random_.one_in(4)) return text;
      return "where(" + text + ", " + parts[main] + ", " + leaf() + ")";
    }
    std::string text = info.name;
    for (int i = 0; i < info.arguments; ++i) text += (i == 0 ? "(" : ", ") + parts[i];
    return text + ")";
  }

 private:
  std::string leaf() {
    if (random_.one_in(3)) return random_.one_in(2) ? other_ : subject_;
    if (random_.one_in(2))
      return random_.pick({"0", "1", "2", "3", "0.5", "-1", "1.7", "(1/3)", "6", "1e-3"});
    // An operand's name spells its axes, so that it is the same wherever it appears.
    std::string axes;
    for (const char axis : std::string("nc") + std::string("dhw").substr(3 - rank_)) {
      if (random_.one_in(axis == 'c' ? 2 : 4))
        axes.insert(random_.one_in(4) ? axes.begin() : axes.end(), axis);
    }
    std::string text = (other_ == "x" ? "by_" : "for_") + axes + "[";
    for (const char axis : axes) text += std::string(axis == axes[0] ? "" : ",") + axis;
    return text + "]";
  }

  Random &random_;
  const std::string &subject_, &other_;
  int rank_;
};

}  // namespace

std::string random_expression(Random &random, const std::string &subject, const std::string &other,
                              int rank) {
  return "{" +
         ExpressionWriter(random, subject, other, rank).write(random.pick({1, 2, 2, 3}), true) +
         "}";
}

}  // namespace poolgen::core
