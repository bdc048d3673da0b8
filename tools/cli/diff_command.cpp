#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "frontend/diagnostics.hpp"
#include "frontend/instance.hpp"
#include "frontend/model_files.hpp"
#include "model/compare/equality.hpp"
#include "report/check.hpp"
#include "support/worker.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/git.hpp"
#include "verify/diff/diff.hpp"

namespace orcheck::tools::cli {
namespace {

Exit exit_of(const verify::DiffReport& report, const report::Demands& demands) {
  if (!report.lost.empty() || (demands.no_warning && !report.warnings.empty())) return Exit::refuted;
  Exit exit = !report.undecided.empty() || (demands.proof && !report.bounded.empty()) ? Exit::undecided : Exit::holds;
  for (const verify::SetDifference& set : report.sets) exit = worse(exit, exit_for(report::standing_of(set, demands)));
  return exit;
}

/// A change may add or drop a constant, so one of `-D` need not be on both sides.
frontend::LoadOptions one_side(frontend::LoadOptions load, const Defines& own) {
  for (const auto& define : load.defines) load.optional_defines.insert(define.first);
  for (const auto& size : load.sizes) load.optional_defines.insert(size.first);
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

void require_types(const Sizes& sizes, const Model& old_model, const Model& new_model) {
  for (const auto& [name, size] : sizes) {
    if (position_of(old_model.id_types, name) < 0 && position_of(new_model.id_types, name) < 0)
      throw InputError({}, fmt::format("--size {0}={1}: neither model has an id type named '{0}'", name, size));
  }
}

using SharedModel = std::shared_ptr<const Model>;

/// The old model and the new one. They are read side by side, and the old one again only if it numbers its values
/// otherwise.
std::pair<SharedModel, SharedModel> read_both(const DiffCommand& command) {
  frontend::FileCache old_files;
  frontend::LoadOptions old_load = one_side(command.load, command.old_defines);
  old_load.cache = &old_files;
  std::optional<frontend::Revision> revision;
  if (command.revision) old_load.revision = &revision.emplace(git_revision(*command.revision, command.files.front()));
  const auto read_old = [&] { return frontend::load_file(command.files.front(), old_load); };
  std::future<Model> reading = std::async(std::launch::async, read_old);
  Model new_model = frontend::load_file(command.files.back(), one_side(command.load, command.new_defines));
  Model old_model = reading.get();
  if (old_model.symbols != new_model.symbols ||
      !std::ranges::equal(old_model.id_types, new_model.id_types, {}, &IdType::name, &IdType::name)) {
    old_load.numbered_like = &new_model;
    old_model = read_old();
  }
  frontend::align(old_model, new_model);
  return {std::make_shared<const Model>(std::move(old_model)), std::make_shared<const Model>(std::move(new_model))};
}

Checked read_and_compare(const DiffCommand& command, bool colour, const ProgressLine& progress,
                         Cancellation& cancellation, const Worker<Checked>::HandIn& hand_in) {
  SharedModel old_model;
  SharedModel new_model;
  std::tie(old_model, new_model) = read_both(command);
  require_constants(command.load.defines, *old_model, *new_model);
  require_types(command.load.sizes, *old_model, *new_model);

  const auto compared = [=, &command](verify::DiffReport found, Cutoff cutoff) {
    for (verify::SetDifference& set : found.sets) {
      if (set.certainty == verify::Verdict::unknown && set.limitation.empty()) set.limitation = sentence_for(cutoff);
    }
    const Renderers renderers{
        [&] { return report::render_text(*old_model, *new_model, found, colour); },
        [&] { return report::render_json(*old_model, *new_model, found); },
        [&] { return std::vector{report::section_of(*old_model, *new_model, found, command.demands)}; },
        [&] { return report::html_part(*old_model, *new_model, found); }};
    const Exit exit = exit_of(found, command.demands);
    return Checked{render(command.format, renderers), exit, exit == Exit::holds ? sentence_for(cutoff) : ""};
  };
  verify::CheckOptions options = command.options;
  options.on_progress = [&](const std::string& line) { progress.show(new_model->path + ": " + line); };
  const auto interim = [&](const verify::DiffReport& so_far) { hand_in(std::bind_front(compared, so_far)); };
  const verify::DiffReport found = verify::diff(*old_model, *new_model, options, cancellation, interim);
  return compared(found, cancellation.cause());
}

Checked compare(const DiffCommand& command, bool colour) {
  catch_interrupts();
  const ProgressLine progress;
  return Worker<Checked>({command.options.timeout_seconds, command.options.search.jobs},
                         std::bind_front(read_and_compare, std::cref(command), colour, std::cref(progress)))
      .outcome();
}

}  // namespace

Exit run_diff(const DiffCommand& command) {
  if (command.files.size() != (command.revision ? 1U : 2U)) {
    throw InputError({}, command.revision ? "diff --git takes one model" : "diff takes two models",
                     "write 'orcheck diff OLD NEW' or 'orcheck diff --git REV FILE'");
  }
  Document document(command.format, Output(command.output, frontend::find_models(command.files).inputs));
  const Exit exit = document.attempt(command.files.back(), [&] {
    auto [part, earned, cutoff] = compare(command, document.output().has_colour());
    document.add(std::move(part));
    return unless_cut_short(earned, cutoff);
  });
  return worse(exit, document.finish());
}

}  // namespace orcheck::tools::cli
