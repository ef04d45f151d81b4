// `prove` and `verify`.
#include <fmt/format.h>

#include "experiments/commands/commands.hpp"
#include "experiments/render/proof_words.hpp"
#include "experiments/report/pairing_table.hpp"
#include "experiments/support/console.hpp"
#include "experiments/support/destination.hpp"
#include "sylver/platform/system.hpp"
#include "sylver/proof/certificate_file.hpp"
#include "sylver/results/grid.hpp"
#include "sylver/solve/classic/book_check.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

/// Up to this size a new certificate is checked at once.
constexpr std::size_t kMostEntriesChecked = 200'000;
constexpr std::size_t kMostEntriesExplained = 500;
/// A certificate up to this size may have been through an editor.
constexpr std::size_t kLargestEdited = 16 * kMiB;

/// `text` is the start of a certificate, and `rest` gives what follows it, if anything does.
checker::Proved check_text(std::string_view text, const Budget& budget, std::string* strategy,
                           const checker::Pieces& rest = {}) {
  std::vector<checker::Answer> answers;
  checker::Options options = {
      budget.threads,
      budget.working_memory() - std::min<std::uint64_t>(budget.working_memory(), text.size())};
  options.on_progress = [&](double done) {
    budget.count(1);
    budget.progress->fraction = done;
    budget.stop_if_spent();
  };
  std::string_view unread = text;
  const auto pieces = [&] { return unread.empty() && rest ? rest() : std::exchange(unread, {}); };
  checker::Proved proved = checker::check(pieces, options);
  if (strategy != nullptr && !rest && proved.entries <= kMostEntriesExplained) {
    options.threads = 1;
    options.on_answer = [&](const checker::Answer& answer) { answers.push_back(answer); };
    checker::check(text, options);
    *strategy = strategy_in_words(text, proved, answers);
  }
  return proved;
}

/// Returns the strategy as it follows a proof. If there is none, it says why.
std::string strategy_shown(const std::string& strategy, std::size_t entries, Console& console) {
  if (!strategy.empty()) return "\n" + strategy;
  console.warn(entries <= kMostEntriesExplained
                   ? "the file is too large for --explain"
                   : fmt::format("the strategy has {} positions, and --explain prints up to {}",
                                 entries, kMostEntriesExplained));
  return "";
}

/// Only a small file is held whole.
checker::Proved check_file(const std::filesystem::path& path, Budget budget,
                           std::string* strategy) {
  const std::uint64_t third = budget.working_memory() / 3;
  InputFile file(path);
  std::string_view first = file.next();
  const auto bytes = [&] { return first.empty() ? file.next() : std::exchange(first, {}); };
  std::optional<Decompressor> frames;
  if (is_compressed(first)) frames.emplace(bytes, third);
  const checker::Pieces pieces = [&] {
    budget.stop_if_spent();
    return frames ? prefixing(path.string() + ": ", [&] { return frames->next(); }) : bytes();
  };
  try {
    std::string text;
    for (std::string_view piece = pieces(); !piece.empty(); piece = pieces()) {
      text += piece;
      if (text.size() <= std::min<std::uint64_t>(kLargestEdited, frames ? third / 2 : third))
        continue;
      if (frames) budget.memory -= third;
      return check_text(text, budget, strategy, pieces);
    }
    if (!frames) text = prefixing(path.string() + ": ", [&] { return decode_text(text); });
    frames.reset();
    return check_text(text, budget, strategy);
  } catch (const DamagedFile& damage) {
    throw checker::Rejected(damage.what());
  }
}

Flag explain_flag(bool& explain) {
  return switch_flag("explain", "Print a small strategy in words", explain);
}

class ProveCommand final : public Command {
  Flags flags() override {
    return with_shared("n gaps book nim all threads memory time quiet",
                       table_.flags_after({output_flag(output_), explain_flag(explain_)}));
  }

  void check_flags() const {
    table_.check(spec, explain_);
    const bool has_reader = !output_.empty() || explain_ || table_.format || limits.host != nullptr;
    if (!has_reader && spec.game->has(GameKind::kCertificates))
      throw BadInput("give --output FILE, or --explain");
  }

  ExitStatus run() override {
    const auto start = Clock::now();
    check_flags();
    const bool prints = !output_.empty() && is_standard_output(output_);
    if (prints && explain_) throw BadInput("--explain: the certificate takes standard output");
    check_output(output_, {spec.book.value_or("")});

    Console console = limits.console();
    Budget budget = limits.budget(start);
    console.attach(budget);
    console.begin_task("proving");
    Certificate certificate = spec.game->prove(spec, budget);
    if (table_.format) {
      console.end_task();
      hand_over(output_, table_.written(pairing_of(certificate)));
      return kAnswered;
    }
    os::trim_heap();  // The checker and zstd need the memory that the strategy has freed.
    std::optional<checker::Proved> proved;
    std::string strategy;
    if (certificate.entries <= kMostEntriesChecked) {
      try {
        proved = check_text(certificate.text, budget, explain_ ? &strategy : nullptr);
      } catch (const checker::Rejected& fault) {
        throw CheckFailed(
            fmt::format("the checker rejects the new certificate, at {}", fault.what()));
      }
    }
    console.end_task();

    const auto say = [&](const std::string& text) {
      prints ? console.info(trimmed(text)) : show(text);
    };
    if (proved) say(proved_in_words(*proved));
    if (proved && limits.host != nullptr) show_json(proved_json(output_.string(), *proved));
    if (!output_.empty()) {
      say(write(certificate, prints, proved.has_value()));
    } else if (limits.host != nullptr) {
      hand_over(output_, certificate.text);
    }
    if (explain_) show(strategy_shown(strategy, certificate.entries, console));
    if (proved) note_certified(spec.book.value_or(""), *proved, budget);
    if (certificate.left_out.empty()) return kAnswered;
    console.warn("the certificate claims less than was asked: " + certificate.left_out);
    return kUnknown;
  }

  /// Takes the certificate's text, and returns a sentence on where it went.
  std::string write(Certificate& certificate, bool prints, bool is_checked) const {
    const std::string bytes = prints ? std::move(certificate.text)
                                     : certificate_file(output_, std::move(certificate.text));
    deliver(output_, bytes);
    return fmt::format(
        "Wrote {}: {}{}.{}\n", prints ? "the certificate" : output_.string(),
        format_bytes(bytes.size()), is_compressed(bytes) ? ", compressed with zstd" : "",
        is_checked ? ""
                   : fmt::format(" Its {} positions have not been checked; run sylver verify.",
                                 certificate.entries));
  }

  std::filesystem::path output_;
  bool explain_ = false;
  PairingTableOptions table_;
};

class VerifyCommand final : public Command {
  Flags flags() override {
    return with_shared("book threads memory time quiet",
                       {explain_flag(explain_), json_flag(json_)});
  }

  ExitStatus run() override {
    if (words.empty()) throw BadInput("name a certificate; prove writes them");
    Console console = limits.console();
    Budget budget = limits.budget();
    console.attach(budget);
    ExitStatus status = kAnswered;
    for (const std::string& path : words) {
      try {
        console.begin_task("checking " + path);
        std::string strategy;
        const checker::Proved proved = check_file(path, budget, explain_ ? &strategy : nullptr);
        console.end_task();
        if (json_ || limits.host != nullptr) show_json(proved_json(path, proved));
        if (!json_) show(fmt::format("{}: verified\n{}", path, proved_in_words(proved)));
        if (explain_ && !json_) show(strategy_shown(strategy, proved.entries, console));
        note_certified(spec.book.value_or(""), proved, budget);
      } catch (const checker::Rejected& fault) {
        console.end_task();
        json_ ? show_json(rejected_json(path, fault.what()))
              : show(fmt::format("{}: rejected: {}\n", path, fault.what()));
        status = kCheckFailed;
      } catch (const checker::Unreadable& fault) {
        throw BadInput(fmt::format("cannot check {}: {}", path, fault.what()));
      }
    }
    return status;
  }

  bool explain_ = false;
  bool json_ = false;
};

}  // namespace

OwnedCommand prove_command() {
  return make_command<ProveCommand>(
      {"prove", "GAME [MOVE...]",
       "Write a certificate of who wins, or with --all and --nim of the whole row",
       "  sylver prove simplified --n 13 --explain\n"
       "  sylver prove simplified --n 13 --format latex --label tab:13\n"
       "  sylver prove simplified --n 13 --all --nim --output 13.cert\n"
       "  sylver prove classic 8 14 --output 8-14.cert\n"});
}

OwnedCommand verify_command() {
  return make_command<VerifyCommand>(
      {"verify", "FILE...", "Check certificates, with code that shares nothing with the solvers",
       "  sylver verify results/certificates/simplified-13.cert\n"});
}

}  // namespace sylver::cli
