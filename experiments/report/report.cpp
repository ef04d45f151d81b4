#include "experiments/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "experiments/render/answers.hpp"
#include "experiments/render/escape.hpp"
#include "experiments/report/typeset.hpp"
#include "sylver/core/version.hpp"
#include "sylver/solve/bounded/game_model.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

constexpr std::string_view kPageHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
body { font: 16px/1.45 Helvetica, Arial, sans-serif; color: #222; background: #fff;
  max-width: 66rem; margin: 0 auto; padding: 0 1rem 2rem; overflow-wrap: break-word }
h2 { border-bottom: 1px solid #ccc; margin-top: 2rem }
h3 { margin-bottom: .4rem }
a { color: #0b62a4 }
nav a { margin-right: 1rem; display: inline-block }
.claims, .figures { display: grid; gap: .6rem 2rem; padding: 0; margin: 0;
  grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)) }
.claims li { list-style: none; border-left: 5px solid #8a8a8a; background: #f5f5f5; padding: .4rem .7rem }
.claims .holds { border-color: #0b62a4 }
.claims .false { border-color: #e08a00 }
.claims b, .claims code { display: block }
figure { margin: 0 0 1rem }
figure svg { width: 100%; max-width: 34rem; height: auto; display: block }
figcaption b { display: block }
.note, figcaption span { color: #555; font-size: .9rem }
summary { cursor: pointer; font-weight: bold; padding: .4rem 0 }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-size: .9rem }
th, td { text-align: left; padding: .15rem .6rem; border-bottom: 1px solid #e6e6e6;
  white-space: nowrap; vertical-align: top }
.number { text-align: right }
.long { white-space: normal; min-width: 12rem }
</style>
)";

std::string subject_of(const SourceTable& table, const std::string& game) {
  if (game == "classic") {
    const std::string name = decode_text(table.path.stem().string());
    return name.starts_with(game) ? name : fmt::format("{} ({})", game, name);
  }
  if (game == "euclid" || table.by_n.empty()) return game;
  const TableRow& first = table.by_n.begin()->second;
  const auto& last_start = table.by_n.rbegin()->second.position;
  std::string name = with_rules(game, first.game.rules);
  if (first.position.empty()) return name;
  return fmt::format("{} after {}{}", name, spaced(first.position),
                     first.position == last_start ? "" : " to " + spaced(last_start));
}

std::string verdicts_html(const Verdicts& verdicts) {
  std::string text = "<ul class=\"claims\">\n";
  for (const ClaimVerdict& verdict : verdicts.claims) {
    std::string_view state = verdict.up_to ? "holds" : "untested";
    if (!verdict.counterexamples.empty()) state = "false";
    text += fmt::format("<li class=\"{}\"><b>{}</b><code>{}</code>{}</li>\n", state,
                        as_markup(verdict.claim.title()), as_markup(verdict.claim.text()),
                        as_markup(in_words(verdict)));
  }
  if (!verdicts.columns.empty()) {
    text += "<li><b>Eventual periodicity</b>";
    for (const std::string_view column : verdicts.columns) {
      text += as_markup(verdicts.periodicity_of(column)) + "<br>";
    }
    text += "</li>\n";
  }
  if (verdicts.assumed > 0)
    text += fmt::format("<li><b>{}</b></li>\n", assumed_note(verdicts.assumed));
  return text + "</ul>\n";
}

std::string figures_html(const std::vector<Figure>& figures) {
  std::string text = "<div class=\"figures\">\n";
  for (const Figure& figure : figures) {
    text += fmt::format("<figure><figcaption><b>{}</b><span>{}</span></figcaption>\n{}</figure>\n",
                        as_markup(figure.title), as_markup(figure.caption), figure.svg);
  }
  return text + "</div>\n";
}

/// Keeps the letters and digits, and joins their runs with hyphens.
std::string file_stem(std::string_view words) {
  std::string stem;
  for (const unsigned char c : words) {
    if (std::isalnum(c) != 0) {
      stem += static_cast<char>(c);
    } else if (!stem.empty() && !stem.ends_with('-')) {
      stem += '-';
    }
  }
  return stem;
}

}  // namespace

Report::Report(std::vector<SourceTable> tables, std::string_view game,
               const std::vector<Claim>& claims)
    : tables_(std::move(tables)) {
  for (const SourceTable& table : tables_) {
    const std::string its_game = table.game.empty() ? std::string(game) : table.game;
    const std::string subject = subject_of(table, its_game);
    const bool joins = !table.by_n.empty() && find_game(its_game) != nullptr;
    auto section = std::ranges::find_if(
        sections_, [&](const Section& one) { return joins && one.subject == subject; });
    if (section == sections_.end()) section = sections_.insert(section, {subject, its_game});
    if (!table.is_campaign) merge(section->rows, table.by_n, table.path.string());
    if (table.is_campaign && !table.by_n.empty())
      section->figures = figures_of_campaign(table.by_n, subject);
    provenance_.push_back(read_provenance(table, section->costs));
    if (table.by_n.empty() && its_game == "euclid")
      section->figures = figures_of_sheets(table.by_position);
  }
  const std::vector<std::string_view> games = game_names();
  std::ranges::stable_sort(sections_, {},
                           [&](const Section& a) { return std::ranges::find(games, a.game); });
  for (Section& section : sections_) {
    if (section.rows.empty()) continue;
    section.verdicts = judge(section.rows, section.game, claims);
    section.figures =
        figures_by_n(section.rows, section.subject, find_game(section.game) != nullptr);
    for (Figure& figure : figures_of_costs(section.costs, section.subject)) {
      section.figures.push_back(std::move(figure));
    }
  }
}

std::string Report::html(std::string_view title) const {
  std::string verdicts;
  std::string links;
  std::string figures;
  for (std::size_t i = 0; i < sections_.size(); ++i) {
    const Section& section = sections_[i];
    const std::string subject = as_markup(section.subject);
    if (!section.verdicts.claims.empty()) {
      verdicts += fmt::format("<h3>{}, n = {}..{}</h3>\n{}", subject, section.rows.begin()->first,
                              section.rows.rbegin()->first, verdicts_html(section.verdicts));
    }
    if (section.figures.empty()) continue;
    links += fmt::format("<a href=\"#figures-{}\">{}</a>", i, subject);
    figures +=
        fmt::format("<h2 id=\"figures-{}\">{}</h2>\n{}", i, subject, figures_html(section.figures));
  }
  if (!verdicts.empty()) {
    verdicts =
        "<h2>Verdicts</h2>\n<p class=\"note\">A moves first. A row that is unknown never "
        "counts as support.</p>\n" +
        verdicts;
  }

  std::string tables;
  for (std::size_t i = 0; i < tables_.size(); ++i) {
    tables += fmt::format(
        "<details{}><summary>{} (rows: {}{})</summary>\n<p class=\"note\">{}</p>\n"
        "<div class=\"scroll\">{}</div></details>\n",
        tables_.size() == 1 ? " open" : "",
        as_markup(decode_text(tables_[i].path.filename().string())), tables_[i].cells.rows.size(),
        tables_[i].assumed > 0 ? "; " + assumed_note(tables_[i].assumed) : "",
        as_markup(provenance_[i]), html_table(readable_cells(tables_[i])));
  }
  return fmt::format(
      "{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n"
      "<nav>{2}<a href=\"#tables\">tables</a></nav>\n{3}{4}<h2 id=\"tables\">Tables</h2>\n"
      "<p class=\"note\">A list of moves that ends in {5} may have more.</p>\n{6}"
      "<p class=\"note\">Written by sylver {7}.</p>\n</body>\n</html>\n",
      kPageHead, as_markup(title), links, verdicts, figures, kPerhapsMore, tables, version());
}

std::vector<Figure> Report::figures() const {
  std::vector<Figure> all;
  std::set<std::string> names;
  for (const Section& section : sections_) {
    for (Figure figure : section.figures) {
      const std::string stem = file_stem(section.subject + " " + figure.name);
      figure.name = stem;
      for (int copy = 2; !names.insert(figure.name).second; ++copy) {
        figure.name = fmt::format("{}-{}", stem, copy);
      }
      all.push_back(std::move(figure));
    }
  }
  return all;
}

}  // namespace sylver::cli
