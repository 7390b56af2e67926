"""From any reader's blocks to a Document."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from nestsum.document import Document, Reason
from nestsum.errors import InputError
from nestsum.language.ends import is_stopped
from nestsum.reading.assembly.bibliography import is_reference
from nestsum.reading.assembly.builder import Builder, Unit
from nestsum.reading.assembly.matter import Role, assign_roles
from nestsum.reading.assembly.splitting import UNPUNCTUATED_WARNING, split_units
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.heading_names import Name, run_in_name
from nestsum.reading.limits import MAX_CHARACTERS
from nestsum.reading.prose import is_caption, is_label, is_prose
from nestsum.reading.tidying import Tidier

_SEPARATOR = "\n\n"
_Mark = TypeVar("_Mark")
_APART = (Kind.OMITTED, Kind.ROW)


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"the text is over the limit of {MAX_CHARACTERS:,} characters: split it into parts")


def _laid_out(reading: Reading) -> tuple[str, Sequence[int]]:
    """The document's text, and each block's offset in it."""
    if reading.text is not None:
        return reading.text, reading.starts
    sizes = (0 if block.kind in _APART else len(block.text) + len(_SEPARATOR) for block in reading.blocks)
    starts = list(accumulate(sizes, initial=0))
    check_length(starts[-1])
    return _SEPARATOR.join(block.text for block in reading.blocks if block.kind not in _APART), starts[:-1]


def assemble(reading: Reading, *, id: str, include_matter: bool) -> Document:
    text, starts = _laid_out(reading)
    blocks = reading.blocks
    flowing = iter(assign_roles([block for block in blocks if block.kind not in _APART]))
    roles = [Role.MATTER if block.kind in _APART else next(flowing) for block in blocks]
    tidy = Tidier(text)
    units, unpunctuated = _units(blocks, roles, starts, tidy)
    wanted = set(Role) if include_matter else _wanted_roles(roles, units)
    builder = _build(blocks, roles, units, wanted, tidy)
    _omit_the_rest(builder, blocks, roles, units, starts, wanted, tidy)
    if not builder.count:
        if any(units):
            raise InputError(
                "there is only front or back matter, such as references: "
                "pass --include-matter (include_matter=True) to summarise it"
            )
        raise InputError(
            "there are no sentences, only such things as headings, code or tables: give it prose"
        )
    was_cut = any(roles[index] in wanted for index in unpunctuated)
    document = builder.document(
        text=text,
        id=id,
        title=next((tidy(block.text) for block in blocks if block.kind is Kind.TITLE), ""),
        abstract=[
            tuple(unit.text for unit in paragraph)
            for paragraph, role in zip(units, roles, strict=True)
            if role is Role.ABSTRACT
        ],
        warnings=[*reading.warnings, *([UNPUNCTUATED_WARNING] if was_cut else [])],
    )
    return replace(document, authors=reading.authors, year=reading.year, doi=reading.doi)


def _units(
    blocks: Sequence[Block], roles: Sequence[Role], starts: Sequence[int], tidy: Tidier
) -> tuple[list[list[Unit]], list[int]]:
    """The sentences of each block, and which blocks had no punctuation to split at."""
    units: list[list[Unit]] = [[] for _ in blocks]
    unpunctuated = []
    for index, (block, offset) in enumerate(zip(blocks, starts, strict=True)):
        if block.kind in (Kind.TITLE, Kind.HEADING, *_APART) or is_caption(block.text):
            continue
        name, label_end = run_in_name(block.text) if roles[index] is Role.ABSTRACT else (Name.BODY, 0)
        skipped = label_end if name is Name.ABSTRACT else 0
        spans, was_cut = split_units(block.text[skipped:])
        if was_cut:
            unpunctuated.append(index)
        for start, end in ((start + skipped, end + skipped) for start, end in spans):
            sentence = tidy(block.text[start:end])
            if is_prose(sentence):
                units[index].append(_unit(block, sentence, start, end, offset))
    texts = [unit.text for paragraph in units for unit in paragraph]
    if any(map(is_stopped, texts)):
        units = [[] if len(found) == 1 and is_label(found[0].text) else found for found in units]
    elif len(texts) > 1:
        unpunctuated = list(range(len(blocks)))
    return units, unpunctuated


def _unit(block: Block, text: str, start: int, end: int, offset: int) -> Unit:
    boxes = block.locate(start, end) if block.locate else ()
    page, time = _mark_at(block.pages, start), _mark_at(block.times, start)
    return Unit(text, offset + start, offset + end, page, boxes, block.speaker, time)


def _mark_at(marks: Sequence[tuple[int, _Mark]], offset: int) -> _Mark | None:
    """The page or time in force at an offset."""
    if not marks:
        return None
    return marks[max(0, bisect_right(marks, offset, key=lambda mark: mark[0]) - 1)][1]


def _wanted_roles(roles: Sequence[Role], units: Sequence[list[Unit]]) -> set[Role]:
    """The body; and the abstract too if it is all there is, but for a stray line."""
    body, abstract = (
        [unit for paragraph, role in zip(units, roles, strict=True) if role is wanted for unit in paragraph]
        for wanted in (Role.BODY, Role.ABSTRACT)
    )
    has_body = any(is_stopped(unit.text) for unit in body) or len(body) > len(abstract)
    return {Role.BODY} if has_body else {Role.BODY, Role.ABSTRACT}


def _build(
    blocks: Sequence[Block],
    roles: Sequence[Role],
    units: Sequence[list[Unit]],
    wanted: Collection[Role],
    tidy: Tidier,
) -> Builder:
    builder = Builder()
    top = min((block.level for block in blocks if block.kind is Kind.HEADING), default=1)
    in_abstract = False
    for block, role, paragraph in zip(blocks, roles, units, strict=True):
        if block.kind is Kind.HEADING:
            title = tidy(block.text)
            if role in wanted and title:
                builder.open_section(title, block.level)
                in_abstract = role is Role.ABSTRACT
            elif title:
                builder.close_section(block.level)
        elif role in wanted and paragraph:
            if role is Role.ABSTRACT and not in_abstract:
                builder.open_section("Abstract", top)
            elif role is Role.BODY and in_abstract:
                builder.close_section(top)
            in_abstract = role is Role.ABSTRACT or (in_abstract and role is Role.MATTER)
            builder.add_paragraph(paragraph)
    return builder


def _omit_the_rest(
    builder: Builder,
    blocks: Sequence[Block],
    roles: Sequence[Role],
    units: Sequence[list[Unit]],
    starts: Sequence[int],
    wanted: Collection[Role],
    tidy: Tidier,
) -> None:
    has_body = False
    for block, role, found, offset in zip(blocks, roles, units, starts, strict=True):
        has_body = has_body or (role is Role.BODY and bool(found))
        if block.kind is Kind.TITLE or (block.kind is Kind.HEADING and role in wanted):
            continue
        kept = found if role in wanted or role is Role.ABSTRACT else []
        edges = [0, *(edge - offset for unit in kept for edge in (unit.start, unit.end)), len(block.text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if piece := tidy(block.text[start:end]):
                builder.omit(piece, _reason(block, role, has_body), _mark_at(block.pages, start))


def _reason(block: Block, role: Role, has_body: bool) -> Reason:
    if block.reason:
        return block.reason
    if block.kind is Kind.ROW:
        return Reason.TABLE
    if is_caption(block.text):
        return Reason.CAPTION
    if role is not Role.MATTER:
        return Reason.ABSTRACT if role is Role.ABSTRACT else Reason.LABEL
    if is_reference(block.text):
        return Reason.REFERENCE
    return Reason.STATEMENT if has_body else Reason.FRONT_MATTER
