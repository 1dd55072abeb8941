// .npy files as NumPy and others write them, and as they arrive damaged.
#include "tools/check/harness/npy.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generator/support/problem_strings.h"
#include "tests/generator/sandbox.h"

namespace poolgen::core {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string file_with(const std::string &header, const std::string &data, char version = 1) {
  return "\x93NUMPY"s + version + '\0' + static_cast<char>(header.size()) +
         std::string(version == 1 ? 1 : 3, '\0') + header + data;
}

std::string header_of(const std::string &descr, const std::string &shape,
                      const char *fortran = "False") {
  return "{'descr': " + descr + ", 'fortran_order': " + fortran + ", 'shape': " + shape + ", }";
}

Tensor decode_npy(const std::string &contents) {
  std::istringstream in(contents);
  return read_npy(in, "in.npy");
}

void expect_refused(const std::string &contents, const std::string &why) {
  EXPECT_THAT([&] { decode_npy(contents); },
              ThrowsMessage<NpyError>(AllOf(testing::StartsWith("in.npy"), HasSubstr(why))));
}

TEST(Npy, WritesWhatNumpyWrites) {
  const std::string header = header_of("'<f4'", "(1,)");
  EXPECT_EQ(npy_header(zero_tensor(DataType::f32, {1})),
            file_with(header + std::string(117 - header.size(), ' ') + "\n", ""));
}

TEST(Npy, EveryTypeAndShapeSurvivesAFile) {
  const TempDir folder;
  for (int type = 0; type <= static_cast<int>(DataType::i16); ++type) {
    for (const std::vector<int64_t> &shape :
         {std::vector<int64_t>{}, {3}, {0, 5}, {1, 2, 1, 3, 1}}) {
      const Tensor tensor = tensor_of(static_cast<DataType>(type), shape, {1, 2, 3, 4, 5, 6});
      write_npy(folder.path() / "t.npy", tensor);
      Operand operand;
      operand.type = tensor.type;
      const Tensor read = as_operand(read_npy(folder.path() / "t.npy"), operand);
      EXPECT_EQ(std::tie(read.type, read.shape, read.bytes),
                std::tie(tensor.type, tensor.shape, tensor.bytes));
    }
  }
  EXPECT_THAT([&] { read_npy(folder.path() / "missing.npy"); },
              ThrowsMessage<NpyError>(HasSubstr("missing.npy")));
  EXPECT_THROW(read_npy(folder.path()), NpyError);
}

TEST(Npy, ReadsEveryVersionOrderAndSpelling) {
  const auto values = [](const std::string &contents) { return decode_npy(contents).values(); };
  for (const char version : {1, 2, 3}) {
    EXPECT_THAT(values(file_with(header_of("'|i1'", "(2,)"), "\1\xff", version)),
                ElementsAre(1, -1));
  }
  EXPECT_THAT(values(file_with(header_of("'>f4'", "(1,)"), "\x3f\xc0\0\0"s)), ElementsAre(1.5));
  EXPECT_THAT(values(file_with(header_of("'|V2'", "(1,)"), "\xc0\x3f")), ElementsAre(1.5));
  EXPECT_THAT(values(file_with(header_of("'|u1'", "(2, 1, 3)", "True"), "\1\2\3\4\5\6")),
              ElementsAre(1, 3, 5, 2, 4, 6));
  EXPECT_THAT(values(file_with(R"({"shape":(1L,1L),"descr":"u1","fortran_order":False})", "\7")),
              ElementsAre(7));
}

TEST(Npy, RefusesAFileCutAnywhereOrTooLong) {
  const std::string whole = npy_header(zero_tensor(DataType::f32, {2, 2})) + std::string(16, 'a');
  for (size_t size = 0; size < whole.size(); ++size) expect_refused(whole.substr(0, size), "");
  expect_refused(whole + "x", "holds 17 bytes of data, but its shape 2x2 of f32 needs 16");
}

TEST(Npy, RefusesHostileHeaders) {
  expect_refused("PK\3\4", ".npz");
  expect_refused(file_with(header_of("'<f4'", "()"), "", 4), "version 4");
  expect_refused("\x93NUMPY\2\0\xff\xff\xff\xff{"s, "cut short");
  for (const char *descr : {"'|O'", "'<c8'", "'|b1'", "''", "[('a', '<f4')]"}) {
    expect_refused(file_with(header_of(descr, "()"), ""), "which poolgen does not use");
  }
  for (const char *shape :
       {"(-1,)", "(1.5,)", "(99999999999999999999,)", "(1 2)", "7", "(1,), 'shape': (1,)"}) {
    expect_refused(file_with(header_of("'|u1'", shape), "x"), "damaged .npy header");
  }
  expect_refused(file_with(header_of("'|u1'", "(4294967296, 4294967296)"), ""),
                 "more than a file can hold");
  expect_refused(file_with("{'descr': '|u1', 'shape': (1,)}", "x"), "no valid fortran_order");
  expect_refused(file_with("{'descr", ""), "no valid descr");
}

TEST(Npy, SaysHowATensorMissesItsOperand) {
  const Operand x = operands_of(problem_from_text("max shape=1x3x4x5 kernel=2")).items[0];
  const auto expect_says = [&](const Tensor &tensor, const char *text) {
    EXPECT_THAT([&] { check_operand(tensor, x, 0, "in.npy"); },
                ThrowsMessage<NpyError>(HasSubstr(text)));
  };
  check_operand(zero_tensor(DataType::f32, {1, 3, 4, 5}), x, 0, "in.npy");
  expect_says(zero_tensor(DataType::f64, {1, 3, 4, 5}),
              "in.npy holds f64, but the problem needs x in f32; save it as float32");
  expect_says(zero_tensor(DataType::f32, {1, 4, 5, 3}), "with shape 1x3x4x5; check the layout");
}

}  // namespace
}  // namespace poolgen::core
