#include "tools/api/orcheck.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "frontend/load.hpp"
#include "report/check.hpp"
#include "report/error.hpp"
#include "report/story_text.hpp"
#include "report/summary.hpp"
#include "support/failure.hpp"
#include "verify/check.hpp"

namespace orcheck {
namespace {

api::Location published(const Location& location) {
  if (!location.file) return {};
  return {location.file->path, location.line(), location.column()};
}

api::Verdict published(verify::Verdict verdict) {
  switch (verdict) {
    case verify::Verdict::proved: return api::Verdict::proved;
    case verify::Verdict::bounded: return api::Verdict::bounded;
    case verify::Verdict::refuted: return api::Verdict::refuted;
    case verify::Verdict::unknown: break;
  }
  return api::Verdict::unknown;
}

api::Result published(const Model& model, const verify::Result& result) {
  const Goal& goal = model.goals[result.goal];
  return {
      .name = goal.name,
      .verdict = published(result.verdict),
      .expected_refuted = result.expected.has_value(),
      .depth = result.depth,
      .explanation = report::headline_of(model, result) + (result.limitation.empty() ? "." : ". " + result.limitation),
      .location = published(report::location_of(model, result)),
      .story = result.story ? report::story_text(model, *result.story, {}) : ""};
}

api::Report published(const Model& model, const verify::CheckReport& found) {
  api::Report report{.text = report::render_text(model, found, false), .json = report::render_json(model, found)};
  for (const verify::Result& result : found.results) report.results.push_back(published(model, result));
  for (const verify::Warning& warning : found.warnings) {
    report.warnings.push_back({.message = warning.message, .location = published(warning.location)});
  }
  return report;
}

frontend::LoadOptions internal(const api::LoadOptions& options) {
  return {.defines = {options.defines.begin(), options.defines.end()},
          .scope = options.scope == api::Scope::any ? Scope::any : Scope::system,
          .keeps_open = true};
}

verify::CheckOptions internal(const api::CheckOptions& options) {
  if (options.depth < 0 || options.depth > engine::greatest_depth) {
    throw InputError({}, fmt::format("the depth {} is not from 0 to {}", options.depth, engine::greatest_depth));
  }
  if (!(options.timeout_seconds > 0)) {
    throw InputError({}, fmt::format("the timeout {} is not a number above 0", options.timeout_seconds));
  }
  const int cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  return {.search = {.depth = options.depth, .jobs = cores},
          .only = options.only,
          .timeout_seconds = options.timeout_seconds};
}

/// A caller cannot name the types of our own exceptions.
template <class Job>
auto with_published_errors(const Job& job) {
  std::optional<decltype(job())> result;
  const std::optional<Failure> failure = failure_of([&] { result = job(); });
  if (!failure) return std::move(*result);
  if (failure->kind == Failure::Kind::cut_short) throw std::bad_alloc();
  std::vector<api::Diagnostic> diagnostics;
  for (const Diagnostic& each : failure->diagnostics)
    diagnostics.push_back({each.message, each.hint, published(each.location)});
  if (failure->kind == Failure::Kind::fault)
    throw api::Error(api::Error::Kind::fault, failure->message() + "\n", diagnostics);
  throw api::Error(api::Error::Kind::bad_input, report::render_error(InputError(failure->diagnostics), false),
                   diagnostics);
}

}  // namespace

namespace api {

Error::Error(Kind kind, const std::string& text, std::vector<Diagnostic> diagnostics)
    : std::runtime_error(text), kind(kind), diagnostics(std::move(diagnostics)) {}

const char* name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::proved: return "proved";
    case Verdict::bounded: return "bounded";
    case Verdict::refuted: return "refuted";
    case Verdict::unknown: break;
  }
  return "unknown";
}

struct Model::Contents {
  orcheck::Model model;
};

Model::Model(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

Model Model::from_file(const std::string& path, const LoadOptions& options) {
  return with_published_errors(
      [&] { return Model(std::make_shared<Contents>(Contents{frontend::load_file(path, internal(options))})); });
}

Model Model::from_text(const std::string& text, const std::string& path, const LoadOptions& options) {
  return with_published_errors(
      [&] { return Model(std::make_shared<Contents>(Contents{frontend::load_text(path, text, internal(options))})); });
}

Report Model::check(const CheckOptions& options) const {
  const orcheck::Model& model = contents_->model;
  return with_published_errors([&] { return published(model, verify::check(model, internal(options))); });
}

}  // namespace api
}  // namespace orcheck
