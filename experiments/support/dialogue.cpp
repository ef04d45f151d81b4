#include "experiments/support/dialogue.hpp"

#include <termios.h>
#include <unistd.h>

#include <cstdio>

#include "experiments/support/destination.hpp"
#include "sylver/text/values.hpp"

namespace sylver::cli {
namespace {

std::optional<std::string> next_line() {
  constexpr std::size_t kLongestLine = 200;
  int c = std::getchar();
  if (c == EOF) return std::nullopt;
  std::string line;
  for (; c != EOF && c != '\n'; c = std::getchar()) {
    // Zeros and the byte order mark come with a file of moves that an editor has saved.
    if (line.size() < kLongestLine && c != 0) line += static_cast<char>(c);
    if (line == "\xEF\xBB\xBF" || line == "\xFF\xFE" || line == "\xFE\xFF") line.clear();
  }
  return std::string(trimmed(line));
}

}  // namespace

std::string ask(std::string_view prompt, bool secret) {
  termios shown{};
  const bool on_terminal = tcgetattr(STDIN_FILENO, &shown) == 0;
  if (on_terminal && secret) {
    termios hidden = shown;
    hidden.c_lflag &= ~static_cast<tcflag_t>(ECHO);
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
  }
  print(prompt);
  const std::optional<std::string> line = next_line();
  if (on_terminal && secret) tcsetattr(STDIN_FILENO, TCSANOW, &shown);
  if (!on_terminal || secret || !line) print("\n");
  const std::string word = lowered(line.value_or("quit"));
  if (word == "quit" || word == "q" || word == "exit") throw Quit();
  return *line;
}

void say(std::string_view line) { print(std::string(line) + "\n"); }

}  // namespace sylver::cli
