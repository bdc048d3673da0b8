#include "monitor/audit/audit.hpp"

#include <fmt/format.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <list>

#include "frontend/diagnostics.hpp"
#include "monitor/audit/telling.hpp"
#include "monitor/guard/stored_runs.hpp"
#include "monitor/mapping/mapping.hpp"

namespace orcheck::monitor {
namespace {

constexpr std::size_t most_faults_kept = 100;

/// Nothing if the run has no such read.
std::optional<LoggedRun> with_guessed_failures_in_doubt(const LoggedRun& run) {
  if (std::ranges::none_of(run.steps, &LoggedStep::is_failure_guessed)) return std::nullopt;
  LoggedRun other = run;
  for (LoggedStep& step : other.steps) {
    if (step.is_failure_guessed) std::tie(step.executed, step.is_certain) = std::pair(true, false);
  }
  return other;
}

bool has_overlapping_read(const Model& model, const LoggedRun& run) {
  return std::ranges::adjacent_find(run.steps, [&](const LoggedStep& step, const LoggedStep& next) {
           return step.executed && model.events[step.event].kind == Event::Kind::read &&
                  step.answered_at >= next.issued_at;
         }) != run.steps.end();
}

class Auditor {
 public:
  Auditor(const Model& model, const AuditOptions& options, AuditReport& report)
      : options_(options), report_(report), rules_(model, options.by_safeguard), mapping_(model) {}

  void add(const logs::LogRun& run) {
    ++report_.runs;
    if (report_.stray_results == 0 && run.stray_results > 0) report_.first_stray_run = run.number;
    report_.stray_results += run.stray_results;
    const LoggedRun logged = mapping_.map(run);
    for (std::size_t entry = 0; entry < run.entries.size(); ++entry) {
      if (run.entries[entry].kind != logs::LogEntry::Kind::call) continue;
      ++report_.calls;
      ++report_.tools[tool_number(mapping_.tool_of(entry))].calls;
    }
    const std::optional<LoggedRun> otherwise = with_guessed_failures_in_doubt(logged);
    std::list<Judge> judges;
    add_judges(logged, judges);
    if (otherwise) add_judges(*otherwise, judges);
    for (int step = 0; step < std::ssize(logged.steps);) step = add_entry(run, logged, judges, step);
  }

  void add(const logs::LogUnread& unread) {
    if (std::ranges::count(options_.skipped, unread.kind) > 0) return;
    ++report_.unread_count;
    const auto known = std::ranges::find_if(report_.unread, [&](const AuditReport::Unread& each) {
      return each.what == unread.what && each.kind == unread.kind;
    });
    if (known != report_.unread.end()) {
      ++known->count;
    } else if (report_.unread.size() < most_faults_kept) {
      report_.unread.push_back({unread.what, std::string(unread.kind), unread.line, 1});
    }
  }

  void add(const logs::LogFault& fault) {
    ++report_.fault_count;
    if (report_.faults.size() == most_faults_kept) return;
    report_.faults.emplace_back(fmt::format("{}:{}:{}", report_.log, fault.line, fault.column),
                                Diagnostic{{}, fault.message, fault.hint});
  }

 private:
  /// A read that is still unanswered cannot help a call, but it counts against it.
  void add_judges(const LoggedRun& logged, std::list<Judge>& judges) const {
    judges.emplace_back(rules_, logged, Judge::Reads::once_answered);
    if (has_overlapping_read(rules_.model, logged)) judges.emplace_back(rules_, logged, Judge::Reads::once_issued);
  }

  /// Judges the steps that one entry stands for, and gives the next. The first judge that objects to a step decides.
  int add_entry(const logs::LogRun& run, const LoggedRun& logged, std::list<Judge>& judges, int step) {
    const LoggedStep& first = logged.steps[step];
    AuditFinding finding{run.number, first.call, 0, first.executed};
    std::map<Unknown, int> doubts;  // Each with its telling.
    bool is_judged = false;
    for (; step < std::ssize(logged.steps) && logged.steps[step].entry == first.entry; ++step) {
      bool is_open = rules_.has_rules[logged.steps[step].event];
      is_judged |= is_open;
      for (Judge& judge : judges) {
        judge.reach(step);
        const std::vector<Violation> violations = is_open ? judge.judge(step, false) : std::vector<Violation>();
        is_open &= violations.empty();
        const bool is_guilty = add_breaches(violations, finding, [&] { return tell(run, judge, step, {}); });
        for (const Violation& violation : violations) {
          if (is_guilty || !violation.unknown || doubts.contains(violation.unknown)) continue;
          doubts[violation.unknown] =
              cause_numbers_.contains(violation.unknown) ? -1 : tell(run, judge, step, violation.unknown);
        }
        judge.pass(step);
      }
    }
    report_.judged += is_judged ? 1 : 0;
    if (!finding.breaches.empty()) {
      finding.tool = tool_number(mapping_.tool_of(first.entry));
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
  AuditReport report{.log = path, .by_safeguard = options.by_safeguard, .is_strict = options.is_strict};
  Auditor auditor(model, options, report);
  report.format = guard::read_log_or_state(path, {[&](const logs::LogRun& run) { auditor.add(run); },
                                                  [&](const logs::LogFault& fault) { auditor.add(fault); },
                                                  [&](const logs::LogUnread& unread) { auditor.add(unread); }});
  return report;
}

}  // namespace orcheck::monitor
