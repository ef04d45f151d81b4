// Writes the text of a certificate. docs/certificates.md describes it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "sylver/core/answer.hpp"
#include "sylver/games/move_rules.hpp"

namespace sylver {

struct Certificate {
  std::string text;
  std::size_t entries = 0;
  Answer claimed;
  /// This names what was asked for but cannot be certified. It is usually empty.
  std::string left_out;
};

class CertificateWriter {
 public:
  explicit CertificateWriter(int threads = 1) : threads_(threads) {}

  void add_entry(int value, std::span<const int> numbers);
  /// Adds the line of a theorem step. Such lines stay in the order in which they are added.
  void add_step_line(std::string_view words, std::span<const int> numbers);
  /// Adds the lines that change the rules, which make the certificate one of version 2.
  void add_rules(const MoveRules& rules);

  /// The header calls the bound `bound_name`: "n" in a game on {2..n}, and otherwise "bound".
  Certificate finish(std::string_view game, std::string_view bound_name, int bound,
                     std::span<const int> position, const Answer& claimed);

 private:
  int threads_;
  std::string rules_;
  std::string entries_;
  std::string steps_;
  std::size_t count_ = 0;
};

}  // namespace sylver
