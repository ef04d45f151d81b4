#include <regex>

#include "experiments/options/flag_table.hpp"
#include "sylver/platform/files.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

TEST_CASE("library: no message names a flag, and the program spells each setting as one") {
  const std::regex flag("--[a-z]");
  const std::regex setting("`[a-z_]+`");
  int settings = 0;
  for (const fs::path& path : files_under(fs::path(SYLVER_SOURCE) / "engine")) {
    if (!path.string().ends_with("pp")) continue;
    std::istringstream lines(read_file(path));
    for (std::string line; std::getline(lines, line);) {
      line.resize(std::min(line.find("//"), line.size()));
      line.erase(0, line.find('"'));
      INFO(path.string(), ": ", line);
      CHECK_FALSE(std::regex_search(line, flag));
      if (!std::regex_search(line, setting)) continue;
      CHECK_FALSE(contains(cli::with_flags(line), "`"));
      ++settings;
    }
  }
  CHECK(settings > 20);
}

}  // namespace
}  // namespace sylver::test
