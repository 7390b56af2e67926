"""Tells the exponents on a line from the marks of citations and footnotes."""

import re

from nestsum.reading.formats.pdf.geometry import Words

_MARK = re.compile(r"[\[(]?[\d*∗†‡§¶#,;\s–−‑-]+[\])]?[,.]?|\[\d[\da-z,–−-]*\]")
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_EXPONENT = re.compile(r"[-−–+]?\d{0,3}[-−–+]?")
# What takes an exponent rather than a citation: a number, or a symbol or unit that is squared or cubed.
_POWER = re.compile(r"(?:(?<![\w.-])\d{1,2}\^\d+|(?<![^\W\d])(?:[^\W\d]|[cdkmnμµ]m|ft)\^[234])$")
# The symbol of an element, as after the mass of an isotope. These others open a footnote or a name.
_ELEMENT = re.compile(
    r"(?!(?:A|An|As|At|Be|By|He|If|In|It|No|Of|On|To|We)\b)"
    r"[A-Z][a-z]?(?![a-z]|[A-Z]{3})(?!(?<=[A-Z])\. ?[A-Z])"
)
_HYDROGEN = re.compile(r"H(?![a-z]|\. ?[A-Z])")


def _is_isotope(before: str, mass: str, following: Words, gap: float) -> bool:
    opens = not before or before[-1] in "([{/–-"
    element = _HYDROGEN if len(mass) == 1 and mass < "6" else _ELEMENT
    return opens and gap < 0.15 and bool(element.match(following.text))


def settle_superscripts(words: list[Words], size: float, baseline: float, marks: list[Words]) -> list[Words]:
    """Move citation and footnote marks to `marks`, and write exponents as superscript characters."""
    raised = [word.style.size < 0.9 * size and word.y < baseline - 0.2 * size for word in words]
    if not any(raised):
        return words
    kept: list[Words] = []
    index = 0
    while index < len(words):
        end = index
        while end < len(words) and raised[end]:
            end += 1
        if end == index:
            kept.append(words[index])
            index += 1
            continue
        first, following = words[index], words[end] if end < len(words) else None
        text = "".join(word.text for word in words[index:end]).replace(" ", "")
        mark = Words.at(text, first.left, words[end - 1].right, first.y, first.style)._replace(
            spaced=first.spaced
        )
        before = kept[-1].text if kept and first.left - kept[-1].right < 0.15 * size else ""
        isotope = following and _is_isotope(before, text, following, (following.left - mark.right) / size)
        if _EXPONENT.fullmatch(text) and (
            isotope or not text.isdigit() or _POWER.search(f"{before[-6:]}^{text}")
        ):
            kept.append(mark._replace(text=text.translate(_RAISED)))
        elif text in ("◦", "∘", "°") or (text in ("o", "O") and before[-1:].isdigit()):
            kept.append(mark._replace(text="°"))
        elif not _MARK.fullmatch(text):
            kept += words[index:end]
        else:
            marks.append(mark)
            if kept and following:
                spaced = following.text[0] not in ".,;:)]”’"
                spaced &= following.text[0].isascii() or following.left - mark.right > 0.15 * size
                lead = following.left - kept[-1].right - 0.25 * size * spaced
                words[end] = following._replace(spaced=spaced, lead=lead)
        index = end
    return kept
