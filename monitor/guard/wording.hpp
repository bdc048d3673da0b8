#pragma once

#include "monitor/guard/live_run.hpp"

namespace orcheck::monitor::guard {

std::string cause_text(const Model& model, Unknown unknown);
std::string fault_text(const Model& model, const Statement& store);

/// For the agent: the clause, why it fails, its comment, and what to do.
std::string violation_text(const LiveRun& run, const LoggedStep& attempt, const Violation& violation);
Answer rejection_of(const Message& call, const std::string& reason, const std::string& why);
/// For a person. `subjects` are the authorities that a yes grants, with their arguments.
std::string question_text(const Message& call, const std::vector<std::string>& subjects, const std::string& doc);

/// The clause of the operation's policy that a violation is about, if there is one.
const Clause* clause_of(const Event& operation, const Violation& violation);
/// Spells out the characters that could hide or reorder text.
std::string visible(std::string_view text);

}  // namespace orcheck::monitor::guard
