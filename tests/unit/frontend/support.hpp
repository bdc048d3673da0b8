#pragma once

#include <doctest/doctest.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "frontend/load.hpp"

namespace orcheck::test {

inline Model load(const std::string& text, const frontend::LoadOptions& options = {}) {
  return frontend::load_text("model.orch", text, options);
}

template <class Load>
std::vector<Diagnostic> errors_of(const Load& load) {
  try {
    load();
    return {};
  } catch (const InputError& error) {
    return error.diagnostics;
  }
}

inline std::vector<Diagnostic> errors_in(const std::string& text, const frontend::LoadOptions& options = {}) {
  return errors_of([&] { load(text, options); });
}

/// Every message and hint.
inline std::string said(const std::vector<Diagnostic>& errors) {
  std::string text;
  for (const Diagnostic& error : errors) text += error.message + " / " + error.hint + "\n";
  return text;
}

inline bool mentions(const std::vector<Diagnostic>& errors, const std::string& words) {
  return said(errors).find(words) != std::string::npos;
}

/// Two models that differ only in what stands for the `$`. The bad one has one error, at its `@`.
struct Twins {
  std::string text;
  std::string good;
  std::string bad;
  std::string words;  ///< Part of the message or the hint.
};

inline void check_twins(const std::string& prelude, std::initializer_list<Twins> table) {
  for (const Twins& twins : table) {
    const auto with = [&](const std::string& part) {
      return prelude + "\n" + std::string(twins.text).replace(twins.text.find('$'), 1, part);
    };
    INFO(twins.text, "  with  ", twins.good, "  or  ", twins.bad);
    std::string good = with(twins.good);
    std::erase(good, '@');
    CHECK(said(errors_in(good)) == "");

    std::string bad = with(twins.bad);
    const std::size_t place = bad.find('@');
    const std::vector<Diagnostic> errors = errors_in(bad.erase(place, 1));
    INFO(said(errors));
    CHECK(errors.size() == 1);
    CHECK(mentions(errors, twins.words));
    if (!errors.empty()) CHECK(bad.substr(errors[0].location.begin) == bad.substr(place));
  }
}

template <class Named>
std::string names(const std::vector<Named>& all) {
  std::string text;
  for (const Named& one : all) text += (text.empty() ? "" : " ") + one.name;
  return text;
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace orcheck::test
