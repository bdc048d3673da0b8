#include "encode/context.hpp"
#include "model/strings/strings.hpp"
#include "support/json.hpp"

#include <fmt/format.h>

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

std::vector<int> add_rest_of_strings(EncodingContext& ctx) {
  if (!ctx.model.strings || !ctx.model.strings->has_rest()) return {};
  Terms& terms = ctx.terms;
  const StringClasses& classes = *ctx.model.strings->classes;
  const Term number = terms.member(static_cast<int>(
      std::ranges::find(ctx.model.id_types, string_numbers, &IdType::name) - ctx.model.id_types.begin()));
  std::vector<int> variables;
  for (const TextPattern& pattern : classes.patterns()) {
    const Stored place =
        ctx.storage.add_state(Type{}, std::nullopt, "which strings fit " + compact(pattern.text), {}, {number});
    ctx.storage.tag(place, {fmt::format("pattern {}", variables.size())});
    variables.push_back(place.first_variable);
    ctx.rest_fits.push_back(place.value.scalar);
  }
  std::vector<Term> impossible;
  for (const Fits& fits : classes.ruled_out()) {
    std::vector<Term> parts;
    for (const Fit& fit : fits) parts.push_back(ctx.rest_fits[fit.pattern].negated_if(!fit.holds));
    impossible.push_back(terms.all(parts));
  }
  // What no string can be stands for a known class, so that no lemma has to rule it out.
  const StringClass& usual = *std::ranges::min_element(classes.known(), {}, &StringClass::is_single);
  const Term is_impossible = terms.any(impossible);
  for (const Fit& fit : usual.fits)
    ctx.rest_fits[fit.pattern] = terms.ite(is_impossible, truth(fit.holds), ctx.rest_fits[fit.pattern]);
  return variables;
}

}  // namespace orcheck::encode
