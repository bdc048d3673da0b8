#pragma once

#include "frontend/diagnostics.hpp"
#include "model/model.hpp"
#include "model/written_knowledge.hpp"

namespace orcheck::frontend {

/// Fills `Model::knowledge`, and the instances of the model's claims and items. A mistake throws `Abandoned`.
void ground_knowledge(const WrittenKnowledge& written, Model& model, Diagnostics& diagnostics);

}  // namespace orcheck::frontend
