#pragma once

#include <functional>

#include "engine/engine.hpp"
#include "engine/options.hpp"
#include "solver/system.hpp"
#include "support/task.hpp"

namespace orcheck::engine {

/// A target, and the part of a question that it serves. A question is whether any of its parts can be reached.
struct Property {
  int question = 0;
  Target target;
  int part = 0;
};

/// How the runs of a system stand to those that a question is about.
enum class Fidelity {
  exact,
  over_approximation,      ///< It has more runs, or is about something stronger.
  over_approximate_loops,  ///< It has the same steps, but closes loops that cannot be repeated.
  bounded,                 ///< It is exact for runs of up to the depth.
  under_approximation,
};

/// A system with properties to check in it. A part of a question for which there is no exact system is in two problems.
struct Problem {
  const System* system = nullptr;
  std::vector<Property> properties;
  Fidelity fidelity = Fidelity::exact;
  /// Fills in the system and the targets, if the problems before this one leave its questions open.
  std::function<void(Problem&)> complete;

  bool paths_count() const {
    return fidelity != Fidelity::over_approximation && fidelity != Fidelity::over_approximate_loops;
  }
  bool proofs_count() const { return fidelity != Fidelity::bounded && fidelity != Fidelity::under_approximation; }
  bool depths_count() const {
    return fidelity != Fidelity::over_approximation && fidelity != Fidelity::under_approximation;
  }
};

/// What is wanted of a question.
struct Request {
  /// For a question that matters only if none of these can be reached. Any path will do for it.
  std::vector<int> premises;
  bool needs_simplest = true;
};

/// A proof that has been re-checked.
struct Certified {
  int problem = -1;
  Term condition = false_term;  ///< What no run of the problem's system meets.
  Proof proof;
};

/// What is known of a question.
struct SearchResult {
  enum class Status { open, unreachable, reachable };

  Status status = Status::open;
  int clear_depth = -1;  ///< No run of up to this many steps reaches it.
  Path path;
  int problem = 0;  ///< The one that the path is of.
  bool shortest = false;
  Method method = Method::bmc;
  Backend solver = Backend::automatic;
  std::vector<Certified> proofs;  ///< By part, if it is unreachable.
  std::vector<int> open_parts;
  bool was_cut_short = false;    ///< Work on it was still to be done at the stop.
  bool met_large_orbit = false;  ///< Some lemma had too many images to be learnt for all names at once.
};

/// Answers the questions, as far as it gets before the cancellation. Unless it is cancelled, the results
/// are the same every time, apart from `method`, `solver` and `proofs`.
std::vector<SearchResult> search(std::vector<Problem> problems, const std::vector<Request>& requests,
                                 const SearchOptions& options, Cancellation& cancellation,
                                 const std::function<void(const std::vector<SearchResult>&)>& on_progress = {});

}  // namespace orcheck::engine
