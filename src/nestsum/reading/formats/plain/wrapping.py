"""Groups lines into runs, by deciding which line breaks are only where a line was wrapped."""

import re
from itertools import pairwise
from statistics import median

from nestsum.language.ends import ends_in_abbreviation
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.formats.plain.runs import DIVISION, HASHES, Run, is_title_case, marker_length
from nestsum.reading.formats.plain.text_lines import Line
from nestsum.reading.heading_names import Name, name_of, run_in_name
from nestsum.reading.prose import is_field

_SPEAKER = re.compile(r"[A-Z][\w.'-]{0,20}(?: [A-Z\d][\w.'-]{0,20}){0,2}:\s|\[[A-Z]\w{0,20}\]\s+[A-Z]")
_INNER_STOP = re.compile(r"[.!?] +[A-Z]")
_DANGLING = EVERY_LANGUAGE.words("sentences.dangling")
_OPENERS = EVERY_LANGUAGE.words("sentences.openers")
_USUAL_WIDTH, _WIDEST_WRAP = 68, 160


def group_runs(lines: list[Line]) -> list[Run]:
    wrapping = _Wrapping(lines)
    runs: list[Run] = []
    is_closed = True
    for line in lines:
        if line.is_rule:
            if not is_closed and not line.after_blank and _is_underlined(runs[-1].last, line):
                if len(runs[-1].lines) > 1:
                    runs.append(Run([runs[-1].lines.pop()]))
                runs[-1].underline = line.text[0]
            is_closed = True
        elif not is_closed and wrapping.continues(runs[-1], line):
            runs[-1].lines.append(line)
        else:
            runs.append(Run([line]))
            is_closed = HASHES.match(line.text) is not None
    return runs


def _is_underlined(line: Line, rule: Line) -> bool:
    fits = abs(len(rule.text) - line.width) <= 2
    return not line.is_layout and line.width <= 120 and " " not in rule.text and (fits or not line.is_stopped)


def _last_word(line: Line) -> str:
    return line.text[-12:].split()[-1]


def _first_word(line: Line) -> str:
    return line.text[:30].split()[0]


def _dangles(line: Line) -> bool:
    return line.text[-1] in ",;-‐–—\u00ad(，、" or _last_word(line) in _DANGLING


def _is_named_heading(line: Line) -> bool:
    if line.width >= 60 or line.text[0].islower() or (line.is_stopped and not line.text.isupper()):
        return False
    division = DIVISION.match(line.text)
    return name_of(line.text) is not Name.BODY or (division is not None and division["bare"] is not None)


class _Wrapping:
    """How this text is laid out, measured on the line breaks that surely fall inside sentences."""

    def __init__(self, lines: list[Line]) -> None:
        self.is_shouted = 2 * sum(line.text.isupper() for line in lines) > len(lines)
        widths = [
            line.width
            for line, following in pairwise(lines)
            if not (line.is_stopped or line.is_layout or following.is_field)
            and (following.starts_lower or (self._has_no_case(following) and line.width > 24))
        ]
        self.is_wrapped = len(widths) > len(lines) / 10 and median(widths) < _WIDEST_WRAP
        self.width = median(widths) if self.is_wrapped else _USUAL_WIDTH
        # Blank lines part the paragraphs, if there are enough of them.
        self.is_spaced = sum(line.after_blank for line in lines[1:]) > len(lines) / 16

    def _has_no_case(self, line: Line) -> bool:
        """Whether the first letter says nothing about a sentence's start."""
        letter = line.text[0]
        return letter.isalpha() and (self.is_shouted or letter.upper() == letter.lower())

    def continues(self, run: Run, line: Line) -> bool:
        if line.after_furniture or HASHES.match(line.text) or line.text.startswith(("```", "~~~")):
            return False
        if line.unseen or run.last.unseen or line.is_field:
            return False
        if run.last.is_field and is_field(run.last.text, most_words=3) and not line.starts_lower:
            return False
        if marker_length(line):
            return self._is_false_marker(run, line)
        if run.last.is_layout or line.is_layout:
            return not line.after_blank and self._continues_layout(run, line)
        if len(run.lines) == 1 and _is_named_heading(run.last) and not self._is_full(run.last, line):
            return False
        if line.after_blank:
            return self._continues_over_blank(run, line)
        if run.last.is_stopped:
            return self._continues_after_stop(run, line)
        return line.starts_lower or _dangles(run.last) or self._continues_before_capital(run, line)

    def _is_full(self, previous: Line, line: Line) -> bool:
        """Whether the first word of `line` would hardly have fitted on the line before."""
        word = len(_first_word(line)) if " " in line.text[:30] else 4
        longest = max(2 * self.width, _WIDEST_WRAP)
        return 0.82 * self.width <= previous.width + word and max(previous.width, line.width) <= longest

    def _is_false_marker(self, run: Run, line: Line) -> bool:
        """A dash or a number may also be the next word of a wrapped sentence."""
        previous = run.last
        if run.is_item or line.after_blank or line.indent != previous.indent or line.text[0] in "•◦▪‣●■[":
            return False
        is_open = previous.text[-1] != ":" and (
            not previous.is_stopped or ends_in_abbreviation(previous.text)
        )
        return is_open and self.is_wrapped and self._is_full(previous, line)

    def _continues_layout(self, run: Run, line: Line) -> bool:
        """A line of a paragraph can look like code or a table, as when it starts with "n = 12"."""
        previous = run.last
        if previous.is_layout == line.is_layout:
            return True
        is_open = not previous.is_stopped and (previous.text[-1] != ":" or self.is_spaced)
        is_prose = not run.first.is_layout or line.starts_lower
        return is_open and is_prose and line.indent == previous.indent and self._is_full(previous, line)

    def _continues_over_blank(self, run: Run, line: Line) -> bool:
        """Double spacing, a page that ends in mid-sentence, or a quotation set off inside a sentence."""
        previous = run.last
        if previous.is_stopped or previous.text[-1] == ":" or _is_named_heading(line):
            return False
        is_full = self._is_full(previous, line)
        is_prose = len(run.lines) > 1 or _dangles(previous)
        if line.indent == previous.indent:
            is_cased = not run.first.starts_lower and (
                is_prose or _INNER_STOP.search(previous.text) is not None
            )
            return (is_full or is_cased) if line.starts_lower else (is_full and _dangles(previous))
        if line.indent > previous.indent:
            return line.starts_lower or (is_prose and not run.is_item)
        return line.starts_lower and (is_prose or not is_title_case(previous.text))

    def _continues_after_stop(self, run: Run, line: Line) -> bool:
        previous, is_full = run.last, self._is_full(run.last, line)
        is_citation = re.match(r"\[\d+\]", line.text) and not run.first.text.startswith("[")
        if line.starts_lower or ends_in_abbreviation(previous.text) or (is_citation and self.is_wrapped):
            return True
        if run_in_name(line.text)[0] is not Name.BODY or _SPEAKER.match(line.text):
            return False
        if line.indent > previous.indent:
            return run.is_item or (len(run.lines) == 1 and is_full and self.is_spaced)
        if run.is_item and line.indent <= run.first.indent and not is_full:
            return False
        if not line.is_stopped and line.width < 0.6 * self.width and not _dangles(line):
            return False
        if self.is_wrapped:
            return is_full or self.is_spaced
        # One sentence a line, with blank lines between the paragraphs; or else one paragraph a line.
        is_sentence_a_line = not _INNER_STOP.search(previous.text) and not _INNER_STOP.search(line.text)
        return self.is_spaced and is_sentence_a_line and line.is_stopped

    def _continues_before_capital(self, run: Run, line: Line) -> bool:
        """No stop before the break and a capital after it: a name or a verse, or else a heading or label."""
        previous, is_full = run.last, self._is_full(run.last, line)
        if _is_named_heading(line) or (
            _SPEAKER.match(line.text) and (not is_full or _SPEAKER.match(run.first.text))
        ):
            return False
        is_alone = len(run.lines) == 1
        is_like_heading = is_alone and (previous.text[0].isdigit() or is_title_case(previous.text))
        is_shouted = previous.text.isupper() and line.text.isupper()
        opens = _first_word(line).rstrip(",") in _OPENERS and _first_word(line) != "I"
        is_wrap = self.is_wrapped and not (opens and (is_like_heading or (run.is_item and is_alone)))
        if is_full and (is_wrap or is_shouted or self._has_no_case(line)):
            return True
        if previous.text[-1] == ":":
            return False
        if not is_alone:
            return self.is_spaced and self.is_wrapped
        if run.is_item:
            return line.indent > previous.indent and not is_title_case(previous.text)
        if is_like_heading or len(previous.text.split()) <= 2:
            return False
        is_verse = self.is_wrapped and self.is_spaced and line.indent >= previous.indent > 0
        return is_verse or (line.is_stopped and not opens and previous.width >= 0.9 * line.width)
