#include "encode/vocabulary.hpp"

#include <fmt/format.h>

#include "model/cells.hpp"
#include "model/spelling.hpp"
#include "solver/evaluator.hpp"
#include "solver/walk.hpp"
#include "support/words.hpp"

namespace orcheck::encode {
namespace {

class Namer {
 public:
  Namer(const EncodingContext& ctx, const System& system)
      : ctx_(ctx), model_(ctx.model), system_(system), words_(system.state.size()) {}

  std::vector<Wording> run(const std::vector<Stored>& cells) {
    for (const Part& part : ctx_.storage.parts()) name_by_number(part);
    for (int cell = 0; cell < std::ssize(cells); ++cell) name(cells[cell], cell_with_holes(cell));
    for (const Stored& place : ctx_.monitors.frozen_values())
      name(place, chosen_.emplace_back(place.value, fmt::format("chosen{}", chosen_.size() + 1)).second);
    ctx_.monitors.for_each_monitor(
        [this](const Query& query, const std::optional<Stored>& found, const std::optional<Stored>& value) {
          if (found) name(*found, query_text(query, query.kind == Query::Kind::just ? query.kind : Query::Kind::seen));
          if (value) name(*value, query_text(query, query.kind));
        });
    return std::move(words_);
  }

 private:
  /// For state that no expression of the language reads.
  void name_by_number(const Part& part) {
    for (std::size_t position = 0; position < part.variables.size(); ++position) {
      const StateVariable& variable = system_.state[part.variables[position]];
      const std::string place = part.location.file ? " at " + line_reference(part.location) : "";
      words_[part.variables[position]] = {
          fmt::format("<{}{}, part {}>", part.what, place, position + 1),
          system_.terms.is_bool(variable.term) ? Type{} : integer_type(system_.terms.range(variable.term))};
    }
  }

  void name(const Stored& place, const std::string& text) {
    int variable = place.first_variable;
    if (!place.type.is_set()) {
      words_[variable] = {text, place.type};
      return;
    }
    const Type& element = place.type.element();
    for (const Value& member : sampled(element).values()) {
      const bool is_any = element.is_open() && member.scalar != none_value;
      const std::string own = is_any ? hole_for(system_.terms, system_.state[variable].indices.back())
                                     : value_text(model_, element, member);
      words_[variable++] = {own + " in " + text};
    }
  }

  std::string cell_with_holes(int cell) {
    const Variable& variable = variable_of(model_, cell);
    const std::vector<Value> keys = keys_of(variable, cell);
    std::string text = variable.name;
    for (int level = 0; level < std::ssize(keys); ++level) {
      const Type& key = variable.keys[level];
      const bool is_any = key.is_open() && keys[level].scalar != none_value;
      text += fmt::format("[{}]", is_any ? hole_for(ctx_.terms, ctx_.terms.index(key.id_type, level))
                                         : value_text(model_, key, keys[level]));
    }
    return text;
  }

  std::string operand_text(const BoundMatch& match, const BoundTest& test) {
    const Terms& terms = system_.terms;
    if (terms.is_index(test.operand.scalar)) return hole_for(terms, test.operand.scalar);
    if (!std::ranges::all_of(terms_of({test.operand}), [&](Term part) { return terms.is_constant(part); })) {
      // What does not vary and is no constant was chosen at the start.
      const auto read = [&](const Symbolic& value) { return variables_in(terms, terms_of({value}).back()); };
      const auto chosen =
          std::ranges::find_if(chosen_, [&](const auto& named) { return read(named.first) == read(test.operand); });
      return chosen == chosen_.end() ? "chosen" : chosen->second;
    }
    const Type& field = model_.events[match.event].fields[test.field].type;
    Evaluator constants(terms);
    return value_text(model_, test.operand.is_set && !field.is_set() ? set_of(field) : field,
                      evaluate(constants, test.operand));
  }

  std::string filter_text(const Filter& filter) {
    std::vector<std::string> matches;
    for (const BoundMatch& bound : filter) {
      Match match{bound.event};
      std::vector<std::string> operands;
      for (const BoundTest& test : bound.tests) {
        match.tests.push_back({test.field, test.compare});
        operands.push_back(operand_text(bound, test));
      }
      matches.push_back(match_text(model_, match, operands));
    }
    return fmt::format("{}", fmt::join(matches, " | "));
  }

  std::string query_text(const Query& query, Query::Kind kind) {
    constexpr std::array words{"seen", "just", "count", "sum", "last", "highest", "lowest"};
    const BoundMatch& first = query.pattern.front();
    const std::string field =
        kind >= Query::Kind::sum ? model_.events[first.event].fields[first.value_field].name + " of " : "";
    const std::string since =
        query.since.empty() ? "" : (query.keeps_boundary ? " at or since " : " since ") + filter_text(query.since);
    return fmt::format("{}{}({}{}{})", words.at(static_cast<std::size_t>(kind)),
                       query.rank > 0 ? std::to_string(query.rank + 1) : "", field, filter_text(query.pattern), since);
  }

  const EncodingContext& ctx_;
  const Model& model_;
  const System& system_;
  std::vector<Wording> words_;
  std::vector<std::pair<Symbolic, std::string>> chosen_;
};

}  // namespace

std::string hole_for(const Terms& terms, Term generic) { return fmt::format("${}$", terms[generic].value.str()); }

std::vector<Wording> vocabulary_of(const EncodingContext& ctx, const System& system, const std::vector<Stored>& cells) {
  return Namer(ctx, system).run(cells);
}

}  // namespace orcheck::encode
