#include "encode/pieces.hpp"

#include <fmt/format.h>

#include "encode/structures.hpp"
#include "model/strings/strings.hpp"

namespace orcheck::encode {
namespace {

const Type flag_type;

bool has_flag(const Type& type) { return type.optional && !type.is_nominal(); }

/// Classes are only told apart, as symbols are.
Type class_type(const Type& string) {
  Type classes{.kind = Type::Kind::symbol, .symbols = std::vector<Int>(string.strings->class_count())};
  for (std::int64_t number = 0; number < std::ssize(classes.symbols); ++number) classes.symbols[number] = number;
  return classes;
}

Type number_type(const Type& string, Room room) {
  return {.kind = Type::Kind::id,
          .range = {0, string.range.hi + (room == Room::spares ? string.strings->spares : 0)},
          .id_type = string.id_type,
          .optional = room == Room::blanks};
}

Int part_count(const Type& type) {
  return type.is_list() ? type.range.hi : type.is_record() ? Int(std::ssize(type.parts)) : 0;
}

bool holds_spare(const Terms& terms, const Symbolic& value) {
  if (value.form != Symbolic::Form::string)
    return std::ranges::any_of(value.parts, std::bind_front(holds_spare, std::cref(terms)));
  return terms.is_constant(value.parts[1].scalar) &&
         value.strings->is_spare(static_cast<int>(terms.value(value.parts[1].scalar).small()));
}

}  // namespace

void for_each_piece(const Type& type, const std::function<void(const Piece&)>& visit, const std::string& path) {
  using enum Piece::Role;
  if (has_flag(type)) visit({presence, &type, path});
  if (type.is_scalar() || type.is_list()) visit({type.is_list() ? length : value, &type, path});
  if (type.is_string()) {
    visit({string_class, &type, path});
    visit({string_number, &type, path});
  }
  for (const Value& each : type.is_set() ? sampled(type.element()).values() : std::vector<Value>())
    visit({member, &type, path, each});
  for (int part = 0; part < part_count(type); ++part)
    for_each_piece(type.parts[type.is_list() ? 0 : part], visit,
                   path + (type.is_list() ? fmt::format("[{}]", part + 1) : "." + type.record->fields[part]));
}

Int entries_of(const Type& type) {
  Int count = type.is_set() ? sampled(type.element()).value_count() : type.is_string() ? 2 : type.is_record() ? 0 : 1;
  for (const Type& part : type.parts)
    count += type.is_set() ? 0 : entries_of(part) * (type.is_list() ? type.range.hi : 1);
  return count + (has_flag(type) ? 1 : 0);
}

Symbolic assembled(Terms& terms, const Type& type, Room room, const PieceSource& source) {
  if (type.is_nominal()) return Symbolic::name(source(type, {}));
  const Term none = type.optional ? !source(flag_type, {}) : false_term;
  Symbolic value;
  if (type.is_scalar()) {
    value.scalar = source(without_none(type), {});
  } else if (type.is_set()) {
    value = set_of_all(terms, type, [&](const Symbolic& member) {
      return terms.and_of(source(flag_type, ids_in(terms, member)), truth(!holds_spare(terms, member)));
    });
  } else if (type.is_string()) {
    value = {.form = Symbolic::Form::string,
             .parts = {Symbolic::of(source(class_type(type), {}))},
             .strings = type.strings.get()};
    const Term number = source(number_type(type, room), {});
    value.parts.push_back(Symbolic::name(terms.ite(is_single(terms, value), terms.number(none_code), number)));
  } else {
    value.form = type.is_list() ? Symbolic::Form::list : Symbolic::Form::record;
    if (type.is_list()) value.scalar = source(integer_type(type.range), {});
    for (int part = 0; part < part_count(type); ++part) {
      const Type& own = type.parts[type.is_list() ? 0 : part];
      value.parts.push_back(
          assembled(terms, own.kind == Type::Kind::id && room == Room::blanks ? with_none(own) : own, room, source));
    }
  }
  value.none = none;
  return value;
}

void disassemble(Terms& terms, const Type& type, const Symbolic* value,
                 const std::function<void(const Type&, std::optional<Term>)>& visit) {
  const auto code = [&](const Symbolic* part) { return part != nullptr ? std::optional(part->scalar) : std::nullopt; };
  if (type.is_nominal()) return visit(type, code(value));
  if (type.optional) visit(flag_type, value != nullptr ? std::optional(!is_none(terms, *value)) : std::nullopt);
  if (value != nullptr && (value->is_blank || is_bare_none(terms, *value))) value = nullptr;
  const auto part = [&](int index) {
    return value != nullptr && index < std::ssize(value->parts) ? &value->parts[index] : nullptr;
  };
  if (type.is_scalar() || type.is_list())
    visit(type.is_list() ? integer_type(type.range) : without_none(type), code(value));
  if (type.is_string()) {
    visit(class_type(type), code(part(0)));
    visit(number_type(type, Room::exact), code(part(1)));
  }
  for (const Symbolic& member : type.is_set() ? possible_members(terms, type) : Symbolics())
    visit(flag_type, value != nullptr ? std::optional(contains(terms, *value, member)) : std::nullopt);
  for (int index = 0; index < part_count(type); ++index)
    disassemble(terms, type.parts[type.is_list() ? 0 : index], part(index), visit);
}

}  // namespace orcheck::encode
