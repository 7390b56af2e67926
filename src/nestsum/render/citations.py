"""Hides citation markers. A marker that may be data, or a part of the grammar, stays."""

import re

_NUMBERS = r"[1-9]\d{0,2}(?: ?[,;–—−-] ?[1-9]\d{0,2}){0,40}"
_BRACKET = rf"\[ ?(?:{_NUMBERS}|(?:note|nb) \d{{1,3}}|citation needed) ?\]"
_MARKER = re.compile(
    rf"(?P<bracket>{_BRACKET}(?: ?[,–-]? ?{_BRACKET}){{0,40}})"
    rf"|(?P<round>\( ?{_NUMBERS} ?\))(?= ?[.,;]|$)"
    r"|(?P<aside>\([^()]{6,600}\)|\[[^\[\]]{6,600}\])"
    rf"|(?P<raised>(?<=[a-z]{{4}}[.,;]){_NUMBERS}$|(?<=[.,;])[⁰¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹,˒⁻–-]{{0,40}}(?= |$))"
)

_NAME = r"(?:(?:van|von|de[nrl]?|d[aiu]|l[ae]) ){0,2}(?![a-z])[^\W\d_][\w'’.-]{0,40}"
_YEAR = r"(?:1[6-9]|20)\d\d[a-z]?"
_AUTHOR_YEAR = re.compile(
    r"(?:(?:see also|see|e\.g\.|cf\.|reviewed in),? )?"
    rf"{_NAME}(?:(?:,? and |,? & |, | ){_NAME}){{0,7}}(?:,? et al\.?)? ?,? {_YEAR}"
    rf"(?:, ?(?:{_YEAR}|[a-z]))*(?:, pp?\. ?[\d–-]+)?"
)
_NOT_AN_AUTHOR = re.compile(
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sept?(?:ember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|Spring|Summer|Autumn|Fall|Winter|Since|Until|From|In"
    r"|ISO|IEC|RFC|FY|AD|Act|Version|Windows|Office|Excel)\.?,? \d{4}"
)
# After these a marker is a noun ("as in [3]") or a value ("the range [1, 5]").
_NEEDS_IT = re.compile(
    r"(?:^|\W)(?:in|of|by|from|to|with|on|than|and|or|as|is|are|was|were|see|unlike|following|between|refs?"
    r"|references?|eqs?|equations?|formula|steps?|interval|range|list|array|vector|shape|ci|iqr|sd)\.?$|[=∈:]$",
    re.IGNORECASE,
)
_QUANTITY = re.compile(rf"(?<![\w.-])(?!{_YEAR}\b)\d[\d.,]* ?(?:%|years|months|weeks|days)?$")
_VARIABLE = re.compile(r"(?:(?<!\w)[A-Za-z]|_\w*)$")
_CONTEXT = 40


def without_citations(sentence: str) -> str:
    """The sentence without markers such as "[3, 4]" and "(Ames et al., 2019)"."""
    kept, position = [], 0
    for match in _MARKER.finditer(sentence):
        if _is_citation(match):
            kept.append(sentence[position : match.start()].rstrip(" "))
            position = match.end()
            if sentence[position : position + 1].isalnum():
                kept.append(" ")
    shown = ("".join(kept) + sentence[position:]).strip()
    return shown if any(character.isalnum() for character in shown) else sentence


def _is_citation(match: re.Match[str]) -> bool:
    touching = match.string[max(0, match.start() - _CONTEXT) : match.start()]
    before = touching.rstrip()
    after = match.string[match.end() : match.end() + _CONTEXT].lstrip()
    if not before:
        return match.lastgroup == "bracket" and after[:1].isupper()
    if _NEEDS_IT.search(before) or before.endswith("("):
        return False
    if match.lastgroup == "aside":
        works = [work.strip() for work in match[0][1:-1].split(";")]
        return all(_AUTHOR_YEAR.fullmatch(work) and not _NOT_AN_AUTHOR.search(work) for work in works)
    if match.lastgroup == "raised":
        return True
    if _QUANTITY.search(before):
        # "54 [48-61] years" and "54 (12)" give a spread; "rose by 30% [12]." cites.
        numbers = len(re.findall(r"\d+", match[0]))
        return match.lastgroup == "bracket" and numbers != 2 and after[:1] in ("", ".", ",", ";")
    if match.lastgroup == "round":
        return touching != before
    return not _VARIABLE.search(touching)
