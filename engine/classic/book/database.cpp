#include "sylver/classic/book/database.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <cerrno>

#include "sylver/platform/files.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver {
namespace {

/// The clock is read after this many of SQLite's steps, which take a few milliseconds.
constexpr int kStepsPerLook = 200'000;

/// Of two numbers, the one with fewer digits is less.
int compare_numbers(void* /*unused*/, int a_size, const void* a_text, int b_size,
                    const void* b_text) {
  const std::string_view a(static_cast<const char*>(a_text), a_size);
  const std::string_view b(static_cast<const char*>(b_text), b_size);
  const std::size_t same = std::ranges::mismatch(a, b).in1 - a.begin();
  const auto end_of_number = [same](std::string_view text) {
    return static_cast<int>(std::min(text.find(' ', same), text.size()));
  };
  const int longer = end_of_number(a) - end_of_number(b);
  return longer != 0 ? longer : a.compare(b);
}

/// These are the errors of a file system that has no locks.
bool means_no_locks(int error) { return error == ENOLCK || error == ENOSYS || error == EOPNOTSUPP; }

}  // namespace

std::int64_t Database::Row::integer(int column) const {
  return sqlite3_column_int64(statement, column);
}

double Database::Row::real(int column) const { return sqlite3_column_double(statement, column); }

std::string Database::Row::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
  return bytes == nullptr ? "" : bytes;
}

Database::Database(const std::filesystem::path& path, Budget budget, double patience, Access access)
    : name_("the book " + path.string()), budget_(std::move(budget)), patience_(patience) {
  // SQLite gives some relative names, such as file:x, a meaning of their own.
  const std::filesystem::path file = path.empty() ? ":memory:" : std::filesystem::absolute(path);
  const bool writes = access == Access::kReadWrite;
  if (writes && !path.empty()) make_folder(file.parent_path());
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(
      file.c_str(), &opened,
      writes ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY, nullptr);
  connection_ = {opened, sqlite3_close};
  if (status != SQLITE_OK) fail(status);
  sqlite3_busy_handler(opened, wait_for_lock, this);
  sqlite3_create_collation(opened, "numbers", SQLITE_UTF8, nullptr, compare_numbers);
  const auto is_spent = [](void* database) {
    const Database& self = *static_cast<Database*>(database);
    return self.may_stop_ && self.budget_.spent() ? 1 : 0;
  };
  sqlite3_progress_handler(opened, kStepsPerLook, is_spent, this);
  // The journal stays in its default mode, since a write-ahead log fails on a network file system.
  run("PRAGMA cell_size_check = ON");
}

bool Database::is_at(const std::filesystem::path& path) {
  std::error_code missing;
  return path != "-" && std::filesystem::is_regular_file(path, missing) &&
         InputFile(path).next().starts_with(kSqliteHeader);
}

int Database::wait_for_lock(void* database, int tries) {
  Database& self = *static_cast<Database*>(database);
  // SQLite reports a lock that the file system does not offer as one that is taken.
  self.has_no_locks_ = means_no_locks(errno);
  if (self.has_no_locks_) return 0;
  if (tries == 0) self.waiting_since_ = Clock::now();
  sqlite3_sleep(std::min(tries + 1, 20));
  // After a stop there is still a moment, in which to write down what has been found.
  const double seconds = self.budget_.spent() ? std::min(self.patience_, 1.0) : self.patience_;
  return seconds_since(self.waiting_since_) < seconds ? 1 : 0;
}

void Database::report_damage(std::string_view fault) const {
  throw DamagedFile(fmt::format("{} is damaged, or is no book: {}", name_, fault));
}

void Database::fail(int status) const {
  const std::string message = sqlite3_errmsg(connection_.get());
  if (status == SQLITE_INTERRUPT) budget_.stop_if_spent();
  if (has_no_locks_ ||
      (status == SQLITE_IOERR && means_no_locks(sqlite3_system_errno(connection_.get())))) {
    throw SystemFailure(name_ + " is on a file system without locks; put it on a local disk");
  }
  if (status == SQLITE_BUSY) throw SystemFailure(name_ + " is locked by another process");
  if (sqlite3_extended_errcode(connection_.get()) == SQLITE_READONLY_ROLLBACK) {
    throw SystemFailure(name_ +
                        " holds a write that was cut short; 'sylver book list' on it undoes that");
  }
  if (status == SQLITE_READONLY) throw SystemFailure(name_ + " is read-only");
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR) {
    report_damage(message);
  }
  throw SystemFailure(fmt::format("cannot use {}: {}", name_, message));
}

void Database::run(std::string_view sql, std::initializer_list<Value> values,
                   const std::function<void(const Row&)>& visit) {
  errno = 0;
  auto prepared = statements_.find(sql);
  if (prepared == statements_.end()) {
    sqlite3_stmt* made = nullptr;
    const int status = sqlite3_prepare_v2(connection_.get(), sql.data(),
                                          static_cast<int>(sql.size()), &made, nullptr);
    if (status != SQLITE_OK) fail(status);
    prepared = statements_.try_emplace(std::string(sql), made, sqlite3_finalize).first;
  }
  // A statement holds its lock on the file until it is reset.
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> running(prepared->second.get(),
                                                                      sqlite3_reset);
  for (int place = 1; const Value& value : values) {
    if (const auto* text = std::get_if<std::string>(&value)) {
      sqlite3_bind_text(running.get(), place++, text->c_str(), -1, nullptr);
    } else if (const auto* real = std::get_if<double>(&value)) {
      sqlite3_bind_double(running.get(), place++, *real);
    } else {
      sqlite3_bind_int64(running.get(), place++, std::get<std::int64_t>(value));
    }
  }
  int status = SQLITE_OK;
  while ((status = sqlite3_step(running.get())) == SQLITE_ROW) {
    if (visit) visit({running.get()});
  }
  if (status != SQLITE_DONE) fail(status);
}

std::int64_t Database::integer(std::string_view sql) {
  std::int64_t found = 0;
  run(sql, {}, [&](const Row& row) { found = row.integer(0); });
  return found;
}

void Database::transaction(bool writes, const std::function<void()>& work, bool may_stop) {
  if (sqlite3_get_autocommit(connection_.get()) == 0) return work();
  // A writer waits for the readers once, at its start. If it waited only when its cache is full,
  // SQLite would ignore the end of our patience, and wait again at each further page.
  run(writes ? "BEGIN EXCLUSIVE" : "BEGIN");
  try {
    may_stop_ = may_stop;
    work();
    may_stop_ = false;
    run("COMMIT");
  } catch (...) {
    may_stop_ = false;
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace sylver
