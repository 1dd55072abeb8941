// The HTML report: its figures, and that users' text stays text.
#include "generator/support/bad_input.h"
#include "tests/generator/sandbox.h"
#include "tools/tuner/report/html_report.h"

namespace poolgen::core {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Report : public Sandbox {
 protected:
  Report() {
    write_file_atomically("peers.json", R"({"cpu": "Chip", "threads": 1, "rows": [
      {"problem": "max kernel=2 shape=1x8x8x8", "seconds":
        {"poolgen": 1e-6, "stream": 1e-6, "torch/a": 9e-5, "torch/b": 7e-5, "ort/a": 8e-5}}]})");
    layer.name = "pool";
    layer.key = {"max shape=1x8x8x8 kernel=2x2", "x86-avx2", "Chip", 1, false, {}};
    layer.result.cost = 10;
    layer.result.stream_cost = 8;
    layer.result.default_cost = 15;
  }

  std::string page() const { return html_report("title", {layer}, read_peer_times("peers.json")); }

  ReportedLayer layer;
};

TEST_F(Report, SetsALayerAgainstTheLimitItsPeersAndTheDefault) {
  EXPECT_THAT(page(), AllOf(HasSubstr("<td>10.0 µs</td><td>1.25×</td><td>7.00×</td><td>1.50×</td>"),
                            HasSubstr("70.0 µs"), HasSubstr("80.0 µs"), Not(HasSubstr("90.0"))));
}

TEST_F(Report, ShowsPeersOnlyBesideTheLike) {
  const ReportedLayer like = layer;
  for (int difference = 0; difference < 4; ++difference) {
    layer = like;
    layer.key.threads += difference == 0;
    layer.key.cold_caches = difference == 1;
    layer.result.emulated = difference == 2;
    if (difference == 3) layer.key.boxes = 5;
    EXPECT_THAT(page(), AllOf(Not(HasSubstr("torch")), HasSubstr("None of its layers matches")));
  }
}

TEST_F(Report, EscapesAllText) {
  const std::string text = "'\"><script>&";
  layer.name = layer.trouble = layer.result.schedule = text;
  layer.key.device = layer.key.problem = text;
  layer.result.tried = {{text, Attempt::Verdict::failed, 0}};
  const std::string html =
      html_report(text, {layer}, PeerTimes{text, 1, {{{text, 0}, {{text, 5}}}}});
  EXPECT_THAT(html, AllOf(Not(HasSubstr("<script")), Not(HasSubstr("http")),
                          HasSubstr("<span>&#39;&#34;&#62;&#60;script&#62;&#38;</span>")));
}

TEST_F(Report, RefusesOtherJson) {
  write_file_atomically("peers.json", R"({"kernels": []})");
  EXPECT_THAT(message_of<BadInput>([&] { page(); }), HasSubstr("peers.json is not what"));
}

}  // namespace
}  // namespace poolgen::core
