#include "tools/lsp/checker.hpp"

#include <filesystem>

#include "report/entries.hpp"
#include "verify/check.hpp"

namespace orcheck::tools::lsp {
namespace {

Mark mark_of(const report::ReportEntry& entry) {
  const Severity severity = entry.standing == report::Standing::failed            ? Severity::error
                            : entry.kind == report::ReportEntry::Kind::known_flaw ? Severity::information
                                                                                  : Severity::warning;
  Mark mark{severity, entry.location, entry.whole_text(), entry.name};
  while (mark.message.ends_with('\n')) mark.message.pop_back();
  for (const report::Flow& flow : entry.flows) {
    for (const interpret::Remark& step : flow) mark.steps.push_back({step.location, step.text});
  }
  return mark;
}

Verdicts verdicts_of(const Model& model, const verify::CheckReport& found) {
  const report::ReportSection section = report::section_of(model, found, {});
  Verdicts verdicts;
  for (const report::ReportEntry& entry : section.entries) {
    if (!entry.is_plain_pass()) verdicts.marks.push_back(mark_of(entry));
  }
  const auto is_proved = [&](const verify::Result& result) {
    return result.verdict == verify::Verdict::proved && !report::misses_its_flaw(result);
  };
  if (std::ranges::all_of(found.results, is_proved))
    verdicts.notice = std::filesystem::path(model.path).filename().string() + ": " + section.summary;
  return verdicts;
}

Verdicts check_model(const Model& model, Cancellation& cancellation, const Worker<Verdicts>::HandIn& hand_in) {
  const auto interim = [&](const verify::CheckReport& so_far) {
    hand_in([&, so_far](Cutoff cause) { return verdicts_of(model, cut_short(so_far, cause, cancellation)); });
  };
  return verdicts_of(model, verify::check(model, {}, cancellation, interim));
}

}  // namespace

std::vector<Mark> marks_of(const std::vector<Diagnostic>& errors) {
  std::vector<Mark> marks;
  marks.reserve(errors.size());
  for (const Diagnostic& each : errors)
    marks.push_back({Severity::error, each.location, each.message + (each.hint.empty() ? "" : "\nhint: " + each.hint)});
  return marks;
}

void Checker::start(const std::string& key, Model model) {
  cancel(key);
  waiting_.emplace(key, std::move(model));
}

void Checker::cancel(const std::string& key) {
  waiting_.erase(key);
  if (running_ == key) worker_.reset();
}

std::optional<std::pair<std::string, Verdicts>> Checker::run_until_readable(int descriptor) {
  if (!worker_ && waiting_.empty()) return std::nullopt;
  std::optional<Verdicts> verdicts;
  const std::optional<Failure> failure = failure_of([&] {
    if (!worker_) {
      const auto next = waiting_.extract(waiting_.begin());
      running_ = next.key();
      const verify::CheckOptions defaults;
      worker_.emplace(Limits{defaults.timeout_seconds, defaults.search.jobs},
                      std::bind_front(check_model, std::cref(next.mapped())));
    }
    const std::array<WorkerProcess*, 1> workers{&*worker_};
    while (!workers[0]->has_ended()) {
      if (WorkerProcess::attend(workers, descriptor)) return;
    }
    verdicts = worker_->outcome();
  });
  if (failure) verdicts = {marks_of(failure->diagnostics)};
  if (!verdicts) return std::nullopt;
  worker_.reset();
  return std::pair(running_, std::move(*verdicts));
}

}  // namespace orcheck::tools::lsp
