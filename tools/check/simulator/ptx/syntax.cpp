#include "tools/check/simulator/ptx/syntax.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "tools/check/simulator/fault.h"

namespace poolgen::simulator {
namespace {

// A word keeps its dots, so an opcode and its modifiers are one token.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { advance(); }

  std::string_view peek() const { return next_; }
  int line() const { return line_; }

  std::string_view take() {
    if (next_.empty()) refuse("the text ends early");
    const std::string_view taken = next_;
    advance();
    return taken;
  }

  bool take_if(std::string_view token) {
    if (next_ != token) return false;
    advance();
    return true;
  }

  void expect(std::string_view token) {
    if (!take_if(token)) refuse("expected " + std::string(token) + " at " + std::string(next_));
  }

  [[noreturn]] void refuse(const std::string &reason) const { refuse_ptx(line_, reason); }

 private:
  static bool is_in_word(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '%' ||
           letter == '$';
  }

  void skip(size_t length) {
    length = std::min(length, rest_.size());
    line_ += static_cast<int>(std::count(rest_.begin(), rest_.begin() + length, '\n'));
    rest_.remove_prefix(length);
  }

  void advance() {
    for (;;) {
      skip(rest_.find_first_not_of(" \t\r\n"));
      if (rest_.substr(0, 2) != "//") break;
      skip(rest_.find('\n'));
    }
    size_t length = std::find_if_not(rest_.begin(), rest_.end(), is_in_word) - rest_.begin();
    if (rest_.substr(0, 1) == "\"") length = rest_.find('"', 1) + 1;
    next_ = rest_.substr(0, std::max<size_t>(length, 1));
    rest_.remove_prefix(next_.size());
  }

  std::string_view rest_;
  std::string_view next_;
  int line_ = 1;
};

class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(text) {}

  Source parse() {
    Source source;
    while (!tokens_.peek().empty()) {
      if (tokens_.take_if(".version")) {
        tokens_.take();
      } else if (tokens_.take_if(".target")) {
        const std::string_view target = tokens_.take();
        if (target.substr(0, 3) != "sm_") tokens_.refuse("unknown target " + std::string(target));
        source.target = static_cast<int>(digits(target.substr(3), 10));
      } else if (tokens_.take_if(".address_size")) {
        tokens_.expect("64");
      } else if (tokens_.peek() == ".entry" || tokens_.peek() == ".func") {
        parse_function(source.functions);
      } else if (!tokens_.take_if(".visible") && !tokens_.take_if(".extern") &&
                 !tokens_.take_if(".weak")) {
        source.variables.push_back(parse_variable());
        tokens_.expect(";");
      }
    }
    if (source.target == 0) tokens_.refuse("there is no .target");
    return source;
  }

 private:
  uint64_t digits(std::string_view text, int base) const {
    uint64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (error != std::errc() || stop != text.data() + text.size())
      tokens_.refuse("bad number " + std::string(text));
    return value;
  }

  Operand parse_number() {
    Operand literal{Operand::Kind::number, {}};
    const bool is_negative = tokens_.take_if("-");
    std::string_view text = tokens_.take();
    const int form = text.size() > 2 && text[0] == '0' ? std::tolower(text[1]) : 0;
    literal.real_bits = form == 'f' ? 32 : form == 'd' ? 64 : 0;
    if (literal.real_bits != 0 && is_negative) tokens_.refuse("a float's bits cannot be negated");
    if (text.back() == 'U') text.remove_suffix(1);
    const uint64_t value = literal.real_bits != 0 || form == 'x' ? digits(text.substr(2), 16)
                           : form == 'b'                         ? digits(text.substr(2), 2)
                                         : digits(text, text.substr(0, 1) == "0" ? 8 : 10);
    literal.number = static_cast<int64_t>(is_negative ? 0 - value : value);
    return literal;
  }

  int64_t parse_count() {
    const int64_t count = parse_number().number;
    if (count < 0 || count > INT32_MAX) tokens_.refuse("a size is out of range");
    return count;
  }

  bool is_at_number() const {
    const std::string_view next = tokens_.peek();
    return next == "-" || (!next.empty() && std::isdigit(static_cast<unsigned char>(next[0])) != 0);
  }

  // From the state space to the name.
  Variable parse_attributes() {
    Variable variable;
    variable.is_register = tokens_.take_if(".reg");
    bool is_pointer = false;
    while (tokens_.peek().substr(0, 1) == ".") {
      const std::string_view word = tokens_.take().substr(1);
      if (const std::optional<Type> type = parse_type(word)) {
        variable.type = *type;
      } else if (const std::optional<Space> space = parse_space(word)) {
        if (!is_pointer) variable.space = *space;
      } else if (word == "align") {
        const auto alignment = static_cast<int>(parse_count());
        if (!is_pointer) variable.alignment = alignment;
      } else if (word == "ptr") {
        is_pointer = true;  // what follows is about the memory that it points to
      } else {
        tokens_.refuse("unknown directive ." + std::string(word));
      }
    }
    if (variable.type.bits == 0) tokens_.refuse("no type before " + std::string(tokens_.peek()));
    variable.alignment = std::max({variable.alignment, variable.type.bytes(), 1});
    return variable;
  }

  Variable parse_declarator(Variable variable) {
    variable.name = tokens_.take();
    variable.bytes = variable.type.bytes();
    if (tokens_.take_if("<")) {
      variable.numbered = static_cast<int>(parse_count());
      tokens_.expect(">");
    } else if (tokens_.take_if("[")) {
      variable.bytes *= tokens_.peek() == "]" ? 0 : parse_count();
      tokens_.expect("]");
    }
    if (!tokens_.take_if("=")) return variable;
    Operand values = parse_operand();
    if (values.kind != Operand::Kind::list) values.items = {values};
    for (const Operand &value : values.items) {
      if (value.kind != Operand::Kind::number) tokens_.refuse("an initial value is no number");
      variable.initial.append(reinterpret_cast<const char *>(&value.number), variable.type.bytes());
    }
    variable.bytes = std::max<int64_t>(variable.bytes, variable.initial.size());
    return variable;
  }

  Variable parse_variable() { return parse_declarator(parse_attributes()); }

  std::vector<Variable> parse_parameters() {
    std::vector<Variable> parameters;
    if (!tokens_.take_if("(")) return parameters;
    while (!tokens_.take_if(")")) {
      if (!parameters.empty()) tokens_.expect(",");
      parameters.push_back(parse_variable());
    }
    return parameters;
  }

  std::vector<Operand> parse_operands(std::string_view end) {
    std::vector<Operand> operands;
    while (!tokens_.take_if(end)) {
      if (!operands.empty()) tokens_.expect(",");
      operands.push_back(parse_operand());
    }
    return operands;
  }

  Operand parse_operand() {
    if (tokens_.take_if("{")) return {Operand::Kind::list, {}, 0, 0, false, parse_operands("}")};
    if (tokens_.take_if("(")) return {Operand::Kind::list, {}, 0, 0, false, parse_operands(")")};
    if (is_at_number()) return parse_number();
    Operand operand;
    if (tokens_.take_if("[")) {
      operand = parse_operand();
      operand.kind = Operand::Kind::address;
      tokens_.expect("]");
      return operand;
    }
    operand.is_negated = tokens_.take_if("!");
    operand.name = tokens_.take();
    if (tokens_.take_if("+")) operand.number = parse_number().number;
    return operand;
  }

  void parse_statement(std::vector<Statement> &body) {
    using Kind = Statement::Kind;
    Statement statement{Kind::instruction, tokens_.line(), {}};
    if (tokens_.take_if(".pragma")) {
      parse_operands(";");
    } else if (tokens_.peek().substr(0, 1) == ".") {
      statement.kind = Kind::declaration;
      const Variable attributes = parse_attributes();
      do {
        statement.variable = parse_declarator(attributes);
        body.push_back(statement);
      } while (tokens_.take_if(","));
      tokens_.expect(";");
    } else {
      if (tokens_.take_if("@")) statement.guard = parse_operand();
      statement.name = tokens_.take();
      if (tokens_.take_if(":")) {
        statement.kind = tokens_.take_if(".branchtargets") ? Kind::branch_targets : Kind::label;
      }
      if (statement.kind != Kind::label) statement.operands = parse_operands(";");
      body.push_back(std::move(statement));
    }
  }

  void parse_function(std::vector<Function> &functions) {
    Function function;
    function.is_entry = tokens_.take() == ".entry";
    function.results = parse_parameters();
    function.name = tokens_.take();
    function.parameters = parse_parameters();
    if (tokens_.take_if(";")) return;  // only a declaration
    if (tokens_.peek() != "{") tokens_.refuse("unknown directive " + std::string(tokens_.peek()));
    int depth = 0;
    do {
      if (tokens_.take_if("{")) {
        function.body.push_back({Statement::Kind::open_scope, tokens_.line(), {}});
        ++depth;
      } else if (tokens_.take_if("}")) {
        function.body.push_back({Statement::Kind::close_scope, tokens_.line(), {}});
        --depth;
      } else {
        parse_statement(function.body);
      }
    } while (depth > 0);
    functions.push_back(std::move(function));
  }

  Tokens tokens_;
};

}  // namespace

Source parse_ptx(std::string_view text) {
  return Parser(text).parse();
}

void refuse_ptx(int line, const std::string &reason) {
  throw Fault(Error::invalid_ptx, "line " + std::to_string(line) + " of the PTX: " + reason);
}

}  // namespace poolgen::simulator
