// Files as people type and save them give the clean file's result, and their text stays text.

#include "generator/manifest/manifest.h"
#include "generator/manifest/tuning_file.h"
#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "tests/reliability/fixture.h"

namespace poolgen::core {
namespace {

using testing::HasSubstr;
using testing::Not;
using TypedFiles = LimitedCommand;

std::string replaced(std::string text, const std::string &from, const std::string &to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::vector<std::string> as_editors_save(const std::string &text) {
  return {"\xEF\xBB\xBF" + text,
          replaced(text, "\n", "\r\n"),
          replaced(text, "\n", "\r"),
          replaced(text, "\n", " \t\n\n\t"),
          replaced(text, " = ", "="),
          replaced(text, " = ", "\xC2\xA0=\t"),
          replaced(text, "\n", " # caf\xE9's \"Latin-1\" [comment\n"),
          replaced(replaced(text, "= '", "= “"), "'\n", "”\n"),
          replaced(text, "'", ""),
          replaced(text, "true", "True"),
          text.substr(0, text.size() - 1)};
}

std::string meaning_of(const std::string &manifest) {
  const LibrarySpec spec = library_spec(parse_manifest(manifest, "m"), {Target::x86_avx2});
  const KernelRequest &kernel = spec.kernels.at(0);
  return spec.name + kernel.name + text_of(kernel.problem) + format_schedule(kernel.schedule);
}

const std::string manifest =
    "name = 'net'\n[[kernel]]\nname = 'a'\nproblem = 'max shape=1x8x8x16 stride=2'\n"
    "layout = 'nhwc'\ndtype = 'f32'\nkernel = '3x3'\npad = '0x1'\nceil_mode = true\n"
    "schedule = 'direct lanes=8'\n";

TEST_F(TypedFiles, ManifestsMeanTheSameHoweverTheyAreSavedOrSpelled) {
  std::vector<std::string> variants = as_editors_save(manifest);
  for (const auto &[from, to] : {std::pair{"'nhwc'", "NHWC"},
                                 {"'f32'", "'float32'"},
                                 {"'3x3'", "3X3"},
                                 {"'3x3'", "3,3"},
                                 {"'3x3'", "[3, 3]"},
                                 {"'3x3'", "(3, 3)"},
                                 {"'3x3'", "03"},
                                 {"'0x1'", "0x1"},
                                 {"'direct lanes=8'", "'''direct\rlanes=8'''"},
                                 {"true", "'TRUE'"},
                                 {"stride=2", "Stride  =  2"},
                                 {"direct lanes=8", "Direct  LANES  =  8"},
                                 {"[[kernel]]", "[[ Kernel ]]"}}) {
    variants.push_back(replaced(manifest, from, to));
  }
  for (const std::string &text : variants)
    EXPECT_EQ(meaning_of(text), meaning_of(manifest)) << text;
}

TEST_F(TypedFiles, TuningFilesMeanTheSameHoweverTheyAreSaved) {
  const std::string tuning =
      "version = 1\n[[entry]]\nproblem = 'max shape=1x1x2x4 kernel=2'\ntarget = 'x86-avx2'\n"
      "device = 'Puce à 8 cœurs'\nschedule = 'direct'\nemulated = true\ncost = 2.5\n"
      "tried = [\n[\"rows\", \"timed\", 1.5],\n]\n";
  std::vector<std::string> variants = as_editors_save(tuning);
  variants.push_back(replaced(replaced(tuning, "= 1", "= '1'"), "2.5", "'2.5'"));
  for (const std::string &text : variants) {
    EXPECT_EQ(format_tuning(parse_tuning(text, "t")), format_tuning(parse_tuning(tuning, "t")));
  }
}

TEST_F(TypedFiles, WhatStandsInQuotesIsLeftAlone) {
  for (const auto &[typed, meant] : {std::pair{R"("a # b = True")", "a # b = True"},
                                     {R"("a\"# [")", R"(a"# [)"},
                                     {R"('a\' # ')", R"(a\)"},
                                     {"'''a\n# b = c'''''", "a\n# b = c''"},
                                     {R"("""a\"""#"""")", R"(a"""#")"},
                                     {R"(a "b" \n)", R"(a "b" \n)"},
                                     {"''", ""}}) {
    const std::string text = "version = 1\n[[entry]]\ndevice = " + std::string(typed) +
                             "\nproblem = p\ntarget = t\nschedule = s";
    EXPECT_EQ(parse_tuning(text, "t").begin()->first.device, meant);
  }
}

TEST_F(TypedFiles, WhatIsUnclearGetsItsLineAndCause) {
  for (const auto &[line, words] : {std::pair{"é = 1", "m:11: not valid TOML: a letter here"},
                                    {"boxes = “3", "m:11: not valid TOML: a letter here"},
                                    {"dilation = \"\"\"\\\n é\"\"\"", "m:11: \\ cannot escape"},
                                    {"dilation = 1.5", "m:11: kernel a: dilation=1.5"},
                                    {"dilation = 1 pad_end = 1", "expected one word"},
                                    {"boxes = 1,000", "m:11: boxes = \"1,000\": write this as"}}) {
    const std::string text = manifest + line;
    EXPECT_THAT(message_of<BadInput>([&] { meaning_of(text); }), HasSubstr(words));
  }
}

TEST_F(TypedFiles, PathsMayHoldAnythingAndRunNothing) {
  const std::string folder = "é ü;$(touch ran)`touch ran`<b>";
  const auto in_folder = [&](const std::string &name) { return "'" + folder + "/" + name + "'"; };
  fs::create_directory(folder);
  write_file_atomically(folder + "/<i>.toml", "name = 'net'\n" + kernel_text("a"));
  write_npy(folder + "/x=1.npy", tensor_of(DataType::f32, {1, 1, 2}, {1, 2}));
  const std::string setup =
      "export TMPDIR=" + in_folder("") + " POOLGEN_CACHE_DIR=" + in_folder("c");
  for (const std::string &arguments :
       {"generate " + in_folder("<i>.toml") + " --out " + in_folder("lib"),
        "bench " + in_folder("<i>.toml") + " --seconds 0.01 --report " + in_folder("r.html"),
        "run 'max kernel=2' x=" + in_folder("x=1.npy") + " y=" + in_folder("y.npy")}) {
    const ProcessResult result = poolgen(arguments, setup);
    EXPECT_TRUE(result.ok()) << result.describe_failure();
  }
  EXPECT_EQ(read_npy(folder + "/y.npy").get(0), 2);
  EXPECT_THAT(read_file(folder + "/r.html"), Not(HasSubstr("<i>.toml")));
  EXPECT_THAT(read_file(folder + "/lib/net.h"), Not(HasSubstr("touch")));
  EXPECT_FALSE(fs::exists("ran"));
}

TEST_F(TypedFiles, NoValueOfAManifestCarriesCode) {
  for (const std::string code : {"*/ int x; /*", "\"; int x; \"", "$(touch ran)", "<script>"}) {
    for (const std::string value : {"net", "a", "stride=2", "nhwc", "3x3", "lanes=8"}) {
      for (const std::string gap : {"", " "}) {
        const std::string text = replaced(manifest, value + "'", value + gap + code + "'");
        EXPECT_THROW(meaning_of(text), BadInput) << text;
      }
    }
  }
}

TEST_F(TypedFiles, AMessageCarriesNoCodeForTheTerminal) {
  write_file_atomically("m.toml", R"(name = "\u001b[2J")");
  EXPECT_THAT(poolgen("generate m.toml --out lib").err, HasSubstr("name \"?[2J\" is not"));
}

}  // namespace
}  // namespace poolgen::core
