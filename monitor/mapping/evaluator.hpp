#pragma once

#include <vector>

#include "model/log_block.hpp"
#include "monitor/logs/log.hpp"
#include "monitor/mapping/data.hpp"

namespace orcheck::monitor {

/// Works out the expressions of a `log` block, for one entry at a time. What rests on no value has none itself.
class LogEvaluator {
 public:
  explicit LogEvaluator(LogData& data) : data_(data) {}

  /// Ends the life of all data so far.
  void start(const logs::LogEntry& entry);
  const Datum& arguments() const { return *arguments_; }
  const Datum& result() const { return *result_; }
  void bind(std::size_t variable, const Datum& datum);

  const Datum& evaluate(const LogExpr& expr);
  /// A Boolean, or no value.
  const Datum& test(const LogExpr& condition);

 private:
  const Datum& list(const LogExpr& expr);
  const Datum& each(const LogExpr& expr);
  const Datum& members(const Datum& object, bool as_keys);
  const Datum& fallback(const LogExpr& expr);
  const Datum& cents(const Datum& amount);
  const Datum& size(const Datum& list);
  const Datum& search(const LogExpr& expr);
  const Datum& comparison(const LogExpr& expr);
  const Datum& connective(const LogExpr& expr);

  LogData& data_;
  const Datum* arguments_ = &unseen_datum;
  const Datum* result_ = &unseen_datum;
  Datum text_;
  Datum agent_text_;
  std::vector<const Datum*> variables_;
};

inline bool is_true(const Datum& datum) { return datum.is_value() && datum.text == "true"; }
inline bool is_false(const Datum& datum) { return datum.is_value() && datum.text == "false"; }

}  // namespace orcheck::monitor
