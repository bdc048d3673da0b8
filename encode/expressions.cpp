#include "encode/expressions.hpp"

#include <fmt/format.h>

#include "encode/bases.hpp"
#include "encode/coverage/mcdc.hpp"
#include "encode/diagnostics.hpp"
#include "model/cells.hpp"
#include "solver/elimination.hpp"
#include "solver/first_order.hpp"
#include "solver/walk.hpp"

namespace orcheck::encode {
namespace {

using Op = Expr::Op;

constexpr std::int64_t most_values_spelled_out = 1 << 20;
constexpr std::int64_t many_integers = 1 << 11;

InputError too_many_values(const Location& where) {
  return {where, fmt::format("this goes through more than {} values one by one", most_values_spelled_out),
          "use a smaller type here"};
}

bool is_atom(const Expr& expr) {
  constexpr std::array atoms{Op::variable, Op::proposed, Op::compare,  Op::seen,      Op::just,   Op::last,
                             Op::current,  Op::stale,    Op::reliable, Op::diagnosed, Op::granted};
  return expr.type.kind == Type::Kind::boolean && std::ranges::count(atoms, expr.op) > 0;
}

/// An integer that an `if` chooses, or a sum of two such.
bool is_table(const Expr& expr) {
  return expr.type.kind == Type::Kind::integer &&
         (expr.op == Op::conditional || (expr.op == Op::add && std::ranges::all_of(expr.args, is_table)));
}

}  // namespace

Symbolic& ExpressionEncoder::local(int slot) {
  if (slot >= std::ssize(frame_)) frame_.resize(slot + 1);
  return frame_[slot];
}

ExpressionEncoder ExpressionEncoder::with_values(const std::vector<Value>& arguments) const {
  ExpressionEncoder encoder = inside({});
  encoder.given_ = &arguments;
  return encoder;
}

Symbolics ExpressionEncoder::values(const std::vector<Expr>& exprs) {
  Symbolics results;
  for (const Expr& expr : exprs) results.push_back(value(expr));
  return results;
}

Symbolic ExpressionEncoder::value(const Expr& expr) {
  if (moment_.probe == nullptr) return plain_value(expr);
  if (is_atom(expr)) return Symbolic::of(probed(expr));
  if (!is_table(expr)) return plain_value(expr);
  return Symbolic::of(moment_.probe->stand_in_table(expr, plain_value(expr).scalar, without_probe().term(expr)));
}

Term ExpressionEncoder::probed(const Expr& atom) {
  McdcProbe& probe = *moment_.probe;
  const Term holds = plain_value(atom).scalar;
  if (atom.op == Op::granted) probe.note(history_of_authority(*this, {atom.index, values(atom.args)}));
  if (atom.op == Op::current || atom.op == Op::stale)
    probe.note(history_of_claim(*this, {atom.index, values(atom.args)}));
  const auto is_integer = [](const Expr& side) { return side.type.kind == Type::Kind::integer; };
  if (atom.op != Op::compare || !std::ranges::all_of(atom.args, is_integer)) return probe.stand_in({&atom, holds});
  const Symbolics sides = without_probe().values(atom.args);
  const bool has_constant =
      std::ranges::any_of(sides, [&](const Symbolic& side) { return ctx_.terms.is_constant(side.scalar); });
  return probe.stand_in({&atom, holds, false_term, ctx_.terms.subtract(sides[0].scalar, sides[1].scalar),
                         has_constant ? false_term : sides[0].scalar});
}

ExpressionEncoder ExpressionEncoder::without_probe() const {
  ExpressionEncoder encoder = *this;
  encoder.moment_.probe = nullptr;
  return encoder;
}

Symbolic ExpressionEncoder::plain_value(const Expr& expr) {
  Terms& terms = ctx_.terms;
  const auto of_two = [&](Term (Terms::*operation)(Term, Term)) {
    const Term left = term(expr.args[0]);
    return Symbolic::of((terms.*operation)(left, term(expr.args[1])));
  };
  switch (expr.op) {
    case Op::constant: return constant(terms, expr.type, {expr.value});
    case Op::local:
      if (given_ != nullptr && expr.index < std::ssize(*given_))
        return constant(terms, expr.type, (*given_)[expr.index]);
      return local(expr.index);
    case Op::context: return (*moment_.context)[expr.index];
    case Op::variable: return variable(expr, *moment_.cells);
    case Op::proposed: return variable(expr, *moment_.proposed);
    case Op::call:
      this_task::checkpoint();
      return inside(values(expr.args)).value(ctx_.model.definitions[expr.index].body);
    case Op::logical_not: return Symbolic::of(!term(expr.args[0]));
    case Op::logical_and:
    case Op::logical_or:
    case Op::implies: return Symbolic::of(junction(expr));
    case Op::conditional: {
      const Term condition = term(expr.args[0]);
      if (terms.is_constant(condition)) return value(expr.args[condition == true_term ? 1 : 2]);
      const Symbolic then = value(expr.args[1]);
      return choose(terms, condition, then, value(expr.args[2]));
    }
    case Op::forall:
    case Op::exists:
    case Op::total: return Symbolic::of(binder(expr));
    case Op::iff: {
      const Symbolics sides = values(expr.args);
      return Symbolic::of(compare(terms, Compare::equal, sides[0], sides[1]));
    }
    case Op::compare: return Symbolic::of(comparison(expr));
    case Op::negate: {
      const Term operand = term(expr.args[0]);
      return Symbolic::of(terms.subtract(terms.number(0), operand));
    }
    case Op::add: return of_two(&Terms::add);
    case Op::subtract: return of_two(&Terms::subtract);
    case Op::multiply: return of_two(&Terms::multiply);
    case Op::min: return of_two(&Terms::min);
    case Op::max: return of_two(&Terms::max);
    case Op::divide: return Symbolic::of(terms.quotient(term(expr.args[0]), expr.args[1].value));
    case Op::modulo: return Symbolic::of(terms.remainder(term(expr.args[0]), expr.args[1].value));
    case Op::set_literal:
    case Op::set_union:
    case Op::set_difference: return set(expr);
    case Op::size: return Symbolic::of(size(terms, value(expr.args[0])));
    case Op::seen:
    case Op::count:
    case Op::sum:
    case Op::last:
    case Op::just: return query(expr);
    case Op::current: return Symbolic::of(is_current(*this, {expr.index, values(expr.args)}));
    case Op::stale: return Symbolic::of(is_stale(*this, {expr.index, values(expr.args)}));
    case Op::reliable: return Symbolic::of(is_reliable(*this, {expr.index, values(expr.args)}));
    case Op::status: return Symbolic::of(status_of(*this, expr.base, {expr.index, values(expr.args), expr.is_item}));
    case Op::diagnosed: return Symbolic::of(is_diagnosed(*this, {expr.index, values(expr.args)}, expr.diagnosis));
    case Op::granted: return Symbolic::of(is_granted(*this, {expr.index, values(expr.args)}));
    case Op::rejected: return Symbolic::of(moment_.rejected[expr.reason]);
    case Op::enabled: break;
  }
  std::vector<Term> ways;
  for (const int action : expr.actions) ways.push_back(enabled(ctx_.model.actions[action]));
  return Symbolic::of(terms.any(ways));
}

/// A count that is compared with something small need be right only up to there.
Term ExpressionEncoder::comparison(const Expr& expr) {
  const auto is_count = [this](const Expr& side) {
    const Expr* inner = &side;
    while (inner->op == Op::call) inner = &ctx_.model.definitions[inner->index].body;
    return inner->op == Op::count;
  };
  const int counted = is_count(expr.args[0]) ? 0 : 1;
  if (!ctx_.options.ranks || !is_count(expr.args[counted]) || expr.args[1 - counted].type.is_set()) {
    const Symbolics sides = values(expr.args);
    return compare(ctx_.terms, expr.compare, sides[0], sides[1]);
  }
  Symbolics sides(2, value(expr.args[1 - counted]));
  const bool splits_below = counted == 0 ? expr.compare == Compare::less || expr.compare == Compare::greater_equal
                                         : expr.compare == Compare::greater || expr.compare == Compare::less_equal;
  sides[counted] = counted_up_to(expr.args[counted], ctx_.terms.range(sides[0].scalar).hi + (splits_below ? 0 : 1));
  return compare(ctx_.terms, expr.compare, sides[0], sides[1]);
}

Symbolic ExpressionEncoder::counted_up_to(const Expr& expr, Int enough) {
  if (expr.op == Op::count) return query(expr, enough);
  return inside(values(expr.args)).counted_up_to(ctx_.model.definitions[expr.index].body, enough);
}

Term ExpressionEncoder::junction(const Expr& expr) {
  const bool is_and = expr.op == Op::logical_and;
  std::vector<Term> conjuncts;
  for (const Expr& arg : expr.args) {
    const bool as_written = is_and || (expr.op == Op::implies && &arg != &expr.args.back());
    conjuncts.push_back(term(arg).negated_if(!as_written));
    if (conjuncts.back() == false_term) break;
  }
  return ctx_.terms.all(conjuncts).negated_if(!is_and);
}

Term ExpressionEncoder::binder(const Expr& expr) {
  const Local& bound = *expr.binder;
  const bool is_forall = expr.op == Op::forall;
  if (expr.op != Op::total && bound.type.kind == Type::Kind::integer && bound.type.scalar_count() > many_integers) {
    std::vector<Term> variables;
    local(bound.slot) = ctx_.storage.placeholder(bound.type, variables);
    // One frozen operand cannot stand for every value of the variable.
    ExpressionEncoder inner = without_probe();
    inner.moment_.only_judges = false;
    const Term body = inner.term(expr.args[0]);
    return for_some(variables, body.negated_if(is_forall), expr.location).negated_if(is_forall);
  }
  if (bound.type.is_open()) {
    const auto body = [&](const Symbolic& value) {
      local(bound.slot) = value;
      return term(expr.args[0]).negated_if(expr.op == Op::exists);
    };
    if (expr.op == Op::total) return total_over_values(ctx_.terms, bound.type, body);
    return for_all_values(ctx_.terms, bound.type, body).negated_if(!is_forall);
  }
  std::vector<Term> parts;
  for_each({&bound, 1}, expr.location, [&] { parts.push_back(term(expr.args[0])); });
  if (expr.op == Op::total) return ctx_.terms.sum(parts);
  return is_forall ? ctx_.terms.all(parts) : ctx_.terms.any(parts);
}

Term ExpressionEncoder::for_some(const std::vector<Term>& variables, Term body, const Location& where) {
  const auto guessed = [&](const Location& place, const std::string& what) {
    return ctx_.monitors.guess(Type{}, place, what, generics_of(ctx_.terms, {Symbolic::of(body)})).scalar;
  };
  // A guess is one value, where the truth may differ for each value of the variables.
  if (!variables.empty() && !ctx_.monitors.guesses().empty()) {
    Sweep below(ctx_.terms);
    below.from(body);
    for (const Guess& guess : ctx_.monitors.guesses()) {
      if (!std::ranges::any_of(guess.inputs, [&](Term input) { return below.reached(input); })) continue;
      return guessed(Location(guess.location), std::string(guess.what));
    }
  }
  for (const Term variable : variables) {
    if (!ctx_.terms[variable].numbers.empty() && std::ranges::binary_search(variables_in(ctx_.terms, body), variable))
      return guessed(where, "whether some set of ids passes a guard");
    const std::optional<Term> without = eliminate(ctx_.terms, variable, body);
    if (!without) throw too_many_values(where);
    body = *without;
  }
  return body;
}

Term ExpressionEncoder::for_some_value(const Type& type, const Location& where,
                                       const std::function<Term(const Symbolic&)>& holds) {
  std::vector<Term> variables;
  const Term body = holds(ctx_.storage.placeholder(type, variables));
  return for_some(variables, body, where);
}

void ExpressionEncoder::for_each(std::span<const Local> variables, const Location& where,
                                 const std::function<void()>& visit) {
  if (variables.empty()) return visit();
  const Local& first = variables.front();
  const Type& type = first.type;
  if (type.is_open()) {
    for (const Symbolic& value :
         representatives(ctx_.terms, type, [this](int sort) { return ctx_.terms.fresh_generic(sort); })) {
      local(first.slot) = value;
      for_each(variables.subspan(1), where, visit);
    }
    return;
  }
  const Int count = type.value_count();
  if (count > most_values_spelled_out) throw too_many_values(where);
  for (Int position = 0; position < count; position += 1) {
    this_task::checkpoint();
    local(first.slot) = constant(ctx_.terms, type, type.value_at(position));
    for_each(variables.subspan(1), where, visit);
  }
}

Symbolic ExpressionEncoder::set(const Expr& expr) {
  const Symbolics args = values(expr.args);
  if (expr.op == Op::set_union) return unite(ctx_.terms, args[0], args[1]);
  if (expr.op == Op::set_difference) return remove(ctx_.terms, args[0], args[1]);
  Symbolic literal = Symbolic::empty_set();
  for (const Symbolic& element : args) insert(ctx_.terms, literal, element);
  return literal;
}

Filter ExpressionEncoder::filter(const Pattern& pattern) {
  Filter result;
  for (const Match& match : pattern) {
    BoundMatch bound{.event = match.event, .value_field = match.value_field};
    for (const Test& test : match.tests) {
      bound.tests.push_back({test.field, test.compare, value(test.operand), &test.operand.type});
    }
    result.push_back(std::move(bound));
  }
  return result;
}

Answer ExpressionEncoder::ask(const Query& query) const {
  if (moment_.trace_is_empty) return first_answer(ctx_.terms, value_type(ctx_.model, query), query.kind);
  return ctx_.monitors.ask(query, moment_.appended, moment_.only_judges);
}

Symbolic ExpressionEncoder::query(const Expr& expr, Int enough) {
  const Query::Kind kind = expr.op == Op::seen    ? Query::Kind::seen
                           : expr.op == Op::just  ? Query::Kind::just
                           : expr.op == Op::count ? Query::Kind::count
                           : expr.op == Op::sum   ? Query::Kind::sum
                                                  : Query::Kind::last;
  const Query asked{kind, filter(expr.pattern), filter(expr.since), false, expr.location, enough};
  const Answer answer = ask(asked);
  if (moment_.probe != nullptr) moment_.probe->note(asked);
  if (expr.op == Op::last) return choose(ctx_.terms, answer.found, answer.value, value(expr.args[0]));
  return has_value(kind) ? answer.value : Symbolic::of(answer.found);
}

std::vector<std::pair<int, Term>> ExpressionEncoder::cells_of(const Variable& variable, const std::vector<Expr>& keys) {
  return cells_at(variable, values(keys));
}

std::vector<std::pair<int, Term>> ExpressionEncoder::cells_at(const Variable& variable, const Symbolics& keys) const {
  Terms& terms = ctx_.terms;
  std::vector<std::pair<int, Term>> cells{{0, true_term}};
  for (std::size_t level = 0; level < variable.keys.size(); ++level) {
    const Type& type = variable.keys[level];
    const int count = key_count(type);
    const bool given = level < keys.size();
    const Term key = given ? keys[level].scalar : false_term;
    std::vector<std::pair<int, Term>> entries;
    if (given && type.is_open()) {
      const Term is_none = terms.is(key, none_value);
      const Term index = terms.index(type.id_type, static_cast<int>(level));
      if (terms.is_id(key)) entries.emplace_back(0, terms.and_of(!is_none, terms.equal(key, index)));
      if (count > 1 && is_none != false_term) entries.emplace_back(1, is_none);
    } else if (given && terms.is_constant(key)) {
      if (type.has_scalar(terms.value(key)))
        entries.emplace_back(type.position_of(terms.value(key)).small(), true_term);
    } else {
      for (int position = 0; position < count; ++position) {
        const Term chosen = given ? terms.is(key, type.scalar_at(position)) : true_term;
        if (chosen != false_term) entries.emplace_back(position, chosen);
      }
    }
    std::vector<std::pair<int, Term>> deeper;
    for (const auto& [row, in_row] : cells) {
      for (const auto& [position, chosen] : entries) {
        deeper.emplace_back(row * count + position, terms.and_of(in_row, chosen));
      }
    }
    cells = std::move(deeper);
  }
  for (auto& cell : cells) cell.first += variable.first_cell;
  return cells;
}

Symbolic ExpressionEncoder::variable(const Expr& expr, const Cells& cells) {
  const Variable& variable = ctx_.model.variables[expr.index];
  const Symbolics keys = values(expr.args);
  const auto candidates = cells_at(variable, keys);
  // A key fits its type wherever the expression is really evaluated, so elsewhere any entry will do.
  Symbolic result = cells[candidates.empty() ? variable.first_cell : candidates.front().first];
  for (const auto& [cell, chosen] : candidates) result = choose(ctx_.terms, chosen, cells[cell], result);

  std::vector<Term> indices;
  std::vector<Term> ids;
  for (int level = 0; level < std::ssize(keys); ++level) {
    if (!variable.keys[level].is_open()) continue;
    indices.push_back(ctx_.terms.index(variable.keys[level].id_type, level));
    ids.push_back(keys[level].scalar);
  }
  if (indices.empty()) return result;
  return mapped(result, [&](Term term) { return replaced(ctx_.terms, term, indices, ids); });
}

Term ExpressionEncoder::guards(const Action& action) {
  const Term own = term(action.guard);
  if (action.event < 0 || own == false_term) return own;
  return ctx_.terms.and_of(own, term(ctx_.model.events[action.event].guard));
}

Term ExpressionEncoder::enabled(const Action& action, const std::map<int, Symbolic>& fixed) {
  std::vector<Term> variables;
  Symbolics arguments;
  for (const Local& param : action.params) {
    const auto given = fixed.find(param.slot);
    arguments.push_back(given != fixed.end() ? given->second : ctx_.storage.placeholder(param.type, variables));
  }
  return for_some(variables, inside(arguments).guards(action), action.location);
}

}  // namespace orcheck::encode
