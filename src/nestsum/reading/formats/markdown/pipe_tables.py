"""Pipe tables, read row by row.

The parser's own rule makes several tokens for each cell, fills short rows and cuts long ones. Here a table
is one token, which stands as a mark in the HTML until its rows take its place.
"""

import re
from functools import lru_cache, partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from nestsum.document import Reason
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.markdown.inlines import check_marks, count_marks, tidy_inline
from nestsum.reading.limits import MAX_MARKDOWN_RICH_CELLS, check_count
from nestsum.reading.markup.elements import parse_html
from nestsum.reading.markup.tally import check_cells
from nestsum.reading.markup.xhtml import blocks_of

_MARK = "\ufdd8table"
_BAR = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[*`\[\\{]|<(?![\d\s=])|&#?\w+;|~~|(?<!\w)@|\$.*\$|(?<![^\W_])_")
# A long table often has a column of these, which need no parser.
_WRAPPED = re.compile(
    r"\s*(?:(\*\*?)(?P<stressed>\w(?:[^*]*\w)?)\1|`(?P<code>[^`]+)`|\[(?P<linked>\w[^\]]*)\]\([\w/:.#?=&%~+-]+\))\s*"
)
_BREAK = re.compile(r"<br ?/?>")
_PLAIN_TOKENS = ("text", "text_special", "code_inline")
_WRAPPERS = ("em_", "strong_", "link_")


def pipe_tables(parser: MarkdownIt, cites: bool) -> None:
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.core.ruler.after("inline", "cells", partial(_read_cells, cites=cites))


def with_rows(blocks: list[Block], environment: dict[str, Any]) -> list[Block]:
    """The blocks, with each table's rows for its mark."""
    tables: dict[str, list[Block]] = environment.get("table_blocks", {})
    placed = [row for block in blocks for row in tables.pop(block.text.strip(), [block])]
    # Raw HTML around a table may have hidden its mark.
    return placed + [row for rows in tables.values() for row in rows]


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_table = table(state, start, end, True)
    if silent or not is_table:
        return is_table
    terminators = state.md.block.ruler.getRules("blockquote")
    parent, state.parentType = state.parentType, "table"
    lines = [_line(state, start)]
    number = start + 2
    while number < end and state.sCount[number] >= state.blkIndent and (line := _line(state, number)):
        if line[0] != "|" and (
            state.is_code_block(number) or any(r(state, number, end, True) for r in terminators)
        ):
            break
        lines.append(line)
        number += 1
    state.parentType, state.line = parent, number
    state.env["cells"] = state.env.get("cells", 0) + sum(
        line.count("|") - line.startswith("|") for line in lines
    )
    state.env["rows"] = state.env.get("rows", 0) + len(lines)
    check_cells(state.env["cells"], state.env["rows"])
    tables = state.env.setdefault("tables", {})
    mark = f"{_MARK}{len(tables)}"
    tables[mark] = lines
    state.push("html_block", "", 0).content = f"<pre><code>{mark}</code></pre>\n"
    return True


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()


def _read_cells(state: StateCore, cites: bool) -> None:
    """After the blocks are parsed, since a cell may refer to a link or a note that is defined later."""
    marked = lru_cache(10_000)(partial(_marked_cell, state, cites))
    state.env["table_blocks"] = tables = {}
    for mark, lines in state.env.pop("tables", {}).items():
        blocks: list[Block] = []
        columns: tuple[str, ...] = ()
        for number, line in enumerate(lines):
            inner = line.removeprefix("|")
            sources = _BAR.split(inner) if "\\" in line else inner.split("|")
            if not sources[-1]:
                sources.pop()
            read = [marked(one) for one in sources] if _MARKUP.search(line) else []
            cells = tuple([text for text, _ in read] or [" ".join(one.split()) for one in sources])
            if number == 0:
                columns = cells
                header = Block(Kind.OMITTED, " | ".join(cells), reason=Reason.TABLE)
                blocks += [header] if any(cells) else []
            elif any(cells):
                blocks.append(Block(Kind.ROW, " | ".join(cells), cells=cells, columns=columns))
            blocks += [block for _, left_out in read for block in left_out]
        tables[mark] = blocks


def _marked_cell(state: StateCore, cites: bool, source: str) -> tuple[str, tuple[Block, ...]]:
    """A cell's text, and what is struck out in it."""
    wrapped = _WRAPPED.fullmatch(source)
    bare = wrapped["stressed"] or wrapped["code"] or wrapped["linked"] if wrapped else _BREAK.sub(" ", source)
    if not _MARKUP.search(bare):
        return " ".join(bare.split()), ()
    state.env["marks"] += count_marks(source)
    check_marks(state.env["marks"])
    tokens: list[Token] = []
    state.md.inline.parse(source.strip().replace("\\|", "|"), state.md, state.env, tokens)
    for token in tokens:
        token.type = "text" if token.type == "text_special" else token.type
    tidy_inline(tokens, cites)
    if all(token.type in _PLAIN_TOKENS or token.type.startswith(_WRAPPERS) for token in tokens):
        return " ".join("".join(token.content for token in tokens).split()), ()
    state.env["rich"] = state.env.get("rich", 0) + 1
    check_count(state.env["rich"], MAX_MARKDOWN_RICH_CELLS, "table cells with HTML, formulas or pictures")
    html = state.md.renderer.renderInline(tokens, state.md.options, state.env)  # type: ignore[attr-defined]
    blocks = blocks_of(parse_html(f"<body><p>{html}"))
    apart = (Reason.DELETED, Reason.FOOTNOTE)
    text = " ".join(block.text for block in blocks if block.reason not in apart)
    return text, tuple(block for block in blocks if block.reason in apart)
