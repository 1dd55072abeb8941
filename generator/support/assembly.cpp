#include "generator/support/assembly.h"

#include <regex>
#include <sstream>
#include <stdexcept>

namespace poolgen::core {

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  size_t at = text.find(from);
  if (at == std::string_view::npos)
    throw std::logic_error("the emitted assembly lacks the expected " + std::string(from));
  for (; at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::set<std::string> imports_of(const std::string &assembly, System system) {
  const size_t prefix = info_of(system).format == ObjectFormat::mach_o ? 1 : 0;  // an underscore
  static const std::regex use(R"(\t(?:callq|jmp|bl|b)\t(\w+)|\tmovq\t(\w+)@GOTPCREL)");
  std::set<std::string> imports;
  std::istringstream lines(assembly);
  std::smatch found;
  for (std::string line; std::getline(lines, line);) {
    if (!std::regex_search(line, found, use, std::regex_constants::match_continuous)) continue;
    const std::string name = found.str(1) + found.str(2);
    if (assembly.find('\n' + name + ':') == std::string::npos) imports.insert(name.substr(prefix));
  }
  return imports;
}

}  // namespace poolgen::core
