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

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace orcheck::monitor
