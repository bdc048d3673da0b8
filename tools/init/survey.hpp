#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/init/starter.hpp"

// What a log or a file of definitions shows of some tools.

namespace orcheck::tools::init {

/// The values of a field, or with `lists` the elements of its values.
struct Shape {
  static constexpr std::size_t most_texts = 64;

  bool scalars = false;
  bool lists = false;
  bool nested = false;  ///< Objects, or lists that hold more than scalars.
  bool nulls = false;
  bool booleans = false;
  bool numbers = false;
  bool strings = false;

  double low = 0;
  double high = 0;
  bool has_range = false;   ///< Whether `low` and `high` say anything.
  bool is_bounded = false;  ///< A schema gives `high`, which otherwise is only the largest value so far.
  bool has_cents = false;
  bool has_finer_parts = false;

  std::vector<std::string> texts;  ///< The different strings, unless it `is_open`.
  std::int64_t text_count = 0;
  bool is_open = false;    ///< There are too many strings to list.
  bool is_listed = false;  ///< A schema lists them.
  bool is_prose = false;

  void add_number(double number);
  void add_text(const std::string& text);
  void merge(const Shape& other);
};

struct SurveyedField {
  std::string name;
  Shape shape;
  std::int64_t uses = 0;
};

struct SurveyedTool {
  std::string name;
  std::string description;
  std::optional<bool> is_read_only;
  std::vector<SurveyedField> params;
  std::vector<SurveyedField> results;
  std::int64_t object_answers = 0;
  std::int64_t other_answers = 0;
};

using Survey = std::vector<SurveyedTool>;

/// `name` is what the faults call the file.
Survey survey_log(const std::string& path, const std::string& name, Starter& starter);

/// Empty unless the file is JSON that defines tools.
Survey survey_definitions(const std::string& path);

}  // namespace orcheck::tools::init
