// `prove` and `verify`.
#include <utility>

#include "experiments/commands/commands.hpp"
#include "experiments/report/pairing_table.hpp"
#include "sylver/platform/system.hpp"
#include "sylver/proof/certificate_file.hpp"
#include "sylver/solve/classic/book_check.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

/// Up to this size a new certificate is checked at once.
constexpr std::size_t kMostEntriesChecked = 200'000;
constexpr std::size_t kMostEntriesExplained = 500;
/// A file up to this size is decoded as text, since an editor may have saved it in its own way.
constexpr std::size_t kLargestEdited = 16 * kMiB;

/// `text` is the start of a certificate, and `rest` gives what follows it, if anything does.
checker::Proved check_text(std::string_view text, const Budget& budget, std::string* strategy,
                           const checker::Pieces& rest = {}) {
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
  if (strategy != nullptr && !rest && proved.entries <= kMostEntriesExplained)
    *strategy = strategy_in_words(text, options);
  return proved;
}

/// The result warns if the strategy was asked for and is too large to give.
Result result_of(Proof proof, bool explain) {
  Result result;
  if (explain && proof.strategy.empty()) {
    result.warnings = {
        proof.entries <= kMostEntriesExplained
            ? "the file is too large for --explain"
            : fmt::format("the strategy has {} positions, and --explain prints up to {}",
                          proof.entries, kMostEntriesExplained)};
  }
  result.content = std::move(proof);
  return result;
}

/// Only a small file is held whole.
checker::Proved check_file(const std::filesystem::path& path, Budget budget,
                           std::string* strategy) {
  const std::uint64_t third = budget.working_memory() / 3;
  InputFile file(path);
  std::string_view first = file.next();
  const auto bytes = [&] { return first.empty() ? file.next() : std::exchange(first, {}); };
  checker::Pieces frames;
  if (is_compressed(first)) frames = decompressing(bytes, third);
  const checker::Pieces pieces = [&] {
    budget.stop_if_spent();
    return frames ? prefixing(path.string() + ": ", frames) : bytes();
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
    frames = nullptr;
    return check_text(text, budget, strategy);
  } catch (const DamagedFile& damage) {
    throw checker::Rejected(damage.what());
  }
}

void check_prove_options(const Options& options, const Console& console) {
  const std::string& format = options.format;
  options.caption.check(format == "latex");
  if (!options.caption.title.empty() && (format.empty() || format == "csv"))
    throw BadInput("--title: applies only to --format latex or markdown");
  if (!format.empty() && options.explain) throw BadInput("give --format or --explain, not both");
  if (!format.empty() && (options.spec.all || options.spec.nim)) {
    throw BadInput(fmt::format("--{}: a pairing table shows one way to win, and proves no more",
                               options.spec.all ? "all" : "nim"));
  }
  const bool has_reader = !options.output.empty() || options.explain || !format.empty();
  if (!has_reader && !console.has_host() && options.spec.game->has(GameKind::kCertificates))
    throw BadInput("give --output FILE, or --explain");
  if (options.explain && !options.output.empty() && is_standard_output(options.output))
    throw BadInput("--explain: the certificate takes standard output");
  check_output(options.output, {options.spec.book.value_or("")});
}

/// The step tells the book what is proved, if the options name a book.
std::function<Result()> noting(const checker::Proved& proved, const Options& options,
                               const Budget& budget) {
  return [proved, &options, budget] {
    note_certified(options.spec.book.value_or(""), proved, budget);
    return Result{};
  };
}

Result verify_one(const std::string& path, const Options& options, const Budget& budget) {
  Proof proof{path};
  const bool explain = options.explain && !options.json;
  std::string* strategy = explain ? &proof.strategy : nullptr;
  try {
    proof.proved = options.contents ? check_text(decode_text(*options.contents), budget, strategy)
                                    : check_file(path, budget, strategy);
  } catch (const checker::Rejected& fault) {
    proof.rejection = fault.what();
    return {proof, kCheckFailed};
  } catch (const checker::Unreadable& fault) {
    throw BadInput(fmt::format("cannot check {}: {}", path, fault.what()));
  }
  proof.entries = proof.proved->entries;
  Result result = result_of(proof, explain);
  result.later = {noting(*proof.proved, options, budget)};
  if (!proof.proved->hypotheses.empty()) result.status = kUnknown;
  return result;
}

}  // namespace

Result prove_command(Options& options, Console& console) {
  Budget budget = options.limits.budget();
  check_prove_options(options, console);
  console.attach(budget);
  console.begin_task("proving");
  Certificate made = options.spec.game->prove(options.spec, budget);

  os::trim_heap();  // The checker and zstd need the memory that the strategy has freed.
  Proof proof{.file = options.output, .is_new = true, .entries = made.entries};
  try {
    if (!options.format.empty()) return {Document::of(pairing_table(made, options))};
    if (made.entries <= kMostEntriesChecked)
      proof.proved = check_text(made.text, budget, options.explain ? &proof.strategy : nullptr);
  } catch (const checker::Rejected& fault) {
    throw CheckFailed(fmt::format("the checker rejects the new certificate, at {}", fault.what()));
  }
  console.end_task();
  if (options.output.empty()) {
    proof.certificate = std::move(made.text);
  } else {
    const bool prints = is_standard_output(options.output);
    std::string bytes =
        prints ? std::move(made.text) : certificate_file(options.output, std::move(made.text));
    proof.saved = {bytes.size(), is_compressed(bytes), prints};
    deliver(options.output, Document::of(std::move(bytes)));
  }

  const std::optional<checker::Proved> proved = proof.proved;
  Result result = result_of(std::move(proof), options.explain);
  if (proved) result.later = {noting(*proved, options, budget)};
  if (made.left_out.empty()) return result;
  result.warnings.push_back("the certificate claims less than was asked: " + made.left_out);
  result.status = kUnknown;
  return result;
}

Result verify_command(Options& options, Console& console) {
  if (options.words.empty()) throw BadInput("name a certificate; prove writes them");
  Budget budget = options.limits.budget();
  console.attach(budget);
  Result result;
  for (const std::string& path : options.words) {
    result.later.emplace_back([&, budget] {
      console.begin_task("checking " + path);
      return verify_one(path, options, budget);
    });
  }
  return result;
}

}  // namespace sylver::cli
