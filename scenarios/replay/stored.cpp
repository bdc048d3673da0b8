#include "scenarios/replay/stored.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "frontend/diagnostics.hpp"
#include "scenarios/replay/itf.hpp"
#include "scenarios/replay/json_file.hpp"
#include "scenarios/value_json.hpp"

namespace orcheck::scenarios {
namespace {

namespace fs = std::filesystem;
using Kind = Json::value_t;

class TraceReader {
 public:
  explicit TraceReader(const std::string& path) : path_(path), file_(path) {}

  std::vector<StoredTrace> read() {
    for (const Json& value : file_.values()) read_value(value);
    return std::move(found_);
  }

 private:
  std::string text(const Json& object, const char* key, const std::string& otherwise = "") const {
    const Json* given = file_.optional(object, key, Kind::string);
    return given != nullptr ? given->get<std::string>() : otherwise;
  }

  const Json& list(const Json& object, const char* key) const {
    static const Json empty = Json::array();
    const Json* given = file_.optional(object, key, Kind::array);
    return given != nullptr ? *given : empty;
  }

  /// What is not read is not compared. A file with a `format` may be of a later release, and text may be a comment.
  void refuse_strays(const Json& object, const std::vector<std::string_view>& known) const {
    for (const auto& [key, value] : object.items()) {
      if (std::ranges::count(known, key) > 0) continue;
      const std::string hint = frontend::did_you_mean(key, known);
      if (hint.empty() && (has_format_ || value.is_string())) continue;
      throw file_.error(value, fmt::format("'{}' is not a member that orcheck reads here", key),
                        hint.empty() ? "it reads " + frontend::one_of(known) : hint);
    }
  }

  void check_step(const Json& step) const {
    file_.required(step, "name", Kind::string);
    refuse_strays(step, {"name", "kind", "fields", "context", "accepted", "reason", "changes", "faulty", "choices",
                         "call", "results_at_start"});
    const std::string kind = text(step, "kind", "step");
    if (kind != "step" && kind != "event" && kind != "attempt" && kind != "wait")
      throw file_.error(step["kind"], "'kind' must be 'step', 'event', 'attempt' or 'wait'");
    for (const char* key : {"fields", "context", "changes", "results_at_start"})
      file_.optional(step, key, Kind::object);
    for (const char* key : {"accepted", "faulty"}) file_.optional(step, key, Kind::boolean);
    file_.optional(step, "reason", Kind::string);
    file_.optional(step, "choices", Kind::array);
    file_.optional(step, "call", Kind::number_unsigned);
  }

  void add(const Json& trace, const std::string& name, const std::string& goal) {
    const Json& steps = file_.required(trace, "steps", Kind::array);
    refuse_strays(trace, {"steps", "initial", "loop", "arguments", "goal", "name", "model", "format", "shows",
                          "messages", "shortest", "explanation", "location", "sizes"});
    for (const Json& step : steps) check_step(step);
    for (const char* key : {"initial", "arguments"}) file_.optional(trace, key, Kind::object);
    const Json* loop = file_.optional(trace, "loop", Kind::number_unsigned);
    if (loop != nullptr && loop->get<std::size_t>() > steps.size())
      throw file_.error(*loop, "'loop' lies beyond the last step");
    try {
      found_.push_back({path_, name, model_, goal, std::make_shared<const Json>(trace), sizes_in(trace)});
    } catch (const Misfit& misfit) {
      throw file_.error(trace["sizes"], misfit.message);
    }
  }

  void add_member(const Json& object, const char* key, const std::string& name, const std::string& goal = "") {
    if (const Json* trace = file_.optional(object, key, Kind::object)) add(*trace, name, goal);
  }

  void read_result(const Json& result) {
    const std::string goal = file_.required(result, "name", Kind::string);
    add_member(result, "trace", goal, goal);
    int number = 1;
    for (const Json& other : list(result, "further"))
      add_member(other, "trace", fmt::format("{} ({})", goal, ++number), goal);
  }

  void read_report(const Json& report) {
    for (const Json& result : list(report, "results")) read_result(result);
    for (const std::string set : {"accepted", "certified", "allowed"}) {
      const Json* difference = file_.optional(report, set, Kind::object);
      if (difference == nullptr) continue;
      for (const char* way : {"looser", "stricter"}) add_member(*difference, way, fmt::format("{} {}", set, way));
    }
    for (const Json& loss : list(report, "losses")) {
      if (const Json* result = file_.optional(loss, "now", Kind::object)) read_result(*result);
    }
    for (const Json& warning : list(report, "warnings")) add_member(warning, "trace", text(warning, "code", "warning"));
    for (const Json& mismatch : list(report, "mismatches")) add_member(mismatch, "trace", "mismatch");
  }

  void read_value(const Json& value) {
    const auto has = [&](const char* key) { return value.contains(key); };
    if (has("states") && !has("steps")) return read_value(from_itf(file_, value));
    const bool is_report = has("mismatches") || (!has("steps") && (has("results") || has("lost")));
    if (!is_report && !has("steps"))
      throw file_.error(value, "this is not a trace", "give a scenario, or a report of check, diff or conform in JSON");
    if (has("format") && value["format"] != 1) throw file_.error(value["format"], "this orcheck reads only format 1");
    has_format_ = has("format");
    model_ = text(value, "model");
    if (is_report) return read_report(value);
    add(value, text(value, "name", fs::path(path_).stem().string()), text(value, "goal"));
  }

  std::string path_;
  JsonFile file_;
  std::string model_;
  bool has_format_ = false;
  std::vector<StoredTrace> found_;
};

}  // namespace

std::vector<std::string> trace_files(const std::string& path) {
  std::error_code problem;
  if (!fs::is_directory(path, problem)) return {path};
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator entry(path, problem), end; !problem && entry != end; entry.increment(problem)) {
    const fs::path& found = entry->path();
    std::error_code ignored;
    if (found.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if ((found.extension() == ".json" || found.extension() == ".jsonl") && !entry->is_directory(ignored)) {
      files.push_back(found.string());
    }
  }
  if (problem) throw InputError({}, fmt::format("cannot read {}: {}", path, problem.message()));
  if (files.empty()) throw InputError({}, fmt::format("there is no .json file in {}", path));
  std::ranges::sort(files);
  return files;
}

std::vector<StoredTrace> read_traces(const std::string& file) { return TraceReader(file).read(); }

}  // namespace orcheck::scenarios
