#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "verify/check.hpp"

// Work that may not stop when it is asked to, or not survive a lack of memory: reading a model, and the solvers.

namespace orcheck::tools::cli {

enum class Cutoff { none, time, interrupt, memory };

/// For the `limitation` of what a cutoff left `unknown`.
std::string sentence_for(Cutoff cutoff);

/// Thrown where a cutoff leaves nothing to report. This is exit code 3.
struct Unfinished {
  Cutoff cutoff;
  std::string file;  ///< Where it could be one of several.
};

/// Gives the options of a job, with the time that is left now.
using OptionsNow = std::function<verify::CheckOptions()>;

/// Runs the job on a thread of its own, and waits for it until shortly after the timeout. The job may go on after that,
/// so it must own all that it uses. Throws what it throws, except for a lack of memory.
Cutoff watch(const verify::CheckOptions& options, std::function<void(const OptionsNow&)> job);

template <class Outcome>
struct Watched {
  Outcome outcome;
  Cutoff cutoff = Cutoff::none;
};

/// The same for a job that hands in its outcome, as often as it has a better one. Gives the last.
template <class Outcome>
Watched<Outcome> watch_for(const verify::CheckOptions& options,
                           std::function<void(const OptionsNow&, verify::Interim<Outcome>)> job) {
  struct Tray {
    std::mutex mutex;
    std::optional<Outcome> latest;
  };
  const auto tray = std::make_shared<Tray>();
  const Cutoff cutoff = watch(options, [tray, job = std::move(job)](const OptionsNow& now) {
    job(now, [tray](Outcome outcome) {
      const std::lock_guard lock(tray->mutex);
      tray->latest = std::move(outcome);
    });
  });
  const std::lock_guard lock(tray->mutex);
  if (!tray->latest) throw Unfinished{cutoff};
  return {std::move(*tray->latest), cutoff};
}

}  // namespace orcheck::tools::cli
