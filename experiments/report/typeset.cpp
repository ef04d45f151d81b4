#include "experiments/report/typeset.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <span>

#include "experiments/render/escape.hpp"
#include "sylver/core/errors.hpp"
#include "sylver/text/values.hpp"

namespace sylver::cli {
namespace {

constexpr std::size_t kRowsOnAPage = 40;
constexpr std::size_t kLinesInABlock = 10;
constexpr std::size_t kColumnsOnAPage = 6;
constexpr std::size_t kWidestUnwrapped = 30;
/// A line of the class article holds about so many characters.
constexpr double kCharactersInALine = 69;
/// The columns that wrap share this part of the line.
constexpr double kWideShare = 0.38;

/// Refuses what would reach past the end of the caption, where LaTeX reports it far from its cause.
void require_closed_latex(std::string_view latex) {
  int depth = 0;
  bool in_mathematics = false;
  for (std::size_t i = 0; i < latex.size(); ++i) {
    const char c = latex[i];
    if (c == '\\' && ++i == latex.size()) throw BadInput("it ends in a lone backslash");
    if (c == '%') throw BadInput("% would start a comment; write \\% for the sign");
    if (c == '$') in_mathematics = !in_mathematics;
    if (c == '{') ++depth;
    if (c == '}' && --depth < 0) throw BadInput("a } has no { before it; write \\} for the sign");
  }
  if (depth > 0) throw BadInput("a { is not closed; write \\{ for the sign");
  if (in_mathematics) throw BadInput("a $ is not closed; write \\$ for the sign");
}

struct ColumnLook {
  bool numbers = true;
  std::size_t width = 0;

  [[nodiscard]] bool is_wide() const { return width > kWidestUnwrapped; }
};

std::vector<ColumnLook> looks_of(const DataTable& grid) {
  std::vector<ColumnLook> looks(grid.header.size());
  for (const auto& row : grid.rows) {
    for (std::size_t i = 0; i < looks.size(); ++i) {
      const std::string cell = row[i].text();
      looks[i].numbers &=
          cell.find_first_not_of("0123456789.") == kNowhere && cell.find("..") == kNowhere;
      looks[i].width = std::max(looks[i].width, cell.size());
    }
  }
  return looks;
}

std::size_t parts_of(std::size_t whole, std::size_t part) { return (whole + part - 1) / part; }

/// Sets a grid in groups of columns, with an empty column between two groups.
class FoldedGrid {
 public:
  FoldedGrid(const DataTable& grid, std::size_t most_groups) : grid_(grid), looks_(looks_of(grid)) {
    // A group that would have no row is left out.
    const std::size_t rows = std::max<std::size_t>(grid.rows.size(), 1);
    groups_ = parts_of(rows, parts_of(rows, most_groups));
    const std::size_t wide = std::ranges::count_if(looks_, &ColumnLook::is_wide) * groups_;
    if (wide > 0) share_ = kWideShare / static_cast<double>(wide);
  }

  [[nodiscard]] LatexTable latex() const {
    LatexTable table = {
        .columns = columns(),
        .head = head(),
        .is_small = looks_.size() > kColumnsOnAPage || (groups_ > 1 && is_too_wide())};
    // Past one page, a folded table comes in blocks that no page break cuts, so that the reader
    // need not go through all the pages once for each group.
    const Rows rows = grid_.rows;
    const bool in_blocks = groups_ > 1 && rows.size() > groups_ * kRowsOnAPage;
    const std::size_t step = in_blocks ? groups_ * kLinesInABlock : rows.size();
    for (std::size_t first = 0; first < rows.size(); first += step) {
      if (first > 0) table.body += "\\addlinespace[2ex]\n";
      add_block(rows.subspan(first, std::min(step, rows.size() - first)), in_blocks, table);
    }
    return table;
  }

 private:
  using Rows = std::span<const Cells>;

  [[nodiscard]] std::string in_each_group(const std::string& part, std::string_view between) const {
    return fmt::format("{}", fmt::join(std::vector(groups_, part), between));
  }

  [[nodiscard]] std::string columns() const {
    std::string text;
    for (const ColumnLook look : looks_) {
      const char* unwrapped = look.numbers ? "r" : "l";
      text += look.is_wide() ? wrapping_column(share_) : unwrapped;
    }
    return in_each_group(text, "p{0.6em}");
  }

  [[nodiscard]] std::string head() const {
    std::vector<std::string> headings;
    for (const std::string& name : grid_.header)
      headings.push_back(name == "n" || name == "m" ? "$" + name + "$" : as_latex(name));
    std::string rules;
    for (std::size_t group = 0; group < groups_; ++group) {
      const std::size_t before = group * (looks_.size() + 1);
      rules += fmt::format("\\cmidrule{{{}-{}}}", before + 1, before + looks_.size());
    }
    return fmt::format("{} \\\\\n{}\n",
                       in_each_group(fmt::format("{}", fmt::join(headings, " & ")), " && "),
                       groups_ == 1 ? "\\midrule" : rules);
  }

  [[nodiscard]] bool is_too_wide() const {
    constexpr double kPadding = 2.4;
    constexpr double kGap = kPadding + 1.2;
    double characters = kGap;
    for (std::size_t i = 0; i < looks_.size(); ++i) {
      const auto longest = static_cast<double>(std::max(looks_[i].width, grid_.header[i].size()));
      characters += kPadding + (looks_[i].is_wide() ? share_ * kCharactersInALine : longest);
    }
    return (characters * static_cast<double>(groups_)) - kGap > kCharactersInALine;
  }

  /// Raises `lines` to the height of the row.
  std::string cells_of(const Cells& cells, std::size_t& lines) const {
    std::vector<std::string> row;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t length = cells[i].text().size();
      row.push_back(as_latex(cells[i].text()));
      if (!looks_[i].is_wide() || length == 0) continue;
      lines = std::max(lines, wrapped_lines(length, share_));
      // A method such as theorem:quiet-end+pairing has no space at which to break.
      for (const std::string sign : {":", "+"})
        boost::replace_all(row[i], sign, sign + "\\allowbreak{}");
      row[i].insert(0, kRagged);
    }
    return fmt::format("{}", fmt::join(row, " & "));
  }

  /// The rows run down each group in turn.
  void add_block(Rows rows, bool is_unbroken, LatexTable& table) const {
    const std::size_t height = parts_of(rows.size(), groups_);
    for (std::size_t top = 0; top < height; ++top) {
      std::size_t lines = 1;
      for (std::size_t row = top; row < rows.size(); row += height)
        table.body += (row == top ? "" : " && ") + cells_of(rows[row], lines);
      table.body += fmt::format(" {}{}\n", share_ > 0 ? kRaggedRowEnd : "\\\\",
                                is_unbroken && top + 1 < height ? "*" : "");
      table.lines += lines;
    }
  }

  const DataTable& grid_;
  std::vector<ColumnLook> looks_;
  std::size_t groups_ = 1;
  double share_ = 0;  ///< Each column that wraps takes this part of the line.
};

}  // namespace

void Caption::check(bool is_latex) const {
  if (!is_latex && !(latex.empty() && label.empty())) {
    throw BadInput(fmt::format("--{}: applies only to --format latex",
                               latex.empty() ? "label" : "latex-caption"));
  }
  if (!title.empty() && !latex.empty()) throw BadInput("give --title or --latex-caption, not both");
  prefixing("--latex-caption: ", [&] { require_closed_latex(latex); });
  if (lowered(label).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789:-_.") == kNowhere)
    return;
  throw BadInput(
      fmt::format("--label: {} may have only ASCII letters, digits and : - _ . as in tab:nim",
                  in_quotes(label)));
}

std::string wrapping_column(double share) { return fmt::format("p{{{:.2f}\\linewidth}}", share); }

std::size_t wrapped_lines(std::size_t characters, double share) {
  return 1 + static_cast<std::size_t>(static_cast<double>(characters) / share / kCharactersInALine);
}

std::string LatexTable::with(const Caption& caption) const {
  const bool is_long = lines > kRowsOnAPage;
  const std::string needs =
      fmt::format("% Needs \\usepackage{{booktabs{}}}\n", is_long ? ",longtable" : "");
  const std::string top = "\\toprule\n" + head;
  // An empty line would end the paragraph, which a caption does not allow.
  const std::string words = as_latex(caption.title) + on_one_line(caption.latex);
  std::string name = words.empty() ? "" : fmt::format("\\caption{{{}}}", words);
  if (!caption.label.empty()) name += fmt::format("\\label{{{}}}", caption.label);

  const auto fitted = [&](const std::string& table) {
    return is_small ? "{\\footnotesize\\setlength{\\tabcolsep}{3pt}\n" + table + "}\n" : table;
  };
  if (is_long) {
    return needs + fitted(fmt::format(
                       "\\begin{{longtable}}{{{}}}\n{}{}\\endhead\n"
                       "\\bottomrule\n\\endfoot\n{}\\end{{longtable}}\n",
                       columns, name.empty() ? "" : name + " \\\\\n" + top + "\\endfirsthead\n",
                       top, body));
  }
  const std::string table = fitted(fmt::format(
      "\\begin{{tabular}}{{{}}}\n{}{}\\bottomrule\n\\end{{tabular}}\n", columns, top, body));
  if (name.empty()) return needs + table;
  // The standard classes leave no space under a caption.
  return fmt::format("{}\\begin{{table}}\n\\centering\n{}\n\\medskip\n{}\\end{{table}}\n", needs,
                     name, table);
}

std::string latex_table(const DataTable& grid, const Caption& caption, std::size_t groups) {
  return FoldedGrid(grid, groups).latex().with(caption);
}

std::string markdown_table(const DataTable& grid, std::string_view title, std::string_view lead) {
  std::string text = title.empty() ? "" : fmt::format("### {}\n\n", as_markdown(title));
  if (!lead.empty()) text += as_markdown(lead) + "\n\n";
  const auto add_line = [&](const auto& cells) {
    for (const auto& cell : cells) text += fmt::format("| {} ", as_markdown(Cell(cell).text()));
    text += "|\n";
  };
  add_line(grid.header);
  text += '|';
  for (const ColumnLook look : looks_of(grid)) text += look.numbers ? "---:|" : "---|";
  text += '\n';
  for (const Cells& row : grid.rows) add_line(row);
  return text;
}

std::string html_table(const DataTable& grid) {
  const std::vector<ColumnLook> looks = looks_of(grid);
  const auto line = [&](const auto& cells, std::string_view tag) {
    std::string text = "<tr>";
    for (std::size_t i = 0; i < cells.size(); ++i) {
      std::string_view style = looks[i].numbers ? R"( class="number")" : "";
      if (looks[i].is_wide()) style = R"( class="long")";
      text += fmt::format("<{0}{1}>{2}</{0}>", tag, style, as_markup(Cell(cells[i]).text()));
    }
    return text + "</tr>\n";
  };
  std::string text = "<table>\n<thead>" + line(grid.header, "th") + "</thead>\n<tbody>\n";
  for (const auto& row : grid.rows) text += line(row, "td");
  return text + "</tbody>\n</table>\n";
}

}  // namespace sylver::cli
