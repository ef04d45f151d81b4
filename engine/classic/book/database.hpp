// A SQLite file. Every failure is a SystemFailure that names the file and the cause.
#pragma once

#include <map>
#include <memory>
#include <variant>

#include "sylver/core/budget.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace sylver {

class Database {
 public:
  using Value = std::variant<std::int64_t, double, std::string>;

  struct Row {
    sqlite3_stmt* statement;
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] double real(int column) const;
    [[nodiscard]] std::string text(int column) const;
  };

  /// A lock that another process holds is usually waited for this many seconds.
  static constexpr double kPatience = 10;

  enum class Access : std::uint8_t { kReadWrite, kReadOnly };

  /// Unless it only reads, it makes the file and its folder if need be. An empty path gives a
  /// database in memory.
  Database(const std::filesystem::path& path, Budget budget, double patience = kPatience,
           Access access = Access::kReadWrite);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  /// Whether the path names a regular file that starts as those of SQLite do.
  static bool is_at(const std::filesystem::path& path);

  /// Each statement is prepared only once, so `visit` must not run it again. The collation
  /// "numbers" compares lists of numbers with spaces between them.
  void run(std::string_view sql, std::initializer_list<Value> values = {},
           const std::function<void(const Row&)>& visit = nullptr);
  std::int64_t integer(std::string_view sql);

  /// All of `work` sees one state, and it changes all or nothing. Transactions may nest. If the
  /// outermost one `may_stop`, it throws Stopped soon after the budget is spent.
  void transaction(bool writes, const std::function<void()>& work, bool may_stop = false);

  [[noreturn]] void report_damage(std::string_view fault) const;
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  [[noreturn]] void fail(int status) const;
  static int wait_for_lock(void* database, int tries);

  std::string name_;
  Budget budget_;
  double patience_;
  Clock::time_point waiting_since_;
  bool has_no_locks_ = false;
  bool may_stop_ = false;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, nullptr};
  std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>>
      statements_;
};

}  // namespace sylver
