#include "encode/context.hpp"

namespace orcheck::encode {

EncodingContext::EncodingContext(const Model& encoded, System& system, const EncodingOptions& own_options,
                                 int first_family)
    : model(encoded),
      options(own_options),
      terms(system.terms),
      storage(system, first_family),
      history(options.horizon ? std::optional(History(model, terms, storage, *options.horizon)) : std::nullopt),
      monitors(model, terms, storage, history ? &*history : nullptr, options),
      knowledge_monitors(model, storage) {}

}  // namespace orcheck::encode
