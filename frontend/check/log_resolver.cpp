#include "frontend/check/log_resolver.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"
#include "frontend/syntax/lexer.hpp"
#include "model/log_block.hpp"
#include "model/spelling.hpp"
#include "support/errors.hpp"

namespace orcheck::frontend {
namespace {

using LogOp = LogExpr::Op;

/// Of a path, and of the `for`s of a line: what reads them is recursive.
constexpr std::size_t most_levels = 32;

const std::map<std::string_view, LogOp> roots{
    {"arguments", LogOp::arguments}, {"result", LogOp::result}, {"text", LogOp::text}};
const std::map<std::string_view, LogOp> functions{{"cents", LogOp::cents}, {"found", LogOp::found},
                                                  {"has", LogOp::has},     {"keys", LogOp::keys},
                                                  {"size", LogOp::size},   {"values", LogOp::values}};

std::vector<std::string_view> keys_of(const std::map<std::string_view, LogOp>& table) {
  std::vector<std::string_view> keys;
  for (const auto& entry : table) keys.push_back(entry.first);
  return keys;
}

std::string_view content(const Node& string) { return string.text.substr(1, string.text.size() - 2); }

Int integer(const Node& number) { return number_of(number.text).value(); }

bool is_condition(LogOp op) { return op == LogOp::boolean || op == LogOp::has || op >= LogOp::matches; }
bool is_number(LogOp op) { return op == LogOp::number || op == LogOp::cents || op == LogOp::size; }
/// Whether only the log can tell what sort of value it is.
bool is_data(LogOp op) {
  return op <= LogOp::variable || op == LogOp::member || op == LogOp::element || op == LogOp::fallback ||
         op == LogOp::each || op == LogOp::keys || op == LogOp::values;
}

class LogResolver {
 public:
  LogResolver(const Model& model, const Names& names, Diagnostics& diagnostics)
      : model_(model), names_(names), diagnostics_(diagnostics) {}

  LogBlock resolve(const std::vector<const Node*>& lines) {
    for (const Event& event : model_.events) {
      if (event.is_operation()) known_tools_.emplace_back(event.name);
    }
    for (const Node* node : lines) {
      if (node->text != "call") continue;
      for (const Node* tool : node->all(Syntax::string)) called_.push_back(content(*tool));
    }
    known_tools_.insert(known_tools_.end(), called_.begin(), called_.end());
    for (const Node* node : lines) attempt([&] { add(*node); });
    return std::move(block_);
  }

 private:
  void add(const Node& node) {
    is_turn_ = node.text == "user";
    variables_.clear();
    is_ask_ = node.text == "ask";
    if (is_ask_) return add_ask(node);
    std::vector<std::string> tools;
    for (const Node* tool : node.all(Syntax::string)) {
      check_tool(node.text, *tool);
      if (std::ranges::count(tools, content(*tool)) == 0) tools.emplace_back(content(*tool));
    }
    if (node.text == "ignore") {
      for (const std::string& tool : tools) block_.ignored.emplace(tool, node.location);
    } else if (node.text == "failed" || node.text == "succeeded") {
      block_.outcomes.push_back({std::move(tools), node.text == "failed", condition(node.last()[0]), node.location});
    } else {
      block_.lines.push_back(line(node, std::move(tools)));
    }
  }

  void add_ask(const Node& node) {
    const int index = usable(names_.lookup(node[0], "an authority", {Global::Kind::authority})).index;
    const Authority& authority = model_.authorities[index];
    if (std::ranges::count(block_.asks, index, &LogAsk::authority) > 0)
      diagnostics_.fail(node[0].location, fmt::format("'{}' has an 'ask' line already", authority.name));
    for (const Local& param : authority.params) variables_.emplace_back(param.name);
    const LogLine& yes = block_.asks.emplace_back(LogAsk{index, line(node, {})}).line;
    for (const Local& field : model_.events[yes.event].fields) {
      const LogExpr& operand = yes.fields[field.slot].value();
      if (operand.op != LogOp::variable) continue;
      const Local& param = authority.params[operand.index];
      if (have_same_shape(param.type, field.type) && param.type.id_type == field.type.id_type) continue;
      diagnostics_.fail(node.last().location,
                        fmt::format("'{}' is {}, and does not fit '{}', which is {}", param.name,
                                    type_text(model_, param.type), field.name, type_text(model_, field.type)));
    }
  }

  void check_tool(std::string_view keyword, const Node& tool) {
    const std::string_view name = content(tool);
    if (keyword == "ignore") {
      if (std::ranges::count(called_, name) == 0) return;
      diagnostics_.fail(tool.location, fmt::format("the tool '{}' has a 'call' line, so it cannot be ignored", name));
    }
    if (std::ranges::count(known_tools_, name) > 0) return;
    diagnostics_.fail(tool.location, fmt::format("the tool '{}' is no operation, and has no 'call' line", name),
                      did_you_mean(name, known_tools_));
  }

  LogLine line(const Node& node, std::vector<std::string> tools) {
    LogLine line{node.location, std::move(tools)};
    for (const Node* loop : node.all(Syntax::loop)) {
      line.loops.push_back(list((*loop)[1]));
      declare((*loop)[0]);
    }
    if (const Node* guard = node.find(Syntax::guard)) line.guard = condition((*guard)[0]);

    const Node& match = node.last();
    line.event = usable(names_.lookup(match[0], "an event or an operation", {Global::Kind::event})).index;
    const Event& event = model_.events[line.event];
    const char* source = is_ask_ ? "a yes" : "a turn";
    if ((is_turn_ || is_ask_) && event.is_operation()) {
      diagnostics_.fail(match[0].location, fmt::format("'{}' is an operation, so {} cannot be one", event.name, source),
                        "declare an event in a 'user' block");
    }
    line.fields.resize(event.fields.size());
    for (const Node& given : match.from(1)) {
      const std::size_t slot = field_slot(event, given[0]);
      if (line.fields[slot]) diagnostics_.fail(given[0].location, fmt::format("'{}' is given twice", given.text));
      line.fields[slot] = field_value(given.last(), event.fields[slot]);
    }
    for (std::size_t slot = 0; (is_turn_ || is_ask_) && slot < event.fields.size(); ++slot) {
      if (line.fields[slot]) continue;
      diagnostics_.fail(match[0].location, fmt::format("the field '{}' needs a value", event.fields[slot].name),
                        fmt::format("{} has no arguments in which to find it by name", source));
    }
    return line;
  }

  static const Global& usable(const Global& global) {
    const bool is_sound = global.state == Global::State::done && std::ranges::all_of(global.params, &Binding::has_type);
    return is_sound ? global : throw Abandoned{};
  }

  void declare(const Node& name) {
    if (variables_.size() == most_levels) {
      diagnostics_.fail(name.location, fmt::format("a line can have at most {} of 'for'", most_levels));
    }
    if (roots.contains(name.text) || names_.find(name.text) != nullptr ||
        std::ranges::count(variables_, name.text) > 0) {
      diagnostics_.fail(name.location, fmt::format("'{}' already has a meaning here", name.text),
                        "a local name cannot shadow another");
    }
    variables_.push_back(name.text);
  }

  std::size_t field_slot(const Event& event, const Node& name) {
    std::vector<std::string_view> known;
    for (const Local& field : event.fields) {
      if (field.name == name.text) return known.size();
      known.emplace_back(field.name);
    }
    diagnostics_.fail(name.location, fmt::format("'{}' has no field '{}'", event.name, name.text),
                      did_you_mean(name.text, known));
  }

  LogExpr field_value(const Node& node, const Local& field) {
    LogExpr expr = field.type.is_collection() ? list(node) : value(node);
    if (!can_fit(expr, field.type)) {
      diagnostics_.fail(node.location, fmt::format("{} does not fit '{}', which is {}", quote(node.location),
                                                   field.name, type_text(model_, field.type)));
    }
    return expr;
  }

  bool can_fit(const LogExpr& expr, const Type& type) const {
    const auto all_fit = [&](const Type& each) {
      return std::ranges::all_of(expr.args, [&](const LogExpr& arg) { return can_fit(arg, each); });
    };
    if (expr.op == LogOp::fallback) return all_fit(type);
    if (expr.op == LogOp::list) return type.is_collection() && all_fit(type.element());
    if (expr.op == LogOp::each || expr.op == LogOp::keys || expr.op == LogOp::values) return type.is_collection();
    if (expr.op == LogOp::record) return type.is_record() && type.record->name == expr.text;
    if (is_condition(expr.op)) return is_boolean(type);
    if (expr.op == LogOp::none) return type.has_none();
    if (expr.op == LogOp::symbol) {
      const Int symbol = std::ranges::find(model_.symbols, expr.text) - model_.symbols.begin();
      return type.kind == Type::Kind::symbol && type.has_scalar(symbol);
    }
    if (expr.op == LogOp::number && is_integer(type)) return type.has_scalar(Int::parse(expr.text).value());
    return !is_number(expr.op) || is_integer(type) || type.kind == Type::Kind::id || type.is_string();
  }

  LogExpr condition(const Node& node) {
    LogExpr expr = value(node);
    if (is_condition(expr.op) || is_data(expr.op)) return expr;
    diagnostics_.fail(node.location, fmt::format("expected a condition, but this is {}", quote(node.location)));
  }

  LogExpr list(const Node& node) {
    LogExpr expr = value(node);
    if (expr.op == LogOp::found) expr.op = LogOp::found_all;
    if (expr.op == LogOp::found_all || expr.op == LogOp::list || is_data(expr.op)) return expr;
    diagnostics_.fail(node.location, fmt::format("expected a list, but this is {}", quote(node.location)));
  }

  LogExpr value(const Node& node) {
    switch (node.kind) {
      case Syntax::string: return {LogOp::string, {}, std::string(content(node))};
      case Syntax::number: return {LogOp::number, {}, integer(node).str()};
      case Syntax::minus: return {LogOp::number, {}, (-integer(node[0])).str()};
      case Syntax::literal: return {node.text == "none" ? LogOp::none : LogOp::boolean, {}, std::string(node.text)};
      case Syntax::group: return value(node[0]);
      case Syntax::set: return over(LogOp::list, node, &LogResolver::value);
      case Syntax::fallback: return over(LogOp::fallback, node, &LogResolver::value);
      case Syntax::negation: return over(LogOp::negation, node, &LogResolver::condition);
      case Syntax::conjunction: return over(LogOp::conjunction, node, &LogResolver::condition);
      case Syntax::disjunction: return over(LogOp::disjunction, node, &LogResolver::condition);
      case Syntax::index: return path(node);
      case Syntax::comparison: return comparison(node);
      case Syntax::application: return application(node);
      case Syntax::name: return name(node);
      case Syntax::named: diagnostics_.fail(node.location, "only the fields of a record are given by name");
      default: throw InternalFault("the parser gave an expression of an unknown kind");
    }
  }

  LogExpr over(LogOp op, const Node& node, LogExpr (LogResolver::*operand)(const Node&)) {
    LogExpr expr{op};
    for (const Node& child : node.children) expr.args.push_back((this->*operand)(child));
    return expr;
  }

  static LogExpr around(LogOp op, LogExpr operand) {
    LogExpr expr{op};
    expr.args.push_back(std::move(operand));
    return expr;
  }

  LogExpr name(const Node& node) {
    if (const auto variable = std::ranges::find(variables_, node.text); variable != variables_.end()) {
      return {LogOp::variable, {}, "", static_cast<std::size_t>(variable - variables_.begin())};
    }
    if (is_ask_ && names_.find(node.text) == nullptr)
      diagnostics_.fail(node.location, fmt::format("'{}' is no parameter of the authority", node.text),
                        did_you_mean(node.text, variables_));
    if (const auto root = roots.find(node.text); root != roots.end() && !is_ask_) {
      if (!is_turn_ || root->second == LogOp::text) return {root->second};
      diagnostics_.fail(node.location, fmt::format("a turn of the user has no '{}'", node.text),
                        "it has only 'text' and 'agent_text'");
    }
    if (node.text == "agent_text" && names_.find(node.text) == nullptr) {
      if (is_turn_) return {LogOp::agent_text};
      diagnostics_.fail(node.location, "only a turn of the user has 'agent_text'");
    }
    const auto kinds = {Global::Kind::constant, Global::Kind::symbol};
    if (names_.find(node.text) == nullptr) {
      std::vector<std::string_view> known = names_.of_kinds(kinds);
      std::ranges::copy(keys_of(roots), std::back_inserter(known));
      std::ranges::copy(variables_, std::back_inserter(known));
      const std::string hint = did_you_mean(node.text, known);
      diagnostics_.fail(
          node.location, fmt::format("'{}' is not declared", node.text),
          hint.empty() ? "a path starts with 'arguments', 'result' or 'text', and text is in quotes" : hint);
    }
    const Global& global = usable(names_.lookup(node, "a constant or a symbol", kinds));
    if (global.kind == Global::Kind::symbol) return {LogOp::symbol, {}, std::string(global.name)};
    const Constant& constant = model_.constants[global.index];
    const Int value = constant.value.scalar;
    if (constant.type.is_string()) return {LogOp::string, {}, constant.value.text.str()};
    if (is_boolean(constant.type)) return {LogOp::boolean, {}, value == 0 ? "false" : "true"};
    if (is_integer(constant.type)) return {LogOp::number, {}, value.str()};
    if (value == none_value) return {LogOp::none};
    return {LogOp::symbol, {}, model_.symbols[value.small()]};
  }

  LogExpr path(const Node& node) {
    LogExpr expr = value(node[0]);
    if (!is_data(expr.op) && expr.op != LogOp::found) {
      diagnostics_.fail(node[0].location, fmt::format("{} has no parts", quote(node[0].location)),
                        "a path starts with 'arguments', 'result', 'text' or the variable of a 'for'");
    }
    if (node.children.size() > most_levels) {
      diagnostics_.fail(node.location, fmt::format("this path is too long: the limit is {} parts", most_levels));
    }
    return along(std::move(expr), node.from(1), variables_.size());
  }

  LogExpr along(LogExpr expr, std::span<const Node> keys, std::size_t free_variable) {
    for (const Node& key : keys) {
      if (key.kind == Syntax::sign) {
        LogExpr each = around(LogOp::each, std::move(expr));
        each.index = free_variable;
        each.args.push_back(
            along({LogOp::variable, {}, "", free_variable}, keys.subspan(&key - keys.data() + 1), free_variable + 1));
        return each;
      }
      expr = around(key.kind == Syntax::number ? LogOp::element : LogOp::member, std::move(expr));
      if (key.kind != Syntax::number) {
        expr.text = key.kind == Syntax::string ? content(key) : key.text;
      } else if (integer(key).is_small()) {
        expr.index = integer(key).small();
      } else {
        diagnostics_.fail(key.location, "no list is this long");
      }
    }
    return expr;
  }

  LogExpr comparison(const Node& node) {
    if (node[1].text == "matches") return search(LogOp::matches, node[0], node[2]);
    LogExpr expr = around(LogOp::comparison, value(node[0]));
    expr.compare = compare_named(node[1].text);
    expr.args.push_back(is_membership(expr.compare) ? list(node[2]) : value(node[2]));
    if (is_membership(expr.compare) || expr.compare == Compare::equal || expr.compare == Compare::not_equal)
      return expr;
    for (const LogExpr& side : expr.args) {
      if (is_data(side.op) || is_number(side.op) || side.op == LogOp::found || side.op == LogOp::string) continue;
      diagnostics_.fail(node[1].location, "only numbers are ordered");
    }
    return expr;
  }

  LogExpr record(const Node& node, const Type& type) {
    const std::vector<std::string>& fields = type.record->fields;
    LogExpr expr{.op = LogOp::record, .text = type.record->name};
    for (const Node& given : node.from(1)) {
      if (given.kind != Syntax::named)
        diagnostics_.fail(given.location, "a field of a record is given as 'name: value'");
      const auto field = std::ranges::find(fields, given[0].text);
      if (field == fields.end())
        diagnostics_.fail(given[0].location, fmt::format("'{}' has no field '{}'", expr.text, given[0].text),
                          did_you_mean(given[0].text, std::vector<std::string_view>(fields.begin(), fields.end())));
      if (std::ranges::count(expr.keys, *field) > 0)
        diagnostics_.fail(given[0].location, fmt::format("'{}' is given twice", *field));
      expr.keys.push_back(*field);
      expr.args.push_back(field_value(given[1], {*field, type.parts[field - fields.begin()]}));
    }
    for (const std::string& field : fields) {
      if (std::ranges::count(expr.keys, field) == 0)
        diagnostics_.fail(node.location, fmt::format("the field '{}' needs a value", field));
    }
    return expr;
  }

  LogExpr application(const Node& node) {
    const auto function = functions.find(node.text);
    const Global* global = function == functions.end() ? names_.find(node.text) : nullptr;
    if (global != nullptr && global->kind == Global::Kind::type && usable(*global).shape.cell.is_record())
      return record(node, global->shape.cell);
    if (function == functions.end()) {
      const std::string hint = did_you_mean(node.text, keys_of(functions));
      diagnostics_.fail(node[0].location, fmt::format("a 'log' block has no function '{}'", node.text),
                        hint.empty() ? "use " + one_of(keys_of(functions)) : hint);
    }
    const LogOp op = function->second;
    const int wanted = op == LogOp::found ? 2 : 1;
    if (std::ssize(node.children) != wanted + 1) {
      diagnostics_.fail(node.location, fmt::format("'{}' takes {}", node.text, counted(wanted, "argument")));
    }
    if (op == LogOp::found) return search(op, node[1], node[2]);
    return around(op, op == LogOp::size ? list(node[1]) : value(node[1]));
  }

  LogExpr search(LogOp op, const Node& subject, const Node& pattern) {
    LogExpr expr = around(op, value(subject));
    const Global* global = pattern.kind == Syntax::name ? names_.find(pattern.text) : nullptr;
    const LogExpr text = pattern.kind == Syntax::string || (global != nullptr && global->kind == Global::Kind::constant)
                             ? value(pattern)
                             : LogExpr{};
    if (text.op != LogOp::string) diagnostics_.fail(pattern.location, "expected a regular expression in quotes");
    expr.pattern = std::make_shared<RE2>(text.text, RE2::Quiet);
    if (!expr.pattern->ok()) {
      diagnostics_.fail(pattern.location, "this regular expression is wrong: " + expr.pattern->error(),
                        "the syntax is RE2's, and a backslash is written once");
    }
    return expr;
  }

  const Model& model_;
  const Names& names_;
  Diagnostics& diagnostics_;
  LogBlock block_;
  std::vector<std::string_view> called_;
  std::vector<std::string_view> known_tools_;
  bool is_turn_ = false;  ///< Of the line at hand, like the next two.
  bool is_ask_ = false;
  std::vector<std::string_view> variables_;
};

}  // namespace

std::shared_ptr<const LogBlock> resolve_log(const std::vector<Node>& declarations, const Model& model,
                                            const Names& names, Diagnostics& diagnostics) {
  std::vector<const Node*> lines;
  for (const Node& node : declarations) {
    if (node.kind == Syntax::log) std::ranges::copy(node.all(Syntax::clause), std::back_inserter(lines));
  }
  if (lines.empty()) return nullptr;
  return std::make_shared<LogBlock>(LogResolver(model, names, diagnostics).resolve(lines));
}

}  // namespace orcheck::frontend
