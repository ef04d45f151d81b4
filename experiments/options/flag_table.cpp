#include "experiments/options/flag_table.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <climits>

#include "experiments/options/value_readers.hpp"
#include "sylver/semigroup/long_gap_set.hpp"

namespace sylver::cli {
namespace {

/// A config that names no game is read as one of the first game, and refused afterwards.
const GameKind& game_in(const JobSpec& spec) {
  return spec.game != nullptr ? *spec.game : *all_kinds().front();
}

void set_position(Options& options, Text text) {
  if (options.given.contains("moves") && options.given.contains("position"))
    throw BadInput("moves and position mean the same; give one");
  game_in(options.spec).read_position(text, options.spec);
}

void set_kernel(JobSpec& spec, Text text) {
  const std::vector<Text> names = words_of("auto avx512 avx2 neon portable");
  spec.kernel = names[parse_choice(text, "kernel", names)];
  std::ignore = game_in(spec).kernel(spec.kernel);  // It throws if the processor lacks the kernel.
}

Flags every_flag(Options& o) {
  using namespace reading;
  using enum Flag::Taker;
  using enum GameKind::Feature;
  constexpr auto kRows = kTable | kSweep | kConfig;
  constexpr auto kJobs = kRows | kSolve;
  constexpr auto kOnePosition = kProve | kMoves | kPositions | kTree | kPlay;
  constexpr auto kWithN = kJobs | kOnePosition | kBench | kKeepTable;
  constexpr auto kWorking = kWithN | kVerify | kBook;
  constexpr auto kViews = kKnown | kConjecture | kStatistics | kExport;
  constexpr auto kListing = kPositions | kListTable;
  JobSpec& spec = o.spec;
  PositionQuery& query = o.positions;

  const auto game = [&](Text text) { spec.game = &kind_named(text); };
  const auto n = [&](Text text) { spec.n = parse_stepped_range(text, game_in(spec).n_range()); };
  const auto m = [&](Text text) { spec.m = FamilyRange(text); };
  const auto position = [&](Text text) { set_position(o, text); };
  const auto focus = [&](Text text) { spec.focus = parse_range(text, game_in(spec).n_range()); };
  const auto method = [&](Text text) {
    const auto names = std::span(kMethodNames).first(kMethodsToAskFor);
    spec.method = static_cast<Method>(parse_choice(text, "method", names));
  };
  const auto checkpoint = [&](Text text) { o.limits.checkpoint = parse_seconds(text); };
  const auto kernel = [&](Text text) { set_kernel(spec, text); };
  const auto outcome = [&](Text text) {
    const int index = outcome_index(text, "outcome");
    query.filter[kOutcomeOf] = {index, index};
  };
  const auto winning_moves = [&](Text text) {
    query.winning_moves = true;
    if (text != "true") query.won_by = parse_range(text);
  };
  const auto fact_outcome = [&](Text text) {
    o.facts.outcome = outcome_index(nonblank(text), "value") == 0 ? Outcome::kP : Outcome::kN;
  };

  // A flag that means something else in some command has another line for that command.
  // clang-format off
  return {
    {"game", "GAME", kConfig | kConjecture | kStatistics | kReport | kExport, {kText, game},
     "The game, if the table does not name it"},
    {"n", "N", kRows, {kRange, n},
     "One n, or a range such as 2..60 or 2..60:2: play on {2..n}, or sweep a family"},
    {"n", "N", kWithN & ~kRows, {kRange, n}, "Play on {2..n}"},
    {"n", "N", kViews | kReport, {kRange, n}, "Only the rows of this n, or of a range such as 2..200"},
    {"moves", "LIST", kRows | kNoKeyword, {kNumbers, position},
     "Start each row after these moves, such as 5,7 or n-1"},
    {"position", "LIST", kRows | kNoKeyword, {kNumbers, position},
     "The same; for classic and euclid, a family such as 4,n,n+2"},
    {"gaps", "", kJobs | kOnePosition, toggle(spec.gaps),
     "The numbers of a position are its gaps, as in 1 2 4", kGaps},
    {"misere", "", kWithN | kViews, toggle(spec.rules.misere),
     "The player who has no move wins", kRules},
    {"allowed", "SET", kWithN | kViews, number_set(spec.rules.allowed),
     "Only these numbers may be named, such as 3..n, 4,6,9..n, primes or odd", kRules},
    {"forbid", "SET", kWithN | kViews, number_set(spec.rules.forbid),
     "No move may make one of these a sum, such as n-1,n", kRules},
    {"m", "RANGE", kRows, {kRange, m},
     "classic, euclid: a second parameter, such as 2..n-1", kFamilies},
    {"finite", "", kRows, toggle(spec.finite),
     "classic: leave out the positions whose gcd is not 1", kLists},
    {"file", "FILE", kJobs, path(spec.file),
     "classic: one position a line; - is standard input", kLists},
    {"book", "FILE", kJobs | (kOnePosition & ~kTree) | kVerify | kBook, book(spec.book),
     "classic: the book of solved positions, or none", kLists},
    {"campaign", "OPENING", kRows, integer(spec.campaign, 2, 1000),
     "classic: answer the replies to this opening, the cheapest question first", kLists},
    {"focus", "RANGE", kRows, {kRange, focus}, "In a campaign, work on these replies only", kLists},
    {"nim", "", kJobs | kProve | kKeepTable, toggle(spec.nim), "Compute nim-values too"},
    {"nim-to", "N", kRows, integer(spec.nim_to, 2, kLongestN),
     "Compute nim-values for the rows up to N only", kTables},
    {"all", "", kJobs | kProve, toggle(spec.all),
     "List every winning move, as a table on {2..n} always does"},
    {"method", "METHOD", kJobs, {kText, method},
     "auto (the fastest), plain, search, tablebase, shifts, thirds or theorem"},
    {"search-to", "X", kJobs | kProve | kPositions | kTree, integer(spec.search_to, 2, 500'000'000),
     "classic: try the moves up to X that are prime to the gcd, for a provisional outcome", kLists},
    {"table-to", "N", kRows, integer(spec.table_to, 2, kLongestN),
     "Build full tables up to N only; try openings past it", kTables},
    {"openings", "M", kRows, integer(spec.openings, 2, kLongestN),
     "Past the full table, try the openings up to M", kTables},
    {"double-check", "", kJobs, toggle(spec.double_check),
     "Compute everything twice, and test the recurrence", kDoubleCheck},
    {"double-check", "", kPositions, toggle(spec.double_check),
     "classic, gcd above 1: compute everything twice", kLists},

    {"threads", "T", kWorking, integer(o.limits.threads, 1, 1024),
     "Default: the cores that the process may use"},
    {"memory", "SIZE", kWorking | kListTable, memory(o.limits.memory),
     "Cap on the process, such as 8G. Default: 85% of what is free"},
    {"disk", "SIZE", kWorking | kListTable, disk(o.limits.disk),
     "Cap on the scratch folder, or 0 for none. Default: most of what is free"},
    {"time", "TIME", (kWorking & ~kPlay & ~kBench) | kListTable, seconds(o.limits.time),
     "Stop after 90s or 8h, say, and leave the rest unknown"},
    {"time", "TIME", kPlay, seconds(o.play.seconds),
     "How long the engine may think about a move. Default: 3s"},
    {"time-each", "TIME", kJobs | kMoves | kPositions, seconds(spec.time_each),
     "classic: the most time for one position", kLists},
    {"scratch", "DIR", kJobs | kMoves | kPositions | kTree | kBook | kKeepTable,
     folder(o.limits.scratch), "Folder for spilled tables and checkpoints"},
    {"checkpoint", "TIME", kJobs, {kTime, checkpoint},
     "Longest time between checkpoints. Default: 8m"},
    {"window", "W", kJobs | kPositions | kKeepTable, integer(spec.window, 1, kLargestN / 2),
     "The tablebase's window, up to n/2. Default: the fastest", kTables},
    {"kernel", "NAME", kJobs | kPositions | kBench | kKeepTable, {kText, kernel},
     "auto, avx512, avx2, neon or portable"},

    {"claim", "TEXT", kRows | kConjecture | kReport, claims(o.claims),
     "A claim to test, such as 'for n odd: nim < 9'; may be repeated"},
    {"expect", "CSV", kRows, path(o.rows.expect),
     "Fail, with status 1, if the rows differ from this table"},
    {"out", "DIR", kSweep | kConfig, folder(o.rows.out),
     "Folder for the CSV and its manifest. Default: results"},
    {"out", "DIR", kTable, folder(o.rows.out),
     "Also keep the table and its manifest in this folder, for the command known"},
    {"start-from", "PATH", kSweep | kConfig, path(o.rows.start_from),
     "Take the rows of this table, or of those in this folder, as known", kTables},
    {"dry-run", "", kJobs | kNoKeyword, toggle(o.rows.dry_run),
     "Print the plan, with memory, disk and time, and stop"},
    {"output", "FILE", kProve | kTree | kBook | kReport | kExport | kDraw, path(o.output),
     "Where to write it"},
    {"explain", "", kProve | kVerify, toggle(o.explain), "Print a small strategy in words"},
    {"json", "", kSolve | kConjecture | kStatistics | kVerify | kBench | kNoKeyword,
     toggle(o.json), "Print one JSON object"},
    {"format", "FORMAT", kProve | kNoKeyword, choice(o.format, "latex markdown csv"),
     "Write a pairing table instead: latex, markdown or csv"},
    {"outcomes", "", kMoves, toggle(o.outcomes), "Leave out nim-values, which take far longer"},
    {"limit", "N", kMoves, integer(o.limit, 1, INT_MAX),
     "The first N options only. Default: 30 if they have no end, or else 1000"},

    {"from", "PATH...", kKnown | kNoKeyword, paths(o.from.paths),
     "Tables, manifests or folders of them. Default: the tables that ship"},
    {"shipped", "", kKnown, toggle(o.from.shipped), "Read the tables that ship as well"},
    {"todo", "", kKnown | kNoKeyword, toggle(o.todo),
     "List the open work as commands, the cheapest first"},
    {"all", "", kKnown, toggle(spec.all), "todo: also complete the lists of winning moves"},
    {"limit", "N", kKnown, integer(o.limit, 1, 100'000), "todo: the most commands. Default: 50"},
    {"out", "DIR", kKnown, folder(o.rows.out),
     "todo: the folder in which the commands keep their tables. Default: todo"},
    {"threads", "T", kKnown, integer(o.limits.threads, 1, 1024),
     "todo: estimate the times for so many threads"},
    {"memory", "SIZE", kKnown, memory(o.limits.memory),
     "todo: split the tables that need more memory than this"},
    {"disk", "SIZE", kKnown, disk(o.limits.disk), "todo: or more scratch than this"},

    {"outcome", "P|N", kListing, {kText, outcome}, "Only the positions with this outcome"},
    {"nim", "[RANGE]", kListing, bounds(query.filter, kNimOf),
     "Give nim-values; with a range such as 3 or 1..4, only those"},
    {"multiplicity", "RANGE", kListing, bounds(query.filter, kMultiplicityOf),
     "Only those whose least member is in the range"},
    {"genus", "RANGE", kListing, bounds(query.filter, kGenusOf),
     "Only those with so many gaps, counting 1"},
    {"frobenius", "RANGE", kListing, bounds(query.filter, kFrobeniusOf),
     "Only those whose greatest gap is in the range"},
    {"type", "[RANGE]", kListing, bounds(query.filter, kTypeOf),
     "Give the number of pseudo-Frobenius numbers; a range selects"},
    {"embedding-dimension", "[RANGE]", kListing, bounds(query.filter, kEmbeddingDimensionOf),
     "Give the number of minimal generators; a range selects"},
    {"symmetry", "[KIND]", kListing, symmetry(query.filter),
     "Give the symmetry; symmetric, pseudo-symmetric, irreducible (either) or none selects"},
    {"winning-moves", "[RANGE]", kListing, {kOptionalRange, winning_moves},
     "Give the winning moves; with a range, only the positions that a move in it wins"},
    {"bound", "B", kPositions, integer(query.bound, 2, 10'000),
     "classic, gcd above 1: only those with generators up to B", kLists},
    {"count", "", kListing | kNoKeyword, toggle(query.count), "Only count them"},
    {"by", "LIST", kListing, groups(query.by),
     "Count by any of the flags from outcome to symmetry, such as outcome,genus"},
    {"format", "FORMAT", kPositions, choice(o.format, "csv gap"), "csv (the default) or gap"},

    {"merge", "", kTree, toggle(o.tree.merge), "Draw equal positions as one node"},
    {"strategy", "", kTree, toggle(o.tree.strategy), "Draw only the winner's strategy"},
    {"depth", "D", kTree, integer(o.tree.depth, 0, 1'000'000), "Draw only D moves deep"},
    {"limit", "N", kTree, integer(o.limit, 1, 100'000), "The most nodes to draw. Default: 400"},
    {"format", "FORMAT", kTree | kNoKeyword, choice(o.format, "dot svg pdf"),
     "dot, svg or pdf. Default: as --output ends, or dot"},

    {"against", "WHO", kPlay, choice(o.play.against, "engine person computer human"),
     "engine (the default) or person"},
    {"first", "WHO", kPlay, choice(o.play.first, "me engine human computer"),
     "Who starts: me (the default) or engine"},
    {"level", "LEVEL", kPlay, choice(o.play.level, "careless fair strong perfect"),
     "How well the engine plays: careless, fair, strong or perfect (the default)"},
    {"start", "HOW", kPlay, choice(o.play.start, "pencil practice"),
     "euclid without numbers: pencil (the default) or practice", kChosenStart},
    {"seed", "S", kPlay, integer(o.play.seed, 0, INT64_MAX),
     "Makes the engine's random choices repeatable"},

    {"outcome", "P|N", kBook, {kText, fact_outcome},
     "Only these facts; for import, the outcome of a bare list of positions"},
    {"assumed", "", kBook, toggle(o.facts.assumed), "Only the facts that are assumed"},
    {"source", "NAME", kBook, words(o.facts.source),
     "Only the facts that were imported from this file"},

    {"by", "LIST", kStatistics, {kTexts, words(o.group_by).store},
     "A table by any of n, parity, size, genus and genus-parity"},

    {"figures", "DIR", kReport, folder(o.figures.folder), "Also save each figure there, as SVG"},
    {"pdf", "", kReport, toggle(o.figures.pdf), "Save the figures as PDF too, with rsvg-convert"},
    {"format", "FORMAT", kExport, choice(o.format, "bfile data latex markdown"),
     "bfile, data (an OEIS DATA line), latex or markdown"},
    {"column", "NAME", kExport, words(o.layout.column),
     "winner (the default), nim, count, b-wins or moves; for a table, the headings to keep"},
    {"column", "NAME", kCompare, words(o.layout.column),
     "What a b-file lists: winner, nim, count, b-wins or moves"},
    {"offset", "I", kExport, integer(o.layout.offset, -1'000'000, 1'000'000),
     "The index of the first term. Default: the first n, or 1"},
    {"skip-holes", "", kExport, toggle(o.layout.skip_holes),
     "bfile: write every known term, and name the n that have none"},
    {"limit", "N", kExport, integer(o.limit, 1, INT_MAX), "The first N terms or rows only"},
    {"fold", "K", kExport, integer(o.layout.fold, 1, 12),
     "latex: set the rows in K groups of columns, side by side"},
    {"title", "TEXT", kProve | kTree | kReport | kExport, words(o.caption.title),
     "A title or caption"},
    {"latex-caption", "LATEX", kProve | kExport, words(o.caption.latex),
     "latex: a caption that is LaTeX, and is not escaped"},
    {"label", "NAME", kProve | kExport, words(o.caption.label),
     "latex: the table's label, such as tab:nim"},
    {"quiet", "", (kWorking & ~kKeepTable) | kReport | kExport | kKnown | kNoKeyword,
     toggle(o.quiet),
     "No progress or log, only warnings and errors"}};
  // clang-format on
}

}  // namespace

void Flag::set(Options& options, Text text) const {
  options.given[std::string(name)] = text;
  const GameKind* game = options.spec.game;
  if (!needs || game == nullptr || game->has(*needs)) return value.store(text);
  throw BadInput(needs == GameKind::kLists ? "applies only to classic"
                                           : fmt::format("does not apply to {}", game->name));
}

Flags flags_of(std::uint32_t takers, Options& options) {
  Flags flags = every_flag(options);
  std::erase_if(flags, [takers](const Flag& flag) { return (flag.takers & takers) == 0; });
  return flags;
}

Flags flags_of(std::uint32_t takers) {
  static Options unused;
  return flags_of(takers, unused);
}

void set_flags(Options& options, Flag::Taker taker, const Written& values) {
  for (const Flag& flag : flags_of(taker, options)) {
    const auto value = values.find(std::string(flag.name));
    if (value == values.end()) continue;
    prefixing(fmt::format("--{}: ", flag.name), [&] { flag.set(options, value->second); });
  }
}

std::string with_flags(std::string message) {
  if (message.find('`') == kNowhere) return message;
  // Only the names of options are replaced, so that a user's own backticks stay as they are.
  static const Flags kAll = flags_of(~0U);
  for (const Flag& flag : kAll) {
    const std::string name(flag.name);
    boost::replace_all(message, "`" + boost::replace_all_copy(name, "-", "_") + "`", "--" + name);
  }
  return message;
}

}  // namespace sylver::cli
