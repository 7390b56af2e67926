import pytest
from markup_builder import headings, left_out, rows, texts

from nestsum.errors import InputError
from nestsum.reading.blocks import Kind
from nestsum.reading.formats.latex import passes, read_latex

pytest.importorskip("pypandoc")


def document(body, preamble=""):
    return (
        f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n".encode()
    )


def test_structure_and_matter():
    reading = read_latex(
        document(
            r"""\maketitle\begin{abstract}We counted eels.\end{abstract}\tableofcontents
            \section{Methods}\subsection*{Nets}We set nets.\footnote{At night.} % and traps
            \begin{figure}\caption{An eel on the ramp.}\end{figure}
            \begin{table}\begin{tabular}{ll}June & Many came.\end{tabular}\end{table}
            \begin{verbatim}count(eels)\end{verbatim}
            \begin{itemize}\item We waited. \item We left.\end{itemize}
            \begin{thebibliography}{9}\bibitem{roe}Roe, A. Eels.\end{thebibliography}""",
            r"\newcommand{\place}{Weir}\title{The \place\thanks{Paid by the mill.}}\author{The river desk}",
        ),
        None,
    )
    assert texts(reading, Kind.TITLE) == ["The Weir"]
    assert texts(reading, Kind.ABSTRACT) == ["We counted eels."]
    assert headings(reading) == [("Methods", 1), ("Nets", 2)]
    assert texts(reading) == ["We set nets.", "We waited.", "We left."]
    assert "At night." in texts(reading, Kind.MATTER)


def test_an_abstract_given_as_a_command():
    reading = read_latex(document("Eels came.", r"\abstract{We counted eels.}"), None)
    assert (texts(reading, Kind.ABSTRACT), texts(reading)) == (["We counted eels."], ["Eels came."])


def test_citations_references_and_formulas_leave_whole_sentences():
    cases = {
        r"\citet{roe1999eels} saw it~\cite{Ames:2004,wye}.": "Roe (1999) saw it [Ames 2004; wye].",
        r"See \ref{sec:nets}, \cref{sec:nets} and \eqref{eq:flow}.": "See 1, Section 1 and (flow).",
        r"We set $\alpha \leq 10^{-3}$ in \ce{H2O}.": "We set α ≤ 10⁻³ in H2O.",
        r"Flow is \begin{align}q\,.\label{eq:flow}\end{align} It grew.": "Flow is [formula]. It grew.",
        r"\IEEEPARstart{T}{he} caf\'e said ``no''---50\% left.": "The café said “no”—50% left.",
    }
    reading = read_latex(document(r"\section{Nets}\label{sec:nets}" + "\n\n".join(cases)), None)
    assert texts(reading) == list(cases.values())


def test_included_files_are_read_in_place(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/nets.tex").write_bytes(
        "The café set nets.\r\n\\input{parts/bait.tex}".encode("cp1252")
    )
    (tmp_path / "parts/bait.tex").write_text("Worms work. % a last comment")
    (tmp_path / "old.tex").write_text("\nThis was cut.")
    reading = read_latex(document("\\include{parts/nets} Eels came.\n% \\input{old}"), tmp_path)
    assert " ".join(texts(reading)) == "The café set nets. Worms work. Eels came."
    assert reading.warnings == []


def test_macros_of_a_package_in_the_folder_are_known(tmp_path):
    (tmp_path / "names.sty").write_text("\\def\\@odd}\n\\newcommand{\\tool}{EelRamp} % ours\n")
    reading = read_latex(document(r"We built \tool{} in March.", r"\usepackage{names}"), tmp_path)
    assert (texts(reading), reading.warnings) == (["We built EelRamp in March."], [])


def test_without_a_folder_nothing_is_included(tmp_path, monkeypatch):
    (tmp_path / "nets.tex").write_text("We set nets.")
    monkeypatch.chdir(tmp_path)
    reading = read_latex(document(r"Eels came. \input{nets}"), None)
    assert texts(reading) == ["Eels came."]
    assert "'nets' was not read" in reading.warnings[0]


def test_a_file_that_includes_itself_is_refused(tmp_path):
    (tmp_path / "loop.tex").write_text(r"\input{loop}")
    with pytest.raises(InputError, match="includes itself"):
        read_latex(document(r"\input{loop}"), tmp_path)


def test_a_preamble_that_pandoc_cannot_parse_is_left_out():
    reading = read_latex(document(r"\fish{} came.", "\\newcommand{\\fish}{Eels}\n\\def\\odd}"), None)
    assert texts(reading) == ["Eels came."]
    assert "preamble" in reading.warnings[0]


def test_a_syntax_error_names_its_line():
    with pytest.raises(InputError, match=r"cannot be parsed \(.*line 5"):
        read_latex(document("Eels came.\n\\end{itemize}"), None)


def test_a_macro_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(passes, "MAX_SECONDS", 0.3)
    with pytest.raises(InputError, match="did not finish"):
        read_latex(document(r"\a", r"\def\a{x\a}"), None)


def test_words_and_signs_inside_unknown_commands_are_read():
    cases = {
        r"It is \added[id=T]{not} \replaced{5}{50} m \deleted{or so} deep.": "It is not 5 m deep.",
        r"Do \rev{\blink{not}} \raisebox{1ex}{wade} \newterm{alone}.": "Do not wade alone.",
        r"\noindent 20 eels came at 4\textcelsius{} \textpm 1.": "20 eels came at 4°C ± 1.",
        r"We \vspace{2mm}went \index{going home}home\todo{Really?}.": "We went home.",
        r"Type \verb|\blink{x}| here.": r"Type \blink{x} here.",
        r"It is known \citep[e.g.][p.~3]{roe1999}.": "It is known [e.g. Roe 1999, p. 3].",
        r"\begin{itemize}\item[Fee] It is due.\end{itemize}": "Fee: It is due.",
        r"\begin{multicols}{2}Pike came too.\end{multicols}": "Pike came too.",
    }
    reading = read_latex(document("\n\n".join(cases), r"\newcommand{\rev}[1]{\colormark{#1}}"), None)
    assert (texts(reading), reading.warnings) == (list(cases.values()), [])
    assert left_out(reading) == [("deleted", "50"), ("deleted", "or so"), ("comment", "Really?")]


def test_a_command_whose_text_is_not_known_is_marked_and_named():
    reading = read_latex(document(r"We built \tool{} in March."), None)
    assert texts(reading) == ["We built \ufffd in March."]
    assert r"\tool" in reading.warnings[0]


def test_floats_keep_their_captions_numbers_and_rows():
    reading = read_latex(
        document(
            r"""See Figure~\ref{b}. \begin{wrapfigure}{r}{3cm}\caption{A net.}\end{wrapfigure}
            \begin{figure}\caption{A ramp.\label{b}}\end{figure}
            \begin{longtable}{ll}Day & Eels\\ \midrule\endhead\endlastfoot 06 & 9\\ \end{longtable}"""
        ),
        None,
    )
    assert (texts(reading), rows(reading)) == (["See Figure 2."], [[("Day", "06"), ("Eels", "9")]])
    assert left_out(reading)[:2] == [("caption", "A net."), ("caption", "A ramp.")]


def test_the_preamble_gives_encoding_authors_year_and_doi():
    preamble = (
        "\\usepackage[latin2]{inputenc}\n\\date{May 2021}\\doi{10.1234/eel}"
        r"\author{Tom Weir\thanks{Paid by the mill.}\\ River Trust \and Łucja Bąk$^1$}"
    )
    reading = read_latex(document("Eels came.", preamble).decode().encode("latin2"), None)
    assert (reading.authors, reading.year, reading.doi) == (("Tom Weir", "Łucja Bąk"), 2021, "10.1234/eel")


@pytest.mark.parametrize(
    "cell", [r"\begin{minipage}{3cm}%s\end{minipage}", r"\makecell{%s}", r"\begin{center}%s\end{center}"]
)
def test_a_line_break_inside_a_cell_loses_no_words(cell):
    inside = cell % r"Never lift\\ the sluice"
    reading = read_latex(
        document(rf"\begin{{tabular}}{{ll}}Weir & {inside}\\ Lock & Open\end{{tabular}}"), None
    )
    assert [[text for _, text in row] for row in rows(reading)] == [
        ["Weir", "Never lift the sluice"],
        ["Lock", "Open"],
    ]
