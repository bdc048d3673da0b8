#include "frontend/format/format.hpp"

#include <algorithm>

#include "frontend/format/layout.hpp"
#include "frontend/source_file.hpp"
#include "frontend/syntax/parser.hpp"
#include "support/errors.hpp"

namespace orcheck::frontend {
namespace {

constexpr std::string_view spaces = " \t\n\v\f";
constexpr std::size_t gap_before_comment = 3;

/// A token or a comment.
struct Piece {
  enum class Kind { token, line_comment, block_comment };

  Kind kind = Kind::token;
  std::string_view text;
  std::size_t token = 0;   ///< Its index, or that of the token after the comment.
  std::size_t breaks = 0;  ///< Line breaks since the piece before.
};

std::vector<Piece> pieces_of(const SourceFile& file, const std::vector<Token>& tokens) {
  std::vector<Piece> pieces;
  const char* done = file.text.data();
  const auto add = [&](Piece::Kind kind, std::string_view text, std::size_t token) {
    pieces.push_back({kind, text, token, static_cast<std::size_t>(std::count(done, text.data(), '\n'))});
    done = text.data() + text.size();
  };
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    for (const std::string_view comment : tokens[index].comments) {
      add(comment.starts_with("/*") ? Piece::Kind::block_comment : Piece::Kind::line_comment,
          comment.substr(0, comment.find_last_not_of(spaces) + 1), index);
    }
    if (tokens[index].kind != Token::Kind::end) add(Piece::Kind::token, tokens[index].text, index);
  }
  return pieces;
}

struct Line {
  std::string code;  ///< With the indentation, and any block comments.
  std::string_view comment;
  std::size_t old_column = 0;  ///< Of the comment.

  bool has_code() const { return code.find_first_not_of(' ') != std::string::npos; }
};

/// The length of the last line.
std::size_t end_column(std::string_view text) { return text.size() - (text.rfind('\n') + 1); }

std::vector<Line> lines_of(const SourceFile& file, const std::vector<Piece>& pieces,
                           const std::vector<Placement>& placements) {
  std::vector<Line> lines;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    const Placement& placement = placements[piece.token];
    const bool is_token = piece.kind == Piece::Kind::token;
    if (index == 0 || piece.breaks > 0) {
      if (index > 0 && piece.breaks > 1) lines.emplace_back();
      lines.emplace_back().code.assign(is_token ? placement.indent : placement.comment_indent, ' ');
    } else if (piece.kind != Piece::Kind::line_comment) {
      lines.back().code.append(is_token && pieces[index - 1].kind == Piece::Kind::token ? placement.gap : 1, ' ');
    }
    if (piece.kind == Piece::Kind::line_comment) {
      lines.back().comment = piece.text;
      lines.back().old_column = end_column({file.text.data(), piece.text.data()});
    } else {
      lines.back().code += piece.text;
    }
  }
  return lines;
}

/// A comment after code stays in one column with those that stood right below it.
void align_comments(std::vector<Line>& lines) {
  for (auto first = lines.begin(); first != lines.end();) {
    if (first->comment.empty() || !first->has_code()) {
      ++first;
      continue;
    }
    const auto end = std::find_if(first, lines.end(), [&](const Line& line) {
      return line.comment.empty() || line.old_column != first->old_column;
    });
    std::size_t widest = 0;
    for (Line& line : std::span(first, end)) {
      if (!line.has_code()) line.code.clear();
      widest = std::max(widest, end_column(line.code));
    }
    for (; first != end; ++first) first->code.append(widest + gap_before_comment - end_column(first->code), ' ');
  }
}

bool says_the_same(const std::shared_ptr<const SourceFile>& file, const std::vector<Token>& old_tokens,
                   const std::vector<Piece>& old_pieces) {
  std::vector<Diagnostic> mistakes;
  const std::vector<Token> tokens = tokenize(file, mistakes);
  return mistakes.empty() && std::ranges::equal(tokens, old_tokens, {}, &Token::doc, &Token::doc) &&
         std::ranges::equal(pieces_of(*file, tokens), old_pieces, {}, &Piece::text, &Piece::text);
}

std::string formatted(const std::shared_ptr<const SourceFile>& file) {
  const auto [source, tokens, declarations, mistakes] = parse(file);
  Diagnostics diagnostics;
  diagnostics.report(mistakes);
  diagnostics.throw_if_any();
  const std::vector<Piece> pieces = pieces_of(*file, tokens);

  std::vector<Line> lines = lines_of(*file, pieces, place_tokens(*file, tokens, declarations));
  align_comments(lines);
  std::string text;
  for (const Line& line : lines) text.append(line.code).append(line.comment).push_back('\n');

  if (!says_the_same(make_source(file->path, text), tokens, pieces)) {
    throw InternalFault("formatting '" + file->path + "' would change more than its layout");
  }
  return text;
}

}  // namespace

std::string format_model(const std::string& path, const std::string& text) {
  return formatted(make_source(path, text));
}

}  // namespace orcheck::frontend
