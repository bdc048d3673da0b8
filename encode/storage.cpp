#include "encode/storage.hpp"

#include <algorithm>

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

}  // namespace

Term Storage::fresh(const Type& scalar) {
  return scalar.kind == Type::Kind::boolean ? system_.terms.fresh_bool() : system_.terms.fresh_int(range_of(scalar));
}

template <class Source>
Symbolic Storage::spread(const Type& type, Source variable_for) {
  if (!type.is_set()) return Symbolic::of(decoded(system_.terms, type, variable_for(type)));
  return set_of_all(system_.terms, type, [&](const Symbolic&) { return variable_for(Type{}); });
}

void Tag::add(const Type& type, const Value& value) {
  if (type.is_set()) {
    for (const Value& member : value.parts) add(type.element(), member);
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
  for (const Value& member : place.type.element().values()) {
    Tag own = tag;
    own.add(place.type.element(), member);
    label_next(own);
  }
}

Stored Storage::add_state(const Type& type, const std::optional<Value>& initial, const std::string& what,
                          const Location& where) {
  require_room(entries_of(type) + std::ssize(system_.state), what, where);
  const auto [number, is_new] = part_numbers_.try_emplace({what, where.file.get(), where.begin}, parts_.size());
  if (is_new) parts_.push_back({what, where});
  Part& part = parts_[number->second];
  Terms& terms = system_.terms;
  Stored place{.type = type, .first_variable = static_cast<int>(system_.state.size())};
  place.value = spread(type, [&](const Type& scalar) {
    part.variables.push_back(static_cast<int>(system_.state.size()));
    const int sort = scalar.kind == Type::Kind::id ? scalar.id_type : -1;
    system_.state.push_back({.term = fresh(scalar), .ordered = scalar.kind == Type::Kind::integer, .sort = sort});
    return system_.state.back().term;
  });
  if (!initial) return place;
  auto variable = system_.state.begin() + place.first_variable;
  if (type.is_set()) {
    for (const Value& member : type.element().values()) {
      (variable++)->initial = std::ranges::binary_search(initial->parts, member) ? 1 : 0;
    }
  } else {
    variable->initial = terms.value(encoded(terms, type, constant(terms, type, *initial).scalar));
  }
  return place;
}

Stored Storage::add_cell(const Variable& variable, int cell) {
  Stored place = add_state(variable.type, variable.initial, "the variable " + variable.name, variable.location);
  Tag own{variable.name};
  // In the order of the keys, which is how a query most often lists the same names.
  Int entries = variable.cell_count;
  for (const Type& key : variable.keys) {
    entries = entries / key.scalar_count();
    own.add(key, {key.scalar_at(Int(cell) / entries % key.scalar_count())});
  }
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
    if (next != system_.state[variable].term) transition.updates.push_back({variable, next});
    ++variable;
  };
  if (place.type.is_set()) {
    const Type& element = place.type.element();
    for (const Value& member : element.values()) update(contains(terms, value, constant(terms, element, member)));
  } else {
    update(encoded(terms, place.type, value.scalar));
  }
}

Symbolic Storage::input(const Type& type, bool is_argument) {
  return spread(type, [&](const Type& scalar) {
    const bool is_name = is_argument && scalar.kind == Type::Kind::id;
    const Pool key{is_name, scalar.kind, scalar.id_type, range_of(scalar).lo, range_of(scalar).hi};
    std::vector<Term>& pool = inputs_[key];
    const std::size_t position = inputs_in_use_[key]++;
    if (position == pool.size()) {
      if (is_name) system_.sorts[scalar.id_type].arguments.push_back(static_cast<int>(system_.inputs.size()));
      pool.push_back(system_.inputs.emplace_back(fresh(scalar)));
      if (scalar.kind == Type::Kind::integer) system_.ordered_inputs.push_back(pool.back());
    }
    return pool[position];
  });
}

Symbolic Storage::private_input(const Type& type, std::vector<Term>& inputs) {
  Symbolic value = placeholder(type, inputs);
  system_.inputs.insert(system_.inputs.end(), inputs.begin(), inputs.end());
  return value;
}

Symbolic Storage::placeholder(const Type& type, std::vector<Term>& variables) {
  return spread(type, [&](const Type& scalar) { return variables.emplace_back(fresh(scalar)); });
}

}  // namespace orcheck::encode
