#pragma once

#include "encode/structures.hpp"
#include "encode/symbolic.hpp"
#include "model/model.hpp"

namespace orcheck::encode {

/// An event with the values of its fields.
struct SymbolicEvent {
  int event = 0;
  Symbolics fields;
};

struct BoundTest {
  int field = 0;
  Compare compare = Compare::equal;
  Symbolic operand;
  const Type* operand_type = nullptr;
  FieldPath path;
  Order order;
  /// For `matches` and `like`, whose operand is the number of the pattern: the `for_rest` of `fits_pattern`.
  Term for_rest = false_term;
};

struct BoundMatch {
  int event = 0;
  std::vector<BoundTest> tests;
  int value_field = -1;
  FieldPath value_path;
};

/// A pattern whose operands have been evaluated.
using Filter = std::vector<BoundMatch>;

/// A question about the trace that can be answered one event at a time.
struct Query {
  /// A `stamp` is the time of a match.
  enum class Kind { seen, just, count, sum, last, highest, lowest, stamp };

  Kind kind = Kind::seen;
  Filter pattern;
  Filter since;
  bool keeps_boundary = false;  ///< For `seen`: whether the event that matches `since` may itself count.
  Location location;
  Int enough = Int::infinity();  ///< For `count`: any answer from here up serves as well as the true one.
  int rank = 0;                  ///< From `highest` on: how many more extreme or later matches are passed over.
  Int window;                    ///< As in `Expr`.
  Term now = false_term;
  bool sees_rejections = false;  ///< For `just`.
};

template <class Visit>
void for_tests(Query& query, Visit visit) {
  for (Filter* filter : {&query.pattern, &query.since}) {
    for (BoundMatch& match : *filter) {
      for (BoundTest& test : match.tests) visit(match, test);
    }
  }
}

/// `found` is for `seen`, `just`, `last` and `stamp`, and `value` for `last` and the rest.
struct Answer {
  Term found = false_term;
  Symbolic value;
};

bool has_found(Query::Kind kind);
bool has_value(Query::Kind kind);
/// The type of `Answer::value`. `highest` and `lowest` have one value more than the field, for no match.
Type value_type(const Model& model, const Query& query);
/// The value over the empty trace.
Value first_value(const Type& type, Query::Kind kind);
Answer first_answer(Terms& terms, const Type& type, Query::Kind kind);
/// The events that can change the answer of a query other than `just`, ascending.
std::vector<int> events_of(const Query& query);

/// The types of what a test is about, and of what a `sum` or `last` reads.
Type tested_type(const Model& model, const BoundMatch& match, const BoundTest& test);
Type read_type(const Model& model, const BoundMatch& match);
/// `field` is the whole of the field that the test is about.
Term passes(Terms& terms, const BoundTest& test, const Symbolic& field);
Term matches(Terms& terms, const Filter& filter, const SymbolicEvent& occurrence);
/// The answer over a trace that is one event longer. `type` is the query's `value_type`.
Answer advance(Terms& terms, const Query& query, const Type& type, const Answer& before,
               const SymbolicEvent& occurrence);
Answer choose(Terms& terms, Term condition, const Answer& then, const Answer& otherwise);

}  // namespace orcheck::encode
