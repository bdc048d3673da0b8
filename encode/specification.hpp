#pragma once

#include <map>
#include <string>

#include "encode/statements.hpp"

namespace orcheck::encode {

/// What the specification says of one attempt.
class Judgement {
 public:
  struct Demand {
    Term applies;
    Subject subject;
    Location location;
    Indices rounds;  ///< It is one demand for each of the ids that these stand for.
  };

  /// The encoder is at the moment before the attempt, with the proposed state, in the frame of the candidate's fields.
  explicit Judgement(ExpressionEncoder encoder);

  Term certificate() const { return certificate_; }
  Term allowed() const { return allowed_; }
  Term world_changes() const { return world_changes_; }
  /// Whether a reason is true although its part of the certificate holds.
  Term incoherent() const { return incoherent_; }
  const ReasonKinds& true_kinds() const { return true_kinds_; }
  const std::vector<Site>& sites() const { return sites_; }
  const std::vector<Demand>& required() const { return required_; }
  const std::vector<Demand>& needed() const { return needed_; }
  Term is_true(const Rejection& rejection) const;

 private:
  void read(const Clause& clause, Term is_there, const Indices& rounds);
  void compare_worlds();
  void conclude();
  Term applies_with(const Demand& demand, Term condition) const;
  Term demanded(const std::vector<Demand>& demands, const Subject& subject) const;
  Site::Role role_unless(Clause::Kind replacement) const;
  Term all_of(Clause::Kind kind, Term without_any = true_term);

  ExpressionEncoder encoder_;
  Terms& terms_;
  std::vector<Demand> required_;
  std::vector<Demand> needed_;
  std::map<Clause::Kind, std::vector<Term>> conditions_;
  std::map<std::string, std::vector<Term>> named_;
  std::optional<std::map<int, std::vector<std::pair<FieldPath, Term>>>>
      writable_;  ///< By cell; absent without a `writes`.

  Term world_changes_ = false_term;
  Term frame_kept_ = true_term;
  Term certificate_ = true_term;
  Term allowed_ = true_term;
  Term incoherent_ = false_term;
  ReasonKinds true_kinds_;
  std::vector<Site> sites_;
};

/// What the `check` of the operation makes of the attempt.
Effects run_check(ExpressionEncoder& before);
/// What the safeguard makes of the attempt, in `accepts` and, if it has a `check`, in `rejections` and `undecided`.
Effects decide(ExpressionEncoder& before, const Judgement& judgement);

}  // namespace orcheck::encode
