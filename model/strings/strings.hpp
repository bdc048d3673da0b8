#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/strings/classes.hpp"
#include "support/text.hpp"

namespace orcheck::inline model {

/// The name of the id type that numbers the strings within a class. No declaration can have it.
constexpr const char* string_numbers = "different strings";

/// The strings of an instance: each single one, and the first few of each other class. In a model that is no instance,
/// the first of a class stands for all of it.
struct Strings {
  struct Member {
    Text text;
    int class_number = -1;  ///< In `StringClasses::known`. The rest comes after those.
    int number = -1;        ///< Within its class, unless it is single.
  };

  /// `spare` more of each class are there only for a guard to ask about, since a run never uses up the strings. A
  /// `size` of 0 is for a model that is no instance.
  Strings(std::shared_ptr<const StringClasses> own_classes, int size, int spare);
  /// Strings that come from outside, and are not for the encoder.
  void add(const std::set<std::string>& texts);

  /// These throw `InternalFault` if there is none.
  const Member& member(const Text& text) const;
  Text text_of(int class_number, int number) const;

  bool has_rest() const { return usable == 0 && !classes->is_complete(); }
  int class_count() const { return static_cast<int>(classes->known().size()) + (has_rest() ? 1 : 0); }
  bool is_single(int class_number) const {
    return class_number < std::ssize(classes->known()) && classes->known()[class_number].is_single();
  }
  bool is_spare(int number) const { return usable > 0 && number >= usable; }

  std::shared_ptr<const StringClasses> classes;
  int usable = 0;
  int spares = 0;
  std::vector<Member> members;  ///< By their bytes.
};

}  // namespace orcheck::inline model
