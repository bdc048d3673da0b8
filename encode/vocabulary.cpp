#include "encode/vocabulary.hpp"

#include <fmt/format.h>

#include "model/cells.hpp"
#include "model/spelling.hpp"
#include "model/strings/strings.hpp"
#include "solver/evaluator.hpp"
#include "solver/walk.hpp"
#include "support/json.hpp"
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
          if (found && query.rank > 0) {
            Query all = query;
            all.rank = 0;
            name(*found, fmt::format("({} > {})", query_text(all, Query::Kind::count), query.rank));
          } else if (found) {
            name(*found, query_text(query, query.kind == Query::Kind::just ? query.kind : Query::Kind::seen));
          }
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
    for_each_piece(place.type, [&](const Piece& piece) {
      const std::string whole = text + piece.path;
      const Indices& indices = system_.state[variable].indices;
      Wording& wording = words_[variable++];
      switch (piece.role) {
        case Piece::Role::value: wording = {whole, *piece.whole}; break;
        case Piece::Role::presence: wording = {"(" + whole + " != none)"}; break;
        case Piece::Role::length: wording = {"size(" + whole + ")", integer_type(piece.whole->range)}; break;
        case Piece::Role::string_class: wording = {"class(" + whole + ")", integer_type({})}; break;
        case Piece::Role::string_number:
          wording = {"number(" + whole + ")", {.kind = Type::Kind::id, .id_type = piece.whole->id_type}};
          break;
        case Piece::Role::member: {
          Indices members = indices;
          std::erase_if(members, [this](Term index) { return !system_.terms.is_member(index); });
          wording = {with_holes(piece.whole->element(), piece.member, members) + " in " + whole};
        }
      }
    });
  }

  /// It takes a generic id from the front for each id of an open type.
  std::string with_holes(const Type& type, const Value& value, Indices& generics) {
    if (value.is_none() || !type.holds(&Type::is_open)) return value_text(model_, type, value);
    if (type.is_record()) {
      std::vector<std::string> fields;
      for (const Type& field : type.parts)
        fields.push_back(type.record->fields[fields.size()] + ": " +
                         with_holes(field, value.parts[fields.size()], generics));
      return type.record->name + in_brackets(fields);
    }
    const Strings::Member* const string = type.is_string() ? &type.strings->member(value.text) : nullptr;
    if (string != nullptr && string->number < 0) return value_text(model_, type, value);
    const std::string hole = hole_for(system_.terms, generics.front());
    generics.erase(generics.begin());
    return string != nullptr ? fmt::format("string({}, {})", string->class_number, hole) : hole;
  }

  std::string cell_with_holes(int cell) {
    const Variable& variable = variable_of(model_, cell);
    const std::vector<Value> keys = keys_of(variable, cell);
    std::string text = variable.name;
    Indices indices = indices_of(ctx_.terms, variable, cell - variable.first_cell);
    for (std::size_t level = 0; level < keys.size(); ++level)
      text += "[" + with_holes(variable.keys[level], keys[level], indices) + "]";
    return text;
  }

  std::string operand_text(const BoundMatch& match, const BoundTest& test) {
    const Terms& terms = system_.terms;
    if (terms.is_index(test.operand.scalar)) return hole_for(terms, test.operand.scalar);
    if (is_pattern_test(test.compare))
      return compact(model_.strings->classes->patterns()[terms.value(test.operand.scalar).small()].text);
    const Type field = tested_type(model_, match, test);
    Evaluator constants(terms);
    if (Indices ids = ids_in(terms, test.operand);
        !ids.empty() && !field.holds(&Type::is_collection) && !is_membership(test.compare)) {
      const Symbolic sample =
          mapped(test.operand, [&](Term part) { return terms.is_index(part) ? ctx_.terms.number(0) : part; });
      return with_holes(field, evaluate(constants, sample), ids);
    }
    if (!std::ranges::all_of(terms_of({test.operand}), [&](Term part) { return terms.is_constant(part); })) {
      // What does not vary and is no constant was chosen at the start.
      const auto read = [&](const Symbolic& value) { return variables_in(terms, terms_of({value}).back()); };
      const auto chosen =
          std::ranges::find_if(chosen_, [&](const auto& named) { return read(named.first) == read(test.operand); });
      return chosen == chosen_.end() ? "chosen" : chosen->second;
    }

    return value_text(model_, is_membership(test.compare) ? set_of(field) : field, evaluate(constants, test.operand));
  }

  std::string filter_text(const Filter& filter) {
    std::vector<std::string> matches;
    for (const BoundMatch& bound : filter) {
      Match match{bound.event};
      std::vector<std::string> operands;
      for (const BoundTest& test : bound.tests) {
        match.tests.push_back({test.field, test.compare, {}, test.path});
        operands.push_back(operand_text(bound, test));
      }
      matches.push_back(match_text(model_, match, operands));
    }
    return fmt::format("{}", fmt::join(matches, " | "));
  }

  std::string query_text(const Query& query, Query::Kind kind) {
    constexpr std::array words{"seen", "just", "count", "sum", "last", "highest", "lowest", "time"};
    const BoundMatch& first = query.pattern.front();
    const std::string field =
        kind >= Query::Kind::sum && kind != Query::Kind::stamp
            ? model_.events[first.event].fields[first.value_field].name +
                  path_text(model_.events[first.event].fields[first.value_field].type, first.value_path) + " of "
            : "";
    const std::string since =
        query.since.empty() ? "" : (query.keeps_boundary ? " at or since " : " since ") + filter_text(query.since);
    return fmt::format("{}{}({}{}{})", words.at(static_cast<std::size_t>(kind)),
                       query.rank > 0 ? std::to_string(query.rank + 1) : "", field, filter_text(query.pattern),
                       since + (query.window > 0 ? " within " + duration_text(query.window) : ""));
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
