"""How a paragraph or a run of a Word file looks, with its styles resolved."""

from typing import Any, NamedTuple

from nestsum.reading.markup.elements import Element, local_name

_OFF = ("0", "false", "off")
_SWITCHES = {"b": "bold", "vanish": "hidden", "strike": "struck", "dstrike": "doubly_struck"}


class Format(NamedTuple):
    name: str = ""
    outline: int | None = None
    listed: bool = False
    drop_cap: bool = False
    bold: bool = False
    hidden: bool = False
    struck: bool = False
    doubly_struck: bool = False
    raised: bool = False
    lifted: bool = False
    size: int = 22
    """In half points."""
    font: str = ""


def attribute(element: Element | None, name: str = "val") -> str:
    if element is None:
        return ""
    return element.get(f"{element.tag.rpartition('}')[0]}}}{name}", "")


def is_on(element: Element | None) -> bool:
    return element is not None and attribute(element) not in _OFF


def _apply(base: Format, properties: Element | None) -> Format:
    changes: dict[str, Any] = {}
    for setting in () if properties is None else properties:
        name = local_name(setting)
        if name in _SWITCHES:
            changes[_SWITCHES[name]] = is_on(setting)
        elif name == "numPr":
            changes["listed"] = attribute(setting.find("{*}numId")) != "0"
        elif name == "framePr":
            changes["drop_cap"] = attribute(setting, "dropCap") in ("drop", "margin")
        elif name == "vertAlign":
            changes["raised"] = attribute(setting) == "superscript"
        elif name == "position":
            # In half points. LibreOffice writes a superscript so.
            changes["lifted"] = (value := attribute(setting)).isdecimal() and int(value[:4]) >= 5
        elif name == "rFonts" and (font := attribute(setting, "asciiTheme") or attribute(setting, "ascii")):
            changes["font"] = font
        elif name == "sz" and (value := attribute(setting)).isdecimal():
            changes["size"] = int(value[:4])
        elif name == "outlineLvl" and (value := attribute(setting)).isdecimal():
            changes["outline"] = int(value[:2]) + 1 if value != "9" else None
    return base._replace(**changes) if changes else base


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        defaults = None if root is None else root.find("{*}docDefaults/{*}rPrDefault/{*}rPr")
        self._base = _apply(Format(), defaults)
        self._named: dict[str, Format] = {}
        self._resolved: dict[tuple[str, Format], Format] = {}
        normal = (
            key
            for key, style in self._styles.items()
            if attribute(style, "type") == "paragraph" and attribute(style, "default") not in ("", *_OFF)
        )
        self._normal = next(normal, "")

    def paragraph(self, properties: Element | None) -> Format:
        key = self._normal
        # Old versions of pandoc write two styles, the second being the one meant.
        for named in () if properties is None else properties.iterchildren("{*}pStyle"):
            key = attribute(named)
        if key not in self._named:
            style = self._styles.get(key)
            # A style's name is English in every edition of Word, while its id is translated.
            name = (attribute(None if style is None else style.find("{*}name")) or key).lower()
            self._named[key] = self._inherit(key, self._base._replace(name=name))
        return _apply(self._named[key], properties)

    def run(self, properties: Element, base: Format) -> Format:
        key = attribute(next(properties.iterchildren("{*}rStyle"), None))
        return _apply(self._inherit(key, base) if key else base, properties)

    def _inherit(self, key: str, base: Format) -> Format:
        if (key, base) not in self._resolved:
            chain: list[Element] = []
            style = self._styles.get(key)
            while style is not None and style not in chain and len(chain) < 20:
                chain.append(style)
                style = self._styles.get(attribute(style.find("{*}basedOn")))
            resolved = base
            for style in reversed(chain):
                resolved = _apply(_apply(resolved, style.find("{*}pPr")), style.find("{*}rPr"))
            self._resolved[key, base] = resolved
        return self._resolved[key, base]
