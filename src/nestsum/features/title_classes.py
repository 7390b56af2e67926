"""Classes of section titles, as in HiStruct+ (appendix A.2). The keywords are our own."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from nestsum.language.lists import ENGLISH, lists_of

TitleClasses = Mapping[str, Sequence[str]]

# A keyword matches at the start of a word: "method" finds "Methods" and "Methodology".
# After a "*" it matches anywhere, as it must in compounds and in scripts without spaces.
_NAMES = (
    *("introduction", "background", "case", "theory", "method", "result", "discussion", "conclusion"),
    *("reference", "additional information"),
)
TEN_CLASSES: TitleClasses = {name: ENGLISH.phrases(f"title_classes.{name}") for name in _NAMES}

EIGHT_CLASSES: TitleClasses = {
    name: keywords for name, keywords in TEN_CLASSES.items() if name not in ("theory", "reference")
}


@cache
def classes_in(language: str) -> TitleClasses:
    """The ten classes, with a language's keywords beside the English ones."""
    if (lists := lists_of(language)) is ENGLISH:
        return TEN_CLASSES
    return {name: (*TEN_CLASSES[name], *lists.phrases(f"title_classes.{name}")) for name in _NAMES}


def classes_of(setting: str | TitleClasses) -> TitleClasses:
    """The classes that a config names, or its own with their keywords spelled as titles are matched."""
    if isinstance(setting, str):
        return EIGHT_CLASSES if setting == "eight" else TEN_CLASSES
    return {name: [_words(keyword) for keyword in keywords] for name, keywords in setting.items()}


def classified_title(title: str, classes: TitleClasses) -> str:
    """The name of the title's class. A title in no class, or in several, stays as it is."""
    matches = matching_classes(title, classes)
    return matches[0] if len(matches) == 1 else title


def matching_classes(title: str, classes: TitleClasses = TEN_CLASSES) -> list[str]:
    """The names of the classes that have a keyword in the title."""
    words = " " + _words(title)
    return [
        name
        for name, keywords in classes.items()
        if any(f" {keyword}".removeprefix(" *") in words for keyword in keywords)
    ]


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", text.casefold()))
