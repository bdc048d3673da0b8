#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "interpret/explain/story.hpp"

namespace orcheck::monitor {

/// One way in which calls break the specification.
struct Breach {
  std::string failed;  ///< The kind of reason, or the name of the `allow` or `cat` check.
  Location location;   ///< The clause.
};

/// Why something about a call is undecided.
struct UnknownCause {
  enum class Kind { world, missing, misfit, context, limit };

  Kind kind = Kind::world;
  std::string cause;  ///< Such as `the world's status cannot be seen`.
  Location location;  ///< The declaration that the cause names.
};

/// A call that matters to a finding, with its real values.
struct ToldStep {
  std::int64_t call = 0;  ///< 0 for a turn of the user.
  std::string text;       ///< Such as `shop.Lookup(order: "#W12") -> (state: open)`.
  std::string note;       ///< Such as `executed` or `issued together with call 4`.
};

/// A finding or an undecided call, as a story.
struct Telling {
  std::string run_label;
  std::int64_t run_line = 0;
  std::vector<ToldStep> steps;  ///< The last is the call itself.
  std::vector<interpret::Remark> remarks;
};

struct AuditFinding {
  std::int64_t run = 0;
  std::int64_t call = 0;
  int tool = 0;  ///< Index in `AuditReport::tools`.
  bool executed = true;
  std::vector<int> breaches;  ///< Indices in `AuditReport::breaches`.
  int telling = -1;           ///< Index in `AuditReport::tellings`; only the first few of each breach have one.
};

struct AuditReport {
  struct Tool {
    std::string name;
    std::int64_t calls = 0;
    bool is_named = false;    ///< Whether the model has a meaning for it.
    bool is_ignored = false;  ///< By its `log` block.
    std::string hint;         ///< Such as `did you mean 'Refund'?`.
  };
  struct CountedBreach : Breach {
    std::int64_t findings = 0;
  };
  struct CountedCause : UnknownCause {
    std::int64_t calls = 0;
    std::int64_t first_run = 0;
    std::int64_t first_call = 0;
    int telling = -1;  ///< Of the first.
  };

  /// Records or parts of one kind that were not understood, and may hold a call, a result or a turn of the user.
  struct Unread {
    std::string what;
    std::string kind;
    std::int64_t first_line = 0;
    std::int64_t count = 0;
  };

  std::string log;
  std::string format;
  bool by_safeguard = false;
  bool is_strict = false;
  std::vector<Unread> unread;  ///< Only the first 100 kinds.
  std::int64_t unread_count = 0;
  std::int64_t runs = 0;
  std::int64_t calls = 0;
  std::int64_t judged = 0;     ///< The calls that stand for an operation which has a policy, a `says` or a `cat` check.
  std::int64_t undecided = 0;  ///< Those of them that have no finding, and an unknown.
  std::int64_t stray_results = 0;
  std::int64_t first_stray_run = 0;
  std::vector<Tool> tools;
  std::vector<AuditFinding> findings;
  std::vector<CountedBreach> breaches;
  std::vector<CountedCause> doubts;
  std::vector<Telling> tellings;
  /// Records that could not be read, as `file:line:column` and a message; only the first 100 of `fault_count`.
  std::vector<std::pair<std::string, Diagnostic>> faults;
  std::int64_t fault_count = 0;
};

}  // namespace orcheck::monitor
