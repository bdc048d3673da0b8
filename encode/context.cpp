#include "encode/context.hpp"

namespace orcheck::encode {

EncodingContext::EncodingContext(const Model& encoded, System& system, const EncodingOptions& own_options,
                                 Pace& own_pace, int first_family)
    : model(encoded),
      options(own_options),
      terms(system.terms),
      pace(own_pace),
      storage(system, first_family),
      history(options.horizon ? std::optional(History(model, terms, storage, *options.horizon)) : std::nullopt),
      monitors(model, terms, storage, history ? &*history : nullptr, options, pace),
      knowledge_monitors(model, storage) {}

}  // namespace orcheck::encode
