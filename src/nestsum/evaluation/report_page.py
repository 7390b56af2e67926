"""A report as one HTML page that needs no other file, with HiStruct+'s Figure 2."""

from bisect import bisect_left
from html import escape
from itertools import accumulate, cycle

from nestsum.evaluation.chart import Series, line_chart, round_step
from nestsum.evaluation.report import Report
from nestsum.evaluation.systems import LEAD, ORACLE
from nestsum.evaluation.tables import Table, labels, report_tables, scope
from nestsum.render.escape import html_text

# The colours are Okabe and Ito's, which colour-blind readers can tell apart.
_STYLE = """
:root { color-scheme: light dark; --ink: #1c2128; --soft: #59636e; --rule: #d9dee4; --area: #cfd8e3; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6edf3; --soft: #9ea7b1; --rule: #39414a; --area: #3a4756; }
}
body { max-width: 56rem; margin: 2.5rem auto; padding: 0 1rem; color: var(--ink);
  font: 16px/1.5 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.7rem; }
h2 { margin: 2.2rem 0 .5rem; font-size: 1.1rem; }
p { margin: .5rem 0; color: var(--soft); font-size: .9rem; white-space: pre-line; overflow-wrap: anywhere; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem .6rem; border-bottom: 1px solid var(--rule); text-align: right; }
td { white-space: nowrap; }
th:first-child { padding-left: 0; text-align: left; }
thead th, small { color: var(--soft); font-size: .85rem; font-weight: normal; }
small { display: block; }
.scroll svg { display: block; min-width: 34rem; margin-bottom: 1rem; }
text { fill: var(--soft); font-size: 13px; }
.grid { stroke: var(--rule); }
.series { fill: none; stroke-width: 2; stroke-linejoin: round; }
.area { fill: var(--area); fill-opacity: .8; }
.lead { stroke: var(--soft); stroke-width: 1.5; stroke-dasharray: 2 4; }
.s0 { stroke: #0072b2; } .s1 { stroke: #d55e00; } .s2 { stroke: #009e73; }
.s3 { stroke: #cc79a7; } .s4 { stroke: #e69f00; } .s5 { stroke: #56b4e9; }
.dashed { stroke-dasharray: 8 4; }
ul { display: flex; flex-wrap: wrap; gap: .2rem 1.4rem; padding: 0; list-style: none; font-size: .9rem; }
li svg { margin-right: .4rem; }
"""
_LINES = [f"s{colour}{dash}" for dash in ("", " dashed") for colour in range(6)]
_FEWEST_INDICES, _SHARE_SHOWN = 10, 95


def report_page(report: Report, corpora: list[str]) -> str:
    subject = html_text(scope(report, corpora))
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>Evaluation of {subject}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
            f"<h1>Evaluation</h1>\n<p>{subject}</p>",
            *map(_table, report_tables(report)),
            *_positions(report),
            f"<h2>Signature</h2>\n<p><code>{html_text(report.signature)}</code></p>",
            "</body>\n</html>",
        ]
    )


def _table(table: Table) -> str:
    lines = [f'<h2>{table.title}</h2>\n<div class="scroll"><table>\n<thead><tr>']
    lines += [f'<th scope="col">{_cell(cell)}</th>' for cell in table.header]
    lines.append("</tr></thead>\n<tbody>")
    for name, *cells in table.rows:
        values = "".join(f"<td>{_cell(cell)}</td>" for cell in cells)
        lines.append(f'<tr><th scope="row">{_cell(name)}</th>{values}</tr>')
    lines.append("</tbody>\n</table></div>")
    return "\n".join([*lines, f"<p>{table.note}</p>"] if table.note else lines)


def _cell(cell: str) -> str:
    first, _, small = escape(cell).partition("\n")
    return f"{first}<small>{small}</small>" if small else first


def _positions(report: Report) -> list[str]:
    names, lines = labels(report), cycle(_LINES)
    by_index, by_part = [], []
    # The oracle is drawn first, behind the lines.
    for system in sorted(report.systems, key=lambda system: system.name != ORACLE):
        if system.positions:
            style = {ORACLE: "area", LEAD: "lead"}.get(system.name) or next(lines)
            by_index.append(Series(names[system.name], style, system.positions.by_index))
            by_part.append(Series(names[system.name], style, system.positions.by_part))
    if not by_index:
        return []

    needed = (bisect_left(list(accumulate(one.shares)), _SHARE_SHOWN) + 1 for one in by_index)
    indices = max(_FEWEST_INDICES, *needed)
    indices = min(indices, max(_FEWEST_INDICES, *(len(one.shares) for one in by_index)))
    index_ticks = [(index + 0.5, str(index)) for index in range(0, indices, int(round_step(indices / 12)))]
    parts = len(by_part[0].shares)
    part_ticks = [(parts * percent / 100, f"{percent}%") for percent in range(0, 101, 10)]
    return [
        "<h2>Where in the document each system picks</h2>",
        f"<ul>{''.join(map(_key, by_index))}</ul>",
        '<div class="scroll">',
        line_chart(by_index, bins=indices, ticks=index_ticks, axis="Sentence index"),
        line_chart(by_part, bins=parts, ticks=part_ticks, axis="Position in the document"),
        "</div>",
        "<p>The share of all the sentences that a system chose: at each of the first indices, and in each "
        "twentieth of the document. Lead may run off the top of the scale.</p>",
    ]


def _key(series: Series) -> str:
    shape = "M0,0H26V12H0Z" if series.style == "area" else "M0,6H26"
    swatch = f'<path class="series {series.style}" d="{shape}"/>'
    return f'<li><svg width="26" height="12" aria-hidden="true">{swatch}</svg>{escape(series.label)}</li>'
