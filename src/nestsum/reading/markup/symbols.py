"""Signs that are stored under other codes: in a symbol font, or as an SGML entity."""

import re
from html.entities import html5

UNREADABLE = "\ufffd"

# Adobe's Symbol encoding, from the codes 0x20 and 0xA0.
_SYMBOL_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_HIGH = (
    "\xa0ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\ufffd⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
)
# Of the picture fonts, only what stands in running text: bullets, boxes, ticks, arrows and faces.
_FONTS = {
    "symbol": dict(enumerate(_SYMBOL_LOW, 0x20)) | dict(enumerate(_SYMBOL_HIGH, 0xA0)),
    "wingdings": {
        **dict(zip(b" (*JKLlnopqruvx", " ☎✉☺😐☹●■☐☐☐☐◆❖☒", strict=True)),
        **dict(zip(b"\x9f\xa1\xa7\xa8\xab\xd8\xfb\xfc\xfd\xfe", "•○▪☐★➢✗✓☒☑", strict=True)),
        **dict(zip(b"\xdf\xe0\xe1\xe2\xe7\xe8\xe9\xea\xef\xf0\xf3", "←→↑↓←→↑↓⇦⇨⇔", strict=True)),
    },
    "wingdings 2": dict(zip(b" OPQRST\x97\xa3", " ✗✓☒☑☒☒•☐", strict=True)),
    "wingdings 3": {0x20: " "},
    "webdings": dict(zip(b" acr", " ✓☐✗", strict=True)),
    "mt extra": {0x20: " "},
}
_PRIVATE = re.compile("[\uf020-\uf0ff]")
# ISO 8879 names the Greek letters in this order, as "&agr;" for α and "&Dgr;" for Δ.
_GREEK = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh"
_ENTITIES = {
    **{f"{name}gr": chr(code) for code, name in enumerate(_GREEK.split(), ord("α"))},
    **{f"{name.upper()}gr": chr(code).upper() for code, name in enumerate(_GREEK.split(), ord("α"))},
}
_WITH_TONOS = dict(zip(["a", "e", "ee", "i", "o", "u", "oh"], "άέήίόύώ", strict=True))
_ENTITIES |= {f"{name}acgr": letter for name, letter in _WITH_TONOS.items()}
_ENTITIES |= {f"{name.upper()}acgr": letter.upper() for name, letter in _WITH_TONOS.items()}
_ENTITIES |= {"idigr": "ϊ", "Idigr": "Ϊ", "udigr": "ϋ", "Udigr": "Ϋ", "idiagr": "ΐ", "udiagr": "ΰ"}


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def as_drawn(text: str, font: str) -> str:
    """The signs that a font draws for a text: "m" in Symbol is μ. Word stores such codes from U+F020 too."""
    signs = _FONTS.get(font.lower())
    if signs is None:
        # Text that lost its font when it was pasted.
        return text if text.isascii() else _PRIVATE.sub(UNREADABLE, text.replace("\uf0b7", "•"))
    return "".join(
        signs.get(ord(character) & 0xFF, UNREADABLE)
        if (character <= "\xff" and not character.isspace()) or _PRIVATE.match(character)
        else character
        for character in text
    )


def entity_text(name: str) -> str:
    """A named character of HTML, or of the ISO sets that JATS takes in. "b." marks bold Greek."""
    return html5.get(f"{name.removeprefix('b.')};") or _ENTITIES.get(name, UNREADABLE)
