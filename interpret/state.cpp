#include "interpret/state.hpp"

namespace orcheck::interpret {

// One node at a time, since a chain of destructors as long as the trace would overflow the stack.
Trace::Node::~Node() {
  while (earlier && earlier.use_count() == 1) {
    std::shared_ptr<Node> rest = earlier->earlier;
    earlier = std::move(rest);
  }
}

void Trace::record(RecordedEvent event) {
  auto node = std::make_shared<Node>();
  node->recorded = std::move(event);
  node->earlier = std::move(latest_);
  latest_ = std::move(node);
}

}  // namespace orcheck::interpret
