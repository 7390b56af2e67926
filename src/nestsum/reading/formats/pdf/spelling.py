"""Undoes what typesetting does to words: ligatures, loose accents and hyphens at the ends of lines."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.scripts import UNSPACED, WIDE_MARKS

_CHARACTERS = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0x200B, 0xFEFF, 0xFFFD, 0xFFFF], ""),
    **dict.fromkeys([0x02, 0xFFFE, 0x2010, 0x2011], "-"),
    0x2206: "Δ",
}
_ACCENTS = dict(
    zip(
        "´`¨ˆ˜ˇ˘˚¸˝¯˙",
        "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u0327\u030b\u0304\u0307",
        strict=True,
    )
)
_LOOSE_ACCENT = re.compile(r"([^\W\dˆˇ]?)([´¨ˆ˜ˇ˘˚¸˝¯˙]|(?<=\w)`(?=\w))([^\W\dˆˇ]?)")
# With no letter to stand on, these are meant as signs: "37˚C", "˜40".
_AS_SIGNS = {"˚": "°", "˜": "~"}
_PRIVATE = re.compile("[\ue000-\uf8ff]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]+")
_UNSPACED = re.compile(f"[{UNSPACED}{WIDE_MARKS}]")
_CONJUNCTIONS = EVERY_LANGUAGE.words("hyphens.conjunctions")
_ADDRESS = re.compile(r"(?:https?:|www\.)\S*[/._=:-]$")


def _attach_accent(match: re.Match[str]) -> str:
    """TeX draws an accent before its letter and other programs after it, so it goes on the likelier one."""
    before, accent, after = match.groups()
    if accent == "´" and after == "s":
        return f"{before}’s"
    bearers = {"¸": "cs", "ˇ": "cszre", "˜": "nao", "˘": "ga"}.get(accent, "aeiouyı")
    if after and after.lower() in bearers and before != "ı":
        return before + after.replace("ı", "i") + _ACCENTS[accent]
    if before and before.lower() in bearers:
        return before.replace("ı", "i") + _ACCENTS[accent] + after
    return before + _AS_SIGNS.get(accent, "") + after


def clean(word: str, *, leads: bool) -> str:
    """A word in ordinary characters. An unknown symbol that `leads` its line, set apart, is a bullet."""
    if word.isascii() and word.isprintable():
        return word
    if leads and len(word) == 1 and unicodedata.category(word) in ("Co", "Cc"):
        return "•"
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").translate(_CHARACTERS)
    word = _PRIVATE.sub("", word[:-1].replace("\xad", "") + word[-1:].replace("\xad", "-"))
    word = _LOOSE_ACCENT.sub(_attach_accent, word)
    return unicodedata.normalize("NFC", word)


def _halves(before: str, after: str) -> tuple[str, str] | None:
    """The letters on each side of a hyphen that ends a line."""
    head, tail = _LETTERS.match(before[-2:-40:-1]), _LETTERS.match(after)
    return (head[0][::-1], tail[0]) if before.endswith("-") and head and tail else None


class Speller:
    """Joins lines, and judges each hyphen at a line's end by how the document spells the word elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: Counter[str] = Counter()
        broken = []
        previous = ""
        for line in lines:
            words = _WORD.findall(line.lower())
            if halves := _halves(previous, line):
                broken.append((halves[0].lower(), halves[1].lower()))
            self._words.update(words[bool(halves) : -1 if line.endswith("-") else None])
            previous = line
        self._compounds: Counter[tuple[str, str]] = Counter()
        for word, count in list(self._words.items()):
            if "-" in word:
                parts = word.split("-")
                for index in range(len(parts) - 1):
                    self._compounds[parts[index], parts[index + 1]] += count
                self._words.update(parts)
        # A word processor breaks lines only at hyphens that the author typed.
        whole = sum(head + tail in self._words for head, tail in broken)
        self._hyphenates = len(broken) < 4 or whole > 0.15 * len(broken)

    def _keeps_hyphen(self, head: str, tail: str) -> bool:
        if tail[0].isupper() != head[-1].isupper() or len(head) == 1:
            return True
        head, tail = head.lower(), tail.lower()
        whole, compound = self._words[head + tail], self._compounds[head, tail]
        if whole or compound:
            return compound > whole
        known = head in self._words and tail in self._words and len(head) > 2 and len(tail) > 3
        return known or not self._hyphenates

    def joint(self, before: str, after: str) -> tuple[str, str]:
        """`before` as it is to be written when `after` is the next line, and what goes between them."""
        if halves := _halves(before, after):
            if halves[1] in _CONJUNCTIONS and halves[0].lower() + halves[1] not in self._words:
                return before, " "
            return (before if self._keeps_hyphen(*halves) else before[:-1]), ""
        last = before.rpartition(" ")[2]
        if len(last) > 1 and last[-1] in "-–—/":
            return before, ""
        if _ADDRESS.search(last[-200:]) and not after[0].isupper():
            return before, ""
        return before, "" if _UNSPACED.match(before[-1]) and _UNSPACED.match(after) else " "

    def join(self, lines: list[str]) -> tuple[str, list[int]]:
        """The lines as one text, and the offset in it of each."""
        parts, starts = lines[:1], [0]
        for line in lines[1:]:
            before, joint = self.joint(parts[-1], line)
            parts[-1:] = before, joint, line
            starts.append(starts[-1] + len(before) + len(joint))
        return "".join(parts), starts
