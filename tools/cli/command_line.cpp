// The flags and the help of every subcommand. Only this file includes CLI11, which is slow to
// compile.

#if __has_include(<CLI11.hpp>)  // the same library as one file
#include <CLI11.hpp>
#else
#include <CLI/CLI.hpp>
#endif

#include <iostream>
#include <regex>

#include "generator/support/bad_input.h"
#include "generator/support/files.h"
#include "poolgen_library.h"
#include "runtime/target.h"
#include "runtime/text/names.h"
#include "tools/cli/commands.h"

namespace poolgen::core {
namespace {

// CLI11 would read 010 as octal.
std::string in_decimal(std::string number) {
  while (number.size() > 1 && number[0] == '0' && number[1] >= '0' && number[1] <= '9')
    number.erase(0, 1);
  return number;
}

constexpr int max_threads = 1024;

constexpr const char *overview = R"(A problem is one line, OP key=value ...:
  max shape=1x64x112x112 kernel=3x3 stride=2 pad=1
  avg shape=1x7x7x2048 layout=nhwc kernel=global
  roi_align shape=1x256x200x304 output=7x7 scale=0.25 samples=2 aligned=true

A manifest is a TOML file that names problems:
  name = "resnet"
  [[kernel]]
  name = "stem"
  problem = "max shape=1x64x112x112 kernel=3x3 stride=2 pad=1"

Examples:
  poolgen describe "max shape=1x64x112x112 kernel=3x3 stride=2 pad=1"
  poolgen generate resnet.toml --out lib
  poolgen bench --help

Exit status: 0 on success, 1 when a check or a run fails, 2 for bad input.)";

// Declares one subcommand, with the flags that several share under one name each.
class Subcommand {
 public:
  Subcommand(CLI::App &parent, Arguments &arguments, const char *name, const char *summary,
             const char *examples)
      : app(*parent.add_subcommand(name, summary)), arguments_(arguments) {
    app.footer(std::string("Examples:") + examples);
  }

  void inputs(const char *name, const char *help, int most = -1) {
    app.add_option(name, arguments_.inputs, help)
        ->required()
        ->expected(1, most)
        ->allow_extra_args(most != 1)
        ->type_name("");
  }

  void target(const char *type) {
    std::string names;
    for (const TargetInfo &info : target_table) names.append(info.name).append(", ");
    repeatable("--target", arguments_.targets, type, (names + "or host (the default)").c_str())
        ->delimiter(',');
    app.add_flag("--no-fallback", arguments_.no_fallback,
                 "Fail if a compilation stalls, rather than use a lesser target's code");
  }

  void schedule(const char *help = "\"[ALGORITHM] [name=value ...]\"; overrides the default") {
    repeatable("--schedule", arguments_.schedules, "TEXT", help);
  }

  void at(const char *help) { repeatable("--at", arguments_.sizes, "SIZE", help); }

  void boxes() {
    app.add_option_function<int64_t>(
           "--boxes", [&boxes = arguments_.boxes](int64_t count) { boxes = count; },
           "Number of boxes for ROI operators")
        ->transform(in_decimal)
        ->check(CLI::Range(0, POOLGEN_MAX_BOXES).description(""))
        ->type_name("N");
  }

  template <typename Count>
  CLI::Option *count(const char *flag, Count &value, const char *help) {
    return app.add_option(flag, value, help)
        ->transform(in_decimal)
        ->check(CLI::Range(1, max_threads).description(""))
        ->type_name("N");
  }

  void runner() {
    app.add_option("--runner", arguments_.runner, "Run on another machine, as in \"ssh board\"")
        ->type_name("CMD");
  }

  void simulate(const char *help) {
    app.add_flag("--simulate", arguments_.simulate, help)->excludes("--runner");
  }

  void json() { app.add_flag("--json", arguments_.json, "Print JSON"); }

  void caches() {
    warm_or_cold("--caches", arguments_.cold_caches,
                 "warm (the default) leaves the operands in the caches; cold evicts them");
  }

  void tuning() {
    CLI::Option *file =
        app.add_option("--tuning", arguments_.tuning, "Take schedules from this tuning file")
            ->type_name("FILE");
    app.add_option("--tuning-device", arguments_.tuning_device,
                   "Prefer entries for a CPU or GPU model whose name contains TEXT")
        ->type_name("TEXT")
        ->needs(file);
    count("--tuning-threads", arguments_.tuning_threads, "Prefer entries tuned for N threads")
        ->needs(file);
    warm_or_cold("--tuning-caches", arguments_.tuning_cold_caches,
                 "Prefer entries tuned with warm or with cold caches")
        ->needs(file);
  }

  void report() {
    CLI::Option *page =
        app.add_option("--report", arguments_.report, "Write an HTML report")->type_name("FILE");
    app.add_option("--peers", arguments_.peers,
                   "Add other libraries' times, from `tools/dev peers --json`, to the report")
        ->type_name("FILE")
        ->needs(page);
  }

  void building() {
    app.add_option("-o,--out", arguments_.out, "Folder to write to")->required()->type_name("DIR");
    target("T[,T...]");
    tuning();
    app.add_option("--cc", arguments_.cc, "The target's C compiler, with any flags")
        ->type_name("CMD");
    count("-j,--jobs", arguments_.jobs,
          "Kernels to compile in parallel (default: one for each core)");
  }

  void model(const char *help) {
    inputs("MODEL", help, 1);
    repeatable("--shape", arguments_.shapes, "[NAME=]SIZES",
               "Set an input's shape or a named dimension; ? makes an extent dynamic");
    app.add_option("--name", arguments_.name, "The library's name (default: the model's file name)")
        ->type_name("NAME");
  }

  CLI::App &app;

 private:
  template <typename Flag>
  CLI::Option *warm_or_cold(const char *flag, Flag &is_cold, const char *help) {
    const auto set = [flag, &is_cold](const std::string &word) {
      is_cold = same_name(word, "cold");
      if (!same_name(word, "cold") && !same_name(word, "warm")) {
        throw BadInput(std::string(flag) + " takes warm or cold, not \"" + word + '"');
      }
    };
    return app.add_option_function<std::string>(flag, set, help)->type_name("warm|cold");
  }

  CLI::Option *repeatable(const char *flag, std::vector<std::string> &values, const char *type,
                          const char *help) {
    return app.add_option(flag, values, help)->allow_extra_args(false)->type_name(type);
  }

  Arguments &arguments_;
};

void add_describe(CLI::App &app, Arguments &arguments) {
  Subcommand command(app, arguments, "describe",
                     "Check a problem, and show its operands and schedule", R"(
  poolgen describe "max shape=1x64x112x112 kernel=3x3 stride=2 pad=1"
  poolgen describe "avg shape=1x7x7x2048 layout=nhwc kernel=global" --json
  poolgen describe "max shape=1x64x56x56 kernel=2" --target x86-avx512 --asm)");
  command.inputs("PROBLEM", "OP key=value ...");
  command.target("T");
  command.schedule();
  command.tuning();
  command.json();
  command.app.add_flag("--stmt", arguments.statement, "Print the kernel's loop nest")
      ->excludes("--json");
  command.app.add_flag("--asm", arguments.assembly, "Print the kernel's assembly")
      ->excludes("--json", "--stmt");
}

void add_generate(CLI::App &app, Arguments &arguments) {
  Subcommand command(app, arguments, "generate", "Compile a manifest into libNAME.a and NAME.h", R"(
  poolgen generate resnet.toml --out lib
  poolgen generate resnet.toml --out lib --target x86-avx512,x86-avx2,x86-sse4
  poolgen generate resnet.toml --out lib-android --os android
  cc app.c -I lib lib/libresnet.a -lm)");
  command.inputs("MANIFEST", "A TOML file", 1);
  command.building();
  command.app
      .add_option("--os", arguments.system,
                  "linux (the default), android, macos, windows, or none for bare metal")
      ->type_name("SYSTEM");
  command.app.add_option("--name", arguments.name, "The library's name; overrides the manifest's")
      ->type_name("NAME");
}

void add_run(CLI::App &app, Arguments &arguments) {
  Subcommand command(app, arguments, "run", "Compile a problem and run it on .npy files", R"(
  poolgen run "max kernel=3x3 stride=2 pad=1" x=in.npy y=out.npy
  poolgen run "roi_align output=7x7 scale=0.25 samples=2" x=map.npy rois=boxes.npy y=out.npy
  poolgen run "avg layout=nhwc kernel=global" x=in.npy y=out.npy --target arm-neon)");
  command.inputs("PROBLEM", "OP key=value ...; shape and dtype default to those of x", 1);
  command.app.add_option("OPERANDS", arguments.files, "OPERAND=FILE for each input and output")
      ->type_name("");
  command.target("T");
  command.schedule();
  command.at(
      "Values for any ? that the input shapes do not determine, as in \"kernel=3 stride=2\"");
  command.count("--threads", arguments.threads, "Number of threads (default: 1)");
  command.runner();
  command.simulate("Execute CUDA kernels on this CPU");
}

void add_verify(CLI::App &app, Arguments &arguments) {
  Subcommand command(app, arguments, "verify", "Check kernels against the reference implementation",
                     R"(
  poolgen verify resnet.toml
  poolgen verify resnet.toml --target x86-avx2,arm-neon
  poolgen verify "max shape=1x3x17x19 kernel=5 stride=1 pad=2" --seed 7)");
  command.inputs("INPUT", "Manifests or problems");
  command.target("T[,T...]");
  command.schedule("\"[ALGORITHM] [name=value ...]\"; repeat it to check several");
  command.tuning();
  command.at("Check dynamic kernels only at this size, as in shape=1x64x56x56; repeatable");
  command.boxes();
  command.app.add_option("--seed", arguments.seed, "Seed for the random data (default: 1)")
      ->type_name("N");
  command.runner();
  command.simulate("Execute CUDA kernels on this CPU");
  command.json();
}

void add_bench(CLI::App &app, Arguments &arguments) {
  Subcommand command(app, arguments, "bench",
                     "Time kernels, and compare them with memory bandwidth", R"(
  poolgen bench resnet.toml
  poolgen bench resnet.toml --threads 4 --json
  poolgen bench "max shape=?x64x?x? kernel=3 stride=2" --at shape=1x64x112x112 --beside-fixed
  poolgen bench "roi_align shape=1x256x200x304 output=7x7 scale=0.25 samples=2" --boxes 1000)");
  command.inputs("INPUT", "Manifests or problems");
  command.target("T[,T...]");
  command.schedule("\"[ALGORITHM] [name=value ...]\"; repeat it to time several, interleaved");
  command.tuning();
  command.at("Time dynamic kernels at this size, as in shape=1x64x56x56; repeatable");
  command.app.add_flag("--beside-fixed", arguments.beside_fixed,
                       "Compare each dynamic kernel with one compiled for that size only");
  command.boxes();
  command.count("--threads", arguments.threads, "Number of threads (default: 1)");
  const auto set_seconds = [&arguments](double seconds) {
    const bool is_in_range = seconds > 0 && seconds <= 3600;  // which NaN is not
    if (!is_in_range) throw BadInput("--seconds takes a number above 0, up to 3600");
    arguments.seconds = seconds;
  };
  command.app.add_option_function<double>("--seconds", set_seconds, "Time to spend on each kernel")
      ->type_name("S");
  command.caches();
  command.runner();
  command.simulate("Estimate the times of CUDA kernels on an H100, with no GPU");
  command.report();
  command.json();
}

void read_shard(const std::string &text, Arguments &arguments) {
  std::smatch parts;
  if (std::regex_match(text, parts, std::regex(R"(\s*(\d{1,9})\s*/\s*(\d{1,9})\s*)"))) {
    arguments.shard = std::stoul(parts[1]);
    arguments.shards = std::stoul(parts[2]);
    if (arguments.shard >= 1 && arguments.shard <= arguments.shards) return;
  }
  throw BadInput("--shard " + text + ": write I/N with I from 1 to N, such as 1/4 to 4/4");
}

void add_tune(CLI::App &app, Arguments &arguments) {
  Subcommand command(app, arguments, "tune", "Search for the fastest schedules", R"(
  poolgen tune resnet.toml --out resnet.tuning --budget 120
  poolgen tune resnet.toml --out resnet.tuning --target arm-neon --runner "ssh board"
  poolgen tune resnet.toml --out part2.tuning --shard 2/8 --threads 4 --caches cold
  poolgen generate resnet.toml --out lib --tuning resnet.tuning)");
  command.inputs("INPUT", "Manifests or problems");
  command.app.add_option("-o,--out", arguments.out, "The tuning file, to resume from and add to")
      ->required()
      ->type_name("FILE");
  const auto set_budget = [&arguments](double seconds) {
    const bool is_in_range = seconds > 0 && seconds <= 1e7;  // which NaN is not
    if (!is_in_range) throw BadInput("--budget takes seconds: a number above 0, up to 10000000");
    arguments.budget = seconds;
  };
  command.app
      .add_option_function<double>("--budget", set_budget,
                                   "Time for the whole run (default: 30 for each layer)")
      ->type_name("SECONDS");
  command.target("T[,T...]");
  command.count("--threads", arguments.threads, "Number of threads to tune for (default: 1)");
  command.caches();
  command.at("Tune dynamic kernels for this size, as in shape=1x64x56x56");
  command.boxes();
  command.runner();
  command.simulate("Rank CUDA kernels by their estimated time on an H100, with no GPU");
  command.app
      .add_option_function<std::string>(
          "--shard", [&arguments](const std::string &text) { read_shard(text, arguments); },
          "Divide the layers into N shares, and tune only share I, counting from 1")
      ->type_name("I/N");
  command.count("-j,--jobs", arguments.jobs,
                "Candidates to compile in parallel (default: one for each core)");
  command.app.add_option("--seed", arguments.seed, "Seed for the search (default: 1)")
      ->type_name("N");
  command.report();
}

void add_merge(CLI::App &app, Arguments &arguments) {
  Subcommand command(app, arguments, "merge", "Combine tuning files", R"(
  poolgen merge part*.tuning --out resnet.tuning)");
  command.inputs("FILE", "Tuning files");
  command.app.add_option("-o,--out", arguments.out, "The tuning file to create or add to")
      ->required()
      ->type_name("FILE");
}

void add_import(CLI::App &app, Arguments &arguments) {
  Subcommand command(app, arguments, "import", "Print the manifest of an ONNX model", R"(
  poolgen import resnet.onnx > resnet.toml
  poolgen import densenet.onnx --fuse
  poolgen import resnet.onnx --shape input=8x3x224x224
  poolgen import detector.onnx --shape height=800 --shape width=1216 --name det)");
  command.model("An .onnx file; external weights may be missing");
  command.app.add_flag("--fuse", arguments.fuse,
                       "Take each pool's Pad and elementwise neighbours into its kernel");
}

void add_convert(CLI::App &app, Arguments &arguments) {
  Subcommand command(app, arguments, "convert",
                     "Make an ONNX model run poolgen's kernels in ONNX Runtime", R"(
  poolgen convert detector.onnx --out fast
  poolgen convert detector.onnx --out fast --shape 1x3x800x1216 --target x86-avx512,x86-avx2
Then call register_custom_ops_library("fast/libpoolgen_ort.so"), and load fast/model.onnx.)");
  command.model("An .onnx file");
  command.building();
  command.app.add_flag("--all", arguments.replaces_all,
                       "Replace every pooling node, even where that is expected to be slower");
  command.app.add_flag("--fuse", arguments.fuse, "Take whole patterns as one kernel (the default)");
  command.app.add_flag("--no-fuse", arguments.no_fuse, "Replace each pooling node by itself")
      ->excludes("--fuse");
}

std::string prefix() {
  return helper_path("../..").lexically_normal().parent_path();
}

struct Row {
  void (*declare)(CLI::App &, Arguments &);
  int (*run)(const Arguments &);
};

constexpr std::array<Row, 9> subcommands{{{add_describe, describe_command},
                                          {add_generate, generate_command},
                                          {add_run, run_command},
                                          {add_verify, verify_command},
                                          {add_bench, bench_command},
                                          {add_tune, tune_command},
                                          {add_merge, merge_command},
                                          {add_import, import_command},
                                          {add_convert, convert_command}}};

// An unknown word explains more than the missing argument that it caused, so it is reported first.
[[noreturn]] void refuse(CLI::App &app, const std::string &complaint) {
  const bool in_subcommand = !app.get_subcommands().empty();
  CLI::App &scope = in_subcommand ? *app.get_subcommands().front() : app;
  const std::string help =
      "see poolgen " + (in_subcommand ? scope.get_name() + " " : "") + "--help";
  if (scope.remaining().empty()) throw BadInput(complaint + "; " + help);

  const std::string word = scope.remaining().front();
  std::vector<std::string> known;
  for (const CLI::App *child : scope.get_subcommands({})) known.push_back(child->get_name());
  for (const CLI::Option *option : scope.get_options()) {
    if (option->nonpositional()) known.push_back(option->get_name());
  }
  const std::string nearest(nearest_name(word.substr(0, word.find('=')), known));
  throw BadInput("unexpected argument " + word + "; " +
                 (nearest.empty() ? help : "did you mean " + nearest + "?"));
}

}  // namespace

int run_command_line(int argc, char **argv) {
  CLI::App app("Compiles pooling layers ahead of time into static libraries.", "poolgen");
  app.set_version_flag("--version", "poolgen " POOLGEN_VERSION);
  app.add_flag_callback(
      "--prefix", [] { throw CLI::CallForVersion(prefix(), 0); },
      "Print the folder that holds poolgen's headers and packages");
  app.require_subcommand(1);
  Arguments arguments;
  for (const Row &row : subcommands) row.declare(app, arguments);
  app.footer(overview);
  if (argc <= 1) {
    std::cerr << app.help();
    return 2;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success &request) {
    return app.exit(request);
  } catch (const CLI::ParseError &error) {
    refuse(app, error.what());
  }
  const std::vector<CLI::App *> declared = app.get_subcommands({});
  size_t chosen = 0;
  while (!declared[chosen]->parsed()) ++chosen;
  return subcommands[chosen].run(arguments);
}

}  // namespace poolgen::core
