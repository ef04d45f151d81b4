// What the checker has proved, and the strategy that it followed, for people and for programs.
#pragma once

#include "sylver/proof/checker/checker.hpp"
#include "sylver/results/manifest.hpp"

namespace sylver::cli {

/// A certificate that has been made or read, and what the checker says of it.
struct Proof {
  struct Saved {
    std::uint64_t bytes;
    bool compressed;
    bool on_standard_output;
  };

  std::string file;
  bool is_new = false;
  std::size_t entries = 0;
  /// There is none if the certificate is rejected, or is new and too large to be checked at once.
  std::optional<checker::Proved> proved;
  std::string rejection;
  std::string strategy;
  /// A new certificate has been saved in the file, or else its text is here.
  std::optional<Saved> saved;
  std::string certificate;
};

/// Says who wins and how, without a line end.
std::string claims_in_words(const checker::Proved& proved);
/// Each paragraph has its line end.
std::vector<std::string> proof_in_words(const Proof& proof);
Json proof_json(const Proof& proof);

std::string strategy_in_words(std::string_view certificate, const checker::Options& options);

}  // namespace sylver::cli
