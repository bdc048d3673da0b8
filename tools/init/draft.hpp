#pragma once

#include "tools/init/names.hpp"
#include "tools/init/survey.hpp"

// A first model, before it is text.

namespace orcheck::tools::init {

struct DraftType {
  enum class Kind { boolean, id, symbols, range };

  Kind kind = Kind::id;
  std::string name;
  std::vector<std::string> symbols;
  std::int64_t low = 0;
  std::int64_t high = 0;
  bool in_cents = false;
};

struct DraftField {
  std::string logged_name;
  std::string name;
  std::size_t type = 0;  ///< Index in `Draft::types`.
  bool is_result = false;
  bool is_set = false;
  bool is_optional = false;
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
