"""What every layout of a transcript comes down to: who says which lines of the text, and when."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.sentences import Span
from nestsum.reading.limits import MAX_CUES, check_count

NAME = r"[^\W\d_][^:：\t\n]{0,59}?"
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_LINE_ENDS = re.compile("[\r\v\f\x85\u2028\u2029]")
_SPACES = re.compile("[\ufeff\xa0\u202f\u200e\u200f]")
# As in "Ann Lee (she/her)" and "Ann Lee - Head of sales".
_ROLE = re.compile(r" ?\([^()]*\)| [|–—-] .*")
_NOT_IN_A_NAME = re.compile(r"[!?;=<>{}\[\]\"“”*。，]|\w{5}\.(?: |$)|,$|\b(?:19|20)\d\d\b")
_LABELS = EVERY_LANGUAGE.words("speech.labels")
_PARTICLES = EVERY_LANGUAGE.words("sentences.in_names") | EVERY_LANGUAGE.words("bylines.particles")


@dataclass(slots=True)
class Cue:
    """`text[start:end]`, of which only the `lines` are speech."""

    start: int
    end: int
    lines: list[Span]
    speaker: str | None = None
    time: float | None = None
    until: float | None = None
    """When a subtitle leaves the screen. Only subtitles have this, and only they have tags."""
    is_new: bool = False
    """Whether it opens a paragraph, whoever spoke before."""
    reason: Reason = Reason.CUE
    """For what is not in its `lines`."""


class Opening(NamedTuple):
    """The name or the time that a turn opens with."""

    start: int
    end: int
    name: str | None
    stamp: str | None


def levelled(text: str) -> str:
    """With one kind of line end and of space, and the same offsets."""
    return _SPACES.sub(" ", _LINE_ENDS.sub("\n", text.replace("\r\n", " \n")))


def lines_in(text: str, start: int, end: int) -> Iterator[Span]:
    return (line.span() for line in _LINE.finditer(text, start, end))


def follows_blank(text: str, position: int) -> bool:
    before = text[max(0, position - 200) : position]
    return before[len(before.rstrip()) :].count("\n") > 1 or not before.strip()


def check_cues(count: int) -> None:
    check_count(count, MAX_CUES, "cues or turns")


def seconds(stamp: str) -> float:
    """Of "1:02:03.5", "02:03,500", "123.5" or "2:03 PM"."""
    digits = stamp.upper().rstrip(" APM")
    parts = [float(part) for part in digits.replace(",", ".").split(":")]
    if digits != stamp:
        parts = [parts[0] % 12 + 12 * ("P" in stamp.upper()), *parts[1:], 0][:3]
    return round(sum(part * 60**power for power, part in enumerate(reversed(parts))), 3)


def is_label(name: str) -> bool:
    """As "Note" and "Step 2" are."""
    return all(word in _LABELS for word in re.findall(r"[^\W\d_]+", name.lower()))


def is_name(name: str, *, is_typed: bool = False) -> bool:
    """A name that people typed into a meeting program for themselves may be in lower case."""
    words = _ROLE.sub("", name).split()
    if not 0 < len(words) <= 6 or _NOT_IN_A_NAME.search(" ".join(words)) or is_label(name):
        return False
    is_capitalised = all(not word[0].islower() or word in _PARTICLES for word in words)
    return (is_capitalised and not words[0][0].islower()) or (is_typed and len(words) <= 3)
