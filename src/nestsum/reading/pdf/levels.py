"""Gives each heading its depth, from its number, its type and the bookmarks."""

from collections import Counter, defaultdict
from statistics import median_low

from nestsum.reading.pdf import labels
from nestsum.reading.pdf.headings import Bookmarks, Look, look
from nestsum.reading.pdf.passages import Passage
from nestsum.reading.pdf.wording import NUMBERING, key

_Kind = tuple[bool, Look]
_Rank = tuple[int, int]
"""The place of a heading's kind in the order of prominence, then its depth among those of that kind."""


def _depth(heading: Passage, lettered: bool) -> int | None:
    """How deep its number says that it is. `lettered` documents count I., A., 1."""
    match = NUMBERING.match(heading.text)
    if not match or match["word"]:
        return None
    if match["decimal"]:
        return match["decimal"].count(".") + 1
    if match["roman"] and (len(match["roman"]) > 1 or not lettered or look(heading)[3]):
        return 1
    return 2 if lettered else 1


def _merge_kinds(headings: list[Passage]) -> dict[Passage, _Kind]:
    """Each heading's kind. One that is capitals or italic only by accident of its words takes the usual kind."""
    kinds = {heading: (heading.run_in, look(heading)) for heading in headings}
    counts = Counter(kinds.values())
    for heading, (run_in, (size, bold, italic, capitals)) in kinds.items():
        lower = run_in, (size, bold, italic, False)
        if capitals and counts[kinds[heading]] < 3 and counts[lower] > 1 and len(key(heading.text)) < 8:
            kinds[heading] = lower
    return kinds


def _order(members: dict[_Kind, list[Passage]], bookmarks: Bookmarks) -> list[_Kind]:
    """The kinds of heading, the most prominent first."""

    def prominence(kind: _Kind) -> tuple[bool, float, bool, bool, bool]:
        run_in, (size, bold, italic, capitals) = kind
        centred = 2 * sum(heading.centred for heading in members[kind]) > len(members[kind])
        return (
            run_in,
            -size * (1.15 if capitals else 1) * (1.06 if bold else 1),
            not centred,
            not bold,
            italic,
        )

    order = sorted(members, key=prominence)
    # Where the bookmarks know most headings of several kinds, they settle the order among those.
    known = {}
    for kind, headings in members.items():
        levels = [level for heading in headings if (level := bookmarks.level(heading.text, heading.page))]
        if len(levels) > 1 and levels.count(median_low(levels)) > 0.7 * len(headings):
            known[kind] = median_low(levels)
    settled = iter(sorted((kind for kind in order if kind in known), key=known.__getitem__))
    order = [next(settled) if kind in known else kind for kind in order]
    # Nothing in a paper stands above the kind that its main parts are set in.
    for kind in order:
        names = {key(heading.text) for heading in members[kind]}
        if any(map(labels.INTRODUCTION.fullmatch, names)) and any(map(labels.FINDINGS.fullmatch, names)):
            if all(other[1][0] < 1.25 * kind[1][0] for other in order[: order.index(kind)]):
                order.insert(0, order.pop(order.index(kind)))
            break
    return order


def _nest_under_parts(headings: list[Passage], ranks: dict[Passage, _Rank]) -> None:
    """Where one type serves for all headings, those from Methods up to Discussion are subheadings."""
    names = [key(heading.text) for heading in headings]
    start = next((index for index, name in enumerate(names) if labels.METHODS.fullmatch(name)), len(names))
    if start == len(names) or NUMBERING.match(headings[start].text):
        return
    rank = ranks[headings[start]]
    parts = [
        i
        for i in range(start, len(names))
        if labels.FINDINGS.fullmatch(names[i]) and ranks[headings[i]] == rank
    ]
    if parts and ranks[headings[start + 1]] == rank and start + 1 not in parts:
        for index in range(start + 1, parts[-1]):
            if index not in parts and ranks[headings[index]] == rank:
                ranks[headings[index]] = rank[0], rank[1] + 1


def set_levels(headings: list[Passage], bookmarks: Bookmarks) -> None:
    kinds = _merge_kinds(headings)
    members: dict[_Kind, list[Passage]] = defaultdict(list)
    for heading, kind in kinds.items():
        members[kind].append(heading)
    places = {kind: place for place, kind in enumerate(_order(members, bookmarks))}
    lettered = any(heading.text.startswith(("II. ", "II.\t")) for heading in headings)
    depths = {heading: _depth(heading, lettered) for heading in headings}

    # A kind stands at the depth that most of its numbers give, so unnumbered headings fall in between.
    ranks: dict[Passage, _Rank] = {}
    for kind, group in members.items():
        numbered = [depth for heading in group if (depth := depths[heading])]
        marks = [bookmarks.level(heading.text, heading.page) for heading in group]
        for heading, mark in zip(group, marks, strict=True):
            if numbered:
                ranks[heading] = places[kind], depths[heading] or min(numbered)
            else:
                ranks[heading] = places[kind], mark if mark and len(members) == 1 and all(marks) else 0
    _nest_under_parts(headings, ranks)

    parents: list[Passage] = []
    for heading in headings:
        while parents and not _is_above(parents[-1], heading, ranks):
            parents.pop()
        parents.append(heading)
        heading.level = len(parents)


def _number(heading: Passage) -> list[str]:
    match = NUMBERING.match(heading.text)
    return match["decimal"].split(".") if match and match["decimal"] else []


def _is_above(upper: Passage, lower: Passage, ranks: dict[Passage, _Rank]) -> bool:
    above, below = _number(upper), _number(lower)
    if above and below and (len(above) > 1 or len(below) > 1) and above[0] == below[0]:
        return len(above) < len(below)
    if len(above) == len(below) == 1 and int(below[0]) == int(above[0]) + 1:
        return upper.style.size > 1.1 * lower.style.size
    return ranks[upper] < ranks[lower]
