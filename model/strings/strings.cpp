#include "model/strings/strings.hpp"

#include <algorithm>

#include "support/errors.hpp"

namespace orcheck::inline model {
namespace {

/// It is no UTF-8, and so no other string.
constexpr std::string_view text_of_rest = "\xFF";

}  // namespace

Strings::Strings(std::shared_ptr<const StringClasses> own_classes, int size, int spare)
    : classes(std::move(own_classes)), usable(size), spares(size == 0 ? 0 : spare) {
  for (int class_number = 0; classes && class_number < class_count(); ++class_number) {
    const bool single = is_single(class_number);
    for (int number = 0; number < (single || size == 0 ? 1 : size + spare); ++number)
      members.push_back({text_of(class_number, number), class_number, single ? -1 : number});
  }
  std::ranges::sort(members, {}, &Member::text);
}

void Strings::add(const std::set<std::string>& texts) {
  for (const std::string& text : texts) members.push_back({Text(text)});
  std::ranges::stable_sort(members, {}, &Member::text);
  const auto is_same = [](const Member& one, const Member& other) { return one.text == other.text; };
  members.erase(std::unique(members.begin(), members.end(), is_same), members.end());
}

const Strings::Member& Strings::member(const Text& text) const {
  const auto found = std::ranges::lower_bound(members, text, {}, &Member::text);
  ORCHECK_ASSERT(found != members.end() && found->text == text);
  return *found;
}

Text Strings::text_of(int class_number, int number) const {
  if (class_number == std::ssize(classes->known())) return Text(text_of_rest);
  const std::vector<std::string>& texts = classes->known().at(class_number).members;
  ORCHECK_ASSERT(number < many_strings);
  return Text(texts[texts.size() == 1 ? 0 : std::max(number, 0)]);
}

}  // namespace orcheck::inline model
