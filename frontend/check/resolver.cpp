#include "frontend/check/resolver.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/check/build.hpp"
#include "frontend/check/log_resolver.hpp"
#include "frontend/check/types.hpp"
#include "model/spelling.hpp"

namespace orcheck::frontend {
namespace {

/// Everything that walks the model is recursive, and follows a definition into its body.
constexpr int deepest_expression = 1000;

const auto obligation_names = names_up_to(Goal::Kind::ranges);

}  // namespace

const Node& head(const Node& node) { return node.kind == Syntax::name || node.children.empty() ? node : head(node[0]); }

Declaration declaration_of(const Node& node) { return {std::string(node.name().text), node.doc, node.name().location}; }

Declaration declaration_of_clause(const Node& node) {
  const Node* label = node.find(Syntax::label);
  return {std::string(label != nullptr ? label->text : ""), node.doc, node.location};
}

std::vector<Local> locals_of(const std::vector<Binding>& bindings) {
  std::vector<Local> locals;
  for (const Binding& binding : bindings) locals.push_back(binding.local);
  return locals;
}

Resolver::Resolver(const LoadOptions& options, Diagnostics& diagnostics)
    : options_(options), diagnostics_(diagnostics), names_(diagnostics), frame_{Narrowing(model_, definition_types_)} {
  model_.scope = options.scope;
  for (const std::string_view name : names_up_to(Status::neither)) {
    symbols_.push_back(&names_.declare(
        {.kind = Global::Kind::symbol, .name = name, .index = static_cast<int>(model_.symbols.size())}));
    model_.symbols.emplace_back(name);
  }
  if (options.numbered_like != nullptr) {
    model_.symbols = options.numbered_like->symbols;
    model_.id_types = options.numbered_like->id_types;
    symbols_.resize(model_.symbols.size());
  }
}

Model Resolver::resolve(const std::vector<Node>& declarations) {
  hides_id_ = std::ranges::any_of(declarations, [](const Node& node) {
    return (node.kind == Syntax::type || node.kind == Syntax::enumeration || node.kind == Syntax::record) &&
           node.name().text == "id";
  });
  for (const Node& node : declarations) declare(node);
  // The type of strings may be added while another is being resolved.
  model_.id_types.reserve(model_.id_types.size() + 1);
  declare_rejections(declarations);
  declare_actions();
  check_defines();
  check_sizes();
  knowledge_.claims.resize(model_.claims.size());
  knowledge_.items.resize(model_.items.size());

  for (auto& part : context_) attempt([&] { require(part.second, part.second.location); });
  for (Global& global : names_.all()) attempt([&] { require(global, global.location); });
  for (Global& global : names_.all()) {
    if (global.state != Global::State::done) continue;
    if (global.kind == Global::Kind::variable) attempt([&] { resolve_initial_value(global); });
    if (global.kind == Global::Kind::event) resolve_event(global);
    if (global.kind == Global::Kind::claim) resolve_claim(global);
    if (global.kind == Global::Kind::item) resolve_item(global);
  }
  for (const ActionSource& source : action_sources_) {
    Action dropped;
    resolve_action(source, source.index >= 0 ? model_.actions[source.index] : dropped);
  }
  // A check may name the clauses of any policy.
  std::stable_partition(members_.begin(), members_.end(),
                        [](const Member& member) { return member.node->kind == Syntax::policy; });
  for (const Member& member : members_) resolve_member(member);

  finish_clock();
  attempt([&] { count_fresh_strings(); });
  // Spelling out what has a mistake in it would report false ones.
  if (diagnostics_.empty()) {
    attempt([&] { ground_knowledge(knowledge_, model_, diagnostics_); });
    model_.written_knowledge = std::make_shared<const WrittenKnowledge>(knowledge_);
    model_.cat = expand_cat(cat_files_, given_to_cat(), Sources(options_.revision, options_.cache), diagnostics_);
  }

  model_.log = resolve_log(declarations, model_, names_, diagnostics_);
  list_goals();
  list_side_goals();
  for (const Member& member : members_) {
    if (member.node->kind == Syntax::expectation) resolve_expectation(*member.node);
  }
  mark_sizing_constants();
  return std::move(model_);
}

Temporarily<Resolver::Frame> Resolver::enter(Site site, std::string_view declaration, std::vector<Binding> locals) {
  return {frame_, Frame{Narrowing(model_, definition_types_), site, std::move(locals), 0, declaration}};
}

Temporarily<int> Resolver::deeper(int levels, const Location& place) {
  if (depth_ + levels > deepest_expression) {
    fail(place, fmt::format("this is nested too deeply, with all that it is made from: the limit is {} levels",
                            deepest_expression));
  }
  deepest_ = std::max(deepest_, depth_ + levels);
  return {depth_, depth_ + levels};
}

void Resolver::require(Global& global, const Location& needed_at) {
  using State = Global::State;
  if (global.state == State::in_progress) {
    fail(needed_at, fmt::format("'{}' is defined in terms of itself", global.name),
         fmt::format("{} cannot be recursive", frontend::describe(global)));
  }
  if (global.state == State::waiting) {
    const auto level = deeper(1, needed_at);
    const Temporarily deepest(deepest_, depth_);
    const auto frame = enter({}, global.name);
    global.state = State::in_progress;
    global.state = attempt([&] { resolve_global(global); }) ? State::done : State::failed;
    global.depth = deepest_ - depth_;
    global.uses = std::move(frame_.uses);
    global.mentions = std::move(frame_.mentions);
  }
  if (global.state == State::failed) throw Abandoned{};
}

/// As much as the users of a name need to know. The rest of an event, a variable or a claim may refer to itself.
void Resolver::resolve_global(Global& global) {
  switch (global.kind) {
    case Global::Kind::type: return resolve_type(global);
    case Global::Kind::constant: return resolve_constant(global);
    case Global::Kind::definition: return resolve_definition(global);
    case Global::Kind::variable: return resolve_variable(global);
    case Global::Kind::event: return resolve_fields(global);
    case Global::Kind::events: return resolve_events_name(global);
    case Global::Kind::authority: return resolve_authority(global);
    case Global::Kind::claim:
      model_.claims[global.index].params = declare_params(global.node->find(Syntax::params));
      global.params = frame_.locals;
      return;
    case Global::Kind::item:
      model_.items[global.index].params = declare_params(global.node->find(Syntax::params));
      global.params = frame_.locals;
      return;
    case Global::Kind::context: return resolve_context(global);
    case Global::Kind::component:
    case Global::Kind::symbol: return;
  }
}

void Resolver::resolve_member(const Member& member) {
  const Node& node = *member.node;
  switch (node.kind) {
    case Syntax::initially: {
      const auto frame = enter({Site::Kind::observer}, "initially");
      model_.initially.push_back({declaration_of_clause(node), assumed(node[0])});
      return;
    }
    case Syntax::property: return resolve_property(node);
    case Syntax::base: return resolve_base(node);
    case Syntax::cat: return cat_files_.push_back(node[0].location);
    case Syntax::relation: attempt([&] { resolve_relation(node); }); return;
    case Syntax::handler:
      for (const Node* match : node.all(Syntax::match)) {
        attempt([&] {
          for (const Global* event : events_named(*match, "on", member.owner == Owner::safeguard))
            resolve_handler(node, *match, *event, member.owner);
        });
      }
      return;
    case Syntax::check:
      for (const Node& name : node[0].children) {
        attempt([&] {
          for (const Global* operation : events_named(name, "check")) resolve_check(node, *operation);
        });
      }
      return;
    case Syntax::policy:
      for (const Node& name : node[0].children) {
        has_stray_policy_ |= !attempt([&] {
          for (const Global* operation : events_named(name, "policy")) resolve_policy(node, *operation);
        });
      }
      return;
    default: return;
  }
}

void Resolver::resolve_property(const Node& node) {
  const Node& name = node.name();
  if (std::ranges::count(obligation_names, name.text) > 0) {
    diagnostics_.report(name.location, fmt::format("'{}' is the name of a built-in obligation", name.text),
                        "give the property another name");
  } else if (const auto [first, is_new] = properties_.emplace(name.text, name.location); !is_new) {
    diagnostics_.report(name.location, fmt::format("there is already a property named '{}'", name.text),
                        fmt::format("the first is at {}", line_reference(first->second)));
  }

  const auto frame = enter({.kind = Site::Kind::observer, .is_property = true}, name.text);
  Goal goal{declaration_of(node), node.text == "invariant"   ? Goal::Kind::invariant
                                  : node.text == "reachable" ? Goal::Kind::reachable
                                                             : Goal::Kind::progress};
  goal.params = declare_params(node.find(Syntax::params));
  const bool has_response = goal.kind == Goal::Kind::progress;
  asks_enabled_ |= has_response;
  attempt([&] { goal.condition = condition(node[node.children.size() - (has_response ? 2 : 1)]); });
  attempt([&] { goal.response = has_response ? condition(node.last()) : make_true(); });
  if (model_.scope == Scope::system) model_.goals.push_back(std::move(goal));
}

void Resolver::list_goals() {
  bool allow = !cat_files_.empty();
  bool says = false;
  bool check = false;
  bool records = false;
  bool ensures = false;
  for (const Event& event : model_.events) {
    allow |= std::ranges::count(event.policy, Clause::Kind::allow, &Clause::kind) > 0;
    says |= !event.says.empty();
    check |= event.check.has_value();
    records |= !event.records.empty();
    ensures |= !event.ensures.empty();
  }
  const std::pair<Goal::Kind, bool> listed[] = {
      {Goal::Kind::acceptance_adequacy, allow},
      {Goal::Kind::accept_soundness, !clause_names_.empty()},
      {Goal::Kind::reject_soundness, check},
      {Goal::Kind::totality, check},
      {Goal::Kind::diagnostic_coherence, sections_.contains("spec")},
      {Goal::Kind::enforcement, allow},
      {Goal::Kind::interface, sections_.contains("service") || records},
      {Goal::Kind::conformance, ensures},
      {Goal::Kind::denotation, says},
      {Goal::Kind::abstraction, !model_.items.empty()},
      {Goal::Kind::ranges, model_.scope == Scope::system},
  };
  auto before = model_.goals.begin();
  for (const auto& [kind, is_listed] : listed) {
    if (!is_listed) continue;
    const std::string name(obligation_names[static_cast<int>(kind)]);
    before = model_.goals.insert(before, Goal{{name}, kind, {}, make_true(), make_true()}) + 1;
  }
}

void Resolver::list_side_goals() {
  if (gives_unmet_)
    model_.side_goals.push_back({{"completeness"}, Goal::Kind::completeness, {}, make_true(), make_true()});
  for (int index = 0; index < std::ssize(model_.cat.flags); ++index) {
    const CatCheck& flag = model_.cat.flags[index];
    model_.side_goals.push_back(
        {{flag.name, "", flag.location}, Goal::Kind::flag, {}, make_true(), make_true(), index});
  }
}

void Resolver::fail(const Location& place, std::string message, std::string hint) {
  diagnostics_.fail(place, std::move(message), std::move(hint));
}

std::string Resolver::describe(const Type& type) const { return frontend::describe(model_, type); }

}  // namespace orcheck::frontend
