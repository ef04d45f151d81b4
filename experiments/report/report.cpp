#include "experiments/report/report.hpp"

#include <cctype>
#include <set>

#include "experiments/claims/verdicts.hpp"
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

void add_step(const Json& step, Costs& costs) {
  const std::string task = step.at("task");
  const bool nim = task.starts_with("nim-values");
  // A resumed table did part of its work in an earlier run.
  if ((!nim && !task.starts_with("winners")) || step.contains("resumed")) return;
  const auto add = [&](Costs::Series& series, const char* key) {
    const double value = step.value(key, 0.0);
    if (value > 0) series[{nim, step.at("n").get<int>()}] = value;
  };
  add(costs.seconds, "seconds");
  add(costs.bytes, "peak_cube_memory_bytes");
}

std::string summary_of(const Manifest& manifest, Costs& costs) {
  std::set<std::string> versions;
  std::set<std::string> processors;
  double peak = 0;
  for (const Json& run : manifest.at("runs")) {
    versions.insert(fmt::format("{} ({})", run.at("version").get<std::string>(),
                                run.at("commit").get<std::string>()));
    processors.insert(run.at("machine").at("processor").get<std::string>());
    peak = std::max(peak, run.at("peak_memory_bytes").get<double>());
    for (const Json& step : run.at("steps")) add_step(step, costs);
  }
  return fmt::format("Computed by sylver {} on {}, in {} and at most {} of memory.",
                     fmt::join(versions, ", "), fmt::join(processors, " and "),
                     format_seconds(manifest.seconds()), format_bytes(peak));
}

/// Adds the steps of the manifest beside the table to `costs`, and returns a sentence about it. A
/// manifest that is damaged, or of other rows, adds nothing.
std::string read_provenance(const SourceTable& table, Costs& costs) {
  const std::filesystem::path path = std::filesystem::path(table.path).replace_extension(".json");
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
    return "It has no manifest.";
  }
  std::string sentence = "It differs from its manifest, which is therefore not used.";
  Costs added = costs;
  try {
    Manifest::parse(read_text(path, 4 * kLargestTable), path, [&](const Manifest& manifest) {
      if (manifest.lists_csv(table.text)) sentence = summary_of(manifest, added);
    });
  } catch (const std::runtime_error&) {
    return "Its manifest cannot be read.";
  }
  costs = std::move(added);
  return sentence;
}

std::string subject_of(const SourceTable& table) {
  const std::string& game = table.game;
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
                        as_markup(verdict.claim.title), as_markup(verdict.claim.text),
                        as_markup(in_words(verdict)));
  }
  if (const auto lines = verdicts.periodicity_in_words(); !lines.empty())
    text += fmt::format("<li><b>Eventual periodicity</b>{}<br></li>\n", fmt::join(lines, "<br>"));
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

/// The tables of one game and start share a section.
struct Section {
  std::string subject;
  std::string game;
  ResultTable rows;
  Costs costs;
  std::vector<Figure> figures;
};

Section& add_to_section(std::vector<Section>& sections, const SourceTable& table) {
  const std::string subject = subject_of(table);
  const bool joins = !table.by_n.empty() && find_game(table.game) != nullptr;
  auto section = joins ? std::ranges::find(sections, subject, &Section::subject) : sections.end();
  if (section == sections.end()) section = sections.insert(section, {subject, table.game});
  if (!table.is_campaign) add_rows(section->rows, table.by_n, table.path.string());
  if (table.is_campaign && !table.by_n.empty())
    section->figures = figures_of_campaign(table.by_n, subject);
  if (table.by_n.empty() && table.game == "euclid")
    section->figures = figures_of_sheets(table.by_position);
  return *section;
}

/// Starts the name of each figure with its subject, and numbers those that would have one name.
std::vector<Figure> named_figures(std::vector<Section> sections) {
  std::vector<Figure> all;
  for (Section& section : sections) {
    for (Figure& figure : section.figures) {
      const std::string stem = figure.name = file_stem(section.subject + " " + figure.name);
      for (int copy = 2; std::ranges::count(all, figure.name, &Figure::name) > 0; ++copy)
        figure.name = fmt::format("{}-{}", stem, copy);
      all.push_back(std::move(figure));
    }
  }
  return all;
}

}  // namespace

Report report_of(const std::vector<SourceTable>& tables, const std::vector<Claim>& claims,
                 std::string_view title) {
  std::vector<Section> sections;
  std::string details;
  for (const SourceTable& table : tables) {
    const std::string provenance = read_provenance(table, add_to_section(sections, table).costs);
    const DataTable cells = table.readable();
    details += fmt::format(
        "<details{}><summary>{} (rows: {}{})</summary>\n<p class=\"note\">{}</p>\n"
        "<div class=\"scroll\">{}</div></details>\n",
        tables.size() == 1 ? " open" : "", as_markup(decode_text(table.path.filename().string())),
        cells.rows.size(), table.assumed > 0 ? "; " + assumed_note(table.assumed) : "",
        as_markup(provenance), html_table(cells));
  }
  const std::vector<std::string_view> games = game_names();
  std::ranges::stable_sort(sections, {},
                           [&](const Section& a) { return std::ranges::find(games, a.game); });

  std::string verdicts;
  std::string links;
  std::string figures;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    Section& section = sections[i];
    const std::string subject = as_markup(section.subject);
    if (const ResultTable& rows = section.rows; !rows.empty()) {
      section.figures =
          figures_by_n(rows, section.costs, section.subject, find_game(section.game) != nullptr);
      if (const Verdicts judged = judge(rows, section.game, claims); !judged.claims.empty()) {
        verdicts += fmt::format("<h3>{}, n = {}..{}</h3>\n{}", subject, rows.begin()->first,
                                rows.rbegin()->first, verdicts_html(judged));
      }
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
  std::string html = fmt::format(
      "{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n"
      "<nav>{2}<a href=\"#tables\">tables</a></nav>\n{3}{4}<h2 id=\"tables\">Tables</h2>\n"
      "<p class=\"note\">A list of moves that ends in {5} may have more.</p>\n{6}"
      "<p class=\"note\">Written by sylver {7}.</p>\n</body>\n</html>\n",
      kPageHead, as_markup(title), links, verdicts, figures, kPerhapsMore, details, version());
  return {std::move(html), named_figures(std::move(sections))};
}

}  // namespace sylver::cli
