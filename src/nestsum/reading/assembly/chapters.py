"""Makes a long document's outline usable: titles in place of labels, and each passage once."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.words import split_words
from nestsum.reading.assembly.pieces import Piece
from nestsum.reading.blocks import Kind

_NUMBER = re.compile(r"\W?(?:\d{1,3}|[IVXLC]{1,8})\W?")
_CHAPTER = re.compile(
    rf"(?i:{EVERY_LANGUAGE.pattern('divisions.chapter')})\s+"
    rf"(?:\d{{1,3}}|[IVXLC]{{1,8}}|[A-Z]|(?i:{EVERY_LANGUAGE.pattern('divisions.number')}))[.:]?"
)
_CALLOUT = re.compile(rf"{EVERY_LANGUAGE.pattern('divisions.callout')} ?[:：]\s*", re.IGNORECASE)
_DATE = re.compile(r"(?:\w{3,12}:? )?(?:\d{1,2}\w{0,2}\.? \w{3,10}|\w{3,10}\.? \d{1,2}\w{0,2}),? \d{4}")
_SHORTEST_REPEAT = 1000
"""In characters. A refrain, or a warning that each section gives again, is shorter."""
_MOST_COVER_LINES = 6
_NO_CONTENT = (None, Reason.FURNITURE, Reason.FRONT_MATTER, Reason.LABEL, Reason.CONTENTS, Reason.REPEAT)


def mend_headings(pieces: Sequence[Piece]) -> None:
    """Leave out a "Note:", and among headings with no text between them, cover lines and bare numbers."""
    for piece in pieces:
        if piece.reason is None and piece.block.kind is Kind.HEADING and _CALLOUT.fullmatch(piece.block.text):
            piece.reason = Reason.LABEL
    flowing = [piece for piece in pieces if piece.reason is None and piece.block.kind is not Kind.TITLE]
    # A heading over a table or a figure is not empty.
    filled = {id(one) for one, after in pairwise(pieces) if after.reason not in _NO_CONTENT}
    stacks = groupby(flowing, lambda piece: piece.block.kind is Kind.HEADING)
    for position, (is_heading, group) in enumerate(stacks):
        stack = list(group) if is_heading else []
        for index, piece in enumerate(stack[:-1]):
            if id(piece) not in filled:
                _mend(piece, stack[index + 1 : index + _MOST_COVER_LINES], is_cover=position == 0)
    _lift_titles([piece for piece in flowing if piece.reason is None])


def _lift_titles(flowing: Sequence[Piece]) -> None:
    """A label with only one heading directly under it has that heading for its title."""
    headings = [(at, piece) for at, piece in enumerate(flowing) if piece.block.kind is Kind.HEADING]
    for position, (at, piece) in enumerate(headings):
        label = piece.block
        if piece.reason or not (_NUMBER.fullmatch(label.text) or _CHAPTER.fullmatch(label.text)):
            continue
        end = position + 1
        while end < len(headings) and headings[end][1].block.level > label.level:
            end += 1
        if end == position + 1:
            continue
        (title_at, child), *others = headings[position + 1 : end]
        title = child.block
        if any(other.block.level <= title.level for _, other in others) or _NUMBER.fullmatch(title.text):
            continue
        if _NUMBER.fullmatch(label.text):
            # An anthology's note may stand between a piece's number and its title.
            piece.block, child.block, child.reason = replace(title, level=label.level), label, Reason.LABEL
            piece.start, child.start = child.start, piece.start
        elif title_at == at + 1:
            piece.block, child.reason = replace(label, text=f"{label.text} {title.text}"), Reason.REPEAT


def _mend(piece: Piece, following: Sequence[Piece], *, is_cover: bool) -> None:
    block, title = piece.block, following[0].block
    text, words = " ".join(block.text.split()), split_words(block.text)
    if is_cover and _DATE.fullmatch(text):
        piece.reason = Reason.FRONT_MATTER
    elif any(_is_within(words, other.block.text) and other.block.level <= block.level for other in following):
        piece.reason = Reason.REPEAT
    elif _NUMBER.fullmatch(text) and title.level == block.level and not _NUMBER.fullmatch(title.text):
        piece.reason = Reason.LABEL
    elif _CHAPTER.fullmatch(text) and title.level == block.level and not _CHAPTER.match(title.text):
        piece.reason = Reason.REPEAT
        following[0].block = replace(title, text=f"{text} {title.text}", locate=None)


def _is_within(words: list[str], heading: str) -> bool:
    is_telling = len(words) > 1 or (bool(words) and _CHAPTER.match(heading) is not None)
    return is_telling and f" {' '.join(words)} " in f" {' '.join(split_words(heading))} "


def mark_repeats(pieces: Sequence[Piece]) -> None:
    """Leave out a long passage that the document has already given word for word."""
    seen: set[str] = set()
    run: list[Piece] = []
    for piece in pieces:
        kind, text = piece.block.kind, piece.block.text
        if piece.reason or piece.is_cell or kind is Kind.TITLE:
            continue
        text = " ".join(text.split()) if "\n" in text or "\r" in text or "  " in text else text
        if text in seen or (run and kind is Kind.HEADING):
            run.append(piece)
        elif run:
            _end_run(run, is_last=False)
            run = []
        seen.add(text)
    _end_run(run, is_last=True)


def _end_run(run: list[Piece], *, is_last: bool) -> None:
    # The last headings stand over the new text that follows.
    while run and not is_last and run[-1].block.kind is Kind.HEADING:
        run.pop()
    texts = {piece.block.text for piece in run if piece.block.kind is Kind.PARAGRAPH}
    if len(texts) > 1 and sum(map(len, texts)) >= _SHORTEST_REPEAT:
        for piece in run:
            piece.reason = Reason.REPEAT
