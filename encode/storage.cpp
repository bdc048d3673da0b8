#include "encode/storage.hpp"

#include <algorithm>

#include "model/cells.hpp"
#include "support/errors.hpp"

namespace orcheck::encode {
namespace {

/// The codes of a type's symbols may have gaps, and a variable's range has none. So it ends at the highest code, and
/// stands in for those that lie below a gap.
Interval range_of(const Type& type) {
  if (type.kind != Type::Kind::symbol) return type.range;
  const Int highest = std::ranges::max(type.symbols);
  return {highest - std::ssize(type.symbols) + 1, highest};
}

/// Pairs of a variable's value and the code that it stands for, where these differ.
std::vector<std::pair<Int, Int>> stand_ins(const Type& type) {
  std::vector<std::pair<Int, Int>> pairs;
  if (type.kind != Type::Kind::symbol) return pairs;
  std::vector<Int> codes = type.symbols;
  std::ranges::sort(codes);
  Int stored = range_of(type).lo;
  for (const Int code : codes) {
    if (code != stored) pairs.emplace_back(stored, code);
    stored += 1;
  }
  return pairs;
}

Term decoded(Terms& terms, const Type& type, Term variable) {
  if (type.kind != Type::Kind::boolean && type.scalar_count() == 1) return terms.number(type.scalar_at(0));
  Term value = variable;
  for (const auto& [stored, code] : stand_ins(type)) {
    value = terms.ite(terms.is(variable, stored), terms.number(code), value);
  }
  return value;
}

Term encoded(Terms& terms, const Type& type, Term value) {
  if (type.kind == Type::Kind::boolean) return value;
  Term result = terms.clamp(value, range_of(type));
  for (const auto& [stored, code] : stand_ins(type)) {
    result = terms.ite(terms.is(value, code), terms.number(stored), result);
  }
  return result;
}

std::vector<Int> sorts_of(const Terms& terms, const Indices& indices) {
  std::vector<Int> sorts;
  for (const Term index : indices) sorts.emplace_back(terms[index].sort);
  return sorts;
}

}  // namespace

Int value_for(const Type& type, Int stored) {
  const std::vector<std::pair<Int, Int>> pairs = stand_ins(type);
  const auto found = std::ranges::find(pairs, stored, &std::pair<Int, Int>::first);
  return found == pairs.end() ? stored : found->second;
}

Indices indices_of(Terms& terms, const Variable& variable, int cell) {
  Indices indices;
  if (std::ranges::none_of(variable.keys, &Type::is_open)) return indices;
  const std::vector<Value> keys = keys_of(variable, variable.first_cell + cell);
  for (int level = 0; level < std::ssize(keys); ++level) {
    const Type& key = variable.keys[level];
    if (key.is_open() && keys[level].scalar != none_value) indices.push_back(terms.index(key.id_type, level));
  }
  return indices;
}

Term Storage::fresh(const Type& scalar, const Indices& indices) {
  Terms& terms = system_.terms;
  const Term value = scalar.kind == Type::Kind::boolean ? terms.fresh_bool()
                     : scalar.is_open()                 ? terms.fresh_id(scalar.id_type, scalar.has_scalar(none_value))
                                                        : terms.fresh_int(range_of(scalar));
  return indices.empty() ? value : terms.fresh_like(value, sorts_of(terms, indices));
}

template <class Source>
Symbolic Storage::spread(const Type& type, const Indices& indices, Source variable_for) {
  Terms& terms = system_.terms;
  if (!type.is_set()) return Symbolic::of(decoded(terms, type, terms.apply(variable_for(type, indices), indices)));
  return set_of_all(terms, type, [&](const Symbolic& member) {
    Indices own = indices;
    if (terms.is_id(member.scalar)) own.push_back(member.scalar);
    return terms.apply(variable_for(Type{}, own), own);
  });
}

void Tag::add(const Type& type, const Value& value) {
  if (type.is_set()) {
    for (const Value& member : value.parts) add(type.element(), member);
  } else if (type.is_open() && value.scalar != none_value) {
    family += " any";
  } else if (type.kind == Type::Kind::id && value.scalar != none_value) {
    ids.push_back({type.id_type, static_cast<int>(value.scalar.small())});
    family += " #";
  } else {
    family += " " + value.scalar.str();
  }
  family += ';';
}

void Storage::tag(const Stored& place, const Tag& tag) {
  int variable = place.first_variable;
  const auto label_next = [&](const Tag& own) {
    const Label label{families_.try_emplace(own.family, first_family_ + families_.size()).first->second, own.ids};
    system_.labels.emplace(label, variable);
    if (system_.state[variable].label.family < 0) system_.state[variable].label = label;
    ++variable;
  };
  if (!place.type.is_set()) return label_next(tag);
  for (const Value& member : sampled(place.type.element()).values()) {
    Tag own = tag;
    own.add(place.type.element(), member);
    label_next(own);
  }
}

Stored Storage::add_state(const Type& type, const std::optional<Value>& initial, const std::string& what,
                          const Location& where, const Indices& indices) {
  require_room(entries_of(type) + std::ssize(system_.state), what, where);
  const auto [number, is_new] = part_numbers_.try_emplace({what, where.file.get(), where.begin}, parts_.size());
  if (is_new) parts_.push_back({what, where});
  Part& part = parts_[number->second];
  Terms& terms = system_.terms;
  Stored place{.type = type, .first_variable = static_cast<int>(system_.state.size())};
  place.value = spread(type, indices, [&](const Type& scalar, const Indices& own) {
    part.variables.push_back(static_cast<int>(system_.state.size()));
    const int sort = scalar.kind == Type::Kind::id ? scalar.id_type : -1;
    system_.state.push_back(
        {.term = fresh(scalar, own), .ordered = scalar.kind == Type::Kind::integer, .sort = sort, .indices = own});
    return system_.state.back().term;
  });
  if (!initial) return place;
  auto variable = system_.state.begin() + place.first_variable;
  if (type.is_set()) {
    for (const Value& member : sampled(type.element()).values()) {
      (variable++)->initial = std::ranges::binary_search(initial->parts, member) ? 1 : 0;
    }
  } else {
    variable->initial = terms.value(encoded(terms, type, constant(terms, type, *initial).scalar));
  }
  return place;
}

Stored Storage::add_cell(const Variable& variable, int cell) {
  Stored place = add_state(variable.type, variable.initial, "the variable " + variable.name, variable.location,
                           indices_of(system_.terms, variable, cell));
  Tag own{variable.name};
  // In the order of the keys, which is how a query most often lists the same names.
  const std::vector<Value> keys = keys_of(variable, variable.first_cell + cell);
  for (std::size_t level = 0; level < keys.size(); ++level) own.add(variable.keys[level], keys[level]);
  tag(place, own);
  return place;
}

void Storage::store(Transition& transition, const Stored& place, const Symbolic& value) {
  if (value == place.value) return;
  Terms& terms = system_.terms;
  int variable = place.first_variable;
  const auto update = [&](Term next) {
    // Nothing constrains a state, so no update may leave the range of its variable.
    ORCHECK_ASSERT(terms.range(system_.state[variable].term).contains(terms.range(next)));
    if (next != terms.apply(system_.state[variable].term, system_.state[variable].indices))
      transition.updates.push_back({variable, next});
    ++variable;
  };
  if (place.type.is_set()) {
    for (const Symbolic& member : possible_members(terms, place.type)) update(contains(terms, value, member));
  } else {
    update(encoded(terms, place.type, value.scalar));
  }
}

Symbolic Storage::input(const Type& type, bool is_argument, const Indices& indices) {
  return spread(type, indices, [&](const Type& scalar, const Indices& own) {
    const bool is_name = is_argument && scalar.kind == Type::Kind::id;
    const Pool key{
        is_name, scalar.kind, scalar.id_type, range_of(scalar).lo, range_of(scalar).hi, sorts_of(system_.terms, own)};
    std::vector<Term>& pool = inputs_[key];
    const std::size_t position = inputs_in_use_[key]++;
    if (position == pool.size()) {
      if (is_name) system_.sorts[scalar.id_type].arguments.push_back(static_cast<int>(system_.inputs.size()));
      pool.push_back(system_.inputs.emplace_back(fresh(scalar, own)));
      if (scalar.kind == Type::Kind::integer) system_.ordered_inputs.push_back(pool.back());
    }
    return pool[position];
  });
}

Symbolic Storage::private_input(const Type& type, std::vector<Term>& inputs, const Indices& indices) {
  Symbolic value = placeholder(type, inputs, indices);
  system_.inputs.insert(system_.inputs.end(), inputs.begin(), inputs.end());
  return value;
}

Symbolic Storage::placeholder(const Type& type, std::vector<Term>& variables, const Indices& indices) {
  return spread(type, indices,
                [&](const Type& scalar, const Indices& own) { return variables.emplace_back(fresh(scalar, own)); });
}

}  // namespace orcheck::encode
