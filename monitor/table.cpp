#include "monitor/table.hpp"

#include <boost/endian/conversion.hpp>

namespace orcheck::monitor {
namespace {

constexpr std::size_t size_bytes = 4;

std::string with_size(const std::string& bytes) {
  return number_key(std::ssize(bytes)).substr(sizeof(std::int64_t) - size_bytes) + bytes;
}

}  // namespace

std::string number_key(std::int64_t number) {
  const std::int64_t big = boost::endian::native_to_big(number);
  return {reinterpret_cast<const char*>(&big), sizeof big};
}

std::string value_key(const Value& value) {
  std::string bytes = value.scalar.str() + (value.parts.empty() ? ':' : '(');
  bytes += value.text.view();
  for (const Value& part : value.parts) bytes += value_key(part);
  return with_size(bytes);
}

std::size_t value_key_size(std::string_view text) {
  return size_bytes + boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(text.data()));
}

std::string blank_key() { return with_size(""); }

}  // namespace orcheck::monitor
