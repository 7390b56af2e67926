"""The little of CSS that changes what a text says: bold, struck out, raised, hidden, or in a symbol font."""

import re
from functools import lru_cache
from typing import Any

from nestsum.reading.markup.elements import Element

Look = dict[str, Any]
"""What is set of "bold", "struck", "raised", "hidden" and "font"."""

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.S)
_SELECTOR = re.compile(r"[\w-]*[.#][\w-]+")
_DECLARATION = re.compile(r"(?<![\w-])([a-z-]{3,24})\s*:\s*([^;!]*)")
_SIZE = re.compile(r"(\d{1,4}(?:\.\d+)?)(r?em|%|pt|px)")
# From here up, type is as large as a heading's.
_LARGE = {"em": 1.25, "rem": 1.25, "%": 125, "pt": 16, "px": 22}
# Sheets are not fetched, but these classes mean the same in every framework.
_COMMON = {
    f".{name}": {"bold": True}
    for name in ("bold", "font-bold", "font-semibold", "fw-bold", "font-weight-bold")
} | {f".{name}": {"struck": True} for name in ("line-through", "text-decoration-line-through")}


class Sheet:
    """The rules whose selector is a class or an id, alone or with a tag. Media queries do not count."""

    def __init__(self, css: str, linked: "Sheet | None" = None) -> None:
        self._rules: dict[str, Look] = dict(linked._rules if linked else _COMMON)
        pieces = re.split("([{}])", _COMMENT.sub("", css))
        depth, selectors = 0, ""
        for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
            if brace == "{":
                depth, selectors = depth + 1, text.rpartition(";")[2] if depth == 0 else ""
                continue
            depth = max(0, depth - 1)
            for selector in map(str.strip, selectors.split(",")):
                if _SELECTOR.fullmatch(selector) and (look := _declared(text)):
                    # Scripts show what a sheet hides, so only an element's own style counts there.
                    self._rules[selector] = self._rules.get(selector, {}) | look | {"hidden": False}
            selectors = ""

    def look(self, element: Element) -> Look:
        look: Look = {"font": face} if (face := element.get("face")) else {}
        names = [f".{name}" for name in element.get("class", "").split()] + [f"#{element.get('id')}"]
        for name in names:
            for selector in (name, f"{element.tag}{name}"):
                if selector in self._rules:
                    look |= self._rules[selector]
        if style := element.get("style"):
            look |= _declared(style)
        return look


@lru_cache(maxsize=1024)
def _declared(style: str) -> Look:
    look: Look = {}
    is_large = is_lifted = False
    for name, value in _DECLARATION.findall(style.lower()):
        if name in ("font-weight", "font"):
            look["bold"] = bool(re.search(r"\b(?:bold|bolder|[6-9]00)\b", value))
        elif name == "font-size":
            size = _SIZE.match(value)
            is_large = (
                float(size[1]) >= _LARGE[size[2]] if size else value.startswith(("x-large", "xx-large"))
            )
        elif name == "font-family":
            look["font"] = value.partition(",")[0].strip("'\" ")
        elif name in ("text-decoration", "text-decoration-line"):
            look["struck"] = "line-through" in value
        elif name == "vertical-align":
            look["raised"] = re.match(r"super|0?\.[2-7]\d*em|[2-7]\d%", value) is not None
        elif name == "top":
            # LibreOffice and normalize.css raise a superscript so.
            is_lifted = re.match(r"-0?\.[2-7]\d*em", value) is not None
        elif name == "display":
            look["hidden"] = value.startswith("none")
    if is_lifted and "font-size" in style.lower():
        look["raised"] = True
    return look | {"bold": True} if is_large else look
