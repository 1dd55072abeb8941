#include "tools/cli/report_file.h"

#include <fstream>
#include <system_error>

#include "generator/support/bad_input.h"

namespace poolgen::core {

ReportFile::ReportFile(const Arguments &arguments, const std::string &subcommand)
    : title_("poolgen " + subcommand) {
  if (arguments.report.empty()) return;
  if (arguments.inputs.size() == 1)
    title_ += " " + fs::path(arguments.inputs[0]).filename().string();
  if (!arguments.peers.empty()) peers_ = read_peer_times(arguments.peers);
  try {
    path_ = writable_file(arguments.report);
  } catch (const std::system_error &error) {
    throw BadInput(error.what());
  }
  char first = '<';
  std::ifstream(path_) >> first;
  const bool is_the_output =
      !arguments.out.empty() && fs::weakly_canonical(fs::absolute(arguments.out)) == path_;
  if (first != '<' || is_the_output) {
    throw BadInput("--report would replace " + arguments.report +
                   ", which is not a page; name another file");
  }
}

void ReportFile::write(const std::vector<ReportedLayer> &layers) const {
  if (!path_.empty()) write_file_atomically(path_, html_report(title_, layers, peers_));
}

}  // namespace poolgen::core
