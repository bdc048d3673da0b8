#include "monitor/mapping/evaluator.hpp"

#include <re2/re2.h>

#include <array>
#include <set>

#include "monitor/mapping/decimal.hpp"
#include "monitor/mapping/values.hpp"

namespace orcheck::monitor {
namespace {

using Kind = Datum::Kind;
using Op = LogExpr::Op;

constexpr Datum true_datum{Kind::boolean, "true"};
constexpr Datum false_datum{Kind::boolean, "false"};
constexpr Datum null_datum{Kind::null, "null"};

const Datum* truth(bool holds) { return holds ? &true_datum : &false_datum; }
const Datum* negated(const Datum& datum) { return datum.is_value() ? truth(is_false(datum)) : &datum; }
bool is_nothing(const Datum& datum) { return datum.kind == Kind::absent || datum.kind == Kind::null; }
bool is_container(const Datum& datum) { return datum.kind == Kind::array || datum.kind == Kind::object; }

/// What comes of an operand that is not of the sort wanted.
const Datum* unfit(const Datum& datum) {
  if (is_nothing(datum)) return &absent_datum;
  return datum.is_value() ? &misfit_datum : &datum;
}

/// Of two operands, the one that leaves more in doubt.
const Datum* more_doubtful(const Datum& a, const Datum& b) {
  return a.is_value() || (a.kind == Kind::absent && !b.is_value()) ? &b : &a;
}

const Datum* ordered(const Datum& a, Compare how, const Datum& b) {
  const std::optional<Decimal> left = a.is_text() ? parse_decimal(a.text) : std::nullopt;
  const std::optional<Decimal> right = b.is_text() ? parse_decimal(b.text) : std::nullopt;
  if (!left || !right) return unfit(left ? b : a);
  const std::strong_ordering order = compare(*left, *right);
  switch (how) {
    case Compare::less: return truth(std::is_lt(order));
    case Compare::less_equal: return truth(std::is_lteq(order));
    case Compare::greater: return truth(std::is_gt(order));
    case Compare::greater_equal: return truth(std::is_gteq(order));
    case Compare::equal:
    case Compare::not_equal:
    case Compare::in:
    case Compare::not_in:
    case Compare::matches:
    case Compare::like: break;
  }
  return truth(std::is_eq(order));
}

const Datum* equal(const Datum& a, const Datum& b) {
  if (!a.is_value() || !b.is_value()) return more_doubtful(a, b);
  if (a.kind == Kind::null || b.kind == Kind::null) return truth(a.kind == b.kind);
  if (is_container(a) && is_container(b)) return &misfit_datum;
  const auto are = [&](Kind one, Kind other) {
    return (a.kind == one && b.kind == other) || (a.kind == other && b.kind == one);
  };
  if (are(Kind::symbol, Kind::string)) return truth(symbol_spelling(a.text) == symbol_spelling(b.text));
  if ((a.kind == Kind::number || b.kind == Kind::number) && is_decimal(a.text) && is_decimal(b.text)) {
    return ordered(a, Compare::equal, b);
  }
  return truth(a.text == b.text);
}

const Datum* is_among(const Datum& wanted, const Datum& list) {
  if (list.kind != Kind::array) return unfit(list);
  const Datum* answer = &false_datum;
  for (const Datum& part : list.parts) {
    const Datum* same = equal(wanted, part);
    if (is_true(*same)) return same;
    answer = more_doubtful(*answer, *same);
  }
  return answer;
}

/// A list or a record that the block has made has no text but that of its parts.
void append_texts(const Datum& datum, std::string& lines) {
  for (const Datum& part : datum.parts) {
    if (!lines.empty()) lines += '\n';
    part.text.empty() ? append_texts(part, lines) : void(lines += part.text);
  }
}

}  // namespace

void LogEvaluator::start(const logs::LogEntry& entry) {
  data_.clear();
  const bool is_turn = entry.kind == logs::LogEntry::Kind::user;
  arguments_ = is_turn ? &unseen_datum : &data_.read(entry.arguments);
  result_ = entry.answered ? &data_.read(entry.text, true) : &unseen_datum;
  agent_text_ = {Kind::string, entry.arguments};
  text_ = {is_turn || result_->is_value() ? Kind::string : Kind::unseen, entry.text};
}

void LogEvaluator::bind(std::size_t variable, const Datum& datum) {
  if (variable >= variables_.size()) variables_.resize(variable + 1);
  variables_[variable] = &datum;
}

const Datum& LogEvaluator::evaluate(const LogExpr& expr) {
  switch (expr.op) {
    // Arguments are meant to be an object: anything else is garbled, and does not show that a key is absent.
    case Op::arguments: return data_.open(*arguments_).kind >= Kind::array ? *arguments_ : unseen_datum;
    case Op::result: return *result_;
    case Op::text: return text_;
    case Op::agent_text: return agent_text_;
    case Op::each: return each(expr);
    case Op::variable: return *variables_[expr.index];
    case Op::none: return null_datum;
    case Op::boolean: return *truth(expr.text == "true");
    case Op::number: return data_.make(Kind::number, expr.text);
    case Op::string: return data_.make(Kind::string, expr.text);
    case Op::symbol: return data_.make(Kind::symbol, expr.text);
    case Op::list:
    case Op::record: return list(expr);
    case Op::member: return data_.member(evaluate(expr.args[0]), expr.text);
    case Op::element: return data_.element(evaluate(expr.args[0]), expr.index);
    case Op::fallback: return fallback(expr);
    case Op::keys:
    case Op::values: return members(data_.open(evaluate(expr.args[0])), expr.op == Op::keys);
    case Op::cents: return cents(evaluate(expr.args[0]));
    case Op::size: return size(data_.open(evaluate(expr.args[0])));
    case Op::has: {
      const Datum& datum = evaluate(expr.args[0]);
      return datum.kind == Kind::unseen || datum.kind == Kind::misfit ? datum : *truth(!is_nothing(datum));
    }
    case Op::found:
    case Op::found_all:
    case Op::matches: return search(expr);
    case Op::comparison: return comparison(expr);
    case Op::negation: return *negated(test(expr.args[0]));
    case Op::conjunction:
    case Op::disjunction: break;
  }
  return connective(expr);
}

const Datum& LogEvaluator::test(const LogExpr& condition) {
  const Datum& datum = evaluate(condition);
  return is_true(datum) || is_false(datum) ? datum : *unfit(datum);
}

const Datum& LogEvaluator::list(const LogExpr& expr) {
  std::vector<Datum> parts;
  for (const LogExpr& part : expr.args) parts.push_back(evaluate(part));
  for (std::size_t index = 0; index < expr.keys.size(); ++index) parts[index].key = expr.keys[index];
  return expr.op == Op::record ? data_.make_object(parts) : data_.make_array(parts);
}

const Datum& LogEvaluator::each(const LogExpr& expr) {
  const Datum& elements = data_.open(evaluate(expr.args[0]));
  if (elements.kind != Kind::array) return *unfit(elements);
  std::vector<Datum> parts;
  for (const Datum& element : elements.parts) {
    bind(expr.index, element);
    parts.push_back(evaluate(expr.args[1]));
  }
  return data_.make_array(parts);
}

const Datum& LogEvaluator::members(const Datum& object, bool as_keys) {
  if (object.kind != Kind::object) return *unfit(object);
  std::vector<Datum> parts;
  for (const Datum& member : object.parts) parts.push_back(as_keys ? Datum{Kind::string, member.key} : member);
  return data_.make_array(parts);
}

const Datum& LogEvaluator::fallback(const LogExpr& expr) {
  const Datum* datum = &absent_datum;
  for (const LogExpr& choice : expr.args) {
    if (is_nothing(*datum)) datum = &evaluate(choice);
  }
  return *datum;
}

const Datum& LogEvaluator::cents(const Datum& amount) {
  const std::optional<Decimal> number = amount.is_text() ? parse_amount(amount.text) : std::nullopt;
  const std::optional<Int> whole = number ? Decimal{number->digits, number->exponent + 2}.whole() : std::nullopt;
  return whole ? data_.make(Kind::number, whole->str()) : *unfit(amount);
}

const Datum& LogEvaluator::size(const Datum& list) {
  return list.kind == Kind::array ? data_.make(Kind::number, std::to_string(list.parts.size())) : *unfit(list);
}

const Datum& LogEvaluator::search(const LogExpr& expr) {
  const Datum& subject = evaluate(expr.args[0]);
  if (!subject.is_value() || is_nothing(subject)) return *unfit(subject);
  std::string joined;
  if (subject.text.empty()) append_texts(subject, joined);
  const re2::StringPiece text = subject.text.empty() ? joined : subject.text;
  if (expr.op == Op::matches) return *truth(RE2::PartialMatch(text, *expr.pattern));

  const int group = expr.pattern->NumberOfCapturingGroups() > 0 ? 1 : 0;
  std::array<re2::StringPiece, 2> match;
  std::vector<Datum> all;
  std::set<std::string_view> distinct;
  std::size_t from = 0;
  while (from <= text.size() &&
         expr.pattern->Match(text, from, text.size(), RE2::UNANCHORED, match.data(), group + 1)) {
    from = match[0].end() - text.begin() + (match[0].empty() ? 1 : 0);
    const std::string_view part(match[group].data(), match[group].size());
    if (part.empty()) continue;
    if (expr.op == Op::found) return data_.make(Kind::string, part);
    if (distinct.insert(part).second) all.push_back(data_.make(Kind::string, part));
  }
  return expr.op == Op::found ? absent_datum : data_.make_array(all);
}

const Datum& LogEvaluator::comparison(const LogExpr& expr) {
  const Datum& left = evaluate(expr.args[0]);
  const Datum& right = evaluate(expr.args[1]);
  if (!left.is_value() || !right.is_value()) return *more_doubtful(left, right);
  switch (expr.compare) {
    case Compare::equal: return *equal(left, right);
    case Compare::not_equal: return *negated(*equal(left, right));
    case Compare::in: return *is_among(left, data_.open(right));
    case Compare::not_in: return *negated(*is_among(left, data_.open(right)));
    case Compare::less:
    case Compare::less_equal:
    case Compare::greater:
    case Compare::greater_equal:
    case Compare::matches:
    case Compare::like: break;
  }
  return *ordered(left, expr.compare, right);
}

const Datum& LogEvaluator::connective(const LogExpr& expr) {
  const bool deciding = expr.op == Op::disjunction;
  const Datum* answer = truth(!deciding);
  for (const LogExpr& operand : expr.args) {
    const Datum& datum = test(operand);
    if (datum.is_value() && is_true(datum) == deciding) return datum;
    answer = more_doubtful(*answer, datum);
  }
  return *answer;
}

}  // namespace orcheck::monitor
