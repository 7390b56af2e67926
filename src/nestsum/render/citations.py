"""Hides citation markers. A marker that may be data, or a part of the grammar, stays."""

import re
from collections.abc import Callable

from nestsum.language.lists import EVERY_LANGUAGE

_NUMBERS = r"[1-9]\d{0,2}(?: ?[,;–—−-] ?[1-9]\d{0,2}){0,40}"
_BRACKET = rf"\[ ?(?:{_NUMBERS}|(?:note|nb) \d{{1,3}}|citation needed) ?\]"
_NUMBERED = re.compile(
    rf"(?P<bracket>{_BRACKET}(?: ?[,–-]? ?{_BRACKET}){{0,40}})"
    rf"|(?P<round>(?<= )\( ?{_NUMBERS} ?\))(?= ?[.,;]|$)"
    rf"|(?P<raised>(?<=[a-z]{{4}}[.,;]){_NUMBERS}$|(?<=[.,;])[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]{{0,40}}(?= |$))"
)

_ASIDE = re.compile(r"\([^()]{6,600}\)|\[[^\[\]]{6,600}\]")
_NAME = r"(?:(?:van|von|te[nr]?|de[nrl]?|d[aiu]|l[ae]|of|for) ){0,2}(?![a-z])[^\W\d_][\w'’´.‐‑-]{0,40}"
_YEAR = r"(?:1[6-9]|20)\d\d[a-z]?"
_AUTHOR_YEAR = re.compile(
    r"(?:(?:see also|see|e\.g\.|cf\.|reviewed in),? )?"
    rf"{_NAME}(?:(?:,? and |,? & |, | ){_NAME}){{0,7}}(?:,? et al\.?)? ?,?[ .]{_YEAR}"
    rf"(?:, ?(?:{_YEAR}|[a-z]))*(?:, pp?\. ?[\d–-]+)?"
)
_DATE_OR_EDITION = re.compile(rf"\b{EVERY_LANGUAGE.pattern('citations.before_year')}\.?,? \d{{4}}")

# What stands before a marker that is a noun ("as in [3]"), or a value ("the range [1, 5]").
_NOUN_FOLLOWS = re.compile(rf"(?:\b{EVERY_LANGUAGE.pattern('citations.before_noun')}\.?,?|[(:])$", re.I)
_VALUE_FOLLOWS = re.compile(rf"(?:\b{EVERY_LANGUAGE.pattern('citations.before_value')}\.?|[=∈×])$", re.I)
_QUANTITY = re.compile(rf"(?<![\w.-])(?!{_YEAR}\b)\d[\d.,]* ?(?:%|years|months|weeks|days)?$")
_VARIABLE = re.compile(r"(?:(?<!\w)[A-Za-z]|_\w*|-)$")
_CONTEXT = 40
_WIDEST_RANGE = 8


def without_citations(sentence: str) -> str:
    """The sentence without markers such as "[3, 4]" and "(Ames et al., 2019)"."""
    shown = _without(_NUMBERED, _cites_by_number, _without(_ASIDE, _cites_by_author, sentence))
    return shown if any(character.isalnum() for character in shown) else sentence


def _without(marker: re.Pattern[str], cites: Callable[[re.Match[str], str, str], bool], text: str) -> str:
    kept, position = [], 0
    for match in marker.finditer(text):
        before = text[max(0, match.start() - _CONTEXT) : match.start()]
        after = text[match.end() : match.end() + _CONTEXT]
        is_list_item = before.endswith((", ", "; ")) and after[:1] in tuple(").,;")
        if not is_list_item and not _NOUN_FOLLOWS.search(before.rstrip()) and cites(match, before, after):
            kept.append(text[position : match.start()].rstrip(" ") + (" " if after[:1].isalnum() else ""))
            position = match.end()
    return ("".join(kept) + text[position:]).strip()


def _cites_by_author(match: re.Match[str], before: str, after: str) -> bool:
    works = (work.strip() for work in match[0][1:-1].split(";"))
    return bool(before) and all(
        _AUTHOR_YEAR.fullmatch(work) and not _DATE_OR_EDITION.search(work) for work in works
    )


def _cites_by_number(match: re.Match[str], before: str, after: str) -> bool:
    following = after.lstrip()[:1]
    if not before:
        # Left over from the sentence before, unless it is this one's subject.
        return following.isupper()
    if match.lastgroup == "raised":
        return True
    if match.lastgroup == "round" and not _is_list_of_works(match[0]):
        return False
    if _VALUE_FOLLOWS.search(before.rstrip()) or _VARIABLE.search(before):
        return False
    if _QUANTITY.search(before.rstrip()):
        # "54 [48-61] years" and "54 (12)" give a spread; "rose by 30% [12]." cites.
        is_pair = len(re.findall(r"\d+", match[0])) == 2
        return match.lastgroup == "bracket" and not is_pair and following in ("", ".", ",", ";")
    return True


def _is_list_of_works(marker: str) -> bool:
    """One number in round brackets may be a count, as may "(1,200)", and "(18-65)" is a range of values."""
    numbers = [int(number) for number in re.findall(r"\d+", marker)]
    if len(numbers) < 2 or numbers != sorted(set(numbers)) or re.search(r"\d,\d{3}\b", marker):
        return False
    ranges = re.findall(r"(\d+) ?[–—−-] ?(\d+)", marker)
    return all(int(last) - int(first) <= _WIDEST_RANGE for first, last in ranges)
