#pragma once

#include <functional>
#include <stop_token>

#include "engine/options.hpp"
#include "solver/system.hpp"
#include "support/scheduler.hpp"

namespace orcheck::engine {

/// A target, and the part of a question that it serves. A question is whether any of its parts can be reached.
struct Property {
  int question = 0;
  Target target;
  int part = 0;
};

/// A system with things to reach in it. Where a system only approximates what a part is about, the part is in two
/// problems, and each says which of its answers count.
struct Problem {
  const System* system = nullptr;
  std::vector<Property> properties;
  bool proofs_count = true;
  bool paths_count = true;
  bool depths_count = true;
  /// Only whether its targets can be reached matters, and that is worth no more than a fixed amount of work.
  bool is_survey = false;
  /// Fills in the system and the targets, if the problems before this one leave its questions open.
  std::function<void(Problem&)> complete;
};

/// What is wanted of a question.
struct Request {
  /// For a question that matters only if none of these can be reached. Any path will do for it.
  std::vector<int> premises;
};

/// What gave an answer.
enum class Method { bmc, k_induction, ic3, simulation };

const char* name_of(Method method);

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
  std::vector<int> open_parts;
  bool was_cut_short = false;  ///< Work on it was still to be done at the stop, or was given up for lack of memory.
  bool out_of_memory = false;
  bool met_large_orbit = false;  ///< Some lemma had too many images to be learnt for all names at once.
};

/// Answers the questions, as far as it gets before `stop`. Every proof has been re-checked. Unless it is stopped, the
/// findings are the same every time, apart from `method` and `solver`.
std::vector<SearchResult> search(std::vector<Problem> problems, const std::vector<Request>& requests,
                                 const SearchOptions& options, Scheduler& scheduler, const std::stop_token& stop,
                                 const std::function<void(const std::vector<SearchResult>&)>& on_progress = {});

}  // namespace orcheck::engine
