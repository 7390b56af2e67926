"""Splits each paragraph into its sentences and the scraps that are not prose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.words import count_words
from nestsum.reading.assembly.builder import Unit
from nestsum.reading.assembly.pieces import Piece
from nestsum.reading.assembly.splitting import split_units
from nestsum.reading.blocks import Kind
from nestsum.reading.heading_names import Name, run_in_name
from nestsum.reading.prose import is_caption, is_field, is_label, why_not_prose
from nestsum.reading.tidying import Tidier

_CAPTIONED = (Reason.FIGURE, Reason.TABLE, Reason.CODE)
_FEWEST_WORDS = 6


@dataclass(slots=True)
class Split:
    sentences: list[Unit] = field(default_factory=list)
    scraps: list[tuple[Unit, Reason]] = field(default_factory=list)
    was_cut: bool = False
    """Whether it had no punctuation to split at."""


def mark_captions(pieces: Sequence[Piece], *, is_paper: bool) -> None:
    for position, piece in enumerate(pieces):
        if piece.block.kind is Kind.PARAGRAPH and piece.reason is None and is_caption(piece.block.text):
            neighbours = pieces[max(0, position - 1) : position + 2]
            is_expected = is_paper or any(other.reason in _CAPTIONED for other in neighbours)
            if is_caption(piece.block.text, is_expected=is_expected):
                piece.reason = Reason.CAPTION


def mark_data_cells(pieces: Sequence[Piece]) -> None:
    """For a paper, whose tables name their variables at length: only a whole sentence there is prose."""
    for piece in pieces:
        if piece.is_cell and not (
            is_stopped(text := piece.block.text) and count_words(text) >= _FEWEST_WORDS
        ):
            piece.reason = Reason.TABLE


def split_pieces(pieces: Sequence[Piece], tidy: Tidier, *, include_matter: bool) -> dict[int, Split]:
    """By position, the paragraphs that are body or abstract, or matter that is asked for."""
    splits = {
        position: _split(piece, tidy)
        for position, piece in enumerate(pieces)
        if piece.block.kind not in (Kind.TITLE, Kind.HEADING)
        and (
            piece.reason is None or (piece.is_matter and (include_matter or piece.reason is Reason.ABSTRACT))
        )
    }
    texts = [unit.text for split in splits.values() for unit in split.sentences]
    has_stops = any(map(is_stopped, texts))
    is_cut = len(texts) > 1 and not all(map(is_field, texts))
    introduced = set(_introduced_lists(pieces))
    for position, split in splits.items():
        if not has_stops:
            split.was_cut |= is_cut
            # With no prose around them, fields are the text, be their values words or numbers.
            if not split.sentences and len(split.scraps) == 1 and is_field(split.scraps[0][0].text):
                split.sentences.append(split.scraps.pop()[0])
        elif len(split.sentences) == 1:
            text = split.sentences[0].text
            if is_label(text) and (position not in introduced or is_field(text)):
                split.scraps.append((split.sentences.pop(), Reason.LABEL))
    return splits


def _introduced_lists(pieces: Sequence[Piece]) -> Iterator[int]:
    """The positions of each lead-in, such as "You will need:", and of its items, however short."""
    lead_in: int | None = None
    for position, piece in enumerate(pieces):
        if piece.block.is_item and lead_in is not None:
            yield from (lead_in, position)
        elif piece.block.kind is not Kind.OMITTED:
            lead_in = position if piece.block.text.rstrip("*_ ").endswith((":", "：")) else None


def _split(piece: Piece, tidy: Tidier) -> Split:
    text, split = piece.block.text, Split()
    name, label_end = run_in_name(text) if piece.reason is Reason.ABSTRACT else (Name.BODY, 0)
    skipped = label_end if name is Name.ABSTRACT else 0
    if skipped:
        split.scraps.append((piece.unit(tidy(text[:skipped]), 0, skipped), Reason.ABSTRACT))
    spans, split.was_cut = split_units(text[skipped:])
    for start, end in spans:
        unit = piece.unit(tidy(text[start + skipped : end + skipped]), start + skipped, end + skipped)
        if reason := why_not_prose(unit.text):
            split.scraps.append((unit, reason))
        else:
            split.sentences.append(unit)
    return split
