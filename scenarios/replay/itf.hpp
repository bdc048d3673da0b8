#pragma once

#include "scenarios/value_json.hpp"

// The Informal Trace Format, to and from scenarios in format 1.

namespace orcheck::scenarios {

class JsonFile;

Json to_itf(const Model& model, const Json& scenario);

/// `itf` is one of the file's values. Throws `InputError`.
Json from_itf(const JsonFile& file, const Json& itf);

}  // namespace orcheck::scenarios
