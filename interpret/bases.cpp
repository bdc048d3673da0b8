#include "interpret/bases.hpp"

#include <algorithm>
#include <iterator>

#include "interpret/search.hpp"
#include "interpret/state_cache.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

bool applies(const View& view, const Rule& rule) {
  if (rule.origin == Rule::Origin::said) return std::ranges::binary_search(view.memory.said, rule.conclusion.atom);
  return holds(view, rule.guard);
}

Closure close_base(const View& view, Base base) {
  const Knowledge& knowledge = view.model.knowledge;
  std::vector<const Rule*> rules;
  for (const Rule& rule : knowledge.rules(base)) {
    if (applies(view, rule)) rules.push_back(&rule);
  }
  return {base == Base::universal ? knowledge.claims.size() : knowledge.items.size(), std::move(rules)};
}

template <typename Wanted>
std::vector<const Rule*> rules_where(const Closure& closure, Wanted wanted) {
  std::vector<const Rule*> rules;
  std::ranges::copy_if(closure.rules(), std::back_inserter(rules), [&](const Rule* rule) { return wanted(*rule); });
  return rules;
}

bool any_holds(const View& view, const std::vector<Proviso>& provisos) {
  return std::ranges::any_of(provisos, [&](const Proviso& proviso) { return holds(view, proviso); });
}

bool extend_context(const View& view, std::vector<Value>& context, std::size_t next,
                    const std::function<bool(const View&)>& wanted) {
  if (next == context.size()) return wanted(under_context(view, context));
  return any_value(view.model.context[next].type, [&](const Value& value) {
    context[next] = value;
    return extend_context(view, context, next + 1, wanted);
  });
}

template <typename Declared>
int instance_of(const Declared& declared, const std::vector<Value>& arguments) {
  const auto found = declared.instances.find(arguments);
  if (found == declared.instances.end()) throw InternalFault("the knowledge layer lacks '" + declared.name + "'");
  return found->second;
}

void insert_sorted(std::vector<int>& values, int value) {
  const auto place = std::ranges::lower_bound(values, value);
  if (place == values.end() || *place != value) values.insert(place, value);
}

}  // namespace

Closure::Closure(std::size_t atoms, std::vector<const Rule*> rules, const std::vector<Literal>& assumed)
    : rules_(std::move(rules)), entries_(2 * atoms) {
  for (const Literal literal : assumed) entries_[position(literal)].held = true;
  // The facts go first, so that a literal that is one is known as one.
  for (const Rule* rule : rules_) {
    if (rule->premises.empty() && !has(rule->conclusion)) entries_[position(rule->conclusion)] = {true, rule};
  }
  for (bool grew = true; grew;) {
    grew = false;
    for (const Rule* rule : rules_) {
      if (has(rule->conclusion) || !std::ranges::all_of(rule->premises, [&](Literal each) { return has(each); })) {
        continue;
      }
      entries_[position(rule->conclusion)] = {true, rule};
      grew = true;
    }
  }
}

Status Closure::status(int atom) const {
  const bool denied = has({atom, true});
  if (has({atom, false})) return denied ? Status::both : Status::positive;
  return denied ? Status::negative : Status::neither;
}

bool holds(const View& view, const Proviso& proviso) {
  Frame frame = proviso.frame;
  return !proviso.condition || holds(view, frame, *proviso.condition);
}

const Closure& base_of(const View& view, Base base) {
  StateCache& cache = cache_of(view);
  if (base != Base::effective) {
    std::optional<Closure>& known = base == Base::universal ? cache.universal : cache.source;
    if (!known) known = close_base(view, base);
    return *known;
  }
  static const std::vector<Value> no_context;
  const std::vector<Value>& context = view.context != nullptr ? *view.context : no_context;
  auto known = cache.effective.find(context);
  if (known == cache.effective.end()) known = cache.effective.emplace(context, close_base(view, base)).first;
  return known->second;
}

Closure consequences(const View& view, const std::vector<Literal>& assumed) {
  return {view.model.knowledge.claims.size(),
          rules_where(base_of(view, Base::universal), [](const Rule& rule) { return !rule.premises.empty(); }),
          assumed};
}

std::optional<int> find_claim(const Model& model, int declared, const std::vector<Value>& arguments) {
  const auto& instances = model.claims[declared].instances;
  const auto found = instances.find(arguments);
  return found == instances.end() ? std::nullopt : std::optional(found->second);
}

int find_item(const Model& model, bool is_item, int declared, const std::vector<Value>& arguments) {
  if (is_item) return instance_of(model.items[declared], arguments);
  return model.knowledge.claims[instance_of(model.claims[declared], arguments)].item;
}

int atom_of(const Model& model, const Expr& query, const std::vector<Value>& arguments) {
  if (query.base == Base::universal) return instance_of(model.claims[query.index], arguments);
  return find_item(model, query.is_item, query.index, arguments);
}

Status status_in(const View& view, Base base, int atom) {
  return atom < 0 ? Status::neither : base_of(view, base).status(atom);
}

bool item_asserts(const View& view, int claim) { return any_holds(view, view.model.knowledge.claims[claim].asserted); }

bool item_supports(const View& view, int claim) {
  return any_holds(view, view.model.knowledge.claims[claim].supported);
}

bool is_used(const View& view, int claim) {
  const int item = view.model.knowledge.claims[claim].item;
  return status_in(view, Base::effective, item) == Status::positive && item_asserts(view, claim);
}

bool is_supported(const View& view, int claim) {
  const int item = view.model.knowledge.claims[claim].item;
  return status_in(view, Base::universal, claim) == Status::positive &&
         status_in(view, Base::source, item) == Status::positive && item_supports(view, claim);
}

bool is_reliable(const View& view, int claim) { return is_used(view, claim) && is_supported(view, claim); }

std::optional<std::vector<Value>> find_context(const View& view, const std::function<bool(const View&)>& wanted) {
  std::vector<Value> context(view.model.context.size());
  if (!extend_context(view, context, 0, wanted)) return std::nullopt;
  return context;
}

Abstraction abstraction_in(const View& view) {
  const std::vector<ItemInstance>& items = view.model.knowledge.items;
  const Closure& source = base_of(view, Base::source);
  std::vector<Literal> meant;
  for (const Rule* rule : source.rules()) {
    if (!rule->premises.empty()) continue;
    for (const int claim : items[rule->conclusion.atom].claims) meant.push_back({claim, rule->conclusion.negated});
  }
  const auto counts = [](const Rule& rule) { return rule.premises.empty() || rule.origin == Rule::Origin::inherited; };
  Abstraction sides{{items.size(), rules_where(source, counts)}, consequences(view, meant)};
  for (int item = 0; item < std::ssize(items); ++item) {
    for (const bool negated : {false, true}) {
      const auto follows = [&](int claim) { return sides.claims.has({claim, negated}); };
      if (sides.items.has({item, negated}) && std::ranges::none_of(items[item].claims, follows)) {
        sides.unbacked.push_back({item, negated});
      }
    }
  }
  return sides;
}

void remember_state(const View& view, Memory& memory) {
  const std::vector<ClaimInstance>& claims = view.model.knowledge.claims;
  // Only a message can be diagnosed, so without one there is nothing to keep states apart for.
  if (claims.empty() || std::ranges::all_of(view.model.events, [](const Event& each) { return each.says.empty(); })) {
    return;
  }
  const Closure& source = base_of(view, Base::source);
  for (int claim = 0; claim < std::ssize(claims); ++claim) {
    if (claims[claim].item >= 0 && source.is_fact({claims[claim].item}) &&
        status_in(view, Base::universal, claim) == Status::positive) {
      insert_sorted(memory.once_sourced, claim);
    }
  }
}

void remember_said(int item, Memory& memory) { insert_sorted(memory.said, item); }

}  // namespace orcheck::interpret
