"""Markdown as GitHub, Pandoc, R Markdown and documentation sites write it."""

import re
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from nestsum.document import Reason
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.decoding import decode_with_warnings
from nestsum.reading.formats.front_matter import other_fields, split_front_matter
from nestsum.reading.formats.markdown.inlines import check_marks, count_marks, has_citations, tidy_inline
from nestsum.reading.formats.markdown.pipe_tables import pipe_tables, with_rows
from nestsum.reading.formats.markdown.repairs import close_fence, repaired
from nestsum.reading.limits import (
    MAX_MARKDOWN_PARTS,
    MAX_NESTING,
    check_count,
    check_text,
)
from nestsum.reading.markup.cover import promote_title
from nestsum.reading.markup.elements import parse_html, too_deep
from nestsum.reading.markup.xhtml import blocks_of
from nestsum.reading.metadata import stated_in
from nestsum.reading.prose import reads_as_prose

_PARTS = "paragraphs, headings and items"
# Most of them can be counted before parsing, which is slow.
_PART = re.compile(r"\n\r?\n\S|\n *(?:[-*+]|#+|\d+[.)]|\[\^\w+\]:) ")
_OPEN_FENCE_WARNING = "a code block is never closed, so it was taken to end at a blank line: close its fence"


def read_markdown(data: bytes, encoding: str | None = None) -> Reading:
    text, warnings = decode_with_warnings(data, encoding)
    check_markdown(text)
    fields, header, body = split_front_matter(re.sub(r"\r\n?", "\n", text.replace("\0", "")))
    cites = "bibliography" in fields or has_citations(body)
    front = [
        replace(block, kind=kind) if block.kind in (Kind.PARAGRAPH, Kind.HEADING) else block
        for name, kind in (("title", Kind.TITLE), ("abstract", Kind.ABSTRACT))
        if isinstance(fields.get(name), str)
        for block in read_fragment(fields[name], cites).blocks
    ]
    reading = read_fragment(body, cites)
    content = reading.blocks
    first = next((at for at, block in enumerate(content) if block.kind is not Kind.OMITTED), None)
    if front and first is not None and content[first].text == front[0].text:
        del content[first]
    front += (
        Block(Kind.OMITTED, field, reason=Reason.FRONT_MATTER) for field in other_fields(header, fields)
    )
    return Reading(promote_title(front + content), warnings + reading.warnings, **stated_in(fields))


def check_markdown(text: str) -> None:
    check_text(text)
    check_count(sum(1 for _ in _PART.finditer(text)), MAX_MARKDOWN_PARTS, _PARTS)


def read_fragment(text: str, cites: bool) -> Reading:
    """Render to HTML and read that, so that raw HTML in the source needs no rules of its own."""
    text = repaired(text)
    parser, environment, tokens = _parse(text, cites)
    warnings = []
    if (closed := close_fence(text, tokens)) is not None:
        warnings.append(_OPEN_FENCE_WARNING)
        parser, environment, tokens = _parse(closed, cites)
    for token in tokens:
        # The parser drops what lies deeper, without a word.
        if token.level >= MAX_NESTING - 1:
            raise too_deep()
        if token.type == "inline":
            tidy_inline(token.children or [], cites)
        elif token.type == "code_block" and _is_indented_prose(token.content):
            token.type, token.content = "html_block", _paragraphs(token.content)
    html = parser.renderer.render(tokens, parser.options, environment)
    del tokens
    return Reading(with_rows(blocks_of(parse_html(f"<body>{html}")), environment), warnings)


def _parse(text: str, cites: bool) -> tuple[MarkdownIt, dict[str, Any], list[Token]]:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin).use(admon_plugin).use(amsmath_plugin).use(pipe_tables, cites)
    parser.use(
        dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True, allow_blank_lines=False
    )
    parser.block.ruler.before("table", "count", _count_parts)
    parser.core.ruler.before("inline", "shallow_inline", _limit_inline_nesting)
    parser.core.ruler.before("footnote_tail", "every_footnote", _keep_unused_footnotes)
    environment: dict[str, Any] = {}
    return parser, environment, parser.parse(text, environment)


def _count_parts(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Matches nothing. It stops what the quick count missed. An item in its own list is seven tokens."""
    check_count(len(state.tokens) // 7, MAX_MARKDOWN_PARTS, _PARTS)
    return False


def _limit_inline_nesting(state: StateCore) -> None:
    """Each unmatched bracket costs time in proportion to this limit, and deeper ones stay as text."""
    state.env["marks"] = sum(4 + count_marks(one.content) for one in state.tokens if one.type == "inline")
    check_marks(state.env["marks"])
    state.md.options["maxNesting"] = 10


def _keep_unused_footnotes(state: StateCore) -> None:
    """The plugin would drop a note that nothing refers to."""
    notes = state.env.get("footnotes", {})
    for label, number in notes.get("refs", {}).items():
        if number < 0:
            notes["list"][len(notes["list"])] = {"label": label[1:], "count": 0}


def _is_indented_prose(code: str) -> bool:
    """People indent a paragraph or a quotation, unaware that Markdown makes code of it."""
    text = " ".join(code.split())
    has_stop = re.search(r"\w[.!?]\W?(?: |$)|。", text) is not None
    return (
        has_stop
        and text[0].isalpha()
        and reads_as_prose(text)
        and not re.search(r"[={}]|\w\(|\n\s*[#$>]", code)
    )


def _paragraphs(text: str) -> str:
    return str(MarkdownIt("commonmark", {"html": False}).render(re.sub(r"(?m)^[ \t]+", "", text)))
