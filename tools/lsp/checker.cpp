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

Verdicts verdicts_on(const Model& model, const std::atomic<bool>& cancelled) {
  try {
    const verify::CheckReport report = verify::check(model, {.interrupt = &cancelled});
    const report::ReportSection section = report::section_of(model, report, {});
    Verdicts verdicts;
    for (const report::ReportEntry& entry : section.entries) {
      if (!entry.is_plain_pass()) verdicts.marks.push_back(mark_of(entry));
    }
    const auto is_proved = [&](const verify::Result& result) {
      return result.verdict == verify::Verdict::proved && !report::misses_its_flaw(model, result);
    };
    if (std::ranges::all_of(report.results, is_proved)) {
      verdicts.notice = std::filesystem::path(model.path).filename().string() + ": " + section.summary;
    }
    return verdicts;
  } catch (const InputError& error) {
    return {marks_of(error)};
  } catch (const std::exception& fault) {
    return {{{.message = std::string("internal error, and no verdict: ") + fault.what()}}};
  } catch (const Cancelled&) {
    return {{{Severity::warning, {}, "The check was stopped before it had a verdict."}}};
  }
}

}  // namespace

std::vector<Mark> marks_of(const InputError& error) {
  std::vector<Mark> marks;
  marks.reserve(error.diagnostics.size());
  for (const Diagnostic& each : error.diagnostics) {
    marks.push_back({Severity::error, each.location, each.message + (each.hint.empty() ? "" : "\nhint: " + each.hint)});
  }
  return marks;
}

Checker::Checker(std::mutex& mutex, Deliver deliver)
    : mutex_(mutex), deliver_(std::move(deliver)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Checker::start(const std::string& key, Model model) {
  cancel(key);
  waiting_.emplace(key, std::move(model));
  changed_.notify_one();
}

void Checker::cancel(const std::string& key) {
  waiting_.erase(key);
  if (running_ == key) cancelled_ = true;
}

void Checker::work(const std::stop_token& stop) {
  const std::stop_callback on_stop(stop, [&] { cancelled_ = true; });
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !waiting_.empty(); })) {
    cancelled_ = false;
    if (stop.stop_requested()) return;
    const auto job = waiting_.extract(waiting_.begin());
    running_ = job.key();
    lock.unlock();
    Verdicts verdicts = verdicts_on(job.mapped(), cancelled_);
    lock.lock();
    if (!cancelled_) deliver_(job.key(), std::move(verdicts));
  }
}

}  // namespace orcheck::tools::lsp
