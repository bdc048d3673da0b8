#include "tests/random/generator/draft.hpp"

namespace orcheck::random {

std::int64_t Sort::size() const {
  const std::int64_t scalars = kind == Kind::symbol ? std::ssize(literals) : hi - lo + 1 + (has_none() ? 1 : 0);
  return is_set() ? std::int64_t{1} << scalars : scalars;
}

Sort Sort::element() const {
  Sort scalar = *this;
  if (is_set()) scalar.text = element_text;
  scalar.element_text.clear();
  return scalar;
}

Sort range_sort(std::int64_t lo, std::int64_t hi) {
  return {Sort::Kind::integer, fill("$..$", {std::to_string(lo), std::to_string(hi)}), lo, hi, {}};
}

Sort set_of(Sort element) {
  element.element_text = element.text;
  element.text = fill("set[$]", {element.text});
  return element;
}

Sort with_none(Sort sort) {
  sort.text += "?";
  sort.literals.emplace_back("none");
  return sort;
}

Sort without_none(Sort sort) {
  std::erase(sort.literals, "none");
  return sort;
}

bool fits(const Sort& part, const Sort& whole) {
  const auto listed = [&](const std::string& literal) { return std::ranges::count(whole.literals, literal) > 0; };
  return part.kind == whole.kind && part.id_type == whole.id_type && part.is_set() == whole.is_set() &&
         whole.lo <= part.lo && part.hi <= whole.hi && std::ranges::all_of(part.literals, listed);
}

bool comparable(const Sort& a, const Sort& b) {
  if (a.kind != b.kind || a.id_type != b.id_type || a.is_set() != b.is_set()) return false;
  const std::vector<std::string> symbols = without_none(a).literals;
  return a.kind != Sort::Kind::symbol || std::ranges::find_first_of(symbols, b.literals) != symbols.end();
}

Names DraftEvent::fields() const {
  Names all = params;
  all.insert(all.end(), results.begin(), results.end());
  return all;
}

Names Draft::params(int at_most, bool may_be_wide) {
  Names chosen;
  std::int64_t combinations = 1;
  for (auto left = dice.between(0, at_most); left > 0; --left) {
    const auto index = dice.between(0, std::ssize(dice.chance(85) ? scalars : sorts) - 1);
    const Name param{"p" + std::to_string(index), sorts[index], {}, false, true};
    const bool is_lone_wide = may_be_wide && chosen.empty() && param.sort.is_wide() && param.sort.size() < 1000;
    if ((combinations * param.sort.size() > 9 && !is_lone_wide) || !common_names(chosen, {param}).empty()) continue;
    combinations *= param.sort.size();
    chosen.push_back(param);
  }
  return chosen;
}

std::vector<DraftEvent> Draft::operations() const {
  return filter(events, [](const DraftEvent& event) { return event.keyword != "event"; });
}

bool Context::sees_knowledge() const {
  return !draft.items.empty() && (sees_spec || (in_orchestrator && draft.context.empty()));
}

Context Context::reading(const Names& more) const {
  Context wider = *this;
  wider.names.insert(wider.names.end(), more.begin(), more.end());
  return wider;
}

Context Context::writing(const Names& more) const {
  Context wider = *this;
  for (const Name& name : more) {
    std::erase_if(wider.names, [&](const Name& known) { return known.text == name.text; });
    wider.names.push_back({name.text, name.sort, name.keys, true});
  }
  return wider;
}

Context Context::primed(const Names& variables) const {
  Context wider = *this;
  for (const Name& name : variables) wider.names.push_back({name.text + "'", name.sort, name.keys});
  return wider;
}

Context Context::without_queries() const { return {draft, names}; }

Context blind_context(Draft& draft) { return {draft}; }

Context world_context(Draft& draft) {
  Context context{draft, draft.world, draft.uses_queries, true};
  if (draft.stages > 0) context.names.push_back({"stage", range_sort(0, draft.stages)});
  return context;
}

Context property_context(Draft& draft) {
  Context context = world_context(draft).reading(draft.service).reading(draft.orchestrator).reading(draft.safeguard);
  context.sees_spec = true;
  context.in_property = true;
  return context;
}

std::string fill(std::string_view form, std::initializer_list<std::string> parts) {
  std::string text;
  const auto* part = parts.begin();
  for (const char letter : form) {
    if (letter == '$') {
      text += *part++;
    } else {
      text += letter;
    }
  }
  return text;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() || part.empty() ? "" : separator).append(part);
  return text;
}

std::string number(std::int64_t value) { return fill(value < 0 ? "($)" : "$", {std::to_string(value)}); }

std::string declare(const Names& params) {
  std::vector<std::string> parts;
  for (const Name& param : params) parts.push_back(param.text + ": " + param.sort.text);
  return params.empty() ? "" : fill("($)", {join(parts, ", ")});
}

std::string with_arguments(const std::string& name, const std::vector<std::string>& arguments) {
  return arguments.empty() ? name : fill("$($)", {name, join(arguments, ", ")});
}

std::string with_params(const Signature& signature) {
  std::vector<std::string> arguments;
  for (const Name& param : signature.params) arguments.push_back(param.text);
  return with_arguments(signature.name, arguments);
}

std::string in_loops(const Names& variables, std::string body) {
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    body = fill("for $: $ { $ }", {variable->text, variable->sort.text, body});
  }
  return body;
}

Names common_names(const Names& a, const Names& b) {
  return filter(a, [&](const Name& name) { return std::ranges::count(b, name.text, &Name::text) > 0; });
}

}  // namespace orcheck::random
