"""Undoes what typesetting does to words: ligatures, loose accents and hyphens at the ends of lines."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import filterfalse, pairwise

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.scripts import UNSPACED, WIDE_MARKS

_CHARACTERS = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **dict.fromkeys(
        [*range(0x20), *range(0x7F, 0xA0), 0x200B, *range(0x202A, 0x202F), 0x200E, 0x200F, 0xFEFF, 0xFFFF], ""
    ),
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
_AS_SIGNS = {"˚": "°", "˜": "~", "´": "’"}
LOOSE_MARKS = "".join(_ACCENTS).replace("˚", "") + "\u0338\u20d7\u20dd"
_OVERLAY = re.compile(r"([\u0338\u20d7\u20dd]) ?(\S)")
_UNUSUAL = re.compile("[^ -~‘’“”–—αβμ°±×é]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]+")
_CONJUNCTIONS = EVERY_LANGUAGE.words("hyphens.conjunctions")
_HANGUL = re.compile("[가-힣]")
# These two are slow to compile, and few files need them.
_SPACED_END = r"([^\r\n]{0,5}[가-힣]) +(?=\r\n|$)"
_UNSPACED_PAIR = f"[{UNSPACED}{WIDE_MARKS}]{{2}}"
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
    return before + _AS_SIGNS.get(accent, accent) + after


def clean(text: str) -> str:
    """Words in ordinary characters."""
    if text.isprintable() and (text.isascii() or not _UNUSUAL.search(text)):
        return text
    if text[-1] in "\ufffe\x02" and text[:-1].isascii() and text[:-1].isprintable():
        return text[:-1] + "-"
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_CHARACTERS)
    text = text[:-1].replace("\xad", "") + text[-1:].replace("\xad", "-")
    text = _OVERLAY.sub(r"\2\1", _LOOSE_ACCENT.sub(_attach_accent, text))
    text = text.replace("c\u20dd", "©").replace("R\u20dd", "®")
    return " ".join(unicodedata.normalize("NFC", text).split())


def spaced_ends(page: str) -> set[str]:
    """Korean breaks its lines within words too. Most programs write a space where the break is not in one."""
    return set(re.findall(_SPACED_END, page)) if _HANGUL.search(page) else set()


def _halves(before: str, after: str) -> tuple[str, str] | None:
    """The letters on each side of a hyphen that ends a line."""
    head, tail = _LETTERS.match(before[-2:-40:-1]), _LETTERS.match(after)
    return (head[0][::-1], tail[0]) if before.endswith("-") and head and tail else None


class Speller:
    """Joins lines, and judges each hyphen at a line's end by how the document spells the word elsewhere."""

    def __init__(self, lines: Sequence[str], spaced: Collection[str] = ()) -> None:
        """`spaced` are the `spaced_ends` of its pages."""
        self._spaced, self._lines = spaced, lines
        broken = [
            (halves[0].lower(), halves[1].lower())
            for before, after in pairwise(lines)
            if before[-1:] == "-" and (halves := _halves(before, after))
        ]
        # A broken word stays in one token, so that its halves do not count as words.
        self._words = Counter("\n".join(lines).lower().replace("-\n", "\0").split())
        marked = {token: self._words.pop(token) for token in list(filterfalse(str.isalpha, self._words))}
        for token, count in marked.items():
            for word in [] if "\0" in token else _WORD.findall(token):
                self._words[word] += count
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

    @cached_property
    def _pairs(self) -> Counter[str]:
        """How often each two syllables or spaces follow one another within a line."""
        return Counter(map("".join, pairwise("\n".join(self._lines))))

    def _ends_korean_word(self, before: str, after: str) -> bool:
        if len(self._spaced) > 2:
            return any(before[-length:] in self._spaced for length in range(1, 7))
        last, first, pairs = before[-1], after[0], self._pairs
        # The pair is known within a word, or else the break is as likely as these two are to meet a space.
        return pairs[last + first] < 0.5 * min(pairs[last + " "], pairs[" " + first]) or (
            not pairs[last + first] and pairs[last + " "] + pairs[" " + first] > 0
        )

    def joint(self, before: str, after: str) -> tuple[str, str]:
        """`before` as it is to be written when `after` is the next line, and what goes between them."""
        if halves := _halves(before, after):
            if halves[1] in _CONJUNCTIONS and halves[0].lower() + halves[1] not in self._words:
                return before, " "
            return (before if self._keeps_hyphen(*halves) else before[:-1]), ""
        is_wide = not (before[-1].isascii() or after[:1].isascii())
        if is_wide and _HANGUL.match(before[-1]) and _HANGUL.match(after):
            return before, " " * self._ends_korean_word(before, after)
        last = before.rpartition(" ")[2]
        if len(last) > 1 and last[-1] in "-–—/":
            return before, ""
        if _ADDRESS.search(last[-200:]) and not after[0].isupper():
            return before, ""
        return before, "" if is_wide and re.match(_UNSPACED_PAIR, before[-1] + after[0]) else " "

    def join(self, lines: list[str]) -> tuple[str, list[int]]:
        """The lines as one text, and the offset in it of each."""
        parts, starts = lines[:1], [0]
        for line in lines[1:]:
            before, joint = self.joint(parts[-1], line)
            parts[-1:] = before, joint, line
            starts.append(starts[-1] + len(before) + len(joint))
        return "".join(parts), starts
