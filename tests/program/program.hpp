// Runs the built program as a user would.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "tests/support/support.hpp"

namespace sylver::test {

struct Exit {
  int status;  ///< 128 + the signal, if one killed it.
  std::string out;
  std::string err;
};

class Process {
 public:
  /// `command` and `launcher` are split at spaces. The folder is both the working one and the
  /// cache.
  Process(const fs::path& folder, const std::string& command,
          std::optional<std::uint64_t> largest_file = std::nullopt, std::string_view input = "",
          const std::string& launcher = "");

  [[nodiscard]] pid_t id() const { return id_; }

  void signal(int number) const;
  /// Returns when the condition holds or the process has ended.
  void wait_until(const std::function<bool()>& condition) const;
  Exit wait();

 private:
  TempFolder streams_;
  pid_t id_;
};

inline Exit sylver(const TempFolder& folder, const std::string& command,
                   std::string_view input = "") {
  return Process(folder.path(), command, std::nullopt, input).wait();
}

}  // namespace sylver::test
