#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"
#include "monitor/steps.hpp"

namespace orcheck::random {

/// `batches` is `chat` with up to three calls in flight, which are answered from the last to the first.
enum class LogFormat { chat, gemini, spans, batches };

/// Makes a call of each event's name stand for that event.
std::string log_block_for(const Model& model);
/// A log of one run, in which each step is a call. Rejections are left for the reader to infer.
std::string log_text(const Model& model, const monitor::LoggedRun& run, LogFormat format);

}  // namespace orcheck::random
