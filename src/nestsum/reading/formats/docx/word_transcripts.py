"""A transcript in a Word file, as Teams saves one or as people type it."""

from nestsum.document import Reason
from nestsum.reading.blocks import Block
from nestsum.reading.formats.docx.wordml import Item, Paragraph, Role, write_runs
from nestsum.reading.formats.docx.writer import styled_level
from nestsum.reading.formats.sniffing import may_be_spoken
from nestsum.reading.markup.flow import Flow
from nestsum.reading.markup.notation import raised


def with_spoken_items(items: list[Item]) -> list[Item]:
    """This comes before the paragraphs are written, as only line breaks part a name from what is said."""
    if not may_be_spoken("\n".join(item.text[:1000] for item in items[:200] if isinstance(item, Paragraph))):
        return items
    from nestsum.reading.formats.transcript import with_turns

    spoken = with_turns(items, _text)
    kept = set(map(id, spoken))
    replaced = (item for item in items if isinstance(item, Paragraph) and id(item) not in kept)
    flow = Flow()
    for paragraph in replaced:
        write_runs(flow, (run for run in paragraph.runs if isinstance(run.role, Reason)))
    return [*spoken, *flow.blocks]


def _text(item: Item) -> str | None:
    if isinstance(item, Block) or item.reason or styled_level(item) or item.format.name == "title":
        return None
    live = (run for run in item.runs if isinstance(run.role, Role))
    return "".join(raised(run.text) if run.role is Role.SUPERSCRIPT else run.text for run in live).strip()
