#include "tools/cli/json_report.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "generator/support/problem_strings.h"
#include "runtime/problem/open_problem.h"
#include "runtime/problem/text.h"

namespace poolgen::core {
namespace {

using Json = nlohmann::ordered_json;

// A runner's messages may be in any encoding.
std::string printed(const Json &json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json json_of(const Problem &problem, const Operand &operand) {
  Json shape = Json::array();
  for (int axis = 0; axis < operand.rank; ++axis) {
    const int64_t extent = operand.extents[axis];
    const bool is_known = extent != box_count_extent && !is_open_extent(problem, operand, axis);
    shape.push_back(is_known ? Json(extent) : Json());
  }
  return {{"shape", shape},
          {"dtype", name_of(operand.type)},
          {"role", operand.is_output ? "output" : "input"}};
}

const char *outcome_name(Outcome outcome) {
  if (outcome == Outcome::no_device) return "no_device";
  return outcome == Outcome::passed ? "passed" : "failed";
}

Json json_of(const simulator::Estimate &estimate) {
  Json json = {{"bound_by", simulator::name_of(estimate.binds)}};
  for (size_t i = 0; i < simulator::limit_names.size(); ++i) {
    json[std::string(simulator::limit_names[i]) + "_seconds"] = estimate.limit_seconds[i];
  }
  json["warp_instructions"] = std::llround(estimate.warp_instructions);
  json["registers"] = estimate.registers;
  json["blocks"] = estimate.blocks;
  return json;
}

Json json_of(const Trial &trial) {
  Json json = {{"name", trial.kernel.name},
               {"problem", text_of(trial.kernel.problem)},
               {"target", name_of(trial.target)},
               {"schedule", trial.result.schedule},
               {"device", trial.result.device},
               {"emulated", trial.result.emulated},
               {"outcome", outcome_name(trial.result.outcome)}};
  if (!trial.result.size.empty()) json["at"] = trial.result.size;
  if (trial.result.sizes_tried > 1) json["sizes"] = trial.result.sizes_tried;
  if (trial.kernel.boxes) json["boxes"] = *trial.kernel.boxes;
  if (!trial.result.message.empty()) json["message"] = trial.result.message;
  return json;
}

}  // namespace

std::string description_json(const KernelSpec &kernel, const std::vector<std::string> &notes) {
  Json operands = Json::object();
  for (const Operand &operand : operands_of(kernel.problem)) {
    operands[operand.name] = json_of(kernel.problem, operand);
  }
  Json extents = Json::array();
  for (const Unknown &unknown : unknowns_of(kernel.problem)) extents.push_back(unknown.name.data());
  return printed({{"problem", text_of(kernel.problem)},
                  {"extents", extents},
                  {"operands", operands},
                  {"target", name_of(kernel.target)},
                  {"algorithm", kernel.schedule.algorithm},
                  {"schedule", format_schedule(kernel.schedule)},
                  {"notes", notes}});
}

std::string verification_json(const std::vector<Trial> &trials) {
  Json kernels = Json::array();
  for (const Trial &trial : trials) kernels.push_back(json_of(trial));
  return printed({{"kernels", kernels}});
}

std::string benchmark_json(const std::vector<Trial> &trials, const Arguments &arguments) {
  Json kernels = Json::array();
  for (const Trial &trial : trials) {
    Json &json = kernels.emplace_back(json_of(trial));
    if (!trial.passed()) continue;
    if (trial.result.estimate) {
      json["bytes"] = trial.result.bytes;
      json["estimated_seconds"] = trial.result.estimate->seconds;
      json["estimate"] = json_of(*trial.result.estimate);
      continue;
    }
    json["seconds"] = trial.result.kernel.min_seconds;
    json["median_seconds"] = trial.result.kernel.median_seconds;
    json["stream_seconds"] = trial.result.stream.min_seconds;
    json["bytes"] = trial.result.bytes;
    json["gb_per_second"] = trial.gigabytes_per_second();
    json["share_of_limit"] = trial.share_of_limit();
  }
  return printed({{"threads", arguments.threads},
                  {"caches", arguments.cold_caches ? "cold" : "warm"},
                  {"kernels", kernels}});
}

}  // namespace poolgen::core
