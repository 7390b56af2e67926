"""Decides whether lines that open with names or times are a transcript's turns, and where each turn ends.

Forms, logs, agendas, FAQs and plays have such lines too, so it takes evidence of people talking.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import pairwise

from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.words import count_words
from nestsum.reading.formats.transcript.layouts import layouts_in
from nestsum.reading.formats.transcript.utterances import (
    NAME,
    Cue,
    Opening,
    follows_blank,
    is_label,
    lines_in,
    seconds,
)
from nestsum.reading.prose import reads_as_prose

_PLAY = re.compile(rf"^[ \t]*+(?:{EVERY_LANGUAGE.pattern('speech.play')})", re.M)
_PERSONAL = re.compile(rf"[?？]|{EVERY_LANGUAGE.pattern('speech.personal')}", re.I)
_FIELD = re.compile(rf"({NAME})(?::\s|：)")
_ITEM = re.compile(r"[-•*] |\d{1,2}[.)] ")
_CLOCK_TIME = re.compile(r"\d ?[AaPp][Mm]\b|^\s*\[\D.*\] [\d:]{8}|:\d\d\s+From ")
_LONGEST_ASIDE = 1500
"""In characters: a preamble or one turn may be longer only in a long text."""
_LATEST_START = 120
_WORDS_A_SECOND = 0.8, 7


def find_openings(text: str) -> list[Opening]:
    """Empty if the text is no transcript."""
    best: list[Opening] = []
    for openings in layouts_in(text):
        # A date with its time of day may stand above the first turn.
        first, second = (opening.stamp for opening in openings[:2]) if len(openings) > 2 else (None, None)
        openings = openings[1:] if first and second and seconds(first) > seconds(second) + 60 else openings
        # A more general layout also finds a particular one's times.
        if len(openings) > max(1, 2 * len(best)) and _is_transcript(text, openings):
            best = openings
    return best


def _is_transcript(text: str, openings: list[Opening]) -> bool:
    ends = [*(opening.start for opening in openings[1:]), len(text)]
    said = [text[opening.end : end].strip() for opening, end in zip(openings, ends, strict=True)]
    if max(openings[0].start, *map(len, said)) > max(_LONGEST_ASIDE, len(text) / 2):
        return False
    said = [" ".join(turn.split()) for turn in said]
    if _has_fields(openings, said):
        return False
    said = list(filter(None, said))
    stopped = sum(map(is_stopped, said)) / max(len(said), 1)
    if 3 * sum(is_stopped(turn) or reads_as_prose(turn) for turn in said) < max(len(said), 1):
        return False
    names = [opening.name for opening in openings if opening.name]
    stamps = [opening.stamp for opening in openings if opening.stamp]
    counts = Counter(names)
    recur = sum(count for count in counts.values() if count > 1) >= 0.6 * len(names) > 0
    is_talk = 6 * sum(_PERSONAL.search(turn) is not None for turn in said) >= len(said)
    if 2 * len(stamps) < len(openings):
        return recur and _take_turns(text, openings, names, is_talk=is_talk)
    times = list(map(seconds, stamps))
    is_timetable = times[0] > 0 and all(re.fullmatch(r"\d+:\d[05]\D*", stamp) for stamp in stamps)
    if is_timetable or 5 * sum(before > after for before, after in pairwise(times)) > len(times):
        return False
    if recur and 2 * len(names) > len(openings):
        return is_talk or stopped >= 0.5
    if names and not (2 * len(names) > len(openings) and len(names) <= 6):
        # Names that never come back are the first words of what is said.
        return False
    rate = sum(map(count_words, said[:-1])) / max(times[-1] - times[0], 0.1)
    is_spoken = _WORDS_A_SECOND[0] <= rate <= _WORDS_A_SECOND[1] and (len(stamps) > 2 or stopped >= 0.5)
    return times[0] <= _LATEST_START and (is_spoken or (stopped >= 0.5 and stamps[0].count(":") == 2))


def _has_fields(openings: list[Opening], said: list[str]) -> bool:
    """Whether a frequent name only ever has values after it, as "Files: src/*" has."""
    turns: defaultdict[str, list[str]] = defaultdict(list)
    for opening, turn in zip(openings, said, strict=True):
        if opening.name and turn:
            turns[opening.name].append(turn)
    frequent = (own for own in turns.values() if len(own) >= max(2, len(openings) / 7))
    return any(
        not any(is_stopped(x) or reads_as_prose(x) or _PERSONAL.search(x) for x in own) for own in frequent
    )


def _take_turns(text: str, openings: list[Opening], names: Sequence[str], *, is_talk: bool) -> bool:
    """For turns with no times."""
    if sum(before != after for before, after in pairwise(names)) < 2 or _PLAY.search(text):
        return False
    starts = {next(lines_in(text, opening.start, opening.end))[0] for opening in openings}
    lines = pairwise(lines_in(text, openings[0].start, len(text)))
    others = sum(
        follows_blank(text, start) or bool(_FIELD.match(text, start)) or _is_new(text, before, start)
        for before, (start, _) in lines
        if start not in starts
    )
    share = len(openings) / (len(openings) + others)
    # Records stand apart, and each opens with the same field.
    leading = Counter(opening.name for opening in openings if follows_blank(text, opening.start))
    if (
        len(set(names)) > 2
        and 1 < leading.total() <= 0.6 * len(names)
        and 2 * max(leading.values()) > leading.total() + 1
    ):
        return False
    if is_talk:
        return share >= 0.4
    # Records give their fields in the same order each time.
    period = len(set(names))
    are_fields = period > 2 and all(name == names[at % period] for at, name in enumerate(names))
    is_tabbed = "\t" in text[openings[-1].start : openings[-1].end]
    return share >= 0.8 and not are_fields and not is_tabbed


def _is_new(text: str, before: tuple[int, int], start: int) -> bool:
    return text[start].isupper() and is_stopped(text[slice(*before)])


def turn_cues(text: str, openings: list[Opening], headings: Container[int]) -> list[Cue]:
    """A cue for each paragraph of each turn. `headings` are the starts of lines that end a turn."""
    if not openings:
        return []
    # Where only a line end parts the turns, a blank line ends what is said.
    is_spaced = 2 * sum(follows_blank(text, opening.start) for opening in openings[1:]) >= len(openings) - 1
    is_named = sum(bool(opening.stamp) for opening in openings) * 2 < len(openings)
    zero = _start_of_meeting(text, openings)
    cues: list[Cue] = []
    time, has_long_turns = None, False
    for opening, end in zip(openings, [*(other.start for other in openings[1:]), len(text)], strict=True):
        time = round(seconds(opening.stamp) - zero, 3) % 86_400 if opening.stamp else time
        cues.append(cue := Cue(opening.start, opening.end, [], opening.name, time, is_new=is_named))
        for start, stop in lines_in(text, opening.end, end):
            is_apart = follows_blank(text, start)
            if cue.lines or (is_named and is_apart):
                field = _FIELD.match(text, start, stop)
                is_over = not is_spaced or (is_named and end == len(text) and not has_long_turns)
                if (is_apart and (is_over or text.rfind("\n", 0, start) + 1 in headings)) or (
                    is_named and field and is_label(field[1])
                ):
                    break
                if is_apart or _ITEM.match(text, start):
                    cues.append(cue := Cue(start, stop, [], opening.name, time, is_new=True))
                    has_long_turns |= is_apart
            item = _ITEM.match(text, start, stop)
            cue.lines += lines_in(text, item.end() if item else start, stop)
            cue.end = stop
    return cues


def _start_of_meeting(text: str, openings: list[Opening]) -> float:
    """Zoom's captions and chats give the time of day."""
    first = next((opening for opening in openings if opening.stamp), None)
    is_clock = first and _CLOCK_TIME.search(text[first.start : first.end])
    start = seconds(first.stamp) if first and first.stamp and is_clock else 0
    return start if start >= 3600 else 0
