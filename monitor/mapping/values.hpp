#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "monitor/mapping/data.hpp"
#include "monitor/steps.hpp"

namespace orcheck::monitor {

/// In lower case, with one `_` for each run of other characters than letters and digits, and none at either end.
std::string symbol_spelling(std::string_view text);

/// Looks up a view without making a string of it.
struct TextHash : std::hash<std::string_view> {
  using is_transparent = void;
};
template <class T>
using ByText = boost::unordered_flat_map<std::string, T, TextHash, std::equal_to<>>;

/// Gives the number of an id by its type and its text.
using IdNumbering = std::function<Int(int, std::string_view)>;

/// Reads data as values of the model's types, and numbers the ids of a run.
class ValueReader {
 public:
  ValueReader(const Model& model, LogData& data);

  Reading read(const Datum& datum, const Type& type);
  /// Ends a run, and gives `LoggedRun::ids`.
  std::vector<std::vector<std::string>> take_ids();

  IdNumbering numbering;  ///< In place of its own.

 private:
  Reading read_parts(const Datum& datum, const Type& type);
  Reading read_scalar(const Datum& datum, const Type& type);
  std::optional<Int> symbol(const Datum& datum, const Type& type) const;
  Int id(const Datum& datum, int id_type);

  const Model& model_;
  LogData& data_;
  std::vector<std::string> spellings_;  ///< Of the model's symbols.
  std::vector<ByText<std::int64_t>> ids_;
};

}  // namespace orcheck::monitor
