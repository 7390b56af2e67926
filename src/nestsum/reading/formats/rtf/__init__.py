"""Rich Text Format, parsed by pandoc once what pandoc would lose or garble has been mended."""

from dataclasses import replace

from nestsum.document import Reason
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.rtf.mending import AUTHOR, MARK, mended
from nestsum.reading.formats.word_processed import as_word_would
from nestsum.reading.markup.flow import BOLD_LEVEL, omitted
from nestsum.reading.markup.pandoc import as_html
from nestsum.reading.markup.xhtml import blocks_of
from nestsum.support.extras import require_extra


def read_rtf(data: bytes) -> Reading:
    require_extra("pandoc", "reading RTF")
    root, _ = as_html(mended(data), "rtf", "RTF")
    blocks: list[Block] = []
    creator = side = ""
    for block in blocks_of(root):
        if block.text.startswith(MARK):
            side = block.text.removeprefix(MARK)
        elif side == AUTHOR:
            creator = block.text
        elif side == Reason.FOOTNOTE and block.kind is Kind.PARAGRAPH:
            blocks.append(replace(block, kind=Kind.MATTER, reason=Reason.FOOTNOTE))
        elif side:
            blocks.append(omitted(block, Reason(side)))
        elif block.kind is Kind.HEADING and block.level < BOLD_LEVEL:
            # The first level was kept for the title.
            kind = Kind.HEADING if block.level > 1 else Kind.TITLE
            blocks.append(Block(kind, block.text.lstrip("• "), max(1, block.level - 1)))
        else:
            blocks.append(block)
    return as_word_would(blocks, creator, [])
