"""Who speaks, and in what turns."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nestsum.document import Document, Paragraph, Sentence
from nestsum.features.columns import Named
from nestsum.support.arrays import Array, log_scaled, run_positions

_NAMED_TURN = re.compile(r"([^\W\d_][^:：!?]{0,79}?)(?:: |：)(?=\S)")
_FEWEST_TURNS = 4
_NAMES = (
    *("has_speakers", "speaker_count", "speaker_share", "is_first_speaker", "from_turn_start"),
    *("to_turn_end", "turn_length", "answers_question", "turns_nearby"),
)
_NEARBY = 10


def with_speakers(document: Document) -> Document:
    """The document as a transcript's reader gives it, if its paragraphs are turns that open with "Name: ".

    Only the sentences' `text` and `speaker` change.
    """
    openings = [paragraph[0] for section in document.sections for paragraph in section.paragraphs]
    names = [match[1] for opening in openings if (match := _NAMED_TURN.match(opening.text))]
    # Speakers come back, and the labels of a form or a glossary do not.
    are_turns = len(names) >= max(_FEWEST_TURNS, 0.6 * len(openings), 2 * len(set(names)))
    if not are_turns or any(opening.speaker for opening in openings):
        return document
    speaker = None

    def spoken(paragraph: Paragraph) -> Paragraph:
        nonlocal speaker
        first, *rest = paragraph
        if match := _NAMED_TURN.match(first.text):
            speaker, first = match[1], replace(first, text=first.text[match.end() :])
        return tuple(replace(sentence, speaker=speaker) for sentence in (first, *rest))

    sections = (replace(one, paragraphs=tuple(map(spoken, one.paragraphs))) for one in document.sections)
    return replace(document, sections=tuple(sections))


def speech_columns(sentences: Sequence[Sentence], lengths: Array) -> Named:
    """All are 0 unless two people speak. A turn is a run of one speaker's sentences."""
    numbers: dict[str | None, int] = {}
    speaker = np.array([numbers.setdefault(sentence.speaker, len(numbers)) for sentence in sentences])
    if len(numbers.keys() - {None}) < 2:
        return dict.fromkeys(_NAMES, 0.0)
    turn = np.cumsum(np.diff(speaker, prepend=speaker[0]) != 0)
    position, size = run_positions(turn)
    asks = np.bincount(
        turn, [sentence.text.endswith(("?", "？")) for sentence in sentences] * (size - position <= 2)
    )
    place = np.arange(len(turn))
    changes = turn[np.minimum(place + _NEARBY, place[-1])] - turn[np.maximum(place - _NEARBY, 0)]
    values = (
        1.0,
        log_scaled(len(numbers), 30),
        2 * np.bincount(speaker, lengths)[speaker] / max(lengths.sum(), 1),
        speaker == 0,
        log_scaled(position, 50),
        log_scaled(size - 1 - position, 50),
        log_scaled(np.bincount(turn, lengths)[turn]),
        (np.append(0, asks)[turn] > 0) & (position < 2),
        changes / _NEARBY,
    )
    return dict(zip(_NAMES, values, strict=True))
