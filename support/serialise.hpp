#pragma once

#include <boost/pfr/core.hpp>
#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "support/integer.hpp"
#include "support/text.hpp"

// Plain structures as bytes, which only the same build of orcheck can read.

namespace cereal {

template <class Archive, class Plain>
requires std::is_aggregate_v<Plain>
void serialize(Archive& archive, Plain& plain) {
  boost::pfr::for_each_field(plain, [&](auto& field) { archive(field); });
}

inline void save(BinaryOutputArchive& archive, const orcheck::Int& value) { archive(value.str()); }

inline void load(BinaryInputArchive& archive, orcheck::Int& value) {
  std::string digits;
  archive(digits);
  value = digits == "-infinity"  ? orcheck::Int::negative_infinity()
          : digits == "infinity" ? orcheck::Int::infinity()
                                 : orcheck::Int::parse(digits).value();
}

inline void save(BinaryOutputArchive& archive, const orcheck::Text& text) { archive(text.str()); }

inline void load(BinaryInputArchive& archive, orcheck::Text& text) {
  std::string bytes;
  archive(bytes);
  text = orcheck::Text(bytes);
}

}  // namespace cereal

namespace orcheck::inline support {

template <class Plain>
std::string serialised(const Plain& value) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive{bytes}(value);
  return std::move(bytes).str();
}

template <class Plain>
Plain deserialised(const std::string& bytes) {
  std::istringstream stream(bytes);
  Plain value{};
  cereal::BinaryInputArchive{stream}(value);
  return value;
}

}  // namespace orcheck::inline support
