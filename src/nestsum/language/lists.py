"""Each language's word lists, from its file in `data`. docs/languages.md describes the files."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent / "data"
LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))
"""The codes of the languages that have a file."""
_NOTHING = "(?!)"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class WordLists:
    """The lists of some languages, joined. A list is named as "table.key"."""

    def __init__(self, *codes: str) -> None:
        self._codes = codes

    def words(self, name: str) -> frozenset[str]:
        """A list whose entries are separated by white space."""
        return word_set(" ".join(self._values(name)))

    def phrases(self, name: str) -> tuple[str, ...]:
        """A list whose entries are separated by "|" or a line end, in their order."""
        return tuple(phrase.strip() for line in self._lines(name) for phrase in line.split("|"))

    def pattern(self, name: str) -> str:
        """A list of regular expressions, as one group. Its spaces count, even within a verbose pattern."""
        return f"(?-x:{'|'.join(self._lines(name)) or _NOTHING})"

    def _lines(self, name: str) -> list[str]:
        return [line.strip() for value in self._values(name) for line in value.strip().splitlines()]

    def _values(self, name: str) -> list[str]:
        table, key = name.split(".")
        if key not in _file("en").get(table, ()):
            raise KeyError(f"{name} is not in en.toml, which has every list, even if empty")
        return [_file(code).get(table, {}).get(key, "") for code in self._codes]


@cache
def _file(code: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{code}.toml").read_text("utf-8"))


ENGLISH = WordLists("en")
OTHER_LANGUAGES = WordLists(*(code for code in LANGUAGES if code != "en"))
EVERY_LANGUAGE = WordLists(*LANGUAGES)
"""For readers, which meet a heading or a full stop before the language is known."""


def lists_of(language: str) -> WordLists:
    """English stands in if the language is unsure. A language with no file has empty lists."""
    if language in ("", "en"):
        return ENGLISH
    return WordLists(language) if language in LANGUAGES else WordLists()
