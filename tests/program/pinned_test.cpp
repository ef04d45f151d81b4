// Replays the transcripts in tests/pinned, which hold all that the program prints and writes.
//
//   $ sylver ARGUMENTS     < standard input     | output     ! error     ? status
//   $ cat > FILE           < a line to write
//   $ cat FILE             | a line of the file
//   $ ls                   | a file in the folder
//
// Each transcript runs in a fresh folder. To add a case, write its $ and < lines, run this test
// with SYLVER_REPIN=1 and read the diff. A case must not depend on the machine or on timing, so one
// that shows a plan or a manifest fixes the threads, the memory and the kernel.
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

std::vector<std::string> transcript_lines(std::istream&& stream) {
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// Each line after a mark, with a last line that lacks its end pointed out.
std::string marked(char mark, const std::string& text) {
  std::string result;
  for (const std::string& line : transcript_lines(std::istringstream(text))) {
    result += fmt::format("{}{}{}\n", mark, line.empty() ? "" : " ", line);
  }
  return text.empty() || text.ends_with('\n') ? result : result + "\\ no line end\n";
}

/// Without the time stamps, and the lines that only a slow step logs.
std::string steady_log(const std::string& log) {
  constexpr std::size_t kStamp = std::string_view("2000-01-01 00:00:00").size();
  std::string result;
  for (std::string line : transcript_lines(std::istringstream(log))) {
    if (line.size() > kStamp && line[4] == '-' && line[13] == ':' && line[16] == ':') {
      const bool slow_row = line.compare(kStamp, 2, " {") == 0 && contains(line, ", in ");
      if (slow_row || contains(line, ": done in ") || contains(line, " positions/s, ")) continue;
      line.replace(0, kStamp, "[time]");
    }
    result += line + "\n";
  }
  if (!log.ends_with('\n') && !result.empty()) result.pop_back();
  return result;
}

/// With * for the values that differ between runs, machines or releases. A sweep of positions
/// saves by the clock, which sets the earlier checksum, and takes its rows' own size off the cap.
std::string steady_json(std::string text) {
  for (const char* key :
       {"started", "version", "commit", "processor", "cores", "memory_bytes", "system",
        "memory_cap_bytes", "seconds", "peak_memory_bytes", "earlier_csv_xxh3", "checksum"}) {
    const std::string label = fmt::format("\"{}\":", key);
    for (std::size_t at = text.find(label); at != std::string::npos; at = text.find(label, at)) {
      at = text.find_first_not_of(' ', at + label.size());
      const std::size_t end =
          text.at(at) == '"' ? text.find('"', at + 1) + 1 : text.find_first_of(",}\n", at);
      text.replace(at, end - at, "*");
    }
  }
  return text;
}

/// The lines that follow a command and its input.
std::string replay_command(const TempFolder& folder, const std::string& command,
                           const std::string& input) {
  const auto after = [&](std::string_view start) { return command.substr(start.size()); };
  if (command.starts_with("sylver")) {
    const Exit exit = sylver(folder, after("sylver"), input);
    return fmt::format("{}{}? {}\n", marked('|', steady_json(exit.out)),
                       marked('!', steady_log(exit.err)), exit.status);
  }
  std::ostringstream shown;
  if (command.starts_with("cat > ")) {
    write_file(folder / after("cat > "), input);
  } else if (command.starts_with("cat ")) {
    REQUIRE(fs::exists(folder / after("cat ")));
    shown << std::ifstream(folder / after("cat ")).rdbuf();
  } else {
    REQUIRE(command == "ls");
    for (const fs::path& file : files_under(folder.path())) {
      shown << file.lexically_relative(folder.path()).string() << '\n';
    }
  }
  return marked('|', steady_json(shown.str()));
}

/// A command, or a comment or empty line, which stands for itself.
struct PinnedEntry {
  std::string head;
  std::string input;
  std::string expected;
};

std::vector<PinnedEntry> read_transcript(const fs::path& path) {
  std::vector<PinnedEntry> entries;
  for (const std::string& line : transcript_lines(std::ifstream(path))) {
    if (entries.empty() || line.empty() || line[0] == '#' || line[0] == '$') {
      entries.push_back({line});
    } else if (line[0] == '<') {
      entries.back().input += line.substr(std::min<std::size_t>(2, line.size())) + "\n";
    } else {
      entries.back().expected += line + "\n";
    }
  }
  return entries;
}

void replay_transcript(const std::string& name) {
  const fs::path path = fs::path(SYLVER_SOURCE) / "tests/pinned" / (name + ".txt");
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets it
  const char* variable = std::getenv("SYLVER_REPIN");
  const bool repin = variable != nullptr && std::string_view(variable) == "1";
  const TempFolder folder;
  std::string rewritten;
  int commands = 0;
  for (const PinnedEntry& entry : read_transcript(path)) {
    INFO(path.string(), ": ", entry.head);
    const std::string found = entry.head.starts_with("$ ")
                                  ? replay_command(folder, entry.head.substr(2), entry.input)
                                  : "";
    rewritten += entry.head + "\n" + marked('<', entry.input) + found;
    commands += entry.head.starts_with("$ sylver") ? 1 : 0;
    if (!repin) CHECK("\n" + found == "\n" + entry.expected);
  }
  REQUIRE(commands > 0);
  if (repin) write_file(path, rewritten);
}

TEST_CASE("pinned: solve") { replay_transcript("solve"); }
TEST_CASE("pinned: table") { replay_transcript("table"); }
TEST_CASE("pinned: sweep") { replay_transcript("sweep"); }
TEST_CASE("pinned: moves, positions, trees and certificates") { replay_transcript("explore"); }
TEST_CASE("pinned: compare, conjecture and export") { replay_transcript("evidence"); }
TEST_CASE("pinned: faults on the command line") { replay_transcript("errors"); }
TEST_CASE("pinned: faults in configs") { replay_transcript("configs"); }

}  // namespace
}  // namespace sylver::test
