"""From any reader's blocks to a Document."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import accumulate

from nestsum.document import Document
from nestsum.errors import InputError
from nestsum.language.ends import is_stopped
from nestsum.reading.assembly.builder import Builder, Unit
from nestsum.reading.assembly.matter import Role, assign_roles
from nestsum.reading.assembly.splitting import UNPUNCTUATED_WARNING, split_units
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.heading_names import Name, run_in_name
from nestsum.reading.limits import MAX_CHARACTERS
from nestsum.reading.prose import is_caption, is_label, is_prose
from nestsum.reading.tidying import Tidier

_SEPARATOR = "\n\n"


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"the text is over the limit of {MAX_CHARACTERS:,} characters: split it into parts")


def assemble(reading: Reading, *, id: str, include_matter: bool) -> Document:
    """The Document of a format whose text is its blocks, one after another."""
    starts = list(accumulate((len(block.text) + len(_SEPARATOR) for block in reading.blocks), initial=0))
    check_length(starts[-1])
    text = _SEPARATOR.join(block.text for block in reading.blocks)
    return assemble_in_place(reading, text, starts[:-1], id=id, include_matter=include_matter)


def assemble_in_place(
    reading: Reading, text: str, starts: Sequence[int], *, id: str, include_matter: bool
) -> Document:
    """The Document of blocks that stand in `text`, each at its offset in `starts`."""
    blocks = reading.blocks
    roles = assign_roles(blocks)
    tidy = Tidier(text)
    units, unpunctuated = _units(blocks, roles, starts, tidy)
    wanted = set(Role) if include_matter else _wanted_roles(roles, units)
    builder = _build(blocks, roles, units, wanted, tidy)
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
    return builder.document(
        text=text,
        id=id,
        title=next((tidy(block.text) for block in blocks if block.kind is Kind.TITLE), ""),
        abstract=[
            tuple(unit[0] for unit in paragraph)
            for paragraph, role in zip(units, roles, strict=True)
            if role is Role.ABSTRACT
        ],
        warnings=[*reading.warnings, *([UNPUNCTUATED_WARNING] if was_cut else [])],
    )


def _units(
    blocks: Sequence[Block], roles: Sequence[Role], starts: Sequence[int], tidy: Tidier
) -> tuple[list[list[Unit]], list[int]]:
    """The sentences of each block, and which blocks had no punctuation to split at."""
    units: list[list[Unit]] = [[] for _ in blocks]
    unpunctuated = []
    for index, (block, offset) in enumerate(zip(blocks, starts, strict=True)):
        if block.kind in (Kind.TITLE, Kind.HEADING) or is_caption(block.text):
            continue
        name, label_end = run_in_name(block.text) if roles[index] is Role.ABSTRACT else (Name.BODY, 0)
        skipped = label_end if name is Name.ABSTRACT else 0
        spans, was_cut = split_units(block.text[skipped:])
        if was_cut:
            unpunctuated.append(index)
        for start, end in ((start + skipped, end + skipped) for start, end in spans):
            sentence = tidy(block.text[start:end])
            if is_prose(sentence):
                units[index].append((sentence, offset + start, offset + end, _page_at(block, start)))
    texts = [unit[0] for paragraph in units for unit in paragraph]
    if any(map(is_stopped, texts)):
        units = [[] if len(found) == 1 and is_label(found[0][0]) else found for found in units]
    elif len(texts) > 1:
        unpunctuated = list(range(len(blocks)))
    return units, unpunctuated


def _page_at(block: Block, offset: int) -> int | None:
    if not block.pages:
        return None
    return block.pages[max(0, bisect_right(block.pages, offset, key=lambda page: page[0]) - 1)][1]


def _wanted_roles(roles: Sequence[Role], units: Sequence[list[Unit]]) -> set[Role]:
    """The body; and the abstract too if it is all there is, but for a stray line."""
    body, abstract = (
        [unit for paragraph, role in zip(units, roles, strict=True) if role is wanted for unit in paragraph]
        for wanted in (Role.BODY, Role.ABSTRACT)
    )
    has_body = any(is_stopped(unit[0]) for unit in body) or len(body) > len(abstract)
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
