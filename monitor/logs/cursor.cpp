#include "monitor/logs/cursor.hpp"

#include <algorithm>

namespace orcheck::monitor::logs {
namespace {

/// Enough to tell what a token is. An error that is nearer to the end of the window may be none.
constexpr std::size_t lookahead = 32;
constexpr std::size_t longest_skip_held = std::size_t{1} << 16;

}  // namespace

bool Cursor::has_byte() {
  while (at_ == input_.end()) {
    if (!input_.read_more()) return false;
  }
  return true;
}

char Cursor::peek() {
  while (has_byte() && is_blank(*input_.at(at_))) ++at_;
  return *input_.at(at_);
}

std::string_view Cursor::ahead() {
  peek();
  while (at_ + lookahead > input_.end() && input_.read_more()) {
  }
  return input_.text(at_, std::min(at_ + lookahead, input_.end()));
}

int Cursor::indent() {
  peek();
  const std::string_view before = input_.text(released() - 1, at_);
  const std::size_t last = before.find_last_not_of(" \t");
  return last != std::string_view::npos && before[last] == '\n' ? static_cast<int>(before.size() - last - 1) : mid_line;
}

bool Cursor::take(char byte) {
  if (peek() != byte) return false;
  ++at_;
  return true;
}

void Cursor::open() {
  if (depth_ >= deepest_nesting) throw unexpected(Wanted::less_depth);
  ++at_;
  ++depth_;
}

bool Cursor::close(char closer) {
  if (!take(closer)) return false;
  --depth_;
  return true;
}

bool Cursor::next(char closer) {
  if (take(',')) return true;
  if (close(closer)) return false;
  throw unexpected(closer == '}' ? Wanted::comma_or_brace : Wanted::comma_or_bracket);
}

std::string Cursor::key() {
  if (peek() != '"') throw unexpected(Wanted::key);
  const std::string_view quoted = value();
  std::string key(quoted.substr(1, quoted.size() - 2));
  if (!take(':')) throw unexpected(Wanted::colon);
  return key;
}

std::string_view Cursor::value() {
  peek();
  const std::size_t start = at_;
  for (;;) {
    try {
      const std::size_t end = input_.offset_of(skip_value(input_.text(start, input_.end()), depth_));
      if (end == input_.end() && input_.read_more()) continue;  // A number may go on.
      at_ = end;
      return since(start);
    } catch (const JsonSyntaxError& error) {
      const std::size_t offset = input_.offset_of(error.at);
      if (offset + lookahead <= input_.end() || !input_.read_more()) throw damage_at(offset, error.wanted);
    }
  }
}

Damage Cursor::unexpected(Wanted wanted) {
  ahead();
  return damage_at(at_, wanted);
}

Damage Cursor::damage_at(std::size_t offset, Wanted wanted) const {
  return {offset, explain(input_.text(offset, input_.end()), wanted)};
}

void Cursor::release() {
  input_.release(at_);
  released_depth_ = depth_;
}

void Cursor::discard(std::string* skipped) {
  if (skipped) *skipped += since(released());
  release();
}

bool Cursor::recover_by_indent(int indent, int depth, std::string* skipped) {
  at_ = released();
  depth_ = depth;
  for (;;) {
    for (; has_byte() && *input_.at(at_) != '\n'; ++at_) {
      if (at_ - released() > longest_skip_held) discard(skipped);
    }
    discard(skipped);
    if (at_end()) return false;
    const int found = this->indent();
    if (found > indent) continue;
    if (is_opener(peek())) return found == indent || indent == any_indent || depth == 0;
    if (depth > 0 && peek() == ']' && (found < indent || found == 0)) return true;
  }
}

bool Cursor::recover_by_brackets(int depth, std::string* skipped) {
  at_ = released();
  depth_ = released_depth_;
  bool in_string = false;
  for (bool escaped = false; has_byte(); ++at_) {
    const char byte = *input_.at(at_);
    if (byte == '\n') {
      in_string = escaped = false;
      discard(skipped);
      if (at_end() || (is_opener(peek()) && indent() == 0)) return false;
      --at_;
    } else if (in_string) {
      in_string = escaped || byte != '"';
      escaped = !escaped && byte == '\\';
    } else if (depth_ == depth && (byte == ',' || byte == ']')) {
      discard(skipped);
      take(',');
      return true;
    } else {
      in_string = byte == '"';
      if (is_opener(byte)) ++depth_;
      if ((byte == '}' || byte == ']') && depth_ > depth) --depth_;
      if (at_ - released() > longest_skip_held && !is_opener(byte)) discard(skipped);
    }
  }
  discard(skipped);
  return false;
}

}  // namespace orcheck::monitor::logs
