#include "generator/compiler/transposes.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

constexpr int block = 4;
constexpr int largest = 16;

// In each block, alternates `width` lanes of either vector, from the block's first or second half.
Expr zip(const Expr &left, const Expr &right, int width, int half) {
  const int lanes = left.type().lanes();
  std::vector<int> sources;
  for (int lane = 0; lane < lanes; ++lane) {
    const int place = lane % block;
    const int within_half = width == 1 ? place / 2 : place % 2;
    sources.push_back(place / width % 2 * lanes + (lane - place) + 2 * half + within_half);
  }
  return Shuffle::make({left, right}, sources);
}

class TransposeInBlocks : public IRMutator {
 protected:
  using IRMutator::visit;

  Stmt visit(const Store *store) override {
    lets_.clear();
    Expr value = store->value;
    for (const Let *let = value.as<Let>(); let != nullptr; let = value.as<Let>()) {
      lets_.emplace_back(let->name, let->value);
      value = let->body;
    }
    const auto *shuffle = value.as<Shuffle>();
    const auto *index = store->index.as<Ramp>();
    if (shuffle == nullptr || !shuffle->is_interleave() || shuffle->type.bits() != 32 ||
        index == nullptr || !is_const_one(index->stride) || !is_const_one(store->predicate)) {
      return store;
    }
    const int rows = static_cast<int>(shuffle->vectors.size());
    const int lanes = shuffle->vectors[0].type().lanes();
    if (rows % block != 0 || lanes % block != 0 || std::max(rows, lanes) > largest) return store;

    // Each store takes its lanes from two blocks, or from one that is left over.
    const std::vector<Expr> turned = turn_blocks(shuffle->vectors);
    std::vector<Stmt> stores;
    for (int lane = 0; lane < lanes; ++lane) {
      for (int top = 0; top < rows; top += 2 * block) {
        const int count = std::min(2 * block, rows - top);
        std::vector<Expr> sources;
        std::vector<int> picks;
        for (int row = 0; row < count; ++row) {
          if (row % block == 0) sources.push_back(turned[top + row + lane % block]);
          picks.push_back(row / block * lanes + lane / block * block + row % block);
        }
        const Expr place = Ramp::make(index->base + (lane * rows + top), index->stride, count);
        stores.push_back(Store::make(store->name, Shuffle::make(sources, picks), place,
                                     store->param, const_true(count), {}));
      }
    }
    Stmt result = Block::make(stores);
    for (auto let = lets_.rbegin(); let != lets_.rend(); ++let) {
      result = LetStmt::make(let->first, let->second, result);
    }
    return result;
  }

 private:
  Expr named(const Expr &value) {
    lets_.emplace_back(unique_name('t'), value);
    return Variable::make(value.type(), lets_.back().first);
  }

  std::vector<Expr> turn_blocks(std::vector<Expr> rows) {
    for (Expr &row : rows) row = named(row);
    std::vector<Expr> turned;
    for (size_t top = 0; top < rows.size(); top += block) {
      for (const int half : {0, 1}) {
        const Expr upper = named(zip(rows[top], rows[top + 1], 1, half));
        const Expr lower = named(zip(rows[top + 2], rows[top + 3], 1, half));
        turned.push_back(named(zip(upper, lower, 2, 0)));
        turned.push_back(named(zip(upper, lower, 2, 1)));
      }
    }
    return turned;
  }

  std::vector<std::pair<std::string, Expr>> lets_;
};

}  // namespace

Stmt transpose_in_blocks(const Stmt &body) {
  return TransposeInBlocks().mutate(body);
}

}  // namespace poolgen::core
