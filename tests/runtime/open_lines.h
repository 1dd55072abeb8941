// Random lines with `?`s, each with the fixed line that it was made from.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace poolgen::test {

struct OpenLine {
  std::string fixed;        // not always valid
  std::string partly_open;  // has some of the `?`s below
  std::string open;
  std::vector<int64_t> values;  // what the `?`s of `open` replace
};

class OpenLineDrawer {
 public:
  // With `has_giants`, some numbers lie near the limits.
  explicit OpenLineDrawer(bool has_giants = false) : has_giants_(has_giants) {}

  OpenLine draw() {
    line_ = {};
    const std::string op = pick({"max", "avg", "avg", "lp", "subsample", "unpool", "roi_pool"});
    rank_ = op == "roi_pool" ? 2 : 1 + below(3);
    write(op);
    draw_shape(op == "roi_pool" ? 1 + below(3) : 1);
    const bool has_indices = op == "unpool" || (op == "max" && below(4) == 0);
    const bool is_backward = below(6) == 0;
    if (op == "roi_pool" || ((op == "max" || op == "avg") && below(6) == 0)) {
      list(" output=", 1, 3, {});
    } else if (op != "unpool" && below(8) == 0) {
      write(" kernel=global");
    } else {
      draw_window(op == "unpool", !has_indices && !is_backward);
    }
    if (op == "avg" || op == "lp") write(pick({"", "", " divisor=valid", " divisor=4"}));
    if (op == "avg" && !is_backward) write(pick({"", " dtype=u8"}));
    if (op == "lp") write(pick({"", " lp_scale=sum", " lp_scale=mean"}));
    if (has_indices)
      write(pick({" indices=i32", " indices=u8", " indices=u32 index_scope=tensor"}));
    if (is_backward) write(" pass=backward");
    return line_;
  }

 private:
  // For each axis: 0 is a number, 1 a `?` in the open line, and 2 in the partly open one too.
  using Openness = std::vector<int>;

  int below(int limit) { return static_cast<int>(random_() % limit); }
  std::string pick(const std::vector<std::string> &words) {
    return words[random_() % words.size()];
  }
  Openness openness(bool is_allowed = true) {
    Openness axes(rank_, is_allowed ? below(3) : 0);
    if (is_allowed && below(4) == 0) axes[0] = below(3);
    return axes;
  }

  int64_t number(int least, int most) {
    if (has_giants_ && below(7) == 0) return (int64_t{1} << below(32)) - below(2);
    return least + below(most - least + 1);
  }

  void write(const std::string &text) {
    for (std::string *line : {&line_.fixed, &line_.partly_open, &line_.open}) *line += text;
  }

  void write(int64_t value, int how_open) {
    line_.fixed += std::to_string(value);
    line_.partly_open += how_open > 1 ? "?" : std::to_string(value);
    line_.open += how_open > 0 ? "?" : std::to_string(value);
    if (how_open > 0) line_.values.push_back(value);
  }

  std::vector<int64_t> list(const char *key, int least, int most, const Openness &open) {
    std::vector<int64_t> values;
    for (int axis = 0; axis < rank_; ++axis) {
      write(axis == 0 ? key : "x");
      write(values.emplace_back(number(least, most)), open.empty() ? 0 : open[axis]);
    }
    return values;
  }

  void draw_shape(int levels) {
    const int layout = below(rank_ == 2 ? 3 : 2);
    const auto write_channels = [&] {
      write("x");
      write(number(1, 3) * (layout == 2 ? 8 : 1), below(3));
    };
    write(" shape=");
    write(number(0, 3), below(3));
    if (layout != 1) write_channels();
    const Openness open = openness();
    const std::vector<int64_t> extents = list("x", 1, 9, open);
    if (layout == 1) write_channels();
    if (layout == 1)
      write(rank_ == 1 ? " layout=nwc" : rank_ == 2 ? " layout=nhwc" : " layout=ndhwc");
    if (layout == 2) write(" layout=nchw8c");
    for (int axis = 0; axis < 2 && levels > 1; ++axis) {
      write(axis == 0 ? " level_heights=" : " level_widths=");
      write(extents[axis], open[axis]);
      if (open[axis] > 0) line_.values.pop_back();
      for (int level = 1; level < levels; ++level) {
        write("x");
        write(number(1, 5), open[axis]);
      }
    }
  }

  void draw_window(bool unpools, bool may_be_open) {
    list(" kernel=", 1, 4, openness(may_be_open));
    list(" stride=", 1, 4, openness(may_be_open));
    if (below(3) == 0) list(" dilation=", 1, 2, openness(may_be_open));
    if (!unpools && below(5) == 0) return write(pick({" same=upper", " same=lower"}));
    const Openness pads = openness(may_be_open);
    list(" pad=", 0, below(2), pads);
    list(" pad_end=", 0, below(3), pads);
    if (!unpools) write(pick({"", " rounding=ceil", " rounding=ceil_keep"}));
    if (unpools && below(2) == 0) list(" output=", 1, 9, openness());
  }

  std::mt19937 random_{1};
  bool has_giants_;
  int rank_ = 2;
  OpenLine line_;
};

}  // namespace poolgen::test
