"""The ways in which a transcript opens each turn with a name, a time or both."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from nestsum.reading.formats.transcript.utterances import NAME, Opening, check_cues, is_name, lines_in
from nestsum.reading.limits import MAX_CUES

_TIME = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AaPp][Mm]\b)?"
_STAMP = rf"[\[(]?(?P<stamp>{_TIME})(?: ?[-–] ?{_TIME})?[\])]?"
_NAME = rf"(?P<name>{NAME})"
_END = r"[ \t]*+$"
_COLON = r"(?: ?:(?=\s)|：)"
_LAYOUTS = [
    re.compile(rf"^[ \t]*+(?:{layout})", re.M)
    for layout in (
        # Teams and Otter: "Ann Lee   0:03". Zoom's captions: "[Ann Lee] 10:02:15". Rev: "Ann Lee (00:03):".
        rf"\[?{_NAME}\]?:?(?: [|–-])?[ \t]++{_STAMP}:?{_END}",
        rf"{_NAME}:? ++(?=[\[(]){_STAMP}:?(?=\s)",
        # Zoom's chat.
        rf"{_STAMP}[ \t]++From ++{_NAME}(?: +[Tt]o +[^:\n]{{1,80}})? ?:(?=\s)",
        rf"{_STAMP}(?: [|–-])?[ \t]++{_NAME}{_END}",
        rf"{_NAME}{_END}\s{{1,4}}{_STAMP}{_END}",
        rf"{_STAMP}{_END}\s{{1,4}}{_NAME}{_END}",
    )
]
# "Ann: ", "[00:03] Ann: " or "0:03", also with the time on a line of its own.
_INLINE = re.compile(
    rf"^[ \t]*+(?=\S)(?P<timed>{_STAMP}(?::| [|–-])?(?:\s{{1,9}}|\Z))?(?:(?:>> ?)?{_NAME}{_COLON})?", re.M
)
_NUMBER = re.compile(r"\d{1,8}(?:\.\d{1,9})?")
_CLOCK = re.compile(_STAMP)


def layouts_in(text: str) -> Iterator[list[Opening]]:
    """The openings by each layout in turn, the most particular first."""
    yield _in_columns(text)
    for layout in _LAYOUTS if re.search(r"\d:\d\d", text) else ():
        matches = (match for match in layout.finditer(text) if is_name(match["name"], is_typed=True))
        yield _listed(Opening(*match.span(), match["name"].strip(), match["stamp"]) for match in matches)
    yield _listed(_inline(text, with_names=True))
    yield _listed(_inline(text, with_names=False))


def _listed(openings: Iterator[Opening]) -> list[Opening]:
    found = list(islice(openings, MAX_CUES + 1))
    check_cues(len(found))
    return found


def _inline(text: str, *, with_names: bool) -> Iterator[Opening]:
    for match in _INLINE.finditer(text):
        name, stamp = match["name"], match["stamp"]
        if with_names and name and is_name(name, is_typed=bool(stamp)):
            yield Opening(*match.span(), name.strip(), stamp)
        elif stamp:
            yield Opening(match.start(), match.end("timed"), None, stamp)


def _in_columns(text: str) -> list[Opening]:
    """Rows of tab-separated fields that end in what is said, after a name and times in any order."""
    if "\t" not in text:
        return []
    rows = [(start, text[start:end].split("\t")) for start, end in lines_in(text, 0, len(text))]
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    width = max(widths, key=widths.__getitem__, default=0)
    rows = [row for row in rows if len(row[1]) == width]
    if not 2 <= width <= 6 or len(rows) < 2:
        return []
    columns = [[cells[at].strip() for _, cells in rows] for at in range(width - 1)]
    # Whisper counts in milliseconds.
    scale = 1000 if [column[0] for column in columns] == ["start", "end"] else 1
    clocks = [column for column in columns if all(map(_CLOCK.fullmatch, column[1:]))]
    numbers = [column for column in columns if all(map(_NUMBER.fullmatch, column[1:]))]
    times = clocks or [column for column in numbers if scale > 1 or any("." in cell for cell in column)]
    names = [column for column in columns if column not in clocks and column not in numbers]
    if len(names) > 1 or not all(
        is_name(name, is_typed=True) for column in names for name in column[1:] if name
    ):
        return []
    openings = []
    for at, (start, cells) in enumerate(rows):
        end = start + sum(map(len, cells[:-1])) + width - 1
        stamp = _stamp(times[0][at], scale) if times else None
        name = names[0][at].rstrip(": ") if names else ""
        if not at and (
            (times and not stamp) or (names and names[0].count(names[0][0]) == 1 and " " not in cells[-1])
        ):
            # The header, which says nothing.
            openings.append(Opening(start, end + len(cells[-1]), None, None))
        else:
            openings.append(Opening(start, end, name or None, stamp))
    return _listed(iter(openings))


def _stamp(cell: str, scale: int) -> str | None:
    if clock := _CLOCK.fullmatch(cell):
        return clock["stamp"]
    return str(float(cell) / scale) if _NUMBER.fullmatch(cell) else None
