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

/// What a certificate says that it is about.
struct Subject {
  std::string_view game;
  int n;  ///< In classic, this is the bound.
  std::span<const int> moves;
  MoveRules variant;  ///< Rules other than the game's own make the certificate one of version 2.
};

class CertificateWriter {
 public:
  void add_entry(int value, std::span<const int> numbers);
  /// Adds the line of a theorem step. Such lines stay in the order in which they are added.
  void add_step_line(std::string_view words, std::span<const int> numbers);
  Certificate finish(const Subject& subject, const Answer& claimed, int threads = 1);

 private:
  std::string entries_;
  std::string steps_;
  std::size_t count_ = 0;
};

}  // namespace sylver
