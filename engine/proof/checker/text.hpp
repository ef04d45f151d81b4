// The checker's reader: a certificate as lines, each of some words followed by some numbers.
#pragma once

#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sylver/proof/checker/checker.hpp"

namespace sylver::checker {

struct Line {
  std::size_t number = 0;
  std::string words;  ///< With one space between them. Empty at the end of the text.
  std::vector<int> numbers;
};

[[noreturn]] inline void reject(std::size_t line, const std::string& why) {
  throw Rejected("line " + std::to_string(line) + ": " + why);
}

class Reader {
 public:
  /// A line may take `most_bytes`.
  Reader(Pieces pieces, std::size_t most_bytes)
      : pieces_(std::move(pieces)), most_bytes_(most_bytes) {
    if (!before_) throw std::bad_alloc();
    XXH3_64bits_reset(before_.get());
  }

  explicit Reader(std::string_view text)
      : Reader([text]() mutable { return std::exchange(text, {}); }, text.size()) {}

  /// Skips comments and empty lines, and tests a checksum when it meets one.
  Line next() {
    while (take_line()) {
      ++number_;
      std::string_view line = line_;
      line = line.substr(0, std::min(line.find('#'), line.find('\n')));
      const std::string_view first = take_token(line);
      if (first == "checksum") {
        test_checksum(take_token(line));
      } else if (!first.empty()) {
        return split(first, line);
      }
    }
    return {number_};
  }

 private:
  bool take_line() {
    XXH3_64bits_update(before_.get(), line_.data(), line_.size());
    line_.clear();
    while (!ended_ && !line_.ends_with('\n')) {
      if (piece_.empty()) piece_ = pieces_();
      ended_ = piece_.empty();
      const std::size_t length = ended_ ? 0 : std::min(piece_.find('\n'), piece_.size() - 1) + 1;
      if (line_.size() + length > most_bytes_) throw Unreadable("a line of it needs more memory");
      line_ += piece_.substr(0, length);
      piece_.remove_prefix(length);
    }
    return !line_.empty();
  }

  static std::string_view take_token(std::string_view& line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t\r"), line.size()));
    const std::string_view token = line.substr(0, line.find_first_of(" \t\r"));
    line.remove_prefix(token.size());
    return token;
  }

  [[nodiscard]] Line split(std::string_view first, std::string_view rest) const {
    Line line{number_, std::string(first)};
    for (std::string_view token = take_token(rest); !token.empty(); token = take_token(rest)) {
      int value = 0;
      const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
      if (error == std::errc() && end == token.data() + token.size() && value >= 0) {
        line.numbers.push_back(value);
      } else if (line.numbers.empty()) {
        line.words.append(" ").append(token);
      } else {
        reject(number_, "expected a number");
      }
    }
    return line;
  }

  void test_checksum(std::string_view token) const {
    XXH64_hash_t claimed = 0;
    std::from_chars(token.data(), token.data() + token.size(), claimed, 16);
    if (claimed != XXH3_64bits_digest(before_.get())) {
      reject(number_,
             "the checksum is wrong, so the file has been changed or damaged; without "
             "this line it is checked as it stands");
    }
  }

  Pieces pieces_;
  std::size_t most_bytes_;
  std::string_view piece_;
  bool ended_ = false;
  std::string line_;
  /// The checksum of all that came before line_.
  std::unique_ptr<XXH3_state_t, XXH_errorcode (*)(XXH3_state_t*)> before_{XXH3_createState(),
                                                                          XXH3_freeState};
  std::size_t number_ = 0;
};

}  // namespace sylver::checker
