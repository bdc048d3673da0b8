#pragma once

#include "monitor/table.hpp"
#include "monitor/variables.hpp"

namespace orcheck::monitor::guard {

/// Handlers run when a call ends, but the call may have taken effect before steps that were handled while it was in
/// flight. So each access is noted, and where the order of two could matter, both outcomes are kept: a lookup that
/// ends after a notice of shipping does not make the order fresh. Two updates of a place from its own value, as in
/// `spent += amount`, stay in the order in which they were handled.
class Races {
 public:
  Races(const Model& model, Storage& storage, Variables& variables);

  /// The variables as the handlers of one step see them.
  class View final : public Variables {
   public:
    /// `issued` is the number of the message that began the step.
    View(Races& races, int event, std::int64_t issued) : races_(races), event_(event), issued_(issued) {}

    Partial read(int variable, const Partials& keys) const override;
    bool write(const Write& change) override;

   private:
    Races& races_;
    int event_;
    std::int64_t issued_;
  };

  /// Keeps the accesses of all views since `forget`, as those of this message.
  void commit(std::int64_t message);
  void forget() { noted_.clear(); }

 private:
  struct Access {
    enum class Kind : std::uint8_t { read, update, overwrite };

    Kind kind = Kind::read;
    int event = 0;
    bool is_of_part = false;  ///< It was to an entry below this place.
    std::int64_t message = 0;
  };
  /// The keys of a variable and of the entries on the way to one, as far as they are known.
  using Path = std::vector<std::string>;

  static Path path_to(int variable, const Partials& keys);
  bool was_accessed(const Path& path, std::int64_t after, const std::function<bool(const Access&)>& conflicts) const;

  const Model& model_;
  Variables& variables_;
  Table<std::vector<Access>> accesses_;
  std::vector<std::pair<Path, Access>> noted_;
};

}  // namespace orcheck::monitor::guard
