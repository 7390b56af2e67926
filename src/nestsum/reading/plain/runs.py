"""Groups lines into runs: a paragraph, a list item, a heading, a piece of a table."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from nestsum.reading.headings import Name, name_of, run_in_name
from nestsum.reading.lexicon import OPENERS, word_set
from nestsum.reading.plain.lines import Line

HASHES = re.compile(r"(#{1,6})[ \t]+(?=\S)")
BULLET = re.compile(
    r"(?:[-*+–>]\s+(?:\[[ xX]\]\s+)?|o {2,}|o (?=[A-Z])|[•◦▪‣·●■]\s*|[(\[]?\d\d?:\d\d(?::\d\d)?[)\]]\s+)(?=\S)"
)
NUMBER = re.compile(
    r"(?:(?:[A-Z]\.)?\d{1,2}(?:\.\d{1,2})+\.?(?=\s+\W?[A-Z])|\d{1,3}[.)]|\(?(?:[a-z]|[ivx]{2,4}|\d{1,2})\))\s+(?=\S)"
)
_SPEAKER = re.compile(r"[A-Z][\w.'-]{0,20}(?: [A-Z\d][\w.'-]{0,20}){0,2}:\s|\[\w{1,20}\]\s+[A-Z]")
_INNER_STOP = re.compile(r"[.!?] +[A-Z]")
_DANGLING = word_set("a an and as at by for from in is of on or that the to was were with")
_USUAL_WIDTH, _WIDEST_WRAP = 68, 160


@dataclass(slots=True)
class Run:
    lines: list[Line]
    underline: str = ""

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def last(self) -> Line:
        return self.lines[-1]

    @property
    def is_layout(self) -> bool:
        return 2 * sum(line.is_layout for line in self.lines) > len(self.lines) - (not self.last.is_stopped)


def group_runs(lines: list[Line]) -> list[Run]:
    joiner = _Joiner(lines)
    runs: list[Run] = []
    is_closed = True
    for line in lines:
        if line.is_rule:
            if not is_closed and not line.after_blank and _is_underlined(runs[-1].last, line):
                if len(runs[-1].lines) > 1:
                    runs.append(Run([runs[-1].lines.pop()]))
                runs[-1].underline = line.text[0]
            is_closed = True
        elif not is_closed and joiner.continues(runs[-1], line):
            runs[-1].lines.append(line)
        else:
            runs.append(Run([line]))
            is_closed = HASHES.match(line.text) is not None
    return runs


def _is_underlined(line: Line, rule: Line) -> bool:
    fits = abs(len(rule.text) - line.width) <= 2
    return not line.is_layout and line.width <= 120 and " " not in rule.text and (fits or not line.is_stopped)


def is_title_case(text: str) -> bool:
    return all(not word[0].islower() for word in text.split() if len(word) > 3) and not text[0].islower()


class _Joiner:
    """Decides whether a line break is only where the line was wrapped."""

    def __init__(self, lines: list[Line]) -> None:
        wrapped = [
            line.width
            for line, following in pairwise(lines)
            if not line.is_stopped and not line.is_layout and following.text[0].islower()
        ]
        self.is_wrapped = len(wrapped) > len(lines) / 10 and median(wrapped) < _WIDEST_WRAP
        self.width = median(wrapped) if self.is_wrapped else _USUAL_WIDTH
        # Blank lines part the paragraphs, if there are enough of them.
        self.is_spaced = sum(line.after_blank for line in lines[1:]) > len(lines) / 12

    def continues(self, run: Run, line: Line) -> bool:
        previous = run.last
        is_full = self._is_full(previous, line)
        is_open = not previous.is_stopped and previous.text[-1] != ":"
        if line.after_furniture or HASHES.match(line.text) or line.text.startswith(("```", "~~~")):
            return False
        if BULLET.match(line.text) or NUMBER.match(line.text):
            # A dash or a number may also be the next word of a wrapped sentence.
            is_item = BULLET.match(run.first.text) or NUMBER.match(run.first.text) or line.text[0] in "•◦▪‣●■"
            is_level = line.indent == previous.indent and not line.after_blank
            return is_open and is_full and is_level and self.is_wrapped and not is_item
        if previous.is_layout or line.is_layout:
            return not line.after_blank and (
                previous.is_layout == line.is_layout or self._is_inside(run, line)
            )
        if line.after_blank:
            # Double spacing, or a page that ends in the middle of a sentence.
            is_cut = line.text[0].islower() or self._dangles(previous)
            return is_open and is_full and is_cut and line.indent <= previous.indent
        if previous.is_stopped:
            return self._continues_after_stop(run, line, is_full)
        if len(run.lines) == 1 and self._is_named_heading(previous) and not line.text[0].islower():
            return False
        if line.text[0].islower() or self._dangles(previous):
            return True
        if _SPEAKER.match(line.text) and (not is_full or _SPEAKER.match(run.first.text)):
            return False
        if len(run.lines) > 1 or is_full:
            return is_full or (is_open and not self._is_named_heading(line))
        return is_open and self._is_first_line(previous, line)

    def _is_full(self, previous: Line, line: Line) -> bool:
        word = len(line.text[:30].split()[0]) if " " in line.text[:30] else 4
        return 0.82 * self.width <= previous.width + word and previous.width <= max(
            2 * self.width, _WIDEST_WRAP
        )

    def _is_inside(self, run: Run, line: Line) -> bool:
        """A line of a paragraph can look like code, as when it starts with "n = 12"."""
        is_prose = not run.first.is_layout and not run.last.is_stopped and run.last.text[-1] != ":"
        return is_prose and line.indent == run.last.indent and self._is_full(run.last, line)

    @staticmethod
    def _dangles(line: Line) -> bool:
        return line.text[-1] in ",;-‐–—\u00ad(，、" or line.text[-8:].split()[-1] in _DANGLING

    @staticmethod
    def _is_named_heading(line: Line) -> bool:
        return line.width < 60 and not line.text[0].islower() and name_of(line.text) is not Name.BODY

    def _continues_after_stop(self, run: Run, line: Line, is_full: bool) -> bool:
        previous = run.last
        if line.text[0].islower() or re.match(r"\[\d+\]", line.text) and not run.first.text.startswith("["):
            return True
        if run_in_name(line.text)[0] is not Name.BODY or self._is_named_heading(line):
            return False
        is_item = BULLET.match(run.first.text) or NUMBER.match(run.first.text)
        if line.indent > previous.indent:
            return bool(is_item) or (len(run.lines) == 1 and is_full and self.is_spaced)
        if (is_item and line.indent <= run.first.indent and not is_full) or _SPEAKER.match(line.text):
            return False
        if not line.is_stopped and line.width < 0.6 * self.width and not self._dangles(line):
            return False
        if self.is_wrapped:
            return is_full or self.is_spaced
        # One sentence a line, with blank lines between the paragraphs; or else one paragraph a line.
        is_cut_at_title = previous.text[-6:].split()[-1] in ("Mr.", "Mrs.", "Ms.", "Dr.", "Prof.", "St.")
        is_sentence_a_line = not _INNER_STOP.search(previous.text) and not _INNER_STOP.search(line.text)
        return is_cut_at_title or (self.is_spaced and is_sentence_a_line and line.is_stopped)

    @staticmethod
    def _is_first_line(previous: Line, line: Line) -> bool:
        """Whether a short line with no stop opens a sentence or a verse, and is no heading or item."""
        if BULLET.match(previous.text) or NUMBER.match(previous.text):
            return line.indent > previous.indent and not is_title_case(previous.text)
        if is_title_case(previous.text) or len(previous.text.split()) <= 3 or not line.is_stopped:
            return False
        return line.text.split()[0] not in OPENERS and previous.width > 0.6 * line.width
