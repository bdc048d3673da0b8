#pragma once

#include <memory>

#include "monitor/guard/message.hpp"
#include "monitor/table.hpp"
#include "support/process.hpp"

namespace orcheck::monitor::guard {

class Database;

/// The SQLite database of `--state`. Its messages are a stored format; all else follows from them and from the model,
/// and is only a cache. A failure is an `InputError`.
class StateFile final : public Rows {
 public:
  enum class Use { guard, read };

  StateFile(const std::string& path, Use use);
  ~StateFile() override;

  /// Waits until no other process is writing.
  void begin();
  /// Returns once it is on the disk.
  void commit();

  /// Makes it the run in hand. Gives whether its cache is one of this `reader`, and otherwise empties the cache.
  bool select_run(const std::string& name, const std::string& reader);
  /// Later messages under its name begin another.
  void end_run();
  void append(const Message& message);
  void for_each_message(const std::function<void(const Message&, std::int64_t number)>& visit);
  /// Makes each the run in hand, from the oldest on.
  void for_each_run(const std::function<void(const std::string& name)>& visit);

  std::optional<std::string> find(const std::string& key) override;
  void set(const std::string& key, const std::optional<std::string>& value) override;
  std::optional<std::pair<std::string, std::string>> last(const std::string& lowest, const std::string& bound) override;

 private:
  void set_up(Use use);

  Descriptor lock_;  ///< It must outlive `database_`, since closing it drops SQLite's locks.
  std::unique_ptr<Database> database_;
  std::int64_t run_ = 0;
};

bool is_sqlite_file(const std::string& path);

}  // namespace orcheck::monitor::guard
