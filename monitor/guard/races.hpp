#pragma once

#include <array>

#include "monitor/table.hpp"
#include "monitor/variables.hpp"

namespace orcheck::monitor::guard {

/// What the handlers of an event do with a variable.
enum class Use : std::uint8_t {
  none,
  accumulates,  ///< Each store works from its own value, and nothing else depends on that.
  writes,
};

/// By event, and then by variable.
std::vector<std::vector<Use>> uses_in(const Model& model);

/// Handlers run when a call ends, but the call may have taken effect before steps that were handled while it was in
/// flight. So each write is noted. What such a step wrote is unknown to the call's handlers, and where they write it
/// too, both values stay possible: a lookup that ends after a notice of shipping does not make the order fresh. Only
/// steps that accumulate, as in `spent += amount`, are left in the order in which they were handled.
class Races {
 public:
  Races(const std::vector<std::vector<Use>>& uses, Storage& storage, Variables& variables)
      : uses_(uses), variables_(variables), writes_(storage) {}

  /// The variables as the handlers of one step see them.
  class View final : public Variables {
   public:
    /// `issued` is the number of the message that began the step.
    View(Races& races, int event, std::int64_t issued) : races_(races), event_(event), issued_(issued) {}

    Partial read(int variable, const Partials& keys) const override;
    bool write(const Write& change) override;

    /// Reads a place as calls that are still in flight may have left it, if they bear on it.
    std::function<std::optional<Partial>(int variable, const Partials& keys)> read_ahead;

   private:
    bool has_race(int variable, const Partials& keys) const;

    Races& races_;
    int event_;
    std::int64_t issued_;
  };

  /// Keeps the writes of all views since `forget`, as those of this message.
  void commit(std::int64_t message);
  void forget() { noted_.clear(); }

 private:
  /// The latest messages that wrote a place: by whether they wrote only a part of it, and whether they accumulate.
  using Stamps = std::array<std::int64_t, 4>;
  /// The keys of a variable and of the entries on the way to one, as far as they are known.
  using Path = std::vector<std::string>;

  static Path path_to(int variable, const Partials& keys);

  const std::vector<std::vector<Use>>& uses_;
  Variables& variables_;
  Table<Stamps> writes_;
  std::vector<std::pair<Path, Use>> noted_;
};

}  // namespace orcheck::monitor::guard
