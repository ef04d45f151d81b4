// export and report.
#include <algorithm>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

constexpr std::string_view kRowsToPublish =
    "n,winner,nim,winning_moves,moves_complete,note\n"
    "2,A,1,2,true,\"<script>alert(\"\"x\"\")</script> 5% | $a_b$\"\n"
    "3,B,0,,true,\n4,A,,4,true,\n5,B,,,true,\n6,A,,6,false,\n7,unknown,,,false,\n8,A,,8,true,\n";

TEST_CASE("export: sequences stop at the first unknown") {
  const TempFolder folder;
  write_file(folder / "t.csv", kRowsToPublish);
  const auto exported = [&](const std::string& flags) {
    return sylver(folder, "export t.csv --format " + flags).out;
  };
  CHECK(exported("bfile") == "2 1\n3 2\n4 1\n5 2\n6 1\n");
  CHECK(exported("bfile --column nim") == "2 1\n3 0\n");
  CHECK(exported("bfile --column b-wins") == "1 3\n2 5\n");
  CHECK(exported("bfile --column b-wins --offset 0 --limit 1") == "0 3\n");
  CHECK(exported("data --column moves") == "2, 0, 4, 0\n");
  write_file(folder / "t.csv", "n,winner\n2,A\n4,A\n");
  CHECK(exported("bfile") == "2 1\n");
  CHECK(sylver(folder, "export t.csv --format bfile --column nim").status == 2);
  CHECK(sylver(folder, "export t.csv --format latex --output t.csv").status == 2);
}

TEST_CASE("export: a b-file may skip its holes, and names them") {
  const TempFolder folder;
  write_file(folder / "t.csv", "n,winner\n3,unknown\n4,A\n5,B\n9,A\n10,\n");
  const std::string command = "export t.csv --format bfile --skip-holes";
  const Exit exit = sylver(folder, command);
  CHECK(exit.out == "# no term is known for n = 3 6..8 10\n4 1\n5 2\n9 1\n");
  CHECK(contains(exit.err, "n = 3 6..8 10"));
  check_refused(folder, {{"export t.csv --format bfile", "--skip-holes"},
                         {command + " --column b-wins", "winner, nim and count"},
                         {"export t.csv --format data --skip-holes", "only to --format bfile"}});
}

TEST_CASE("report: a saved figure says which rows are assumed") {
  const TempFolder folder;
  write_file(folder / "p.txt", "16 54\n");
  output_of(folder, "book import p.txt --outcome P --book b");
  sylver(folder, "sweep " SYLVER_SOURCE
                 "/configs/campaign-16.toml --n 2..60 --book b --out . --time 0.001ms");
  write_file(folder / "t.csv",
             "n,winner,nim,winning_moves,checked\n13,A,5,5,once\n14,A,2,7,assumed\n");
  output_of(folder, "report campaign-16.csv t.csv --figures f");
  CHECK(contains(read_file(folder / "f/classic-campaign-16-pairs.svg"),
                 ">rests on assumed facts: reply = 54<"));
  for (const std::string figure : {"winners", "nim", "moves", "count"}) {
    INFO(figure);
    CHECK(contains(read_file(folder / ("f/simplified-" + figure + ".svg")),
                   ">rests on assumed facts: n = 14<"));
  }
  CHECK(contains(output_of(folder, "export t.csv --format markdown --column nim"),
                 "| 14 | 2 | assumed |"));
  CHECK(contains(output_of(folder, "export t.csv --format bfile"), "assumed facts: 1 (n = 14)"));
}

TEST_CASE("export: titles and cells stay text") {
  const TempFolder folder;
  write_file(folder / "t.csv", kRowsToPublish);
  const std::string latex = sylver(folder, "export t.csv --format latex --title 9%}\\end").out;
  CHECK(contains(latex, R"(\caption{9\%\}\textbackslash{}end})"));
  CHECK(contains(latex, R"(5\% \textbar{} \$a\_b\$ \tabularnewline)"));
  CHECK(contains(latex, "6 & A &  & 6 ... &"));
  CHECK(contains(sylver(folder, "export t.csv --format latex --title n≤9--").out,
                 R"({n$\le$9-{}-})"));
  const std::string markdown = sylver(folder, "export t.csv --format markdown").out;
  CHECK(contains(markdown, R"(| &lt;script&gt;alert("x")&lt;/script&gt; 5% \| \$a\_b\$ |)"));
  CHECK(sylver(folder, "export t.csv --format markdown --column nim --limit 1").out ==
        "| n | nim |\n|---:|---:|\n| 2 | 1 |\n");
}

TEST_CASE("export: a label, and a caption that is LaTeX") {
  const TempFolder folder;
  write_file(folder / "t.csv", kRowsToPublish);
  write_file(folder / "strict.csv", "game,n,winner\nknockout-strict,3,A\n");
  const std::string latex = "export t.csv --format latex ";
  CHECK(contains(output_of(folder, latex + R"(--latex-caption $\{G_{n}$\%\$\\ --label tab:a_1)"),
                 R"(\caption{$\{G_{n}$\%\$\\}\label{tab:a_1})"));
  CHECK(contains(output_of(folder, latex + "--latex-caption 'a\n\nb'"), "\\caption{a  b}"));
  check_refused(folder, {{latex + "--latex-caption a{", "--latex-caption: a { is not closed"},
                         {latex + "--latex-caption }{", "a } has no {"},
                         {latex + R"(--latex-caption {\})", "a { is not closed"},
                         {latex + "--latex-caption $n", "a $ is not closed"},
                         {latex + "--latex-caption 5%", "comment"},
                         {latex + R"(--latex-caption a\)", "backslash"},
                         {latex + "--latex-caption a --title b", "not both"},
                         {latex + "--title a --label b}", "--label: 'b}' may have only"},
                         {latex + "--title a --label 'b c'", "may have only"},
                         {latex + "--label a", "--title or --latex-caption"},
                         {latex + "strict.csv --title a --label b", "one at a time"},
                         {latex + "--fold 0", "--fold: "},
                         {"export t.csv --format markdown --fold 2", "--fold: applies only"},
                         {"export t.csv --format markdown --label a", "--label: applies only"},
                         {"export t.csv --format bfile --latex-caption a", "applies only"}});
}

TEST_CASE("export: a folded table has each row once, and in order on each page") {
  const TempFolder folder;
  std::string rows = "n,winner\n";
  for (int n = 2; n <= 86; ++n) rows += fmt::format("{},A\n", n);
  write_file(folder / "t.csv", rows);
  const std::string fold = "export t.csv --format latex --fold ";
  CHECK(output_of(folder, fold + "3 --limit 5") == R"(% Needs \usepackage{booktabs}
\begin{tabular}{rlp{0.6em}rlp{0.6em}rl}
\toprule
$n$ & winner && $n$ & winner && $n$ & winner \\
\cmidrule{1-2}\cmidrule{4-5}\cmidrule{7-8}
2 & A && 4 & A && 6 & A \\
3 & A && 5 & A \\
\bottomrule
\end{tabular}
)");
  CHECK(output_of(folder, fold + "4 --limit 5") == output_of(folder, fold + "3 --limit 5"));
  CHECK(!contains(output_of(folder, fold + "2 --limit 80"), "longtable"));
  CHECK(contains(output_of(folder, fold + "6"), "\\footnotesize"));

  const std::string pages = output_of(folder, fold + "2 --title t --label l");
  CHECK(contains(pages, "\\begin{longtable}{rlp{0.6em}rl}\n\\caption{t}\\label{l} \\\\\n"));
  CHECK(contains(pages, "11 & A && 21 & A \\\\\n\\addlinespace[2ex]\n22 & A && 32 & A \\\\*\n"));
  CHECK(contains(pages, "83 & A && 86 & A \\\\*\n84 & A \\\\\n\\end{longtable}"));
  CHECK(std::ranges::count(pages, 'A') == 85);
}

TEST_CASE("export: long cells wrap, and count towards the length of the page") {
  const TempFolder folder;
  const std::string start = "n,winner,note\n2,A,theorem:a+b\n3,B,";
  write_file(folder / "t.csv", start + std::string(40, 'x'));
  const std::string latex = output_of(folder, "export t.csv --format latex");
  CHECK(contains(latex, R"(\raggedright theorem:\allowbreak{}a+\allowbreak{}b \tabularnewline)"));
  CHECK(!contains(latex, "longtable"));
  write_file(folder / "t.csv", start + std::string(1200, 'x'));
  CHECK(contains(output_of(folder, "export t.csv --format latex"), "longtable"));
}

TEST_CASE("report: each figure goes through the converter, or nothing is written") {
  const TempFolder folder;
  write_file(folder / "t.csv", kRowsToPublish);
  const auto report = [&](const std::string& flags) {
    return Process(folder.path(), "report t.csv --output r.html " + flags, std::nullopt, "",
                   "/usr/bin/env PATH=bin")
        .wait();
  };
  const auto check_failure = [&](std::string_view cause) {
    const Exit exit = report("--figures f --pdf");
    CHECK(exit.status == 4);
    CHECK(contains(exit.err, cause));
    CHECK(!fs::exists(folder / "r.html"));
    CHECK(!fs::exists(folder / "f/simplified-winners.svg"));
  };
  check_failure("librsvg2-bin");
  write_file(folder / "bin/rsvg-convert", "#!/bin/sh\nexit 1\n");
  fs::permissions(folder / "bin/rsvg-convert", fs::perms::owner_all);
  check_failure("rsvg-convert failed");
  CHECK(report("--figures f").status == 0);
  CHECK(files_under(folder / "f").size() == 4);

  write_file(folder / "bin/rsvg-convert", "#!/bin/sh\necho \"$@\"\nexec /bin/cat\n");
  CHECK(report("--figures f --pdf").status == 0);
  CHECK(files_under(folder / "f").size() == 8);
  CHECK(read_file(folder / "f/simplified-nim.pdf") ==
        "--format=pdf\n" + read_file(folder / "f/simplified-nim.svg"));
  check_refused(folder, {{"report t.csv --pdf", "needs --figures"}});
}

TEST_CASE("report: librsvg writes a PDF that has no bitmap" *
          doctest::skip(!fs::exists("/usr/bin/rsvg-convert"))) {
  const TempFolder folder;
  write_file(folder / "t.csv", "n,winner\n2,A\n3,B\n");
  output_of(folder, "report t.csv --figures f --pdf");
  const std::string pdf = read_file(folder / "f/simplified-winners.pdf");
  CHECK(pdf.starts_with("%PDF"));
  CHECK(!contains(pdf, "/Subtype /Image"));
}

TEST_CASE("report: verdicts first, nothing fetched, and text stays text") {
  const TempFolder folder;
  write_file(folder / "t.csv", kRowsToPublish);
  const std::string page = sylver(folder, "report t.csv --title </title><script>'").out;
  CHECK(contains(page, "<h1>&lt;/title&gt;&lt;script&gt;&#39;</h1>"));
  CHECK(contains(page, "&lt;script&gt;alert(&quot;x&quot;)"));
  for (const char* absent : {"<script", " src=", "href=\"http", "url(", "nan", "inf\""}) {
    CHECK(!contains(page, absent));
  }
  // What is missing would come last.
  REQUIRE(contains(page, "<table"));
  CHECK(page.find("holds for n up to 6") < page.find("<svg"));
  CHECK(page.find("<svg") < page.find("<table"));

  write_file(folder / "other.csv", "n,winner\n3,A\n");
  CHECK(contains(sylver(folder, "report t.csv other.csv").err, "n = 3"));
}

TEST_CASE("report: a table of pairs is never read as a table by n") {
  const TempFolder folder;
  write_file(folder / "t.csv", "m,n,winner\n2,6,A\n3,6,B\n");
  CHECK(sylver(folder, "export t.csv --format bfile").status == 2);
  CHECK(contains(sylver(folder, "report t.csv").err, "--game"));
  CHECK(contains(sylver(folder, "report t.csv --game euclid").out, "for each pair"));
  write_file(folder / "ours.csv", sylver(folder, "table euclid --n 1..6").out);
  CHECK(contains(sylver(folder, "compare t.csv ours.csv").out, "agree on all 2 rows"));
  CHECK(sylver(folder, "report ours.csv --claim nim=1").status == 2);
  write_file(folder / "t.csv", sylver(folder, "table euclid 2 n --n 3..6").out);
  CHECK(sylver(folder, "export t.csv --format data").out == "1, 2, 1, 1\n");
}

TEST_CASE("report: the committed results, and the README's figure") {
  const TempFolder folder;
  fs::create_directory_symlink(fs::path(SYLVER_SOURCE) / "results", folder / "results");
  std::string command = "report --output r.html --figures figures";
  for (const auto& entry : fs::directory_iterator(fs::path(SYLVER_SOURCE) / "results")) {
    const fs::path& file = entry.path();
    if (file.extension() == ".csv") command += " results/" + file.filename().string();
  }
  REQUIRE(sylver(folder, command).status == 0);
  CHECK(contains(read_file(folder / "r.html"), "false: first at n = 13"));
  for (const char* figure : {"simplified-winners", "simplified-nim", "simplified-time",
                             "simplified-memory", "euclid-grid"}) {
    CHECK(read_file(folder / "figures" / (figure + std::string(".svg"))).starts_with("<svg xmlns"));
  }
  write_file(folder / "known.csv", output_of(folder, "known simplified --n 2..100"));
  output_of(folder, "report known.csv --figures figures");
  CHECK(read_file(folder / "figures/simplified-moves.svg") ==
        read_file(fs::path(SYLVER_SOURCE) / "docs/figures/simplified-moves.svg"));
}

}  // namespace
}  // namespace sylver::test
