#pragma once

#include <memory>

#include "model/model.hpp"
#include "monitor/logs/log.hpp"
#include "monitor/steps.hpp"

namespace orcheck::monitor {

/// Reads the entries of a log as the model's steps: by name, or as its `log` block says.
class Mapping {
 public:
  enum class Standing { unknown, named, ignored };

  explicit Mapping(const Model& model);
  ~Mapping();

  Standing standing_of(std::string_view tool) const;
  /// The tools that have a meaning.
  std::vector<std::string_view> names() const;
  LoggedRun map(const logs::LogRun& run);
  /// Of an entry of the latest run: the name under which the model knows its tool, or else the log's.
  std::string_view tool_of(std::size_t entry) const;

  // For a run that is read one entry at a time.

  void number_ids_by(std::function<Int(int id_type, std::string_view text)> numbering);
  /// The name under which the model knows a call's tool. In a namespace, the tool must be of that service.
  std::string_view tool_for(const logs::LogEntry& call) const;
  /// Those that a call of the tool may stand for.
  std::vector<int> events_of(std::string_view tool) const;
  /// Of a call that was answered. Nothing if its result leaves that open.
  std::optional<bool> has_succeeded(const logs::LogEntry& call);
  /// A call counts as executed, and has no results unless it was answered.
  std::vector<LoggedStep> steps_of(const logs::LogEntry& entry);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace orcheck::monitor
