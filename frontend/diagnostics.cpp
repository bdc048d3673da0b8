#include "frontend/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/letters.hpp"

namespace orcheck::frontend {
namespace {

constexpr std::size_t most_diagnostics = 100;
constexpr std::size_t longest_quote = 60;
constexpr std::size_t longest_word_to_correct = 200;

bool same_letter(char a, char b) { return lowered(a) == lowered(b); }

/// Insertions, deletions, replacements and swaps of neighbours. Case does not count.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& best = table[i][j] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      const std::size_t replace = table[i - 1][j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : 1);
      best = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, replace});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        best = std::min(best, table[i - 2][j - 2] + 1);
      }
    }
  }
  return table.back().back();
}

}  // namespace

void Diagnostics::report(const Location& place, std::string message, std::string hint) {
  const auto repeats = [&](const Diagnostic& earlier) {
    const Location& other = earlier.location;
    return place.file ? other.file == place.file && other.begin == place.begin && other.end == place.end
                      : earlier.message == message;
  };
  if (std::ranges::any_of(found_, repeats)) return;
  found_.push_back({place, std::move(message), std::move(hint)});
  if (found_.size() == most_diagnostics) throw_if_any();
}

void Diagnostics::report(const std::vector<Diagnostic>& mistakes) {
  for (const auto& [place, message, hint] : mistakes) report(place, message, hint);
}

void Diagnostics::fail(const Location& place, std::string message, std::string hint) {
  report(place, std::move(message), std::move(hint));
  throw Abandoned{};
}

void Diagnostics::throw_if_any() const {
  if (found_.empty()) return;
  std::map<const SourceFile*, std::size_t> file_order{{nullptr, 0}};
  std::multimap<std::pair<std::size_t, std::size_t>, const Diagnostic*> by_place;
  for (const Diagnostic& diagnostic : found_) {
    const std::size_t file = file_order.emplace(diagnostic.location.file.get(), file_order.size()).first->second;
    by_place.emplace(std::pair(file, diagnostic.location.begin), &diagnostic);
  }
  std::vector<Diagnostic> sorted;
  for (const auto& [place, diagnostic] : by_place) sorted.push_back(*diagnostic);
  throw InputError(std::move(sorted));
}

std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates) {
  if (word.size() > longest_word_to_correct) return "";
  std::string_view closest;
  std::size_t to_beat = (word.size() + 1) / 3 + 1;
  for (const std::string_view candidate : candidates) {
    if (candidate == word || candidate.size() >= word.size() + to_beat) continue;
    if (const std::size_t distance = edit_distance(word, candidate); distance < to_beat) {
      to_beat = distance;
      closest = candidate;
    }
  }
  return closest.empty() ? "" : fmt::format("did you mean '{}'?", closest);
}

std::string one_of(const std::vector<std::string_view>& words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    text += fmt::format("{}'{}'", i == 0 ? "" : i + 1 == words.size() ? " or " : ", ", words[i]);
  }
  return text;
}

std::string quote(const Location& place) {
  const std::string_view text = place.text();
  const auto stops = [](char byte) { return byte == '\n' || is_beyond_ascii(byte); };
  const std::size_t length = std::min<std::size_t>(std::ranges::find_if(text, stops) - text.begin(), longest_quote);
  return fmt::format("'{}{}'", text.substr(0, length), length < text.size() ? "..." : "");
}

}  // namespace orcheck::frontend
