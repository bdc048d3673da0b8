// What a log or a file of definitions shows of some tools.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/init/starter.hpp"

namespace orcheck::tools::init {

struct SurveyedField;

/// The values that a field has had, or that its schema allows.
struct Shape {
  static constexpr std::size_t most_texts = 64;

  bool nulls = false;
  bool booleans = false;
  bool numbers = false;
  bool strings = false;

  std::optional<double> low;  ///< As a schema gives it, like the next.
  std::optional<double> high;
  bool may_have_fraction = false;  ///< By a schema.
  bool has_cents = false;          ///< A value that is logged or listed has a fraction.
  bool has_finer_parts = false;    ///< A logged one is no whole number of cents.

  std::vector<std::string> texts;  ///< The different strings, unless it `is_open`.
  std::int64_t text_count = 0;
  bool is_open = false;    ///< There are too many strings to list.
  bool is_listed = false;  ///< A schema lists them.

  std::vector<Shape> elements;  ///< One, if it may be a list.
  std::size_t longest = 0;

  std::int64_t objects = 0;
  std::vector<SurveyedField> fields;

  void add_text(const std::string& text);
  /// Null if there are too many.
  SurveyedField* field(const std::string& name);
  /// So that it also allows what the other does.
  void merge(const Shape& other);
};

struct SurveyedField {
  std::string name;
  Shape shape;
  std::int64_t uses = 0;  ///< Of the `objects` around it, those that surely have it.
};

struct SurveyedTool {
  std::string name;
  std::string description;
  std::optional<bool> is_read_only;
  bool is_logged = false;  ///< Otherwise it is defined.
  Shape arguments;
  Shape result;
};

using Survey = std::vector<SurveyedTool>;

/// `name` is what the faults call the file.
Survey survey_log(const std::string& path, const std::string& name, Starter& starter);
/// Empty unless the file defines tools.
Survey survey_definitions(const std::string& path);

}  // namespace orcheck::tools::init
