#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "support/letters.hpp"
#include "tools/init/draft.hpp"

namespace orcheck::tools::init {
namespace {

using Kind = DraftType::Kind;

constexpr std::size_t line_width = 118;
constexpr std::size_t longest_comment = 100;

/// One short line, with nothing in it that could end a comment or drive a terminal.
std::string comment_text(std::string_view text) {
  std::string line;
  for (const char c : text) {
    if (c > ' ' && c < 0x7F) {
      line += c;
    } else if (const char stand_in = is_space(c) ? ' ' : '?'; !line.empty() && line.back() != stand_in) {
      line += stand_in;
    }
  }
  if (line.ends_with(' ')) line.pop_back();
  return line.size() > longest_comment ? line.substr(0, longest_comment - 3) + "..." : line;
}

/// `start` and the items with commas between them, on further lines after `indent` if need be.
std::string filled(std::string start, const std::vector<std::string>& items, const std::string& indent) {
  std::string text = std::move(start);
  for (const std::string& item : items) {
    if (&item != &items.front()) {
      const std::size_t column = text.size() - (text.rfind('\n') + 1);
      text += column + item.size() + 2 > line_width ? ",\n" + indent : ", ";
    }
    text += item;
  }
  return text;
}

std::string field_text(const Draft& draft, const DraftField& field) {
  const std::string& type = draft.types[field.type].name;
  if (field.longest > 0) return fmt::format("{}: list[{}, {}]", field.name, type, field.longest);
  return field.name + ": " + (field.is_set ? "set[" + type + "]" : type + (field.is_optional ? "?" : ""));
}

std::string type_text(const Draft& draft, const DraftType& type) {
  std::vector<std::string> fields;
  for (const DraftField& field : type.fields) fields.push_back(field_text(draft, field));
  switch (type.kind) {
    case Kind::id: return fmt::format("type {} = id\n", type.name);
    case Kind::symbols: return filled("enum " + type.name + " { ", type.symbols, "  ") + " }\n";
    case Kind::number:
      return fmt::format("type {} = {}{}\n", type.name, type.range, type.in_cents ? "  // in cents" : "");
    case Kind::record: return filled("record " + type.name + " { ", fields, "  ") + " }\n";
    case Kind::built_in: break;
  }
  return "";
}

std::string operation_text(const Draft& draft, const DraftOperation& operation) {
  std::map<std::string, std::vector<std::string>> left_out;
  for (const auto& [why, field] : operation.left_out) left_out[why].push_back(comment_text(field));
  std::string text;
  for (const auto& [why, fields] : left_out)
    text += filled("  // Left out, as " + why + ": ", fields, "  //   ") + "\n";
  const std::string description = comment_text(operation.description);
  if (!description.empty()) text += "  /// " + description + "\n";

  std::vector<std::string> params;
  std::vector<std::string> results;
  for (const DraftField& field : operation.fields) {
    (field.is_result ? results : params).push_back(field_text(draft, field));
  }
  text += filled(fmt::format("  {} {}(", operation.is_read ? "read" : "write", operation.name), params, "      ") + ")";
  return text + (results.empty() ? "" : filled("\n    -> (", results, "        ") + ")") + "\n";
}

/// Empty if the tool's calls can be read by name.
std::string log_line(const Draft& draft, const DraftOperation& operation) {
  if (!fits_in_string(operation.tool)) {
    return fmt::format("  // No string can hold the name of the tool that {} stands for.\n", operation.name);
  }
  std::vector<std::string> readings;
  for (const DraftField& field : operation.fields) {
    const DraftType& type = draft.types[field.type];
    const std::string& key = field.logged_name;
    const bool is_plural = field.is_set || field.longest > 0;
    // These are otherwise taken to be missing from the log.
    const bool needs_default =
        field.may_be_absent && (is_plural || type.in_cents || type.kind == Kind::id || type.kind == Kind::symbols);
    if ((field.name == key || key.empty()) && !type.in_cents && !needs_default) continue;
    std::string place = field.is_result ? "result" : "arguments";
    if (!key.empty()) place += legal_name(key) == key && !is_reserved(key) ? "." + key : "[\"" + key + "\"]";
    readings.push_back(field.name + ": " + (type.in_cents ? "cents(" + place + ")" : place) +
                       (!needs_default ? ""
                        : is_plural    ? " else {}"
                                       : " else none"));
  }
  if (readings.empty() && operation.name == operation.tool) return "";
  const std::string line = fmt::format("  call \"{}\" is {}", operation.tool, operation.name);
  if (readings.empty()) return line + "\n";
  const bool starts_below = line.size() + readings.front().size() + 2 > line_width;
  return filled(line + (starts_below ? "(\n      " : "("), readings, "      ") + ")\n";
}

std::string log_text(const Draft& draft) {
  std::string lines;
  for (const DraftOperation& operation : draft.operations) lines += log_line(draft, operation);
  return lines.empty() ? "" : "log {\n" + lines + "}\n\n";
}

/// The reads that have this field too.
std::vector<std::string> witnesses_of(const Draft& draft, const DraftField& field) {
  const auto is_plain_id = [&](const DraftField& other) {
    return other.name == field.name && other.type == field.type && !other.is_set && !other.is_optional &&
           other.longest == 0 && draft.types[other.type].kind == Kind::id;
  };
  std::vector<std::string> witnesses;
  if (field.is_result || !is_plain_id(field)) return witnesses;
  for (const DraftOperation& read : draft.operations) {
    if (read.is_read && std::ranges::any_of(read.fields, is_plain_id)) {
      witnesses.push_back(fmt::format("{}({})", read.name, field.name));
    }
  }
  return witnesses;
}

/// Each write must first look up what it changes. One for which no read does that is limited in number.
std::string policy_text(const Draft& draft) {
  const bool has_write = !std::ranges::all_of(draft.operations, &DraftOperation::is_read);
  Namespace names = draft.names;
  std::map<std::pair<std::string, std::size_t>, std::string> claim_names;
  std::string claims;
  std::string policies;
  for (const DraftOperation& operation : draft.operations) {
    if (operation.is_read && (has_write || !policies.empty())) continue;
    const auto field = std::ranges::find_if(
        operation.fields, [&](const DraftField& own) { return has_write && !witnesses_of(draft, own).empty(); });
    if (field == operation.fields.end()) {
      policies += fmt::format("//   policy {0} {{ provided at_most_three: count({0}) < 3 }}\n", operation.name);
      continue;
    }
    std::string& claim = claim_names[{field->name, field->type}];
    if (claim.empty()) {
      claim = names.take("Known" + draft.types[field->type].name, "Claim");
      claims += fmt::format("//   claim {}({}) {{\n//     witnessed by {}\n//   }}\n", claim, field_text(draft, *field),
                            fmt::join(witnesses_of(draft, *field), "\n//       | "));
    }
    policies += fmt::format("//   policy {} {{ requires {}({}) }}\n", operation.name, claim, field->name);
  }
  return fmt::format(
      "// No call is judged until there is a policy. Take the `//` off the block below, and make its rules yours.\n\n"
      "// spec {{\n{}{}// }}\n",
      claims, policies);
}

}  // namespace

std::string model_text(const Draft& draft, const std::string& source) {
  std::string types;
  for (const Kind kind : {Kind::id, Kind::symbols, Kind::number, Kind::record}) {
    for (const DraftType& type : draft.types) types += type.kind == kind ? type_text(draft, type) : "";
  }
  std::string operations;
  for (const DraftOperation& operation : draft.operations) operations += operation_text(draft, operation);
  return fmt::format(
      "// A first model of the tools in {}.\n"
      "// The types, and which tools only read, are guesses. Look them over, and drop the fields that no rule needs.\n"
      "{}{}\nservice {} {{\n{}}}\n\n{}{}\nsafeguard ideal\n",
      comment_text(source), types.empty() ? "" : "\n", types, draft.service, operations, log_text(draft),
      policy_text(draft));
}

}  // namespace orcheck::tools::init
