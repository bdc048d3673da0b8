#include "encode/storage.hpp"

#include <algorithm>

#include "model/cells.hpp"
#include "model/strings/strings.hpp"
#include "support/errors.hpp"

namespace orcheck::encode {
namespace {

/// No type is nested more deeply.
constexpr int most_levels = 1000;

/// The codes of a type's symbols may have gaps, and a variable's range has none. So it ends at the highest code, and
/// stands in for those that lie below a gap.
Interval range_of(const Type& type) {
  if (type.kind != Type::Kind::symbol) return code_range(type);
  const Int highest = code_range(type).hi;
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
    if (code_of(code) != stored) pairs.emplace_back(stored, code_of(code));
    stored += 1;
  }
  return pairs;
}

Term decoded(Terms& terms, const Type& type, Term variable) {
  if (type.kind != Type::Kind::boolean && type.scalar_count() == 1) return terms.number(code_of(type.scalar_at(0)));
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
  const Int code = found == pairs.end() ? stored : found->second;
  return type.is_nominal() && code == none_code ? none_value : code;
}

Symbolic key_representative(Terms& terms, const Type& type, const Value& key, int level) {
  return representative(terms, type, key,
                        [&](int sort, int position) { return terms.index(sort, level + position * most_levels); });
}

int level_of(const Terms& terms, Term index) { return static_cast<int>(terms[index].value.small() % most_levels); }

Indices indices_of(Terms& terms, const Variable& variable, int cell) {
  Indices indices;
  if (std::ranges::none_of(variable.keys, [](const Type& key) { return key.holds(&Type::is_open); })) return indices;
  const std::vector<Value> keys = keys_of(variable, variable.first_cell + cell);
  for (int level = 0; level < std::ssize(keys); ++level)
    std::ranges::copy(ids_in(terms, key_representative(terms, variable.keys[level], keys[level], level)),
                      std::back_inserter(indices));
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
Symbolic Storage::spread(const Type& type, const Indices& indices, Room room, Source variable_for) {
  Terms& terms = system_.terms;
  return assembled(terms, type, room, [&](const Type& scalar, const Indices& members) {
    Indices own = indices;
    own.insert(own.end(), members.begin(), members.end());
    return decoded(terms, scalar, terms.apply(variable_for(scalar, own), own));
  });
}

void Tag::add(const Type& type, const Value& value) {
  const auto add_id = [&](Int id) {
    if (!type.is_open()) ids.push_back({type.id_type, static_cast<int>(id.small())});
    family += type.is_open() ? " any" : " #";
  };
  if (value.is_none() || (type.is_scalar() && type.kind != Type::Kind::id)) {
    family += " " + value.scalar.str();
  } else if (type.is_string()) {
    const Strings::Member& member = type.strings->member(value.text);
    const bool is_permuted = member.number >= 0 && !type.strings->is_spare(member.number);
    family += " " + std::to_string(member.class_number) + (is_permuted ? "" : " " + std::to_string(member.number));
    if (is_permuted) add_id(member.number);
  } else if (type.is_scalar()) {
    add_id(value.scalar);
  }
  for (std::size_t part = 0; part < value.parts.size(); ++part)
    add(type.parts[type.is_record() ? part : 0], value.parts[part]);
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
  for_each_piece(place.type, [&](const Piece& piece) {
    Tag own = tag;
    own.family += piece.path + std::to_string(static_cast<int>(piece.role));
    if (piece.role == Piece::Role::member) own.add(piece.whole->element(), piece.member);
    label_next(own);
  });
}

Stored Storage::add_state(const Type& type, const std::optional<Value>& initial, const std::string& what,
                          const Location& where, const Indices& indices) {
  require_room(entries_of(type) + std::ssize(system_.state), what, where);
  const auto [number, is_new] = part_numbers_.try_emplace({what, where.file.get(), where.begin}, parts_.size());
  if (is_new) parts_.push_back({what, where});
  Part& part = parts_[number->second];
  Terms& terms = system_.terms;
  Stored place{.type = type, .first_variable = static_cast<int>(system_.state.size())};
  place.value =
      spread(type, indices, initial ? Room::blanks : Room::exact, [&](const Type& scalar, const Indices& own) {
        part.variables.push_back(static_cast<int>(system_.state.size()));
        const int sort = scalar.kind == Type::Kind::id ? scalar.id_type : -1;
        system_.state.push_back(
            {.term = fresh(scalar, own), .ordered = scalar.kind == Type::Kind::integer, .sort = sort, .indices = own});
        return system_.state.back().term;
      });
  if (!initial) return place;
  auto variable = system_.state.begin() + place.first_variable;
  const Symbolic start = constant(terms, type, *initial);
  disassemble(terms, type, &start, [&](const Type& scalar, std::optional<Term> code) {
    const Interval range = terms.range(variable->term);
    (variable++)->initial = scalar.kind == Type::Kind::id ? terms.value(code.value_or(terms.number(none_code)))
                            : code                        ? terms.value(encoded(terms, scalar, *code))
                                                          : range.clamp(0);
  });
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
  disassemble(terms, place.type, &value, [&](const Type& scalar, std::optional<Term> code) {
    const int number = variable++;
    if (!code) return;
    const Term old = terms.apply(system_.state[number].term, system_.state[number].indices);
    const Interval range = terms.range(old);
    // A blank leaves an id as it is, if there is no room for none.
    if (scalar.kind == Type::Kind::id && !place.type.is_scalar() && range.lo == 0)
      code = terms.ite(terms.is(*code, none_code), old, *code);
    const Term next = scalar.kind == Type::Kind::id ? terms.clamp(*code, range) : encoded(terms, scalar, *code);
    // Nothing constrains a state, so no update may leave the range of its variable.
    ORCHECK_ASSERT(range.contains(terms.range(next)));
    if (next != old) transition.updates.push_back({number, next});
  });
}

Symbolic Storage::input(const Type& type, bool is_argument, const Indices& indices) {
  return spread(type, indices, Room::exact, [&](const Type& scalar, const Indices& own) {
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

Symbolic Storage::placeholder(const Type& type, std::vector<Term>& variables, const Indices& indices, Room room) {
  return spread(type, indices, room,
                [&](const Type& scalar, const Indices& own) { return variables.emplace_back(fresh(scalar, own)); });
}

}  // namespace orcheck::encode
