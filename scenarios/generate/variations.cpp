#include "scenarios/generate/variations.hpp"

#include <fmt/format.h>

#include "model/spelling.hpp"
#include "model/strings/strings.hpp"

namespace orcheck::scenarios {
namespace {

constexpr int most_classes = 64;

}  // namespace

std::vector<Variation> variations_of(const Model& model, Terms& terms, const Local& field,
                                     const encode::Symbolic& value) {
  const Type& type = field.type;
  std::vector<Variation> all;
  const auto vary_part = [&](std::size_t index, const Local& part) {
    for (auto& [how, changed] : variations_of(model, terms, part, value.parts[index]))
      all.emplace_back(Variation{std::move(how), value}).value.parts[index] = std::move(changed);
  };
  if (type.is_record() && value.parts.size() == type.parts.size()) {
    for (std::size_t index = 0; index < type.parts.size(); ++index)
      vary_part(index, {field.name + "." + type.record->fields[index], type.parts[index]});
  } else if (type.is_list() && !value.parts.empty()) {
    vary_part(0, {field.name, type.element()});
    all.push_back({"fewer " + field.name, value});
    all.back().value.scalar = terms.max(terms.subtract(value.scalar, terms.number(1)), terms.number(0));
    if (value.parts.size() < 2) return all;
    encode::Symbolic swapped = value;
    std::swap(swapped.parts[0], swapped.parts[1]);
    all.push_back({field.name + " in another order",
                   encode::choose(terms, terms.less(terms.number(1), value.scalar), swapped, value)});
  } else if ((type.is_scalar() || type.is_string()) && type.value_count() > 1) {
    for (const int position : {0, 1}) {
      const Value other = type.value_at(position);
      all.push_back(
          {field.name + " " + value_text(model, type, other) + " instead", encode::constant(terms, type, other)});
    }
  }
  return all;
}

std::vector<Shape> shapes_of(const Model& model, Terms& terms, const Local& field, const encode::Symbolic& value) {
  const Type& type = field.type;
  std::vector<Shape> all;
  const auto add_part = [&](std::size_t index, const Local& part, Term is_there) {
    for (auto& [how, holds] : shapes_of(model, terms, part, value.parts[index]))
      all.push_back({std::move(how), terms.and_of(is_there, holds)});
  };
  if (type.is_record()) {
    for (std::size_t index = 0; index < value.parts.size(); ++index)
      add_part(index, {field.name + "." + type.record->fields[index], type.parts[index]}, !value.none);
  } else if (type.is_list() && !value.parts.empty()) {
    for (const Int length : {Int(0), Int(1), type.range.hi})
      all.push_back({fmt::format("{} {}", length.str(), field.name), terms.is(value.scalar, length)});
    add_part(0, {field.name, type.element()}, terms.is(value.scalar, 1));
  } else if (type.is_string() && !type.strings->classes->patterns().empty()) {
    for (const Strings::Member& member : type.strings->members) {
      if (member.number > 0 || member.class_number >= most_classes) continue;
      const Value text{.text = member.text};
      all.push_back({field.name + " " + value_text(model, type, text),
                     encode::compare(terms, Compare::equal, value, encode::constant(terms, type, text))});
    }
  }
  return all;
}

}  // namespace orcheck::scenarios
