"""What an OpenDocument style means for reading, with its parents' settings."""

import re
from html import escape
from typing import NamedTuple

from nestsum.reading.markup.elements import Element

_TAGS = {"Preformatted_20_Text": "pre", "Caption": "figcaption"}
_LONGEST_CHAIN = 20


class Look(NamedTuple):
    css: str
    tag: str
    level: int
    """As a heading, or 0."""
    is_title: bool


def attribute(element: Element, name: str) -> str:
    """In whichever namespace."""
    return next((str(value) for key, value in element.items() if str(key).endswith(f"}}{name}")), "")


class Styles:
    def __init__(self, *roots: Element) -> None:
        self._styles = {attribute(style, "name"): style for root in roots for style in root.iter("{*}style")}
        self._fonts = {
            attribute(font, "name"): attribute(font, "font-family")
            for root in roots
            for font in root.iter("{*}font-face")
        }
        self._looks: dict[str, Look] = {}

    def look(self, element: Element) -> Look:
        name = attribute(element, "style-name")
        if name not in self._looks:
            self._looks[name] = self._resolve(name)
        return self._looks[name]

    def _resolve(self, name: str) -> Look:
        names, settings = [name], dict[str, str]()
        while (style := self._styles.get(names[-1])) is not None and len(names) < _LONGEST_CHAIN:
            for properties in style.iterfind("{*}text-properties"):
                settings = {
                    str(key).rpartition("}")[2]: str(value) for key, value in properties.items()
                } | settings
            names.append(attribute(style, "parent-style-name"))
        font = self._fonts.get(
            settings.get("font-name", ""), settings.get("font-family", settings.get("font-name"))
        )
        css = {
            "font-weight": settings.get("font-weight"),
            "font-family": font,
            "display": settings.get("display") == "none" and "none",
            "text-decoration": settings.get("text-line-through-style", "none") != "none" and "line-through",
            "vertical-align": re.match("super|[1-9]", settings.get("text-position", "")) and "super",
        }
        level = next(
            (int(found[1]) for name in names if (found := re.fullmatch(r"Heading_20_(\d)", name))), 0
        )
        return Look(
            escape(";".join(f"{key}:{value[:60]}" for key, value in css.items() if value)),
            next((_TAGS[name] for name in names if name in _TAGS), "p"),
            level,
            "Title" in names and "Subtitle" not in names,
        )
