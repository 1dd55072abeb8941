// Real kernels on tensors with no elements, and on ones too large for 32-bit offsets.

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <list>

#include "generator/library/library.h"
#include "generator/support/problem_strings.h"
#include "poolgen.hpp"
#include "tests/generator/sandbox.h"
#include "tools/check/reference/inputs.h"
#include "tools/check/reference/reference.h"

namespace poolgen::core {
namespace {

// Zeros that take no memory until they are written. With no bytes, any access faults.
class Pages {
 public:
  explicit Pages(size_t bytes)
      : bytes_(std::max<size_t>(bytes, 1)),
        data_(mmap(nullptr, bytes_, bytes > 0 ? PROT_READ | PROT_WRITE : PROT_NONE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (data_ == MAP_FAILED) throw std::bad_alloc();
    madvise(data_, bytes_, MADV_HUGEPAGE);
  }
  Pages(const Pages &) = delete;
  Pages &operator=(const Pages &) = delete;
  ~Pages() { munmap(data_, bytes_); }

  char *data() const { return static_cast<char *>(data_); }

 private:
  size_t bytes_;
  void *data_;
};

// A problem's kernel for this machine, loaded, with zeros for its operands.
class Layer {
 public:
  // `served_by` is the kernel's own line, if that leaves something to run time.
  Layer(const std::string &line, int64_t boxes, const std::string &served_by = "")
      : plan_(line, {load(served_by.empty() ? line : served_by)}), boxes_(boxes) {
    for (const poolgen::Operand &operand : plan_.problem().operands(boxes)) {
      operands.push_back(pages_.emplace_back(operand.bytes).data());
      bytes.push_back(operand.bytes);
    }
  }

  int run() const {
    const poolgen::Pool pool(2);
    std::vector<char> scratch(plan_.scratch_bytes(2));
    try {
      plan_.run(operands.data(), operands.size(),
                poolgen::RunOptions().scratch(scratch).boxes(boxes_).pool(pool));
      return POOLGEN_OK;
    } catch (const poolgen::Error &error) {
      return error.status();
    }
  }

  // An operand is a row of pieces of one size, or is just one that all pieces share.
  char *piece(size_t operand, size_t piece_bytes, int64_t number) const {
    const bool is_shared = bytes[operand] == piece_bytes;
    return static_cast<char *>(operands[operand]) + (is_shared ? 0 : number * piece_bytes);
  }

  void set_inputs(const std::vector<Tensor> &inputs, int64_t number) const {
    for (size_t i = 0; i < inputs.size(); ++i) {
      inputs[i].bytes.copy(piece(i, inputs[i].bytes.size(), number), std::string::npos);
    }
  }

  void expect_outputs(const Expected &expected, int64_t number) const {
    size_t operand = operands.size() - expected.outputs.size();
    for (const ExpectedOutput &output : expected.outputs) {
      Tensor actual = zero_tensor(output.type, output.shape);
      actual.bytes.assign(piece(operand++, actual.bytes.size(), number), actual.bytes.size());
      EXPECT_EQ(find_mismatch(output, actual), std::nullopt) << "piece " << number;
    }
  }

  std::vector<void *> operands;
  std::vector<size_t> bytes;

 private:
  static const poolgen_library *load(const std::string &line) {
    const Problem problem = problem_from_text(line);
    const Target target = best_cpu_target().value();
    const TempDir folder;
    const fs::path file = folder.path() / "net.so";
    write_file_atomically(
        file, link_shared_object(build_library(
                  {"net", {{"a", problem, target, default_schedule(problem, target)}}})));
    void *loaded = dlopen(file.c_str(), RTLD_NOW);
    if (!loaded) throw std::runtime_error(dlerror());
    return reinterpret_cast<const poolgen_library *(*)()>(dlsym(loaded, "net_library"))();
  }

  poolgen::Plan plan_;
  int64_t boxes_;
  std::list<Pages> pages_;
};

// Operands that do have elements, such as a gradient that no box adds to, are written in full.
void expect_nothing_touched(const std::string &line, int64_t boxes) {
  SCOPED_TRACE(line);
  const Problem problem = problem_from_text(line);
  const std::vector<Tensor> inputs = make_inputs(problem, Pattern::noise, 1, boxes);
  const Expected expected = compute_reference(problem, inputs);
  Layer layer(line, boxes);
  layer.set_inputs(inputs, 0);
  for (const bool null_if_empty : {false, true}) {
    for (size_t i = 0; i < layer.operands.size(); ++i) {
      if (i >= inputs.size()) std::memset(layer.operands[i], 1, layer.bytes[i]);
      if (null_if_empty && layer.bytes[i] == 0) layer.operands[i] = nullptr;
    }
    EXPECT_EQ(layer.run(), boxes > 0 ? POOLGEN_BAD_BOX : POOLGEN_OK);
    layer.expect_outputs(expected, 0);
  }
}

TEST(Sizes, ZeroBatchAndZeroBoxesTouchNothing) {
  for (const std::string pass : {"", " pass=backward"}) {
    for (const char *op : {"max indices=i64", "subsample", "unpool"}) {
      expect_nothing_touched(op + pass + " shape=0x3x4x4 kernel=2", 0);
    }
    expect_nothing_touched("roi_align shape=1x3x4x4 output=2" + pass, 0);
    expect_nothing_touched("roi_pool shape=1x4x4x3 layout=nhwc output=2" + pass, 0);
    expect_nothing_touched("roi_align shape=0x3x4x4 output=2" + pass, 0);
    expect_nothing_touched("roi_align shape=0x3x4x4 output=2" + pass, 2);
  }
}

// The large problem is `count` small ones laid end to end: its line has * where the small one's has
// `unit`, and it has a box for each piece. Some pieces get data and are held to the reference: the
// first, the last, and those where an offset reaches 2^31 or 2^32 in bytes or in elements.
void expect_large_is_right(const std::string &line, int64_t count, int64_t unit = 1,
                           const std::string &served_by = "") {
  SCOPED_TRACE(line);
  const auto with = [&](int64_t extent) {
    const size_t star = line.find('*');
    return star == std::string::npos ? line
                                     : std::string(line).replace(star, 1, std::to_string(extent));
  };
  const Problem small = problem_from_text(with(unit));
  const Layer layer(with(unit * count), count, served_by);
  ASSERT_GT(*std::max_element(layer.bytes.begin(), layer.bytes.end()), size_t{1} << 32);

  std::set<int64_t> pieces{0, count - 1};
  int64_t most_elements = 0;
  bool shares_an_operand = false;
  const Operands operands = operands_of(small);
  for (int i = 0; i < operands.count; ++i) {
    const int64_t elements = element_count(operands.items[i], 1);
    const int64_t bytes = elements * element_bytes(operands.items[i].type);
    most_elements = std::max(most_elements, elements * count);
    shares_an_operand |= layer.bytes[i] == static_cast<size_t>(bytes);
    for (const int64_t edge : {int64_t{1} << 31, int64_t{1} << 32}) {
      pieces.insert({std::min(edge / elements, count - 1), std::min(edge / bytes, count - 1)});
    }
  }
  EXPECT_TRUE(most_elements > int64_t{1} << 31 || unit > 1);
  if (shares_an_operand) pieces = {count - 1};

  std::map<int64_t, Expected> expected;
  for (const int64_t number : pieces) {
    std::vector<Tensor> inputs = make_inputs(small, Pattern::noise, number, 1);
    expected[number] = compute_reference(small, inputs);
    if (small.op.has(Trait::boxes) && !shares_an_operand)
      inputs[1].set(0, static_cast<double>(number));
    layer.set_inputs(inputs, number);
  }
  ASSERT_EQ(layer.run(), POOLGEN_OK);
  for (const int64_t number : pieces) layer.expect_outputs(expected[number], number);
}

class FullSizes : public testing::Test {
  void SetUp() override {
    if (sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) < int64_t{12} << 30) {
      GTEST_SKIP() << "this needs 12 GB of memory";
    }
  }
};

TEST_F(FullSizes, Forward) {
  expect_large_is_right("max shape=*x5x60x60 kernel=3 stride=2 pad=1", 120000);
  expect_large_is_right("max shape=*x30x30x40 layout=nhwc dtype=u8 kernel=3 stride=1 pad=1",
                        120000);
  expect_large_is_right("avg shape=1x*x30x30 layout=nchw8c kernel=3", 300000, 8);
  expect_large_is_right("avg shape=*x2048x7x7 kernel=global", 43000);
  expect_large_is_right("avg shape=*x20x20x48 layout=nhwc output=3", 112000);
  expect_large_is_right("lp shape=*x3x10x20x30 dtype=bf16 kernel=2", 120000);
  expect_large_is_right("subsample shape=*x5x60x60 kernel=4", 120000);
}

TEST_F(FullSizes, OnePlaneOfEightGigabytes) {
  expect_large_is_right("max shape=1x1x*x1000 kernel=4", 536000, 4);
  expect_large_is_right("avg shape=1x*x100x24 layout=nhwc kernel=4", 223000, 4);
}

TEST_F(FullSizes, Indices) {
  expect_large_is_right("max shape=*x5x60x60 dtype=f16 kernel=2 indices=i64", 120000);
  expect_large_is_right("max shape=*x30x30x20 layout=nhwc kernel=3 indices=u8", 120000);
  expect_large_is_right("unpool shape=*x5x30x30 dtype=f16 kernel=2 indices=i32", 120000);
}

TEST_F(FullSizes, AnIndexCountsPast32Bits) {
  const std::string keys = " dtype=u8 kernel=10 indices=i64 index_scope=tensor";
  for (const char *shape : {"120000x40x30x30", "120000x30x30x40 layout=nhwc"}) {
    const Layer layer("max shape=" + (shape + keys), 0);
    const size_t last = layer.bytes[0] - 1;
    static_cast<char *>(layer.operands[0])[last] = 1;
    ASSERT_EQ(layer.run(), POOLGEN_OK);
    EXPECT_EQ(static_cast<size_t *>(layer.operands[2])[layer.bytes[1] - 1], last) << shape;
  }
}

TEST_F(FullSizes, Backward) {
  const std::string keys = " dtype=f16 pass=backward";
  expect_large_is_right("max shape=*x5x60x60 kernel=2 indices=i32" + keys, 120000);
  expect_large_is_right("max shape=*x30x30x20 layout=nhwc kernel=3 stride=2" + keys, 120000);
  expect_large_is_right("avg shape=*x5x60x60 kernel=3 stride=2 pad=1" + keys, 120000);
  expect_large_is_right("unpool shape=*x5x15x15 kernel=4 indices=i32" + keys, 120000);
}

TEST_F(FullSizes, ShapesGivenAtRunTime) {
  expect_large_is_right("max shape=*x5x60x60 kernel=3 stride=2", 120000, 1,
                        "max shape=?x?x?x? kernel=3 stride=2");
  expect_large_is_right("avg shape=*x30x30x40 layout=nhwc kernel=5", 120000, 1,
                        "avg shape=?x?x?x? layout=nhwc kernel=? stride=? strided=true");
  expect_large_is_right("max shape=1x1x*x1000 kernel=4", 536000, 4, "max shape=?x?x?x? kernel=4");
  const std::string keys = " dtype=f16 kernel=2 indices=i32 pass=backward";
  expect_large_is_right("max shape=*x5x60x60" + keys, 120000, 1, "max shape=?x?x?x?" + keys);
}

TEST_F(FullSizes, LargeMapsAndManyBoxes) {
  expect_large_is_right("roi_align shape=*x50x100x100 output=7 samples=2", 9000);
  expect_large_is_right("roi_pool shape=*x100x100x50 layout=nhwc output=7 indices=i32", 9000);
  expect_large_is_right("roi_align shape=*x50x100x100 dtype=f16 output=7 pass=backward", 4400);
  const std::string many = "roi_align shape=1x8x8x200 layout=nhwc dtype=f16 output=7 samples=1";
  expect_large_is_right(many, 220000);
  expect_large_is_right(many + " pass=backward", 220000);
}

}  // namespace
}  // namespace poolgen::core
