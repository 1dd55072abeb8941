// Only strings, comments and brackets are followed here. The parser remains the judge of syntax.
#include "generator/manifest/toml_text.h"

#include <algorithm>
#include <iomanip>
#include <optional>
#include <regex>
#include <set>
#include <sstream>
#include <utility>

#include "generator/support/bad_input.h"
#include "runtime/text/names.h"

namespace poolgen::core {
namespace {

using Spellings = std::initializer_list<std::string_view>;

// With the no-break space and the byte order mark, which editors do not show.
const Spellings blanks{" ", "\t", "\xC2\xA0", "\xEF\xBB\xBF"};
const Spellings curly_quotes{"“", "”", "„", "‘", "’"};

bool take_front(std::string_view &text, std::string_view part) {
  if (text.substr(0, part.size()) != part) return false;
  text.remove_prefix(part.size());
  return true;
}

bool take_front(std::string_view &text, Spellings parts) {
  return std::any_of(parts.begin(), parts.end(), [&](auto part) { return take_front(text, part); });
}

bool take_back(std::string_view &text, Spellings parts) {
  for (const std::string_view part : parts) {
    if (text.size() < part.size() || text.substr(text.size() - part.size()) != part) continue;
    text.remove_suffix(part.size());
    return true;
  }
  return false;
}

bool is_ascii(char letter) {
  return static_cast<unsigned char>(letter) < 128;
}

// Not hexadecimal, since whoever writes pad = 0x1 means 0 by 1.
bool is_decimal_number(std::string_view text) {
  static const std::regex number(
      R"([+-]?(inf|nan|(0|[1-9_][0-9_]*)(\.[0-9_]+)?([eE][+-]?[0-9_]+)?))");
  constexpr size_t longest = 200;  // std::regex recurses for each letter
  return text.size() <= longest && std::regex_match(text.begin(), text.end(), number);
}

class Mender {
 public:
  Mender(std::string_view text, const std::string &file_name, const TomlFormat &format)
      : rest_(text), file_name_(file_name), format_(format) {
    out_.reserve(text.size());
  }

  std::string mend() {
    while (!rest_.empty()) step();
    return std::move(out_);
  }

 private:
  void step() {
    switch (rest_.front()) {
      case '\r':
      case '\n':
        take_front(rest_, {"\r\n", "\r", "\n"});
        out_ += '\n';
        dots_ = 0;
        line_has_key_ = false;
        return;
      case '#':
        rest_.remove_prefix(length_before("\r\n"));
        return;
      case '"':
      case '\'':
        return copy_string();
      case '=':
        line_has_key_ = true;
        count_value();
        count_tables(std::exchange(dots_, 0));
        copy(1);
        return mend_bare_value();
      case '[':
      case '{':
        if (depth_ == 0 && !line_has_key_) table_name_start_ = out_.size();
        if (++depth_ > max_toml_nesting) refuse_over(max_toml_nesting, "lists within lists");
        count_value();
        break;
      case ']':
      case '}':
        if (table_name_start_) end_table_name();
        if (depth_ > 0) --depth_;
        break;
      case ',':
        dots_ = 0;
        count_value();
        break;
      case '?':
        if (depth_ == 0 || table_name_start_) break;
        out_ += "\"?\"";
        rest_.remove_prefix(1);
        return;
      case '.':
        ++dots_;
        break;
      default:
        if (is_ascii(rest_.front())) break;
        if (!take_front(rest_, blanks)) refuse_letter();
        out_ += ' ';
        return;
    }
    copy(1);
  }

  void copy(size_t count) {
    out_ += rest_.substr(0, count);
    rest_.remove_prefix(std::min(count, rest_.size()));
  }

  size_t length_before(std::string_view ends) const {
    return std::find_first_of(rest_.begin(), rest_.end(), ends.begin(), ends.end()) - rest_.begin();
  }

  // toml++ 3.3 reads a bare word up to a space, and has undefined behaviour at some letters.
  void end_any_word() {
    if (!out_.empty() && out_.back() != ' ' && out_.back() != '\n') out_ += ' ';
  }

  void copy_string() {
    end_any_word();
    const char quote = rest_.front();
    const std::string triple(3, quote);
    const bool has_lines = rest_.substr(0, 3) == triple;
    copy(has_lines ? 3 : 1);
    while (!rest_.empty()) {
      copy(length_before(std::string{quote, '\\', '\n', '\r'}));
      if (take_front(rest_, {"\r\n", "\r"})) {
        out_ += '\n';
        if (!has_lines) return;
      } else if (quote == '"' && rest_.substr(0, 1) == "\\") {
        // toml++ 3.3 has undefined behaviour where it asks whether such a letter is a space.
        const size_t next = std::min(rest_.find_first_not_of(" \t\r\n", 1), rest_.size());
        if (next < rest_.size() && !is_ascii(rest_[next])) refuse("\\ cannot escape this letter");
        copy(2);
      } else if (has_lines && rest_.substr(0, 3) == triple) {
        // The text may end in two quotes of its own.
        return copy(std::min<size_t>(rest_.substr(0, 5).find_first_not_of(quote), 5));
      } else if (has_lines || rest_.substr(0, 1) == "\\") {
        copy(1);
      } else {
        return copy(1);
      }
    }
  }

  void mend_bare_value() {
    while (take_front(rest_, blanks)) out_ += ' ';
    if (rest_.substr(0, 1).find_first_of("\"'[{") == 0) return;
    std::string_view value = rest_.substr(0, length_before(depth_ == 0 ? "#\r\n" : "#\r\n,}"));
    rest_.remove_prefix(value.size());
    while (take_back(value, blanks)) continue;

    if (value.empty() || is_decimal_number(value)) {
      out_ += value;
    } else if (same_name(value, "true") || same_name(value, "false")) {
      out_ += same_name(value, "true") ? "true" : "false";
    } else {
      if (take_front(value, curly_quotes) && !take_back(value, curly_quotes)) refuse_letter();
      end_any_word();
      out_ += (std::ostringstream() << std::quoted(value)).str();
    }
  }

  void end_table_name() {
    const bool is_new = table_names_.insert(out_.substr(*table_name_start_)).second;
    count_tables(dots_ + (is_new ? 1 : 0));
    table_name_start_.reset();
  }

  // The parser searches a list of these at each table, and frees nested ones recursively.
  void count_tables(size_t count) {
    tables_ += count;
    if (tables_ > max_toml_nesting) refuse_over(max_toml_nesting, "dots in keys and table names");
  }

  void count_value() {
    if (++values_ > format_.max_values) refuse_over(format_.max_values, "values");
  }

  [[noreturn]] void refuse_letter() const {
    refuse("not valid TOML: a letter here is not ASCII; write text in straight quotes, \" or '");
  }

  [[noreturn]] void refuse_over(size_t limit, const char *what) const {
    refuse(std::string("a ") + format_.name + " holds at most " + std::to_string(limit) + " " +
           what);
  }

  [[noreturn]] void refuse(const std::string &message) const {
    const auto line = std::count(out_.begin(), out_.end(), '\n') + 1;
    throw BadInput(file_name_ + ":" + std::to_string(line) + ": " + message);
  }

  std::string_view rest_;
  const std::string &file_name_;
  const TomlFormat &format_;
  std::string out_;
  size_t depth_ = 0;
  size_t values_ = 0;
  size_t dots_ = 0;  // in what may turn out to be a key
  size_t tables_ = 0;
  bool line_has_key_ = false;
  std::optional<size_t> table_name_start_;  // in out_
  std::set<std::string> table_names_;
};

}  // namespace

std::string strict_toml(std::string_view text, const std::string &file_name,
                        const TomlFormat &format) {
  if (text.find('\0') != std::string_view::npos) {
    throw BadInput(file_name + " is binary or UTF-16; a " + format.name +
                   " is TOML, saved as UTF-8");
  }
  return Mender(text, file_name, format).mend();
}

}  // namespace poolgen::core
