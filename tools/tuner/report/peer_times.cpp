#include "tools/tuner/report/peer_times.h"

#include <nlohmann/json.hpp>

#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"

namespace poolgen::core {

PeerTimes read_peer_times(const fs::path &path) {
  constexpr size_t max_bytes = size_t{4} << 20;
  try {
    const auto json = nlohmann::json::parse(read_file(path, max_bytes));
    PeerTimes times{json.at("cpu"), json.at("threads"), {}};
    for (const auto &row : json.at("rows")) {
      const std::string problem = text_of(problem_from_text(row.at("problem").get<std::string>()));
      PeerTimes::Microseconds &peers = times.layers[{problem, row.value("boxes", 0)}];
      for (const auto &[contender, seconds] : row.at("seconds").items()) {
        const size_t slash = contender.find('/');  // a peer is PEER/SETTING
        const double microseconds = seconds.get<double>() * 1e6;
        if (slash == std::string::npos || microseconds <= 0) continue;
        double &best = peers.emplace(contender.substr(0, slash), microseconds).first->second;
        best = std::min(best, microseconds);
      }
    }
    return times;
  } catch (const std::system_error &error) {
    throw BadInput(error.what());
  } catch (const std::exception &error) {
    throw BadInput(path.string() + " is not what `tools/dev peers --json` prints: " + error.what());
  }
}

}  // namespace poolgen::core
