#pragma once

#include <deque>

#include "engine/certify/refuter.hpp"
#include "engine/portfolio/cluster.hpp"
#include "engine/portfolio/portfolio.hpp"

// The jobs that a search runs side by side. They race to learn *whether* a target can be reached. The path that is
// reported is then found afresh, by work that depends on nothing but the problem, so the race never picks it.

namespace orcheck::engine {

/// `auto` finds a shortest path whenever there is one of up to this many steps.
constexpr int always_shortest = 8;
/// The solver work that a question gets before it first makes way for others.
constexpr std::int64_t first_slice = 20'000;

/// A problem, with what all its workers share.
struct PreparedProblem {
  Problem problem;
  std::optional<Slicer> slicer;
  Writers writers;  ///< For the re-check.
  std::vector<Cluster> clusters;
  std::atomic<bool> has_induction = false;
};

struct SearchContext {
  const SearchOptions& options;
  Portfolio& portfolio;
  Results& results;
  std::deque<PreparedProblem> problems;
};

/// Whom a prover tells how its first round went.
struct FirstRound {
  std::function<void()> on_searched;   ///< Before the re-check, which the search for traces need not wait for.
  std::function<void()> on_left_open;  ///< If the prover goes on.
};

/// Works on a cluster until its properties are settled or given up, and starts the other workers when they are needed.
void run_prover(SearchContext& context, const Cluster& cluster, CaseSolver& cases, const FirstRound& first_round);
void run_bmc(SearchContext& context, const Cluster& cluster);
/// Starts k-induction on the problem, unless that has been done.
void start_induction(SearchContext& context, int problem);

/// Posts the paths and the depth that an engine has found for these properties of the cluster, as far as they count.
void report(SearchContext& context, const Cluster& cluster, std::span<const int> properties, const Engine& engine,
            const EngineResult& result);
/// Starts the work that turns the knowledge that a question has a path into the path to report.
void start_tracing(SearchContext& context, int question);

}  // namespace orcheck::engine
