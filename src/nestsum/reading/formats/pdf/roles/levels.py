"""Gives each heading its depth, from its number, the bookmarks and its type, in that order of trust."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.layout.passages import Passage
from nestsum.reading.formats.pdf.patterns import NUMBERING, key
from nestsum.reading.formats.pdf.roles.heading_styles import Bookmarks
from nestsum.reading.formats.pdf.roles.looks import Look, look
from nestsum.reading.heading_names import Name


class _Kind(NamedTuple):
    run_in: bool
    look: Look
    is_under_centred: bool = False
    """It starts at the margin, while others that look the same are centred, as in APA style."""


_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV"]


@dataclass(slots=True, eq=False)
class _Entry:
    heading: Passage
    kind: _Kind
    number: tuple[int, ...]
    """(2, 1) for "2.1", and for an "A." under "II."; empty if it has none."""
    mark: int | None
    """The level of its bookmark."""
    rank: tuple[int, int] = (0, 0)
    """The place of its kind in the order of prominence, then its depth among those of that kind."""


def _numbers(headings: list[Passage]) -> list[tuple[int, ...]]:
    numbers: list[tuple[int, ...]] = []
    part = 0
    for heading in headings:
        match = NUMBERING.match(heading.text)
        if not match or match["word"]:
            numbers.append(())
        elif match["decimal"]:
            numbers.append(tuple(int(n) if n.isdigit() else ord(n) for n in match["decimal"].split(".")))
        elif match["roman"] in _ROMAN[part : part + 2]:
            part = _ROMAN.index(match["roman"]) + 1
            numbers.append((part,))
        else:
            letter = ord(heading.text[0])
            numbers.append((part, letter) if part else (letter,))
    return numbers


def _part_by_alignment(entries: list[_Entry]) -> None:
    centred = Counter(e.kind for e in entries if e.heading.centred and e.heading.name is not Name.MATTER)
    for entry in entries:
        line, column = entry.heading.lines[-1], entry.heading.column
        # A centred heading that fills its line starts at the margin too.
        is_flush = line.left - column.left < line.style.size < (column.right - line.right) / 3
        if centred[entry.kind] > 2 and is_flush:
            entry.kind = entry.kind._replace(is_under_centred=True)


def _entries(headings: list[Passage], bookmarks: Bookmarks) -> list[_Entry]:
    entries = [
        _Entry(one, _Kind(one.run_in, look(one)), number, bookmarks.level(one.text, one.page))
        for one, number in zip(headings, _numbers(headings), strict=True)
    ]
    counts = Counter(entry.kind for entry in entries)
    worded = {e.kind for e in entries if len(key(e.heading.text)) > 9 or e.heading.name is not Name.BODY}
    for entry in entries:
        # An acronym is in capitals, and the name of a species in italics, whatever its level.
        size, bold, italic, capitals = entry.kind.look
        rare = counts[entry.kind] < 3
        usual = Look(size, bold, italic and not (bold and rare), capitals and entry.kind in worded)
        if counts[plain := entry.kind._replace(look=usual)] > 2 * counts[entry.kind]:
            entry.kind = plain
    _part_by_alignment(entries)
    # Bookmarks that are all on one level, or that miss many headings, say nothing about depth.
    marks = [entry.mark for entry in entries if entry.mark]
    if len(set(marks)) < 2 or len(marks) < 0.6 * sum(not entry.kind.run_in for entry in entries):
        for entry in entries:
            entry.mark = None
    return entries


def _by_prominence(members: dict[_Kind, list[_Entry]]) -> list[_Kind]:
    def prominence(kind: _Kind) -> tuple[bool, float, bool, bool]:
        run_in, (size, bold, italic, capitals), _ = kind
        centred = 2 * sum(entry.heading.centred for entry in members[kind]) > len(members[kind])
        return run_in, -size * (1.15 if capitals else 1) * (1.06 if bold else 1), not centred, italic

    order = sorted(members, key=prominence)
    for place, kind in enumerate(order):
        names = {key(entry.heading.text) for entry in members[kind]}
        opens = any(
            keywords.INTRODUCTION.fullmatch(name) or keywords.METHODS.fullmatch(name) for name in names
        )
        main = opens and any(map(keywords.FINDINGS.fullmatch, names))
        counted = sum(len(entry.number) == 1 for entry in members[kind]) > 2
        # Nothing stands above a paper's main parts, and no lone banner above numbered sections.
        if main and all(
            other.look.size < 1.25 * kind.look.size and len(members[other]) < 15 for other in order[:place]
        ):
            return [order.pop(place), *order]
        if counted and all(len(members[other]) == 1 for other in order[:place]):
            return [order.pop(place), *order]
    return order


def _drop_inner_counts(group: list[_Entry]) -> None:
    """Digits that count within lettered sections of the same kind, or the reverse, number no sections."""
    counted = [entry for entry in group if len(entry.number) == 1]
    for is_digit in (True, False):
        outer = [i for i, entry in enumerate(counted) if entry.heading.text[0].isdigit() == is_digit]
        if len(outer) > 2 and outer[0] == 0 and outer[-1] >= len(outer):
            for index in set(range(len(counted))).difference(outer):
                counted[index].number = ()


def _rank(entries: list[_Entry]) -> None:
    members: dict[_Kind, list[_Entry]] = defaultdict(list)
    for entry in entries:
        members[entry.kind].append(entry)
    counted = False
    for place, kind in enumerate(_by_prominence(members)):
        group = members[kind]
        _drop_inner_counts(group)
        for entry in group:
            if counted and len(entry.number) == 1:
                entry.number = ()  # It counts the steps within a section, not the sections.
        numbered = [index for index, entry in enumerate(group) if entry.number]
        depths = [len(group[index].number) for index in numbered] or [0]
        counted = counted or depths.count(1) > 1
        # Where unnumbered headings stand between numbered ones of their kind, they are subheadings.
        plain = {i for i, entry in enumerate(group) if not entry.number and entry.heading.name is Name.BODY}
        mixed = bool(numbered) and any(numbered[0] < index < numbered[-1] for index in plain)
        for index, entry in enumerate(group):
            lesser = mixed and index in plain and index > numbered[0]
            entry.rank = place, len(entry.number) or (max(depths) + 1 if lesser else min(depths))


def _nest_under_parts(entries: list[_Entry]) -> None:
    """Where one type serves for all headings, those from Methods up to Discussion are subheadings."""
    names = [key(entry.heading.text) for entry in entries]
    start = next((index for index, name in enumerate(names) if keywords.METHODS.fullmatch(name)), None)
    if start is None or entries[start].number:
        return
    rank = entries[start].rank
    peers = [index for index in range(start + 1, len(entries)) if entries[index].rank == rank]
    parts = [index for index in peers if keywords.FINDINGS.fullmatch(names[index])]
    if parts and peers[0] == start + 1 != parts[0]:
        for index in set(peers).difference(parts):
            if index < parts[-1]:
                entries[index].rank = rank[0], rank[1] + 1


def _align_chapters(entries: list[_Entry]) -> None:
    """Headings that are numbered as chapters are peers, even if they are set differently."""
    groups: dict[str, list[_Entry]] = defaultdict(list)
    for entry in entries:
        match = NUMBERING.match(entry.heading.text)
        if match and match["word"] and not entry.kind.run_in and match[0].rstrip()[-1] != ".":
            groups[match["word"].lower()].append(entry)
    for group in groups.values():
        if len(group) > 2:
            rank = min(entry.rank for entry in group)
            for entry in group:
                entry.rank = rank


def _is_above(upper: _Entry, lower: _Entry) -> bool:
    if upper.number and lower.number and upper.number[0] == lower.number[0]:
        return len(upper.number) < len(lower.number)
    if upper.mark and lower.mark and not (upper.number and lower.number):
        return upper.mark < lower.mark
    return upper.rank < lower.rank


def set_levels(headings: list[Passage], bookmarks: Bookmarks) -> None:
    entries = _entries(headings, bookmarks)
    _rank(entries)
    # However an appendix is set, it is no part of the last numbered section.
    top = min((entry.rank for entry in entries if len(entry.number) == 1), default=None)
    for entry in entries:
        if top and entry.heading.name is Name.APPENDIX:
            entry.rank = min(entry.rank, top)
    _align_chapters(entries)
    _nest_under_parts(entries)
    parents: list[_Entry] = []
    numbered: dict[tuple[int, ...], _Entry] = {}
    for entry in entries:
        while parents and not _is_above(parents[-1], entry):
            parents.pop()
        if entry.number:
            elder = numbered.get((*entry.number[:-1], entry.number[-1] - 1))
            if elder and elder.kind == entry.kind:
                del parents[elder.heading.level - 1 :]
            numbered[entry.number] = entry
        parents.append(entry)
        entry.heading.level = len(parents)
