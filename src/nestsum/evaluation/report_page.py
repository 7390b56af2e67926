"""A report as one HTML page that needs no other file, with HiStruct+'s Figure 2."""

from bisect import bisect_left
from itertools import accumulate, cycle

from nestsum.evaluation.chart import Chart, Series, round_step
from nestsum.evaluation.report import Report
from nestsum.evaluation.systems import LEAD, ORACLE
from nestsum.evaluation.tables import labels, report_tables, scope
from nestsum.render.templating import fill

_LINES = [f"s{colour}{dash}" for dash in ("", " dashed") for colour in range(6)]
_FEWEST_INDICES, _SHARE_SHOWN = 10, 95


def report_page(report: Report, corpora: list[str]) -> str:
    return fill(
        "evaluation/templates/report.html",
        subject=scope(report, corpora),
        tables=report_tables(report),
        charts=_position_charts(report),
        signature=report.signature,
    )


def _position_charts(report: Report) -> list[Chart]:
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
        Chart(by_index, indices, index_ticks, "Sentence index"),
        Chart(by_part, parts, part_ticks, "Position in the document"),
    ]
