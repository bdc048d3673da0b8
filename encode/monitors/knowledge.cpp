#include "encode/monitors/knowledge.hpp"

#include "encode/bases.hpp"

namespace orcheck::encode {

Stored KnowledgeMonitors::flag(const std::string& what, const Declaration& about, const std::vector<Local>& params,
                               const std::vector<Value>& args) {
  Tag tag{what + about.name};
  Stored place = storage_.add_state(Type{}, Value{}, tag.family, about.location);
  for (std::size_t index = 0; index < args.size(); ++index) tag.add(params[index].type, args[index]);
  storage_.tag(place, tag);
  return place;
}

Term KnowledgeMonitors::said(int item) {
  if (!said_.contains(item)) {
    const std::string what = "what has been said of ";
    const ItemInstance& instance = model_.knowledge.items[item];
    if (instance.item >= 0) {
      const Item& declared = model_.items[instance.item];
      said_.emplace(item, flag(what, declared, declared.params, instance.args));
    } else {
      const ClaimInstance& meant = model_.knowledge.claims[instance.claims.front()];
      const Claim& declared = model_.claims[meant.claim];
      said_.emplace(item, flag(what, declared, declared.params, meant.args));
    }
  }
  return said_.at(item).value.scalar;
}

Term KnowledgeMonitors::was_sourced(int claim) {
  if (!sourced_.contains(claim)) {
    const ClaimInstance& instance = model_.knowledge.claims[claim];
    const Claim& declared = model_.claims[instance.claim];
    sourced_.emplace(claim, flag("the past sources of ", declared, declared.params, instance.args));
  }
  return sourced_.at(claim).value.scalar;
}

void KnowledgeMonitors::prepare(const ExpressionEncoder& encoder) {
  if (sourced_.empty()) return;
  Terms& terms = encoder.ctx().terms;
  Bases bases(encoder);
  const Literals facts = bases.facts(Base::source);
  for (const auto& [claim, place] : sourced_) {
    const Term sourced = facts[{encoder.ctx().model.knowledge.claims[claim].item}];
    const Term now = terms.and_of(sourced, bases.has_status(Base::universal, claim, Status::positive));
    next_sourced_[claim] = terms.or_of(place.value.scalar, now);
  }
}

void KnowledgeMonitors::update(const ExpressionEncoder& encoder, Transition& transition, const Recording& recording) {
  Terms& terms = encoder.ctx().terms;
  for (const auto& [claim, place] : sourced_) storage_.store(transition, place, Symbolic::of(next_sourced_.at(claim)));
  if (recording.happens == false_term) return;
  for (const auto& [item, says] : denotation_of(encoder, recording.occurrence).items) {
    const auto place = said_.find(item);
    if (place == said_.end()) continue;
    const Term next = terms.or_of(place->second.value.scalar, terms.and_of(recording.happens, says));
    storage_.store(transition, place->second, Symbolic::of(next));
  }
}

}  // namespace orcheck::encode
