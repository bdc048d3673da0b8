#pragma once

#include <string>

#include "model/model.hpp"

namespace orcheck::verify {

enum class ExportFormat { smtlib, aiger, certificate };

/// One goal as a problem for other tools: is there a run that breaks it or, for a `reachable`, reaches it?
/// Throws `InputError` if the format cannot say that. For a certificate, see `certificate_for`.
std::string export_goal(const Model& model, const std::string& name, ExportFormat format, int depth);

}  // namespace orcheck::verify
