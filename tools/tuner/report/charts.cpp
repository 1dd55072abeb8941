#include "tools/tuner/report/charts.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace poolgen::core {
namespace {

// The plot's edges within the progress chart's 440 by 170 units.
constexpr double left = 40;
constexpr double right = 432;
constexpr double top = 8;
constexpr double bottom = 146;

double tick_step(double highest) {
  const double decade = std::pow(10, std::floor(std::log10(highest / 4)));
  for (const double factor : {1, 2, 5}) {
    if (highest / (decade * factor) <= 5) return decade * factor;
  }
  return decade * 10;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string markup;
  for (const char letter : text) {
    const bool is_special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    markup += is_special ? "&#" + std::to_string(letter) + ";" : std::string(1, letter);
  }
  return markup;
}

std::string figure(double number) {
  std::ostringstream out;
  out << std::fixed << std::setprecision((number < 100) + (number < 10) + (number < 1)) << number;
  return out.str();
}

std::string bar_chart(const std::vector<Bar> &bars, const std::string &unit) {
  double longest = 0;
  for (const Bar &bar : bars) longest = std::max(longest, bar.cost);
  std::ostringstream out;
  out << "<div class='bars'>";
  for (const Bar &bar : bars) {
    out << "<span>" << escaped(bar.label) << "</span><span><i class='" << bar.style
        << "' style='width:" << figure(100 * bar.cost / longest) << "%'></i></span><span>"
        << figure(bar.cost) << ' ' << escaped(unit) << "</span>";
  }
  out << "</div>\n";
  return out.str();
}

std::string progress_chart(const std::vector<Attempt> &tried) {
  const auto speed_of = [](const Attempt &attempt) {
    return attempt.ratio > 0 ? std::min(1 / attempt.ratio, 1e6) : 0;
  };
  double highest = 1;
  for (const Attempt &attempt : tried) highest = std::max(highest, speed_of(attempt));
  highest *= 1.08;
  const auto y_of = [&](double speed) { return bottom - (bottom - top) * speed / highest; };
  const auto x_of = [&](size_t index) {
    return left + (right - left) * (static_cast<double>(index) + 0.5) / tried.size();
  };

  std::ostringstream out;
  out << std::setprecision(4)
      << "<svg viewBox='0 0 440 170' role='img' aria-label='The progress of the search'>";
  const double step = tick_step(highest);
  for (int tick = 0; tick * step <= highest; ++tick) {
    const double y = y_of(tick * step);
    out << "<path class='grid' d='M" << left << ' ' << y << 'H' << right << "'/><text x='"
        << left - 6 << "' y='" << y + 4 << "' text-anchor='end'>" << tick * step << "×</text>";
  }
  out << "<text x='" << (left + right) / 2 << "' y='165' text-anchor='middle'>speed over the "
      << "default’s: " << tried.size() << " candidates, in the order tried</text>";

  out << "<path class='best' d='M" << left << ' ' << y_of(1);
  double best = 1;
  for (size_t i = 0; i < tried.size(); ++i) {
    if (tried[i].verdict != Attempt::Verdict::won) continue;
    best = std::max(best, speed_of(tried[i]));
    out << 'H' << x_of(i) << 'V' << y_of(best);
  }
  out << 'H' << right << "'/>";
  for (size_t i = 0; i < tried.size(); ++i) {
    const Attempt &attempt = tried[i];
    const bool won = attempt.verdict == Attempt::Verdict::won;
    const bool failed = attempt.verdict == Attempt::Verdict::failed;
    const char *style = won ? "own" : "tried";
    out << "<circle class='" << (failed ? "failed" : style) << "' cx='" << x_of(i) << "' cy='"
        << y_of(speed_of(attempt)) << "' r='" << (won || failed ? 4 : 2.5) << "'><title>"
        << escaped(attempt.schedule) << (failed ? " FAILED" : "") << "</title></circle>";
  }
  out << "</svg>\n";
  return out.str();
}

}  // namespace poolgen::core
