#include "support/json_syntax.hpp"

#include <rapidjson/reader.h>

#include <cstring>
#include <string>

#include "support/letters.hpp"

namespace orcheck::inline support {

namespace {

using Wanted = JsonSyntaxError::Wanted;

/// It takes the strings that are parsed in place, and drops them.
struct PlacedStream : rapidjson::StringStream {
  using rapidjson::StringStream::GenericStringStream;
  char* PutBegin() const { return const_cast<char*>(src_); }
  static void Put(char /*byte*/) {}
  static std::size_t PutEnd(char* /*begin*/) { return 1; }
};

struct PartFinder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, PartFinder> {
  bool Default() {
    if (parts != nullptr) parts->push_back(done + std::strspn(done, " \t\n,:]}"));
    done = stream.src_;
    return true;
  }
  bool StartObject() { return Default() && levels_left-- > 0; }
  bool StartArray() { return StartObject(); }
  bool EndObject(rapidjson::SizeType /*members*/) { return ++levels_left > 0; }
  bool EndArray(rapidjson::SizeType elements) { return EndObject(elements); }

  const PlacedStream& stream;
  int levels_left;
  std::vector<const char*>* parts;
  const char* done = stream.src_;
};

/// As long as the text, and valid where it is, but without the lone surrogates and huge numbers that RapidJSON refuses.
std::string within_limits(std::string_view text) {
  constexpr std::size_t most_digits = 100;
  std::string plain(text);
  std::size_t digits = 0;
  for (std::size_t at = 2; at < plain.size(); ++at) {
    digits = is_digit(text[at]) ? digits + 1 : 0;
    if (text.substr(at - 2, 2) == "\\u" && lowered(text[at]) == 'd') plain[at] = '0';
    if (digits > 0 && (lowered(text[at - digits]) == 'e' || text[at - digits] == '+')) plain[at] = '0';
    if (digits > most_digits) plain[at] = ' ';
  }
  return plain;
}

JsonSyntaxError error_at(const char* start, const char* at, rapidjson::ParseErrorCode code) {
  // A number with a leading zero is read as that zero, after which something else seems to be missing.
  if (at > start && at[-1] == '0' && is_digit(*at)) code = rapidjson::kParseErrorValueInvalid;
  switch (code) {
    case rapidjson::kParseErrorTermination: return {at - 1, Wanted::less_depth};
    case rapidjson::kParseErrorObjectMissName: return {at, Wanted::key};
    case rapidjson::kParseErrorObjectMissColon: return {at, Wanted::colon};
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket: return {at, Wanted::comma_or_brace};
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket: return {at, Wanted::comma_or_bracket};
    case rapidjson::kParseErrorStringMissQuotationMark:
    case rapidjson::kParseErrorStringInvalidEncoding:
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex: {
      const char* end =
          *at != '\\' ? at : at + 1 + (at[1] == 'u' ? 1 + std::strspn(at + 2, "0123456789abcdefABCDEF") : 0);
      return end == at || *end == '\0' || *end == '\n' ? JsonSyntaxError{end, Wanted::string_end}
                                                       : JsonSyntaxError{at, Wanted::escape};
    }
    default:
      // The word or number is wrong as a whole, unless it is cut off.
      for (const bool is_cut = *at == '\0'; !is_cut && at > start && std::strchr(" \t\n,:[", at[-1]) == nullptr;) --at;
      return {at, Wanted::value};
  }
}

}  // namespace

const char* skip_json(std::string_view text, int most_levels, std::vector<const char*>* parts) {
  thread_local rapidjson::Reader reader;
  const auto scan = [&](const char* start, std::vector<const char*>* found) {
    PlacedStream stream(start);
    PartFinder finder{{}, stream, most_levels, found};
    reader.Parse<rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseInsituFlag>(stream, finder);
    return text.data() + (reader.HasParseError() ? reader.GetErrorOffset() : stream.Tell());
  };
  const char* end = scan(text.data(), parts);
  if (reader.GetParseErrorCode() == rapidjson::kParseErrorNumberTooBig ||
      reader.GetParseErrorCode() == rapidjson::kParseErrorStringUnicodeSurrogateInvalid)
    end = scan(within_limits(text).c_str(), nullptr);
  if (reader.HasParseError() || (end[-1] == '0' && is_digit(*end)))
    throw error_at(text.data(), end, reader.GetParseErrorCode());
  return end;
}

}  // namespace orcheck::inline support
