// The guesses: what each tool does, and which type each field has.
#include "tools/init/draft.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "frontend/check/names.hpp"
#include "support/letters.hpp"

namespace orcheck::tools::init {
namespace {

using Kind = DraftType::Kind;
using Words = std::vector<std::string>;

constexpr std::size_t most_guessed_symbols = 8;
constexpr std::size_t longest_guessed_symbol = 32;
constexpr double largest_number = 1e13;
constexpr std::size_t longest_list = 50;
constexpr int deepest_record = 3;
constexpr std::size_t most_values_in_a_list = 1000;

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

bool names_money(const Words& words) {
  return std::ranges::any_of(words,
                             [](const std::string& word) {
                               return is_among(
                                   word, {"amount", "balance", "budget", "cost", "dollars", "eur", "fare", "fee",
                                          "payment", "price", "refund", "salary", "subtotal", "tax", "total", "usd"});
                             }) &&
         !is_among(words.back(), {"count", "number", "items", "pages", "results"});
}

/// Its keys are data: say, the city of each airport, or the cards of each user.
bool is_table(const Shape& shape) {
  constexpr std::size_t shortest_table = 12;
  const auto is_spelled_as_data = [](const SurveyedField& field) {
    return field.name.find_first_of("abcdefghijklmnopqrstuvwxyz") != 0 ||
           std::ranges::count_if(field.name, is_digit) > 3;
  };
  return (shape.fields.size() >= shortest_table ||
          (shape.objects > 1 &&
           std::ranges::all_of(shape.fields,
                               [&](const SurveyedField& field) { return field.uses < shape.objects; }))) &&
         std::ranges::all_of(shape.fields, is_spelled_as_data);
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

std::string range_of(const Shape& shape, bool in_cents) {
  const double scale = in_cents ? 100 : 1;
  if (!shape.high || *shape.high > largest_number || shape.low.value_or(0) < -largest_number ||
      (!shape.low && *shape.high <= 0))
    return "int";
  const auto low = std::llround(std::ceil(shape.low.value_or(0) * scale - 1e-6));
  return fmt::format("{}..{}", low, std::max(low, std::llround(std::floor(*shape.high * scale + 1e-6))));
}

std::string type_name(const std::string& field, bool is_element) {
  Words words = words_of(field);
  if (words.size() > 1 && names_an_id(words)) {
    words.pop_back();
  } else if (is_element && !words.empty() && words.back().size() > 3 && words.back().ends_with('s') &&
             !words.back().ends_with("ss")) {
    words.back().pop_back();
  }
  return legal_name(words.empty() ? "Value" : capitalised(words));
}

/// Why a field cannot be in the model.
struct Obstacle {
  const char* why;
};

class Drafter {
 public:
  explicit Drafter(const Survey& survey) {
    for (const SurveyedTool& tool : survey) {
      note_texts(tool.arguments);
      note_texts(tool.result);
    }
    for (const SurveyedTool& tool : survey) add_operation(tool);
    for (const DraftType& type : draft_.types) {
      for (const std::string& symbol : type.symbols) draft_.names.add(symbol);
    }
    name_operations();
    name_fields_and_types();
  }

  Draft take() { return std::move(draft_); }

 private:
  /// A string in a log is a symbol only if all the fields of its name agree.
  void note_texts(const Shape& shape, const std::string& name = "") {
    if (shape.strings)
      texts_[type_name(name, true)].merge(
          {.strings = true, .texts = shape.texts, .text_count = shape.text_count, .is_open = shape.is_open});
    for (const Shape& element : shape.elements) note_texts(element, name);
    for (const SurveyedField& field : shape.fields) note_texts(field.shape, field.name);
  }

  void add_operation(const SurveyedTool& tool) {
    operation_ = &draft_.operations.emplace_back(DraftOperation{tool.name, "", tool.description, reads(tool)});
    for (const SurveyedField& field : tool.arguments.fields) add_field(operation_->fields, tool.arguments, field, 0);
    const std::size_t params = operation_->fields.size();
    const Shape& result = tool.result;
    const bool has_table = is_table(result);
    for (const SurveyedField& field : result.fields) {
      if (std::ranges::count(tool.arguments.fields, field.name, &SurveyedField::name) > 0) continue;
      if (has_table || (tool.is_logged && 2 * field.uses < result.objects)) {
        operation_->left_out.emplace_back(has_table ? "entries of a table" : "rarely in the result", field.name);
      } else {
        add_field(operation_->fields, result, field, 0);
      }
    }
    // An only result would be read from an answer that is no object too, and would not fit.
    if (operation_->fields.size() == params + 1 && result.strings) {
      operation_->left_out.emplace_back("of mixed types", operation_->fields.back().logged_name);
      operation_->fields.pop_back();
    }
    const bool is_bare = !tool.is_logged && result.objects == 0 &&
                         (result.strings || result.numbers || result.booleans || !result.elements.empty());
    if (is_bare && add_field(operation_->fields, {}, {"value", result}, 0)) operation_->fields.back().logged_name = "";
    for (DraftField& field : std::span(operation_->fields).subspan(params)) field.is_result = true;
  }

  bool add_field(std::vector<DraftField>& fields, const Shape& around, const SurveyedField& field, int depth) {
    try {
      fields.push_back(field_of(field, depth));
    } catch (const Obstacle& obstacle) {
      operation_->left_out.emplace_back(obstacle.why, field.name);
      return false;
    }
    DraftField& added = fields.back();
    added.may_be_absent = field.uses < around.objects || field.shape.nulls;
    added.is_optional = added.may_be_absent && field.shape.elements.empty();
    if (depth == 0 || added.is_optional || !added.may_be_absent) return true;
    operation_->left_out.emplace_back("lists that may be absent in a record", field.name);
    fields.pop_back();
    return false;
  }

  DraftField field_of(const SurveyedField& field, int depth) {
    const Shape& shape = field.shape;
    if (!fits_in_string(field.name) || (depth > 0 && (legal_name(field.name) != field.name || is_reserved(field.name))))
      throw Obstacle{"impossible to name"};
    if (shape.elements.empty()) return {field.name, field.name, type_of(field.name, shape, false, depth)};
    if (shape.objects > 0 || shape.booleans || shape.numbers || shape.strings) throw Obstacle{"of mixed types"};
    const Shape& element = shape.elements.front();
    if (!element.elements.empty() || element.nulls) throw Obstacle{"nested lists"};
    DraftField made{field.name, field.name, type_of(field.name, element, true, depth + 1)};
    made.is_set = draft_.types[made.type].kind == Kind::id || draft_.types[made.type].kind == Kind::symbols;
    const std::size_t room = most_values_in_a_list / values_in(made.type);
    if (room == 0) throw Obstacle{"too large"};
    if (!made.is_set) made.longest = std::clamp<std::size_t>(shape.longest, 1, std::min(longest_list, room));
    return made;
  }

  std::size_t values_in(std::size_t type) const {
    std::size_t count = 1;
    for (const DraftField& field : draft_.types[type].fields) count += (1 + field.longest) * values_in(field.type);
    return count;
  }

  /// Only at `depth` 0 can the `log` block turn a number into cents.
  std::size_t type_of(const std::string& field, const Shape& shape, bool is_element, int depth) {
    const Words words = words_of(field);
    DraftType type{.name = type_name(field, is_element)};
    if (shape.objects > 0) return record_of(std::move(type), shape, depth);
    if (!shape.booleans && !shape.numbers && !shape.strings) throw Obstacle{"of no known type"};
    if (shape.booleans && (shape.numbers || shape.strings)) throw Obstacle{"of mixed types"};
    if (shape.booleans) return number_of({.name = "bool"});
    if (shape.strings && !shape.numbers && (shape.is_listed || !names_an_id(words)))
      type.symbols = symbols_of(shape.is_listed || shape.is_open ? shape : texts_[type_name(field, true)]);
    type.in_cents = shape.has_cents || (shape.may_have_fraction && names_money(words));
    if (!type.symbols.empty()) {
      type.kind = Kind::symbols;
    } else if (names_an_id(words)) {
      type = {Kind::id, type.name};
    } else if (shape.strings || shape.has_finer_parts || (type.in_cents && depth > 0)) {
      type = {.name = "string"};
    } else {
      type.kind = Kind::number;
      type.range = range_of(shape, type.in_cents);
      if (type.range == "int" && !type.in_cents) type = {.name = "int"};
    }
    return number_of(std::move(type));
  }

  std::size_t record_of(DraftType type, const Shape& shape, int depth) {
    if (shape.booleans || shape.numbers || shape.strings) throw Obstacle{"of mixed types"};
    if (depth > deepest_record) throw Obstacle{"nested too deeply"};
    if (is_table(shape) && !shape.fields.empty()) throw Obstacle{"tables"};
    type.kind = Kind::record;
    for (const SurveyedField& field : shape.fields) add_field(type.fields, shape, field, depth + 1);
    if (type.fields.empty()) throw Obstacle{"objects without known members"};
    return number_of(std::move(type));
  }

  /// Fields share a type if they have the same name and the same values.
  std::size_t number_of(DraftType type) {
    const auto known = std::ranges::find_if(draft_.types, [&](const DraftType& other) {
      DraftType reordered = other;
      if (std::ranges::is_permutation(other.symbols, type.symbols)) reordered.symbols = type.symbols;
      if (std::ranges::is_permutation(other.fields, type.fields)) reordered.fields = type.fields;
      return reordered == type;
    });
    const auto number = static_cast<std::size_t>(known - draft_.types.begin());
    if (known != draft_.types.end()) return number;
    draft_.types.push_back(std::move(type));
    first_tools_.push_back(operation_->tool);
    return number;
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
        field.name = locals.take(legal_name(field.name), "_value");
        draft_.names.add(field.name);
      }
    }
    std::set<std::string> wanted;
    for (std::size_t index = 0; index < draft_.types.size(); ++index) {
      DraftType& type = draft_.types[index];
      if (type.kind == Kind::built_in) continue;
      const std::string name = wanted.insert(type.name).second
                                   ? type.name
                                   : legal_name(capitalised(words_of(first_tools_[index])) + type.name);
      type.name = draft_.names.take(name, type.kind == Kind::id ? "Id" : "Type");
    }
    draft_.service = draft_.names.take("tools", "_service");
  }

  Draft draft_;
  DraftOperation* operation_ = nullptr;
  std::map<std::string, Shape> texts_;
  std::vector<std::string> first_tools_;  ///< By type.
};

}  // namespace

Draft draft_of(const Survey& survey) { return Drafter(survey).take(); }

}  // namespace orcheck::tools::init
