#pragma once

#include "verify/plan.hpp"
#include "verify/results.hpp"

// What there is to say about a goal that the search has left open.

namespace orcheck::verify {

/// `refund.orch:63`, without the folder.
std::string file_and_line(const Location& location);

OpenCase open_case(const Model& model, const encode::Subgoal& subgoal);

/// The operations and clauses at which it is neither proved nor refuted. There are none for a goal about states.
std::vector<OpenCase> open_cases(const Model& model, const Plan& plan, int question, const engine::SearchResult& found);
/// Names them, and says how many others are proved. It is empty if none is open.
std::string open_cases_text(const std::vector<OpenCase>& open, int all_cases);

/// What the open cases depend on that has no finite monitor, as a sentence, or nothing.
std::string obstacle_text(const Plan& plan, int question, const engine::SearchResult& found);
/// What makes the open cases large, and what a designer can do about it.
std::string advice_text(const Model& model, const Plan& plan, int question, const engine::SearchResult& found);

}  // namespace orcheck::verify
