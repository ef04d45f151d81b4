#include "sylver/proof/certificate.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_sort.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "sylver/core/checksum.hpp"

namespace sylver {
namespace {

void append_line(std::string& text, std::string_view words, std::span<const int> numbers) {
  text += words;
  for (const int number : numbers) {
    const fmt::format_int digits(number);
    (text += ' ').append(digits.data(), digits.size());
  }
  text += '\n';
}

}  // namespace

void CertificateWriter::add_entry(int value, std::span<const int> numbers) {
  append_line(entries_, value == 0 ? "P" : fmt::format("value {}", value), numbers);
  ++count_;
}

void CertificateWriter::add_step_line(std::string_view words, std::span<const int> numbers) {
  append_line(steps_, words, numbers);
  count_ += words == "repeating" ? 1 : 0;
}

Certificate CertificateWriter::finish(const Subject& subject, const Answer& claimed, int threads) {
  const auto& [game, n, moves, variant] = subject;
  std::string rules = variant.misere ? "misere\n" : "";
  std::vector<int> allowed;
  for (int x = 2; x < std::ssize(variant.allowed); ++x) {
    if (variant.allows(x)) allowed.push_back(x);
  }
  if (!variant.allowed.empty()) append_line(rules, "allowed", allowed);
  if (!variant.forbidden.empty()) append_line(rules, "forbidden", variant.forbidden);
  // The lowest version that will do lets the most checkers read it.
  int version = rules.empty() ? 1 : 2;
  if (steps_.find("hypothesis") != std::string::npos) version = 3;
  std::string text = fmt::format("sylver-certificate {}\ngame {}\n{} {}\n{}", version, game,
                                 game == "classic" ? "bound" : "n", n, rules);
  append_line(text, "position", moves);
  text += fmt::format("claim outcome {}\n", name_of(claimed.outcome));
  if (!claimed.winning_moves.empty()) {
    append_line(text, claimed.moves_complete ? "claim exactly" : "claim winning",
                narrowed(claimed.winning_moves));
  }
  if (claimed.nim) text += fmt::format("claim nim {}\n", *claimed.nim);
  text.reserve(text.size() + steps_.size() + entries_.size() + 32);
  text += steps_;

  // Sorted lines are easier to look through, and compress twice as well.
  std::vector<std::string_view> lines;
  lines.reserve(count_);
  for (std::string_view rest = entries_; !rest.empty(); rest.remove_prefix(lines.back().size())) {
    lines.push_back(rest.substr(0, rest.find('\n') + 1));
  }
  tbb::task_arena(std::min(threads, tbb::info::default_concurrency())).execute([&] {
    tbb::parallel_sort(lines);
  });
  for (const std::string_view line : lines) text += line;
  text += fmt::format("checksum {:016x}\n", checksum(text));
  return {std::move(text), count_, claimed};
}

}  // namespace sylver
