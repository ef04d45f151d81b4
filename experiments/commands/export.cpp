#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <climits>

#include "experiments/commands/commands.hpp"
#include "experiments/render/answers.hpp"
#include "experiments/report/caption.hpp"
#include "experiments/report/sequence.hpp"
#include "experiments/report/source_table.hpp"
#include "experiments/report/typeset.hpp"
#include "experiments/support/console.hpp"
#include "experiments/support/destination.hpp"

namespace sylver::cli {
namespace {

enum ExportFormat : std::uint8_t { kBFile, kData, kLatex, kMarkdown };

class ExportCommand final : public Command {
  Flags flags() override {
    return with_shared(
        "quiet",
        {output_flag(output_),
         choice_flag("format", "FORMAT", "bfile, data (an OEIS DATA line), latex or markdown",
                     format_, {"bfile", "data", "latex", "markdown"}),
         text_flag("column", "NAME",
                   "winner (the default), nim, b-wins or moves; for a table, the headings to keep",
                   column_),
         integer_flag("offset", "I", "The index of the first term. Default: the first n, or 1",
                      offset_, -1'000'000, 1'000'000),
         switch_flag("skip-holes", "bfile: write every known term, and name the n that have none",
                     skip_holes_),
         integer_flag("limit", "N", "The first N terms or rows only", limit_, 1, INT_MAX),
         integer_flag("fold", "K", "latex: set the rows in K groups of columns, side by side",
                      fold_, 1, 12),
         caption_.title_flag(), caption_.latex_flag(), caption_.label_flag()});
  }

  ExitStatus run() override {
    if (words.empty()) throw BadInput("name a table, such as results/simplified.csv");
    if (!format_) throw BadInput("give --format bfile, data, latex or markdown");
    check_layout();
    check_output(output_, words);
    deliver(output_, *format_ <= kData ? export_sequence() : export_tables());
    return kAnswered;
  }

  void check_layout() const {
    caption_.check(format_ == kLatex);
    if (fold_ && format_ != kLatex) throw BadInput("--fold: applies only to --format latex");
    if (skip_holes_ && format_ != kBFile)
      throw BadInput("--skip-holes: applies only to --format bfile, whose terms have indexes");
    if (caption_.label.empty()) return;
    if (words.size() > 1) throw BadInput("--label: it names one table, so export one at a time");
    // Without a caption, a reference would give the number of the section.
    if (caption_.in_latex().text.empty())
      throw BadInput("--label: only a table with --title or --latex-caption has a number");
  }

  [[nodiscard]] std::string export_sequence() const {
    if (!caption_.title.empty()) throw BadInput("--title: a sequence has none");
    const Reading reading = column_.empty() ? Reading::kWinner : reading_named(column_);
    if (skip_holes_ && !is_by_n(reading)) {
      throw BadInput(
          "--skip-holes: the index of a term after a hole is known only in the columns winner and "
          "nim");
    }
    const ResultTable table = read_tables_by_n(words, "a sequence needs one row for each n");

    Sequence sequence = sequence_of(table, reading, skip_holes_);
    const int first = table.begin()->first;
    const bool has_later_terms =
        format_ == kBFile && is_by_n(reading) &&
        sequence_of(table, reading, true).terms.size() > sequence.terms.size();
    const std::string_view advice = has_later_terms ? "; --skip-holes writes the later ones" : "";
    if (sequence.terms.empty()) {
      throw BadInput(
          sequence.last_n < first
              ? fmt::format("there are no terms: the first row, n = {}, does not say{}", first,
                            advice)
              : fmt::format("there are no terms for n = {}..{}", first, sequence.last_n));
    }
    Console console(limits.quiet);
    if (sequence.last_n < table.rbegin()->first) {
      console.warn(fmt::format("the terms stop before n = {}, which is missing or unknown{}",
                               sequence.last_n + 1, advice));
    }
    if (!is_by_n(reading) && first > 2 && !offset_) {
      console.warn(
          fmt::format("the table starts at n = {}, so earlier terms may be missing", first));
    }
    if (reading == Reading::kWinner) {
      console.info(lists_openings(table) ? "a term is 1 if the player who opens with n wins, and 2 "
                                           "if the other does, as in OEIS A248380"
                                         : "a term is 1 if A wins, and 2 if B does");
    }
    if (limit_) sequence.terms.resize(std::min(sequence.terms.size(), *limit_));
    std::string comments;
    if (!sequence.holes.empty()) {
      const std::string holes = fmt::format("no term is known for n = {}", spaced(sequence.holes));
      console.warn(holes);
      comments = fmt::format("# {}\n", holes);
    }
    if (!sequence.assumed.empty()) {
      comments += fmt::format("# {} (n = {})\n", assumed_note(std::ssize(sequence.assumed)),
                              format_runs(sequence.assumed));
    }
    const int usual_offset = is_by_n(reading) ? first : 1;
    return comments + (format_ == kBFile
                           ? sequence.bfile(offset_.value_or(usual_offset) - usual_offset)
                           : sequence.data());
  }

  [[nodiscard]] std::string export_tables() const {
    if (offset_) throw BadInput("--offset: only a b-file has one");
    std::vector<std::string> headings;
    if (!column_.empty()) boost::split(headings, column_, [](char c) { return c == ','; });
    std::string text;
    for (const std::string& file : words) {
      Grid grid = readable_cells(SourceTable(file), headings);
      if (limit_) grid.rows.resize(std::min(grid.rows.size(), *limit_));
      text += text.empty() ? "" : "\n";
      text += format_ == kLatex ? latex_table(grid, caption_.in_latex(), fold_.value_or(1))
                                : markdown_table(grid, caption_.title);
    }
    // In UTF-8, these bytes start the characters past the Latin alphabets.
    const auto is_not_latin = [](unsigned char byte) { return byte >= 0xC6; };
    if (format_ == kLatex && std::ranges::any_of(text, is_not_latin)) {
      Console(limits.quiet).warn("some characters are not Latin, and may need XeLaTeX or LuaLaTeX");
    }
    return text;
  }

  std::filesystem::path output_;
  std::optional<std::size_t> format_;
  std::string column_;
  bool skip_holes_ = false;
  std::optional<int> offset_;
  std::optional<std::size_t> limit_;
  std::optional<std::size_t> fold_;
  CaptionOptions caption_;
};

}  // namespace

OwnedCommand export_command() {
  return make_command<ExportCommand>(
      {"export", "CSV...", "Write a table as an OEIS b-file or DATA line, or as LaTeX or Markdown",
       "  sylver export results/simplified.csv --format bfile --column nim\n"
       "  sylver export results/simplified.csv --format data --column b-wins\n"
       "  sylver export results/talk.csv --format latex --title 'The first rows'\n"
       "  sylver export results/simplified.csv --format latex --column n,nim --fold 4 \\\n"
       "    --latex-caption 'Nim-values of $G_n$' --label tab:nim\n"});
}

}  // namespace sylver::cli
