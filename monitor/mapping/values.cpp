#include "monitor/mapping/values.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "monitor/logs/timestamp.hpp"
#include "monitor/mapping/decimal.hpp"
#include "support/letters.hpp"

namespace orcheck::monitor {
namespace {

using Kind = Datum::Kind;

Reading without_value(const Datum& datum) {
  const bool is_missing = datum.kind == Kind::unseen || datum.kind == Kind::absent || datum.kind == Kind::null;
  return {is_missing ? Reading::Kind::missing : Reading::Kind::misfit};
}

std::optional<Int> boolean(const Datum& datum) {
  if (datum.text != "true" && datum.text != "false") return std::nullopt;
  return datum.text == "true" ? 1 : 0;
}

std::optional<Int> integer(const Datum& datum) {
  const std::optional<Decimal> number = datum.is_text() ? parse_decimal(datum.text) : std::nullopt;
  return number ? number->whole() : std::nullopt;
}

}  // namespace

std::string symbol_spelling(std::string_view text) {
  std::string plain;
  if (std::ranges::any_of(text, is_beyond_ascii)) {
    static const RE2 separator(R"([^\pL\pN\pM])");
    plain = text;
    RE2::GlobalReplace(&plain, separator, " ");
    text = plain;
  }
  std::string spelling;
  for (const char c : text) {
    if (is_letter_or_digit(c) || is_beyond_ascii(c)) {
      spelling += lowered(c);
    } else if (!spelling.empty() && spelling.back() != '_') {
      spelling += '_';
    }
  }
  if (spelling.ends_with('_')) spelling.pop_back();
  return spelling;
}

ValueReader::ValueReader(const Model& model, LogData& data) : model_(model), data_(data), ids_(model.id_types.size()) {
  for (const std::string& symbol : model.symbols) spellings_.push_back(symbol_spelling(symbol));
}

Reading ValueReader::read(const Datum& datum, const Type& type) {
  // A symbol or an id that is absent counts as missing even if its type has `none`, which takes a `null`.
  if (type.has_none() && (datum.kind == Kind::null || (datum.kind == Kind::absent && !type.is_nominal())))
    return {Reading::Kind::known, {none_value}};
  if (type.is_string())
    return datum.is_text() ? Reading{Reading::Kind::known, string_value(datum.text)} : without_value(datum);
  return type.is_scalar() ? read_scalar(datum, type) : read_parts(data_.open(datum), type);
}

std::vector<std::vector<std::string>> ValueReader::take_ids() {
  std::vector<std::vector<std::string>> texts;
  for (ByText<std::int64_t>& numbers : ids_) {
    texts.emplace_back(numbers.size());
    for (const auto& [text, number] : std::exchange(numbers, {})) texts.back()[number] = text;
  }
  return texts;
}

Reading ValueReader::read_parts(const Datum& datum, const Type& type) {
  if (datum.kind != (type.is_record() ? Kind::object : Kind::array)) return without_value(datum);
  if (type.is_list() && std::ssize(datum.parts) > type.range.hi) return {Reading::Kind::misfit};
  std::vector<Value> parts;
  for (std::size_t index = 0; index < (type.is_record() ? type.parts.size() : datum.parts.size()); ++index) {
    const Datum& given = type.is_record() ? data_.member(datum, type.record->fields[index]) : datum.parts[index];
    const Type& own = type.parts[type.is_record() ? index : 0];
    Reading part =
        given.kind == Kind::absent && own.has_none() ? Reading{Reading::Kind::known, {none_value}} : read(given, own);
    if (part.kind != Reading::Kind::known) return part;
    parts.push_back(std::move(part.value));
  }
  return {Reading::Kind::known, type.is_set() ? set_value(std::move(parts)) : Value{.parts = std::move(parts)}};
}

Reading ValueReader::read_scalar(const Datum& datum, const Type& type) {
  if (!datum.is_value()) return without_value(datum);
  std::optional<Int> value;
  if (datum.kind == Kind::null) return without_value(datum);
  if (type.kind == Type::Kind::id) {
    // There may be more of them than the type has.
    if (datum.is_text()) return {Reading::Kind::known, {id(datum, type.id_type)}};
  } else if (type.kind == Type::Kind::symbol) {
    value = symbol(datum, type);
  } else {
    value = type.kind == Type::Kind::boolean ? boolean(datum) : integer(datum);
  }
  if (const auto instant = !value && type.is_time ? logs::rfc3339_milliseconds(datum.text) : std::nullopt)
    value = *instant;
  return value && type.has_scalar(*value) ? Reading{Reading::Kind::known, {*value}} : without_value(datum);
}

std::optional<Int> ValueReader::symbol(const Datum& datum, const Type& type) const {
  if (datum.kind != Kind::string && datum.kind != Kind::symbol) return std::nullopt;
  const std::string spelling = datum.kind == Kind::symbol ? std::string(datum.text) : symbol_spelling(datum.text);
  // A symbol such as `USD` is found by its own spelling, unless it shares that with another.
  std::optional<Int> alike;
  int alike_count = 0;
  for (const Int candidate : type.symbols) {
    if (spelling == (candidate == none_value ? std::string_view("none") : model_.symbols[candidate.small()])) {
      return candidate;
    }
    if (candidate != none_value && spelling == spellings_[candidate.small()]) {
      alike = candidate;
      ++alike_count;
    }
  }
  return alike_count == 1 ? alike : std::nullopt;
}

Int ValueReader::id(const Datum& datum, int id_type) {
  std::string_view text = datum.text;
  if (datum.kind == Kind::number && text.find_first_of(".eE") != std::string_view::npos) {
    if (const std::optional<Int> whole = integer(datum)) text = data_.make(Kind::number, whole->str()).text;
  }
  if (numbering) return numbering(id_type, text);
  ByText<std::int64_t>& numbers = ids_[id_type];
  if (const auto known = numbers.find(text); known != numbers.end()) return known->second;
  return numbers.emplace(std::string(text), std::ssize(numbers)).first->second;
}

}  // namespace orcheck::monitor
