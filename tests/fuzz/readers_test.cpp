// A slice of fuzzing that needs no libFuzzer: every seed and past finding, and random edits of
// them.
#include "tests/fuzz/readers.h"

#include <gtest/gtest.h>

#include <set>

#include "generator/support/files.h"
#include "tools/check/reference/random.h"

namespace poolgen::core {
namespace {

std::vector<std::string> seeds_of(const FuzzedReader &reader) {
  const fs::directory_iterator folder(fs::path(POOLGEN_FUZZ_SEEDS) / reader.name);
  std::vector<std::string> seeds;
  for (const fs::path &path : std::set<fs::path>(folder, {})) seeds.push_back(read_file(path));
  return seeds;
}

// Puts a random byte, or a piece of the donor, in place of a few bytes.
std::string edited(std::string text, const std::string &donor, Random &random) {
  const std::string piece =
      random.one_in(3) ? std::string(1, static_cast<char>(random.bits()))
                       : donor.substr(random.integer(0, donor.size()), random.integer(0, 12));
  const size_t removed = random.one_in(2) ? piece.size() : random.integer(0, 4);
  return text.replace(random.integer(0, text.size()), removed, piece);
}

TEST(Fuzz, ReadersKeepTheirPromisesOnSeedsFindingsAndEditsOfThem) {
  for (const FuzzedReader &reader : fuzzed_readers) {
    const std::vector<std::string> seeds = seeds_of(reader);
    ASSERT_FALSE(seeds.empty()) << reader.name;
    Random random(1);
    int accepted = 0;
    for (size_t round = 0; round < 3000; ++round) {
      std::string input = seeds[round % seeds.size()];
      if (round >= seeds.size()) input = edited(input, seeds[random.bits() % seeds.size()], random);
      ASSERT_NO_THROW(accepted += reader.check(input)) << reader.name << ": " << input;
    }
    EXPECT_GT(accepted, 50) << reader.name << "'s seeds no longer reach past its refusals";
  }
}

}  // namespace
}  // namespace poolgen::core
