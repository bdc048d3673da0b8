#include <fmt/core.h>

#include <algorithm>

#include <deque>
#include <filesystem>
#include "frontend/diagnostics.hpp"
#include "frontend/model_files.hpp"
#include "frontend/source_file.hpp"
#include "report/check.hpp"
#include "report/printable.hpp"
#include "support/worker.hpp"
#include "tools/cli/commands.hpp"

namespace orcheck::tools::cli {
namespace {

Checked checked(const CheckCommand& command, const Model& model, const verify::CheckReport& found, bool colour) {
  Exit exit = command.demands.no_warning && !found.warnings.empty() ? Exit::refuted : Exit::holds;
  for (const verify::Result& result : found.results)
    exit = worse(exit, exit_for(report::standing_of(result, command.demands)));
  const Renderers renderers{[&] {
                              return report::render_text(model, found, colour) +
                                     (found.statistics ? report::render_statistics(*found.statistics) : "");
                            },
                            [&] { return report::render_json(model, found); },
                            [&] { return std::vector{report::section_of(model, found, command.demands)}; },
                            [&] { return report::html_part(model, found); }};
  return {render(command.format, renderers), exit, exit == Exit::holds ? found.cutoff : ""};
}

void require_among(const std::set<std::string>& known, const std::string& name, const char* what) {
  if (known.contains(name)) return;
  throw InputError({}, fmt::format("none of the models has {} named '{}'", what, name),
                   frontend::did_you_mean(name, {known.begin(), known.end()}));
}

struct Names {
  std::set<std::string> constants;
  std::set<std::string> goals;
  frontend::FileCache files;
};

/// For a model that cannot be read, and whose own check will fail: the wanted names that are anywhere in its text.
Names names_mentioned(const std::string& file, const frontend::LoadOptions& load,
                      const std::vector<std::string>& only) {
  Names names;
  for (const std::string& part : frontend::find_models({file}).inputs) {
    std::string text;
    failure_of([&] { text = frontend::Sources(nullptr, load.cache).bytes(part); });
    const auto is_mentioned = [&](const std::string& name) { return !name.empty() && text.find(name) != text.npos; };
    std::ranges::copy_if(load.optional_defines, std::inserter(names.constants, names.constants.end()), is_mentioned);
    std::ranges::copy_if(only, std::inserter(names.goals, names.goals.end()), is_mentioned);
  }
  return names;
}

Names names_in(const std::string& file, const frontend::LoadOptions& load, const verify::CheckOptions& options) {
  Names names;
  const auto job = [&](Cancellation&, const Worker<Names>::HandIn&) {
    const std::optional<Failure> failure = failure_of([&] {
      const Model model = frontend::load_file(file, load);
      for (const Constant& constant : model.constants) names.constants.insert(constant.name);
      for (const IdType& type : model.id_types) names.constants.insert(type.name);
      for (const Goal& goal : model.goals) names.goals.insert(goal.name);
    });
    if (failure) names = names_mentioned(file, load, options.only);
    return Names{names.constants, names.goals, *load.cache};
  };
  const auto cutoff = failure_of([&] { names = Worker<Names>({options.timeout_seconds}, job).outcome(); });
  // What has been taken from a pipe is lost.
  if (cutoff && !std::filesystem::is_regular_file(file)) throw Failure(*cutoff);
  return cutoff ? names_mentioned(file, load, options.only) : names;
}

/// Each name of `-D` and `--only` must be in one of the models, of whichever shard.
void require_names(const std::vector<std::string>& files, const frontend::LoadOptions& load,
                   const verify::CheckOptions& options) {
  const std::vector<std::string>& only = options.only;
  std::set<std::string> constants;
  std::set<std::string> goals;
  for (const std::string& file : files) {
    if (std::ranges::includes(constants, load.optional_defines) &&
        std::ranges::all_of(only, [&](const std::string& name) { return goals.contains(name); })) {
      return;
    }
    Names names = names_in(file, load, options);
    constants.merge(names.constants);
    goals.merge(names.goals);
    load.cache->merge(names.files);
  }
  for (const std::string& name : load.optional_defines)
    require_among(constants, name, load.sizes.contains(name) ? "an id type" : "a constant");
  for (const std::string& name : only) require_among(goals, name, "an obligation or property");
}

/// Checks models, some at a time, and hands out their results in order.
class Checks {
 public:
  Checks(CheckCommand command, const std::vector<std::string>& all, bool colour)
      : command_(std::move(command)), one_of_many_(all.size() > 1), colour_(colour) {
    if (one_of_many_) {
      for (const auto& define : command_.load.defines) command_.load.optional_defines.insert(define.first);
      for (const auto& size : command_.load.sizes) command_.load.optional_defines.insert(size.first);
      command_.load.cache = &read_;
      require_names(all, command_.load, command_.options);
    }
    for (std::size_t index = command_.shard - 1; index < all.size(); index += command_.shard_count)
      files_.push_back(all[index]);
    int& jobs = command_.options.search.jobs;
    at_once_ = std::clamp(static_cast<int>(files_.size()), 1, std::max(1, jobs));
    jobs /= at_once_;
  }

  const std::vector<std::string>& files() const { return files_; }

  /// Throws a `Failure`.
  Checked take(std::size_t index) {
    const ProgressLine progress;
    for (auto shown = std::chrono::steady_clock::now(); index >= workers_.size() || !workers_[index].has_ended();) {
      std::vector<WorkerProcess*> running;
      for (std::size_t other = index; other < files_.size() && std::ssize(running) < at_once_; ++other) {
        if (other == workers_.size()) start(files_[other], progress);
        if (!workers_[other].has_ended()) running.push_back(&workers_[other]);
      }
      WorkerProcess::attend(running);
      if (at_once_ == 1 || std::chrono::steady_clock::now() < shown + std::chrono::milliseconds(500)) continue;
      progress.show(fmt::format("{}: model {} of {}", files_[index], index + 1, files_.size()));
      shown = std::chrono::steady_clock::now();
    }
    return workers_[index].outcome();
  }

 private:
  void start(const std::string& file, const ProgressLine& progress) {
    const auto job = [&](Cancellation& cancellation, const Worker<Checked>::HandIn& hand_in) {
      const auto model = std::make_shared<const Model>(frontend::load_file(file, command_.load));
      verify::CheckOptions options = command_.options;
      if (one_of_many_ && !options.only.empty()) {
        std::erase_if(options.only, [&](const std::string& name) {
          return std::ranges::count(model->goals, name, &Goal::name) == 0;
        });
        if (options.only.empty()) return Checked{};
      }
      if (at_once_ == 1) options.on_progress = [&](const std::string& line) { progress.show(file + ": " + line); };
      const auto interim = [&](const verify::CheckReport& so_far) {
        hand_in([=, this, &cancellation](Cutoff cause) {
          return checked(command_, *model, cut_short(so_far, cause, cancellation), colour_);
        });
      };
      return checked(command_, *model, verify::check(*model, options, cancellation, interim), colour_);
    };
    workers_.emplace_back(Limits{command_.options.timeout_seconds, command_.options.search.jobs}, job);
  }

  CheckCommand command_;
  bool one_of_many_;
  bool colour_;
  frontend::FileCache read_;  ///< A pipe can be read only once.
  int at_once_ = 1;
  std::vector<std::string> files_;
  std::deque<Worker<Checked>> workers_;  ///< By file, as far as they have been started.
};

/// Among several models, an error without a place must still say whose it is.
Checked take_naming_the_file(Checks& checks, std::size_t index) {
  try {
    return checks.take(index);
  } catch (Failure& failure) {
    const std::string& file = checks.files()[index];
    for (Diagnostic& each : failure.diagnostics) {
      const bool is_clear =
          checks.files().size() == 1 || each.location.file || each.message.find(file) != std::string::npos;
      if (failure.kind == Failure::Kind::cut_short || !is_clear)
        each.message = report::printable_line(file) + ": " + each.message;
    }
    throw;
  }
}

Exit check_models(const CheckCommand& command, const std::vector<std::string>& models, Document& document) {
  Checks checks(command, models, document.output().has_colour());
  catch_interrupts();
  Exit exit = Exit::holds;
  for (std::size_t index = 0; index < checks.files().size(); ++index) {
    const auto report = [&] {
      auto [part, earned, cutoff] = take_naming_the_file(checks, index);
      document.add(std::move(part));
      return unless_cut_short(earned, cutoff);
    };
    exit = worse(exit, document.attempt(checks.files()[index], report));
  }
  return exit;
}

}  // namespace

Exit run_check(const CheckCommand& command) {
  const frontend::ModelFiles found = frontend::find_models(command.paths);
  if (command.lists) {
    if (!found.errors.empty()) throw InputError(found.errors);
    for (const std::string& model : found.models) frontend::Sources().bytes(model);
    Output output(command.output, found.inputs);
    for (std::size_t index = command.shard - 1; index < found.models.size(); index += command.shard_count)
      output.write(found.models[index] + "\n");
    output.finish();
    return Exit::holds;
  }
  Document document(command.format, Output(command.output, found.inputs));
  for (const std::string& cause : found.left_out)
    std::fputs(fmt::format("orcheck: {}.\n", report::printable_line(cause)).c_str(), stderr);
  const std::string& first = command.paths.front();
  Exit exit = document.attempt(first, [&] { return check_models(command, found.models, document); });
  if (!found.errors.empty())
    exit = worse(exit, document.attempt(first, [&]() -> Exit { throw InputError(found.errors); }));
  // A shard without models must not leave the results of an earlier run in place.
  if (!document.has_errors()) document.output().write("");
  return worse(exit, document.finish());
}

}  // namespace orcheck::tools::cli
