"""Markdown as GitHub, Pandoc, R Markdown and documentation sites write it."""

import re
import tomllib
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from nestsum.language.lists import word_set
from nestsum.reading.assembly.assemble import check_length
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.decoding import decode
from nestsum.reading.limits import MAX_NESTING
from nestsum.reading.markup.cover import promote_title
from nestsum.reading.markup.elements import parse_html, too_deep
from nestsum.reading.markup.notation import cited
from nestsum.reading.markup.xhtml import blocks_of

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"'#])(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_OPEN_FENCE_WARNING = "a code block is never closed, so the text after it was read as code: close its fence"
_FIELD = re.compile(r"^[\w-]+[ \t]*[:=]", re.M)
# Lines that direct a site generator: fenced divs, contents markers, page breaks, Hugo and Jekyll tags.
_DIRECTIVE = re.compile(
    r"^(?::::.*|\[\[?_?toc_?\]\]?|\\(?:newpage|clearpage|tableofcontents)"
    r"|import [\w{}, *]+ from ['\"].*|\{\{[<%].*\}\}|\{[%:].*\}|\(ref:[\w-]+\) .*)$",
    re.M | re.I,
)
_MARKER = re.compile(r"^\[(?:![A-Za-z]+|[ xX])\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")
# A marker with no space after it, or with the no-break space of text copied from a web page.
_UNSPACED_MARKER = re.compile(r"^(#{2,6}(?=[A-Z])|[ >]{0,12}(?:#{1,6}|[-*+]|\d{1,3}[.)])(?=\xa0))\xa0?", re.M)
_ATTRIBUTES = re.compile(r" ?\{(?:[#.:][^{}]{1,200}|-|\w{1,20}=[^{}]{1,200})\}")
_KEY = r"@(\w(?:[\w:./+-]{0,100}\w)?)"
_CITATION = re.compile(rf"\[(?:[^\[\]@]{{0,100}}[ -])?@[^\[\]]{{1,1000}}\]|(?<![\w\\]){_KEY}(?![\w(])")
_CROSS_REFERENCE = re.compile(r"\\?@ref\((?:\w+:)?([\w-]{1,100})\)")
_TAG = re.compile(r"</?(\w+)")
_INLINE_TAGS = word_set(
    "a abbr b br cite code del em font i img ins kbd mark p q s small span strong sub sup tt u var"
)


def read_markdown(data: bytes, encoding: str | None = None) -> Reading:
    text = decode(data, encoding).replace("\0", "")
    check_length(len(text))
    fields, body = _split_front_matter(re.sub(r"\r\n?", "\n", text))
    has_citations = "bibliography" in fields or bool(
        re.search(r"\[(?:[\w.,]{1,10} )?@\w[^\[\]]{0,200}\](?![(\[:])", body)
    )
    blocks = [
        Block(kind, block.text)
        for name, kind in (("title", Kind.TITLE), ("abstract", Kind.ABSTRACT))
        if isinstance(fields.get(name), str)
        for block in _read(fields[name], has_citations).blocks
    ]
    reading = _read(body, has_citations)
    content = reading.blocks
    if blocks and content and content[0].text == blocks[0].text:
        del content[0]
    return Reading(promote_title(blocks + content), reading.warnings)


def _split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The YAML or TOML fields at the top, and the rest. Prose between two rules is not front matter."""
    match = _FRONT_MATTER.match(text)
    if not match or not _FIELD.search(match[2]):
        return {}, text
    import yaml

    try:
        fields = tomllib.loads(match[2]) if match[1] == "+++" else yaml.load(match[2], yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError):
        # A colon in an unquoted title is the usual slip.
        title = re.search(r"^title[ \t]*[:=](.*)", match[2], re.M)
        fields = {"title": title[1]} if title else None
    return (fields, text[match.end() :]) if isinstance(fields, dict) else ({}, text)


def _read(text: str, has_citations: bool) -> Reading:
    """Render to HTML and read that, so that raw HTML in the source needs no rules of its own."""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin).use(admon_plugin).use(amsmath_plugin)
    parser.use(
        dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True, allow_blank_lines=False
    )
    parser.core.ruler.before("inline", "shallow_inline", _limit_inline_nesting)
    environment: dict[str, Any] = {}
    tokens = parser.parse(_UNSPACED_MARKER.sub(r"\1 ", _DIRECTIVE.sub("", text)), environment)
    for token in tokens:
        # The parser drops what lies deeper, without a word.
        if token.level >= MAX_NESTING - 1:
            raise too_deep()
        _tidy(token.children or [], has_citations)
    page = parse_html(f"<body>{parser.renderer.render(tokens, parser.options, environment)}")
    return Reading(blocks_of(page), [_OPEN_FENCE_WARNING] if any(map(_is_open_fence, tokens)) else [])


def _limit_inline_nesting(state: StateCore) -> None:
    """Each unmatched bracket costs time in proportion to this limit, and deeper ones stay as text."""
    state.md.options["maxNesting"] = 10


def _is_open_fence(token: Token) -> bool:
    """A closed fence spans its content and two lines more."""
    if token.type != "fence" or token.level or not token.map:
        return False
    return token.map[1] - token.map[0] < len(token.content.removesuffix("\n").split("\n")) + 2 and bool(
        token.content
    )


def _tidy(tokens: list[Token], has_citations: bool) -> None:
    for previous, token in pairwise(token for token in tokens if token.type != "text" or token.content):
        # A bold line may be a heading, which a line break sets off.
        if previous.type == "strong_close" and token.type == "softbreak":
            token.type = "hardbreak"
    for token in tokens:
        if token.type == "text":
            text = _ATTRIBUTES.sub("", _MARKER.sub("", _WIKI_LINK.sub(r"\1", token.content)))
            token.content = _CROSS_REFERENCE.sub(r"(\1)", text)
            if has_citations:
                token.content = _CITATION.sub(_citation, token.content)
        elif token.type in ("s_open", "s_close"):
            token.tag = "del"
        elif token.type == "html_inline":
            # Prose that mentions <script> or List<T> must not swallow what follows.
            tag = _TAG.match(token.content)
            if tag and tag[1].lower() not in _INLINE_TAGS:
                token.type = "text"


def _citation(match: re.Match[str]) -> str:
    return cited(re.findall(_KEY, match[0]), in_text=bool(match[1]))
