"""Removes what belongs to the page rather than to the text: running heads, page numbers and contents."""

import re
from collections import defaultdict
from itertools import groupby, pairwise

from nestsum.document import Reason
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.layout.norms import Norms
from nestsum.reading.formats.pdf.page_parts import Line, Page
from nestsum.reading.formats.pdf.patterns import ends_sentence, is_prose, key
from nestsum.reading.heading_names import Name

_FOLIO = re.compile(r"(?i)[-–—\s]*(?:page\s)?(?:\w?\d{1,5}|[ivxl]{1,6})(?:\s?(?:of|/)\s?\d+)?[-–—\s]*")
# A typed rule, or a logo.
_ORNAMENT = re.compile(r"[._·=\s–—-]{12,}|[\ufffd\s]+")
_LEADER = re.compile(r"(?:[.·…_]\s?){4}\s*(?:\w?[\d–-]{1,7}|[ivxl]+)$")
_LAST_NUMBER = re.compile(r"[^\W\d][^ \d]{0,2}(?: |(?=\d+-))(?:(\d{1,2})-)?(\d{1,4})$")
_LOCATOR_ENDS = "0123456789ivxl–-"
_LOCATOR = re.compile(r" (?:\d{1,4}|[ivxl]{1,6})")


def _margin_lines(page: Page, norms: Norms) -> list[Line]:
    """The lines near the top or bottom edge that a gap parts from the text."""
    found: list[Line] = []
    for lines in (page.lines, page.lines[::-1]):
        outer: list[Line] = []
        for line in lines:
            if outer and abs(line.y - outer[-1].y) > 1.25 * min(norms.leading, 1.3 * norms.style.size):
                found += outer
                outer = []
            if 0.17 < line.y / page.height < 0.83:
                break
            outer.append(line)
        else:
            found += outer
    return found


def _at_edge(line: Line, page: Page, norms: Norms) -> bool:
    """Such as the date and address that a browser prints, which on a single page cannot recur."""
    outside = not 0.035 < line.y / page.height < 0.965
    return outside and line.style.size < 9 and not norms.is_body(line.style)


def remove_running_heads(pages: list[Page], norms: Norms) -> None:
    """Text that recurs at one height in the margins, and all else at a height where most pages have some."""
    margins = [line for page in pages for line in _margin_lines(page, norms)]
    places: dict[tuple[str, int], set[int]] = defaultdict(set)
    patterns = {}
    for line in margins:
        # "Chapter 2" heads its page just as "Chapter 1" did, so in large type the numbers count.
        label = line.style.size > 1.15 * norms.style.size and line.text.count(" ") < 2
        patterns[line] = line.text if label else "".join(filter(str.isalpha, line.text))
        places[patterns[line], round(line.y / 4)].add(line.page)

    def recurs(line: Line) -> bool:
        height = round(line.y / 4)
        count = sum(len(places.get((patterns[line], height + step), ())) for step in (-1, 0, 1))
        if norms.is_body(line.style) and (ends_sentence(line.text) or norms.fills_column(line)):
            return count > max(1, len(pages) / 3) and height not in text_heights
        # A heading, too, may happen to open several pages.
        like_heading = line.style.size > (0.98 if line.style.bold else 1.02) * norms.style.size
        return count > max(1, len(pages) / 4 if like_heading else 0)

    inner = set(margins)
    margin_heights = {height for _, height in places}
    text_heights = {
        height
        for page in pages
        for line in page.lines
        if (height := round(line.y / 4)) in margin_heights and line not in inner and norms.fills_column(line)
    }
    furniture = {line for line in inner if recurs(line) or _FOLIO.fullmatch(line.text)}
    furniture.update(
        line for page in pages for line in page.lines if line in inner and _at_edge(line, page, norms)
    )
    heights: dict[int, set[int]] = defaultdict(set)
    for line in inner:
        ends = line.text.split()
        if line in furniture or (line.gaps and (ends[0].isdigit() or ends[-1].isdigit())):
            heights[round(line.y / 4)].add(line.page)
    usual = {
        height for height, where in heights.items() if len(where) > max(2, len(pages) / 4)
    } - text_heights
    furniture.update(
        line for line in inner if round(line.y / 4) in usual and line.style.size < 1.15 * norms.style.size
    )
    furniture.update(line for page in pages for line in page.lines if _ORNAMENT.fullmatch(line.text))
    for page in pages:
        page.omit(furniture, Reason.FURNITURE)


def _is_entry(line: Line) -> bool:
    return bool(
        _LEADER.search(line.text[-30:]) or (line.gaps and _LOCATOR.fullmatch(line.text, line.gaps[-1]))
    )


def _names_contents(line: Line) -> bool:
    return len(line.text) < 45 and line.text[0].isupper() and keywords.name(line.text) is Name.CONTENTS


def _counting_up(lines: list[Line]) -> list[Line]:
    """Runs of lines that end in rising numbers: contents that have neither a title nor leaders."""
    found: list[Line] = []
    numbered = [
        (line, _LAST_NUMBER.search(line.text[-14:]) if line.text[-1].isdigit() else None) for line in lines
    ]
    for _, group in groupby(numbered, key=lambda pair: pair[1] is not None):
        run = [(line, (int(match[1] or 0), int(match[2]))) for line, match in group if match]
        rising = sum(a[1] <= b[1] for a, b in pairwise(run))
        if rising >= max(5, 0.9 * len(run) - 1) and len({key(line.text) for line, _ in run}) > 4:
            found += (line for line, _ in run)
    return found


def _whole_list(lines: list[Line], entries: list[Line], norms: Norms) -> set[Line]:
    """The entries and, in a long list, the wrapped titles and chapter names among them."""
    listed = set(entries)
    top, bottom = min(line.y for line in entries), max(line.y for line in entries)
    left, right = min(line.left for line in entries) - 20, max(line.right for line in entries)
    among = [line for line in lines if top <= line.y <= bottom and left < line.left < right]
    if len(listed) > 0.3 * len(among):
        listed.update(line for line in among if not (norms.fills_column(line) and is_prose(line.text)))
    return listed


def remove_contents(pages: list[Page], norms: Norms) -> None:
    """Tables of contents and indexes: runs of lines that end in page numbers, or the list under the name."""
    continues = False
    for page in pages:
        lines = page.lines
        start = next((index for index, line in enumerate(lines) if _names_contents(line)), None)
        if continues and start is None and sum(map(_is_entry, lines)) > 0.3 * len(lines):
            start = 0
        entries = [
            line for line in lines if line.text[-1] in _LOCATOR_ENDS and _LEADER.search(line.text[-30:])
        ] + _counting_up(lines)
        if start is not None:
            entries += _listed(lines[start:], norms)
        continues = len(entries) > 2 and lines[-1] in entries
        if len(entries) > 2:
            page.omit(_whole_list(lines, entries, norms), Reason.CONTENTS)


def _listed(lines: list[Line], norms: Norms) -> list[Line]:
    """The lines from a title such as "Contents" down to where the text resumes."""
    column = norms.column_of(lines[0])
    lines = [line for line in lines if not column or (line.left < column.right and line.right > column.left)]
    for index, line in enumerate(lines):
        running = ends_sentence(line.text) or (norms.fills_column(line) and line.text[0].islower())
        if index and running and not _is_entry(line) and not any(map(_is_entry, lines[index : index + 3])):
            numbered = [i for i in range(index) if _is_entry(lines[i])]
            return lines[: numbered[-1] + 1 if numbered else max(index - 2, 0)]
    return lines
