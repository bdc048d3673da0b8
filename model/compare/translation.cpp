#include "model/compare/translation.hpp"

#include <numeric>
#include <utility>

#include "model/cells.hpp"

namespace orcheck::inline model {
namespace {

template <class Named>
std::vector<int> by_name(const std::vector<Named>& before, const std::vector<Named>& now) {
  std::map<std::string_view, int> positions;
  for (const Named& each : now) positions.emplace(each.name, static_cast<int>(positions.size()));
  std::vector<int> found;
  found.reserve(before.size());
  for (const Named& each : before) found.push_back(positions.contains(each.name) ? positions[each.name] : -1);
  return found;
}

}  // namespace

Translation::Translation(const Model& old_model, const Model& new_model)
    : old_(old_model),
      new_(new_model),
      definitions_(new_.definitions),
      authorities_(new_.authorities),
      claims_(new_.claims),
      variables_(by_name(old_.variables, new_.variables)),
      events_(by_name(old_.events, new_.events)) {
  pair_variables();
  fields_.resize(events_.size());
  for (std::size_t index = 0; index < events_.size(); ++index) {
    if (events_[index] >= 0) fields_[index] = by_name(old_.events[index].fields, new_.events[events_[index]].fields);
  }
}

const Model& Translation::host() {
  Model& host = host_ ? *host_ : host_.emplace(new_);
  host.symbols = old_.symbols;
  host.id_types = old_.id_types;
  host.definitions = definitions_;
  host.authorities = authorities_;
  host.claims = claims_;
  return host;
}

void Translation::pair_variables() {
  std::vector<int> taken = by_name(new_.variables, old_.variables);
  for (int index = 0; index < std::ssize(variables_); ++index) {
    for (int other = 0; variables_[index] < 0 && other < std::ssize(taken); ++other) {
      if (taken[other] >= 0 || !same(old_.variables[index], new_.variables[other])) continue;
      variables_[index] = other;
      taken[other] = index;
    }
  }
}

std::optional<std::vector<int>> Translation::slots_of(const std::vector<Local>& before, const std::vector<Local>& now) {
  if (before.size() != now.size()) return std::nullopt;
  std::vector<int> slots = by_name(before, now);
  if (std::ranges::count(slots, -1) > 0) std::iota(slots.begin(), slots.end(), 0);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (!same(before[slot].type, now[slots[slot]].type)) return std::nullopt;
  }
  return slots;
}

bool Translation::attempt(const std::vector<int>& slots, const std::function<void()>& work) {
  std::vector<int> outer = std::exchange(slots_, slots);
  bool fits = true;
  try {
    work();
  } catch (const Misfit&) {
    fits = false;
  }
  slots_ = std::move(outer);
  return fits;
}

int Translation::found(int index) { return index >= 0 ? index : throw Misfit{}; }

template <class Declared>
int Translation::carry(const Declared& declared, std::vector<Declared>& hosts,
                       const std::function<void(Declared&)>& move_lines) {
  const auto [entry, is_new] = carried_.try_emplace(declared.name);
  Carried& carried = entry->second;
  const int before = wider_reads_;
  if (Declared copy; is_new && attempt({}, [&] { move_lines(copy = declared); })) {
    carried = {position_of(hosts, declared.name), wider_reads_ != before};
    if (carried.index < 0 || !same(copy, hosts[carried.index])) {
      carried.index = static_cast<int>(hosts.size());
      hosts.push_back(std::move(copy));
    }
  }
  wider_reads_ += carried.reads_wider ? 1 : 0;
  return found(carried.index);
}

int Translation::definition(int index) {
  return carry<Definition>(old_.definitions[index], definitions_, [this](Definition& copy) { move(copy.body); });
}

int Translation::authority(int index) {
  return carry<Authority>(old_.authorities[index], authorities_, [this](Authority& copy) {
    if (copy.granted_when) move(*copy.granted_when);
    move(copy.granted_by);
    move(copy.revoked_by);
  });
}

/// What belongs to the knowledge layer cannot be carried over alone, so it goes by name.
int Translation::claim(int index, bool is_item) {
  const auto namesake = [](const auto& declared, const auto& hosts) {
    const int position = found(position_of(hosts, declared.name));
    return found(same(declared.params, hosts[position].params) && !hosts[position].instances.empty() ? position : -1);
  };
  if (is_item) return namesake(old_.items[index], new_.items);
  if (!old_.claims[index].instances.empty()) return namesake(old_.claims[index], new_.claims);
  return carry<Claim>(old_.claims[index], claims_, [this](Claim& copy) { move(copy); });
}

void Translation::move(Claim& claim) {
  if (claim.holds_when) move(*claim.holds_when);
  move(claim.witnessed_by);
  move(claim.invalidated_by);
}

/// Keys, arguments and operands must stay within their types.
void Translation::move_exact(std::vector<Expr>& exprs) {
  const int before = wider_reads_;
  move(exprs);
  if (wider_reads_ != before) throw Misfit{};
}

void Translation::move_variable(Expr& expr) {
  const Variable& before = old_.variables[expr.index];
  expr.index = found(variables_[expr.index]);
  const Variable& now = new_.variables[expr.index];
  if (!have_same_shape(before.type, now.type) || !std::ranges::equal(now.keys, before.keys, includes)) throw Misfit{};
  if (includes(before.type, now.type)) return;
  // What reads a value that cannot be none does not narrow it.
  if (!before.type.is_nominal() &&
      (before.type.optional != now.type.optional || (!before.type.is_scalar() && !before.type.is_set())))
    throw Misfit{};
  ++wider_reads_;
  expr.type = now.type;
}

void Translation::move(Expr& expr) {
  using enum Expr::Op;
  const auto is_among = [&](std::initializer_list<Expr::Op> ops) { return std::ranges::count(ops, expr.op) > 0; };
  const bool is_of_claim = is_among({current, stale, reliable, status, diagnosed});
  is_of_claim || is_among({variable, proposed, call, granted}) || (expr.binder && expr.collection() != nullptr)
      ? move_exact(expr.args)
      : move(expr.args);
  move(expr.pattern);
  move(expr.since);
  if (expr.op == local && expr.index < std::ssize(slots_)) expr.index = slots_[expr.index];
  if (is_among({variable, proposed})) move_variable(expr);
  if (expr.op == context) expr.index = found(position_of(new_.context, old_.context[expr.index].name));
  if (expr.op == call) expr.index = definition(expr.index);
  if (expr.op == granted) expr.index = authority(expr.index);
  if (is_of_claim) expr.index = claim(expr.index, expr.is_item);
  if (expr.op != enabled) return;
  expr.actions = actions_named(new_, expr.actions_name);
  if (expr.actions.empty() && expr.actions_name != "orchestrator") found(position_of(new_.events, expr.actions_name));
}

void Translation::move(Match& match) {
  const std::vector<int>& fields = fields_[match.event];
  match.event = found(events_[match.event]);
  if (match.value_field >= 0) match.value_field = fields[match.value_field];
  const int before = wider_reads_;
  for (Test& test : match.tests) {
    test.field = fields[test.field];
    move(test.operand);
  }
  if (wider_reads_ != before) throw Misfit{};
}

void Translation::move(Place& place) {
  move_exact(place.keys);
  if (place.is_result) {
    place.index = slots_[place.index];
    return;
  }
  Expr read{.index = place.index};
  move_variable(read);
  place.index = read.index;
}

void Translation::move(Block& block) {
  std::erase_if(block, [&](const Statement& statement) {
    return statement.stores() && !statement.place.is_result && variables_[statement.place.index] < 0;
  });
  for (Statement& statement : block) {
    if (statement.stores()) move(statement.place);
    const int before = wider_reads_;
    move(statement.value);
    if ((statement.kind == Statement::Kind::let || statement.has_collection) && wider_reads_ != before) throw Misfit{};
    move(statement.blocks);
    statement.reason = {statement.reason.kind};
  }
}

void Translation::move(Handler& handler) {
  move(handler.guard);
  move(handler.body);
}

void Translation::move(Behaviour& behaviour) {
  if (behaviour.event >= 0) behaviour.event = found(events_[behaviour.event]);
  for (Local& field : behaviour.fields) field.slot = slots_[field.slot];
  std::ranges::sort(behaviour.fields, {}, &Local::slot);
  move(behaviour.guards);
  move(behaviour.body);
  move(behaviour.reaction);
  move(behaviour.otherwise);
}

void Translation::move(Loop& loop) {
  const int before = wider_reads_;
  if (loop.over) move(*loop.over);
  if (wider_reads_ != before) throw Misfit{};
}

void Translation::move(Clause& clause) {
  move(clause.loops);
  move(clause.condition);
  move(clause.places);
  move_exact(clause.subject.args);
  if (clause.kind == Clause::Kind::requires_claim) clause.subject.index = claim(clause.subject.index);
  if (clause.kind == Clause::Kind::needs) clause.subject.index = authority(clause.subject.index);
}

void Translation::move(Saying& saying) {
  move(saying.loops);
  move(saying.guard);
  if (!saying.item) return;
  move_exact(saying.item->args);
  saying.item->index = claim(saying.item->index, saying.item->is_item);
}

}  // namespace orcheck::inline model
