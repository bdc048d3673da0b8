#include "model/sizes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "model/compare/miter.hpp"
#include "model/strings/strings.hpp"
#include "support/words.hpp"

namespace orcheck::inline model {

std::vector<std::string> open_types(const Model& model) {
  std::vector<std::string> names;
  for (const IdType& type : model.id_types) {
    if (type.size == 0) names.push_back(type.name);
  }
  for (const std::string& name : model.miter ? open_types(model.miter->follower) : std::vector<std::string>()) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

bool has_strings(const Model& model) { return std::ranges::count(model.id_types, string_numbers, &IdType::name) > 0; }

std::vector<std::string> declared_open_types(const Model& model) {
  std::vector<std::string> names = open_types(model);
  std::erase(names, string_numbers);
  return names;
}

Sizes uniform_sizes(const Model& model, int size) {
  Sizes sizes;
  for (const std::string& name : open_types(model)) sizes[name] = size;
  return sizes;
}

std::vector<Sizes> all_sizes_up_to(const Model& model, int largest) {
  std::vector<Sizes> all{{}};
  for (const std::string& name : open_types(model)) {
    for (const Sizes& others : std::exchange(all, {})) {
      for (int size = 1; size <= largest; ++size) all.emplace_back(others)[name] = size;
    }
  }
  return all;
}

Sizes sizes_of(const Model& instance) {
  Sizes sizes;
  for (const IdType& type : instance.id_types) {
    if (type.is_sized_apart && type.size > 0) sizes[type.name] = type.size;
  }
  return sizes;
}

std::string sizes_text(const Sizes& sizes) {
  std::vector<std::string> parts;
  for (const auto& [name, size] : sizes) {
    if (name != string_numbers) parts.push_back(name + " = " + std::to_string(size));
  }
  if (sizes.contains(string_numbers)) parts.push_back(counted(sizes.at(string_numbers), "string") + " of each kind");
  return joined(parts);
}

std::string with_sizes_text(const Model& instance) {
  const Sizes sizes = sizes_of(instance);
  return sizes.empty() ? "" : ", with " + sizes_text(sizes);
}

std::string sizes_text(const std::vector<Sizes>& instances) {
  std::set<int> even;
  for (const Sizes& sizes : instances) {
    const int first = sizes.begin()->second;
    if (std::ranges::all_of(sizes, [&](const auto& entry) { return entry.second == first; })) even.insert(first);
  }
  const std::int64_t others = std::ssize(instances) - std::max<std::int64_t>(std::ssize(even), 1);
  const std::string rest = others == 0 ? "" : ", and " + counted(others, "other combination");
  if (even.empty()) return sizes_text(instances.front()) + rest;
  std::vector<std::string> stretches;
  for (const int first : even) {
    if (even.contains(first - 1)) continue;
    int last = first;
    while (even.contains(last + 1)) ++last;
    stretches.push_back(std::to_string(first) + (last == first ? "" : " to " + std::to_string(last)));
  }
  std::vector<std::string> names;
  for (const auto& entry : instances.front()) names.push_back(entry.first);
  const std::string strings = std::erase(names, string_numbers) > 0 ? " strings of each kind" : "";
  if (names.empty()) return listed(stretches) + strings;
  if (!strings.empty())
    return fmt::format("{} = {}, as many{}{}", fmt::join(names, " = "), listed(stretches), strings, rest);
  if (names.size() == 1) return listed(stretches) + " of " + names.front();
  return fmt::format("{} = {}{}", fmt::join(names, " = "), listed(stretches), rest);
}

}  // namespace orcheck::inline model
