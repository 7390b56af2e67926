"""A report as tables, which the text and the HTML view share."""

from dataclasses import dataclass

from nestsum.evaluation.marks import MEASURES
from nestsum.evaluation.report import Report
from nestsum.evaluation.rouge import METRICS
from nestsum.evaluation.significance import Difference, Interval
from nestsum.evaluation.systems import LEAD
from nestsum.render.escape import printable
from nestsum.render.phrasing import counted

_METRIC_HEADERS = [label.replace(" (", "\n(") for label in METRICS.values()]


@dataclass(frozen=True)
class Table:
    """Printable cells, of which the first names the row. A line break starts a cell's small print."""

    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


def format_table(table: Table) -> str:
    """Aligned columns. A row with small print takes two lines."""
    rows = []
    for row in (table.header, *table.rows):
        first, _, small = zip(*(cell.partition("\n") for cell in row), strict=True)
        rows += [first, small] if any(small) else [first]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in rows
    ]
    lines.insert(2 if "\n" in "".join(table.header) else 1, "  ".join("-" * width for width in widths))
    return "\n".join(filter(None, (table.title, *lines, table.note)))


def format_report(report: Report, corpora: list[str]) -> str:
    tables = map(format_table, report_tables(report))
    return "\n\n".join(
        [printable(scope(report, corpora)), *tables, f"Signature: {printable(report.signature)}"]
    )


def scope(report: Report, corpora: list[str]) -> str:
    names = ", ".join(corpora) if len(corpora) <= 3 else f"{corpora[0]} and {len(corpora) - 1:,} more files"
    left_out = f" ({report.left_out:,} more left out)" if report.left_out else ""
    return f"{names}: {counted(report.documents, 'document')}{left_out}"


def labels(report: Report) -> dict[str, str]:
    """Each system's name for people. Lead shows its length, as in the papers."""
    names = {system.name: printable(system.name) for system in report.systems}
    if LEAD in names and report.lead_sentences:
        names[LEAD] = f"Lead-{report.lead_sentences}"
    return names


def report_tables(report: Report) -> list[Table]:
    names = labels(report)
    scores = Table(
        "F1, with its 95% interval",
        ["System", *_METRIC_HEADERS],
        [
            [names[system.name], *map(_score, system.scores.values())]
            for system in report.systems
            if system.scores
        ],
        "ROUGE-Lsum is summary-level: it is what the papers call ROUGE-L.",
    )
    differences = Table(
        "Paired differences, with their 95% interval",
        ["Systems", *_METRIC_HEADERS],
        [
            [
                f"{names[pair.system]}\n  vs {names[pair.baseline]}",
                *map(_difference, pair.differences.values()),
            ]
            for pair in report.comparisons
        ],
    )
    reference = report.reference
    rows = [
        (names[one.name], one.sentences, one.words, one.leaning, one.figures, one.redundancy)
        for one in report.systems
    ]
    rows.append(
        ("(authors)", reference.sentences, reference.words, None, reference.figures, reference.redundancy)
    )
    reading = Table(
        "Mean length, and how the summaries read",
        ["System", "Sentences", "Words", "Leaning %", "Figures %", "Redundancy %"],
        [[name, *("-" if value is None else f"{value:.1f}" for value in values)] for name, *values in rows],
        "Leaning: sentences that open with a pronoun or connective, without the one before.\n"
        "Figures: sentences that point at a figure or table.\n"
        "Redundancy: word pairs that an earlier sentence already holds.",
    )
    return [table for table in (scores, differences, _measures(report), reading) if table.rows]


def _measures(report: Report) -> Table:
    names = labels(report)
    shown = [name for name in MEASURES if any(name in system.measures for system in report.systems)]
    return Table(
        "What a reader looks for, in percent",
        ["System", *(MEASURES[name] for name in shown)],
        [
            [
                names[one.name],
                *(f"{one.measures[name]:.1f}" if name in one.measures else "-" for name in shown),
            ]
            for one in report.systems
            if one.measures
        ],
        "docs/evaluation.md defines each measure.",
    )


def _score(score: Interval) -> str:
    return f"{score.mean:.2f}\n[{score.low:.2f}, {score.high:.2f}]"


def _difference(difference: Difference) -> str:
    p = "p<0.001" if difference.p < 0.001 else f"p={difference.p:.3f}"
    return f"{difference.mean:+.2f} {p}\n[{difference.low:.2f}, {difference.high:.2f}]"
