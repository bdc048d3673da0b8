#include "encode/expressions.hpp"

#include <fmt/format.h>

#include "encode/bases.hpp"
#include "encode/coverage/mcdc.hpp"
#include "encode/diagnostics.hpp"
#include "encode/structures.hpp"
#include "model/cells.hpp"
#include "model/implicit.hpp"
#include "model/strings/strings.hpp"
#include "solver/elimination.hpp"
#include "solver/walk.hpp"
#include "support/errors.hpp"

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
  constexpr std::array atoms{Op::variable, Op::proposed, Op::compare,  Op::seen,      Op::just,    Op::last,
                             Op::current,  Op::stale,    Op::reliable, Op::diagnosed, Op::granted, Op::field};
  return expr.type.kind == Type::Kind::boolean && !expr.type.optional && std::ranges::count(atoms, expr.op) > 0;
}

/// An integer that an `if` chooses, or a sum of two such.
bool is_table(const Expr& expr) {
  return expr.type.kind == Type::Kind::integer && !expr.type.optional &&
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
  if (moment_.probe == nullptr || (!is_atom(expr) && !is_table(expr))) {
    Symbolic found = plain_value(expr);
    if (expr.type.is_nominal() && found.is_plain()) found.form = Symbolic::Form::name;
    return !expr.type.is_nominal() && is_bare_none(ctx_.terms, found) ? constant(ctx_.terms, expr.type, {none_value})
                                                                      : found;
  }
  if (is_atom(expr)) return Symbolic::of(probed(expr));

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
    case Op::constant: return constant(terms, expr.type, expr.constant());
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
    case Op::min: return expr.order.empty() ? of_two(&Terms::min) : extreme(expr);
    case Op::max: return expr.order.empty() ? of_two(&Terms::max) : extreme(expr);
    case Op::divide: return Symbolic::of(terms.quotient(term(expr.args[0]), expr.args[1].value));
    case Op::modulo: return Symbolic::of(terms.remainder(term(expr.args[0]), expr.args[1].value));
    case Op::set_literal:
    case Op::set_union:
    case Op::set_difference:
    case Op::set_intersection:
    case Op::record:
    case Op::field:
    case Op::list_literal:
    case Op::concatenation:
    case Op::first:
    case Op::rest:
    case Op::size: return of_structures(expr);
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
  if (is_pattern_test(expr.compare))
    return passes(ctx_.terms, pattern_test(expr.compare, expr.args[1]), value(expr.args[0]));
  const auto is_count = [this](const Expr& side) {
    const Expr* inner = &side;
    while (inner->op == Op::call) inner = &ctx_.model.definitions[inner->index].body;
    return inner->op == Op::count;
  };
  const int counted = is_count(expr.args[0]) ? 0 : 1;
  if (!ctx_.options.ranks || !is_count(expr.args[counted]) || expr.args[1 - counted].type.kind != Type::Kind::integer) {
    const Symbolics sides = values(expr.args);
    return compare(ctx_.terms, expr.compare, sides[0], sides[1], expr.order);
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
  if (expr.op != Op::total && expr.collection() == nullptr && bound.type.kind == Type::Kind::integer &&
      bound.type.scalar_count() > many_integers) {
    std::vector<Term> variables;
    local(bound.slot) = ctx_.storage.placeholder(bound.type, variables);
    // One frozen operand cannot stand for every value of the variable.
    ExpressionEncoder inner = without_probe();
    inner.moment_.only_judges = false;
    const Term body = inner.term(expr.args[0]);
    return for_some(variables, body.negated_if(is_forall), expr.location).negated_if(is_forall);
  }
  Terms& terms = ctx_.terms;
  std::vector<Term> parts;
  for_rounds(bound, expr.collection(), expr.location, [&](Term is_there, const Indices& generics) {
    const Term body = term(expr.args[0]);
    parts.push_back(expr.op == Op::total ? total_over(terms, generics, terms.ite(is_there, body, terms.number(0)))
                    : is_forall          ? terms.forall(generics, terms.implies(is_there, body))
                                         : terms.exists(generics, terms.and_of(is_there, body)));
  });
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
  const Term body = holds(ctx_.storage.placeholder(type, variables, {}, Room::spares));
  return for_some(variables, body, where);
}

void ExpressionEncoder::for_rounds(const Local& variable, const Expr* collection, const Location& where,
                                   const RoundVisit& visit) {
  Terms& terms = ctx_.terms;
  if (collection != nullptr) {
    for (const Element& element : elements_of(terms, value(*collection), variable.type)) {
      this_task::checkpoint();
      local(variable.slot) = element.value;
      if (element.is_there != false_term) visit(element.is_there, element.generics);
    }
    return;
  }
  const Type sample = sampled(variable.type);
  const Int count = sample.value_count();
  if (count > most_values_spelled_out) throw too_many_values(where);
  for (Int position = 0; position < count; position += 1) {
    this_task::checkpoint();
    local(variable.slot) = representative(terms, variable.type, sample.value_at(position),
                                          [&](int sort, int) { return terms.fresh_generic(sort); });
    visit(true_term, ids_in(terms, local(variable.slot)));
  }
}

void ExpressionEncoder::for_each(std::span<const Local> variables, const Location& where,
                                 const std::function<void()>& visit) {
  if (variables.empty()) return visit();
  for_rounds(variables.front(), nullptr, where,
             [&](Term, const Indices&) { for_each(variables.subspan(1), where, visit); });
}

void ExpressionEncoder::for_each_round(std::span<const Loop> loops, const Location& where, const RoundVisit& visit,
                                       Term is_there, const Indices& generics) {
  if (loops.empty()) return visit(is_there, generics);
  for_rounds(loops.front().variable, loops.front().collection(), where, [&](Term is_this_there, Indices own) {
    own.insert(own.begin(), generics.begin(), generics.end());
    for_each_round(loops.subspan(1), where, visit, ctx_.terms.and_of(is_there, is_this_there), own);
  });
}

Symbolic ExpressionEncoder::of_structures(const Expr& expr) {
  Terms& terms = ctx_.terms;
  Symbolics args = values(expr.args);
  switch (expr.op) {
    case Op::set_literal: return set_with(terms, args);
    case Op::set_union: return unite(terms, args[0], args[1]);
    case Op::set_difference:
    case Op::set_intersection: return filtered(terms, args[0], args[1], expr.op == Op::set_intersection);
    case Op::record: return {.form = Symbolic::Form::record, .parts = std::move(args)};
    case Op::field: return part_at(terms, args[0], {&expr.index, 1});
    case Op::list_literal: return list_with(terms, std::move(args));
    case Op::concatenation: return concatenated(terms, args[0], args[1]);
    case Op::first:
      return args[0].parts.empty() ? args[1]
                                   : choose(terms, terms.is(args[0].scalar, 0), args[1], args[0].parts.front());
    case Op::rest: return without_first(terms, args[0]);
    case Op::size: return Symbolic::of(args[0].is_set() ? size(terms, args[0]) : args[0].scalar);
    default: throw InternalFault("this is no operation on sets, lists or records");
  }
}

/// `min` or `max` of symbols.
Symbolic ExpressionEncoder::extreme(const Expr& expr) {
  const Symbolics both = values(expr.args);
  const Term is_lower = compare(ctx_.terms, Compare::less, both[0], both[1], expr.order);
  return choose(ctx_.terms, is_lower.negated_if(expr.op == Op::max), both[0], both[1]);
}

BoundTest ExpressionEncoder::pattern_test(Compare compare, const Expr& pattern) const {
  const int number = ctx_.model.strings->classes->number_of({pattern.text.str(), compare == Compare::like});
  return {.compare = compare,
          .operand = Symbolic::of(ctx_.terms.number(number)),
          .operand_type = &pattern.type,
          .for_rest = ctx_.rest_fits.empty() ? false_term : ctx_.rest_fits[number]};
}

Filter ExpressionEncoder::filter(const Pattern& pattern) {
  Filter result;
  for (const Match& match : pattern) {
    BoundMatch bound{.event = match.event, .value_field = match.value_field, .value_path = match.value_path};
    for (const Test& test : match.tests) {
      BoundTest& own = bound.tests.emplace_back(
          is_pattern_test(test.compare) ? pattern_test(test.compare, test.operand)
                                        : BoundTest{0, test.compare, value(test.operand), &test.operand.type});
      std::tie(own.field, own.path, own.order) = std::tie(test.field, test.path, test.order);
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
  const Query asked{kind,
                    filter(expr.pattern),
                    filter(expr.since),
                    false,
                    expr.location,
                    enough,
                    0,
                    expr.window,
                    now(),
                    kind == Query::Kind::just && sees_rejections(ctx_.model, expr.pattern)};
  const Answer answer = ask(asked);
  if (moment_.probe != nullptr) moment_.probe->note(asked);
  if (expr.op == Op::last) return choose(ctx_.terms, answer.found, answer.value, value(expr.args[0]));
  return has_value(kind) ? answer.value : Symbolic::of(answer.found);
}

std::vector<std::pair<int, Term>> ExpressionEncoder::cells_of(const Variable& variable, const std::vector<Expr>& keys) {
  std::vector<std::pair<int, Term>> cells;
  for (const Row& row : cells_at(variable, values(keys))) cells.emplace_back(row.cell, row.chosen);
  return cells;
}

/// The entries at one level of a map that a key can denote, or without one all of them.
std::vector<ExpressionEncoder::Row> ExpressionEncoder::rows_for(const Type& type, const Symbolic* key,
                                                                int level) const {
  Terms& terms = ctx_.terms;
  const Type sample = sampled(type);
  if (key != nullptr && !type.holds(&Type::is_open) && type.is_scalar() && key->is_plain() &&
      terms.is_constant(key->scalar)) {
    const Int scalar = is_bare_none(terms, *key) ? none_value : terms.value(key->scalar);
    return type.has_scalar(scalar) ? std::vector{Row{static_cast<int>(type.position_of(scalar).small())}}
                                   : std::vector<Row>();
  }
  std::vector<Row> rows;
  for (int position = 0, count = key_count(type); position < count; ++position) {
    Row row{position};
    if (key != nullptr) {
      const Symbolic entry = key_representative(terms, type, sample.value_at(position), level);
      row.at_keys = unify(terms, entry, *key);
      row.chosen = row.at_keys.holds;
      for (std::size_t id = 0; id < row.at_keys.ids.size(); ++id)
        row.chosen = terms.and_of(row.chosen, terms.equal(row.at_keys.ids[id], row.at_keys.generics[id]));
    }
    if (row.chosen != false_term) rows.push_back(std::move(row));
  }
  return rows;
}

std::vector<ExpressionEncoder::Row> ExpressionEncoder::cells_at(const Variable& variable, const Symbolics& keys) const {
  std::vector<Row> cells(1);
  for (int level = 0; level < std::ssize(variable.keys); ++level) {
    const std::vector<Row> rows =
        rows_for(variable.keys[level], level < std::ssize(keys) ? &keys[level] : nullptr, level);
    const int count = key_count(variable.keys[level]);
    for (const Row& outer : std::exchange(cells, {})) {
      for (const Row& row : rows) {
        Row& both = cells.emplace_back(
            Row{outer.cell * count + row.cell, ctx_.terms.and_of(outer.chosen, row.chosen), outer.at_keys});
        std::ranges::copy(row.at_keys.generics, std::back_inserter(both.at_keys.generics));
        std::ranges::copy(row.at_keys.ids, std::back_inserter(both.at_keys.ids));
      }
    }
  }
  for (Row& row : cells) row.cell += variable.first_cell;
  return cells;
}

Symbolic ExpressionEncoder::variable(const Expr& expr, const Cells& cells) {
  Terms& terms = ctx_.terms;
  const Variable& variable = ctx_.model.variables[expr.index];
  std::optional<Symbolic> result;
  for (const auto& [cell, chosen, at_keys] : cells_at(variable, values(expr.args))) {
    const Symbolic entry = at_keys(terms, cells[cell]);
    result = result ? choose(terms, at_keys(terms, chosen), entry, *result) : entry;
  }
  // A key fits its type wherever the expression is really evaluated, so elsewhere any value will do.
  return result ? *result
                : constant(terms, variable.type,
                           variable.type.is_scalar() ? variable.type.value_at(0) : Value{none_value});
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
    arguments.push_back(given != fixed.end() ? given->second
                                             : ctx_.storage.placeholder(param.type, variables, {}, Room::spares));
  }
  return for_some(variables, inside(arguments).guards(action), action.location);
}

}  // namespace orcheck::encode
