#include "experiments/report/report.hpp"

#include <cctype>

#include "experiments/render/answers.hpp"
#include "experiments/report/costs.hpp"
#include "experiments/report/findings.hpp"
#include "experiments/report/page_head.hpp"
#include "experiments/report/typeset.hpp"
#include "sylver/core/version.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

constexpr std::string_view kLead =
    "<p class=\"note\">A moves first, and B second. The player to move loses a P-position, and "
    "wins an N-position. "
    "<a href=\"#rules\">The rules</a> and the reference to the talk follow.</p>\n";

constexpr std::string_view kTerms =
    "<p>Two players take turns: A moves first, and B second. The first move is the <i>opening</i>. "
    "A <i>sum</i> is a sum of the numbers named so far, with repeats allowed.</p>\n";

constexpr std::string_view kValues =
    "<p>A position is <i>P</i> if the player to move loses with best play, and <i>N</i> if that "
    "player wins. A <i>winning move</i> leads to a P-position. The <i>nim-value</i> of a position "
    "is the least number that is not the nim-value of a position one move later, so it is 0 "
    "exactly "
    "for P. A move that loses at once does not count.</p>\n";

constexpr std::string_view kTalk =
    "<p>The games on {2, ..., n} and their conjectures follow <i>the talk</i>: Hazelman, Montfort, "
    "Voinescu and Wood, directed by D. C. Ernst, <cite>Explorations of Conway's Sylver Coinage "
    "Game</cite>, Northern Arizona University, 2016. For Conway's game, see Berlekamp, Conway and "
    "Guy, <cite>Winning Ways</cite>, chapter 18.</p>\n";

std::string verdicts_html(const Verdicts& verdicts) {
  std::string text = "<ul class=\"claims\">\n";
  for (const ClaimVerdict& verdict : verdicts.claims) {
    std::string_view state = verdict.up_to ? "holds" : "untested";
    if (!verdict.counterexamples.empty()) state = "false";
    text += fmt::format("<li class=\"{}\"><b>{}</b><code>{}</code>{}</li>\n", state,
                        as_markup(verdict.claim.title), as_markup(verdict.claim.text),
                        as_markup(in_brief(verdict)));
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
    text += fmt::format("<figure><b>{}</b>\n{}<figcaption>{}</figcaption></figure>\n",
                        as_markup(figure.title), figure.svg, as_markup(figure.caption));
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

std::string paragraphs_html(std::span<const std::string> paragraphs) {
  std::string text;
  for (const std::string& one : paragraphs) text += fmt::format("<p>{}</p>\n", as_markup(one));
  return text;
}

std::string rules_html(const std::vector<Section>& sections) {
  std::string list;
  for (const auto& [term, meaning] : rules_of(sections))
    list += fmt::format("<dt>{}</dt><dd>{}</dd>\n", term, meaning);
  return fmt::format("{}<dl>\n{}</dl>\n{}{}", kTerms, list, kValues, kTalk);
}

std::string heuristic_html(const OpeningStatistics& statistics) {
  std::string tables;
  for (const DataTable& table : statistics.overview())
    tables += fmt::format("<div class=\"scroll\">{}</div>\n", html_table(table));
  return fmt::format(
      "<div class=\"whole\"><h3>How often an opening wins</h3>\n<p>These are the openings of the "
      "rows from n = {} to {}. The opening x leaves the genus "
      "n&nbsp;&minus;&nbsp;&lfloor;n/x&rfloor;, which "
      "counts 1 and the numbers still in play. What follows is a heuristic, and proves "
      "nothing.</p>\n{}{}</div>\n",
      statistics.first(), statistics.last(), tables, paragraphs_html(statistics.in_words()));
}

/// Each section adds to four parts of the page.
class PageWriter {
 public:
  explicit PageWriter(bool opens_tables) : opens_tables_(opens_tables) {}

  void add(const Section& section) {
    ++sections_;
    const std::vector<std::string> findings = findings_of(section);
    const std::string subject = as_markup(section.subject);
    const std::string evidence = evidence_html(section);
    const bool has_part = !evidence.empty() || findings.size() > 1;
    known_ += fmt::format("<p><b><a href=\"#{}-{}\">{}</a>.</b> {}</p>\n",
                          has_part ? "part" : "table", sections_, subject, as_markup(findings[0]));
    if (has_part) {
      parts_ += fmt::format("<h2 id=\"part-{}\">{}</h2>\n{}{}", sections_, subject,
                            paragraphs_html(std::span(findings).subspan(1)), evidence);
    }
    add_tables(section);
  }

  Report finish(std::string_view title, std::string_view rules) {
    const bool has_costs = !costs_.empty();
    std::string html = fmt::format(
        "{head}<title>{title}</title>\n</head>\n<body>\n<h1>{title}</h1>\n"
        "<p class=\"note\">Written by sylver {version} (commit {commit}) from stored tables.</p>\n"
        "<nav><a href=\"#known\">What is known</a><a href=\"#rules\">The rules</a>"
        "<a href=\"#tables\">Tables and their sources</a>{costs_link}</nav>\n"
        "<h2 id=\"known\">What is known</h2>\n{known}<h2 id=\"rules\">The "
        "rules</h2>\n{rules}{parts}"
        "<h2 id=\"tables\">Tables and their sources</h2>\n<p class=\"note\">A list of moves that "
        "ends in {more} may have "
        "more.{closed}</p>\n{tables}{costs_heading}{costs}</body>\n</html>\n",
        fmt::arg("head", kPageHead), fmt::arg("title", as_markup(title)),
        fmt::arg("version", version()), fmt::arg("commit", commit()),
        fmt::arg("costs_link", has_costs ? "<a href=\"#costs\">Time and memory</a>" : ""),
        fmt::arg("known", std::string(kLead) + known_), fmt::arg("rules", rules),
        fmt::arg("parts", parts_), fmt::arg("more", kPerhapsMore),
        fmt::arg("closed",
                 opens_tables_ ? "" : " A table is printed only if it is open on the screen."),
        fmt::arg("tables", tables_),
        fmt::arg("costs_heading", has_costs ? "<h2 id=\"costs\">Time and memory</h2>\n" : ""),
        fmt::arg("costs", costs_));
    return {std::move(html), std::move(figures_)};
  }

 private:
  /// Keeps the figures for their files. A name starts with the subject, and gets a number if it is
  /// taken.
  std::string take_figures(const Section& section, std::vector<Figure> figures) {
    std::string html = figures.empty() ? "" : figures_html(figures);
    for (Figure& figure : figures) {
      const std::string stem = figure.name = file_stem(section.subject + " " + figure.name);
      for (int copy = 2; std::ranges::count(figures_, figure.name, &Figure::name) > 0; ++copy)
        figure.name = fmt::format("{}-{}", stem, copy);
      figures_.push_back(std::move(figure));
    }
    return html;
  }

  std::string evidence_html(const Section& section) {
    std::string html;
    if (!section.verdicts.claims.empty()) {
      html =
          "<h3>Claims</h3>\n<p class=\"note\">A row that is unknown never counts as "
          "support.</p>\n" +
          verdicts_html(section.verdicts);
    }
    html += take_figures(section, figures_of(section));
    return section.statistics ? html + heuristic_html(*section.statistics) : html;
  }

  void add_tables(const Section& section) {
    const std::string subject = as_markup(section.subject);
    Costs costs;
    tables_ += fmt::format("<h3 id=\"table-{}\">{}</h3>\n", sections_, subject);
    for (const SourceTable* table : section.tables) {
      // The cost of a table after other moves says nothing of the section's rows.
      Costs of_other_start;
      const bool is_other = section.is_of_starts() && !table->by_n.begin()->second.position.empty();
      tables_ += fmt::format("<p class=\"note\"><b>{}</b>{}. {}</p>\n",
                             as_markup(decode_text(table->name.string())),
                             table->assumed > 0 ? "; " + assumed_note(table->assumed) : "",
                             as_markup(read_runs(*table, is_other ? of_other_start : costs)));
    }
    const std::size_t left_out =
        section.rows.size() - std::min(section.rows.size(), section.cells.rows.size());
    tables_ += fmt::format(
        "<details{}><summary>Rows: {}{}</summary>\n<div class=\"scroll\">{}</div></details>\n",
        opens_tables_ ? " open" : "", section.cells.rows.size(),
        left_out > 0 ? fmt::format(", without the undecided ones above n = {}", kLargestN) : "",
        html_table(section.cells));
    if (const std::string plots = take_figures(section, cost_figures(costs, section.subject));
        !plots.empty())
      costs_ += fmt::format("<div class=\"whole\"><h3>{}</h3>\n{}</div>\n", subject, plots);
  }

  bool opens_tables_;
  int sections_ = 0;
  std::string known_;
  std::string parts_;
  std::string tables_;
  std::string costs_;
  std::vector<Figure> figures_;
};

}  // namespace

Report report_of(const std::vector<Section>& sections, std::string_view title) {
  PageWriter page(sections.size() == 1);
  for (const Section& section : sections) page.add(section);
  return page.finish(title, rules_html(sections));
}

}  // namespace sylver::cli
