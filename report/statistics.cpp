#include "report/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/printable.hpp"
#include "support/words.hpp"

namespace orcheck::report {

std::string render_statistics(const verify::Statistics& statistics) {
  std::string text = fmt::format("\nThe check took {:.3f} s. Processor time, over all threads:\n", statistics.seconds);
  std::vector<std::pair<std::string, Effort>> efforts(statistics.efforts.begin(), statistics.efforts.end());
  std::ranges::stable_sort(efforts, std::greater(), [](const auto& entry) { return entry.second.seconds; });
  for (const auto& [activity, effort] : efforts) {
    text += fmt::format("  {:<20} {:7.3f} s", activity, effort.seconds);
    text += effort.solver_calls > 0 ? fmt::format(" {:8} solver calls\n", effort.solver_calls) : "\n";
  }
  if (statistics.state_bits == 0) return text;
  text += fmt::format("State bits: {} encoded, {} that a goal depends on, {} up to symmetry.\n", statistics.state_bits,
                      statistics.bits_in_cone, statistics.bits_after_symmetry);
  for (const verify::Statistics::Share& share : statistics.largest) {
    text += fmt::format("  {:7}  {}", share.bits, printable_line(share.what));
    text += share.location.file ? " at " + printable_line(line_reference(share.location)) + "\n" : "\n";
    if (!share.advice.empty()) text += fmt::format("           {}\n", share.advice);
  }
  for (const std::string& advice : statistics.advice) text += advice + "\n";
  return text;
}

}  // namespace orcheck::report
