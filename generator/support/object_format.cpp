#include "generator/support/object_format.h"

#include <regex>
#include <sstream>

#include "generator/support/assembly.h"

namespace poolgen::core {
namespace {

// A linker marks a program as protected only if each of its objects has this note. Its two bits
// are IBT and SHSTK on x86, and BTI and PAC on AArch64.
std::string protection_note(Target target) {
  const bool is_x86 = info_of(target).needs.architecture == POOLGEN_X86_64;
  return std::string("\t.section\t.note.gnu.property,\"a\",@note\n\t.p2align\t3\n") +
         "\t.long\t4, 16, 5\n\t.asciz\t\"GNU\"\n\t.long\t" +
         (is_x86 ? "0xc0000002" : "0xc0000000") + ", 4, 3, 0\n";
}

// Windows grows a stack by one page at a time, so a function first touches each page of the %rax
// bytes that it needs. Microsoft's and GNU's libraries name their routines for that differently.
// With one of its own, an object links with either.
constexpr const char *stack_probe = R"(	.text
.Lprobe_stack:
	leaq	8(%rsp), %r10
	movq	%r10, %r11
	subq	%rax, %r11
.Lprobe_next_page:
	subq	$4096, %r10
	cmpq	%r11, %r10
	cmovbq	%r11, %r10
	testb	%al, (%r10)
	cmpq	%r11, %r10
	jne	.Lprobe_next_page
	retq
)";

// LLVM writes for Microsoft's linker, which merges constants by their names, and it uses directives
// that only its own newest assembler knows.
std::string in_plain_coff(const std::string &assembly) {
  static const std::regex dropped(
      R"(\t\.seh_(start|end)epilogue|\t\.globl\t(_fltused|__(real|[xyz]mm)@.*)|.*@feat\.00.*)");
  static const std::regex merged_section(R"(\t\.section\t(\.\w+,"\w+"),(discard|one_only),.*)");
  static const std::regex constant(R"(__(real|[xyz]mm)@)");
  std::string plain;
  std::istringstream lines(assembly);
  bool is_in_definition = false;
  for (std::string line; std::getline(lines, line);) {
    is_in_definition = is_in_definition || line.rfind("\t.def\t@feat", 0) == 0;
    if (!is_in_definition && !std::regex_match(line, dropped)) {
      line = std::regex_replace(line, merged_section, "\t.section\t$1");
      plain += std::regex_replace(line, constant, ".L$1_") + '\n';
    }
    is_in_definition = is_in_definition && line != "\t.endef";
  }
  if (plain.find("__chkstk") == std::string::npos) return plain;
  return replace_all(plain, "__chkstk", ".Lprobe_stack") + stack_probe;
}

}  // namespace

std::string finished_assembly(std::string assembly, const std::vector<std::string> &functions,
                              const KernelSpec &spec) {
  switch (info_of(spec.system).format) {
    case ObjectFormat::elf:
      for (const std::string &name : functions) assembly += "\t.hidden\t" + name + '\n';
      return assembly + protection_note(spec.target);
    case ObjectFormat::mach_o:
      for (const std::string &name : functions) assembly += "\t.private_extern\t_" + name + '\n';
      return assembly;
    case ObjectFormat::coff:
      break;
  }
  return in_plain_coff(assembly);
}

}  // namespace poolgen::core
