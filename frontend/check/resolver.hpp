#pragma once

#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "frontend/cat/expand.hpp"
#include "frontend/check/ground.hpp"
#include "frontend/check/names.hpp"
#include "frontend/check/narrowing.hpp"
#include "frontend/load.hpp"

namespace orcheck::frontend {

/// Gives a variable another value until the end of the scope.
template <class T>
class Temporarily {
 public:
  Temporarily(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  explicit Temporarily(T& variable) : variable_(variable), saved_(variable) {}
  Temporarily(const Temporarily&) = delete;
  Temporarily& operator=(const Temporarily&) = delete;
  ~Temporarily() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

/// Turns syntax into a `Model`. It first declares every global name, then resolves each when it is first needed, so
/// that their order does not matter, and last checks the blocks and properties.
///
/// A mistake is reported and throws `Abandoned`, which is caught around the nearest part that stands on its own.
/// Whatever depends on that part is abandoned in silence.
class Resolver {
 public:
  Resolver(const LoadOptions& options, Diagnostics& diagnostics);
  Model resolve(const std::vector<Node>& declarations);

 private:
  /// The surroundings of the expression or statement at hand.
  struct Frame {
    Narrowing narrowing;
    Site site;
    std::vector<Binding> locals;    ///< By slot.
    std::size_t first_visible = 0;  ///< A constant expression cannot read the locals around it.
    std::string_view declaration;   ///< Its name, for messages.
    bool writes_results = false;
    const Global* checked = nullptr;          ///< The operation, in its `check`.
    std::map<std::string_view, int> related;  ///< The two events of a `relation`, by the names that it gives them.
    std::vector<Use> uses;
    std::vector<Global*> mentions;
  };

  /// The locals declared and the conditions assumed while this lives end with it.
  class Nested {
   public:
    explicit Nested(Frame& frame) : frame_(frame), count_(frame.locals.size()), narrowing_(frame.narrowing) {}
    ~Nested() { frame_.locals.resize(count_); }

   private:
    Frame& frame_;
    std::size_t count_;
    Narrowing::Scope narrowing_;
  };

  /// A member of a block, or a declaration at the top level.
  struct Member {
    const Node* node = nullptr;
    Owner owner = Owner::world;
  };

  /// Where an action was written.
  struct ActionSource {
    const Node* node = nullptr;
    const Node* match = nullptr;  ///< Of a call.
    Global* event = nullptr;
    Owner owner = Owner::world;
    int index = -1;  ///< In the model's actions, unless `--scope any` drops it.
  };

  struct Folded {
    Type type;
    Value value;
  };

  // resolver.cpp: the passes, and what all parts share.
  Temporarily<Frame> enter(Site site, std::string_view declaration, std::vector<Binding> locals = {});
  Temporarily<int> deeper(int levels, const Location& place);
  void require(Global& global, const Location& needed_at);
  void resolve_global(Global& global);
  void resolve_member(const Member& member);
  void resolve_property(const Node& node);
  void list_goals();
  void list_side_goals();
  [[noreturn]] void fail(const Location& place, std::string message, std::string hint = "");
  std::string describe(const Type& type) const;

  // resolve_declare.cpp: the first pass.
  void declare(const Node& node);
  Global& declare(Global::Kind kind, const Node& node, std::size_t index = 0);
  bool declares_ids(const Node& type) const;
  std::size_t number_id_type(const Node& node);
  int number_symbol(std::string_view name);
  void declare_enum(const Node& node);
  void declare_section(const Node& node);
  void declare_member(const Node& node, Owner owner, std::string_view component);
  void declare_actions();
  void check_not_builtin(const Node& declaration);

  // resolve_globals.cpp: types, constants, variables and definitions.
  Shape shape(const Node& node);
  Type value_type(const Node& node);
  Type key_type(const Node& node, std::string_view what);
  Shape named_shape(const Node& name);
  Shape builtin_shape(const Node& name);
  Int type_bound(const Node& node, std::string_view what);
  void check_entries(const Node& node, Int entries, std::string_view what);
  void resolve_type(Global& global);
  Type resolve_id_type(const Global& global);
  void check_sizes();
  Type constant_type(const Type& written, Int value) const;
  void resolve_constant(Global& global);
  void apply_define(Constant& constant, const std::string& given);
  void check_defines();
  void mark_sizing_constants();
  void resolve_variable(Global& global);
  void resolve_initial_value(const Global& global);
  void resolve_definition(Global& global);

  // resolve_names.cpp: names within expressions.
  Local declare_local(const Node& name, std::optional<Type> type, Binding::Role role);
  Loop declare_bound(const Node& param);
  Type in_declared_order(Type element) const;
  std::vector<Local> declare_params(const Node* params, Binding::Role role = Binding::Role::parameter);
  const Binding* find_local(std::string_view name) const;
  Expr read_local(const Binding& binding, const Location& place);
  Global& value_named(const Node& name);
  Expr name(const Node& node);
  Expr variable(const Node& node);
  Expr definition_call(Global& definition, const Node& node);
  std::vector<Expr> keys(const Node& node, const Variable& variable);
  std::vector<Expr> arguments(const Global& callee, const Node& node);
  void check_fit(const Expr& value, const Type& target, const std::string& what);
  void note_use(const Use& use, const Location& place, std::string_view through = "");

  // resolve_expressions.cpp
  Expr expression(const Node& node);
  std::vector<Expr> expressions(std::span<const Node> nodes);
  Expr condition(const Node& node);
  /// A condition that narrows what follows. A mistake in it is reported, and not thrown.
  Expr assumed(const Node& node);
  /// The same for a part of an expression, which clears `sound` on a mistake.
  Expr assumed(const Node& node, bool& sound);
  Expr guard(const Node& owner);
  Folded constant(const Node& node, std::string_view what);
  void check_integer(const Expr& expr);
  void check_present(const Expr& expr);
  void check_none_fits(const Expr& value, const Type& target, const std::string& what);
  Type united(const Type& so_far, const Expr& next, std::string_view what);
  Expr literal(const Node& node);
  Expr connective(const Node& node);
  Expr negation(const Node& node);

  Expr conditional(const Node& node);
  Expr binder(const Node& node);
  Expr minus(const Node& node);
  Expr sum(const Node& node);
  Expr add_or_subtract(Expr left, bool adds, std::span<Expr> terms, const Location& place);
  Expr product(const Node& node);
  Expr intersection(Expr left, Expr right, const Location& sign);
  Expr divisor(const Node& node);
  Expr set_literal(const Node& node);

  // resolve_comparisons.cpp
  Expr comparison(const Node& node);
  Expr right_side(const Node& node, Compare compare);
  /// The left side of a test may be none.
  Order check_comparison(const Expr& left, Compare compare, const Expr& right, const Location& place, bool is_test);
  Order order_of(const Expr& left, const Expr& right, const Location& place);
  Expr extreme(const Node& node);

  // resolve_structures.cpp: records and lists.
  Type resolve_record(const Global& global);
  Type list_type(const Node& node);
  Expr record(Global& type, const Node& node);
  int field_number(const Type& type, const Location& whole, const Node& name);
  FieldPath field_path(Type type, Location whole, std::span<const Node> names);
  Expr field_access(const Node& node);
  Expr list_literal(const Node& node);
  Expr list_function(const Node& node);
  Expr joined_lists(Expr left, bool adds, std::span<Expr> terms, const Location& place);

  // resolve_strings_and_time.cpp
  Type string_type();
  Expr string_constant(const Text& text, const Location& place);
  Expr text_pattern(const Node& node, Compare compare);
  void need_fresh_strings(std::span<const Local> variables, const Location& place);
  void count_fresh_strings();
  Expr clock(const Location& place);
  Int duration(const Node& node, std::string_view what);
  void finish_clock();

  // resolve_event_names.cpp: `events` names and `rejected`, where events are listed.
  void declare_rejections(const std::vector<Node>& declarations);
  Global& rejection_of(Global& operation, const Location& place);
  /// `name` is a name or a match.
  std::vector<Global*> events_named(const Node& name, std::string_view keyword, bool takes_rejections = false);
  void expand_events(const Node& name, std::vector<const Global*>& open, std::vector<Global*>& found);

  // resolve_queries.cpp: built-in functions and patterns.
  Expr application(const Node& node);
  Expr claim_query(const Node& node);
  Expr enabled(const Node& node);
  Expr rejected(const Node& node);
  Expr query(const Node& node);
  Type value_field(const Node& query, Pattern& pattern);
  Pattern pattern(const Node& node);
  const Binding& field(int event, const Node& name);
  Test test(int event, const Node& node);
  Expr test_as_guard(int event, const Node& node);
  Ref reference(const Node& node, Global::Kind kind);
  void resolve_events_name(Global& global);

  // resolve_statements.cpp
  Block block(const Node* node);
  Statement statement(const Node& node);
  Statement assignment(const Node& node);
  Place assigned_place(const Node& node);
  Place assigned_whole(const Node& node);
  void assume_passed(const Statement& statement);
  Statement let(const Node& node);
  Statement branch(const Node& node);
  Statement loop(const Node& node);
  Statement verdict(const Node& node);
  void forget_assigned(const Node& node);
  Statement either(const Node& node);

  // resolve_behaviour.cpp: steps, events, calls, handlers and checks.
  void resolve_fields(Global& event);
  void resolve_event(Global& event);
  void resolve_action(const ActionSource& source, Action& action);
  void resolve_call(const ActionSource& source, Action& action);
  void resolve_fairness(const Node& fair, std::string_view owner, Action& action);
  void resolve_handler(const Node& node, const Node& match, const Global& event, Owner owner);
  void resolve_check(const Node& node, const Global& operation);
  std::vector<Expr> assume_tests(const Global& event, const Node& match);
  void hide_results(bool hidden);

  // resolve_spec.cpp: claims, authorities and policies.
  void resolve_claim(const Global& global);
  void resolve_authority(Global& global);
  Pattern declared_pattern(const Node& line);
  void resolve_policy(const Node& node, const Global& operation);
  void resolve_clauses(std::span<const Node> lines, int operation, const std::vector<Loop>& loops);
  Clause clause(const Node& node);
  Place written_place(const Node& node);
  Reason reason(const Node& node);

  // resolve_knowledge.cpp: contexts, items, bases, messages, and the queries on them.
  void declare_context(const Node& node);
  void resolve_context(const Global& part);
  Expr read_context(Global& part, const Location& place);
  void resolve_item(const Global& global);
  void resolve_base(const Node& node);
  void resolve_lines(std::span<const Node> lines, std::optional<Base> base, const std::vector<Local>& loops,
                     std::vector<WrittenLine>& resolved);
  WrittenLine knowledge_line(const Node& node, std::optional<Base> base);
  Saying saying(const Node& node, const std::vector<Loop>& loops);
  Ref knowledge_reference(const Node& node, Global::Kind kind);
  Expr status(const Node& node);
  Expr diagnosed(const Node& node);
  Diagnosis diagnosis(const Node& name);

  // resolve_expectations.cpp
  bool expectation_applies(const Node& node);
  void resolve_expectation(const Node& node);

  // resolve_cat.cpp: relations, and all else that a `cat` file is given.
  void resolve_relation(const Node& node);
  int declare_related(const Node& param);
  Expr related_field(const Node& node);
  CatGivens given_to_cat();

  const LoadOptions& options_;
  Diagnostics& diagnostics_;
  Model model_;
  Names names_;
  std::vector<Narrowed> definition_types_;
  Frame frame_;

  std::vector<Member> members_;          ///< Those that declare no global name, in the order written, and the events.
  std::set<std::string_view> sections_;  ///< The kinds of block that the model has.
  std::vector<const Global*> symbols_;   ///< By index, like the next.
  std::vector<Global*> events_;
  std::deque<Global> rejections_;
  std::vector<ActionSource> action_sources_;
  std::map<std::string_view, Location> steps_;
  std::map<std::string_view, Location> properties_;
  std::map<int, std::vector<std::string_view>> clause_names_;  ///< Of each operation that has a policy.
  bool has_stray_policy_ = false;                              ///< One whose operation was not found.
  std::vector<Global*> sizing_;                                ///< What the bounds of types mention.
  std::map<std::string_view, Global> context_;
  bool has_context_ = false;
  bool hides_id_ = false;  ///< The model has a type of that name.
  bool gives_unmet_ = false;
  std::optional<Location> first_use_of_time_;
  bool keeps_literals_ = true;  ///< Not so in a pattern or a `const`, whose string need never be a value.
  bool asks_enabled_ = false;
  WrittenKnowledge knowledge_;
  std::vector<Location> cat_files_;  ///< The string of each `cat` line.
  std::map<std::string_view, CatNode> relations_;
  int depth_ = 0;
  int deepest_ = 0;
};

/// These follow the spelling of the language.
Compare compare_named(std::string_view sign);
std::optional<ReasonKind> reason_named(std::string_view word);
Base base_named(std::string_view word);
/// Whether a line directly inside the declaration starts with this word.
bool has_line(const Node& declaration, std::string_view word);
/// The name at the head of a place, a reference or a primed variable.
const Node& head(const Node& node);
Declaration declaration_of(const Node& node);
/// For a clause, whose name is optional.
Declaration declaration_of_clause(const Node& node);
std::vector<Local> locals_of(const std::vector<Binding>& bindings);

}  // namespace orcheck::frontend
