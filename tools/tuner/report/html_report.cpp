#include "tools/tuner/report/html_report.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <sstream>

#include "runtime/target.h"
#include "tools/tuner/report/charts.h"

namespace poolgen::core {
namespace {

constexpr const char *style = R"(
:root { color-scheme: light dark; --ink: #1c2330; --soft: #5d6878; --line: #dde2ea; --page: #fff;
        --own: #1f66d0; --rules: #9dbcec; --peer: #d98a1f; --bad: #c62f2f; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ef; --soft: #9aa5b5; --line: #313946; --page: #14181f; --own: #62a0ff;
          --rules: #38598c; --bad: #ff7070; }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--page);
       max-width: 1040px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h1 { font-size: 1.5em; margin-bottom: .2em; }
h2 { font-size: 1.05em; margin: 0; }
p { margin: .3em 0; color: var(--soft); }
a { color: var(--own); text-decoration: none; }
code { font-size: .85em; }
table { border-collapse: collapse; width: 100%; margin: 1.2em 0 .5em; }
th, td { padding: .25em .6em; text-align: right; border-bottom: 1px solid var(--line);
         white-space: nowrap; font-variant-numeric: tabular-nums; }
th:first-child, td:first-child { text-align: left; white-space: normal; padding-left: 0; }
tfoot { font-weight: 600; }
section { border: 1px solid var(--line); border-radius: 8px; padding: 1em; margin-top: 1em; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)); gap: 1em 2em;
          align-items: center; margin-top: .6em; }
.bars { display: grid; grid-template-columns: 7.5em 1fr auto; gap: .3em .7em; align-items: center; }
.bars span:nth-child(3n) { text-align: right; min-width: 5em; }
i { display: block; height: 1em; min-width: 2px; border-radius: 2px; }
.own { background: var(--own); fill: var(--own); }
.rules { background: var(--rules); }
.limit { background: var(--soft); }
.peer { background: var(--peer); }
.failed { color: var(--bad); fill: var(--bad); }
.tried { fill: var(--soft); opacity: .5; }
.grid { stroke: var(--line); }
.best { stroke: var(--own); stroke-width: 2; fill: none; }
text { fill: var(--soft); font-size: 11px; }
)";

constexpr std::array<const char *, 3> ratio_titles{"time over the limit", "speed-up over best peer",
                                                   "speed-up over default"};
using Ratios = std::array<double, ratio_titles.size()>;  // 0 where unknown

// Peers are timed on a real CPU with warm caches, so they are shown only beside the like.
PeerTimes::Microseconds peers_of(const ReportedLayer &layer,
                                 const std::optional<PeerTimes> &peers) {
  const std::optional<Target> target = parse_target(layer.key.target);
  if (!peers || !target || is_gpu(*target) || layer.result.emulated || layer.key.cold_caches ||
      layer.key.threads != peers->threads) {
    return {};
  }
  const auto found = peers->layers.find({layer.key.problem, layer.key.boxes.value_or(0)});
  return found == peers->layers.end() ? PeerTimes::Microseconds() : found->second;
}

Ratios ratios_of(const TuningEntry &result, const PeerTimes::Microseconds &peers) {
  if (result.cost <= 0) return {};
  double best_peer = 0;
  for (const auto &[name, cost] : peers)
    best_peer = best_peer > 0 ? std::min(best_peer, cost) : cost;
  return {result.stream_cost > 0 ? result.cost / result.stream_cost : 0, best_peer / result.cost,
          result.default_cost / result.cost};
}

std::string unit_of(const TuningEntry &result) {
  if (result.is_estimated) return "µs, estimated";
  return result.counts_instructions ? "instructions" : "µs";
}

std::string setting_of(const ReportedLayer &layer) {
  const TuningKey &key = layer.key;
  std::string text = key.target + (key.device.empty() ? "" : " on " + key.device) + ", " +
                     std::to_string(key.threads) + (key.threads == 1 ? " thread, " : " threads, ") +
                     (key.cold_caches ? "cold" : "warm") + " caches.";
  if (layer.result.is_estimated) return text + " These are estimates, and nothing was measured.";
  if (layer.result.emulated)
    text += " Emulated: these figures say nothing of real hardware’s time.";
  return text;
}

class Page {
 public:
  Page(const std::vector<ReportedLayer> &layers, const std::optional<PeerTimes> &peers)
      : layers_(layers), peers_(peers) {
    std::set<std::string> targets;
    for (const ReportedLayer &layer : layers) {
      ratios_.push_back(ratios_of(layer.result, peers_of(layer, peers)));
      targets.insert(layer.key.target);
    }
    has_several_targets_ = targets.size() > 1;
  }

  std::string write(const std::string &title) {
    out_ << "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
         << "<meta name='viewport' content='width=device-width'>\n<title>" << escaped(title)
         << "</title>\n<style>" << style << "</style>\n<h1>" << escaped(title) << "</h1>\n";
    write_settings();
    write_table();
    for (size_t i = 0; i < layers_.size(); ++i) write_section(i);
    out_ << "</html>\n";
    return out_.str();
  }

 private:
  void write_settings() {
    std::set<std::string> settings;
    for (const ReportedLayer &layer : layers_) settings.insert(setting_of(layer));
    for (const std::string &setting : settings) out_ << "<p>" << escaped(setting) << "</p>\n";
    out_
        << "<p>The memory limit is a loop that only reads the inputs and writes the outputs.</p>\n";
    if (!peers_) return;
    out_ << "<p>Peers were timed in another run, on " << escaped(peers_->cpu) << ".";
    if (mean_of(1) == 0)
      out_ << " None of its layers matches in problem, boxes, threads and caches.";
    out_ << "</p>\n";
  }

  double mean_of(size_t column) const {
    double sum = 0;
    int count = 0;
    for (const Ratios &ratios : ratios_) {
      if (ratios[column] <= 0) continue;
      sum += std::log(ratios[column]);
      ++count;
    }
    return count == 0 ? 0 : std::exp(sum / count);
  }

  std::string heading_of(const ReportedLayer &layer) const {
    return escaped(layer.name + (has_several_targets_ ? " (" + layer.key.target + ")" : ""));
  }

  // A column that no layer has a figure for is left out.
  void write_table() {
    Ratios means{};
    for (size_t column = 0; column < means.size(); ++column) means[column] = mean_of(column);
    const auto write_ratios = [&](const Ratios &ratios) {
      for (size_t column = 0; column < means.size(); ++column) {
        if (means[column] == 0) continue;
        out_ << "<td>" << (ratios[column] > 0 ? figure(ratios[column]) + "×" : "–") << "</td>";
      }
      out_ << "</tr>\n";
    };
    out_ << "<table>\n<tr><th>layer</th><th>one call</th>";
    for (size_t column = 0; column < means.size(); ++column) {
      if (means[column] > 0) out_ << "<th>" << ratio_titles[column] << "</th>";
    }
    out_ << "</tr>\n";
    for (size_t i = 0; i < layers_.size(); ++i) {
      const TuningEntry &result = layers_[i].result;
      out_ << "<tr><td><a href='#layer" << i << "'>" << heading_of(layers_[i]) << "</a></td><td>"
           << (result.cost > 0 ? figure(result.cost) + " " + unit_of(result) : "no result")
           << "</td>";
      write_ratios(ratios_[i]);
    }
    out_ << "<tfoot><tr><td>geometric mean</td><td></td>";
    write_ratios(means);
    out_ << "</tfoot>\n</table>\n";
  }

  void write_section(size_t index) {
    const ReportedLayer &layer = layers_[index];
    const TuningEntry &result = layer.result;
    out_ << "<section id='layer" << index << "'>\n<h2>" << heading_of(layer) << "</h2>\n<p><code>"
         << escaped(layer.key.problem) << "</code>";
    if (layer.key.boxes) out_ << ", with " << *layer.key.boxes << " boxes";
    out_ << "<br><code>" << escaped(result.schedule) << "</code></p>\n";
    if (!layer.trouble.empty()) out_ << "<p class='failed'>" << escaped(layer.trouble) << "</p>\n";
    if (result.cost > 0) {
      out_ << "<div class='charts'>" << bar_chart(bars_of(layer), unit_of(result));
      if (!result.tried.empty()) out_ << progress_chart(result.tried);
      out_ << "</div>\n";
    }
    out_ << "</section>\n";
  }

  std::vector<Bar> bars_of(const ReportedLayer &layer) const {
    const TuningEntry &result = layer.result;
    std::vector<Bar> bars;
    if (result.stream_cost > 0) bars.push_back({"memory limit", result.stream_cost, "limit"});
    bars.push_back({"poolgen", result.cost, "own"});
    if (result.default_cost > 0) bars.push_back({"untuned", result.default_cost, "rules"});
    for (const auto &[name, cost] : peers_of(layer, peers_)) bars.push_back({name, cost, "peer"});
    return bars;
  }

  const std::vector<ReportedLayer> &layers_;
  const std::optional<PeerTimes> &peers_;
  std::vector<Ratios> ratios_;
  bool has_several_targets_ = false;
  std::ostringstream out_;
};

}  // namespace

std::string html_report(const std::string &title, const std::vector<ReportedLayer> &layers,
                        const std::optional<PeerTimes> &peers) {
  return Page(layers, peers).write(title);
}

}  // namespace poolgen::core
