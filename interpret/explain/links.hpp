#pragma once

#include <string>
#include <vector>

#include "interpret/explain/story.hpp"

// The ties between the steps of a story, for formats that draw them.

namespace orcheck::interpret {

struct Link {
  enum class Kind {
    witness,  ///< From a claim's witness to what invalidated it or, if it `holds`, to the last step.
    grant,    ///< The same for an authority and its revocation.
    edge,     ///< A pair in a `cat` relation or, unless it `holds`, one that is missing from it.
    member,   ///< An event that is in a `cat` set. Both ends are its step.
  };

  Kind kind = Kind::edge;
  std::string subject;  ///< The claim or authority with its arguments, or the name of the relation or set.
  int from = 0;         ///< A step, from 1, like the next.
  int to = 0;
  bool holds = true;

  friend bool operator==(const Link&, const Link&) = default;
};

/// What ties the end of a story to its earlier steps. `goal` is what the story is about, or null if that is not listed.
std::vector<Link> links_of(const Model& model, const Story& story, const Goal* goal);

}  // namespace orcheck::interpret
