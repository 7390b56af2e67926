"""Text in cues with a start and an end: WebVTT, SRT, SBV, and what Teams, Zoom, Webex and Whisper write."""

import re
from collections import Counter
from html import unescape
from itertools import islice, pairwise

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.sentences import Span
from nestsum.reading.formats.transcript.utterances import (
    NAME,
    Cue,
    check_cues,
    follows_blank,
    is_name,
    lines_in,
    seconds,
)
from nestsum.reading.limits import MAX_CUES

TAG = r"</?(?:[cibuv]|font|lang|ruby)(?:[. ][^<>\n]{0,200})?>|<\d[\d:.]{6,14}>|\{\\[^{}\n]{1,200}\}"
_TIME = r"\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,7})?"
_TIMING = re.compile(
    rf"^ *+\[?({_TIME})(?: *(?:-->|—>|–>|->) *|,(?=\d+:\d\d:\d\d\.))({_TIME})\]?"
    r"(?:[ \t]+(?:align|line|position|region|size|vertical|[XY][12]):\S+)*",
    re.M,
)
_HEADER = re.compile(r"\s*WEBVTT\b")
_NOT_A_CUE = re.compile(r"\n *\n(?:(NOTE)(?=\s)|(?:STYLE|REGION) *\n)")
_TAG = re.compile(TAG)
_VOICE = re.compile(r"(?:- ?)?<v(?:\.[^\s<>]{1,60})? ([^<>\n]{1,200})>")
_WEBEX = re.compile(r'\d+ "([^"\n]{1,80})"')
_CHANGE = re.compile(r"(?:>>+|(?:&gt;){2,}) ?|[-–‐](?![\d-]) ?")
_NAMED = re.compile(rf"(?:\[({NAME})\]|({NAME}))(?::(?: +|$)|：)")
_SOUND = re.compile(r"\[[^\[\]]{1,60}\]|\([^().]{1,40}\)|[♪♫ ]*")
_LINES_A_CUE = 8


def subtitle_cues(text: str) -> list[Cue]:
    """Empty unless cues make up the text, so that a manual may quote a few."""
    timings = list(islice(_TIMING.finditer(text), MAX_CUES + 1))
    check_cues(len(timings))
    header = _HEADER.match(text)
    if not header and not _make_up_text(text, timings):
        return []
    starts = _starts(text, timings, is_webvtt=bool(header))
    cues = [Cue(0, starts[0], [], reason=Reason.FRONT_MATTER)] if header else []
    for timing, (start, end) in zip(timings, pairwise(starts), strict=True):
        other = _NOT_A_CUE.search(text, timing.end(), end) if header else None
        until = other.start() if other else end
        webex = _WEBEX.match(text, start)
        lines = list(lines_in(text, timing.end(), until))
        cues.append(
            Cue(start, until, lines, webex[1] if webex else None, seconds(timing[1]), seconds(timing[2]))
        )
        if other:
            cues.append(Cue(until, end, [], reason=Reason.COMMENT if other[1] else Reason.CODE))
    _drop_rolled_lines(text, cues)
    _take_name_lines(text, cues, is_teams=any(re.match(r"\d:\d:\d", timing[1]) for timing in timings))
    return _by_speaker(text, cues)


def _make_up_text(text: str, timings: list[re.Match[str]]) -> bool:
    if not timings:
        return False
    before = text[: timings[0].start()].strip()
    if len(timings) == 1:
        return before in ("", "1")
    lines = sum(1 for _ in lines_in(text, 0, len(text)))
    around = len(before) + max(0, len(text) - timings[-1].end() - 500)
    return lines <= _LINES_A_CUE * len(timings) and (len(before) < 10 or 2 * around < len(text))


def _starts(text: str, timings: list[re.Match[str]], *, is_webvtt: bool) -> list[int]:
    """Where each cue starts, with the identifier above its timing, and then the end of the text."""
    above: list[Span] = []
    for start, timing in zip([0, *(timing.end() for timing in timings)], timings, strict=False):
        above.append([(start, start), *lines_in(text, start, timing.start())][-1])
    is_numbered = 2 * sum(text[start:end].isdigit() for start, end in above) > len(above)
    starts = []
    for (start, end), timing in zip(above, timings, strict=True):
        line = text[start:end]
        is_attached = follows_blank(text, start) and not follows_blank(text, timing.start())
        is_id = is_attached and (not is_stopped(line) if is_webvtt else " " not in line and "/" in line)
        starts.append(start if is_id or (is_numbered and line.isdigit()) else timing.start())
    return [*starts, len(text)]


def _drop_rolled_lines(text: str, cues: list[Cue]) -> None:
    """Live and automatic captions scroll, so each cue shows the last one's lines again."""
    shown = [[_TAG.sub("", text[start:end]).strip() for start, end in cue.lines] for cue in cues]
    again = [
        max((size for size in (1, 2, 3) if lines[:size] == before[-size:] and len(lines) >= size), default=0)
        for before, lines in pairwise(shown)
    ]
    if 2 * sum(map(bool, again)) >= len(again) > 1:
        for cue, count in zip(cues[1:], again, strict=True):
            del cue.lines[:count]


def _take_name_lines(text: str, cues: list[Cue], *, is_teams: bool) -> None:
    """Teams puts the speaker on a line of their own."""
    firsts = [(cue, text[slice(*cue.lines[0])]) for cue in cues if len(cue.lines) > 1]
    named = [(cue, name) for cue, name in firsts if is_name(name, is_typed=is_teams) and ":" not in name]
    if 2 * len(named) > len(cues) and (is_teams or 3 * len({name for _, name in named}) <= 2 * len(named)):
        for cue, name in named:
            cue.speaker = name
            del cue.lines[0]


def _by_speaker(text: str, cues: list[Cue]) -> list[Cue]:
    """The cues without voice tags, names and sounds, each cut in two where another speaker comes in."""
    names = Counter(one for cue in cues for line in cue.lines[:1] if (one := _name_at(text, *line)[0]))
    # Zoom names the speaker in every cue.
    is_usual = 2 * names.total() > len(cues)
    found: list[Cue] = []
    speaker: str | None = None
    for cue in cues:
        lines, cue.lines = cue.lines, []
        cue.speaker = cue.speaker or speaker
        found.append(cue)
        for start, end in lines:
            first, name = start, None
            if voice := _VOICE.match(text, start, end):
                name, start = unescape(voice[1]).strip(), voice.end()
            elif change := _CHANGE.match(text, start, end):
                start = change.end()
            typed, after = _name_at(text, start, end)
            is_likely = (is_usual and not cue.lines) or names[typed] > 1 or typed.isupper() or start > first
            if not voice and is_likely and is_name(typed, is_typed=is_usual and not cue.lines):
                name, start = typed, after
            if start > first:
                if cue.lines:
                    found.append(cue := Cue(first, cue.end, [], None, cue.time, cue.until))
                    found[-2].end = first
                cue.speaker, cue.is_new = name, name is None
                # A name holds until the next, but a voice tag only for its cue.
                speaker = None if voice else name
            if not _SOUND.fullmatch(_TAG.sub("", text[start:end]).strip()):
                cue.lines += lines_in(text, start, end)
    return found


def _name_at(text: str, start: int, end: int) -> tuple[str, int]:
    named = _NAMED.match(text, start, end)
    return ((named[1] or named[2]).strip(), named.end()) if named else ("", start)
