#include "model/sites.hpp"

#include <set>
#include <span>
#include <sstream>

#include "model/spelling.hpp"
#include "support/errors.hpp"
#include "support/letters.hpp"

namespace orcheck::inline model {
namespace {

void add_statements(const Block& block, Statement::Kind kind, std::vector<const Statement*>& found) {
  for (const Statement& statement : block) {
    if (statement.kind == kind) found.push_back(&statement);
    for (const Block& inner : statement.blocks) add_statements(inner, kind, found);
  }
}

std::string name_or_keyword(const std::string& name, const Location& clause) {
  const std::string_view text = clause.text().substr(clause.text().find_first_not_of("~ "));
  return !name.empty() ? name : std::string(text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_")));
}

std::string clause_name(const Model& model, const Clause& clause) {
  if (clause.kind == Clause::Kind::requires_claim) return model.claims[clause.subject.index].name;
  if (clause.kind == Clause::Kind::needs) return model.authorities[clause.subject.index].name;
  return name_or_keyword(clause.name, clause.location);
}

std::string clause_name(const Model& model, const Reason& reason) {
  switch (reason.kind) {
    case ReasonKind::missing_claim:
    case ReasonKind::stale_witness:
    case ReasonKind::reliance_failure: return model.claims[reason.subject.index].name;
    case ReasonKind::missing_authority: return model.authorities[reason.subject.index].name;
    case ReasonKind::unmet: return reason.clause;
    case ReasonKind::forbidden_actuation:
    case ReasonKind::invalid_message: break;
  }
  return name_of(reason.kind);
}

void add_sites(const Model& model, const Event& operation, Goal::Kind obligation, std::vector<NamedSite>& sites) {
  using enum Goal::Kind;
  const auto add = [&](const Location& clause, std::string name) {
    sites.push_back({{operation.location, clause}, operation.name, std::move(name)});
  };
  const auto add_clauses = [&](bool allow) {
    for (const Clause& clause : operation.policy) {
      if ((clause.kind == Clause::Kind::allow) == allow) add(clause.location, clause_name(model, clause));
    }
  };
  const auto add_named = [&](const auto& lines) {
    for (const auto& line : lines) add(line.location, name_or_keyword(line.name, line.location));
  };
  switch (obligation) {
    case acceptance_adequacy:
    case enforcement: add_clauses(true); return add_named(model.cat.checks);
    case accept_soundness:
      add_clauses(false);
      if (!operation.says.empty()) add(operation.says.front().location, "says");
      return;
    case reject_soundness:
      for (const Statement* reject : verdicts_of(operation, Statement::Kind::reject))
        add(reject->location, clause_name(model, reject->reason));
      return;
    case interface:
      add_named(operation.records);
      if (operation.kind == Event::Kind::read) add(operation.location, "read");
      return;
    case conformance: return add_named(operation.ensures);
    case totality:
    case diagnostic_coherence:
    case denotation: return add({}, "");
    default: throw InternalFault("only a listed obligation about steps is narrowed");
  }
}

std::string on_one_line(const Location& location) {
  std::istringstream words{std::string(location.text())};
  std::string line;
  for (std::string word; words >> word;) line += (line.empty() ? "" : " ") + word;
  return line;
}

/// The lines of one label are one clause. Others that would share a name go by their text.
void tell_apart(const Event& operation, std::span<NamedSite> sites) {
  std::map<std::string, std::set<std::string>> texts;
  for (const NamedSite& named : sites) {
    const auto is_it = [&](const Declaration& line) {
      return line.location == named.site.clause && !line.name.empty();
    };
    if (named.site.clause.file && std::ranges::none_of(operation.policy, is_it) &&
        std::ranges::none_of(operation.records, is_it) && std::ranges::none_of(operation.ensures, is_it))
      texts[named.clause].insert(on_one_line(named.site.clause));
  }
  for (NamedSite& named : sites) {
    if (texts[named.clause].size() > 1) named.clause = on_one_line(named.site.clause);
  }
}

}  // namespace

std::string NamedSite::name() const {
  if (clause.empty()) return operation;
  const bool is_word = std::ranges::all_of(clause, is_word_part);
  return operation + (is_word ? "." + clause : ".\"" + clause + "\"");
}

const Location& location_of(const Model& model, const Action& action) {
  return action.location.file || action.event < 0 ? action.location : model.events[action.event].location;
}

std::vector<NamedSite> sites_of(const Model& model, Goal::Kind obligation) {
  std::vector<NamedSite> sites;
  if (obligation == Goal::Kind::ranges) {
    for (const Action& action : model.actions) {
      if (action.kind != Action::Kind::wait) sites.push_back({{location_of(model, action)}, action.name});
    }
    return sites;
  }
  for (const Event& event : model.events) {
    const std::size_t first = sites.size();
    if (event.is_operation()) add_sites(model, event, obligation, sites);
    tell_apart(event, std::span(sites).subspan(first));
  }
  return sites;
}

Goal narrowed(Goal obligation, const GoalSite& site) {
  obligation.only_at = site;
  obligation.known_flaws.clear();
  return obligation;
}

std::vector<Goal> narrowed(const Goal& obligation, const std::vector<NamedSite>& sites) {
  std::vector<Goal> goals;
  goals.reserve(sites.size());
  for (const NamedSite& named : sites) goals.push_back(narrowed(obligation, named.site));
  return goals;
}

std::vector<const Statement*> verdicts_of(const Event& operation, Statement::Kind kind) {
  std::vector<const Statement*> found;
  if (operation.check) add_statements(operation.check->body, kind, found);
  return found;
}

}  // namespace orcheck::inline model
