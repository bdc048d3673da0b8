#include "monitor/audit/audit.hpp"

#include <fmt/format.h>

#include <boost/unordered/unordered_flat_map.hpp>

#include "frontend/diagnostics.hpp"
#include "monitor/audit/telling.hpp"
#include "monitor/mapping/mapping.hpp"

namespace orcheck::monitor {
namespace {

constexpr std::size_t most_faults_kept = 100;

class Auditor {
 public:
  Auditor(const Model& model, const AuditOptions& options, AuditReport& report)
      : options_(options), report_(report), rules_(model), mapping_(model) {}

  void add(const logs::LogRun& run) {
    ++report_.runs;
    if (report_.stray_results == 0 && run.stray_results > 0) report_.first_stray_run = run.number;
    report_.stray_results += run.stray_results;
    for (const logs::LogEntry& entry : run.entries) {
      if (entry.kind != logs::LogEntry::Kind::call) continue;
      ++report_.calls;
      ++report_.tools[tool_number(entry.name)].calls;
    }
    const LoggedRun logged = mapping_.map(run);
    Judge judge(rules_, logged);
    for (int step = 0; step < std::ssize(logged.steps);) step = add_entry(run, logged, judge, step);
  }

  void add(const logs::LogFault& fault) {
    ++report_.fault_count;
    if (report_.faults.size() == most_faults_kept) return;
    report_.faults.emplace_back(fmt::format("{}:{}:{}", report_.log, fault.line, fault.column),
                                Diagnostic{{}, fault.message, fault.hint});
  }

 private:
  /// Judges the steps that one entry stands for, and gives the next.
  int add_entry(const logs::LogRun& run, const LoggedRun& logged, Judge& judge, int step) {
    const LoggedStep& first = logged.steps[step];
    AuditFinding finding{run.number, first.call, 0, first.executed};
    std::map<Unknown, int> doubts;  // Each with its telling.
    bool is_judged = false;
    for (; step < std::ssize(logged.steps) && logged.steps[step].entry == first.entry; ++step) {
      judge.reach(step);
      if (rules_.has_rules[logged.steps[step].event]) {
        is_judged = true;
        const std::vector<Violation> violations = judge.judge(step, false);
        const bool is_guilty = add_breaches(violations, finding, [&] { return tell(run, judge, step, {}); });
        for (const Violation& violation : violations) {
          if (is_guilty || !violation.unknown || doubts.contains(violation.unknown)) continue;
          doubts[violation.unknown] =
              cause_numbers_.contains(violation.unknown) ? -1 : tell(run, judge, step, violation.unknown);
        }
      }
      judge.pass(step);
    }
    report_.judged += is_judged ? 1 : 0;
    if (!finding.breaches.empty()) {
      finding.tool = tool_number(run.entries[first.entry].name);
      report_.findings.push_back(std::move(finding));
    } else if (!doubts.empty()) {
      ++report_.undecided;
      for (const auto& [unknown, telling] : doubts) count_unknown(unknown, finding, telling);
    }
    return step;
  }

  template <class Tell>
  bool add_breaches(const std::vector<Violation>& violations, AuditFinding& finding, Tell tell) {
    for (const Violation& violation : violations) {
      if (violation.unknown) continue;
      auto known = std::ranges::find_if(report_.breaches, [&](const Breach& breach) {
        return breach.location == violation.location && breach.failed == violation.failed;
      });
      if (known == report_.breaches.end())
        known = report_.breaches.insert(known, {Breach{std::string(violation.failed), violation.location}});
      const int number = static_cast<int>(known - report_.breaches.begin());
      if (std::ranges::count(finding.breaches, number) > 0) continue;
      finding.breaches.push_back(number);
      if (known->findings++ < options_.tellings_per_breach && finding.telling < 0) finding.telling = tell();
    }
    return !finding.breaches.empty();
  }

  void count_unknown(Unknown unknown, const AuditFinding& call, int telling) {
    const auto [entry, is_new] = cause_numbers_.try_emplace(unknown, report_.doubts.size());
    if (is_new) report_.doubts.push_back({cause_of(rules_.model, unknown), 0, call.run, call.call, telling});
    ++report_.doubts[entry->second].calls;
  }

  int tell(const logs::LogRun& run, Judge& judge, int step, Unknown cause) {
    Telling& telling = report_.tellings.emplace_back(tell_step(judge, step, cause));
    telling.run_label = run.label;
    telling.run_line = run.line;
    return static_cast<int>(report_.tellings.size()) - 1;
  }

  int tool_number(std::string_view name) {
    name_.assign(name);
    const auto [entry, is_new] = tool_numbers_.try_emplace(name_, static_cast<int>(report_.tools.size()));
    if (!is_new) return entry->second;
    const Mapping::Standing standing = mapping_.standing_of(name);
    report_.tools.push_back(
        {name_, 0, standing == Mapping::Standing::named, standing == Mapping::Standing::ignored,
         standing == Mapping::Standing::unknown ? frontend::did_you_mean(name, mapping_.names()) : ""});
    return entry->second;
  }

  const AuditOptions& options_;
  AuditReport& report_;
  Rules rules_;
  Mapping mapping_;
  std::string name_;
  boost::unordered_flat_map<std::string, int> tool_numbers_;
  std::map<Unknown, std::size_t> cause_numbers_;
};

}  // namespace

AuditReport audit(const Model& model, const std::string& path, const AuditOptions& options) {
  AuditReport report{.log = path};
  Auditor auditor(model, options, report);
  report.format = logs::read_log(path, {[&](const logs::LogRun& run) { auditor.add(run); },
                                        [&](const logs::LogFault& fault) { auditor.add(fault); }});
  return report;
}

}  // namespace orcheck::monitor
