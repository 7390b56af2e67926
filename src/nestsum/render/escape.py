"""Keeps a document's text from acting as anything but text."""

import json
import re

# Terminal controls, line breaks, the bidirectional overrides that reorder what follows, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

_MARKDOWN_INLINE = re.compile(r"[\\`*\[\]<~|$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_MARKDOWN_BLOCK = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[#>+=-]))|(?<= )(?=#+$)")


def printable(text: str) -> str:
    """The text on one line, with each control character written as a visible escape."""
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else ascii(match[0])[1:-1], text)


def markdown_text(text: str) -> str:
    """The text as a Markdown line or heading that renders as exactly that text."""
    inline = _MARKDOWN_INLINE.sub(r"\\\g<0>", printable(text).strip())
    return _MARKDOWN_BLOCK.sub(r"\g<0>\\", inline)


def json_line(value: object) -> str:
    """JSON on one line, whatever a reader takes for a line break, and safe to show in a terminal."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
