"""Mends Markdown as people type it and site generators extend it, where a parser would lose text."""

import re

from markdown_it.token import Token

# Lines that direct a site generator: fenced divs, contents markers, page breaks, imports.
_DIRECTIVE = re.compile(
    r"^(?::::+ *(?:\{[^{}\n]*\}|[\w-]+)? *:*|\[\[?_?toc_?\]\]?|\\(?:newpage|clearpage|tableofcontents)"
    r"|import [\w{}, *]+ from ['\"].*|\{:[^{}\n]*\})$",
    re.M | re.I,
)
# What follows these on their line is text: a callout's title, a bookdown caption.
_OPENER = re.compile(r"^:::+ *[\w-]+[ \[](.*?)\]?$|^\(ref:[\w-]+\) (.*)", re.M)
# Hugo's and Jekyll's tags.
_TEMPLATE_TAG = re.compile(r"\{\{[<%][^{}\n]{0,500}[>%]\}\}|\{%[^{}\n]{0,500}%\}")
_TAGGED_LINE = re.compile(r"^\{(?:\{[<%]|%).*", re.M)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
# A marker with no space after it, or with the no-break space of text copied from a web page.
_UNSPACED_MARKER = re.compile(r"^(#{2,6}(?=[A-Z])|[ >]{0,12}(?:#{1,6}|[-*+]|\d{1,3}[.)])(?=\xa0))\xa0?", re.M)
# A year that opens a paragraph is no list's number.
_YEAR_AS_MARKER = re.compile(r"^(\d{4,9})(?=[.)] )", re.M)
# Raw HTML that runs on until it is closed, whatever lies between.
_CLOSERS = {"<!--": "-->", "<?": "?>", "<![cdata[": "]]>"} | {
    f"<{tag}": f"</{tag}" for tag in ("script", "style", "pre", "textarea")
}
_RAW_OPENER = re.compile(r"^ {0,3}(<!--|<\?|<!\[cdata\[|<(?:script|style|pre|textarea)\b)", re.M | re.I)


def repaired(text: str) -> str:
    text = _COLOUR_CODE.sub("", text)
    text = _OPENER.sub(lambda line: f"\n{line[1] or line[2] or ''}\n", _DIRECTIVE.sub("", text))
    text = _TAGGED_LINE.sub(lambda line: _TEMPLATE_TAG.sub("", line[0]).strip(), text)
    text = _YEAR_AS_MARKER.sub(r"\1\\", _UNSPACED_MARKER.sub(r"\1 ", text))
    return _with_unclosed_as_text(text)


def _with_unclosed_as_text(text: str) -> str:
    if not _RAW_OPENER.search(text):
        return text
    last = {
        opener: max((found.start() for found in re.finditer(re.escape(closer), text, re.I)), default=-1)
        for opener, closer in _CLOSERS.items()
    }
    return _RAW_OPENER.sub(lambda raw: raw[0] if last[raw[1].lower()] > raw.start() else f"\\{raw[1]}", text)


def close_fence(text: str, tokens: list[Token]) -> str | None:
    """The text with a fence that runs to its end closed at the first blank line; None if there is none."""
    fence = next((token for token in reversed(tokens) if token.type == "fence" and not token.level), None)
    if fence is None or not fence.map or not fence.content:
        return None
    first, end = fence.map
    # A closed fence spans its content and two lines more.
    if end - first >= len(fence.content.removesuffix("\n").split("\n")) + 2:
        return None
    lines = text.split("\n")
    blank = next((at for at in range(first + 2, len(lines)) if not lines[at].strip()), len(lines))
    return "\n".join([*lines[:blank], fence.markup, *lines[blank:]])
