#pragma once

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
};

struct BoundMatch {
  int event = 0;
  std::vector<BoundTest> tests;
  int value_field = -1;
};

/// A pattern whose operands have been evaluated.
using Filter = std::vector<BoundMatch>;

/// A question about the trace that can be answered one event at a time.
struct Query {
  enum class Kind { seen, just, count, sum, last, highest, lowest };

  Kind kind = Kind::seen;
  Filter pattern;
  Filter since;
  bool keeps_boundary = false;  ///< For `seen`: whether the event that matches `since` may itself count.
  Location location;
  Int enough = Int::infinity();  ///< For `count`: any answer from here up serves as well as the true one.
  int rank = 0;                  ///< For `highest` and `lowest`: how many more extreme matches are passed over.
};

template <class Visit>
void for_tests(Query& query, Visit visit) {
  for (Filter* filter : {&query.pattern, &query.since}) {
    for (BoundMatch& match : *filter) {
      for (BoundTest& test : match.tests) visit(match, test);
    }
  }
}

/// `found` is for `seen`, `just` and `last`, and `value` for `last` and the rest.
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

Term matches(Terms& terms, const Filter& filter, const SymbolicEvent& occurrence);
/// The answer over a trace that is one event longer. `type` is the query's `value_type`.
Answer advance(Terms& terms, const Query& query, const Type& type, const Answer& before,
               const SymbolicEvent& occurrence);
Answer choose(Terms& terms, Term condition, const Answer& then, const Answer& otherwise);

}  // namespace orcheck::encode
