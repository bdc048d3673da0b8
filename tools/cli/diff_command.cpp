#include <fmt/core.h>

#include <algorithm>

#include "frontend/diagnostics.hpp"
#include "frontend/model_files.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/git.hpp"
#include "tools/cli/watched.hpp"
#include "verify/diff.hpp"

namespace orcheck::tools::cli {
namespace {

Exit exit_of(const verify::DiffReport& report, const report::Demands& demands) {
  Exit exit = !report.lost.empty() ? Exit::refuted : report.undecided.empty() ? Exit::holds : Exit::undecided;
  for (const verify::SetDifference& set : report.sets) exit = worse(exit, exit_for(report::standing_of(set, demands)));
  return exit;
}

/// A change may add or drop a constant, so one of `-D` need not be on both sides.
frontend::LoadOptions one_side(frontend::LoadOptions load, const Defines& own) {
  for (const auto& define : load.defines) load.optional_defines.insert(define.first);
  for (const auto& define : own) load.optional_defines.erase(define.first);
  load.defines.insert(load.defines.end(), own.begin(), own.end());
  return load;
}

void require_constants(const Defines& defines, const Model& old_model, const Model& new_model) {
  std::vector<std::string_view> known;
  for (const Model* model : {&old_model, &new_model}) {
    for (const Constant& constant : model->constants) known.emplace_back(constant.name);
  }
  for (const auto& [name, value] : defines) {
    if (std::ranges::count(known, name) > 0) continue;
    throw InputError({}, fmt::format("-D {0}={1}: neither model has a constant named '{0}'", name, value),
                     frontend::did_you_mean(name, known));
  }
}

struct Compared {
  std::shared_ptr<const Model> old_model;
  std::shared_ptr<const Model> new_model;
  verify::DiffReport report;
};

void read_and_compare(const DiffCommand& command, const OptionsNow& now, const verify::Interim<Compared>& hand_in) {
  const auto new_model = std::make_shared<const Model>(
      frontend::load_file(command.files.back(), one_side(command.load, command.new_defines)));
  frontend::LoadOptions old_load = one_side(command.load, command.old_defines);
  old_load.numbered_like = new_model.get();
  std::optional<frontend::Revision> revision;
  if (command.revision) old_load.revision = &revision.emplace(git_revision(*command.revision, command.files.front()));
  const auto old_model = std::make_shared<const Model>(frontend::load_file(command.files.front(), old_load));
  require_constants(command.load.defines, *old_model, *new_model);

  ProgressLine progress;
  verify::CheckOptions options = now();
  options.on_progress = [&](const std::string& line) { progress.show(new_model->path + ": " + line); };
  const auto keep = [&](verify::DiffReport report) { hand_in({old_model, new_model, std::move(report)}); };
  keep(verify::diff(*old_model, *new_model, options, keep));
}

Exit compare(const DiffCommand& command, Document& document) {
  verify::CheckOptions options = command.options;
  options.interrupt = &interrupt_flag();
  auto [compared, cutoff] = watch_for<Compared>(options, std::bind_front(read_and_compare, command));
  verify::DiffReport& report = compared.report;
  for (verify::SetDifference& set : report.sets) {
    if (set.certainty == verify::Verdict::unknown && set.limitation.empty()) set.limitation = sentence_for(cutoff);
  }
  document.add(*compared.old_model, *compared.new_model, report);
  return exit_of(report, command.demands);
}

}  // namespace

Exit run_diff(const DiffCommand& command) {
  if (command.files.size() != (command.revision ? 1U : 2U)) {
    throw InputError({}, command.revision ? "diff --git takes one model" : "diff takes two models",
                     "write 'orcheck diff OLD NEW' or 'orcheck diff --git REV FILE'");
  }
  Document document(command.format, command.demands,
                    Output(command.output, frontend::find_models(command.files).inputs));
  std::vector<Diagnostic> errors;
  const Exit exit = guarded([&] { return compare(command, document); }, &errors);
  document.add_errors(command.files.back(), errors);
  return worse(exit, guarded([&] {
                 document.finish();
                 return Exit::holds;
               }));
}

}  // namespace orcheck::tools::cli
