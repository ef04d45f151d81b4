#include <boost/algorithm/string/split.hpp>

#include "experiments/commands/commands.hpp"
#include "experiments/render/answers.hpp"
#include "experiments/report/sequence.hpp"
#include "experiments/report/source_table.hpp"
#include "experiments/report/typeset.hpp"

namespace sylver::cli {
namespace {

void check_layout(const Options& options) {
  const auto& [column, offset, skip_holes, fold] = options.layout;
  options.caption.check(options.format == "latex");
  if (fold && options.format != "latex") throw BadInput("--fold: applies only to --format latex");
  if (skip_holes && options.format != "bfile")
    throw BadInput("--skip-holes: applies only to --format bfile, whose terms have indexes");
  if (options.caption.label.empty()) return;
  // Without a caption, a reference would give the number of the section.
  if (!options.caption.has_words())
    throw BadInput("--label: only a table with --title or --latex-caption has a number");
}

std::string export_sequence(const Options& options, Console& console) {
  const auto& [column, offset, skip_holes, fold] = options.layout;
  if (!options.caption.title.empty()) throw BadInput("--title: a sequence has none");
  const Reading reading = column.empty() ? Reading::kWinner : reading_named(column);
  if (skip_holes && !is_by_n(reading)) {
    throw BadInput(
        "--skip-holes: the index of a term after a hole is known only in the columns winner, "
        "nim and count");
  }
  const ResultTable table =
      rows_named(options, options.words, console, "a sequence needs one row for each n");

  Sequence sequence = sequence_of(table, reading, skip_holes);
  const int first = table.begin()->first;
  const bool has_later_terms =
      options.format == "bfile" && is_by_n(reading) &&
      sequence_of(table, reading, true).terms.size() > sequence.terms.size();
  const std::string_view advice = has_later_terms ? "; --skip-holes writes the later ones" : "";
  if (sequence.terms.empty()) {
    throw BadInput(sequence.last_n < first
                       ? fmt::format("there are no terms: the first row, n = {}, does not say{}",
                                     first, advice)
                       : fmt::format("there are no terms for n = {}..{}", first, sequence.last_n));
  }
  if (sequence.last_n < table.rbegin()->first) {
    console.warn(fmt::format("the terms stop before n = {}, which is missing or unknown{}",
                             sequence.last_n + 1, advice));
  }
  if (!is_by_n(reading) && first > 2 && !offset) {
    console.warn(fmt::format("the table starts at n = {}, so earlier terms may be missing", first));
  }
  if (reading == Reading::kWinner) {
    console.info(lists_openings(table) ? "a term is 1 if the player who opens with n wins, and 2 "
                                         "if the other does, as in OEIS A248380"
                                       : "a term is 1 if A wins, and 2 if B does");
  }
  if (options.limit) sequence.terms.resize(std::min(sequence.terms.size(), *options.limit));
  std::string comments;
  if (!sequence.holes.empty()) {
    const std::string holes = fmt::format("no term is known for n = {}", spaced(sequence.holes));
    console.warn(holes);
    comments = fmt::format("# {}\n", holes);
  }
  if (!sequence.assumed.empty()) {
    comments += fmt::format("# {} (n = {}){}\n", assumed_note(std::ssize(sequence.assumed)),
                            format_runs(sequence.assumed), after_comma(sequence.assumptions));
  }
  const int usual_offset = is_by_n(reading) ? first : 1;
  const int shift = offset.value_or(usual_offset) - usual_offset;
  std::vector<std::string> terms;
  const bool is_bfile = options.format == "bfile";
  for (const auto& [index, value] : sequence.terms)
    terms.push_back(is_bfile ? fmt::format("{} {}", index + shift, value) : std::to_string(value));
  return fmt::format("{}{}\n", comments, fmt::join(terms, is_bfile ? "\n" : ", "));
}

/// Several tables of one game on {2..n} become one, and any others stay as they are.
std::vector<SourceTable> tables_to_export(const Options& options, Console& console) {
  const JobSpec& spec = options.spec;
  const Text game = spec.game != nullptr ? spec.game->name : "";
  KnownTable known;
  if (needs_lookup(options.words)) {
    known = looked_up(options, options.words, console);
  } else {
    std::vector<SourceTable> tables;
    for (const std::string& file : options.words) tables.emplace_back(file, console, game);
    std::vector<const SourceTable*> all;
    for (const SourceTable& table : tables) all.push_back(&table);
    const bool selects = spec.n || !spec.rules.text().empty();
    if (!selects && (tables.size() == 1 || !can_join(all))) return tables;
    if (!can_join(all))
      throw BadInput("--n and the rules select only from tables of one game on {2..n}");
    known = joined(all, game);
    known.game.require(
        {std::string(game), spec.rules.text().empty() ? known.game.rules : spec.rules.text()});
    std::erase_if(known.records, [&](const Record& row) { return !is_asked(spec, *row.member.n); });
    if (known.records.empty()) throw BadInput("--n: the tables have no such row");
  }
  // A paper has no room for the sources, unless they are asked for.
  const DataTable rows = options.layout.column.empty() ? known.results() : known.table();
  Console silent(true);
  return {SourceTable("the merged table", silent, "", rows.csv())};
}

std::string export_tables(const Options& options, Console& console) {
  const auto& [column, offset, skip_holes, fold] = options.layout;
  if (offset) throw BadInput("--offset: only a b-file has one");
  std::vector<std::string> headings;
  if (!column.empty()) boost::split(headings, column, [](char c) { return c == ','; });
  std::string text;
  const std::vector<SourceTable> tables = tables_to_export(options, console);
  if (tables.size() > 1 && !options.caption.label.empty())
    throw BadInput("--label: it names one table, so export one at a time");
  for (const SourceTable& table : tables) {
    DataTable grid = table.readable(headings);
    if (options.limit) grid.rows.resize(std::min(grid.rows.size(), *options.limit));
    text += text.empty() ? "" : "\n";
    text += options.format == "latex" ? latex_table(grid, options.caption, fold.value_or(1))
                                      : markdown_table(grid, options.caption.title);
  }
  // In UTF-8, these bytes start the characters past the Latin alphabets.
  const auto is_not_latin = [](unsigned char byte) { return byte >= 0xC6; };
  if (options.format == "latex" && std::ranges::any_of(text, is_not_latin)) {
    console.warn("some characters are not Latin, and may need XeLaTeX or LuaLaTeX");
  }
  return text;
}

}  // namespace

Result export_command(Options& options, Console& console) {
  if (options.format.empty()) throw BadInput("give --format bfile, data, latex or markdown");
  check_layout(options);
  check_output(options.output, options.words);
  const bool is_sequence = options.format == "bfile" || options.format == "data";
  return {Document::of((is_sequence ? export_sequence : export_tables)(options, console))};
}

}  // namespace sylver::cli
