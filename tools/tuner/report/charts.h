// The pieces of the HTML report that draw. They take plain text and give markup.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generator/manifest/tuning_file.h"

namespace poolgen::core {

std::string escaped(std::string_view text);

// Three significant digits, or all before the point.
std::string figure(double number);

struct Bar {
  std::string label;
  double cost;
  const char *style;  // a class of the page
};

std::string bar_chart(const std::vector<Bar> &bars, const std::string &unit);

// Each candidate's speed over the default's, in the order tried, and the best so far.
std::string progress_chart(const std::vector<Attempt> &tried);

}  // namespace poolgen::core
