// Contexts, items, bases, messages, and the queries on them.

#include <fmt/core.h>

#include <algorithm>

#include "frontend/check/build.hpp"
#include "frontend/check/resolver.hpp"
#include "frontend/check/types.hpp"
#include "model/spelling.hpp"

namespace orcheck::frontend {
namespace {

using Kind = Global::Kind;
using LineKind = WrittenLine::Kind;

const auto diagnosis_names = names_up_to(Diagnosis::unsupported_use);

LineKind line_named(std::string_view word) {
  static const std::map<std::string_view, LineKind> kinds{
      {"means", LineKind::means},     {"asserts", LineKind::asserts}, {"supports", LineKind::supports},
      {"derives", LineKind::derives}, {"fact", LineKind::fact},       {"rule", LineKind::rule}};
  return kinds.at(word);
}

bool means_something(const Node& lines) {
  const auto loops = lines.all(Syntax::loop);
  return has_line(lines, "means") ||
         std::ranges::any_of(loops, [](const Node* loop) { return means_something(*loop); });
}

}  // namespace

Base base_named(std::string_view word) {
  return word == "universal" ? Base::universal : word == "source" ? Base::source : Base::effective;
}

/// Like parameters, its names are not in the shared namespace: a field that never meets one may be named as it is.
void Resolver::declare_context(const Node& node) {
  has_context_ = true;
  knowledge_.context = node.location;
  for (const Node& param : node[0].children) {
    const Global part{Kind::context, param.text, param[0].location, &param, static_cast<int>(model_.context.size())};
    if (const auto [first, is_new] = context_.emplace(param.text, part); is_new) {
      model_.context.push_back({std::string(param.text), {}, part.index});
    } else {
      diagnostics_.report(part.location, fmt::format("'{}' is already a part of the context", part.name),
                          fmt::format("the first is at {}", line_reference(first->second.location)));
    }
  }
}

void Resolver::resolve_context(const Global& part) {
  const Node& param = *part.node;
  model_.context[part.index].type = declare_local(param[0], value_type(param[1]), Binding::Role::parameter).type;
  if (!frame_.locals.back().has_type) throw Abandoned{};
}

Expr Resolver::read_context(Global& part, const Location& place) {
  require(part, place);
  note_use({Use::Kind::context, std::string(part.name)}, place);
  return {.op = Expr::Op::context, .type = model_.context[part.index].type, .location = place, .index = part.index};
}

void Resolver::resolve_item(const Global& global) {
  const Node& node = *global.node;
  if (!means_something(node)) {
    diagnostics_.report(global.location, fmt::format("the item '{}' has no 'means' line", global.name),
                        "an item means one or more claims");
  }
  const auto frame = enter({Site::Kind::spec}, global.name, global.params);
  resolve_lines(node.from(node.find(Syntax::params) != nullptr ? 2 : 1), std::nullopt, {},
                knowledge_.items[global.index]);
}

void Resolver::resolve_base(const Node& node) {
  const Base base = base_named(node.text);
  const auto frame = enter({Site::Kind::spec}, node.text);
  resolve_lines(node.children, base, {}, knowledge_.bases.at(static_cast<std::size_t>(base)));
}

/// Without a base, these are the lines of an item.
void Resolver::resolve_lines(std::span<const Node> lines, std::optional<Base> base, const std::vector<Local>& loops,
                             std::vector<WrittenLine>& resolved) {
  for (const Node& line : lines) {
    const Nested nested(frame_);
    if (line.kind == Syntax::loop) {
      std::vector<Local> inner = loops;
      inner.push_back(declare_bound(line[0]).variable);
      if (line[0].kind == Syntax::element)
        diagnostics_.report(line[0].location, "in an item or a knowledge base, a 'for' goes through a type",
                            "write 'for x: T', and a guard on its lines");
      resolve_lines(line.from(1), base, inner, resolved);
    } else {
      attempt([&] { resolved.emplace_back(knowledge_line(line, base)).loops = loops; });
    }
  }
}

WrittenLine Resolver::knowledge_line(const Node& node, std::optional<Base> base) {
  WrittenLine line{line_named(node.text), node.location};
  const std::string guard_name = fmt::format("the guard of '{}'", node.text);
  const Temporarily site(frame_.site,
                         Site{.kind = Site::Kind::spec,
                              .may_read_context = base == Base::effective || line.kind == LineKind::asserts,
                              .knowledge_guard = guard_name});
  line.guard = std::make_shared<const Expr>(guard(node));

  frame_.site = {Site::Kind::constant, "apart from parameters and 'for' variables, an argument in this line"};
  const Kind about = base.value_or(Base::universal) == Base::universal ? Kind::claim : Kind::item;
  for (const Node& literal : node.children) {
    if (literal.kind == Syntax::guard) continue;
    const bool negated = literal.kind == Syntax::negation;
    attempt([&] {
      Ref ref = knowledge_reference(negated ? literal[0] : literal, about);
      if (line.kind == LineKind::means && has_line(*names_.find(literal.text)->node, "ignored")) {
        fail(literal.location, fmt::format("'{}' is ignored, so no item can mean it", literal.text));
      }
      line.literals.push_back({std::move(ref), negated, literal.location});
    });
  }
  return line;
}

Saying Resolver::saying(const Node& node, const std::vector<Loop>& loops) {
  if (std::ranges::any_of(loops, &Loop::collection))
    fail(node.location, "'says' cannot stand in a 'for ... in'",
         "a message says one thing: write 'for x: T', and 'says ... when'");
  const Temporarily site(frame_.site,
                         Site{Site::Kind::constant, "apart from the operation's fields, what 'says' reads"});
  Saying saying{node.location, loops, guard(node)};
  if (!node.children.empty() && node[0].kind != Syntax::guard) saying.item = knowledge_reference(node[0], Kind::item);
  return saying;
}

/// A claim that is named in this way is no longer plain.
Ref Resolver::knowledge_reference(const Node& node, Kind kind) {
  Ref ref = reference(node, kind);
  if (!ref.is_item) knowledge_.claims[ref.index].mentioned = true;
  return ref;
}

/// `universal`, `source` or `effective`.
Expr Resolver::status(const Node& node) {
  const Base base = base_named(node.text);
  note_use({base == Base::effective ? Use::Kind::effective : Use::Kind::status, std::string(node.text)},
           node[0].location);
  Ref subject = knowledge_reference(node[1], base == Base::universal ? Kind::claim : Kind::item);
  return {.op = Expr::Op::status,
          .type = symbol_type({0, 1, 2, 3}),
          .location = node.location,
          .args = std::move(subject.args),
          .index = subject.index,
          .base = base,
          .is_item = subject.is_item};
}

Expr Resolver::diagnosed(const Node& node) {
  note_use({Use::Kind::diagnosed, "diagnosed"}, node[0].location);
  Ref subject = knowledge_reference(node[1], Kind::claim);
  Expr expr = make_boolean(Expr::Op::diagnosed, std::move(subject.args), node.location);
  expr.index = subject.index;
  expr.diagnosis = diagnosis(node[2]);
  return expr;
}

Diagnosis Resolver::diagnosis(const Node& name) {
  const auto found = std::ranges::find(diagnosis_names, name.text);
  if (found == diagnosis_names.end() || name.kind != Syntax::name) {
    const std::string hint = did_you_mean(name.text, diagnosis_names);
    fail(name.location, fmt::format("{} is not the name of a diagnostic", quote(name.location)),
         hint.empty() ? "write " + one_of(diagnosis_names) : hint);
  }
  return static_cast<Diagnosis>(found - diagnosis_names.begin());
}

}  // namespace orcheck::frontend
