#pragma once

#include "monitor/partial_evaluator.hpp"

// The parts of a logged run, with their real values.

namespace orcheck::monitor {

/// `"#W12"`, `open`, or `unknown`.
std::string partial_text(const PartialEvaluator& evaluator, const Type& type, const Partial& value);
/// `Open("#W12")`.
std::string subject_text(const PartialEvaluator& evaluator, const std::string& name, const std::vector<Local>& params,
                         const Partials& arguments);
/// `Approve(order: "#W12", .amount >= 2) or Override`.
std::string sought_text(const PartialEvaluator& evaluator, const std::vector<Sought>& pattern);
/// `shop.Lookup(order: "#W12") -> (state: open)`.
std::string logged_step_text(const PartialEvaluator& evaluator, const LoggedStep& step);
/// `at call 3`.
std::string moment_of(const LoggedStep& step);

}  // namespace orcheck::monitor
