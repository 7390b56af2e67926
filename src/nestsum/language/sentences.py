"""The one sentence splitter.

One pattern finds each mark that could end a sentence, and rules on the words around it decide.
Every rule looks a bounded distance, so time is linear in the paragraph.
"""

import re

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.scripts import FULL_STOPS

Span = tuple[int, int]

_LEADING = EVERY_LANGUAGE.words("abbreviations.leading")
_NUMBERING = EVERY_LANGUAGE.words("abbreviations.numbering")
_AMBIGUOUS = EVERY_LANGUAGE.words("abbreviations.ambiguous")
_TRAILING = EVERY_LANGUAGE.words("abbreviations.trailing")
_LABELS = EVERY_LANGUAGE.words("sentences.labels")
_OPENERS = EVERY_LANGUAGE.words("sentences.openers")
_BEFORE_ORDINAL = EVERY_LANGUAGE.words("sentences.before_ordinal")
_AFTER_ORDINAL = EVERY_LANGUAGE.words("sentences.after_ordinal")
_SPEECH_VERBS = EVERY_LANGUAGE.words("sentences.speech_verbs")
_MODULES = EVERY_LANGUAGE.words("sentences.modules")
_CLASSES = EVERY_LANGUAGE.words("sentences.classes")

_CLOSERS = "\"'”’»«“›‹)\\]}」』）】》_*"
_NUMBERS = r"\d{1,3}(?:[,–−-]\ ?\d{1,3}){0,20}"
_CANDIDATE = re.compile(
    rf"""
    (?P<stop>[.!?…•{FULL_STOPS}](?:[.!?…{FULL_STOPS}]|\ \.(?!\w))*)
    (?P<close>(?:[{_CLOSERS}]|[\ \u00a0\u202f]»(?!\w))*)
    (?P<citation>
        (?:,?\s{{0,2}}\[(?:\d[\d,;–−\ -]{{0,60}}|[a-z]|(?:note|nb)\ \d+|[a-z\ ]{{1,20}}\ needed)\]){{1,20}}
        (?::\ ?\d[\d–-]{{0,8}})?
      | [⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]{{0,30}}
      | (?<!\d\.)(?:{_NUMBERS}|\({_NUMBERS}\))(?=\s|$)
    )?
    (?P<gap>\s*)
    """,
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"""[\s"'“‘„»«¿¡(\[_*`—–-]{0,6}(\w{0,30})""")
_OPENING = "\"'“‘„»«([{_*"
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]")
_ENUMERATOR = re.compile(r"\W{0,3}(?:\d{1,3}(?:\.\d{1,3})*|[IVX]{1,5}|[ivx]{1,5}|[A-Za-z])")
_LABEL = re.compile(r"[(\[]?(?:[A-Z]{0,2}[.-]?\d|[IVX]{2,5}\b|I\b(?! [a-z]|['’])|[B-HJ-Z]\b|A\b(?! [a-z]))")
_TERM = re.compile(r"[a-z]{1,8}(?:-?[A-Z\d]|_|\(\))|[α-ω]\w?-")
_SPACED_CITATION = re.compile(rf"(?:{_NUMBERS}|\({_NUMBERS}\))(?:\s+(?=([A-Z][a-z]*)\b)|$)")
_ATTRIBUTION = re.compile(r"(?:[A-Z][\w.]{0,20}\s){1,3}([a-z]+)")
_GLUED = re.compile(r"(?:[^\W\d_]{1,20})(?:['’][a-z]{1,2}|-\w{1,20})?,?\s+\S")
# What is left cannot stand alone: stray marks, or a pointer such as "(Fig 2).".
_TAIL = re.compile(r"\W{1,20}$|\((?:Fig|Table|Suppl|Appendix|[Ss]ee )[^()]{1,40}(?<!\.)\)(?:\.|$)")
# The sentence goes on after a gloss, as in "Olea europaea Mill. (olive) grew".
_GLOSS = re.compile(r"\([A-Za-z][a-z]{3}[^().]{0,40}\)(?:,| [a-z]| \[\d)")
_REACH = 200


def split_sentences(paragraph: str) -> list[Span]:
    """The (start, end) of each sentence of a paragraph, without the white space around it."""
    spans = []
    start, limit = len(paragraph) - len(paragraph.lstrip()), len(paragraph.rstrip())
    for mark in _CANDIDATE.finditer(paragraph, start, limit):
        if mark.start() <= start or mark.end() == limit:
            continue
        if end := _sentence_end(paragraph, start, mark):
            spans.append((start, end))
            start = end
            while start < limit and paragraph[start].isspace():
                start += 1
    if start < limit:
        spans.append((start, limit))
    return spans


def _sentence_end(text: str, start: int, mark: re.Match[str]) -> int | None:
    """Where the sentence that began at `start` ends, if it ends at this mark."""
    stop, close, citation, gap = mark.groups()
    at, end, following = mark.start(), mark.start("gap"), mark.end()
    if stop[0] == "•":
        return start + len(text[start:at].rstrip()) if text[at - 1].isspace() else None
    if stop[-1] in FULL_STOPS or (not gap and stop in "!?" and text[following] >= "\u3040"):
        if close.endswith("“"):
            return mark.end("close") - 1
        # A Japanese quotation goes on with a particle.
        return None if close and text[following] in "とっをがはの、，" else end
    before = text[max(start, at - 40) : at].rsplit(None, 2) or [""]
    word = before[-1].lstrip(_OPENING)
    is_plain = mark[0] == ". " and len(word) > 5 and word.isalpha() and "A" <= text[following] <= "Z"
    if is_plain and not _is_abbreviation(word):
        # The usual case, for which the other rules need not be tried.
        return None if _in_brackets(text, start, at, end) else end
    after = _next_word(text, following)
    if not gap:
        return end if not citation and _is_glued_boundary(text, mark, before, after) else None
    if text[following] in ",;:)]=" or _in_brackets(text, start, at, end):
        return None
    if _TAIL.match(text, following) or (word.istitle() and _GLOSS.match(text, following)):
        return None
    # "(Ohio Gov.) Ann Lee", "Glycine max (L.) Merr."
    is_bracketed_name = word in _LEADING or (before[-1].startswith("(") and word.istitle())
    if close == ")" and stop == "." and is_bracketed_name and after not in _OPENERS:
        return None
    if stop != ".":
        return end if _ends_at_other_mark(text, mark, word, after) else None
    return _end_at_full_stop(text, start, mark, before, after)


def _end_at_full_stop(
    text: str, start: int, mark: re.Match[str], before: list[str], after: str
) -> int | None:
    close, citation = mark["close"], mark["citation"]
    at, following = mark.start(), mark.end()
    word = before[-1].lstrip(_OPENING)
    if at - start < 12 and _ENUMERATOR.fullmatch(text, start, at) and not close:
        return None
    if citation and citation[0].isdigit() and word.lower() in _NUMBERING:
        return None
    abbreviation = not close.strip("_*") and _is_abbreviation(word)
    if abbreviation and not _abbreviation_ends(text, following, before, after):
        return None
    if not abbreviation and (cited := _SPACED_CITATION.match(text, following)):
        # A raised citation number that lost its place, unless it numbers the items of a list.
        is_citation = cited[1] is None or (cited[1] in _OPENERS and text[following] != "(")
        if is_citation:
            return following + len(cited[0].rstrip())
    if after[:1].islower():
        typed_in_lower_case = text[start].islower() and text[start : start + _REACH].islower()
        if close or not (typed_in_lower_case or (len(word) > 2 and _TERM.match(text, following))):
            return None
    elif word.isdigit() and len(word) <= 3 and _is_ordinal(before, after):
        return None
    opens_next = citation and citation[0].isspace() and after[:1].islower()
    return mark.end("close") if opens_next else mark.start("gap")


def _next_word(text: str, position: int) -> str:
    match = _NEXT_WORD.match(text, position)
    return match[1] if match else ""


def _in_brackets(text: str, start: int, at: int, end: int) -> bool:
    """Whether the mark stands in a short aside that opened in the middle of this sentence."""
    opened = text.rfind("(", max(start + 1, at - _REACH), at)
    if opened < 0 or text.find(")", opened, end) >= 0:
        return False
    closed = text.find(")", end, end + _REACH)
    return closed >= 0 and text.find("(", end, closed) < 0


def _is_abbreviation(word: str) -> bool:
    word = _last_part(word)
    lower = word.lower()
    return (
        (len(word) == 1 and word.isalpha() and word.upper() != lower)
        or word in _LEADING
        or lower in _NUMBERING
        or lower in _AMBIGUOUS
        or lower in _TRAILING
        or ("." in word and _DOTTED.fullmatch(word) is not None)
    )


def _last_part(word: str) -> str:
    """The title of "then-Sen" or "(CNN)Dr", but not the unit of "mg/L"."""
    if word.isalpha():
        return word
    part = re.split(r"[-–—(),]", word)[-1]
    return part if len(part) > 1 else word


def _abbreviation_ends(text: str, following: int, before: list[str], after: str) -> bool:
    word = _last_part(before[-1].lstrip(_OPENING))
    lower = word.lower()
    previous = before[-2].lower() if len(before) > 1 else ""
    is_initial = len(after) == 1 and text[following + 1 : following + 2] == "."
    opens = after in _OPENERS and not is_initial
    if word in _LEADING:
        return word == "Ca" and opens
    if lower in _NUMBERING and _LABEL.match(text, following) and not (len(word) == 1 and opens):
        return False
    if not after[:1].isupper():
        return False
    if opens:
        return True
    if len(word) == 1:
        is_unit = previous[-1:].isdigit() and (word.islower() or word in "CFKLMNVW")
        is_variable = word.islower() and word.isascii() and len(previous) != 2 and not is_initial
        if is_unit or is_variable or (previous in _LABELS and not is_initial):
            return True
    elif lower not in _AMBIGUOUS and "." not in word:
        return True
    # A capitalised word that also stands nearby in lower case is no name, unless as in "O. sanctum".
    nearby = text[max(0, following - 5 * _REACH) : following + 5 * _REACH]
    if len(word) == 1 and word.isupper() and f"{word}. {after.lower()}" in " ".join(nearby.split()):
        return False
    return len(after) > 3 and after.istitle() and "." not in word and f" {after.lower()} " in nearby


def _is_ordinal(before: list[str], after: str) -> bool:
    if after in _OPENERS:
        return False
    previous = before[-2].lower() if len(before) > 1 else ""
    # A number after a colon opens a list.
    return after in _AFTER_ORDINAL or previous in _BEFORE_ORDINAL or previous.endswith(":")


def _ends_at_other_mark(text: str, mark: re.Match[str], word: str, after: str) -> bool:
    """Question marks, exclamation marks and ellipses, which also stand inside sentences."""
    if after[:1].islower():
        return not mark["close"] and mark["stop"][-1] in "!?" and text[:_REACH].islower()
    if mark["stop"][-1] in ".…":
        return after[:1].isalpha() and after != "I"
    if mark["close"]:
        attribution = _ATTRIBUTION.match(text, mark.end())
        if text[mark.end()] in "(—–-" or (attribution and attribution[1] in _SPEECH_VERBS):
            return False
    return word not in ("Yahoo", "Jeopardy", "E") or after in _OPENERS


def _is_glued_boundary(text: str, mark: re.Match[str], before: list[str], after: str) -> bool:
    """Whether a space is missing, as in "the shed.Workers came", and this is no name like "os.Path"."""
    word = before[-1]
    if len(before) < 2 or len(mark["stop"]) > 1 or not after.istitle() or not _GLUED.match(text, mark.end()):
        return False
    if word in _MODULES or _is_abbreviation(word):
        return False
    if after in _OPENERS:
        return word.endswith("]") or word.rstrip(")%").replace("-", "").isalnum()
    is_code = after in _CLASSES or before[-2] in ("class", "type")
    return len(after) > 2 and word.isalpha() and word.islower() and not is_code
