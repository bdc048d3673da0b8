#pragma once

#include <set>

#include "model/compare/behaviour.hpp"

namespace orcheck::inline model {

using Names = std::set<std::string>;

bool overlap(const Names& a, const Names& b);

/// What a part of a model reads and writes: variables and events, by name, so that it can be held against another
/// version of the model. It follows definitions, claims and authorities.
class Footprint {
 public:
  /// Stands for every step, even one that changes nothing: `just` reads it, for one.
  static constexpr const char* any_step = "any step";
  static constexpr const char* knowledge = "the knowledge layer";

  explicit Footprint(const Model& model) : model_(&model) {}

  Footprint& add(const Expr& expr);
  Footprint& add(const Statement& statement);
  Footprint& add(const Handler& handler) { return add(handler.guard).add(handler.body); }
  Footprint& add(const Clause& clause);
  Footprint& add(const Behaviour& behaviour);
  template <class Part>
  Footprint& add(const std::vector<Part>& parts) {
    for (const Part& part : parts) add(part);
    return *this;
  }

  Names reads;
  Names writes;

 private:
  Footprint& add(const Match& match);
  void add_claim(int index);
  void add_authority(int index);

  const Model* model_;
  std::set<std::string> followed_;
};

/// `changed`, and all that the parts write which read any of it, directly or not.
Names influenced_by(Names changed, const std::vector<Footprint>& parts);

}  // namespace orcheck::inline model
