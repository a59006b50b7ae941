#include <gtest/gtest.h>

#include "read/workbook/number_format.h"
#include "reading.h"

namespace benchlint {
namespace {

const std::string both_models = "model|tps / A|41.3 / B|90.2";

std::string editable(const ReadFile& file, std::size_t row, std::size_t column) {
  const Cell cell = file.cell(row, column);
  const Table& table = file.table();
  const Span span = cell.kind == Cell::Kind::stored ? table.stored[cell.size].editable : table.span(cell);
  return file.place(span) + " " + std::string(file.document->text(span));
}

TEST(Rst, ReadsEachKindOfTable) {
  for (const char* text : {
           "+-------+----------+\n| model | tps      |\n+=======+==========+\n| A     | 41.3     |\n"
           "+-------+----------+\n| B     | **90.2** |\n+-------+----------+\n",
           "  =====  ====\n  model  tps\n  =====  ====\n  A      41.3\n\n  B      90.2\n  =====  ====\n\nText 1  2\n",
           ".. list-table::\n   :header-rows: 1\n\n   * - model\n     - tps\n   * - :ref:`A <a>`\n     - 41.3 [1]_\n"
           "   *\n     - ``B``\n     -\n       90.2\n",
           ".. csv-table::\n   :header: \"model\",\n      \"tps\"\n   :widths: 1, 1\n\n   \"A\", 41.3\n   `B "
           "<https://b.example>`_, 90.2\n",
           ".. csv-table::\n   :delim: ;\n   :header-rows: 1\n\n   model;tps\n   A;41.3\n   B;90.2\n",
           "Output::\n\n   | model | tps |\n   |---|---|\n   | A | 41.3 |\n   | B | 90.2 |\n",
           ".. raw:: html\n\n   <table><tr><th>model<th>tps<tr><td>A<td>41.3<tr><td>B<td>90.2</table>\n",
       }) {
    EXPECT_EQ(read_as("rst", text), both_models) << text;
    EXPECT_EQ(read_as("rst", replace_all(text, "\n", "\r\n")), both_models) << text;
  }
  EXPECT_EQ(read_as("rst", "..\n   =====  ====\n   model  tps\n   =====  ====\n   A      1\n   =====  ====\n"), "");
}

TEST(Rst, FillsInCellsThatSpan) {
  EXPECT_EQ(read_as("rst", R"(
+-------+-----------+
| model | pp        |
|       +-----+-----+
|       | a   | b   |
+=======+=====+=====+
| 星星  | 1   | 2   |
| 8B    +-----+-----+
|       | 3   | 4   |
+-------+-----+-----+
| B | 5 | 6 |
+-------+-----+-----+
)"),
            "model|pp a|pp b / 星星 8B|1|2 / 星星 8B|3|4 / B|5|6");
  EXPECT_EQ(read_as("rst", R"(
=====  ===  ===
model     pp
-----  --------
\      a    b
=====  ===  ===
A      1    2
=====  ===  ===
)"),
            "model|pp a|pp b / A|1|2");
}

TEST(Rst, KnowsHeadingsCaptionsAndPlaces) {
  const ReadFile file("a.rst",
                      "===\nTop\n===\n\nOld\n===\n\nNew\n===\n\nSee *this*.\n\n.. list-table:: Speed\n\n"
                      "   * - model\n     - tps\n   * - A\n     - **41.3**\n   * - B\n     - 1\n     - 2\n");
  EXPECT_EQ(texts_of(file.table().headings), "Top > New");
  EXPECT_EQ(texts_of(file.table().lead), "See this. > Speed");
  EXPECT_EQ(file.table().caption.value().text, "Speed");
  EXPECT_EQ(editable(file, 0, 1), "18:10 41.3");
  EXPECT_EQ(file.problems(), std::vector<std::string>{"19:4 this row has 3 cells, but the header has 2"});
}

TEST(Markup, KeepsASubscriptOrANextLineOutOfANumber) {
  EXPECT_EQ(read_as("html", "<table><tr><th>model<th>tps<tr><td>A<td><div>41</div><div>200</div></table>"),
            "model|tps / A|41 / 200");
  EXPECT_EQ(read_as("html", "<table><tr><th>model<th>tps<tr><td>Q4<sub>0</sub><td>41<sub>2</sub></table>"),
            "model|tps / Q40|41 (2)");
  EXPECT_EQ(read_as("rst", "===== ====\nmodel tps\n===== ====\nA     41\\ :sub:`2`\n===== ====\n"),
            "model|tps / A|41 (2)");
}

TEST(Latex, ShowsCellsAsTheyArePrinted) {
  for (const auto& [source, shown] : std::map<std::string, std::string>{
           {R"(\textbf{41.3})", "41.3"},
           {R"({\bf 41.3} % best)"
            "\n",
            "41.3"},
           {R"($41.3 \pm 0.2$)", "41.3 ± 0.2"},
           {R"(41.3{\scriptsize$\pm$0.2})", "41.3±0.2"},
           {R"($41.3_{\pm 0.2}$)", "41.3± 0.2"},
           {R"(2.1$\times$)", "2.1×"},
           {R"($1.2\times10^{3}$)", "1.2×10^3"},
           {R"(41.3$^{\dagger}$)", "41.3"},
           {R"(1\,204)", "1204"},
           {R"(1{,}204)", "1,204"},
           {R"(\num{41.3 +- 0.2})", "41.3 ± 0.2"},
           {R"(\SI{12}{\milli\second})", "12 ms"},
           {R"(\qtyrange{1}{2}{\giga\byte\per\second})", "1–2 GB/s"},
           {R"(\cellcolor[HTML]{EEEEEE}\textcolor{red}{95\%})", "95%"},
           {R"(41.3\elsewhere{0.2})", "41.3 (0.2)"},
           {R"(41.3 \elsewhere{+12})", "41.3 (+12)"},
           {R"(\elsewhere{20}{41.3})", "20 | 41.3"},
           {R"($\frac{1}{2}$)", "1/2"},
           {R"(\makecell{41\\ 200.5})", "41 / 200.5"},
           {R"(41$_{2}$)", "41 (2)"},
           {R"(41\textsubscript{2})", "41 (2)"},
           {R"(Q4$_0$ $T_{first}$)", "Q4_0 T_first"},
           {R"(\hskip 2pt 41.3\kern-1.5pt)", "41.3"},
           {R"(\Block{1-1}{41.3}\parencite{a1})", "41.3"},
           {R"(\replaced{41.3}{40.0})", "41.3"},
           {R"(\best 41.3\up)", "41.3"},
           {R"(\ours-7B~\cite{a})", "Aster-7B"},
           {R"(\elsewhere{} Q4\_K)", "elsewhere Q4_K"},
           {R"(\makecell[l]{a\\b \& c})", "a b & c"},
           {R"(\begin{tabular}[c]{@{}l@{}}a\\b\end{tabular})", "a b"},
       }) {
    EXPECT_EQ(read_as("tex", R"(\newcommand{\ours}{\textsc{Aster}}\begin{tabular}{ll}model & notes\\ A & )" + source +
                                 R"(\\\end{tabular})"),
              "model|notes / A|" + shown);
  }
}

TEST(Latex, FillsInTheArgumentsOfMacros) {
  const ReadFile file("a.tex", R"(\newcommand{\std}[1]{$_{\pm#1}$}\def\both#1#2{#1\std{#2}}
\newcommand{\shade}[3][red]{\cellcolor{#1!#2}\textbf{#3}}
\newcommand{\heat}[1]{\pgfmathsetmacro{\x}{#1*2}\cellcolor{red!\x}#1}
\begin{tabular}{ll}model & tps\\\thickhline
A & \shade{20}{41.3}\\\Xcline{1-2}{1pt} B & \both{90.2}{1.5}\\\myrule
\underline{C} & \heat{7.5}\\ D & \shade[blue]{5}{8}\end{tabular})");
  EXPECT_EQ(file.cells(), "model|tps / A|41.3 / B|90.2±1.5 / C|7.5 / D|8");
  EXPECT_EQ(editable(file, 0, 1), "5:16 41.3");
}

TEST(Latex, JoinsANumberThatTwoColumnsLineUp) {
  EXPECT_EQ(read_as("tex", R"(\begin{tabular}{@{}p{2cm}|*{2}{>{\bf}r@{.}l}r@{$\,\pm\,$}l}
    model & \multicolumn{2}{c}{tps} & \multicolumn{2}{c}{pp} & \multicolumn{2}{c}{tg} \\
    A & 41&3 & 7& & 1.5&0.2 \\ B & \multicolumn{2}{c}{OOM} & &5 & & \end{tabular})"),
            "model|tps|pp|tg / A|41.3|7|1.5±0.2 / B|OOM|.5|");
  EXPECT_EQ(read_as("tex", R"(\begin{tabu} to \linewidth {XX}model & tps\\ A & 41.3\\ B & 90.2\end{tabu})"),
            both_models);
}

TEST(Latex, ReadsSpansRulesAndCaptions) {
  const ReadFile file("a.tex", R"(\section{Results}
\begin{table*}[t]\resizebox{\textwidth}{!}{
\begin{tabularx}{\linewidth}{l*{2}{r}}\toprule
\multirow{2}{*}{model} & \multicolumn{2}{c}{pp} \\ \cmidrule(lr){2-3}
 & 1 & 8 \\ \midrule
% C & 7 & 7 \\
\multirow{2}{*}{A} & \underline{1.5} & 2 \\[2pt]
 & 3 & 4 \\ \bottomrule
\end{tabularx}}
\caption[Short]{Speed in \emph{tok/s}.}\label{t}
\end{table*})");
  EXPECT_EQ(file.cells(), "model|pp 1|pp 8 / A|1.5|2 / A|3|4");
  EXPECT_EQ(file.table().caption.value().text, "Speed in tok/s.");
  EXPECT_EQ(texts_of(file.table().headings), "Results");
  EXPECT_EQ(editable(file, 0, 1), "7:33 1.5");
}

TEST(Latex, FindsTheEndOfTheHeaderWhereverTheRulesAre) {
  EXPECT_EQ(read_as("tex", R"(\begin{tabular}{ll}model & tps\\ A & 1\\\hline B & 2\end{tabular})"),
            "model|tps / A|1 / B|2");
  EXPECT_EQ(
      read_as("tex",
              R"(\begin{tabular}{lll}x & \multicolumn{2}{c}{y}\\\midrule z & a & b\\\midrule A & 1 & 2\end{tabular})"),
      "x z|y a|y b / A|1|2");
}

TEST(Latex, ReadsALongTableAndReportsAnOpenOne) {
  EXPECT_EQ(read_as("tex", R"(\begin{longtable}{ll}\caption{C}\\ model & tps\\\hline\endfirsthead
    \multicolumn{2}{c}{continued}\\ model & tps\\\endhead \multicolumn{2}{r}{more}\\\endfoot
    A & 41.3\\\hline B & 90.2\end{longtable})"),
            both_models);
  EXPECT_EQ(read_as("tex", R"(\begin{tabular}{ll}model & tps\\ A & 41.3\\ B & 90.2\\)"), both_models + " !1:1");
  EXPECT_EQ(
      read_as("tex", R"(\def\a{\a\a\a\a\a\a\a\a}\begin{tabular}{ll}model & tps\\ A\a & 41.3\\ B & 90.2\end{tabular})"),
      both_models);
}

TEST(Notebook, ReadsEachTableOnceAndKnowsItsPlace) {
  const ReadFile file("a.ipynb", R"({"cells": [
{"source": ["# \u00c9t\u00e9 \ud83d\ude00\n", "|model|tps|\n", "|-|-|\n",
"|\"A\"|**41.3**|"], "cell_type": "markdown"},
{"cell_type": "code", "source": "|model|tps|\n|-|-|\n|C|1|", "outputs": [
{"data": {"text/plain": ["model  tps\n", "B      90.2"], "image/png": "AAAA",
"text/html": "<table><tr><th>model<th>tps<tr><td>B<td>90.2</table>"}},
{"text": ["\u001b[1mmodel,tps\u001b[0m\n",
"D,7.5\n"]}]}]})");
  EXPECT_EQ(file.cells(), "model|tps / \"A\"|41.3 // model|tps / B|90.2 // model|tps / D|7.5");
  EXPECT_EQ(texts_of(file.table(2).headings), "Été 😀");
  EXPECT_EQ(editable(file, 0, 1), "3:11 41.3");
  EXPECT_EQ(file.document->text(file.table(0).rows[0]), R"(|\"A\"|**41.3**|)");
  EXPECT_EQ(file.document->text(file.table(2).rows[0]), "D,7.5");
}

TEST(Notebook, SaysWhyItCannotBeRead) {
  EXPECT_EQ(first_problem("ipynb", R"({"cells": [{"source": ["a)"),
            "1:1 this notebook is cut off, or its JSON is broken");
  EXPECT_TRUE(first_problem("ipynb", R"({"worksheets": []})").ends_with("this is not a notebook of format 4"));
}

TEST(Workbook, ShowsANumberAsItsFormatDoes) {
  using workbook::NumberFormat;
  const auto show = [](const char* code, double value) { return NumberFormat(code).show(value, false); };
  EXPECT_EQ(show("General", 0.1 + 0.2), "0.3");
  EXPECT_EQ(show("0.00", 41.3), "41.30");
  EXPECT_EQ(show("0.00", 2.675), "2.68");
  EXPECT_EQ(show("0", 2.5), "3");
  EXPECT_EQ(show("0.00", 0.004), "0.004");
  EXPECT_EQ(show("#,##0.0#_);[Red](#,##0.0#)", -1204.5), "-1204.5");
  EXPECT_EQ(show("0.0%", 0.9567), "95.7%");
  EXPECT_EQ(show("0.0\" ms\"", 11.34), "11.3 ms");
  EXPECT_EQ(show("0.0\\x", 2), "2.0x");
  EXPECT_EQ(show("0.00E+00", 12345), "1.23E+04");
  EXPECT_EQ(workbook::show_like(0.00123, "1,230E-03"), "1.230E-03");
  EXPECT_EQ(show("0.0,\"k\"", 12345), "12.3k");
  EXPECT_EQ(show("[$-409]d\\-mmm\\-yy;@", 45698), "2025-02-10");
  EXPECT_EQ(show("m/d/yy h:mm", 45698.75), "2025-02-10 18:00:00");
  EXPECT_EQ(show("[h]:mm:ss", 1.5), "36:00:00");
  EXPECT_EQ(NumberFormat::built_in(14).show(45698 - 1462, true), "2025-02-10");
  EXPECT_EQ(workbook::show_like(1204.456, "1.204,46 ms"), "1204.46 ms");
  EXPECT_EQ(workbook::show_like(0.9567, "95,7 %"), "95.7 %");
  EXPECT_EQ(workbook::show_like(40, "40.00"), "40.00");
  EXPECT_EQ(workbook::show_like(12345, "1.23E+04"), "1.23E+04");
}

}  // namespace
}  // namespace benchlint
