#include "generator/lowering/cpu/transposes.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

constexpr int block_bytes = 16;
constexpr int largest = 32;

// In each block, alternates `width` lanes of either vector, from the block's first or second half.
Expr zip(const Expr &left, const Expr &right, int width, int half) {
  const int lanes = left.type().lanes();
  const int block = block_bytes / left.type().bytes();
  std::vector<int> sources;
  for (int lane = 0; lane < lanes; ++lane) {
    const int place = lane % block;
    const int within_half = place / (2 * width) * width + place % width;
    sources.push_back(place / width % 2 * lanes + (lane - place) + block / 2 * half + within_half);
  }
  return Shuffle::make({left, right}, sources);
}

bool is_dense_load(const Expr &value) {
  const auto *load = value.as<Load>();
  const auto *index = load != nullptr ? load->index.as<Ramp>() : nullptr;
  return index != nullptr && is_const_one(index->stride) && is_const_one(load->predicate);
}

Expr load_part(const Load &load, int first, int lanes) {
  const Ramp &index = *load.index.as<Ramp>();
  return Load::make(load.type.with_lanes(lanes), load.name,
                    Ramp::make(index.base + first, index.stride, lanes), load.image, load.param,
                    const_true(lanes), {});
}

class TransposeInBlocks : public IRMutator {
 public:
  explicit TransposeInBlocks(int vector_bytes) : vector_bytes_(vector_bytes) {}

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
    if (shuffle == nullptr || !shuffle->is_interleave() || index == nullptr ||
        !is_const_one(index->stride) || !is_const_one(store->predicate)) {
      return store;
    }
    const int rows = static_cast<int>(shuffle->vectors.size());
    const int lanes = shuffle->vectors[0].type().lanes();
    const int block = block_bytes / shuffle->type.bytes();
    if (rows % block != 0 || lanes % block != 0 || std::max(rows, lanes) > largest) return store;

    // Each store takes its lanes from a vector's worth of blocks, or from those left over.
    const int longest = std::max(vector_bytes_ / block_bytes, 2) * block;
    std::vector<Stmt> stores;
    for (int top = 0; top < rows; top += longest) {
      const int count = std::min(longest, rows - top);
      const std::vector<Expr> part(&shuffle->vectors[top], &shuffle->vectors[top] + count);
      const int bytes = count * shuffle->type.bytes();
      const bool is_in_memory = (bytes == vector_bytes_ || bytes == std::min(vector_bytes_, 32)) &&
                                std::all_of(part.begin(), part.end(), is_dense_load);
      const std::vector<Expr> columns =
          is_in_memory ? load_columns(part, block) : pick_columns(part, block);
      for (int lane = 0; lane < lanes; ++lane) {
        const Expr place = Ramp::make(index->base + (lane * rows + top), index->stride, count);
        stores.push_back(
            Store::make(store->name, columns[lane], place, store->param, const_true(count), {}));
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

  // Turns the blocks where they are, and then moves them between vectors.
  std::vector<Expr> pick_columns(const std::vector<Expr> &rows, int block) {
    const int lanes = rows[0].type().lanes();
    const std::vector<Expr> turned = turn_blocks(rows, block);
    std::vector<Expr> columns;
    for (int lane = 0; lane < lanes; ++lane) {
      std::vector<Expr> sources;
      std::vector<int> picks;
      for (int row = 0; row < static_cast<int>(rows.size()); ++row) {
        if (row % block == 0) sources.push_back(turned[row + lane % block]);
        picks.push_back(row / block * lanes + lane / block * block + row % block);
      }
      columns.push_back(Shuffle::make(sources, picks));
    }
    return columns;
  }

  // Loads each block straight into its place, which takes fewer shuffles and registers.
  std::vector<Expr> load_columns(const std::vector<Expr> &rows, int block) {
    std::vector<Expr> columns;
    for (int first = 0; first < rows[0].type().lanes(); first += block) {
      std::vector<Expr> joined;
      for (int top = 0; top < block; ++top) {
        std::vector<Expr> parts;
        for (size_t row = top; row < rows.size(); row += block) {
          parts.push_back(load_part(*rows[row].as<Load>(), first, block));
        }
        joined.push_back(Shuffle::make_concat(parts));
      }
      for (const Expr &column : turn_blocks(joined, block)) columns.push_back(column);
    }
    return columns;
  }

  // Each round zips neighbouring rows, in runs twice as long as the last.
  std::vector<Expr> turn_blocks(std::vector<Expr> rows, int block) {
    for (Expr &row : rows) row = named(row);
    for (int width = 1; width < block; width *= 2) {
      const int group = block / width;
      std::vector<Expr> zipped;
      for (size_t top = 0; top < rows.size(); top += group) {
        for (const int half : {0, 1}) {
          for (size_t row = top; row < top + group; row += 2) {
            zipped.push_back(named(zip(rows[row], rows[row + 1], width, half)));
          }
        }
      }
      rows = zipped;
    }
    return rows;
  }

  int vector_bytes_;
  std::vector<std::pair<std::string, Expr>> lets_;
};

}  // namespace

Stmt transpose_in_blocks(const Stmt &body, int vector_bytes) {
  return TransposeInBlocks(vector_bytes).mutate(body);
}

}  // namespace poolgen::core
