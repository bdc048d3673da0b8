// The guesses: what each tool does, and which type each field has.
#include "tools/init/draft.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "frontend/check/names.hpp"
#include "support/letters.hpp"

namespace orcheck::tools::init {
namespace {

using Kind = DraftType::Kind;
using Words = std::vector<std::string>;

constexpr std::size_t most_guessed_symbols = 8;
constexpr std::size_t longest_guessed_symbol = 32;
constexpr double largest_number = 1e13;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// By the verbs in its name. If in doubt it is a `write`, which is the one that asks for a policy.
bool reads(const SurveyedTool& tool) {
  if (tool.is_read_only) return *tool.is_read_only;
  bool has_reading_verb = false;
  for (const std::string& word : words_of(tool.name)) {
    if (is_among(word,
                 {"add",    "approve", "cancel", "create", "delete", "edit", "execute", "mark",  "modify", "move",
                  "remove", "replace", "run",    "save",   "send",   "set",  "update",  "write", "and",    "or"})) {
      return false;
    }
    has_reading_verb |= is_among(word, {"calculate", "describe", "fetch", "find", "get", "inspect", "list", "look",
                                        "lookup", "query", "read", "retrieve", "search", "show", "think", "view"});
  }
  return has_reading_verb;
}

bool names_an_id(const Words& words) { return !words.empty() && is_among(words.back(), {"id", "ids", "uuid"}); }

/// Many members that never vary, and are spelled like data: say, the city of each airport.
bool answers_with_table(const SurveyedTool& tool) {
  constexpr std::size_t shortest_table = 12;
  return tool.results.size() >= shortest_table && std::ranges::all_of(tool.results, [](const SurveyedField& field) {
           return field.uses > 0 && field.shape.texts.size() == 1 &&
                  field.name.find_first_of("abcdefghijklmnopqrstuvwxyz") != 0;
         });
}

/// Why the field cannot be in the model, if it cannot.
const char* obstacle_of(const SurveyedField& field) {
  const Shape& shape = field.shape;
  const Words words = words_of(field.name);
  if (!fits_in_string(field.name)) return "impossible to name";
  if (shape.nested) return "nested";
  if (!shape.booleans && !shape.numbers && !shape.strings) return "of no known type";
  if ((shape.lists && shape.scalars) || (shape.booleans && (shape.numbers || shape.strings))) return "of mixed types";
  if (names_an_id(words)) return nullptr;
  const bool names_prose = !words.empty() && is_among(words.back(), {"body", "comment", "content", "description",
                                                                     "message", "summary", "text", "thought"});
  if (shape.is_prose || (names_prose && shape.strings && !shape.is_listed)) return "free text";
  if (!shape.numbers || shape.strings) return nullptr;
  if (shape.lists) return "lists of numbers";
  return shape.has_finer_parts ? "with more than two decimals" : nullptr;
}

/// None unless each string has a symbol of its own, and a schema lists them or they are few, short and repeated.
std::vector<std::string> symbols_of(const Shape& shape) {
  if (shape.is_open || shape.numbers) return {};
  const auto is_word = [](const std::string& text) {
    return text.size() <= longest_guessed_symbol && text.find_first_of("0123456789@/") == std::string::npos;
  };
  const bool looks_closed = shape.texts.size() <= most_guessed_symbols &&
                            shape.text_count >= 2 * std::ssize(shape.texts) &&
                            std::ranges::all_of(shape.texts, is_word);
  if (!shape.is_listed && !looks_closed) return {};
  std::vector<std::string> symbols;
  for (const std::string& text : shape.texts) {
    std::string symbol = symbol_for(text);
    if (symbol.empty() || std::ranges::count(symbols, symbol) > 0) return {};
    symbols.push_back(std::move(symbol));
  }
  return symbols;
}

/// The next power of ten, to leave room for what other logs hold.
double rounded_up(double number) {
  double power = 10;
  while (power < number) power *= 10;
  return power;
}

DraftType type_of(const Shape& shape, Kind kind) {
  DraftType type{kind};
  if (kind == Kind::symbols) {
    type.symbols = symbols_of(shape);
    if (type.symbols.empty()) type.kind = Kind::id;
  } else if (kind == Kind::range) {
    type.in_cents = shape.has_cents;
    const double scale = type.in_cents ? 100 : 1;
    const double low_with_room = shape.low < 0 ? -rounded_up(-shape.low) : 0;
    // A schema may allow more than a range can hold exactly.
    const auto scaled = [&](double bound) {
      return std::llround(std::clamp(bound, -largest_number, largest_number) * scale);
    };
    type.low = scaled(shape.is_bounded ? shape.low : low_with_room);
    type.high = scaled(shape.is_bounded ? shape.high : rounded_up(shape.high));
  }
  return type;
}

Kind kind_of(const SurveyedField& field) {
  const Shape& shape = field.shape;
  if (shape.booleans) return Kind::boolean;
  if (shape.is_listed && shape.strings) return Kind::symbols;
  if (names_an_id(words_of(field.name))) return Kind::id;
  // A string is a symbol only if all the fields of its name agree, which `type_of` looks into.
  if (shape.strings) return field.uses == 0 ? Kind::id : Kind::symbols;
  return field.uses > 0 && std::max(-shape.low, shape.high) > largest_number ? Kind::id : Kind::range;
}

class Drafter {
 public:
  explicit Drafter(const Survey& survey) {
    for (const SurveyedTool& tool : survey) add_operation(tool);
    for (std::size_t index = 0; index < shapes_.size(); ++index) {
      DraftType& type = draft_.types[index];
      const std::string name = type.name;
      type = type_of(shapes_[index], type.kind);
      type.name = name;
      for (const std::string& symbol : type.symbols) draft_.names.add(symbol);
    }
    name_operations();
    name_fields_and_types();
  }

  Draft take() { return std::move(draft_); }

 private:
  void add_operation(const SurveyedTool& tool) {
    DraftOperation& operation =
        draft_.operations.emplace_back(DraftOperation{tool.name, "", tool.description, reads(tool)});
    for (const SurveyedField& field : tool.params) add_field(operation, field, false, obstacle_of(field));
    std::vector<const SurveyedField*> results;
    const bool is_table = answers_with_table(tool);
    for (const SurveyedField& field : tool.results) {
      if (std::ranges::count(tool.params, field.name, &SurveyedField::name) > 0) continue;
      const char* obstacle = obstacle_of(field);
      if (2 * field.uses < tool.object_answers) obstacle = "rarely in the result";
      if (is_table) obstacle = "entries of a table";
      if (obstacle == nullptr) {
        results.push_back(&field);
      } else {
        add_field(operation, field, true, obstacle);
      }
    }
    // An only result would be read from an answer that is no object too, and would not fit.
    const bool is_ambiguous = results.size() == 1 && tool.other_answers > 0;
    for (const SurveyedField* field : results) {
      add_field(operation, *field, true, is_ambiguous ? "of mixed types" : nullptr);
    }
  }

  void add_field(DraftOperation& operation, const SurveyedField& field, bool is_result, const char* obstacle) {
    if (obstacle != nullptr) {
      operation.left_out.emplace_back(obstacle, field.name);
      return;
    }
    const Kind kind = kind_of(field);
    Words words = words_of(field.name);
    if (words.size() > 1 && names_an_id(words)) words.pop_back();
    const std::string name = legal_name(words.empty() ? "Value" : capitalised(words));
    const auto [known, is_new] = types_.emplace(std::pair(name, kind), shapes_.size());
    if (is_new) {
      shapes_.emplace_back();
      draft_.types.push_back({kind, name});
    }
    shapes_[known->second].merge(field.shape);
    const bool may_be_none = field.shape.nulls && !field.shape.lists && (kind == Kind::id || kind == Kind::symbols);
    operation.fields.push_back({field.name, "", known->second, is_result, field.shape.lists, may_be_none});
  }

  /// Tools that can keep their names come first, so that a made-up name is never that of another tool.
  void name_operations() {
    for (const bool keeping : {true, false}) {
      for (DraftOperation& operation : draft_.operations) {
        std::string name = legal_name(operation.tool);
        if (frontend::is_builtin_function(name)) name += "_tool";
        if (!operation.name.empty() || (keeping && (name != operation.tool || !draft_.names.is_free(name)))) continue;
        operation.name = draft_.names.take(name, "_tool");
      }
    }
  }

  /// Fields come first, since a type can have any name at no cost.
  void name_fields_and_types() {
    const Namespace globals = draft_.names;
    for (DraftOperation& operation : draft_.operations) {
      Namespace locals = globals;
      for (DraftField& field : operation.fields) {
        field.name = locals.take(legal_name(field.logged_name), "_value");
        draft_.names.add(field.name);
      }
    }
    for (DraftType& type : draft_.types) {
      type.name =
          type.kind == Kind::boolean ? "bool" : draft_.names.take(type.name, type.kind == Kind::id ? "Id" : "Type");
    }
    draft_.service = draft_.names.take("tools", "_service");
  }

  Draft draft_;
  std::vector<Shape> shapes_;  ///< Of each type.
  std::map<std::pair<std::string, Kind>, std::size_t> types_;
};

}  // namespace

Draft draft_of(const Survey& survey) { return Drafter(survey).take(); }

}  // namespace orcheck::tools::init
