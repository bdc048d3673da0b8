#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

// The JSON of one entry of a log, opened only as far as it is asked for.

namespace orcheck::monitor {

struct Datum {
  enum class Kind : std::uint8_t {
    unseen,  ///< The log does not have it, or has it garbled: it may have been anything.
    absent,  ///< The log shows that there was none.
    misfit,
    null,
    boolean,
    number,
    string,
    symbol,  ///< Of the model, from a `log` block.
    array,
    object,
  };

  Kind kind = Kind::unseen;
  std::string_view text;  ///< As in the JSON, but a string has neither quotes nor escapes.
  std::string_view key;   ///< Of a member of an object.
  /// What `LogData` has found out so far.
  mutable const Datum* opened = nullptr;
  std::span<const Datum> parts;
  bool may_be_yaml = false;

  bool is_value() const { return kind >= Kind::null; }
  bool is_text() const { return kind == Kind::number || kind == Kind::string; }
};

inline constexpr Datum unseen_datum{Datum::Kind::unseen};
inline constexpr Datum absent_datum{Datum::Kind::absent};
inline constexpr Datum misfit_datum{Datum::Kind::misfit};

/// What it gives lasts until `clear`, and no longer than the text that it came from.
class LogData {
 public:
  LogData();
  ~LogData();

  void clear();
  /// JSON, or else plain text as a string. A bare number stays text, since `12E4` may be somebody's id.
  const Datum& read(std::string_view text, bool may_be_yaml = false);
  /// The array or object that this is, or that this string holds, with its `parts`. Anything else stays as it is.
  const Datum& open(const Datum& datum);
  /// Of several with this key, the last, as most tools read it.
  const Datum& member(const Datum& object, std::string_view key);
  const Datum& element(const Datum& array, std::size_t index);

  /// These copy their arguments, but not the texts of the parts.
  const Datum& make(Datum::Kind kind, std::string_view text);
  const Datum& make_array(std::span<const Datum> parts);
  const Datum& make_object(std::span<const Datum> members);

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace orcheck::monitor
