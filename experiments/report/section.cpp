#include "experiments/report/section.hpp"

#include "experiments/report/figures.hpp"
#include "experiments/support/known_table.hpp"
#include "sylver/solve/bounded/game_model.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

RowGame game_of_table(const SourceTable& table) {
  return {table.game, table.by_n.empty() ? "" : table.by_n.begin()->second.game.rules};
}

std::string subject_of(const Section& section) {
  const std::string& game = section.game.name;
  if (game == "classic") {
    const std::string name = decode_text(section.tables.front()->path.stem().string());
    return name.starts_with(game) ? name : fmt::format("{} ({})", game, name);
  }
  std::string name = with_rules(game, section.game.rules);
  if (!section.is_bounded() || section.is_of_starts()) return name;
  const std::vector<Number>& first = section.rows.begin()->second.position;
  const std::vector<Number>& last = section.rows.rbegin()->second.position;
  return fmt::format("{} after {}{}", name, spaced(first),
                     first == last ? "" : " to " + spaced(last));
}

/// The rows of the talk's table have too few openings to be typical, so they are left out.
std::optional<OpeningStatistics> statistics_of(const Section& section) {
  constexpr int kFirstCounted = 13;
  constexpr int kFewestCounted = 16;
  const ResultTable later(section.rows.lower_bound(kFirstCounted), section.rows.end());
  if (section.game.name != "simplified" || !section.game.rules.empty() || !section.is_of_starts() ||
      later.empty() || !later.begin()->second.answer.moves_complete)
    return std::nullopt;
  OpeningStatistics statistics(later, section.game);
  const bool is_enough = statistics.last() - statistics.first() + 1 >= kFewestCounted &&
                         statistics.mean(0) && statistics.mean(1);
  return is_enough ? std::optional(std::move(statistics)) : std::nullopt;
}

/// Most rows past the whole tables say only that a few small openings lose, so an undecided row is
/// listed only if it is close to those.
DataTable merged_cells(KnownTable known) {
  std::erase_if(known.records, [](const Record& row) {
    return !row.answer.known() && *row.position.n > kLargestN;
  });
  DataTable cells = known.readable();
  std::vector<std::size_t> used;
  for (std::size_t i = 0; i < cells.header.size(); ++i) {
    if (std::ranges::any_of(cells.rows, [i](const Cells& row) { return !row[i].text().empty(); }))
      used.push_back(i);
  }
  return cells.with_only(used);
}

/// Returns false if no row is left.
bool add_up(Section& section, const RowChoice& is_asked) {
  const SourceTable& first = *section.tables.front();
  if (section.is_bounded()) {
    KnownTable known = joined(section.tables, section.game.name);
    const std::size_t left_out =
        std::erase_if(known.records, [&](const Record& row) { return !is_asked(*row.position.n); });
    if (known.records.empty()) return false;
    section.rows = known.by_n();
    section.cells = section.tables.size() > 1 || left_out > 0 ? merged_cells(std::move(known))
                                                              : first.readable();
  } else {
    section.rows = first.by_n;
    section.cells = first.readable();
  }
  return true;
}

}  // namespace

bool Section::is_bounded() const {
  return find_game(game.name) != nullptr && !tables.front()->by_n.empty();
}

bool Section::is_of_starts() const { return is_bounded() && rows.begin()->second.position.empty(); }

std::vector<Section> sections_of(const std::vector<SourceTable>& tables,
                                 const std::vector<Claim>& claims, const RowChoice& is_asked) {
  std::vector<Section> sections;
  for (const SourceTable& table : tables) {
    Section own{.game = game_of_table(table), .tables = {&table}};
    const auto same = std::ranges::find_if(sections, [&](const Section& other) {
      return own.is_bounded() && other.is_bounded() && other.game.name == own.game.name &&
             other.game.rules == own.game.rules;
    });
    same == sections.end() ? sections.push_back(std::move(own)) : same->tables.push_back(&table);
  }
  for (auto section = sections.begin(); section != sections.end();)
    section = add_up(*section, is_asked) ? section + 1 : sections.erase(section);
  if (sections.empty()) throw BadInput("--n: the tables have no such row");
  for (Section& section : sections) {
    section.subject = subject_of(section);
    section.statistics = statistics_of(section);
    if (!section.rows.empty()) section.verdicts = judge(section.rows, section.game.name, claims);
  }
  const std::vector<std::string_view> games = game_names();
  std::ranges::stable_sort(sections, {}, [&](const Section& section) {
    return std::tuple(std::ranges::find(games, section.game.name) - games.begin(),
                      !section.game.rules.empty(), section.is_campaign());
  });
  return sections;
}

std::vector<Figure> figures_of(const Section& section) {
  const ResultTable& rows = section.rows;
  const std::string& subject = section.subject;
  std::vector<MaybeFigure> drawn;
  if (section.is_campaign()) {
    drawn = {campaign_figure(rows, subject)};
  } else if (!rows.empty()) {
    drawn = {winners_figure(rows, subject, section.is_bounded()),
             moves_figure(rows, subject, section.is_bounded()),
             count_figure(rows, subject, section.statistics), nim_figure(rows, subject)};
  } else if (section.game.name == "euclid") {
    drawn = {sheets_figure(section.tables.front()->by_position)};
  }
  if (const SourceTable& table = *section.tables.front(); section.game.name == "classic")
    drawn.push_back(band_figure(TableReader(table.text, table.name)));
  std::vector<Figure> figures;
  for (MaybeFigure& figure : drawn) {
    if (figure) figures.push_back(std::move(*figure));
  }
  return figures;
}

}  // namespace sylver::cli
