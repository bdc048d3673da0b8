#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <thread>

#include "frontend/diagnostics.hpp"
#include "frontend/model_files.hpp"
#include "frontend/source_file.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/watched.hpp"

namespace orcheck::tools::cli {
namespace {

struct Checked {
  std::shared_ptr<const Model> model;
  verify::CheckReport report;
};

/// Absent for a model that has none of the goals that `--only` names.
using Job = std::packaged_task<std::optional<Checked>()>;

Exit exit_of(const Checked& checked, const report::Demands& demands) {
  Exit exit = demands.no_warning && !checked.report.warnings.empty() ? Exit::refuted : Exit::holds;
  for (const verify::Result& result : checked.report.results) {
    exit = worse(exit, exit_for(report::standing_of(*checked.model, result, demands)));
  }
  if (exit == Exit::holds && !checked.report.cutoff.empty()) {
    const std::string line =
        fmt::format("orcheck: the search for warnings or shorter traces did not end. {}\n", checked.report.cutoff);
    std::fputs(line.c_str(), stderr);
    exit = Exit::undecided;
  }
  return exit;
}

void require_among(const std::set<std::string>& known, const std::string& name, const char* what) {
  if (known.contains(name)) return;
  throw InputError({}, fmt::format("none of the models has {} named '{}'", what, name),
                   frontend::did_you_mean(name, {known.begin(), known.end()}));
}

/// Whether the word is anywhere in a model or its imports, as far as they can be read.
bool mentions(const std::string& model, const std::string& word) {
  return std::ranges::any_of(frontend::find_models({model}).inputs, [&](const std::string& file) {
    try {
      return frontend::Sources().bytes(file).find(word) != std::string::npos;
    } catch (const InputError&) {
      return false;
    }
  });
}

Model load_in_time(const std::string& file, const frontend::LoadOptions& load, const verify::CheckOptions& options) {
  const auto job = [file, load](const OptionsNow& /*now*/, const verify::Interim<Model>& hand_in) {
    hand_in(frontend::load_file(file, load));
  };
  return watch_for<Model>(options, job).outcome;
}

/// Each name of `-D` and `--only` must be in one of the models, of whichever shard.
void require_names(const std::vector<std::string>& files, const frontend::LoadOptions& load,
                   const verify::CheckOptions& options) {
  const std::vector<std::string>& only = options.only;
  std::set<std::string> constants;
  std::set<std::string> goals;
  // Its own check fails. Of its names, only the spelling can be known.
  const auto guess_names = [&](const std::string& file) {
    const auto is_mentioned = [&](const std::string& name) { return !name.empty() && mentions(file, name); };
    std::ranges::copy_if(load.optional_defines, std::inserter(constants, constants.end()), is_mentioned);
    std::ranges::copy_if(only, std::inserter(goals, goals.end()), is_mentioned);
  };
  for (const std::string& file : files) {
    if (std::ranges::includes(constants, load.optional_defines) &&
        std::ranges::all_of(only, [&](const std::string& name) { return goals.contains(name); })) {
      return;
    }
    try {
      const Model model = load_in_time(file, load, options);
      for (const Constant& constant : model.constants) constants.insert(constant.name);
      for (const Goal& goal : model.goals) goals.insert(goal.name);
    } catch (const InputError&) {
      guess_names(file);
    } catch (const Unfinished&) {
      guess_names(file);
    }
  }
  for (const std::string& name : load.optional_defines) require_among(constants, name, "a constant");
  for (const std::string& name : only) require_among(goals, name, "an obligation or property");
}

/// Checks models, some at a time, and hands out their results in order.
class Checks {
 public:
  Checks(const CheckCommand& command, const std::vector<std::string>& all)
      : load_(command.load), options_(command.options), one_of_many_(all.size() > 1) {
    if (one_of_many_) {
      for (const auto& define : load_.defines) load_.optional_defines.insert(define.first);
      require_names(all, load_, options_);
    }
    for (std::size_t index = command.shard - 1; index < all.size(); index += command.shard_count) {
      files_.push_back(all[index]);
      results_.push_back(jobs_.emplace_back([this, file = all[index]] { return check_file(file); }).get_future());
    }
    options_.interrupt = &interrupt_flag();
    at_once_ = std::clamp(static_cast<int>(files_.size()), 1, std::max(1, options_.search.jobs));
    options_.search.jobs /= at_once_;
    try {
      while (at_once_ > 1 && std::ssize(workers_) < at_once_) {
        workers_.emplace_back([this] {
          for (std::size_t index = next_++; index < jobs_.size(); index = next_++) jobs_[index]();
        });
      }
    } catch (const std::system_error&) {
      if (workers_.empty()) at_once_ = 1;
    }
  }

  const std::vector<std::string>& files() const { return files_; }

  /// Throws what the check threw.
  std::optional<Checked> take(std::size_t index) {
    if (at_once_ == 1) jobs_[index]();
    ProgressLine progress;
    while (results_[index].wait_for(std::chrono::milliseconds(500)) == std::future_status::timeout) {
      progress.show(fmt::format("{}: model {} of {}", files_[index], index + 1, files_.size()));
    }
    return results_[index].get();
  }

 private:
  std::optional<Checked> check_file(const std::string& file) const {
    const auto job = [file, load = load_, one_of_many = one_of_many_, alone = at_once_ == 1](
                         const OptionsNow& now, const verify::Interim<std::optional<Checked>>& hand_in) {
      const auto model = std::make_shared<const Model>(frontend::load_file(file, load));
      verify::CheckOptions options = now();
      if (one_of_many && !options.only.empty()) {
        std::erase_if(options.only, [&](const std::string& name) {
          return std::ranges::count(model->goals, name, &Goal::name) == 0;
        });
        if (options.only.empty()) return hand_in(std::nullopt);
      }
      ProgressLine progress;
      if (alone) options.on_progress = [&](const std::string& line) { progress.show(file + ": " + line); };
      const auto keep = [&](verify::CheckReport report) { hand_in(Checked{model, std::move(report)}); };
      keep(verify::check(*model, options, keep));
    };
    auto [checked, cutoff] = watch_for<std::optional<Checked>>(options_, job);
    if (!checked) return std::nullopt;
    if (cutoff != Cutoff::none) checked->report.cutoff = sentence_for(cutoff);
    for (verify::Result& result : checked->report.results) {
      if (result.verdict == verify::Verdict::unknown && result.limitation.empty())
        result.limitation = sentence_for(cutoff);
    }
    return std::move(checked);
  }

  frontend::LoadOptions load_;
  verify::CheckOptions options_;
  bool one_of_many_;
  int at_once_ = 1;
  std::vector<std::string> files_;
  std::vector<Job> jobs_;
  std::vector<std::future<std::optional<Checked>>> results_;
  std::atomic<std::size_t> next_ = 0;
  std::vector<std::jthread> workers_;
};

/// Among several models, an error without a place must still say whose it is.
std::optional<Checked> take_naming_the_file(Checks& checks, std::size_t index) {
  try {
    return checks.take(index);
  } catch (InputError& error) {
    const std::string& file = checks.files()[index];
    for (Diagnostic& each : error.diagnostics) {
      const bool is_clear =
          checks.files().size() == 1 || each.location.file || each.message.find(file) != std::string::npos;
      if (!is_clear) each.message = file + ": " + each.message;
    }
    throw;
  } catch (Unfinished& unfinished) {
    unfinished.file = checks.files()[index];
    throw;
  }
}

Exit check_models(const CheckCommand& command, const std::vector<std::string>& models, Document& document) {
  Checks checks(command, models);
  Exit exit = Exit::holds;
  for (std::size_t index = 0; index < checks.files().size(); ++index) {
    const auto report = [&] {
      std::optional<Checked> checked = take_naming_the_file(checks, index);
      if (!checked) return Exit::holds;
      const Exit earned = exit_of(*checked, command.demands);
      document.add(std::move(checked->model), std::move(checked->report));
      return earned;
    };
    std::vector<Diagnostic> errors;
    exit = worse(exit, guarded(report, &errors));
    document.add_errors(checks.files()[index], errors);
  }
  return exit;
}

}  // namespace

Exit run_check(const CheckCommand& command) {
  const frontend::ModelFiles found = frontend::find_models(command.paths);
  Document document(command.format, command.demands, Output(command.output, found.inputs));
  std::vector<Diagnostic> errors;
  Exit exit = guarded([&] { return check_models(command, found.models, document); }, &errors);
  if (!found.errors.empty()) exit = worse(exit, guarded([&]() -> Exit { throw InputError(found.errors); }, &errors));
  document.add_errors(command.paths.front(), errors);
  return worse(exit, guarded([&] {
                 document.finish();
                 return Exit::holds;
               }));
}

}  // namespace orcheck::tools::cli
