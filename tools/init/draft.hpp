// A first model, before it is text.
#pragma once

#include <string>
#include <vector>

#include "tools/init/names.hpp"
#include "tools/init/survey.hpp"

namespace orcheck::tools::init {

struct DraftField {
  std::string logged_name;  ///< Empty for a result that is the whole answer.
  std::string name;
  std::size_t type = 0;  ///< Index in `Draft::types`.
  bool is_result = false;
  bool is_set = false;
  std::size_t longest = 0;  ///< Of a list.
  bool is_optional = false;
  bool may_be_absent = false;

  friend bool operator==(const DraftField&, const DraftField&) = default;
};

struct DraftType {
  enum class Kind { built_in, id, symbols, number, record };

  Kind kind = Kind::built_in;
  std::string name;
  std::vector<std::string> symbols;
  std::string range = "int";
  bool in_cents = false;
  std::vector<DraftField> fields;

  friend bool operator==(const DraftType&, const DraftType&) = default;
};

struct DraftOperation {
  std::string tool;
  std::string name;
  std::string description;
  bool is_read = false;
  std::vector<DraftField> fields;  ///< The parameters, then the results.
  /// What the model cannot express: why, and the field as the log names it.
  std::vector<std::pair<std::string, std::string>> left_out;
};

struct Draft {
  std::vector<DraftType> types;
  std::vector<DraftOperation> operations;
  std::string service;
  Namespace names;  ///< Of everything, the fields too.
};

Draft draft_of(const Survey& survey);
/// `source` is the file that it was made from.
std::string model_text(const Draft& draft, const std::string& source);

}  // namespace orcheck::tools::init
