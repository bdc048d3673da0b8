// The `expect` lines.

#include <fmt/format.h>

#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"
#include "model/sites.hpp"
#include "model/spelling.hpp"

namespace orcheck::frontend {
namespace {

KnownFlaw flaw_at(const Model& model, const Goal& goal, const Node& site, Diagnostics& diagnostics) {
  if (!goal.is_about_steps()) {
    diagnostics.fail(site.location, fmt::format("'{}' is about states, so it fails at no operation", goal.name),
                     "give it a line of its own, without 'at'");
  }
  const std::string_view operation = site[0].text;
  const bool has_clause = site.children.size() > 1;
  const std::string_view written = site.last().text;
  const std::string_view clause = site.last().kind == Syntax::string ? written.substr(1, written.size() - 2) : written;

  KnownFlaw flaw{site.location, has_clause ? fmt::format("{}.{}", operation, clause) : std::string(operation)};
  const std::vector<NamedSite> all = sites_of(model, goal.kind);
  std::vector<std::string_view> operations;
  std::vector<std::string> clauses;
  for (const NamedSite& named : all) {
    operations.emplace_back(named.operation);
    if (named.operation != operation) continue;
    if (!named.clause.empty()) clauses.push_back(named.name());
    if (has_clause && named.clause == clause) flaw.sites.push_back(named.site);
    if (!has_clause && (flaw.sites.empty() || flaw.sites.back().subject != named.site.subject))
      flaw.sites.push_back({named.site.subject});
  }
  if (!flaw.sites.empty()) return flaw;
  if (std::ranges::count(operations, operation) == 0) {
    diagnostics.fail(site[0].location, fmt::format("nothing named '{}' is subject to {}", operation, goal.name),
                     did_you_mean(operation, operations));
  }
  diagnostics.fail(site.last().location,
                   fmt::format("{} has no clause '{}' at which {} can fail", operation, clause, goal.name),
                   clauses.empty() ? "name the operation alone" : "it has " + joined(clauses));
}

}  // namespace

bool Resolver::expectation_applies(const Node& node) {
  const Node* when = node.find(Syntax::guard);
  if (when == nullptr) return true;
  const auto frame = enter({}, "expect");
  const Folded folded = constant((*when)[0], "the condition of an 'expect'");
  if (!is_boolean(folded.type) || folded.value.is_none())
    fail((*when)[0].location, fmt::format("expected a condition, but this is {}", describe(folded.type)));
  return folded.value.scalar != 0;
}

void Resolver::resolve_expectation(const Node& node) {
  bool applies = false;
  attempt([&] { applies = expectation_applies(node); });
  // With a mistake elsewhere, a clause may only seem to be missing.
  const bool is_whole = diagnostics_.empty();
  std::vector<std::string_view> known = names_up_to(Goal::Kind::ranges);
  for (const auto& property : properties_) known.push_back(property.first);

  for (const Node& name : node[0].children) {
    const auto goal = std::ranges::find(model_.goals, name.text, &Goal::name);
    const bool out_of_scope = model_.scope == Scope::any && (properties_.contains(name.text) || name.text == "ranges");
    if (std::ranges::count(known, name.text) == 0) {
      diagnostics_.report(name.location, fmt::format("there is no obligation or property named '{}'", name.text),
                          did_you_mean(name.text, known));
    } else if (goal != model_.goals.end() && is_whole) {
      std::vector<KnownFlaw> flaws;
      for (const Node* site : node.all(Syntax::site))
        attempt([&] { flaws.push_back(flaw_at(model_, *goal, *site, diagnostics_)); });
      if (flaws.empty()) flaws.push_back({name.location});
      if (applies) std::ranges::move(flaws, std::back_inserter(goal->known_flaws));
    } else if (applies && !out_of_scope && diagnostics_.empty()) {
      diagnostics_.report(name.location,
                          fmt::format("'{}' cannot be refuted: nothing in this model is subject to it", name.text));
    }
  }
}

}  // namespace orcheck::frontend
